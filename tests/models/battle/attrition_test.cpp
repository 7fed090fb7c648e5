#include "models/battle/attrition_chain.hpp"

#include <cmath>
#include <map>
#include <random>

#include "models/campaigns/hott/config.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test::of_attrition {

namespace {

using namespace battle;

Config settings(const std::string& text) { return hott::read_config(hott_rules(text)).battle; }

// Attacker's win, both sides' AP, the attacker's general lost, the defender's destroyed, and the stronghold.
using Facts = std::array<double, 6>;

Facts facts_of(const Outcome& outcome) {
  const auto one_if = [](bool yes) { return yes ? 1.0 : 0.0; };
  return {one_if(outcome.winner == Winner::attacker),
          1.0 * outcome.attacker.destroyed,
          1.0 * outcome.defender.destroyed,
          one_if(outcome.attacker.general == General::lost),
          one_if(outcome.defender.general == General::destroyed),
          one_if(outcome.stronghold_captured)};
}

Facts mean_facts(const Outcomes& outcomes) {
  Facts means{};
  for (const Outcome& outcome : outcomes) {
    for (std::size_t i = 0; i < means.size(); ++i) means[i] += outcome.chance * facts_of(outcome)[i];
  }
  return means;
}

Outcome fight_it_out(const Config& config, BreakPoints breaks, std::mt19937& random) {
  const auto chance = [&random](double p) { return std::uniform_real_distribution()(random) < p; };
  const auto beaten = [](const Losses& own, int break_point, const Losses& enemy) {
    return own.destroyed > enemy.destroyed && (own.destroyed >= break_point || own.general != General::safe);
  };
  std::discrete_distribution size({0, 15, 65, 5, 15});
  Losses attacker;
  Losses defender;
  while (true) {
    Losses& side = chance(1 / (1 + std::exp(config.momentum * (attacker.destroyed - defender.destroyed))))
                       ? defender
                       : attacker;
    side.destroyed = static_cast<std::uint8_t>(std::min(24, side.destroyed + size(random)));
    if (side.general == General::safe && chance(config.general_risk)) {
      side.general = chance(config.general_lost_share) ? General::lost : General::destroyed;
    }
    if (side.destroyed == 24) {
      return {&side == &defender ? Winner::attacker : Winner::defender, attacker, defender};
    }
    if (!chance(config.bound_ends)) continue;
    if (chance(config.stronghold_risk)) return {Winner::attacker, attacker, defender, true};
    if (beaten(attacker, breaks.attacker, defender)) return {Winner::defender, attacker, defender};
    if (beaten(defender, breaks.defender, attacker)) return {Winner::attacker, attacker, defender};
  }
}

double even_log_odds(const std::string& text, double skill_gap) {
  const auto chances = winning_chances(make_attrition(settings(text))->duel(skill_gap)({12, 12}));
  return std::log(chances[0] / chances[1]);
}

}  // namespace

TEST_CASE("attrition gives the figures of its specification") {
  const Duel duel = make_attrition(settings(""))->duel(0);
  for (const auto& [breaks, wins, attacker, defender] :
       {std::tuple(BreakPoints{12, 12}, 0.51029, 8.0846, 8.0846),
        std::tuple(BreakPoints{12, 6}, 0.60510, 6.2957, 5.9226),
        std::tuple(BreakPoints{2, 12}, 0.30776, 4.0007, 4.4403)}) {
    const Facts means = mean_facts(duel(breaks));
    CHECK_THAT(means[0], WithinAbs(wins, 0.00001));
    CHECK_THAT(means[1], WithinAbs(attacker, 0.0001));
    CHECK_THAT(means[2], WithinAbs(defender, 0.0001));
  }
}

