// The results of the present rules, beside any baseline.

#include <fmt/format.h>

#include "experiments/compare.hpp"
#include "experiments/record.hpp"
#include "io/text.hpp"
#include "report/html.hpp"
#include "report/pages.hpp"
#include "workbench/job.hpp"

namespace wargauge::workbench {
namespace {

// Campaigns behind a slow system's first figures: the fewest at which intervals are tested.
constexpr std::uint64_t kGlimpse = 100;

// The rules and any baseline, each with its control.
class PlayedRules {
 public:
  PlayedRules(const Job& job, const Rules& rules) : registry_(job.registry), present_(begin(job, rules)) {
    if (!job.request.baseline) return;
    try {
      Loaded loaded = job.load(*job.request.baseline);
      if (const std::string label = label_in(*job.request.baseline); !label.empty())
        loaded.rules.name = label;
      baseline_.emplace(begin(job, loaded.rules));
      edition_ = loaded.edition;
    } catch (const InputError& error) {
      throw InputError(fmt::format("The baseline cannot be played, so unpin it: {}", error.what()));
    }
    if (const std::string& pinned = job.request.baseline->edition; !pinned.empty() && pinned != edition_)
      throw InputError(
          "The baseline's file has changed since it was pinned, so unpin it. To compare two versions of a "
          "file, keep a copy of the old one and serve both.");
  }

  const std::string& edition() const { return edition_; }
  const Batch& batch() const { return batch_of(present_); }
  std::uint64_t usual_campaigns() const { return usual_effort(registry_, variants()).campaigns; }
  bool is_slow() const { return is_slow(present_) || (baseline_ && is_slow(*baseline_)); }

  // The baseline comes first.
  std::vector<Rules> variants() const {
    return baseline_ ? std::vector{rules_of(*baseline_), rules_of(present_)}
                     : std::vector{rules_of(present_)};
  }

  void play(std::uint64_t campaigns) {
    present_.play({campaigns});
    if (baseline_) baseline_->play({campaigns});
  }

  // The first figures go without it, since a map is slow to draw.
  void survey_map() { survey_ = batch().survey(); }

  // Only for the last figures.
  void try_other_ways(const Job& job) { ways_ = play_other_ways(registry_, present_, job.execution); }

  Page page() const {
    const bool is_alike = baseline_ && rules_of(*baseline_).system == rules_of(present_).system;
    Page page = run_page(present_, std::nullopt, is_alike ? &batch_of(*baseline_) : nullptr, ways_);
    add_map(page, batch(), survey_ ? &*survey_ : nullptr);
    if (baseline_) add_baseline(page, rules_of(*baseline_), rules_of(present_), comparison());
    return page;
  }

  OutputFile csv(CsvStyle style) const {
    if (!baseline_) return {"summary.csv", summary_csv(present_.variants(), style)};
    return {"compare.csv", compare_csv(std::array{comparison()}, {}, style)};
  }

 private:
  static Trial begin(const Job& job, const Rules& rules) {
    return {job.registry, with_control(rules), job.options.seed, job.execution, Depth::rounds};
  }
  static const Rules& rules_of(const Trial& trial) { return trial.rules().front(); }
  static const Batch& batch_of(const Trial& trial) { return trial.variants().front().batch; }
  static bool is_slow(const Trial& trial) { return batch_of(trial).shape().grain == 1; }

  Comparison comparison() const {
    Comparison found{{},
                     {summarise_variant("baseline", baseline_->played()),
                      summarise_variant(rules_of(present_).name, present_.played())}};
    order_variants(found, {baseline_->played(), present_.played()}, {});
    found.variants.back().changes =
        find_changes(batch_of(*baseline_), batch(), same_rules(rules_of(*baseline_), rules_of(present_)));
    judge(std::span(&found, 1), {});
    return found;
  }

