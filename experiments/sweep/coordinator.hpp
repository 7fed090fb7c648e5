#pragma once

#include <chrono>
#include <exception>

#include "experiments/sweep/journal.hpp"

namespace wargauge {

// Hands out a sweep's points in order as they are asked for, and keeps what comes back.
//
// A failure does not throw at once. It stops the sweep, so that every process is heard and dismissed first.
class Coordinator {
 public:
  // `done` says which points the journal has. `campaigns` is about how many a point takes.
  Coordinator(const Study& study, Identity& identity, Journal& journal, std::vector<bool> done,
              double campaigns);

  Assignment answer(WorkStatus status);

  void stop() { stopping_ = true; }
  void save_if_due();

  // Counting parts of points.
  double points_done() const;

  // Whether another program has kept the journal from being written for longer than work should be at risk.
  bool is_held_up() const;

  // False while another program holds the journal.
  bool save();

  // Once all is saved. Throws the first failure if there was one; true if every point is done.
  bool finish() const;

 private:
  using Clock = std::chrono::steady_clock;

  void take(Report report);
  std::vector<Job> next_jobs(std::uint64_t count);
  void fail(const std::exception_ptr& failure);

  const Study& study_;
  Identity& identity_;
  Journal& journal_;
  Layout::Order order_;
  std::vector<bool> done_before_;
  std::uint64_t done_;
  std::map<std::uint64_t, std::uint64_t> unfinished_;  // campaigns by point
  double campaigns_;
  std::vector<Report> unsaved_;
  Clock::time_point tried_at_ = Clock::now();
  std::optional<Clock::time_point> held_since_;
  bool stopping_ = false;
  std::exception_ptr failure_;
};

}  // namespace wargauge
