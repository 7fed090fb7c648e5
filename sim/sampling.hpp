// Battles that are sampled, not solved, have an error of their own. So they come in kSets independent sets,
// and campaign K uses set K mod kSets. Intervals then come from how the sets differ.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

#include "sim/block.hpp"
#include "sim/threads.hpp"

namespace wargauge {

constexpr int kSets = 16;
static_assert(kBlock % kSets == 0);

// Where preparers keep their work. Those that are handed the same one share it, so each keys what it keeps by
// all that went into it, the seed and the contents of files included.
class PreparedWork {
 public:
  // The one thing of this type, which is made when first wanted.
  template <class Thing>
  std::shared_ptr<Thing> of() {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<void>& thing = things_[typeid(Thing)];
    if (!thing) thing = std::make_shared<Thing>();
    return std::static_pointer_cast<Thing>(thing);
  }

 private:
  std::mutex mutex_;
  std::map<std::type_index, std::shared_ptr<void>> things_;
};

struct Sampling {
  std::uint64_t seed = 1;
  ForEach for_each = for_each_on(1);
  std::size_t kept_bytes = 400'000'000;          // about the most that a Preparer keeps for later variants
  std::shared_ptr<PreparedWork> kept = nullptr;  // if null, each Preparer has its own
};

}  // namespace wargauge
