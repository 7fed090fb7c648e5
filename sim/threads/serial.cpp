// Everything on the caller's thread, with the same results.
#include "sim/threads.hpp"

namespace wargauge {

int available_threads() { return 1; }

ForEach for_each_on(int /*threads*/) {
  return [](std::size_t count, const std::function<void(std::size_t)>& job) {
    for (std::size_t number = 0; number < count; ++number) job(number);
  };
}

void Pipeline::run() const {
  for (std::uint64_t item = 0; is_wanted(item); ++item) {
    work(item, 0);
    collect(item);
  }
}

}  // namespace wargauge
