#include "tests/models/campaigns/blood_in_the_sand/position.hpp"

namespace wargauge::sand {

namespace {

// Returns the army's worth afterwards.
int after_battle(Position& position, Result result, const std::vector<int>& dead) {
  Army& army = position.army(0);
  for (int i = 0; i < army.pool.size(); ++i) army.pool[i].dead = i < std::ssize(dead) ? dead[i] : 0;
  take_toll(position.war, {.army = &army, .result = result});
  return army.pool.worth();
}

int small_unit_after(int dead, const std::string& settings = "") {
  Position position(settings);
  after_battle(position, Result::won, {0, 0, dead});
  return position.war.roster.models(position.army(0).pool[kSmallUnit]);
}

Shop shop_for(Position& position, bool at_home, int bank, int ceiling = 50) {
  position.war.factions[0].bank = bank;
  return {position.war, {&position.army(0), at_home}, true, ceiling};
}

}  // namespace

TEST_CASE("lists are the standard one, as near as the points allow") {
  const Roster roster(read_config(rules_of()));
  const auto kinds = [&roster](int points) {
    std::array<int, 4> counts{};
    for (const Entry& entry : Pool::starting(roster, points)) ++counts[static_cast<int>(entry.kind)];
    return counts;
  };
  CHECK(kinds(25) == std::array{2, 1, 1, 1});
  CHECK(kinds(35) == std::array{3, 1, 2, 1});
  CHECK(kinds(50) == std::array{4, 2, 2, 2});
  for (int points = 2; points <= 200; ++points) CHECK(Pool::starting(roster, points).price() == points);
  const Roster even(read_config(rules_of("roster.heavy_points=8 roster.small_unit_points=4")));
  CHECK(Pool::starting(even, 25).price() == 24);
}

TEST_CASE("a winner's unit of five comes back as the designer's example says") {
  CHECK(small_unit_after(3) == 4);
  CHECK(small_unit_after(2) == 5);
  CHECK(small_unit_after(2, "attrition.rounding=survivors") == 4);
  CHECK(small_unit_after(1, "attrition.rounding=survivors") == 5);
  CHECK(small_unit_after(5) == 3);
  CHECK(small_unit_after(5, "attrition.wipe_stacks=true") == 2);
  CHECK(small_unit_after(5, "attrition.grunts_if_wiped=9") == 1);
  CHECK(small_unit_after(5, "attrition.enabled=false") == 5);
}

TEST_CASE("wear piles up over a winning run and a defeat clears it") {
  Position position;
  CHECK(after_battle(position, Result::won, {1, 6, 5, 1}) == 21'800);
  CHECK(position.army(0).pool.points() == 25);
  CHECK(after_battle(position, Result::won, {0, 5}) == 21'200);
  CHECK(position.war.condition(0) == 92);  // with its fresh twin, 46.2 of 50
  CHECK(after_battle(position, Result::even, {1, 8, 3}) == 21'200);
  CHECK(position.army(0).run == 2);
  CHECK(after_battle(position, Result::lost, {1, 8, 3}) == 25'000);
  CHECK(position.army(0).run == 0);
}

TEST_CASE("each reading of wear does what it says") {
  const auto [setting, second, worth] = GENERATE(
      table<std::string, Result, int>({{"attrition.cumulative=true", Result::won, 21'000},
                                       {"attrition.cumulative=false", Result::won, 23'600},
                                       {"attrition.heavy_rows_stack=false", Result::won, 22'400},
                                       {"attrition.heavy_rows=3", Result::won, 18'200},  // one row is left
                                       {"attrition.on_defeat=keep", Result::lost, 22'400},
                                       {"attrition.applies_to=both", Result::lost, 23'600}}));
  Position position(setting);
  after_battle(position, Result::won, {1, 0, 5});
  CAPTURE(setting);
  CHECK(after_battle(position, second, {1}) == worth);
}

TEST_CASE("permanent casualties take destroyed entries from winner and loser") {
  const Result result = GENERATE(Result::won, Result::even, Result::lost);
  Position position("casualties.mode=permanent");
  CHECK(after_battle(position, result, {1, 6, 5, 1}) == (result == Result::won ? 12'400 : 13'000));
  CHECK(position.army(0).pool.size() == 2);
}

TEST_CASE("kills and the objective pay as the worked example says") {
  const auto [setting, winners, losers] =
      GENERATE(table<std::string, int, int>({{"reinforcements.kills=enemy", 7, 4},
                                             {"reinforcements.count_inert=true", 8, 4},
                                             {"reinforcements.kills=all", 9, 6}}));
  Position position(setting);
  Combatant winner{.army = &position.army(0), .has_objective = true};
  Combatant loser{.army = &position.army(1), .lost_commander = true};
  muster(position.war, winner, 25);
  muster(position.war, loser, 25);
  loser.army->pool[kHeavy].dead = 1;
  loser.army->pool[kSmallUnit].dead = 5;
  loser.army->pool[kLargeUnit].dead = 9;
  winner.army->pool[kLargeUnit].dead = 10;
  winner.army->pool[kSmallUnit].dead = 5;
  winner.army->pool[kSolo].dead = 1;
  CHECK(4 + bounties(position.war, winner, loser) == winners);
  CHECK(2 + bounties(position.war, loser, winner) == losers);
}

TEST_CASE("an army abroad hires with the help of its sites as the worked example says") {
  Position position;
  position.give_site(0, Site::farmland, 2);
  position.give_site(0, Site::mercenary_camp);
  position.give_site(0, Site::minion_village);
  position.give_site(0, Site::graveyard);
  Shop shop = shop_for(position, false, 4);
  CHECK_FALSE(shop.cost_to_buy(Kind::small_unit, false));
  CHECK(shop.cost_to_buy(Kind::large_unit, true) == 3);
  shop.buy(Kind::large_unit, true);
  CHECK(position.war.factions[0].bank == 1);
  CHECK(shop.pool().price() == 31);
  CHECK_FALSE(shop.cost_to_buy(Kind::solo, true));  // the sites have paid

  position.fix(Result::won);
  position.world.config.spend = SpendPolicy::hoard;
  fight(position.war, position.army(0), position.army(1), Position::at("C3"), false);
  CHECK(position.fought.at(0).size == 25);
  CHECK(position.fought.at(0).mover.fielded.worth == 25'000);
}

TEST_CASE("sites pay for what matches them and never the whole price") {
  const auto [setting, own, hired] =
      GENERATE(table<std::string, int, int>({{"player.1.nature=living", 5, 4},
                                             {"player.1.nature=undead", 4, 4},
                                             {"player.1.hires=minions", 5, 1},
                                             {"sites.cumulative=false", 6, 5},
                                             {"sites.farmland.bonus=2", 3, 2}}));
  Position position(setting);
  position.give_site(0, Site::graveyard, 3);
  position.give_site(0, Site::farmland, 2);
  position.give_site(0, Site::mercenary_camp, 1);
  position.give_site(0, Site::minion_village, 9);
  const Shop shop = shop_for(position, true, 20);
  CAPTURE(setting);
  CHECK(shop.cost_to_buy(Kind::heavy, false) == own);
  CHECK(shop.cost_to_buy(Kind::heavy, true) == hired);
}

TEST_CASE("repairs obey the rule of home ground and purchases the ceiling") {
  Position position;
  Pool& pool = position.army(0).pool;
  pool.set_wear(kHeavy, 2);
  pool.add({Kind::small_unit, true, 1});
  CHECK(shop_for(position, true, 2).cost_to_mend(kHeavy, 2) == 2);
  CHECK_FALSE(shop_for(position, true, 1).cost_to_mend(kHeavy, 2));
  CHECK_FALSE(shop_for(position, false, 9).cost_to_mend(kHeavy, 1));
  CHECK(shop_for(position, false, 9).cost_to_mend(5, 1) == 1);
  CHECK(shop_for(position, true, 9, 31).cost_to_buy(Kind::small_unit, false) == 3);
  CHECK_FALSE(shop_for(position, true, 9, 30).cost_to_buy(Kind::small_unit, false));
}

TEST_CASE("the smaller list sets a battle's size before or after shopping") {
  const auto [setting, size] = GENERATE(table<std::string, int>({{"battle.size_rule=after_purchase", 32},
                                                                 {"battle.size_rule=before_purchase", 25},
                                                                 {"armies.can_grow=false", 25},
                                                                 {"battle.max_points=28", 28}}));
  Position position(setting);
  position.war.factions[0].bank = 30;
  position.war.factions[1].bank = 8;
  position.fix(Result::won);
  fight(position.war, position.army(0), position.army(1), Position::at("C3"), false);
  CHECK(position.fought.at(0).size == size);
}

TEST_CASE("weak hirelings are taken on only by an army that is weaker still") {
  const auto [wear, price] = GENERATE(table<int, int>({{0, 25}, {3, 32}}));
  Position position("roster.hireling_efficiency=0.9 battle.size_rule=after_purchase");
  position.army(0).pool.set_wear(kHeavy, wear);
  position.war.factions[0].bank = 7;
  position.fix(Result::won);
  fight(position.war, position.army(0), position.army(1), Position::at("C3"), false);
  CHECK(position.army(0).pool.price() == price);
}

TEST_CASE("a worn army fights short-handed unless it has a bench") {
  Position position("policy.spend=hoard battle.first_turn_logit=0");
  position.army(0).pool.set_wear(kHeavy, 2);
  for (const double points : {22.2, 25.0}) {
    position.fix(Result::even);
    fight(position.war, position.army(0), position.army(1), Position::at("C3"), false);
    CHECK(position.battles->clashes.back().attacker.points == points);
    CHECK(position.battles->clashes.back().defender.points == 25);
    position.army(0).pool.add({Kind::heavy});
  }
  CHECK(position.army(0).pool[kHeavy].wear == 2);
}

TEST_CASE("losses fall on every model alike and add up to their share") {
  const double share = GENERATE(0.0, 0.35, 0.6, 1.0);
  constexpr int kBattles = 20'000;
  Position position;
  std::array<double, 5> lost{};
  int wiped = 0;
  int mauled = 0;
  double worst_miss = 0;
  for (std::uint64_t battle = 0; battle < kBattles; ++battle) {
    Combatant side{&position.army(0)};
    muster(position.war, side, 25);
    DiceStream dice({1, battle});
    spread_losses(position.war, side, share, dice);
    double points = 0;
    for (int i = 0; i < std::ssize(lost); ++i) {
      const Entry& entry = side.army->pool[i];
      const double part = static_cast<double>(entry.dead) / position.war.roster.models(entry);
      lost[i] += part / kBattles;
      points += part * position.war.roster.price(entry.kind);
    }
    worst_miss = std::max(worst_miss, std::abs(points - 25 * share));
    const int dead = side.army->pool[kLargeUnit].dead;
    wiped += dead == 10 ? 1 : 0;
    mauled += dead % 10 > 0 ? 1 : 0;
  }
  for (const double mean : lost) CHECK_THAT(mean, WithinAbs(share, 0.015));
  CHECK(worst_miss <= 7);  // half a heavy at each end
  if (share != 0.35) return;
  CHECK_THAT(1.0 * wiped / kBattles,
             WithinAbs(0.35 - 5.4 / 25, 0.015));  // the arc covers the middles of all ten
  CHECK_THAT(1.0 * mauled / kBattles, WithinAbs(2 * 5.4 / 25, 0.015));
}

TEST_CASE("an interceptor wins the starting roll 10 times in 31") {
  CHECK(chance_to_go_first(-1) == 10.0 / 31);
  CHECK(chance_to_go_first(0) == 0.5);
  CHECK(chance_to_go_first(-5) == 0);
  CHECK(chance_to_go_first(6) == 1);
}

}  // namespace wargauge::sand
