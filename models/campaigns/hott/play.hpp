#pragma once

#include "models/campaigns/hott/season.hpp"
#include "sim/system.hpp"

namespace wargauge::hott {

// Watches a block being played.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void after_battles(const Season& season) = 0;
  virtual void after_winter(const Season& season) = 0;
};

// Plays a block of campaigns side by side.
class LaneWorker final : public Worker {
 public:
  LaneWorker(const Config& config, const Tables& tables, Observer* observer = nullptr)
      : season_(config, tables), observer_(observer) {}

  void play(const Block& block, History& history, Scores& scores) override;

 private:
  Season season_;
  OwnCounts counts_;
  Observer* observer_;
};

// Plays the campaign's block, and writes up its one lane.
Story tell_story(const Config& config, const Tables& tables, const SumIndex& sums, std::uint64_t seed,
                 std::uint64_t campaign);

// Provinces are conserved, morale is within its limits, and every faction has one place in the line-up.
bool consistent(const Season& season);

}  // namespace wargauge::hott
