#include "experiments/sweep/point_threads.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace wargauge {

std::vector<int> share_threads(int threads, const Pilot& pilot, std::uint64_t points) {
  constexpr double kShortestSeconds = 0.5;
  constexpr double kPreparingTimes = 20;  // is what play should take, since only one thread prepares
  constexpr double kFewestCampaignsEach = 8 * kGroups;
  const double each =
      std::min(pilot.seconds_playing / std::max(kShortestSeconds, kPreparingTimes * pilot.seconds_preparing),
               pilot.campaigns / kFewestCampaignsEach);
  const auto players = static_cast<int>(
      std::clamp(std::min(std::ceil(threads / std::max(each, 1.0)), static_cast<double>(points)), 1.0,
                 static_cast<double>(threads)));
  std::vector<int> shares(players);
  for (int i = 0; i < threads; ++i) ++shares[i % players];
  return shares;
}

PointThreads::PointThreads(const PointPlayer& player, const std::vector<int>& threads) : player_(player) {
  try {
    for (const int count : threads) threads_.emplace_back([this, count] { work(count); });
  } catch (...) {
    follow({{}, true});  // or those that did start would be waited for for ever
    throw;
  }
}

PointThreads::~PointThreads() { follow({{}, true}); }

WorkStatus PointThreads::status(std::chrono::milliseconds patience) {
  // Enough waits in hand to outlast a slow disk, but not so much that another process runs out first.
  constexpr std::chrono::milliseconds kInHand(300);
  std::unique_lock lock(mutex_);
  ran_dry_.wait_for(lock, patience, [this] { return has_run_out_; });
  has_run_out_ = false;
  while (!recently_done_.empty() && Clock::now() - recently_done_.front() > kInHand)
    recently_done_.pop_front();
  const std::size_t enough = threads_.size() + recently_done_.size();
  const std::size_t held = playing_ + waiting_.size();
  status_.wanted = enough - std::min(held, enough);
  status_.idle = held == 0;
  return std::exchange(status_, {});
}

void PointThreads::follow(Assignment assignment) {
  const std::scoped_lock lock(mutex_);
  std::ranges::move(assignment.jobs, std::back_inserter(waiting_));
  if (assignment.stop) stop_ = true;
  if (stop_) waiting_.clear();
  if (stop_ || !assignment.jobs.empty()) has_work_.notify_all();
}

std::optional<Job> PointThreads::take() {
  std::unique_lock lock(mutex_);
  has_work_.wait(lock, [this] { return stop_ || !waiting_.empty(); });
  if (stop_) return std::nullopt;
  Job job = std::move(waiting_.front());
  waiting_.pop_front();
  ++playing_;
  return job;
}

void PointThreads::work(int threads) {
  while (const std::optional<Job> job = take()) {
    play(*job, threads);
    const std::scoped_lock lock(mutex_);
    --playing_;
    recently_done_.push_back(Clock::now());
    if (!waiting_.empty()) continue;
    has_run_out_ = true;
    ran_dry_.notify_one();
  }
}

void PointThreads::play(const Job& job, int threads) {
  try {
    player_.play(job, threads, stop_, [this](Report report) {
      const std::scoped_lock lock(mutex_);
      status_.reports.push_back(std::move(report));
    });
  } catch (const std::exception& error) {
    const std::scoped_lock lock(mutex_);
    status_.failure = fmt::format("{} failed: {}", describe_point(player_.study(), job.point), error.what());
    status_.failure_is_bad_input = dynamic_cast<const InputError*>(&error) != nullptr;
  }
}

}  // namespace wargauge
