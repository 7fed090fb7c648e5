// A battle takes one draw and one look-up. Each step is done for all of a season's battles before the next,
// so that none waits on a look-up.

#include <bit>

#define HWY_TARGET_INCLUDE "models/campaigns/hott/fight.cpp"
#include "models/campaigns/hott/season_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {
namespace {

struct Battle {
  WordRow position;  // of its cell
  RowOf<Cell> cell;
  int attacker;  // places in the line-up
  int defender;
  const WordRow* dice;
};

// Where the match-ups of these two players' gap in skill begin.
HWY_INLINE void find_first_matchups(const Season& season, Battle& battle) {
  WordRow seats;
  for (int lane = 0; lane < kBlock; lane += kWordLanes) {
    store(seats, lane,
          unpack<card::Seat>(load_words(season.cards[battle.attacker], lane)) * word(kMaxFactions) +
              unpack<card::Seat>(load_words(season.cards[battle.defender], lane)));
  }
  look_up(season.tables.battles.first_matchup.data(), seats, battle.position);
}

// As BattleTables::matchup. On a card, morale is already doubled and the landless bit in place.
template <bool kSkilled>
HWY_INLINE void find_cells(const Season& season, Battle& battle) {
  const BattleTables& tables = season.tables.battles;
  const int slice_bits = tables.slice_bits;
  const Words morales = word(tables.morales);
  const Words lowest = word(card::Morale::pack(tables.lowest_morale) * (tables.morales + 1));
  const Row& attackers = season.cards[battle.attacker];
  const Row& defenders = season.cards[battle.defender];
  const WordRow& dice = *battle.dice;
  if (kSkilled) find_first_matchups(season, battle);
  for (int lane = 0; lane < kBlock; lane += kWordLanes) {
    const Words attacker = load_words(attackers, lane) & word(card::Morale::kMask);
    const Words defender = load_words(defenders, lane) & word(card::Morale::kMask | card::Landless::kMask);
    Words matchup = attacker * morales + defender - lowest;
    if (kSkilled) matchup += load(battle.position, lane);
    store(battle.position, lane,
          hn::ShiftLeftSame(matchup, slice_bits) | hn::ShiftRightSame(load(dice, lane), 32 - slice_bits));
  }
}

// Each of these lanes' cells is rewritten to give its outcome on both sides of the split.
HWY_NOINLINE void settle_rare_draws(const BattleTables& tables, Battle& battle, int first_lane,
                                    std::uint64_t lanes) {
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = first_lane + std::countr_zero(lanes);
    const std::uint32_t effect =
        tables.settle(static_cast<int>(battle.position[lane] >> tables.slice_bits), (*battle.dice)[lane]);
    battle.cell[lane].effects = effect | effect << 16U;
  }
}

HWY_INLINE Words read_cells(const Battle& battle, int lane, Words within_slice, Words& split) {
  Words effects;
  hn::LoadInterleaved2(WordTag(), &battle.cell[lane].split, split, effects);
  return where(within_slice < split, effects & word(0xFFFF), hn::ShiftRight<16>(effects));
}

// Every solved battle's result is decided here.
HWY_INLINE void decide(Season& season, Battle& battle) {
  const int slice_bits = season.tables.battles.slice_bits;
  Row& attackers = season.reports[battle.attacker];
  Row& defenders = season.reports[battle.defender];
  const WordRow& dice = *battle.dice;
  for (int lane = 0; lane < kBlock; lane += kWordLanes) {
    const Words within_slice = hn::ShiftLeftSame(load(dice, lane), slice_bits) | word(breaks::kMask);
    Words split;
    Words effect = read_cells(battle, lane, within_slice, split);
    if (const auto unsettled = effect == word(effect::kUnsettled);
        HWY_UNLIKELY(!hn::AllFalse(WordTag(), unsettled))) {
      settle_rare_draws(season.tables.battles, battle, lane, lanes_of(unsettled));
      effect = read_cells(battle, lane, within_slice, split);
    }
    write_reports(attackers, defenders, lane, effect, split);
  }
}

void fight_lanes(Season& season) {
  const BattleTables& tables = season.tables.battles;
  const int count = season.config.battles_per_season();
  std::array<Battle, kMaxBattles> battles;
  for (int i = 0; i < count; ++i) {
    battles[i].attacker = i;
    battles[i].defender = season.defender_place(i);
    battles[i].dice = &season.dice.for_battle(i);
    tables.first_matchup.empty() ? find_cells<false>(season, battles[i])
                                 : find_cells<true>(season, battles[i]);
  }
  for (int i = 0; i < count; ++i) look_up(tables.cells.data(), battles[i].position, battles[i].cell);
  for (int i = 0; i < count; ++i) decide(season, battles[i]);
}

}  // namespace
}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge::hott {

HWY_EXPORT(fight_lanes);

void fight(Season& season) { HWY_DYNAMIC_DISPATCH(fight_lanes)(season); }

}  // namespace wargauge::hott
#endif
