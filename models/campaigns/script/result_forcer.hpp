// Forces a first battle that the script settles itself, with c:result. The campaign is played up to that
// battle again and again, with spare dice for whatever was rolled since the last step, until the same two
// players have met with each of them winning.
//
// A step is a battle, a lot (such as a shuffle or a pairing) or the end of a round.
#pragma once

#include <functional>
#include <optional>

#include "sim/serial_worker.hpp"

namespace wargauge::script {

// How one playing of a campaign is to go. The referee tells it what happens.
class ResultForcer {
 public:
  // Plays the campaign with a log that is thrown away, and returns the forcer as that leaves it.
  using TrialRun = std::function<ResultForcer(const ResultForcer&)>;

  // For the real playing. It changes nothing if the first battle is a c:battle, or cannot be forced.
  // If the script names its dice for battle, only those are rolled again.
  static ResultForcer plan(const Forcing& forcing, const TrialRun& try_out) {
    constexpr int kMostTries = 200;
    ResultForcer forcer;
    forcer.is_trial_ = true;
    forcer.seat_ = forcing.seat;

    const std::optional<SeenBattle> usual = try_out(forcer).seen_;
    if (!usual) return {};

    forcer.step_ = usual->step;
    forcer.purpose_ = usual->purpose;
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

  void begin(CampaignLog& log) const {
    if (step_ == steps_) log.use_spare_dice(dice_set_, purpose_);
  }

  void pass_step(CampaignLog& log) {
    ++steps_;
    begin(log);
  }

  void see_battle_dice(std::uint32_t purpose) { battle_dice_ = purpose; }

  // These two come before the step that each of them is.
  void see_battle(const Meeting& meeting) { is_past_ = is_past_ || meeting.involves(seat_); }

  void see_result(const Meeting& meeting, Result attacker, CampaignLog& log) {
    if (is_trial_) {
      if (!is_past_ && meeting.involves(seat_))
        seen_ = {steps_, meeting, meeting.result_for(seat_, attacker), battle_dice_};
      return see_battle(meeting);
    }
    if (step_ != steps_) return log.first_battle().see(meeting, attacker);
    log.first_battle().note_forced(meeting.round, !purpose_);
    log.use_spare_dice(0, purpose_);  // so that the rest of the round has the same luck, win or lose
  }

  bool has_seen_enough() const { return is_trial_ && (is_past_ || (step_ && steps_ > *step_)); }

 private:
  struct SeenBattle {
    int step;
    Meeting meeting;
    Result result;  // the player's
    std::optional<std::uint32_t> purpose;
  };

  bool is_trial_ = false;
  int seat_ = 0;
  std::optional<int> step_;  // after so many, the spare dice begin
  int dice_set_ = 0;
  std::optional<std::uint32_t> purpose_;

  int steps_ = 0;
  std::optional<std::uint32_t> battle_dice_;  // once the script has rolled any
  bool is_past_ = false;                      // the player's first battle
  std::optional<SeenBattle> seen_;
};

}  // namespace wargauge::script
