// The results of the present rules, beside any baseline.

#include <fmt/format.h>

#include <thread>

#include "analysis/remedy.hpp"
#include "cli/layout.hpp"
#include "cli/report/marks.hpp"
#include "cli/report/pages.hpp"
#include "cli/report/report.hpp"
#include "cli/serve/controls.hpp"
#include "cli/serve/job.hpp"
#include "experiments/compare.hpp"
#include "experiments/record.hpp"
#include "experiments/write_rules.hpp"
#include "io/encoding.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"

namespace wargauge::cli {
namespace {

// The browser shares this computer's cores, and is given them while it shows the first figures.
constexpr std::chrono::milliseconds kTimeToDraw(80);

// One set of rules and its control.
class Side {
 public:
  Side(const Job& job, Rules given)
      : rules(std::move(given)), trial_(job.registry, with_control(rules), job.options(true)) {}

  void play(std::uint64_t campaigns) { trial_.play({campaigns}); }
  const Batch& batch() const { return trial_.variants().front().batch; }
  const Batch* control() const {
    return trial_.variants().size() > 1 ? &trial_.variants()[1].batch : nullptr;
  }
  std::span<const NamedBatch> batches() const { return trial_.variants(); }

  Contender contender(std::string name) const { return make_contender(std::move(name), batch(), control()); }

  const Rules rules;

 private:
  Trial trial_;
};

std::string changes_in_words(const Rules& baseline, const Rules& rules) {
  constexpr std::size_t kMostShown = 6;
  if (baseline.system != rules.system)
    return "It is a different game, compared on the measures that they share.";
  std::vector<std::string> changes = differing_keys(baseline, rules);
  if (changes.size() > kMostShown || changes.empty())
    return fmt::format("It differs in {}.", count_of(std::ssize(changes), "setting"));
  for (std::string& key : changes) {
    if (baseline.schema->find(key) != nullptr && rules.schema->find(key)->kind != ValueKind::code)
      key += fmt::format(" from {} to {}", to_toml(baseline.value(key)), to_toml(rules.value(key)));
  }
  return fmt::format("It changes {}.", listed(changes));
}

class Sitting {
 public:
  Sitting(const Job& job, Rules rules) : registry_(job.registry), present_(job, std::move(rules)) {
    if (!job.request.baseline) return;
    try {
      baseline_.emplace(job, job.load(*job.request.baseline).rules);
    } catch (const InputError& error) {
      throw InputError(fmt::format("The baseline cannot be played, so unpin it: {}", error.what()));
    }
    edition_ = edition_of(baseline_->rules);
    if (const std::string& pinned = job.request.baseline->edition; !pinned.empty() && pinned != edition_)
      throw InputError(
          "The baseline's file has changed since it was pinned, so unpin it. To compare two versions of a "
          "file, keep a copy of the old one and serve both.");
  }

  const std::string& edition() const { return edition_; }

  // The baseline comes first.
  std::vector<Rules> variants() const {
    return baseline_ ? std::vector{baseline_->rules, present_.rules} : std::vector{present_.rules};
  }
  std::uint64_t usual_campaigns() const { return usual_effort(registry_, variants()).campaigns; }
  const Batch& batch() const { return present_.batch(); }

  void play(std::uint64_t campaigns) {
    present_.play(campaigns);
    if (baseline_) baseline_->play(campaigns);
  }

  Page page() const {
    const bool is_alike = baseline_ && baseline_->rules.system == present_.rules.system;
    Page page =
        run_page(present_.rules, batch(), present_.control(), is_alike ? &baseline_->batch() : nullptr);
    if (!baseline_) return page;
    if (same_rules(baseline_->rules, present_.rules)) {
      page.verdict.insert(page.verdict.begin(),
                          {"These rules are the baseline.",
                           {"Change one to see the difference that it makes, on the same luck."}});
      return page;
    }
    const Comparison found = comparison();
    Answer remedy = find_remedy(found.variants.front(), found.variants.back());
    remedy.conclusion = fmt::format("Against the baseline, this {}.", remedy.conclusion);
    remedy.evidence.push_back(changes_in_words(baseline_->rules, present_.rules));
    page.verdict.insert(page.verdict.begin(), remedy);
    page.sections.insert(
        page.sections.begin(),
        {.heading = "Against the baseline",
         .charts = {rate_changes("These rules, less the baseline", found.variants.back().changes)}});
    return page;
  }

