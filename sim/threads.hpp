// The processor's threads and vectors. Threads lie behind this one seam: a program links threads/tbb.cpp, or
// else threads/serial.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace wargauge {

int available_threads();

// Calls a job with each number below a count, in any order and from any threads.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

// On that many threads.
ForEach for_each_on(int threads);

// Items 0, 1, 2, ... that are worked on side by side, and collected one at a time and in order.
struct Pipeline {
  int threads = 1;
  std::size_t most_in_flight = 1;
  std::function<bool(std::uint64_t item)> is_wanted;         // the first that is not ends it
  std::function<void(std::uint64_t item, int thread)> work;  // `thread` is from 0 to `threads`
  std::function<void(std::uint64_t item)> collect;

  void run() const;
};

// Uses nothing wider than "portable", "avx2" or "avx512" from here on. False for any other name.
// Call it while nothing is playing.
bool cap_instruction_set(std::string_view name);

// The instruction set that lane code runs with.
std::string_view instruction_set();

}  // namespace wargauge
