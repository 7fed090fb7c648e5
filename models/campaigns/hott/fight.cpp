// A battle takes one draw and three look-ups: the match-up, the outcome's class, and what that class does.
// Each step is done for all of a season's battles before the next, so that none waits on a look-up.

#include "models/battle/alias.hpp"
#include "models/campaigns/hott/outcome_class.hpp"

#define HWY_TARGET_INCLUDE "models/campaigns/hott/fight.cpp"
#include "models/campaigns/hott/season_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {
namespace {

struct Battle {
  WordRow position;  // in the table about to be read
  WordRow entry;     // what was there
  RowOf<Matchup> matchup;
  WordRow details;
  WordRow landed_class;  // the alias cell's own
  WordRow draw_left;
};

HWY_INLINE void look_up_matchup(const Tables& tables, Battle& battle) {
  look_up(tables.matchups.data(), battle.position, battle.matchup);
  if (!tables.defender_wins_from.empty())
    look_up(tables.defender_wins_from.data(), battle.position, battle.entry);
}

// Every winner is decided here. Low draws go to the attacker and high ones to the defender, so a better
// chance never turns the same draw from a win into a loss.
HWY_INLINE void decide_winner(const Tables& tables, const WordRow& dice, Battle& battle) {
  // Any run of draws, times 2^32 over the golden ratio, spreads evenly over all 32-bit numbers. So the
  // draw that picked the winner can pick the class too, independently.
  constexpr std::uint32_t kSpread = 0x9E3779B9;
  const bool draws_possible = !tables.defender_wins_from.empty();
  const Words cells_per_odds = word(tables.cells_per_odds);
  for (int lane = 0; lane < kBlock; lane += kWordLanes) {
    Words attacker_wins_below;
    Words packed;
    hn::LoadInterleaved2(WordTag(), &battle.matchup[lane].attacker_wins_below, attacker_wins_below, packed);
    const Words luck = hn::ShiftRight<1>(load(dice, lane));
    const auto attacker_wins = luck < attacker_wins_below;
    Words first_class = word(kFirstClass[1]);
    if (draws_possible)
      first_class = where(luck < load(battle.entry, lane), word(kFirstClass[2]), first_class);
    first_class = where(attacker_wins, word(kFirstClass[0]), first_class);

    Words draw = load(dice, lane) * word(kSpread);
    const Words landed =
        first_class + pick_below(draw, where(attacker_wins, word(2 * kDamagePairs), word(kDamagePairs)));
    store(battle.details, lane, packed);
    store(battle.landed_class, lane, landed);
    store(battle.draw_left, lane, draw);
    store(battle.position, lane, unpack<details::Odds>(packed) * cells_per_odds + landed);
  }
}

HWY_INLINE void decide_class(const Battle& battle, const Row& defender, WordRow& outcome) {
  const Words choice_bits = word(battle::kAliasChoiceBits);
  for (int lane = 0; lane < kBlock; lane += kWordLanes) {
    const Words cell = load(battle.entry, lane);
    const auto stays = (load(battle.draw_left, lane) | choice_bits) < cell;
    const Words number = where(stays, load(battle.landed_class, lane), cell & choice_bits);
    store(outcome, lane, number + number + unpack<card::Landless>(load_words(defender, lane)));
  }
}

HWY_INLINE void write_reports(const Battle& battle, Row& attacker, Row& defender) {
  for (int lane = 0; lane < kBlock; lane += kWordLanes) {
    const Words both = load(battle.entry, lane);
    const Words packed = load(battle.details, lane);
    store(attacker, lane, (both & word(0xFFFF)) | unpack<details::AttackerBreak>(packed));
    store(defender, lane, hn::ShiftRight<16>(both) | unpack<details::DefenderBreak>(packed));
  }
}

void fight_lanes(Season& season) {
  const Tables& tables = season.tables;
  const int count = season.config.battles_per_season();
  std::array<Battle, kMaxBattles> battles;
  std::array<int, kMaxBattles> defenders;
  for (int i = 0; i < count; ++i) defenders[i] = season.defender_place(i);
  for (int i = 0; i < count; ++i)
    make_keys(tables, season.cards[i], season.cards[defenders[i]], battles[i].position);
  for (int i = 0; i < count; ++i) look_up_matchup(tables, battles[i]);
  for (int i = 0; i < count; ++i) decide_winner(tables, season.dice.for_battle(i), battles[i]);
  for (int i = 0; i < count; ++i) look_up(tables.cells.data(), battles[i].position, battles[i].entry);
  for (int i = 0; i < count; ++i) decide_class(battles[i], season.cards[defenders[i]], season.outcomes[i]);
  for (int i = 0; i < count; ++i) look_up(tables.reports.data(), season.outcomes[i], battles[i].entry);
  for (int i = 0; i < count; ++i) write_reports(battles[i], season.reports[i], season.reports[defenders[i]]);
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