  OutputFile csv(CsvStyle style) const {
    if (!baseline_) return {"summary.csv", summary_csv(present_.batches(), style)};
    return {"compare.csv", compare_csv(std::array{comparison()}, {}, style)};
  }

 private:
  Comparison comparison() const {
    Comparison found{{}, {baseline_->contender("baseline"), present_.contender(present_.rules.name)}};
    found.variants.back().changes =
        find_changes(baseline_->batch(), batch(), same_rules(baseline_->rules, present_.rules));
    judge(std::span(&found, 1), {});
    return found;
  }

  const Registry& registry_;
  Side present_;
  std::optional<Side> baseline_;
  std::string edition_;
};

// The system's own question comes first.
std::vector<Reading> readings_of(const Batch& batch) {
  const Shape& shape = batch.shape();
  std::vector<Reading> readings;
  for (const Measure& measure : shape.measures) {
    const std::optional<Estimate> found =
        contrast({{1, batch.tally().measure(static_cast<int>(readings.size()))}});
    readings.push_back({measure.key, measure.sentence, measure.kind == MeasureKind::rate,
                        found ? std::optional(found->value) : std::nullopt});
  }
  const auto first = readings.begin() + main_measures(shape).front();
  std::rotate(readings.begin(), first, first + 1);
  return readings;
}

// It goes by its file's name, and holds any script itself.
OutputFile rule_file_of(Rules rules) {
  rules.name.clear();
  if (const auto script = rules.settings.extract("script"); script && script.mapped().value != Value(""))
    rules.settings["code"].value = read_utf8(to_text(script.mapped().value), 1);
  return {"rules.toml", write_rules(rules)};
}

}  // namespace

void answer_play(const Job& job) {
  const Loaded loaded = job.shelf.load(job.request.rules);
  job.send({.parameters = controls_of(loaded)});
  job.shelf.check(loaded, job.request.rules);
  Sitting sitting(job, loaded.rules);
  const std::vector<std::uint64_t> stops = growing_stops(sitting.usual_campaigns(), kMostStops);
  double done = 0;
  for (const std::uint64_t stop : stops) {
    sitting.play(stop);
    Page page = sitting.page();
    page.sections.push_back({"The assumptions", {{"", page.assumptions}}});
    job.send({.page = std::move(page),
              .share = ++done / static_cast<double>(stops.size()),
              .campaigns = stop,
              .measures = readings_of(sitting.batch()),
              .edition = sitting.edition()});
    if (stop == stops.front()) std::this_thread::sleep_for(kTimeToDraw);
  }
}

void answer_download(const Job& job) {
  const std::string& wanted = job.request.file;
  Rules rules = job.load(job.request.rules).rules;
  if (wanted == "rules") return job.send({.file = rule_file_of(std::move(rules))});
  if (wanted != "csv" && wanted != "report") throw InputError("the file must be rules, csv or report");
  Sitting sitting(job, std::move(rules));
  const std::uint64_t most = sitting.usual_campaigns();
  if (job.request.campaigns > most)
    throw InputError(fmt::format("the workbench plays up to {} campaigns of these rules", with_commas(most)));
  const Effort effort{job.request.campaigns > 0 ? job.request.campaigns : most};
  sitting.play(effort.campaigns);
  if (wanted == "csv") return job.send({.file = sitting.csv(job.arguments.csv_style)});
  Page page = sitting.page();
  add_story(page, sitting.batch());
  for (const Rules& variant : sitting.variants()) page.rules.push_back(rules_in_words(variant));
  const std::vector<OutputFile> record = record_files(
      sitting.variants(), job.request.baseline ? "compare" : "run", play_options(job.arguments.seed, effort));
  job.send({.file = OutputFile{kReportName, write_report(std::move(page), record)}});
}

}  // namespace wargauge::cli
