#include "sim/sampling.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <algorithm>

namespace wargauge {

ForEach for_each_on(int threads) {
  return [threads](std::size_t count, const std::function<void(std::size_t)>& job) {
    tbb::task_arena(std::min(threads, tbb::info::default_concurrency())).execute([&] {
      tbb::parallel_for(std::size_t{0}, count, job);
    });
  };
}

}  // namespace wargauge
