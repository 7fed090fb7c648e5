#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/execution.hpp"
#include "sim/hope_table.hpp"
#include "sim/land_survey.hpp"
#include "sim/round_profile.hpp"
#include "sim/system.hpp"
#include "sim/tally.hpp"

namespace wargauge {

class Endings;

// Of the campaigns from a multiple of kBlock. It is kept so that they need not be played again.
struct PlayedBlock {
  History history;
  Scores scores;
  int lanes;
  std::vector<LandLog> lands = {};
};

// Plays and scores campaigns on one thread.
class BlockPlayer {
 public:
  // It asks whether to stop before each block, and before each slow campaign.
  BlockPlayer(const Campaign& campaign, std::uint64_t seed, const Execution& execution = {});

  // Adds campaigns `first` (a multiple of kGroups) to `end - 1` to `tally`, and the early ones to
  // `profile`, `hopes` and `lands` unless they are null. With `endings`, the early ones are spliced too.
  // `opening` may be what play_opening gave.
  void play_range(std::uint64_t first, std::uint64_t end, Tally& tally, RoundProfile* profile,
                  const Endings* endings = nullptr, std::span<const PlayedBlock> opening = {},
                  HopeTable* hopes = nullptr, LandCounts* lands = nullptr);

  // The same, for just those of the kBlock groups from `group` on.
  void play_groups(int group, std::uint64_t first, std::uint64_t end, Tally& tally, RoundProfile* profile,
                   const Endings* endings, std::span<const PlayedBlock> opening, HopeTable* hopes,
                   LandCounts* lands = nullptr);

  // The first kGroups campaigns, or as many of them as `campaigns` holds.
  std::vector<PlayedBlock> play_opening(std::uint64_t campaigns);

  // The scores of the campaigns from `first` (a multiple of kBlock), one in each lane.
  const Scores& play_alone(std::uint64_t first, int count = kBlock);

  // Of the last block played.
  const History& history() const { return history_; }

 private:
  void play(std::uint64_t first, int count, History& history, Scores& scores, bool logs_lands = false);
  const History& play_or_recall(std::uint64_t first, int count, std::span<const PlayedBlock> opening,
                                bool logs_lands);

  void splice(const History& history, std::uint64_t first, int lanes, const Endings& endings);

  History history_;
  Scores scores_;
  std::vector<LandLog> land_logs_;  // none until they are wanted
  const Shape& shape_;
  std::uint64_t seed_;
  std::unique_ptr<Worker> worker_;
  std::function<void()> check_;  // empty if it is never to stop
};

}  // namespace wargauge
