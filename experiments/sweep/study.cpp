#include "experiments/sweep/study.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "experiments/write_rules.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

constexpr std::string_view kVary = "vary.";
constexpr std::size_t kMostAxes = 100;

std::uint64_t accept_whole(const TomlEntry& entry, double low, double high) {
  return std::get<std::int64_t>(
      accept_value({"", ValueKind::whole, {}, "", {low, high}}, entry.key, *entry.value));
}

void read_setting(const TomlEntry& entry, StudyOptions& options) {
  const std::vector<std::string> keys = {"sweep.design",    "sweep.points", "sweep.campaigns",
                                         "sweep.precision", "sweep.seed",   "sweep.measures"};
  if (std::ranges::count(keys, entry.key) == 0) {
    throw InputError(
        fmt::format("unknown key {}. The nearest is {}; rules go above [sweep] or under their own heading",
                    entry.key, nearest(entry.key, keys)));
  }
  if (entry.key == "sweep.measures") {
    options.shown = entry.value ? split_at(to_text(*entry.value), ',') : std::vector<std::string>();
    for (const Value& item : entry.list) options.shown.push_back(to_text(item));
    if (options.shown.empty())
      throw InputError(R"(sweep.measures must be a list of names, such as ["spiral_rate"])");
    return;
  }
  if (!entry.value) throw InputError(entry.key + " takes one value, not a list or date");
  if (entry.key == "sweep.design") options.design = accept_design(entry.key, *entry.value);
  if (entry.key == "sweep.points") options.samples = accept_whole(entry, 1, kMostPoints);
  if (entry.key == "sweep.seed") options.seed = accept_whole(entry, 0, 1e15);
  if (entry.key == "sweep.campaigns") options.effort = {accept_whole(entry, 1, kMaxCampaigns)};
  if (entry.key == "sweep.precision") {
    options.effort = {0, std::get<double>(accept_value({"", ValueKind::real, {}, "", {kFinestPrecision, 0.5}},
                                                       entry.key, *entry.value))};
  }
}

AxisRequest read_axis(const RuleFile& file, const TomlEntry& entry) {
  AxisRequest request{entry.key.substr(kVary.size()), file.place(entry), std::nullopt, entry.list,
                      file.folder};
  if (entry.value) request.span = to_text(*entry.value);
  if (entry.list.size() != entry.item_lines.size())
    throw InputError(
        fmt::format("{0} needs a list of plain values. A rule that is itself a list is varied an item at a "
                    "time, as in {0}.1",
                    request.key));
  if (!entry.value && entry.list.empty())
    throw InputError(request.key +
                     R"( needs a span in quotes, such as "1..4", or a list, such as [1, 2, 4])");
  return request;
}

StudyOptions read_options(const RuleFile& file, Mistakes& mistakes) {
  StudyOptions options;
  for (const TomlEntry& entry : file.entries) {
    mistakes.attempt(file.locate(entry), [&] {
      if (entry.key.starts_with(kVary)) options.axes.push_back(read_axis(file, entry));
      if (entry.key.starts_with("sweep.")) read_setting(entry, options);
      if (entry.key == "sweep.precision" && file.find("sweep.campaigns") != nullptr)
        throw InputError("give sweep.campaigns or sweep.precision, not both");
    });
  }
  return options;
}

// A table's row, such as 10+, needs quotes.
std::string dotted_key(const std::string& key) {
  std::vector<std::string> words = split_at(key, '.');
  for (std::string& word : words)
    word = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos
               ? word
               : to_toml(word);
  return fmt::to_string(fmt::join(words, "."));
}

// A key that is varied again keeps its place, and one that is set is no longer varied.
StudyOptions overlay(StudyOptions under, StudyOptions over) {
  std::erase_if(under.axes, [&over](const AxisRequest& axis) {
    return std::ranges::count(over.overrides, axis.key, key_of) > 0;
  });
  for (AxisRequest& axis : under.axes) {
    const auto again = std::ranges::find(over.axes, axis.key, &AxisRequest::key);
    if (again == over.axes.end()) continue;
    axis = *again;
    over.axes.erase(again);
  }
  over.axes.insert(over.axes.begin(), under.axes.begin(), under.axes.end());
  if (!over.samples && over.design != Design::grid) over.samples = under.samples;
  if (!over.design) over.design = under.design;
  if (!over.effort) over.effort = under.effort;
  if (!over.seed) over.seed = under.seed;
  if (over.shown.empty()) over.shown = under.shown;
  return over;
}

}  // namespace

Design accept_design(std::string_view key, const Value& given) {
  const Value name = accept_value(
      {"", ValueKind::choice, {}, "", {}, {kDesignNames.begin(), kDesignNames.end()}}, key, given);
  return static_cast<Design>(std::ranges::find(kDesignNames, std::string_view(std::get<std::string>(name))) -
                             kDesignNames.begin());
}

StudyOptions study_options_in(const std::vector<RuleFile>& files, Mistakes& mistakes) {
  StudyOptions all;
  for (const RuleFile& file : files) {
    std::erase_if(all.axes, [&file](const AxisRequest& axis) { return file.find(axis.key) != nullptr; });
    all = overlay(all, read_options(file, mistakes));
  }
  return all;
}

Study load_study(const Registry& registry, const std::string& source, const StudyOptions& options) {
  const std::vector<RuleFile> files = read_rule_files(registry, source);
  Mistakes mistakes;
  StudyOptions all = study_options_in(files, mistakes);
  const bool had_axes = !all.axes.empty();
  all = overlay(all, options);
  if (had_axes && all.axes.empty())
    throw InputError("nothing is varied: --set fixes every key that the study varies");

  std::vector<std::string> keys(all.axes.size());
  std::ranges::transform(all.axes, keys.begin(), &AxisRequest::key);
  Rules rules = load_rules(registry, files, all.overrides, keys, mistakes);
  rules.source = source;
  return make_study(registry, std::move(rules), all, std::move(mistakes));
}

