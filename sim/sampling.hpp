// Battles that are sampled, not solved, have an error of their own. So they come in kSets independent sets,
// and campaign K uses set K mod kSets. Intervals then come from how the sets differ.
#pragma once

#include <cstdint>
#include <functional>

#include "sim/block.hpp"

namespace wargauge {

constexpr int kSets = 16;
static_assert(kBlock % kSets == 0);

// Calls a job with each number below a count, in any order and from any threads.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

// On that many threads.
ForEach for_each_on(int threads);

struct Sampling {
  std::uint64_t seed = 1;
  ForEach for_each = for_each_on(1);
  std::size_t kept_bytes = 400'000'000;  // about the most that a Preparer keeps for later variants
};

}  // namespace wargauge
