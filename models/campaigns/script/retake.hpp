// Forces a first battle that the script settles itself, with c:result. The campaign is rehearsed up to that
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
class Retake {
 public:
  // Plays the campaign with a log that is thrown away, and returns the retake as that leaves it.
  using Rehearsal = std::function<Retake(const Retake&)>;

  // For the real playing. It changes nothing if the first battle is a c:battle, or cannot be forced.
  // With a `purpose`, only those dice are rolled again.
  static Retake plan(const Forcing& forcing, std::optional<std::uint32_t> purpose, const Rehearsal& rehearse);

  void begin(CampaignLog& log) const;
  void pass_step(CampaignLog& log);

  // Before the step that each of them is.
  void see_battle(const Meeting& meeting);
  void see_result(const Meeting& meeting, Result attacker, CampaignLog& log);

  bool has_seen_enough() const { return is_rehearsal_ && (is_past_ || (step_ && steps_ > *step_)); }

 private:
  struct Sighting {
    int step;
    Meeting meeting;
    Result result;  // the player's
  };

  bool is_rehearsal_ = false;
  int seat_ = 0;
  std::optional<int> step_;  // after so many, the spare dice begin
  int dice_set_ = 0;
  std::optional<std::uint32_t> purpose_;

  int steps_ = 0;
  bool is_past_ = false;  // the player's first battle
  std::optional<Sighting> sighting_;
};

}  // namespace wargauge::script
