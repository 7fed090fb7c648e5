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
  const Words slice_bits = word(tables.slice_bits);
  const Lanes morales = all(tables.morales);
  const Lanes lowest = all(card::Morale::pack(tables.lowest_morale) * (tables.morales + 1));
  const Row& attackers = season.cards[battle.attacker];
  const Row& defenders = season.cards[battle.defender];
  const WordRow& dice = *battle.dice;
  if (kSkilled) find_first_matchups(season, battle);
  Row matchups;
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    const Lanes attacker = load(attackers, lane) & all(card::Morale::kMask);
    const Lanes defender = load(defenders, lane) & all(card::Morale::kMask | card::Landless::kMask);
    store(matchups, lane, attacker * morales + defender - lowest);
  }
  for (int lane = 0; lane < kBlock; lane += kWordLanes) {
    Words matchup = load_words(matchups, lane);
    if (kSkilled) matchup += load(battle.position, lane);
    store(battle.position, lane, matchup << slice_bits | load(dice, lane) >> (word(32) - slice_bits));
  }
}

// Each of these lanes' cells is rewritten to give its outcome on both sides of the split.
HWY_NOINLINE void settle_rare_draws(const BattleTables& tables, Battle& battle, int first_lane,
                                    std::uint32_t lanes) {
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = first_lane + std::countr_zero(lanes);
    const std::uint32_t effect =
        tables.settle(static_cast<int>(battle.position[lane] >> tables.slice_bits), (*battle.dice)[lane]);
    battle.cell[lane].effects = effect | effect << 16U;
  }
}

// The effect that the draw picks is in the high half, and the break points in the low.
HWY_INLINE LongSum read_cells(const Battle& battle, int lane, Words slice_bits) {
  return halves_of(lane, [&](int from) HWY_ATTR {
    const auto [split, effects] = load_pairs(&battle.cell[from].split);
    const Words within_slice = load(*battle.dice, from) << slice_bits | word(breaks::kMask);
    const Words effect = where(within_slice < split, hn::ShiftLeft<16>(effects), effects);
    return hn::OrAnd(split & word(0xFFFF), effect, word(0xFFFF0000));
  });
}

// Every solved battle's result is decided here.
HWY_INLINE void decide(Season& season, Battle& battle, Words slice_bits) {
  Row& attackers = season.reports[battle.attacker];
  Row& defenders = season.reports[battle.defender];
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    LongSum cell = read_cells(battle, lane, slice_bits);
    if (const Flags unsettled = cell.high == all(effect::kUnsettled);
        HWY_UNLIKELY(!hn::AllFalse(LaneTag(), unsettled))) {
      settle_rare_draws(season.tables.battles, battle, lane, lanes_of(unsettled));
      cell = read_cells(battle, lane, slice_bits);
    }
    write_reports(attackers, defenders, lane, cell.high, cell.low);
  }
}

}  // namespace

void fight(Season& season) {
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
  for (int i = 0; i < count; ++i) decide(season, battles[i], word(tables.slice_bits));
}

}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
