#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "experiments/sweep/pilot.hpp"

namespace wargauge {

// How many threads each of a process's players gets. A short point is best played by one thread. A long one
// is shared, so that no thread stands idle at the end, and there is little to save while it is under way.
std::vector<int> share_threads(int threads, const Pilot& pilot, std::uint64_t points);

// The threads of one process, playing the jobs that they are given.
class PointThreads {
 public:
  // There is a player for each entry of `threads`.
  PointThreads(const PointPlayer& player, const std::vector<int>& threads);
  PointThreads(const PointThreads&) = delete;
  PointThreads& operator=(const PointThreads&) = delete;
  ~PointThreads();

  // What has happened since the last call. It first waits for up to `patience`, unless a player runs out of
  // work.
  WorkStatus status(std::chrono::milliseconds patience);

  void follow(Assignment assignment);

 private:
  using Clock = std::chrono::steady_clock;

  void work(int threads);
  std::optional<Job> take();
  void play(const Job& job, int threads);

  const PointPlayer& player_;
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable ran_dry_;
  std::deque<Job> waiting_;
  std::size_t playing_ = 0;
  bool has_run_out_ = true;
  std::deque<Clock::time_point> recently_done_;
  WorkStatus status_;
  std::atomic<bool> stop_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace wargauge
