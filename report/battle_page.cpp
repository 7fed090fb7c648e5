#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiments/inactive.hpp"
#include "report/pages.hpp"

namespace wargauge {
namespace {

class SheetRow {
 public:
  SheetRow(const Sheet& sheet, std::span<const Value> cells) : columns_(sheet.columns), cells_(cells) {}

  const Value& operator[](const std::string& column) const {
    const auto found = std::ranges::find(columns_, column);
    if (found == columns_.end())
      throw std::logic_error("a chart names a column that its sheet lacks: " + column);
    return cells_[found - columns_.begin()];
  }

  Value position(const SheetChart::Axis& axis) const {
    if (axis.pattern.empty()) return (*this)[axis.columns.front()];
    fmt::dynamic_format_arg_store<fmt::format_context> parts;
    for (const std::string& column : axis.columns) parts.push_back(to_text((*this)[column]));
    return fmt::vformat(axis.pattern, parts);
  }

 private:
  const std::vector<std::string>& columns_;
  std::span<const Value> cells_;
};

Mark share_mark(const SheetChart& how, const SheetRow& row) {
  const double share = *to_number(row[how.value]);
  Mark mark{"", row.position(how.x), share, fmt::format("{:.1f}", 100 * share)};
  if (!how.std_error.empty()) {
    const double arm = 1.96 * *to_number(row[how.std_error]);
    mark.text += fmt::format(" ±{:.1f}", 100 * arm);
    mark.range = {share - arm, share + arm};
    mark.faint = std::abs(share) < arm;
  }
  if (how.rows) {
    mark.row = row.position(*how.rows);
    mark.label = fmt::format("{:.0f}", 100 * share);
  }
  return mark;
}

Chart sheet_chart(const Sheet& sheet, const SheetChart& how) {
  Chart chart{how.rows ? Chart::Kind::heat : Chart::Kind::intervals,
              how.title,
              how.caption,
              how.x.title,
              how.is_gain ? "points" : "chance",
              true,
              how.rows ? how.rows->title : ""};
  chart.scale = fmt::format("{} in {}", how.value, sheet.file);
  sheet.rows([&](std::span<const Value> cells) {
    const SheetRow row(sheet, cells);
    if (!how.only || row[how.only->key] == how.only->value) chart.marks.push_back(share_mark(how, row));
  });
  if (how.is_sorted) std::ranges::stable_sort(chart.marks, std::greater(), &Mark::value);
  return chart;
}

Answer sum_up(const Chart& chart, bool is_gain) {
  const auto [least, most] = std::ranges::minmax(chart.marks, {}, &Mark::value);
  const auto name = [](const Mark& mark) {
    return mark.row ? fmt::format("{} attacking {}", to_text(*mark.row), to_text(mark.x)) : to_text(mark.x);
  };
  const std::string ends = fmt::format("It is least for {}, and most for {}.", name(least), name(most));
  if (is_gain)
    return {fmt::format("{}, the gain runs from {} to {} points.", chart.title, least.text, most.text),
            {chart.caption + ' ' + ends}};
  return {fmt::format("{}, the attacker's chance runs from {:.0f}% to {:.0f}%.", chart.title,
                      100 * least.value, 100 * most.value),
          {ends}};
}

}  // namespace

Page battle_page(const Rules& rules, const BattleReport& report) {
  Page page{
      .subject = rules.name,
      .title = rules.name + ": its battles",
      .subtitle = report.subtitle,
      .cautions = inactive_settings(rules),
      .legend = report.hint,
      .assumptions = {"A battle model is itself an assumption. The text above says what this one rests on."}};
  Section odds{"The odds"};
  for (const Sheet& sheet : report.sheets) {
    for (const SheetChart& how : sheet.charts) {
      const Chart& chart = odds.charts.emplace_back(sheet_chart(sheet, how));
      if (!chart.marks.empty()) page.verdict.push_back(sum_up(chart, how.is_gain));
    }
  }
  page.sections = {odds, {.heading = "In full", .verbatim = report.text}};
  return page;
}

Page battle_story_page(const Rules& rules, const BattleQuery& query, const BattleReport& report) {
  return {.subject = rules.name,
          .subtitle = fmt::format("Battle {}, seed {}.", query.battle, query.sampling.seed),
          .cautions = inactive_settings(rules),
          .sections = {{.verbatim = report.text}}};
}

}  // namespace wargauge
