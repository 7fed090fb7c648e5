#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>

#include "sim/threads.hpp"

namespace wargauge {

int available_threads() { return tbb::info::default_concurrency(); }

ForEach for_each_on(int threads) {
  return [threads](std::size_t count, const std::function<void(std::size_t)>& job) {
    tbb::task_arena(std::min(threads, available_threads())).execute([&] {
      tbb::parallel_for(std::size_t{0}, count, job);
    });
  };
}

void Pipeline::run() const {
  using tbb::filter_mode;
  std::uint64_t next = 0;
  const auto hand_out = [&](tbb::flow_control& flow) {
    if (!is_wanted(next)) flow.stop();
    return next++;
  };
  const auto work_on = [this](std::uint64_t item) {
    work(item, tbb::this_task_arena::current_thread_index());
    return item;
  };
  // TBB otherwise gives no more threads than there are cores.
  std::optional<tbb::global_control> allowance;
  if (threads > available_threads()) allowance.emplace(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute([&] {
    tbb::parallel_pipeline(
        most_in_flight, tbb::make_filter<void, std::uint64_t>(filter_mode::serial_in_order, hand_out) &
                            tbb::make_filter<std::uint64_t, std::uint64_t>(filter_mode::parallel, work_on) &
                            tbb::make_filter<std::uint64_t, void>(filter_mode::serial_in_order, collect));
  });
}

}  // namespace wargauge
