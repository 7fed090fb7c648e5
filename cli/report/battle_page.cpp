#include <fmt/format.h>

#include <map>

#include "cli/report/pages.hpp"

namespace wargauge::cli {
namespace {

using Record = std::map<std::string, Value>;  // a sheet's row, by column

std::vector<Record> records_of(const Sheet& sheet) {
  std::vector<Record> records;
  sheet.rows([&](std::span<const Value> row) {
    Record& record = records.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) record[sheet.columns[i]] = row[i];
  });
  return records;
}

Mark share_mark(Value x, const Record& record, const char* column, const char* error_column) {
  const double share = *to_number(record.at(column));
  if (!record.contains(error_column)) return {"", std::move(x), share, fmt::format("{:.1f}", 100 * share)};
  const double arm = 1.96 * *to_number(record.at(error_column));
  return {.x = std::move(x),
          .value = share,
          .text = fmt::format("{:.1f} ±{:.1f}", 100 * share, 100 * arm),
          .range = Mark::Band{share - arm, share + arm},
          .faint = std::abs(share) < arm};
}

Chart odds_map(std::string title, const std::vector<Record>& records, const std::string& suffix,
               const std::string& what) {
  Chart chart{Chart::Kind::heat,    std::move(title), "The attacker's chance of winning.",
              "defender's " + what, "chance",         true,
              "attacker's " + what};
  for (const Record& record : records) {
    Mark& mark = chart.marks.emplace_back(
        share_mark(record.at("defender" + suffix), record, "attacker_win_rate", "std_error"));
    mark.row = record.at("attacker" + suffix);
    mark.label = fmt::format("{:.0f}", 100 * mark.value);
  }
  return chart;
}

std::vector<Record> those_with(std::vector<Record> records, const char* column, const Value& value) {
  std::erase_if(records, [&](const Record& record) { return record.at(column) != value; });
  return records;
}

Chart bars_of(Chart chart, const std::vector<Record>& records, const char* name, const char* column,
              const char* error_column) {
  for (const Record& record : records)
    chart.marks.push_back(share_mark(record.at(name), record, column, error_column));
  return chart;
}

std::vector<Chart> charts_of(const Sheet& sheet) {
  constexpr Chart::Kind kBars = Chart::Kind::intervals;
  std::vector<Record> records = records_of(sheet);
  if (records.empty()) return {};
  const Record& first = records.front();
  if (first.contains("attacker_break")) return {odds_map("By break point", records, "_break", "break point")};
  if (first.contains("terrain"))
    return {odds_map(fmt::format("By army on {} ground", to_text(first.at("terrain"))),
                     those_with(records, "terrain", first.at("terrain")), "", "army")};
  if (first.contains("rule")) {
    for (Record& record : records)
      record["rule"] = fmt::format("{}: {}", to_text(record["rule"]), to_text(record["subject"]));
    return {
        bars_of({kBars, "By house rule", "What it adds to the chance of winning.", "rule", "points", true},
                records, "rule", "win_rate_change", "win_rate_change_std_error")};
  }
  if (first.contains("troop")) {
    std::ranges::stable_sort(records, std::greater(),
                             [](const Record& record) { return record.at("gain_per_ap"); });
    const auto worth = [&](const char* title, bool housed) {
      return bars_of({kBars, title, "What each AP more of a type adds to the chance of winning.",
                      "troop type", "points", true},
                     those_with(records, "house_rules", housed), "troop", "gain_per_ap", "std_error");
    };
    return {worth("By the book", false), worth("With house rules", true)};
  }
  if (!first.contains("attacker_points")) return {};
  for (Record& record : records)
    record["battle"] = fmt::format("{} ({} to {})", to_text(record["battle"]),
                                   to_text(record["attacker_points"]), to_text(record["defender_points"]));
  return {bars_of({kBars, "In these examples", "The attacker's chance of winning.", "battle", "chance", true},
                  records, "battle", "attacker_win_rate", "attacker_win_rate_std_error")};
}

Answer sum_up(const Chart& chart) {
  const auto [least, most] = std::ranges::minmax(chart.marks, {}, &Mark::value);
  const auto name = [](const Mark& mark) {
    return mark.row ? fmt::format("{} attacking {}", to_text(*mark.row), to_text(mark.x)) : to_text(mark.x);
  };
  const std::string ends = fmt::format("It is least for {}, and most for {}.", name(least), name(most));
  if (chart.unit == "points")
    return {fmt::format("{}, the gain runs from {} to {} points.", chart.title, least.text, most.text),
            {chart.caption + ' ' + ends}};
  return {fmt::format("{}, the attacker's chance runs from {:.0f}% to {:.0f}%.", chart.title,
                      100 * least.value, 100 * most.value),
          {ends}};
}

}  // namespace

Page battle_page(const Rules& rules, const BattleReport& report) {
  Page page{rules.name + ": its battles", "Battles between equal players."};
  Section odds{"The odds"};
  for (const Sheet& sheet : report.sheets) {
    for (const Chart& chart : charts_of(sheet))
      page.verdict.push_back(sum_up(odds.charts.emplace_back(chart)));
  }
  page.sections = {odds, {.heading = "In full", .verbatim = report.text}};
  page.assumptions = {"A battle model is itself an assumption. The text above says what this one rests on."};
  return page;
}

}  // namespace wargauge::cli
