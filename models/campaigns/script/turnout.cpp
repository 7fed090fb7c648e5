#include "models/campaigns/script/turnout.hpp"

namespace wargauge::script {

void Turnout::begin(const CampaignLog& log) {
  if (world_.draw_skills.is_by_lot()) errors_ = world_.draw_skills(log.seed(), log.campaign());
  if (is_full_) return;
  roll_.begin();
  leavers_ = roll_.gone();
  resting_ = {};
  call_roll(log);
}

void Turnout::end_round(const CampaignLog& log, std::span<const ExactStanding> standings) {
  if (is_full_) return;
  leavers_ |= roll_.gone() & ~resting_;
  if (diary_ != nullptr) diary_->see_roll(roll_, resting_);
  for (std::size_t seat = 0; seat < standings.size(); ++seat) resting_[seat] = standings[seat].out;
  call_roll(log);
}

void Turnout::call_roll(const CampaignLog& log) {
  roll_.call({log.seed(), log.campaign()}, world_.rounds_played + log.rounds());
  must_end_ = last_missed_ = 0;
}

double Turnout::skill_of(int seat) const {
  const double own = world_.config.seats[seat].skill + errors_[seat];
  return has_stand_ins() && !is_here(seat) ? world_.attendance.stand_in_skill.value_or(own) : own;
}

// A script that fights until somebody wins must be given a winner in the end.
Result Turnout::give_up(const Pair& game) {
  constexpr int kMostRepeats = 100;
  repeats_ = std::exchange(last_missed_, seats_of(game)) == seats_of(game) ? repeats_ + 1 : 0;
  const bool must_end = (~must_end_ & seats_of(game)) == 0 || repeats_ >= kMostRepeats;
  Result result = is_here(game.defender) ? Result::lost : Result::won;
  if (!must_end && (gives_byes() || both_miss(game))) result = Result::idle;
  if (repeats_ == 0 || result != Result::idle) note_missed(game, result);
  return result;
}

void Turnout::note_played(const Pair& game, Result result) {
  if (is_full_) return;
  ask_for(seats_of(game));
  roll_.note(game.attacker, result);
  roll_.note(game.defender, reversed(result));
}

void Turnout::note_missed(const Pair& game, Result result) {
  ask_for(seats_of(game));
  if (result != Result::idle && !gives_byes() && !both_miss(game)) note_played(game, result);
  if (diary_ != nullptr) diary_->see_missed_game(game.attacker, game.defender, result);
}

}  // namespace wargauge::script
