// Everyone is dealt in, whether they come or not. Every battle is fought too, so that the dice of the others
// stay as they were; one that was missed is then called off.

#include <bit>

#define HWY_TARGET_INCLUDE "models/campaigns/hott/absence.cpp"
#include "models/campaigns/hott/season_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {
namespace {

// Of whichever seat each card is.
HWY_INLINE Flags stayed_away(const Season& season, Lanes cards, int lane) {
  Lanes bit = all(0);
  for (int seat = 0; seat < season.config.players; ++seat)
    bit = where(has<card::Seat>(cards, seat), all(1 << seat), bit);
  return hn::Not((load(season.absent, lane) & bit) == all(0));
}

HWY_INLINE Lanes effect_of_forfeit(const Season& season, battle::Winner winner, Lanes defender) {
  const Effect& forfeit = season.tables.forfeits[static_cast<int>(winner)];
  return where(has<card::Landless>(defender, 1), all(forfeit[1]), all(forfeit[0]));
}

HWY_INLINE void note_in_rolls(BlockRoll& roll, int seat, Result result, int first_lane, Flags flags) {
  for (std::uint32_t lanes = lanes_of(flags); lanes != 0; lanes &= lanes - 1)
    roll[first_lane + std::countr_zero(lanes)].note(seat, result);
}

}  // namespace

void call_roll(Season& season, const Block& block) {
  BlockRoll& roll = *season.roll;
  roll.call(block, season.number());
  for (int lane = 0; lane < kBlock; ++lane)
    season.absent[lane] = static_cast<std::int16_t>(roll[lane].absent().to_ullong());
  if (season.shifts) season.shifts->seat_stand_ins(roll);
}

void call_off_missed_games(Season& season, int battle) {
  constexpr int kUnchanged =
      report::Morale::pack(kMaxMorale) | report::Fate::pack(static_cast<int>(Fate::even));
  const int defenders = season.defender_place(battle);
  const bool is_forfeited = season.config.attendance.absent == Absence::forfeit;
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    const Lanes defender = load(season.cards[defenders], lane);
    const Flags attacker_away = stayed_away(season, load(season.cards[battle], lane), lane);
    const Flags defender_away = stayed_away(season, defender, lane);
    Lanes instead = all(effect::of(kUnchanged, kUnchanged));
    if (is_forfeited) {
      instead = where(unless(attacker_away, defender_away),
                      effect_of_forfeit(season, battle::Winner::attacker, defender), instead);
      instead = where(unless(defender_away, attacker_away),
                      effect_of_forfeit(season, battle::Winner::defender, defender), instead);
    }
    const auto replace = [&](Row& reports, Lanes news) HWY_ATTR {
      store(reports, lane,
            where(attacker_away | defender_away, news | all(report::Missed::kMask), load(reports, lane)));
    };
    replace(season.reports[battle], attackers_news(instead));
    replace(season.reports[defenders], defenders_news(instead));
  }
}

void mark_idle(const Season& season, History& history) {
  for (int seat = 0; seat < season.config.players; ++seat) {
    Row& results = history.at(season.round, seat).result;
    for (int lane = 0; lane < kBlock; lane += kLanes)
      store(results, lane,
            where(was_missed(load(season.reports[seat], lane)), all(Result::idle), load(results, lane)));
  }
}

// A forfeit counts, but a bye does not. A draw ends a run just as a win does.
void note_losing_runs(Season& season) {
  if (season.config.attendance.quit_per_loss == 0) return;
  for (int seat = 0; seat < season.config.players; ++seat) {
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      const Lanes news = load(season.reports[seat], lane);
      const Lanes fate = unpack<report::Fate>(news);
      note_in_rolls(*season.roll, seat, Result::lost, lane, fate < all(Fate::even));
      note_in_rolls(*season.roll, seat, Result::won, lane, (fate > all(Fate::even)) | was_drawn(news));
    }
  }
}

}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
