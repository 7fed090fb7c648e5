#include "models/campaigns/warmaster/players/reach.hpp"

#include "tests/models/campaigns/warmaster/position.hpp"

namespace wargauge::test::of_warmaster {
namespace {

// By trying every border again and again.
std::vector<Cost> cheapest_ways(const War& war, const Army& army) {
  std::vector<Cost> costs(war.map.size(), {kNoLimit});
  costs[army.province] = {};
  for (int pass = 0; pass < war.map.size(); ++pass) {
    for (int here = 0; here < war.map.size(); ++here) {
      if (war.provinces[here].has_enemy_of(army.side)) continue;
      for (const int next : war.map.borders(here)) {
        const Cost step = entry_cost(war.rules, army, war.provinces[next]);
        costs[next] = std::min(costs[next], {costs[here].mp + step.mp, costs[here].points + step.points});
      }
    }
  }
  return costs;
}

// Blue's army, among scattered land of its own and four enemies.
Army& scatter_round_an_army(Position& board, DiceStream& dice) {
  War& war = board.war;
  for (int place = 0; place < war.map.size(); ++place) {
    if (pick(dice, 3) == 0) war.give(place, kBlue);
  }
  Army& army = war.add_army(kBlue, pick(dice, war.map.size()), 2000);
  army.mp = 1 + pick(dice, 7);
  army.has_train = pick(dice, 2) == 0;
  for (int enemy = 0; enemy < 4; ++enemy)
    war.add_army(kRed, (army.province + 1 + pick(dice, war.map.size() - 1)) % war.map.size(), 100);
  return army;
}

Cost cost_along(const War& war, const Army& army, std::span<const int> way) {
  Cost total;
  int here = army.province;
  for (const int next : way) {
    CHECK((war.map.distance(here, next) == 1 && !war.provinces[here].has_enemy_of(army.side)));
    const Cost step = entry_cost(war.rules, army, war.provinces[next]);
    total = {total.mp + step.mp, total.points + step.points};
    here = next;
  }
  return total;
}

}  // namespace

TEST_CASE("an army finds the cheapest way to each province, and the same way whatever it asked before") {
  const std::string settings =
      GENERATE("movement.own_mp=1", "movement.own_mp=3", "movement.contact_mp=1", "attrition.supplied=10");
  for (std::uint64_t number = 0; number < 10; ++number) {
    CAPTURE(settings, number);
    Position board(settings);
    DiceStream dice({1, number});
    const Army& army = scatter_round_an_army(board, dice);
    const std::vector<Cost> cheapest = cheapest_ways(board.war, army);
    Reach fresh(board.world, kBlue);
    Reach thorough(board.world, kBlue);
    thorough.begin(board.war, army);
    const std::span<const int> listed = thorough.provinces();
    for (int place = 0; place < board.war.map.size(); ++place) {
      if (place == army.province) continue;
      fresh.begin(board.war, army);
      const Cost cost = cheapest[place];
      CHECK((fresh.unforced_cost(place) == (cost.mp <= army.mp ? std::optional(cost) : std::nullopt)));
      const bool is_in_reach = cost.mp <= army.mp + 1;  // with a forced march
      REQUIRE(fresh.toll(place).has_value() == is_in_reach);
      CHECK(std::ranges::count(listed, place) == (is_in_reach ? 1 : 0));
      if (!is_in_reach) continue;
      const std::span<const int> way = fresh.way_to(place);
      CHECK((cost_along(board.war, army, way) == cost));
      CHECK(std::ranges::equal(way, thorough.way_to(place)));
    }
  }
}

}  // namespace wargauge::test::of_warmaster
