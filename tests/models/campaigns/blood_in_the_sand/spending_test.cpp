#include "tests/models/campaigns/blood_in_the_sand/position.hpp"

namespace wargauge::sand {

namespace {

// Seat 0 attacks seat 1 on neutral ground, with those banks. Returns the battle's size.
int size_with_banks(Position& position, int mover, int enemy) {
  position.war.factions[0].bank = mover;
  position.war.factions[1].bank = enemy;
  position.fix(Result::even);
  fight(position.war, position.army(0), position.army(1), Position::at("C3"), false);
  return position.fought.back().size;
}

int list_price(Position& position, int faction) { return position.army(faction).pool.price(); }

void spend_at_home(Position& position, int bank) {
  position.war.factions[0].bank = bank;
  Shop shop(position.war, {&position.army(0), true}, true, 50);
  spend(position.war, 0, shop);
}

void lose_second_heavy(Pool& pool) {
  pool[kSecondHeavy].dead = 1;
  pool.remove_destroyed();
}

}  // namespace

TEST_CASE("purchases stop at the size that both sides agree on") {
  // Lists grow by a heavy, a large unit, a small unit, a solo and a heavy: to 32, 38, 41, 43 and 50.
  const auto [setting, enemys_bank, size] =
      GENERATE(table<std::string, int, int>({{"battle.size_rule=agreed", 0, 25},
                                             {"battle.size_rule=agreed", 8, 32},
                                             {"battle.size_rule=agreed", 16, 41},
                                             {"battle.size_rule=agreed", 99, 50},
                                             {"battle.max_points=35", 99, 35},
                                             {"player.1.size=smallest", 99, 25},
                                             {"player.2.size=smallest", 99, 25},
                                             {"player.2.spend=hoard", 99, 25},
                                             {"player.2.hire=never", 99, 25},
                                             {"player.2.buy=solos", 5, 27}}));
  Position position(setting);
  CAPTURE(setting, enemys_bank);
  CHECK(size_with_banks(position, 30, enemys_bank) == size);
  CHECK(list_price(position, 0) == size);
  CHECK(list_price(position, 1) == size);
  CHECK(position.war.factions[0].bank == 30 - (size - 25) + 2);  // a draw pays 2
}

TEST_CASE("an army may buy past a battle's size only if that is set after shopping") {
  Position position("battle.size_rule=after_purchase");
  CHECK(size_with_banks(position, 30, 0) == 25);
  CHECK(list_price(position, 0) == 50);
}

TEST_CASE("a smaller list may buy its way up to a larger one that has no points") {
  Position position;
  position.army(1).pool.add({Kind::heavy});
  CHECK(size_with_banks(position, 30, 0) == 32);
  CHECK(list_price(position, 0) == 32);
}

TEST_CASE("a list that cannot reach the smallest battle fights short-handed") {
  const auto [smallest, size] = GENERATE(table<int, int>({{0, 18}, {25, 25}}));
  Position position("battle.min_points=" + std::to_string(smallest));
  lose_second_heavy(position.army(0).pool);
  CHECK(size_with_banks(position, 0, 0) == size);
  CHECK(position.fought.at(0).mover.fielded.price == 18);
  CHECK(position.fought.at(0).enemy.fielded.price == size);
}

TEST_CASE("each way of buying spends six points as it says") {
  const auto [setting, lost_a_heavy, price] =
      GENERATE(table<std::string, bool, int>({{"player.1.buy=save_up", true, 18},
                                              {"player.1.buy=fill_gaps", true, 24},
                                              {"player.1.buy=fill_gaps", false, 25},
                                              {"player.1.buy=solos", false, 31},
                                              {"player.1.buy=solos player.1.reserve=2", false, 29}}));
  Position position(setting);
  if (lost_a_heavy) lose_second_heavy(position.army(0).pool);
  spend_at_home(position, 6);
  CAPTURE(setting, lost_a_heavy);
  CHECK(list_price(position, 0) == price);
}

TEST_CASE("each way of mending spends three points as it says") {
  const auto [policy, rows, grunts] = GENERATE(
      table<std::string, int, int>({{"heavies_first", 0, 1}, {"units_first", 1, 0}, {"heavies_only", 0, 2}}));
  Position position("player.1.reserve=9 player.1.mend=" + policy);
  Pool& pool = position.army(0).pool;
  for (const Slot slot : {kHeavy, kLargeUnit}) pool.set_wear(slot, 2);
  spend_at_home(position, 3);
  CHECK(pool[kHeavy].wear == rows);
  CHECK(pool[kLargeUnit].wear == grunts);
}

TEST_CASE("at home a player hires if that is cheaper, or always, or never") {
  const auto [policy, camps, hired] = GENERATE(table<std::string, int, bool>(
      {{"if_better", 0, false}, {"if_better", 1, true}, {"always", 0, true}, {"never", 1, false}}));
  Position position("player.1.hire=" + policy);
  position.give_site(0, Site::mercenary_camp, camps);
  spend_at_home(position, 7);
  REQUIRE(position.army(0).pool.size() > 5);
  CHECK(position.army(0).pool[5].hired == hired);
}

}  // namespace wargauge::sand
