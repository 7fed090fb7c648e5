#include "report/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "analysis/figures.hpp"
#include "analysis/quantity.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "report/pages.hpp"

namespace wargauge {
namespace {

std::vector<std::string> rates_by_size(const std::vector<TitledChanges>& all) {
  std::vector<std::string> keys;
  std::map<std::string, double> sizes;
  for (const TitledChanges& one : all) {
    for (const Change& change : one.changes) {
      if (change.measure.kind != MeasureKind::rate || !change.difference ||
          (change.before->value == 0 && change.after->value == 0))
        continue;
      const auto [size, is_new] = sizes.emplace(change.measure.key, 0);
      if (is_new) keys.push_back(change.measure.key);
      size->second = std::max(size->second, std::abs(change.difference->value));
    }
  }
  std::ranges::stable_sort(keys, std::greater(), [&sizes](const std::string& key) { return sizes.at(key); });
  return keys;
}

}  // namespace

std::string value_in_words(const Value& value) {
  const auto* real = std::get_if<double>(&value);
  return real != nullptr ? to_digits(*real, 15) : to_text(value);
}

std::string rules_in_words(const Rules& rules) {
  constexpr std::size_t kMostShown = 12;
  constexpr std::size_t kLongest = 60;
  std::vector<std::string> changes;
  for (const auto& [key, setting] : rules.settings) {
    const Parameter& parameter = *rules.schema->find(key);
    if (setting.value == parameter.default_value || parameter.is_fixed) continue;
    const bool is_brief = parameter.kind != ValueKind::path && to_text(setting.value).size() <= kLongest;
    changes.push_back(is_brief ? fmt::format("{} = {}", key, to_toml(setting.value)) : "its own " + key);
  }
  return fmt::format("{}: {}{}It has {}.", rules.name, rules.description,
                     rules.description.empty() ? "" : " ",
                     changes.empty() ? "the usual settings" : listed_up_to(kMostShown, changes));
}

std::string played_in_words(const Shape& shape, std::uint64_t campaigns, std::uint64_t seed,
                            std::string_view of_what) {
  return fmt::format("{}; {}{}, seed {}.", shape.setting,
                     count_of(static_cast<std::int64_t>(campaigns), "campaign"), of_what, seed);
}

std::string named_by(const std::string& meaning) {
  const std::string phrase = first_sentence(meaning);
  const auto opens = [&phrase](const char* words) { return phrase.starts_with(words); };
  if (phrase.find_first_of(",;:") != std::string::npos) return '"' + phrase + '"';
  if (opens("How ") || opens("What ")) return uncapitalised(phrase);
  const bool is_noun =
      std::ranges::any_of(std::array{"Share of ", "Chance of ", "Chance that ", "Average "}, opens);
  return is_noun ? "the " + uncapitalised(phrase) : '"' + phrase + '"';
}

std::string_view topic_of(Question question) {
  constexpr std::array kTopics = {"harshness",   "spirals",     "snowballing",
                                  "elimination", "equal seats", "wasted evenings"};
  return kTopics[static_cast<int>(question)];
}

std::string baseline_in_words(const Shape& shape) {
  return fmt::format(
      "What happens {} is found from made-up campaigns that take each {} from a different real one, so that "
      "nothing carries over by any route.",
      kByLuck, shape.words.round);
}

Table measure_table(const std::vector<Measure>& measures, const Cells& columns,
                    const std::vector<Cells>& figures) {
  Table table{.layout = Table::Layout::measures, .labels = 1 + columns.size()};
  const auto add = [&table](const std::string& name, const Cells& middle, const std::string& meaning) {
    Cells& row = table.rows.emplace_back(middle);
    row.insert(row.begin(), name);
    row.push_back(meaning);
  };
  add("Measure", columns, "Meaning");
  for (std::size_t i = 0; i < measures.size(); ++i) {
    add(measures[i].key, figures[i], measures[i].sentence);
    table.topics.push_back(is_of_a_seat(measures[i]) ? "Seats" : measures[i].topic);
  }
  return table;
}

Mark mark_of(std::string series, Value x, const Estimate& estimate, std::string text) {
  Mark mark{std::move(series), std::move(x), estimate.value, std::move(text)};
  if (estimate.interval) mark.range = {estimate.interval->low, estimate.interval->high};
  return mark;
}

Mark mark_of(std::string name, const Change& change) {
  Mark mark = mark_of("", std::move(name), *change.difference,
                      difference_figure(change.difference, change.measure.kind));
  mark.faint = !change.moved();
  return mark;
}

Chart curve_of(const Measure& measure, const std::string& key) {
  return {Chart::Kind::curves, measure.key,
          measure.sentence,    key,
          measure.key,         measure.kind == MeasureKind::rate};
}

std::vector<Chart> rate_changes(const std::vector<TitledChanges>& all) {
  constexpr std::size_t kMostBars = 16;
  std::vector<std::string> keys = rates_by_size(all);
  std::string caption =
      "In percentage points, with 95% intervals. Grey ones are too small to matter, or may be luck.";
  if (keys.size() > kMostBars) {
    keys.resize(kMostBars);
    caption += fmt::format(" These are the {} {}.", kMostBars,
                           all.size() > 1 ? "largest in any variant" : "largest");
  }
  std::vector<Chart> charts;
  for (const auto& [title, changes] : all) {
    Chart& chart =
        charts.emplace_back(Chart{Chart::Kind::intervals, title, caption, "measure", "points", true});
    chart.scale = "rates";
    for (const std::string& key : keys) {
      const auto change =
          std::ranges::find_if(changes, [&key](const Change& one) { return one.measure.key == key; });
      if (change != changes.end() && change->difference)
        chart.marks.emplace_back(mark_of(key, *change)).label = change->measure.sentence;
    }
  }
  return charts;
}

Chart rate_changes(std::string title, const std::vector<Change>& changes) {
  return rate_changes(std::vector{TitledChanges{std::move(title), changes}}).front();
}

}  // namespace wargauge
