// Forces a first battle that the script settles itself, with c:result. The campaign is played up to that
// battle again and again, with spare dice for whatever was rolled since the last step, until the same two
// players have met with each of them winning.
//
// A step is a battle, a shuffle or the end of a round.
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
  // With a `purpose`, only those dice are rolled again.
  static ResultForcer plan(const Forcing& forcing, std::optional<std::uint32_t> purpose,
                           const TrialRun& try_out);

  void begin(CampaignLog& log) const;
  void pass_step(CampaignLog& log);

  // Before the step that each of them is.
  void see_battle(const Meeting& meeting);
  void see_result(const Meeting& meeting, Result attacker, CampaignLog& log);

  bool has_seen_enough() const { return is_trial_ && (is_past_ || (step_ && steps_ > *step_)); }

 private:
  struct SeenBattle {
    int step;
    Meeting meeting;
    Result result;  // the player's
  };

  bool is_trial_ = false;
  int seat_ = 0;
  std::optional<int> step_;  // after so many, the spare dice begin
  int dice_set_ = 0;
  std::optional<std::uint32_t> purpose_;

  int steps_ = 0;
  bool is_past_ = false;  // the player's first battle
  std::optional<SeenBattle> seen_;
};

}  // namespace wargauge::script
