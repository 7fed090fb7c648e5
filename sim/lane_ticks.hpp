// Counting in lane code. A tick is 0 or 1 in each lane. Ticks are added and multiplied like any numbers,
// which is quicker than making and combining AVX-512's Flags. Like lanes.hpp, this is included once per
// instruction set.

#include "sim/lanes.hpp"

#if defined(WARGAUGE_TICKS_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef WARGAUGE_TICKS_TOGGLE
#undef WARGAUGE_TICKS_TOGGLE
#else
#define WARGAUGE_TICKS_TOGGLE
#endif

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {

// All of these read their lanes as unsigned.
HWY_INLINE auto as_unsigned(Lanes lanes) { return hn::BitCast(hn::RebindToUnsigned<LaneTag>(), lanes); }

// By how much `more` is the greater, or 0.
HWY_INLINE Lanes excess(Lanes more, Lanes less) {
  return hn::BitCast(LaneTag(), hn::SaturatedSub(as_unsigned(more), as_unsigned(less)));
}

// It stops at kFullSum.
constexpr int kFullSum = 0xFFFF;
HWY_INLINE Lanes capped_sum(Lanes left, Lanes right) {
  return hn::BitCast(LaneTag(), hn::SaturatedAdd(as_unsigned(left), as_unsigned(right)));
}

// Keeps the ticks where `number` is not 0.
HWY_INLINE Lanes tick_if(Lanes number, Lanes ticks = all(1)) {
  return hn::BitCast(LaneTag(), hn::Min(as_unsigned(number), as_unsigned(ticks)));
}

// Keeps the ticks where it is 0.
HWY_INLINE Lanes tick_unless(Lanes number, Lanes ticks = all(1)) { return excess(ticks, number); }

}  // namespace wargauge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