TEST_CASE("the solved attrition chain agrees with fighting it out") {
  const Config config = settings(GENERATE(
      "battle.momentum=-0.2 battle.general_risk=0.2 battle.stronghold_risk=0.05",
      "battle.bound_ends=0.1 battle.general_lost_share=0.8", "battle.bound_ends=0 battle.general_risk=1"));
  const BreakPoints breaks = GENERATE(BreakPoints{3, 9}, BreakPoints{24, 20});
  constexpr int kBattles = 10'000;
  std::mt19937 random(1);
  Facts sums{};
  Facts squares{};
  for (int battle = 0; battle < kBattles; ++battle) {
    const Facts facts = facts_of(fight_it_out(config, breaks, random));
    for (std::size_t i = 0; i < facts.size(); ++i) {
      sums[i] += facts[i];
      squares[i] += facts[i] * facts[i];
    }
  }
  const Outcomes solved = make_attrition(config)->duel(0)(breaks);
  CHECK_THAT(winning_chances(solved)[0] + winning_chances(solved)[1], WithinAbs(1, 1e-12));
  const Facts exact = mean_facts(solved);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const double mean = sums[i] / kBattles;
    CHECK_THAT(mean,
               WithinAbs(exact[i], 4.5 * std::sqrt((squares[i] / kBattles - mean * mean) / kBattles) + 1e-9));
  }
}

TEST_CASE("battles solved together give the very sums of their listed outcomes") {
  const Chain chain = chain_for(settings(GENERATE("", "battle.general_lost_share=0.3 battle.momentum=-0.2",
                                                  "battle.bound_ends=1 battle.general_risk=0")),
                                0.3);
  const auto kind_of = [](int gone, General general) { return gone / 7 * 3 + static_cast<int>(general); };
  LossKinds kinds{12};
  for (int place = 0; place < 3 * (kArmyPoints + 1); ++place)
    kinds.of[place / 3][place % 3] = kind_of(place / 3, static_cast<General>(place % 3));
  std::vector<BreakPoints> pairs(11);  // which leaves some lanes empty
  for (int i = 0; i < std::ssize(pairs); ++i) pairs[i] = {1 + 2 * i, kArmyPoints - 7 * i % 24};

  std::vector<BreakPoints> told;
  sum_classes(chain, kinds, pairs, [&](BreakPoints breaks, const Runs& runs) {
    told.push_back(breaks);
    const Outcomes outcomes = outcomes_of(chain, breaks);
    std::array<std::map<int, double>, 3> listed;
    for (const Outcome& outcome : outcomes) {
      const int number =
          kinds.class_number(2 * static_cast<int>(outcome.winner) + (outcome.stronghold_captured ? 1 : 0),
                             kind_of(outcome.attacker.destroyed, outcome.attacker.general),
                             kind_of(outcome.defender.destroyed, outcome.defender.general));
      listed[outcome.winner == Winner::attacker ? 0 : 2][number] += outcome.chance;
    }
    std::array<std::map<int, double>, 3> summed;
    for (std::size_t run = 0; run < runs.size(); ++run) {
      for (const Choice& choice : runs[run]) summed[run][choice.outcome] = choice.weight;
    }
    CHECK(summed == listed);
    CHECK(winning_chances(chain, breaks) == winning_chances(outcomes));
  });
  CHECK(told == pairs);
}

TEST_CASE("edge and skill add to the log-odds of an even battle") {
  const double level = even_log_odds("", 0);
  CHECK_THAT(even_log_odds("", 0.4), WithinAbs(level + 0.4, 1e-8));
  CHECK_THAT(even_log_odds("battle.attacker_edge=-1", -2.5), WithinAbs(level - 3.5, 1e-8));
  CHECK_THAT(even_log_odds("battle.attacker_edge=3", 10), WithinAbs(level + 13, 1e-8));
  CHECK(even_log_odds("battle.attacker_edge=0.5", -0.5) == level);
  check_says(refusal([] { even_log_odds("", -6); }), {"by -6", "battle.stronghold_risk"});
}

}  // namespace wargauge::test::of_attrition
