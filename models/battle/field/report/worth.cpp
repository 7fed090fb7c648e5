#include "models/battle/field/report/report.hpp"

#include <fmt/format.h>
#include <numeric>

#include "io/text.hpp"
#include "models/battle/field/sample.hpp"

namespace wargauge::field {
namespace {

constexpr int kLeastAdded = 4;        // AP; with fewer, the gain is lost in the luck
constexpr int kSamplesPerBattle = 8;  // of `battle.samples`, for each that a type fights

struct Worth {
  const Troop* troop;
  int added;                  // AP
  std::vector<double> gains;  // in the chance of winning, for each AP: by battle
  Average gain{gains};
  double fair_cost = 0;
  double fair_cost_error = 0;
};

// Both armies are drawn at random and they take turns to attack, so without the extra elements the chance is
// even.
Worth try_out(const Rulebook& rules, const Troop& troop, int battlefield, std::size_t battles,
              battle::BreakPoints breaks, const Sampling& sampling) {
  const int elements = (kLeastAdded + troop.cost - 1) / troop.cost;
  std::vector<double> scores(battles);
  sampling.for_each(battles, [&](std::size_t number) {
    const Luck luck{sampling.seed, number};
    const bool attacks = number % 2 == 0;
    Setup setup = setup_for(rules, {.battlefield = battlefield}, luck);
    const Army*& host = attacks ? setup.attacker : setup.defender;
    Army reinforced = *host;
    reinforced.elements.insert(reinforced.elements.end(), elements, troop.number);
    host = &reinforced;
    const battle::Winner winner = outcome_of(play_battle(rules, setup, breaks, luck), breaks).winner;
    if (winner != battle::Winner::draw)
      scores[number] = attacks == (winner == battle::Winner::attacker) ? 0.5 : -0.5;
  });
  const int added = elements * troop.cost;
  for (double& score : scores) score /= added;
  return {&troop, added, std::move(scores)};
}

// A fair cost is that at which a type would be as good a buy as the average. All types fight on the same
// luck, so its error comes from how far each battle pulls that ratio.
void set_fair_costs(std::vector<Worth>& worths) {
  std::vector<double> usual(worths.front().gains.size());
  for (const Worth& worth : worths) {
    for (std::size_t i = 0; i < usual.size(); ++i)
      usual[i] += worth.gains[i] / static_cast<double>(worths.size());
  }
  const double average = Average(usual).mean;
  if (average <= 0) return;
  for (Worth& worth : worths) {
    const double ratio = worth.gain.mean / average;
    std::vector<double> pulls(usual.size());
    for (std::size_t i = 0; i < usual.size(); ++i) pulls[i] = (worth.gains[i] - ratio * usual[i]) / average;
    worth.fair_cost = worth.troop->cost * std::max(ratio, 0.0);
    worth.fair_cost_error = worth.troop->cost * Average(pulls).std_error;
  }
}

std::vector<Worth> try_all(const Facts& facts, const Config& config, const HouseRules& house,
                           std::size_t battles, battle::BreakPoints breaks, const Sampling& sampling) {
  const Rulebook rules(facts, house, config.bounds);
  const int battlefield = facts.battlefield_number(config.terrain);
  std::vector<Worth> worths;
  for (const Troop& troop : facts.troops) {
    if (troop.arm != Arm::place)
      worths.push_back(try_out(rules, troop, battlefield, battles, breaks, sampling));
  }
  set_fair_costs(worths);
  return worths;
}

std::string cells_of(const Worth& worth) {
  return fmt::format("{:9.1f} ± {:.1f}{:7.1f} ± {:.1f}", 100 * worth.gain.mean, 100 * worth.gain.half_width(),
                     worth.fair_cost, 1.96 * worth.fair_cost_error);
}

std::string write_table(const std::vector<Worth>& plain, const std::vector<Worth>& housed) {
  std::vector<std::size_t> order(plain.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&plain](std::size_t type) { return plain[type].gain.mean; });
  std::size_t widest = 16;
  for (const Worth& worth : plain) widest = std::max(widest, worth.troop->name.size());
  std::string text = fmt::format("{:{}}{:>28}{:>28}\n{:{}}{:>4}{:>15}{:>13}{:>15}{:>13}\n", "", widest + 4,
                                 "by the book", "with house rules", "Type", widest, "AP", "gain per AP",
                                 "fair cost", "gain per AP", "fair cost");
  for (const std::size_t type : order)
    text += fmt::format("{:{}}{:4}{}{}\n", plain[type].troop->name, widest, plain[type].troop->cost,
                        cells_of(plain[type]), cells_of(housed[type]));
  return text;
}

SheetChart worth_chart(const char* title, bool with_house_rules) {
  return {.title = title,
          .caption = "What each AP more of a type adds to the chance of winning.",
          .x = {"troop type", {"troop"}},
          .value = "gain_per_ap",
          .std_error = "std_error",
          .only = Requirement{"house_rules", with_house_rules},
          .is_gain = true,
          .is_sorted = true};
}

}  // namespace

BattleReport report_worth(const Facts& facts, const Config& config, battle::BreakPoints breaks,
                          const Sampling& sampling) {
  constexpr int kFewestBattles = 64;
  read_army(facts, kAnyArmy);  // refuses facts that have no lists to draw
  const bool has_own = Rulebook(facts, config.house, config.bounds).house != HouseRules();
  const std::size_t battles = std::max(kFewestBattles, config.samples / kSamplesPerBattle / 2 * 2);
  const std::vector<Worth> plain = try_all(facts, config, {}, battles, breaks, sampling);
  const std::vector<Worth> housed =
      try_all(facts, config, has_own ? config.house : HouseRules{true, true, true, true, true, true}, battles,
              breaks, sampling);

  std::vector<std::vector<Value>> rows;
  for (const std::vector<Worth>* worths : {&plain, &housed}) {
    for (const Worth& worth : *worths)
      rows.push_back({worth.troop->name, worths == &housed, worth.troop->cost, worth.added, worth.gain.mean,
                      worth.gain.std_error, worth.fair_cost, static_cast<std::int64_t>(battles),
                      worth.fair_cost_error});
  }
  const std::string method = fmt::format(
      "An army drawn at random is given at least {} AP more of one type, and fights another on {} ground, {} "
      "times. The gain is what each of those AP adds to its chance of winning, in points, with a 95% "
      "interval; a draw counts half. "
      "At its fair cost a type would be as good a buy as the average. The house rules are {}. A type is "
      "worth only what this model's commander gets out of it.",
      kLeastAdded, facts.battlefield(config.terrain).name, with_commas(battles),
      has_own ? "those that you have switched on" : "all six, since you have switched on none");
  return {write_table(plain, housed) + '\n' + wrap(method),
          {{"worth.csv",
            {"troop", "house_rules", "cost", "ap_added", "gain_per_ap", "std_error", "fair_cost", "battles",
             "fair_cost_std_error"},
            each_of(std::move(rows)),
            {worth_chart("By the book", false), worth_chart("With house rules", true)}}}};
}

}  // namespace wargauge::field
