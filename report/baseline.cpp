// What the workbench adds to a run's page once a baseline is pinned.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "analysis/figures.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "report/pages.hpp"
#include "report/parts.hpp"
#include "report/remedy.hpp"

namespace wargauge {
namespace {

constexpr const char* kNotThere = "not there";

struct ChangedSetting {
  std::string key;
  std::string before;
  std::string after;

  // Two scripts, or two files of one name, read alike here.
  bool reads_alike() const { return before == after; }
};

std::string setting_in_brief(const Rules& rules, const std::string& key) {
  const Parameter* parameter = rules.schema->find(key);
  if (parameter == nullptr) return kNotThere;
  const Value& value = rules.value(key);
  const std::string text = to_text(value);
  if (parameter->role == ParameterRole::script_code && !text.empty()) return "its own";
  if (parameter->kind == ValueKind::path) return to_toml(std::filesystem::path(text).filename().string());
  return to_number(value) ? value_in_words(value) : to_toml(value);
}

std::vector<ChangedSetting> changed_settings(const Rules& baseline, const Rules& rules) {
  std::vector<ChangedSetting> changes;
  if (baseline.system != rules.system) return changes;
  for (const std::string& key : differing_keys(baseline, rules))
    changes.push_back({key, setting_in_brief(baseline, key), setting_in_brief(rules, key)});
  return changes;
}

std::string changes_in_words(const Rules& baseline, const Rules& rules) {
  if (baseline.system != rules.system)
    return "These rules are a different game, compared on the measures that the two share.";
  std::vector<std::string> changes;
  for (const ChangedSetting& change : changed_settings(baseline, rules))
    changes.push_back(change.reads_alike() || change.before == kNotThere
                          ? change.key
                          : fmt::format("{} from {} to {}", change.key, change.before, change.after));
  std::vector<std::string> deeds;
  if (changes.size() > kMostKeysShown)
    deeds.push_back(
        fmt::format("change {}, which are listed below", count_of(std::ssize(changes), "setting")));
  else if (!changes.empty())
    deeds.push_back("change " + listed(changes));
  if (const std::vector<std::string> parts = parts_left_out(baseline, rules); !parts.empty())
    deeds.push_back("do without " + listed_up_to(kMostKeysShown, parts));
  if (deeds.empty()) return "These rules have the same settings, but in another order.";
  return fmt::format("These rules {}{}.", deeds.front(), deeds.size() > 1 ? "; and " + deeds.back() : "");
}

Table settings_table(const Rules& baseline, const Rules& rules) {
  Table table{{{"Setting", baseline.name, "these rules"}}};
  for (const ChangedSetting& change : changed_settings(baseline, rules))
    table.rows.push_back({change.key, change.before, change.reads_alike() ? "another" : change.after});
  if (baseline.system != rules.system) return table;
  for (const std::string& part : parts_left_out(baseline, rules))
    table.rows.push_back({part, "there", kNotThere});
  return table;
}

Table differences_table(const std::string& baseline, const std::vector<Change>& changes) {
  std::vector<Measure> measures;
  std::vector<Cells> figures;
  for (const Change& change : changes) {
    measures.push_back(change.measure);
    figures.push_back({figure_of(change.measure, change.before), figure_of(change.measure, change.after),
                       difference_figure(change.difference, change.measure.kind), change.verdict_in_words()});
  }
  return measure_table(measures, {baseline, "these rules", "difference", ""}, figures);
}

// They are in units of their own, so they have no place among the bars.
Table averages_table(const std::string& baseline, std::vector<Change> changes) {
  std::erase_if(changes, [](const Change& change) {
    return change.measure.kind == MeasureKind::rate || !change.moved();
  });
  Table table = differences_table(baseline, changes);
  table.rows.front().front() = "Averages that move";
  return table;
}

}  // namespace

void add_baseline(Page& page, const Rules& baseline, const Rules& rules, const Comparison& comparison) {
  const std::string named = fmt::format(R"(The baseline is "{}".)", baseline.name);
  if (same_rules(baseline, rules)) {
    page.verdict.insert(page.verdict.begin(),
                        {"These rules are the baseline.",
                         {named + " Change a rule to see the difference that it makes, on the same luck."}});
    return;
  }
  const std::vector<Change>& changes = comparison.variants.back().changes;
  Answer remedy = find_remedy(comparison.variants.front(), comparison.variants.back());
  remedy.conclusion = fmt::format("Against the baseline, this {}.", remedy.conclusion);
  remedy.evidence.push_back(named + ' ' + changes_in_words(baseline, rules));
  page.verdict.insert(page.verdict.begin(), remedy);
  page.sections.insert(
      std::ranges::find(page.sections, kEveryMeasure, &Section::heading),
      {.heading = "Every difference",
       .tables = {differences_table(baseline.name, changes)},
       .caption = "Each difference is these rules less the baseline, on the same luck, and in percentage "
                  "points for a rate. Each ± is a 95% interval."});
  page.sections.insert(page.sections.begin(),
                       {.heading = "Against the baseline: " + baseline.name,
                        .charts = {rate_changes("These rules, less the baseline", changes)},
                        .tables = {averages_table(baseline.name, changes), settings_table(baseline, rules)}});
}

}  // namespace wargauge
