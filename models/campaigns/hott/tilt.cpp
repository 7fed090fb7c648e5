// Shifts in skill, for battles that come from the tables. The draws are cut into wins, drawn battles and
// losses at the boosted odds. Each die then moves to the same place in the table's own run for its result. So
// a greater boost never turns a win into a loss.

#define HWY_TARGET_INCLUDE "models/campaigns/hott/tilt.cpp"
#include "models/campaigns/hott/season_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {
namespace {

struct TiltRows {
  RowOf<double> attacker, defender;  // their shifts
  RowOf<double> wins_end, draws_end;
};

void look_up_tilts(const Season& season, int battle, TiltRows& rows) {
  const BattleTables& tables = season.tables.battles;
  const Row& attackers = season.cards[battle];
  const Row& defenders = season.cards[season.defender_place(battle)];
  for (int lane = 0; lane < kBlock; ++lane) {
    const battle::Remainder& odds = tables.odds_of(attackers[lane], defenders[lane]);
    rows.attacker[lane] = season.shifts->of(card::Seat::of(attackers[lane]), lane);
    rows.defender[lane] = season.shifts->of(card::Seat::of(defenders[lane]), lane);
    rows.wins_end[lane] = static_cast<double>(static_cast<std::int64_t>(odds.run_ends[0]));
    rows.draws_end[lane] = static_cast<double>(static_cast<std::int64_t>(odds.run_ends[1]));
  }
}

// Where the shifts are equal, or one side cannot win, nothing is gained and the die stays as it is.
HWY_INLINE Reals tilted(const TiltRows& rows, const WordRow& dice, int lane) {
  const Reals all_draws = real(0x1p32);
  const Reals wins = load(rows.wins_end, lane), draws_end = load(rows.draws_end, lane);
  const Reals losses = all_draws - draws_end;
  const Reals attacker = load(rows.attacker, lane), defender = load(rows.defender, lane);
  const Reals weight = wins * attacker + losses * defender;
  const Reals gained = wins * losses * (attacker - defender) / where(weight > real(0), weight, real(1));

  const Reals place = load_draws(dice, lane, 0.5);
  const RealFlags won = wins + gained > place, lost = place > draws_end + gained;
  const auto by_result = [&](Reals if_won, Reals if_drawn, Reals if_lost)
                             HWY_ATTR { return where(won, if_won, where(lost, if_lost, if_drawn)); };
  const Reals start = by_result(real(0), wins, draws_end), end = by_result(wins, draws_end, all_draws);
  const Reals boosted_start = where(won, real(0), start + gained);
  const Reals stretch = by_result(wins, real(1), losses) / by_result(wins + gained, real(1), losses - gained);
  return hn::Max(hn::Min(start + (place - boosted_start) * stretch, end - real(1)), real(0));
}

}  // namespace

void tilt_dice(Season& season) {
  for (int battle = 0; battle < season.config.battles_per_season(); ++battle) {
    WordRow& dice = season.dice.for_battle(battle);
    TiltRows rows;
    RowOf<double> moved;
    look_up_tilts(season, battle, rows);
    for (int lane = 0; lane < kBlock; lane += kRealLanes) store(moved, lane, tilted(rows, dice, lane));
    for (int lane = 0; lane < kBlock; ++lane) dice[lane] = static_cast<std::uint32_t>(moved[lane]);
  }
}

}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
