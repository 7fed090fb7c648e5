#include "sim/batch.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <memory>
#include <utility>

namespace wargauge {
namespace {

std::uint64_t divide_up(std::uint64_t number, std::uint64_t divisor) {
  return (number + divisor - 1) / divisor;
}

// The campaigns in one thread's turn, on the way to `campaigns` in all. Neither the thread count nor where
// play was last broken off has a say, so reals are always added in one order.
std::uint64_t chunk_size(std::uint64_t campaigns, std::uint64_t grain) {
  constexpr std::uint64_t kChunksWanted = 64;
  constexpr std::uint64_t kFewestGrains = 8;  // or tallying a chunk costs a tenth of playing it
  constexpr std::uint64_t kMostGrains = 64;
  return kGroups *
         divide_up(std::clamp(campaigns / kChunksWanted, kFewestGrains * grain, kMostGrains * grain),
                   kGroups);
}

// What went wrong is held until its turn, so the error that is reported does not depend on the threads.
struct Played {
  Tally tally;
  RoundProfile profile;
  LandCounts lands;
  std::exception_ptr failure;
};

}  // namespace

Batch::Batch(const Campaign& campaign, std::uint64_t seed, Execution execution, Depth depth)
    : campaign_(&campaign),
      seed_(seed),
      execution_(std::move(execution)),
      depth_(depth),
      tally_(campaign.shape().sums()) {}

std::vector<PlayedBlock> Batch::learn_endings(std::uint64_t campaigns) {
  if (depth_ < Depth::verdict || endings_ || tally_.campaigns() >= kProfiledCampaigns) return {};
  std::vector<PlayedBlock> opening = BlockPlayer(*campaign_, seed_, execution_).play_opening(campaigns);
  endings_.emplace(opening);
  return opening;
}

Batch::Part Batch::play_part(int part, std::uint64_t campaigns, const Progress& progress) {
  if (!opening_) opening_ = std::make_shared<std::vector<PlayedBlock>>(learn_endings(campaigns));
  const std::uint64_t size = chunk_size(campaigns, shape().grain);
  const int group = part * kBlock;
  BlockPlayer player(*campaign_, seed_, execution_);
  Tally sums = tally_;
  Tally chunk(shape().sums());
  RoundProfile profile;
  HopeTable hopes;
  LandCounts lands;
  for (std::uint64_t first = tally_.campaigns(); first < campaigns; first += size) {
    player.play_groups(group, first, std::min(first + size, campaigns), chunk,
                       depth_ == Depth::rounds ? &profile : nullptr, endings_ ? &*endings_ : nullptr,
                       *opening_, &hopes, depth_ == Depth::rounds ? &lands : nullptr);
    progress(chunk.campaigns());
    sums.take_groups_from(group, chunk);
  }
  return {sums.groups_from(group), std::move(profile), std::move(hopes), std::move(lands)};
}

void Batch::add_part(int part, const Part& played) {
  tally_.set_groups_from(part * kBlock, played.sums);
  profile_.add(played.profile);
  hopes_.add(played.hopes);
  lands_.add(played.lands);
  if (!hopes_.is_empty()) tally_.set_hopeless(hopes_.judge(shape().player_count()));
  opening_.reset();
}

// A tally that was taken up lacks the table, which has more to count only while the first campaigns last.
void Batch::recount_hopes() {
  const std::uint64_t played = tally_.campaigns();
  if (played == 0 || played >= HopeSample{shape().hope_stride}.end() || !hopes_.is_empty()) return;
  Batch again(*campaign_, seed_, execution_);
  again.play_until(played);
  hopes_ = std::move(again.hopes_);
}

void Batch::play_until(std::uint64_t campaigns, const Progress& progress) {
  const std::uint64_t start = tally_.campaigns();
  if (campaigns <= start) return;
  recount_hopes();
  const std::uint64_t hopes_end = std::min(campaigns, HopeSample{shape().hope_stride}.end());
  const std::vector<PlayedBlock> opening = learn_endings(campaigns);
  const std::uint64_t size = chunk_size(campaigns, shape().grain);
  const std::uint64_t chunks = divide_up(campaigns - start, size);
  const auto threads = static_cast<int>(std::min<std::uint64_t>(execution_.threads, chunks));

  // The chunks in flight are consecutive, so each has a place in this ring to itself.
  std::vector<Played> ring(threads == 1 ? 1 : std::min<std::uint64_t>(chunks, 4ULL * threads),
                           {Tally(shape().sums())});
  std::vector<std::unique_ptr<BlockPlayer>> players(threads + 1);
  std::atomic<bool> has_failed = false;

  // A table is slow to build and to add, so each thread keeps one until the last campaign is counted. If play
  // is broken off before that, none is kept, and recount_hopes begins again.
  std::vector<HopeTable> hopes(threads + 1);
  if (start < hopes_end) hopes.front() = std::exchange(hopes_, {});

  const auto is_wanted = [&](std::uint64_t chunk) { return chunk < chunks && !has_failed; };
  const auto play = [&](std::uint64_t chunk, int thread) {
    std::unique_ptr<BlockPlayer>& player = players[thread];
    if (!player) player = std::make_unique<BlockPlayer>(*campaign_, seed_, execution_);
    Played& played = ring[chunk % ring.size()];
    const std::uint64_t first = start + chunk * size;
    played.tally.clear();
    try {
      player->play_range(first, std::min(first + size, campaigns), played.tally,
                         depth_ == Depth::rounds ? &played.profile : nullptr, endings_ ? &*endings_ : nullptr,
                         opening, &hopes[thread], depth_ == Depth::rounds ? &played.lands : nullptr);
    } catch (const std::exception&) {
      has_failed = true;
      played.failure = std::current_exception();
    }
  };
  const auto collect = [&](std::uint64_t chunk) {
    Played& played = ring[chunk % ring.size()];
    if (played.failure) std::rethrow_exception(played.failure);
    const bool had_hopes_to_count = tally_.campaigns() < hopes_end;
    tally_.add(played.tally);
    profile_.add(std::exchange(played.profile, {}));
    lands_.add(std::exchange(played.lands, {}));
    if (had_hopes_to_count && tally_.campaigns() >= hopes_end) {
      hopes_ = std::move(hopes.front());
      for (std::size_t thread = 1; thread < hopes.size(); ++thread) hopes_.add(hopes[thread]);
      tally_.set_hopeless(hopes_.judge(shape().player_count()));
    }
    if (progress) progress(played.tally.campaigns());
  };
  Pipeline{threads, ring.size(), is_wanted, play, collect}.run();
}

}  // namespace wargauge
