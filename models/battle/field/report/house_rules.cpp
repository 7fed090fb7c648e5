#include "models/battle/field/report/report.hpp"

#include <fmt/format.h>

#include "io/text.hpp"
#include "models/battle/field/play.hpp"

namespace wargauge::field {
namespace {

struct Rule {
  const char* name;
  bool HouseRules::*member;
  const char* troop = nullptr;  // the type that it is about, if any
  bool needs_town = false;
};

constexpr std::array<Rule, 8> kRules = {
    {{"grand_tactical", &HouseRules::grand_tactical},
     {"slow_shooters", &HouseRules::slow_shooters, "shooters"},
     {"fast_warband", &HouseRules::fast_warband, "warband"},
     {"free_sneakers", &HouseRules::free_sneakers, "sneakers"},
     {"water_lurkers", &HouseRules::water_lurkers, "water-lurkers"},
     {"built_up_area", &HouseRules::built_up_area},
     {"attacker_once_owned_town", &HouseRules::attacker_once_owned_town, nullptr, true},
     {"play_on_after_fall", &HouseRules::play_on_after_fall, nullptr, true}}};

struct Pairing {
  Setup setup;
  battle::Winner subject;  // whose chance is followed
};

// Every pair of lists; or, for a rule about one type, those in which one side has more of it.
std::vector<Pairing> pairings_for(const Facts& facts, const Rule& rule, const Battlefield& battlefield) {
  const auto count = [&](const Army& army) {
    return std::ranges::count(army.elements, facts.troop(rule.troop).number);
  };
  std::vector<Pairing> pairings;
  for (const Army& attacker : facts.armies) {
    for (const Army& defender : facts.armies) {
      const auto lead = rule.troop == nullptr ? 1 : count(attacker) - count(defender);
      if (lead != 0)
        pairings.push_back({{&attacker, &defender, &battlefield},
                            lead > 0 ? battle::Winner::attacker : battle::Winner::defender});
    }
  }
  return pairings;
}

struct Effect {
  Average wins;  // without the rule
  Average more_wins;
  Average bounds;
  Average more_bounds;
};

Effect try_out(const std::array<Rulebook, 2>& off_and_on, const std::vector<Pairing>& pairings,
               std::size_t battles, battle::BreakPoints breaks, const Sampling& sampling) {
  std::vector<double> wins(battles);
  std::vector<double> more_wins(battles);
  std::vector<double> bounds(battles);
  std::vector<double> more_bounds(battles);
  sampling.for_each(battles, [&](std::size_t number) {
    const Luck luck{sampling.seed, number};
    DiceStream dice = dice_for(luck, Purpose::armies);
    const Pairing& pairing = pairings[pick(dice, static_cast<int>(pairings.size()))];
    const Course off = play_battle(off_and_on[0], pairing.setup, breaks, luck);
    const Course on = play_battle(off_and_on[1], pairing.setup, breaks, luck);
    wins[number] = outcome_of(off, breaks).winner == pairing.subject ? 1 : 0;
    more_wins[number] = (outcome_of(on, breaks).winner == pairing.subject ? 1 : 0) - wins[number];
    bounds[number] = static_cast<double>(off.size());
    more_bounds[number] = static_cast<double>(on.size()) - bounds[number];
  });
  return {Average(wins), Average(more_wins), Average(bounds), Average(more_bounds)};
}

// A revolt can matter only in a town that is still fought over after its fall.
Rulebook with_rule(const Facts& facts, const Config& config, const Rule& rule, bool is_on) {
  HouseRules house = config.house;
  house.built_up_area |= rule.needs_town;
  house.play_on_after_fall |= rule.needs_town;
  house.*rule.member = is_on;
  return {facts, house, config.bounds};
}

}  // namespace

BattleReport report_house_rules(const Facts& facts, const Config& config, battle::BreakPoints breaks,
                                const Sampling& sampling) {
  constexpr int kFewestBattles = 64;
  read_army(facts, kAnyArmy);  // refuses facts that have no lists to draw
  const Battlefield& battlefield = facts.battlefield(config.terrain);
  const std::size_t battles = std::max(kFewestBattles, config.samples / 2);
  std::string text = fmt::format("{:26}{:26}{:>7}{:>15}{:>9}{:>15}\n", "House rule", "Whose chance", "wins",
                                 "change", "bounds", "change");
  std::vector<std::vector<Value>> rows;
  for (const Rule& rule : kRules) {
    const std::string subject = rule.troop == nullptr ? "attacker" : fmt::format("more {}", rule.troop);
    const std::vector<Pairing> pairings = pairings_for(facts, rule, battlefield);
    if (pairings.empty()) {
      text += fmt::format("{:26}no list has more {} than another\n", rule.name, rule.troop);
      continue;
    }
    const auto [wins, more_wins, bounds, more_bounds] =
        try_out({with_rule(facts, config, rule, false), with_rule(facts, config, rule, true)}, pairings,
                battles, breaks, sampling);
    text += fmt::format("{:26}{:26}{:6.1f}%{:+8.2f} ± {:.2f}{:9.1f}{:+8.2f} ± {:.2f}\n", rule.name, subject,
                        100 * wins.mean, 100 * more_wins.mean, 100 * more_wins.half_width(), bounds.mean,
                        more_bounds.mean, more_bounds.half_width());
    rows.push_back({fmt::format("house.{}", rule.name), subject, wins.mean, more_wins.mean,
                    more_wins.std_error, bounds.mean, more_bounds.mean, more_bounds.std_error,
                    static_cast<std::int64_t>(battles)});
  }
  const std::string method = fmt::format(
      "Lists drawn at random fight {} battles on {} ground without a rule, and again on the same dice with "
      "it. For a rule about one type, the chance is that of the side with more of the type. Changes in it "
      "are in "
      "points, and each ± is a 95% interval. The other house rules stay as you have set them; but the last "
      "two "
      "are tried in a town, and a revolt in one that is fought over after its fall.",
      with_commas(battles), battlefield.name);
  const SheetChart chart{.title = "By house rule",
                         .caption = "What it adds to the chance of winning.",
                         .x = {"rule", {"rule", "subject"}, "{}: {}"},
                         .value = "win_rate_change",
                         .std_error = "win_rate_change_std_error",
                         .is_gain = true};
  return {text + '\n' + wrap(method),
          {{"house.csv",
            {"rule", "subject", "win_rate", "win_rate_change", "win_rate_change_std_error", "bounds",
             "bounds_change", "bounds_change_std_error", "battles"},
            each_of(std::move(rows)),
            {chart}}}};
}

}  // namespace wargauge::field
