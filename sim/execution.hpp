// How long work is to be done: on how many threads, until when, and who is told. None of it changes a result.
#pragma once

#include <stdexcept>
#include <utility>

#include "sim/sampling.hpp"

namespace wargauge {

// Thrown by work that was asked to stop.
class Stopped : public std::runtime_error {
 public:
  Stopped() : std::runtime_error("the work was stopped") {}
};

class WorkerCrew;

struct Execution {
  using Progress = std::function<void(std::uint64_t done, std::uint64_t expected)>;

  Execution(int count = 1, std::function<bool()> stop = {}, Progress told = {})
      : threads(count), should_stop(std::move(stop)), progress(std::move(told)) {}

  void check() const {
    if (should_stop && should_stop()) throw Stopped();
  }

  void report(std::uint64_t done, std::uint64_t expected) const {
    if (progress) progress(done, expected);
  }

  // It checks before each job.
  ForEach for_each() const {
    return [self = *this](std::size_t count, const std::function<void(std::size_t)>& job) {
      for_each_on(self.threads)(count, [&](std::size_t number) {
        self.check();
        job(number);
      });
    };
  }

  Sampling sampling(std::uint64_t seed) const { return {seed, for_each()}; }

  // For a part of the work, whose progress is not that of the whole.
  Execution quiet() const {
    Execution part = *this;
    part.progress = {};
    return part;
  }
  // The same, but with `other` told instead, if there is one.
  Execution telling(const Progress& other) const {
    Execution told = *this;
    if (other) told.progress = other;
    return told;
  }

  int threads;
  std::function<bool()> should_stop;  // asked very often, and from any thread
  Progress progress;                  // told one call at a time; `done` falls when a new stage begins
  WorkerCrew* crew = nullptr;         // of other copies of the program, if they share the work
};

}  // namespace wargauge
