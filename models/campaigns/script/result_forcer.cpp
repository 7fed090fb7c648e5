#include "models/campaigns/script/result_forcer.hpp"

namespace wargauge::script {

ResultForcer ResultForcer::plan(const Forcing& forcing, std::optional<std::uint32_t> purpose,
                                const TrialRun& try_out) {
  constexpr int kMostTries = 200;
  ResultForcer forcer;
  forcer.is_trial_ = true;
  forcer.seat_ = forcing.seat;
  forcer.purpose_ = purpose;
  const std::optional<SeenBattle> usual = try_out(forcer).seen_;
  if (!usual) return {};

  forcer.step_ = usual->step;
  std::optional<ResultForcer> wanted;
  bool saw_other = false;
  for (forcer.dice_set_ = 1; forcer.dice_set_ <= kMostTries && !(wanted && saw_other); ++forcer.dice_set_) {
    const std::optional<SeenBattle> seen = try_out(forcer).seen_;
    if (!seen || seen->meeting.attacker != usual->meeting.attacker ||
        seen->meeting.defender != usual->meeting.defender)
      continue;
    if (seen->result == forcing.wanted && !wanted) wanted = forcer;
    saw_other = saw_other || seen->result == reversed(forcing.wanted);
  }
  if (!wanted || !saw_other) return {};
  wanted->is_trial_ = false;
  return *wanted;
}

void ResultForcer::begin(CampaignLog& log) const {
  if (step_ == steps_) log.use_spare_dice(dice_set_, purpose_);
}

void ResultForcer::pass_step(CampaignLog& log) {
  ++steps_;
  begin(log);
}

void ResultForcer::see_battle(const Meeting& meeting) { is_past_ = is_past_ || meeting.involves(seat_); }

void ResultForcer::see_result(const Meeting& meeting, Result attacker, CampaignLog& log) {
  if (is_trial_) {
    if (!is_past_ && meeting.involves(seat_)) seen_ = {steps_, meeting, meeting.result_for(seat_, attacker)};
    return see_battle(meeting);
  }
  if (step_ != steps_) return log.first_battle().see(meeting, attacker);
  log.first_battle().note_forced(meeting.round);
  log.use_spare_dice(0, purpose_);  // so that the rest of the round has the same luck, win or lose
}

}  // namespace wargauge::script
