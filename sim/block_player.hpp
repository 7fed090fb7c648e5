#pragma once

#include <memory>

#include "sim/endings.hpp"
#include "sim/execution.hpp"
#include "sim/round_profile.hpp"
#include "sim/system.hpp"
#include "sim/tally.hpp"

namespace wargauge {

// Plays and scores campaigns on one thread.
class BlockPlayer {
 public:
  // It asks whether to stop before each block, and before each slow campaign.
  BlockPlayer(const Campaign& campaign, std::uint64_t seed, const Execution& execution = {});

  // Adds campaigns `first` (a multiple of kGroups) to `end - 1` to `tally`, and the early ones to
  // `profile` unless it is null. With `endings`, the early ones are spliced too.
  void play_range(std::uint64_t first, std::uint64_t end, Tally& tally, RoundProfile* profile,
                  const Endings* endings = nullptr);

  // The scores of the campaigns from `first` (a multiple of kBlock), one in each lane.
  const Scores& play_alone(std::uint64_t first, int count = kBlock);

  // Of the last block played.
  const History& history() const { return history_; }

 private:
  void play(std::uint64_t first, int count);

  History history_;
  Scores scores_;
  const Shape& shape_;
  std::uint64_t seed_;
  std::unique_ptr<Worker> worker_;
  std::function<void()> check_;  // empty if it is never to stop
};

}  // namespace wargauge
