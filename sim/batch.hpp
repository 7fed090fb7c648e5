#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "sim/block_player.hpp"
#include "sim/endings.hpp"
#include "sim/execution.hpp"
#include "sim/round_profile.hpp"
#include "sim/system.hpp"
#include "sim/tally.hpp"

namespace wargauge {

// How much is worked out from the first campaigns. Each includes those before it.
enum class Depth {
  measures,
  verdict,  // the baseline that spirals and snowballing are judged by
  rounds,   // the RoundProfile, and the LandSurvey
};

// Campaigns 0, 1, 2, ... of one variant and seed, played on many threads. What it holds does not depend on
// how many.
class Batch {
 public:
  struct Options {
    std::uint64_t seed = 1;
    int threads = 1;
    bool profile_rounds = true;

    Sampling sampling() const { return {seed, for_each_on(threads)}; }
    Depth depth() const { return profile_rounds ? Depth::rounds : Depth::verdict; }
  };

  // Told, one call at a time and from any thread, how many more campaigns are done.
  using Progress = std::function<void(std::uint64_t)>;

  Batch(const Campaign& campaign, std::uint64_t seed, Execution execution, Depth depth = Depth::measures);
  Batch(const Campaign& campaign, Options options)
      : Batch(campaign, options.seed, options.threads, options.depth()) {}

  // Plays on until there are `campaigns` in all. Every stop but the last must be a multiple of kGroups. If it
  // is stopped, the tally is as Progress last saw it.
  void play_until(std::uint64_t campaigns, const Progress& progress = {});

  // The same play in parts, which other copies of the batch may work out. Each part has its own groups, and
  // adds to them in the order that `play_until` does, so the tally comes out the same.
  static constexpr int kParts = kGroups / kBlock;
  struct Part {
    std::vector<double> sums;  // from the first campaign
    RoundProfile profile;      // of just those that were played now
    HopeTable hopes;           // likewise
    LandCounts lands;          // likewise

    friend auto members_of(Part& part) { return std::tie(part.sums, part.profile, part.hopes, part.lands); }
  };
  Part play_part(int part, std::uint64_t campaigns, const Progress& progress);
  void add_part(int part, const Part& played);

  // Takes up a tally that a batch of the same campaign and seed held when it called its Progress. Playing on
  // to the same stop then gives the same sums. The round profile and the survey are not restored.
  void resume(Tally tally) { tally_ = std::move(tally); }

  const Campaign& campaign() const { return *campaign_; }
  std::uint64_t seed() const { return seed_; }
  const Shape& shape() const { return campaign_->shape(); }
  const Tally& tally() const { return tally_; }
  const RoundProfile& profile() const { return profile_; }
  LandSurvey survey() const { return lands_.survey(); }  // of no campaigns, if the Shape has no map

 private:
  // Gives the campaigns that it played to learn them, if it had to.
  std::vector<PlayedBlock> learn_endings(std::uint64_t campaigns);

  void recount_hopes();

  const Campaign* campaign_;
  std::uint64_t seed_;
  Execution execution_;
  Depth depth_;
  std::optional<Endings> endings_;
  std::shared_ptr<const std::vector<PlayedBlock>> opening_;  // from one part to the next
  Tally tally_;
  RoundProfile profile_;
  HopeTable hopes_;
  LandCounts lands_;
};

}  // namespace wargauge
