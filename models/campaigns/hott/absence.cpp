// Everyone is dealt in, whether they come or not. Every battle is fought too, so that the dice of the others
// stay as they were; one that was missed is then called off.

#include "models/campaigns/hott/season.hpp"

namespace wargauge::hott {
namespace {

constexpr int kByeReport =
    report::Morale::pack(kMaxMorale) | report::Fate::pack(static_cast<int>(Fate::even));

std::int16_t as_missed(int news) { return static_cast<std::int16_t>(news | report::Missed::kMask); }

// A forfeit counts, but a bye does not.
Result result_for_losing_run(int news) {
  const auto result = static_cast<Result>(
      std::clamp(report::Fate::of(news), static_cast<int>(Result::lost), static_cast<int>(Result::won)));
  return result == Result::even && report::Missed::of(news) != 0 ? Result::idle : result;
}

}  // namespace

void call_roll(Season& season, const Block& block) {
  season.roll->call(block, season.number());
  if (season.shifts) season.shifts->seat_stand_ins(*season.roll);
}

void call_off_missed_games(Season& season, int battle) {
  const int defenders = season.defender_place(battle);
  const bool is_forfeited = season.config.attendance.absent == Absence::forfeit;
  for (int lane = 0; lane < kBlock; ++lane) {
    const Roll& roll = (*season.roll)[lane];
    const int defenders_card = season.cards[defenders][lane];
    const bool attacker_came = roll.is_here(card::Seat::of(season.cards[battle][lane]));
    const bool defender_came = roll.is_here(card::Seat::of(defenders_card));
    if (attacker_came && defender_came) continue;
    int attackers_news = kByeReport;
    int defenders_news = kByeReport;
    if (is_forfeited && attacker_came != defender_came) {
      const battle::Winner winner = attacker_came ? battle::Winner::attacker : battle::Winner::defender;
      const int forfeit =
          season.tables.forfeits[static_cast<int>(winner)][card::Landless::of(defenders_card)];
      attackers_news = report::Morale::pack(effect::Attacker::of(forfeit)) + effect::kAttackerBase;
      defenders_news = report::Morale::pack(effect::Defender::of(forfeit));
    }
    season.reports[battle][lane] = as_missed(attackers_news);
    season.reports[defenders][lane] = as_missed(defenders_news);
  }
}

void note_losing_runs(Season& season) {
  if (season.config.attendance.quit_per_loss == 0) return;
  for (int seat = 0; seat < season.config.players; ++seat) {
    for (int lane = 0; lane < kBlock; ++lane)
      (*season.roll)[lane].note(seat, result_for_losing_run(season.reports[seat][lane]));
  }
}

}  // namespace wargauge::hott
