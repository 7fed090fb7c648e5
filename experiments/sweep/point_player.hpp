#pragma once

#include <atomic>

#include "experiments/sweep/messages.hpp"
#include "experiments/sweep/study.hpp"

namespace wargauge {

// Plays a study's points, each as `run --no-control` would. Any number of threads may use it at once.
class PointPlayer {
 public:
  // The registry and the study must outlive it. Any battles are sampled on the execution's threads.
  PointPlayer(const Registry& registry, const Study& study, const Execution& execution)
      : system_(*registry.find(study.rules.system)),
        study_(study),
        one_thread_(1, execution.should_stop),
        prepare_(registry.make_preparer(execution.sampling(study.seed))) {}

  const Study& study() const { return study_; }

  // The first rule that these break, if any.
  std::optional<std::string> conflict_in(const Rules& rules) const;

  // Throws InputError, with the reason alone, for a point that cannot be played.
  Trial prepare(std::uint64_t point, const Execution& execution) const;
  Trial prepare(std::uint64_t point) const { return prepare(point, one_thread_); }

  // Finished or skipped.
  Report play_whole(std::uint64_t point, const Execution& execution) const;

  // Reports the point's end; and how far it has got, every few seconds and when it gives up for `stop`.
  void play(const Job& job, int threads, const std::atomic<bool>& stop,
            const std::function<void(Report)>& report) const;

 private:
  const CampaignSystem& system_;
  const Study& study_;
  Execution one_thread_;
  Preparer prepare_;
};

}  // namespace wargauge
