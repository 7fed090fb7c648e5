#include "models/campaigns/hott/tables.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "tests/support/support.hpp"

namespace wargauge::test::of_battle_tables {
namespace {

hott::Config with_different_skills(int players) {
  std::string settings = fmt::format("players={}", players);
  for (int seat = 1; seat <= players; ++seat)
    settings += fmt::format(" player.{}.skill={:.6f}", seat, std::sin(seat * seat) / 2);
  return hott::read_config(hott_rules(settings));
}

std::uint16_t effect_drawn(const hott::BattleTables& tables, int matchup, std::uint32_t draw) {
  const hott::Cell cell = tables.cells[(matchup << tables.slice_bits) + (draw >> (32 - tables.slice_bits))];
  const bool below = (draw << tables.slice_bits | hott::breaks::kMask) < cell.split;
  const auto effect = static_cast<std::uint16_t>(below ? cell.effects : cell.effects >> 16U);
  return effect == hott::effect::kUnsettled ? tables.settle(matchup, draw) : effect;
}

}  // namespace

TEST_CASE("tables for many gaps in skill give each effect its exact chance", "[release]") {
  const hott::Config config = with_different_skills(16);
  const hott::BattleCache cache({});
  const hott::BattleTables tables = hott::make_battle_tables(config, cache);
  REQUIRE(tables.gaps.size() == 241);
  REQUIRE(tables.gaps.front()->fineness.rough);
  CHECK(tables.cells.size() * sizeof(hott::Cell) < 16'000'000);

  for (const auto& [attacker, defender, breaks] :
       {std::tuple(0, 1, battle::BreakPoints{12, 12}), std::tuple(15, 7, battle::BreakPoints{3, 9})}) {
    const int landless = attacker % 2;
    std::map<std::uint16_t, double> misses;
    const double gap = config.factions[attacker].skill - config.factions[defender].skill;
    for (const battle::Outcome& outcome : cache.model(config)->duel(gap)(breaks))
      misses[hott::effect_of(config, outcome)[landless]] += outcome.chance;
    const std::size_t possible = misses.size();

    constexpr std::uint32_t kStep = 4099;
    const int matchup = tables.matchup(attacker, breaks.attacker, defender, breaks.defender, landless != 0);
    for (std::uint64_t draw = 0; draw >> 32U == 0; draw += kStep)
      misses[effect_drawn(tables, matchup, static_cast<std::uint32_t>(draw))] -= kStep / 0x1p32;
    CHECK(misses.size() == possible);
    for (const auto& [effect, miss] : misses) CHECK_THAT(miss, WithinAbs(0, 3e-5));
  }
}

TEST_CASE("tables for twelve different skills are as fine as any", "[release]") {
  const hott::BattleTables tables =
      hott::make_battle_tables(with_different_skills(12), hott::BattleCache({}));
  CHECK(tables.gaps.size() == 133);
  CHECK(tables.gaps.front()->fineness == hott::Fineness());
}

TEST_CASE("a class's effect is that of each of its outcomes") {
  const hott::Config config = hott::read_config(hott_rules("morale.light_from=2 morale.loss_scale=1.3"));
  const hott::Effects effects = hott::effects_by_class(config);
  const battle::Outcomes outcomes = battle::make_attrition(config.battle)->duel(0)({5, 9});
  CHECK(std::ranges::all_of(outcomes, [&](const battle::Outcome& outcome) {
    return effects[hott::class_number(hott::bands_of(config), outcome)] == hott::effect_of(config, outcome);
  }));
}

TEST_CASE("a brief sample ends each battle in the class that the whole sample does") {
  const hott::Config config = hott::read_config(hott_rules("battle.model=field battle.samples=1"));
  const hott::FieldTables tables(config, hott::BattleCache({}));
  REQUIRE(tables.brief);
  int wrong = 0;
  for (std::uint32_t battle = 0; battle < tables.sample->size(); ++battle) {
    for (int pair = 0; pair < 12 * 12; ++pair) {
      const battle::BreakPoints breaks{1 + pair / 12, 1 + pair % 12};
      const battle::Outcome& whole = tables.sample->endings()[tables.sample->ending(battle, breaks)];
      wrong += tables.ending(battle, breaks) == hott::class_number(hott::bands_of(config), whole) ? 0 : 1;
    }
  }
  CHECK(wrong == 0);
}

}  // namespace wargauge::test::of_battle_tables
