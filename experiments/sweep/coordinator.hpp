#pragma once

#include <chrono>
#include <exception>

#include "experiments/sweep/journal.hpp"

namespace wargauge {

// Hands out a sweep's points in order as they are asked for, and keeps what comes back.
//
// A failure does not throw at once. It stops the sweep, so that every crew is heard and dismissed first.
class Coordinator {
 public:
  // `done` says which points the journal has. `campaigns` is about how many a point takes.
  Coordinator(const Study& study, const Identity& identity, Journal& journal, std::vector<bool> done,
              double campaigns);

  Orders answer(Harvest harvest);

  void stop() { stopping_ = true; }
  void save_if_due();

  // Counting parts of points.
  double points_done() const;

  // Saves the rest, and throws the first failure if there was one. True if every point is done.
  bool finish();

 private:
  using Clock = std::chrono::steady_clock;

  void take(Report report);
  std::vector<Job> next_jobs(std::uint64_t count);
  void save();
  void fail(const std::exception_ptr& failure);

  const Study& study_;
  const Identity& identity_;
  Journal& journal_;
  Layout::Order order_;
  std::vector<bool> done_before_;
  std::uint64_t done_;
  std::map<std::uint64_t, std::uint64_t> unfinished_;  // campaigns by point
  double campaigns_;
  std::vector<Report> unsaved_;
  Clock::time_point saved_at_ = Clock::now();
  bool stopping_ = false;
  std::exception_ptr failure_;
};

}  // namespace wargauge
