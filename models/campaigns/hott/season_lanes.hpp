// Lane operations on cards and reports. Like sim/lanes.hpp, this is included once per instruction set.

#include "models/campaigns/hott/packing.hpp"
#include "models/campaigns/hott/season.hpp"
#include "sim/lanes.hpp"

#if defined(WARGAUGE_HOTT_LANES_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef WARGAUGE_HOTT_LANES_TOGGLE
#undef WARGAUGE_HOTT_LANES_TOGGLE
#else
#define WARGAUGE_HOTT_LANES_TOGGLE
#endif

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {

using namespace wargauge::HWY_NAMESPACE;

template <class Part>
HWY_INLINE Lanes unpack(Lanes packed) {
  return hn::ShiftRight<Part::kShift>(packed) & all(Part::kLargest);
}

template <class Part>
HWY_INLINE Words unpack(Words packed) {
  return hn::ShiftRight<Part::kShift>(packed) & word(Part::kLargest);
}

template <class Part, class Meaning>
HWY_INLINE Flags has(Lanes packed, Meaning value) {
  return (packed & all(Part::kMask)) == all(Part::pack(static_cast<int>(value)));
}

// Where Tables keeps what it knows of these two cards.
HWY_INLINE void make_keys(const Tables& tables, const Row& attacker, const Row& defender, WordRow& keys) {
  const Words bits = word(tables.key_bits);
  const Words stride = word(tables.key_bits + 1);
  for (int lane = 0; lane < kBlock; lane += kWordLanes) {
    store(keys, lane, (load_words(attacker, lane) & bits) * stride + (load_words(defender, lane) & bits));
  }
}

}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
