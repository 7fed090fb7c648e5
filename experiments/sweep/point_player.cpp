#include "experiments/sweep/point_player.hpp"

#include <chrono>

#include "analysis/quantity.hpp"
#include "experiments/load_rules.hpp"

namespace wargauge {
namespace {

Report finished(std::uint64_t point, const Trial& trial) {
  const Batch& batch = trial.variants().front().batch;
  return {point, Report::Kind::finished, trial.campaigns(),
          numbers_of(results_for(all_quantities(batch.shape()), batch.tally()).estimates)};
}

Report skipped(std::uint64_t point, const InputError& error) {
  return {point, Report::Kind::skipped, 0, {}, error.what()};
}

}  // namespace

std::optional<std::string> PointPlayer::conflict_in(const Rules& rules) const {
  const std::vector<Conflict> conflicts = find_conflicts(system_, rules);
  return conflicts.empty() ? std::nullopt : std::optional(conflicts.front().message);
}

Trial PointPlayer::prepare(std::uint64_t point, const Execution& execution) const {
  std::vector<Rules> rules = {study_.rules};
  study_.move_to(point, rules.front());
  if (const std::optional<std::string> conflict = conflict_in(rules.front())) throw InputError(*conflict);
  return {prepare_, rules, study_.seed, execution};
}

void PointPlayer::play(const Job& job, int threads, const std::atomic<bool>& stop,
                       const std::function<void(Report)>& report) const {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds kMostAtRisk(2);
  std::optional<Trial> trial;
  Clock::time_point reported;
  // It stops only once it has reported, so that however soon it is stopped, the point has come further.
  std::atomic<bool> has_reported_last = false;
  const auto report_progress = [&](std::uint64_t /*done*/, std::uint64_t /*expected*/) {
    const bool stopping = stop;
    if (!stopping && Clock::now() - reported < kMostAtRisk) return;
    report({job.point, Report::Kind::unfinished, trial->campaigns(),
            trial->variants().front().batch.tally().numbers()});
    reported = Clock::now();
    has_reported_last = stopping;
  };
  try {
    trial.emplace(prepare(job.point, {threads, [&] { return has_reported_last.load(); }, report_progress}));
  } catch (const InputError& error) {
    return report(skipped(job.point, error));
  }
  const Batch& batch = trial->variants().front().batch;
  // Saved sums do not say how far a sample of battles had grown, so such a point starts again.
  if (!job.sums.empty() && !(study_.effort.precision && batch.shape().sampled_battles > 0))
    trial->resume(job.sums);
  reported = Clock::now();
  try {
    trial->play(study_.effort);
  } catch (const Stopped&) {
    return;
  }
  report(finished(job.point, *trial));
}

Report PointPlayer::play_whole(std::uint64_t point, const Execution& execution) const {
  std::optional<Trial> trial;
  try {
    trial.emplace(prepare(point, execution));
  } catch (const InputError& error) {
    return skipped(point, error);
  }
  trial->play(study_.effort);
  return finished(point, *trial);
}

}  // namespace wargauge
