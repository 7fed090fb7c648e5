// Plays one edit for no longer than it takes to tell whether it meets the goals.
#pragma once

#include <atomic>
#include <tuple>

#include "experiments/trial.hpp"
#include "experiments/tune/edits.hpp"
#include "experiments/tune/goal.hpp"

namespace wargauge {

// An edit, and what was last seen of it.
struct Attempt {
  enum class Status {
    skipped,    // it cannot be played, or one of its changes has no part in play
    missed,     // a goal, or there were no cases to measure it by
    too_close,  // to call
    met,
    confirmed,  // on fresh luck
  };

  Edit edit;
  Status status = Status::skipped;
  std::uint64_t seed = 0;
  std::uint64_t campaigns = 0;
  std::vector<std::optional<Estimate>> estimates;  // by goal
  std::string obstacle;                            // why it was skipped
};

inline auto members_of(Attempt& one) {
  return std::tie(one.edit.moves, one.edit.steps, one.status, one.seed, one.campaigns, one.estimates,
                  one.obstacle);
}

// Its functions may be called from many threads at once. What they are given must outlive it.
class EditTester {
 public:
  EditTester(const Registry& registry, const Edits& edits, const std::vector<Goal>& goals, std::uint64_t seed,
             const Execution& execution);

  // In stages, up to `campaigns`.
  void screen(Attempt& attempt, std::uint64_t campaigns, int threads);

  // Exactly `campaigns`. None if it was skipped.
  std::optional<Trial> measure(Attempt& attempt, std::uint64_t campaigns, int threads);

  std::uint64_t campaigns_played() const { return played_; }

 private:
  std::optional<Trial> play(Attempt& attempt, const std::vector<std::uint64_t>& stops, int threads);
  Trial begin(const Edit& edit, int threads) const;
  Attempt::Status status_of(const Attempt& attempt, double stretch, bool needs_cases) const;

  const Registry& registry_;
  const Edits& edits_;
  const std::vector<Goal>& goals_;
  std::uint64_t seed_;
  Execution execution_;
  Preparer prepare_;
  std::atomic<std::uint64_t> played_ = 0;
};

}  // namespace wargauge

#if __has_include("released/race.hpp")  // see compat/README.md
#include "released/race.hpp"
#endif
