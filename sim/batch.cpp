#include "sim/batch.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>

#include "sim/block_player.hpp"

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
  std::exception_ptr failure;
};

struct ThreadState {
  ThreadState(const Campaign* campaign, std::uint64_t seed) : player(*campaign, seed) {}

  BlockPlayer player;
  RoundProfile profile;
};

}  // namespace

int available_threads() { return tbb::info::default_concurrency(); }

Batch::Batch(const Campaign& campaign, Options options)
    : campaign_(&campaign), options_(options), tally_(campaign.shape().sums()) {}

void Batch::play_until(std::uint64_t campaigns, const Progress& progress) {
  const std::uint64_t start = tally_.campaigns();
  if (campaigns <= start) return;
  const std::uint64_t size = chunk_size(campaigns, shape().grain);
  const std::uint64_t chunks = divide_up(campaigns - start, size);
  const auto threads = static_cast<int>(std::min<std::uint64_t>(options_.threads, chunks));

  // The chunks in flight are consecutive, so each has a place in this ring to itself. Only pointers go down
  // the pipeline, which does not destroy what is in it when an exception cancels it.
  std::vector<Played> ring(threads == 1 ? 1 : std::min<std::uint64_t>(chunks, 4ULL * threads),
                           {Tally(shape().sums())});
  tbb::enumerable_thread_specific<ThreadState> states(campaign_, options_.seed);
  std::uint64_t next = 0;
  std::atomic<bool> has_failed = false;

  const auto hand_out = [&](tbb::flow_control& flow) {
    if (next == chunks || has_failed) flow.stop();
    return next++;
  };
  const auto play = [&](std::uint64_t chunk) {
    ThreadState& state = states.local();
    Played* played = &ring[chunk % ring.size()];
    const std::uint64_t first = start + chunk * size;
    played->tally.clear();
    try {
      state.player.play_range(first, std::min(first + size, campaigns), played->tally,
                              options_.profile_rounds ? &state.profile : nullptr);
    } catch (const std::exception&) {
      has_failed = true;
      played->failure = std::current_exception();
    }
    return played;
  };
  const auto collect = [&](const Played* played) {
    if (played->failure) std::rethrow_exception(played->failure);
    tally_.add(played->tally);
    if (progress) progress(played->tally.campaigns());
  };

  // TBB otherwise gives no more threads than there are cores.
  std::optional<tbb::global_control> allowance;
  if (threads > available_threads()) allowance.emplace(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute([&] {
    using tbb::filter_mode;
    tbb::parallel_pipeline(ring.size(),
                           tbb::make_filter<void, std::uint64_t>(filter_mode::serial_in_order, hand_out) &
                               tbb::make_filter<std::uint64_t, Played*>(filter_mode::parallel, play) &
                               tbb::make_filter<Played*, void>(filter_mode::serial_in_order, collect));
  });
  for (const ThreadState& state : states) profile_.add(state.profile);
}

}  // namespace wargauge
