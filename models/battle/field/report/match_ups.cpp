#include "models/battle/field/report/report.hpp"

#include <fmt/format.h>
#include <cmath>

#include "io/text.hpp"
#include "models/battle/field/facts.hpp"

namespace wargauge::field {
namespace {

struct Record {
  void add(bool won, bool drew) {
    ++battles;
    wins += won ? 1 : 0;
    draws += drew ? 1 : 0;
  }
  double rate() const { return wins / battles; }
  double std_error() const { return std::sqrt(rate() * (1 - rate()) / battles); }
  std::string percent() const { return fmt::format("{:.1f}% ± {:.1f}", 100 * rate(), 196 * std_error()); }

  double battles = 0, wins = 0, draws = 0;
};

struct Records {
  std::vector<Record> by_match_up;  // the attacker's
  std::vector<Record> by_pair;      // the same, over the battlefields
  std::vector<Record> by_army;      // in either role, against the others
  Record mirror_attacker;           // of the battles that an army wins against itself
  Record mirror_north;
};

Records keep_records(const Rulebook& rules, const std::vector<MatchUp>& match_ups, std::size_t armies,
                     const Sample& sample, battle::BreakPoints breaks, std::uint64_t seed) {
  Records records{std::vector<Record>(match_ups.size()), std::vector<Record>(armies * armies),
                  std::vector<Record>(armies)};
  for (std::uint32_t number = 0; number < sample.size(); ++number) {
    const std::size_t match_up = match_up_of(number, match_ups.size());
    const std::size_t pair = match_up % (armies * armies);
    const battle::Winner winner = sample.endings()[sample.ending(number, breaks)].winner;
    const bool won = winner == battle::Winner::attacker;
    const bool drew = winner == battle::Winner::draw;
    records.by_match_up[match_up].add(won, drew);
    records.by_pair[pair].add(won, drew);
    if (pair / armies != pair % armies) {
      records.by_army[pair / armies].add(won, drew);
      records.by_army[pair % armies].add(!won && !drew, drew);
    } else if (!drew) {
      records.mirror_attacker.add(won, false);
      records.mirror_north.add(
          won == (setup_for(rules, match_ups[match_up], {seed, number}).defender_faces == kNorth), false);
    }
  }
  return records;
}

std::string write_matrix(const Rulebook& rules, const std::vector<Army>& armies, const Records& records) {
  const auto name_of_army = [](const Army& army) {
    return army.name.starts_with('(') ? "your list" : army.name;
  };
  std::size_t widest = 18;
  for (const Army& army : armies) widest = std::max(widest, name_of_army(army).size());
  std::string text = wrap(
      fmt::format("The attacker's chance of winning, in %, by army (attacker down, defender across; each ± "
                  "{:.0f} or so). The last column is an army's wins against the others, in either role.",
                  std::ceil(98 / std::sqrt(records.by_pair.front().battles))));
  text += fmt::format("\n{:{}}", "", widest + 5);
  for (std::size_t i = 0; i < armies.size(); ++i) text += fmt::format("{:4}", i + 1);
  text += "    overall\n";
  std::string lists;
  for (std::size_t row = 0; row < armies.size(); ++row) {
    const std::string name = name_of_army(armies[row]);
    text += fmt::format("{:3}  {:{}}", row + 1, name, widest);
    for (std::size_t column = 0; column < armies.size(); ++column)
      text += fmt::format("{:4.0f}", 100 * records.by_pair[row * armies.size() + column].rate());
    text += armies.size() > 1 ? fmt::format("    {}\n", records.by_army[row].percent()) : "\n";
    lists += fmt::format("{:3}  {}: {}\n", row + 1, name, write_army_list(rules, armies[row]));
  }
  text += '\n' + lists;
  if (records.mirror_north.battles == 0) return text;
  return text + '\n' +
         wrap(fmt::format("When an army meets its mirror, the attacker takes {} of the wins, and whoever has "
                          "the north edge {}. The same dice give the same battle from either edge, so any "
                          "gap there is luck.",
                          records.mirror_attacker.percent(), records.mirror_north.percent()));
}

}  // namespace

BattleReport report_match_ups(const Rulebook& rules, const std::vector<Army>& armies,
                              const std::vector<int>& battlefields, std::size_t battles,
                              battle::BreakPoints breaks, const Sampling& sampling) {
  std::vector<MatchUp> match_ups;
  for (const int battlefield : battlefields) {
    for (const Army& attacker : armies) {
      for (const Army& defender : armies) match_ups.push_back({attacker, defender, battlefield});
    }
  }
  const Sample sample(rules, match_ups, battles, std::max(breaks.attacker, breaks.defender), sampling);
  const Records records = keep_records(rules, match_ups, armies.size(), sample, breaks, sampling.seed);
  std::vector<std::vector<Value>> rows;
  for (const MatchUp& match_up : match_ups) {
    const Record& record = records.by_match_up[rows.size()];
    rows.push_back({match_up.attacker->name, match_up.defender->name,
                    rules.battlefields[match_up.battlefield].name, record.rate(), record.std_error(),
                    record.draws / record.battles, static_cast<std::int64_t>(record.battles)});
  }
  std::vector<std::string> grounds;
  std::vector<SheetChart> charts;
  for (const int battlefield : battlefields) {
    const std::string& ground = grounds.emplace_back(rules.battlefields[battlefield].name);
    charts.push_back({.title = fmt::format("By army on {} ground", ground),
                      .caption = "The attacker's chance of winning.",
                      .x = {"defender's army", {"defender"}},
                      .value = "attacker_win_rate",
                      .std_error = "std_error",
                      .rows = SheetChart::Axis{"attacker's army", {"attacker"}},
                      .only = Requirement{"terrain", ground}});
  }
  return {wrap(fmt::format("The armies meet on {} ground{}.", listed(grounds),
                           grounds.size() > 1 ? " equally often; matchups.csv has each by itself" : "")) +
              write_matrix(rules, armies, records),
          {{"matchups.csv",
            {"attacker", "defender", "terrain", "attacker_win_rate", "std_error", "draw_rate", "battles"},
            each_of(std::move(rows)),
            std::move(charts)}}};
}

}  // namespace wargauge::field
