#include "models/campaigns/script/retake.hpp"

namespace wargauge::script {

Retake Retake::plan(const Forcing& forcing, std::optional<std::uint32_t> purpose, const Rehearsal& rehearse) {
  constexpr int kMostTries = 200;
  Retake take;
  take.is_rehearsal_ = true;
  take.seat_ = forcing.seat;
  take.purpose_ = purpose;
  const std::optional<Sighting> usual = rehearse(take).sighting_;
  if (!usual) return {};

  take.step_ = usual->step;
  std::optional<Retake> wanted;
  bool saw_other = false;
  for (take.dice_set_ = 1; take.dice_set_ <= kMostTries && !(wanted && saw_other); ++take.dice_set_) {
    const std::optional<Sighting> seen = rehearse(take).sighting_;
    if (!seen || seen->meeting.attacker != usual->meeting.attacker ||
        seen->meeting.defender != usual->meeting.defender)
      continue;
    if (seen->result == forcing.wanted && !wanted) wanted = take;
    saw_other = saw_other || seen->result == reversed(forcing.wanted);
  }
  if (!wanted || !saw_other) return {};
  wanted->is_rehearsal_ = false;
  return *wanted;
}

void Retake::begin(CampaignLog& log) const {
  if (step_ == steps_) log.use_spare_dice(dice_set_, purpose_);
}

void Retake::pass_step(CampaignLog& log) {
  ++steps_;
  begin(log);
}

void Retake::see_battle(const Meeting& meeting) { is_past_ = is_past_ || meeting.involves(seat_); }

void Retake::see_result(const Meeting& meeting, Result attacker, CampaignLog& log) {
  if (is_rehearsal_) {
    if (!is_past_ && meeting.involves(seat_))
      sighting_ = {steps_, meeting, meeting.result_for(seat_, attacker)};
    return see_battle(meeting);
  }
  if (step_ != steps_) return log.first_battle().see(meeting, attacker);
  log.first_battle().note_forced(meeting.round);
  log.use_spare_dice(0, purpose_);  // so that the rest of the round has the same luck, win or lose
}

}  // namespace wargauge::script