Study make_study(const Registry& registry, Rules rules, const StudyOptions& all, Mistakes mistakes) {
  const Design design = all.design.value_or(Design::grid);
  std::vector<Axis> axes =
      make_axes(*rules.schema, all.axes, all.overrides, design != Design::grid || all.samples, mistakes);
  mistakes.throw_if_any();
  if (axes.empty())
    throw InputError(
        "nothing is varied. Add --vary KEY=SPAN, or name a study: a rule file with a [vary] table");
  if (axes.size() > kMostAxes)
    throw InputError(fmt::format("{} keys are varied, over the limit of {}", axes.size(), kMostAxes));
  if (design == Design::grid && all.samples)
    throw InputError(
        "a grid plays every combination, so it takes no number of points. To sample, use the design lhs or "
        "sobol");

  std::vector<std::uint64_t> levels(axes.size());
  std::ranges::transform(axes, levels.begin(), &Axis::levels);
  const std::uint64_t samples = design == Design::grid ? 0 : all.samples.value_or(kUsualSamples);
  const std::uint64_t seed = all.seed.value_or(1);
  const Effort effort = all.effort.value_or(usual_effort(registry, {&rules, 1}));
  return {std::move(rules),
          std::move(axes),
          design,
          samples,
          Layout(design, levels, samples, seed, registry.audience),
          effort,
          seed,
          all.shown};
}

std::string write_study_tables(const StudyOptions& options, const Rules& rules, const std::vector<Axis>& axes,
                               FileCarrier& carrier) {
  std::string sweep;
  if (options.design)
    sweep += fmt::format("design = \"{}\"\n", kDesignNames[static_cast<int>(*options.design)]);
  if (options.samples) sweep += fmt::format("points = {}\n", *options.samples);
  if (const std::optional<Effort>& effort = options.effort) {
    sweep += effort->precision ? fmt::format("precision = {}\n", *effort->precision)
                               : fmt::format("campaigns = {}\n", effort->campaigns);
  }
  if (options.seed) sweep += fmt::format("seed = {}\n", *options.seed);
  if (!options.shown.empty())
    sweep += fmt::format("measures = {}\n", to_toml(fmt::to_string(fmt::join(options.shown, ","))));
  std::string vary;
  for (const Axis& axis : axes) {
    std::vector<std::string> paths;
    for (std::uint64_t level = 0; axis.kind() == ValueKind::path && level < axis.levels(); ++level)
      paths.push_back(to_toml(carrier.take(rules, *rules.schema->find(axis.key()), to_text(axis.at(level)))));
    vary += fmt::format(
        "{} = {}\n", dotted_key(axis.key()),
        paths.empty() ? to_toml(axis.span_in_a_line()) : fmt::format("[{}]", fmt::join(paths, ", ")));
  }
  // One with a mistake stays as it was written, to be mended.
  for (const AxisRequest& request : options.axes) {
    if (std::ranges::count(axes, rules.schema->usual_key(request.key), &Axis::key) > 0) continue;
    std::vector<std::string> items;
    std::ranges::transform(request.list, std::back_inserter(items), to_toml);
    vary += fmt::format("{} = {}\n", dotted_key(request.key),
                        request.span ? to_toml(*request.span) : fmt::format("[{}]", fmt::join(items, ", ")));
  }
  return (sweep.empty() ? "" : "\n[sweep]\n" + sweep) + (vary.empty() ? "" : "\n[vary]\n" + vary);
}

std::string write_study(const Study& study, Carry carry) {
  const StudyOptions options{
      .design = study.design,
      .samples = study.design == Design::grid ? std::nullopt : std::optional(study.samples),
      .effort = study.effort,
      .seed = study.seed,
      .shown = study.shown};
  FileCarrier carrier(carry);
  const std::string rules = write_settings(carrier.take(study.rules));
  const std::string tables = write_study_tables(options, study.rules, study.axes, carrier);
  return rules + tables + carrier.text();
}

std::vector<Value> Study::values_at(std::uint64_t point) const {
  std::vector<Value> values;
  for (const std::uint64_t level : layout.at(point)) {
    const Axis& axis = axes[values.size()];
    values.push_back(axis.kind() == ValueKind::choice ? to_text(axis.at(level)) : axis.at(level));
  }
  return values;
}

void Study::move_to(std::uint64_t point, Rules& other) const {
  const std::vector<std::uint64_t> levels = layout.at(point);
  for (std::size_t i = 0; i < axes.size(); ++i)
    other.settings[axes[i].key()] = {axes[i].at(levels[i]), "the sweep"};
}

std::vector<Factor> factors_of(const Study& study) {
  std::vector<Factor> factors;
  factors.reserve(study.axes.size());
  for (const Axis& axis : study.axes) factors.push_back({axis.key(), axis.kind()});
  return factors;
}

std::string describe_point(const std::vector<Factor>& factors, const Point& point) {
  std::vector<std::string> settings;
  settings.reserve(point.values.size());
  for (const Value& value : point.values)
    settings.push_back(fmt::format("{}={}", factors[settings.size()].key, to_text(value)));
  return fmt::format("point {} ({})", point.number, fmt::join(settings, ", "));
}

std::string describe_point(const Study& study, std::uint64_t point) {
  return describe_point(factors_of(study), {point, study.values_at(point)});
}

}  // namespace wargauge