  const Registry& registry_;
  Trial present_;
  std::optional<Trial> baseline_;
  std::string edition_;
  std::optional<LandSurvey> survey_;
  std::vector<PlayedWay> ways_;
};

// The system's own question comes first.
std::vector<Reading> readings_of(const Batch& batch) {
  const Shape& shape = batch.shape();
  std::vector<Reading> readings;
  for (const Quantity& quantity : all_quantities(shape)) {
    const Measure& measure = quantity.measure;
    if (!is_always_reported(measure)) continue;
    const std::optional<Estimate> found = contrast(quantity.terms(batch.tally()));
    readings.push_back({measure.key, measure.sentence, measure.kind == MeasureKind::rate,
                        found ? std::optional(found->value) : std::nullopt});
  }
  const auto first = readings.begin() + main_quantities(shape).front().index;
  std::rotate(readings.begin(), first, first + 1);
  return readings;
}

// A served file may be edited at any time. So the page gets a copy, for all else that it asks of these
// figures; or, if the files cannot be packed, their edition.
std::optional<Variant> as_played(const Job& job, const Loaded& loaded) {
  const Variant& asked = job.request.rules;
  if (!asked.files.empty() || std::ranges::count(job.catalogue.served(), asked.name) == 0)
    return std::nullopt;
  try {
    return job.catalogue.pack(job.registry, asked);
  } catch (const InputError&) {
    return Variant{.name = asked.name, .edition = loaded.edition};
  }
}

}  // namespace

void answer_play(const Job& job) {
  const Loaded loaded = job.catalogue.load(job.registry, job.request.rules);
  if (job.is_heard())
    job.send({.parameters = controls_of(loaded),
              .rules = as_played(job, loaded),
              .usual_sweep = usual_sweep(job, loaded),
              .system = loaded.rules.system});
  loaded.check_to_play();
  PlayedRules played(job, loaded.rules);
  std::vector<std::uint64_t> stops = growing_stops(played.usual_campaigns(), kMostStops);
  if (played.is_slow() && stops.front() > kGlimpse) stops.insert(stops.begin(), kGlimpse);
  double done = 0;
  for (const std::uint64_t stop : stops) {
    played.play(stop);
    if (stop > stops.front() || stop == stops.back()) played.survey_map();
    if (stop == stops.back()) played.try_other_ways(job);
    ++done;
    if (!job.is_heard()) continue;
    Page page = played.page();
    page.sections.push_back({"The assumptions", {{"", page.assumptions}}});
    job.send({.page = std::move(page),
              .share = done / static_cast<double>(stops.size()),
              .campaigns = stop,
              .measures = readings_of(played.batch()),
              .edition = played.edition()});
  }
}

void answer_download(const Job& job) {
  const std::string& wanted = job.request.file;
  const Loaded loaded = job.catalogue.load(job.registry, job.request.rules);
  loaded.check();
  if (const std::string& shown = job.request.rules.edition; !shown.empty() && shown != loaded.edition)
    throw InputError("These rules' files have changed since their figures were shown. Reload the page.");
  if (wanted == "rules" || wanted == "source")
    return job.send({.file = whole_rule_file(job, loaded, wanted == "source")});
  if (wanted != "csv" && wanted != "report")
    throw InputError("the file must be rules, source, csv or report");
  loaded.check_to_play();
  PlayedRules played(job, loaded.rules);
  const std::uint64_t most = played.usual_campaigns();
  if (job.request.campaigns > most)
    throw InputError(fmt::format("the workbench plays up to {} campaigns of these rules", with_commas(most)));
  const Effort effort{job.request.campaigns > 0 ? job.request.campaigns : most};
  played.play(effort.campaigns);
  if (wanted == "report") {
    played.survey_map();
    played.try_other_ways(job);
  }
  if (!job.is_heard()) return;
  if (wanted == "csv") return job.send({.file = played.csv(job.csv_style())});
  Page page = played.page();
  add_story(page, played.batch(), job.execution);
  for (const Rules& variant : played.variants()) page.rules.push_back(rules_in_words(variant));
  std::vector<OutputFile> record = record_files(played.variants(), job.request.baseline ? "compare" : "run",
                                                play_options(job.options.seed, effort), Carry::all);
  if (!loaded.study.axes.empty()) record.push_back({"study.toml", whole_rule_file(job, loaded, true).text});
  job.send({.file = OutputFile{kReportName, write_report(std::move(page), record)}});
}

}  // namespace wargauge::workbench
