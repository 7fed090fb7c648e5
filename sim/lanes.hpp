// The words in which lane code is written: one campaign per vector lane.
//
// A file of lane code is compiled once per instruction set. It defines HWY_TARGET_INCLUDE as its own path,
// includes this header last, puts its functions in HWY_NAMESPACE and exports them under HWY_ONCE; see
// simd.cpp for the smallest example. Highway includes the file repeatedly, so there is no `#pragma once`.

#include <bit>
#include <cstdint>
#include <cstring>

#include "sim/block.hpp"
#include "sim/scores.hpp"

#ifndef HWY_DISABLED_TARGETS
// Besides the compiler's baseline we build AVX2, AVX-512, NEON and WebAssembly's. Scalable vectors cannot be
// members. Since Highway 1.1, the bit after HWY_NEON is NEON without AES, which is the baseline on ARM.
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_NEON | HWY_NEON << 1 | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
#endif

// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#include "sim/wasm_reals.hpp"

#if defined(WARGAUGE_LANES_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef WARGAUGE_LANES_TOGGLE
#undef WARGAUGE_LANES_TOGGLE
#else
#define WARGAUGE_LANES_TOGGLE
#endif

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Most of a game fits 16 bits. Dice and table positions take 32, and so half as many lanes.
using LaneTag = hn::ScalableTag<std::int16_t>;
using WordTag = hn::ScalableTag<std::uint32_t>;
using Lanes = hn::Vec<LaneTag>;
using Flags = hn::Mask<LaneTag>;
using Words = hn::Vec<WordTag>;

constexpr int kLanes = static_cast<int>(hn::MaxLanes(LaneTag()));
constexpr int kWordLanes = static_cast<int>(hn::MaxLanes(WordTag()));

// The same number in every lane.
template <class Number>
HWY_INLINE Lanes all(Number value) {
  return hn::Set(LaneTag(), static_cast<std::int16_t>(value));
}
HWY_INLINE Words word(std::uint32_t value) { return hn::Set(WordTag(), value); }

HWY_INLINE Lanes load(const Row& row, int lane) { return hn::Load(LaneTag(), &row[lane]); }
HWY_INLINE Words load(const WordRow& row, int lane) { return hn::Load(WordTag(), &row[lane]); }
HWY_INLINE void store(Row& row, int lane, Lanes value) { hn::Store(value, LaneTag(), &row[lane]); }
HWY_INLINE void store(WordRow& row, int lane, Words value) { hn::Store(value, WordTag(), &row[lane]); }

HWY_INLINE void fill(Row& row, int value) {
  for (int lane = 0; lane < kBlock; lane += kLanes) store(row, lane, all(value));
}

// Reads 16-bit lanes as unsigned words.
HWY_INLINE Words load_words(const Row& row, int lane) {
  const auto narrow = hn::Load(hn::Rebind<std::int16_t, WordTag>(), &row[lane]);
  return hn::PromoteTo(WordTag(), hn::BitCast(hn::Rebind<std::uint16_t, WordTag>(), narrow));
}

// A number that may pass 16 bits, in unsigned halves.
struct LongSum {
  Lanes low;
  Lanes high;
};

// `words_at(lane)` gives Words, and is asked for as many as make up the Lanes from `lane`.
template <class WordsAt>
HWY_INLINE LongSum halves_of(int lane, const WordsAt& words_at) {
#if HWY_TARGET == HWY_SCALAR
  const std::uint32_t whole = hn::GetLane(words_at(lane));
  return {all(whole & 0xFFFFU), all(whole >> 16U)};
#else
  const Lanes lower = hn::BitCast(LaneTag(), words_at(lane));
  const Lanes upper = hn::BitCast(LaneTag(), words_at(lane + kWordLanes));
  return {hn::ConcatEven(LaneTag(), upper, lower), hn::ConcatOdd(LaneTag(), upper, lower)};
#endif
}

// The first words of pairs that lie in a row, and their second words.
HWY_INLINE std::array<Words, 2> load_pairs(const std::uint32_t* pairs) {
  const Words lower = hn::Load(WordTag(), pairs);
  const Words upper = hn::Load(WordTag(), pairs + kWordLanes);
#if HWY_TARGET == HWY_SCALAR
  return {lower, upper};
#else
  return {hn::ConcatEven(WordTag(), upper, lower), hn::ConcatOdd(WordTag(), upper, lower)};
#endif
}

HWY_INLINE Flags operator&(Flags left, Flags right) { return hn::And(left, right); }
HWY_INLINE Flags operator|(Flags left, Flags right) { return hn::Or(left, right); }
HWY_INLINE Flags unless(Flags exception, Flags flags) { return hn::AndNot(exception, flags); }

template <class Mask, class Vector>
HWY_INLINE Vector where(Mask flags, Vector yes, Vector no) {
  return hn::IfThenElse(flags, yes, no);
}

// `value` in the flagged lanes, and 0 in the others.
HWY_INLINE Lanes only(Flags flags, Lanes value) { return hn::IfThenElseZero(flags, value); }

// A bit for each flagged lane.
HWY_INLINE std::uint32_t lanes_of(Flags flags) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(LaneTag(), flags, bytes.data());
  return bytes[0] | std::uint32_t{bytes[1]} << 8U | std::uint32_t{bytes[2]} << 16U |
         std::uint32_t{bytes[3]} << 24U;
}
static_assert(kLanes <= 32);

// Adds 1 in the flagged lanes.
HWY_INLINE void count(Lanes& total, Flags flags) {
#if HWY_TARGET == HWY_AVX3
  total = where(flags, total - all(-1), total);
#else
  total -= hn::VecFromMask(LaneTag(), flags);
#endif
}

HWY_INLINE Flags unsigned_less(Lanes left, Lanes right) {
  const hn::RebindToUnsigned<LaneTag> tag;
  return hn::RebindMask(LaneTag(), hn::BitCast(tag, left) < hn::BitCast(tag, right));
}

HWY_INLINE LongSum long_sum(Lanes start) { return {start, all(0)}; }

HWY_INLINE void add(LongSum& sum, Lanes term) {
  sum.low += term;
  count(sum.high, unsigned_less(sum.low, term));
}

HWY_INLINE Flags operator<(const LongSum& left, const LongSum& right) {
  return (left.high < right.high) | ((left.high == right.high) & unsigned_less(left.low, right.low));
}

HWY_INLINE LongSum long_product(Lanes left, Lanes right) {
  const hn::RebindToUnsigned<LaneTag> tag;
  return {left * right, hn::BitCast(LaneTag(), hn::MulHigh(hn::BitCast(tag, left), hn::BitCast(tag, right)))};
}

// Adds 16-bit lanes, read as unsigned and moved up by `kShift` bits, to a row of words.
template <int kShift = 0>
HWY_INLINE void add_to(WordRow& row, int lane, Lanes value) {
  const auto terms = hn::BitCast(hn::RebindToUnsigned<LaneTag>(), value);
#if HWY_TARGET == HWY_SCALAR
  store(row, lane, load(row, lane) + hn::ShiftLeft<kShift>(hn::PromoteTo(WordTag(), terms)));
#else
  const hn::Rebind<std::uint16_t, WordTag> half;
  const int upper = lane + kWordLanes;
  store(row, lane,
        load(row, lane) + hn::ShiftLeft<kShift>(hn::PromoteTo(WordTag(), hn::LowerHalf(half, terms))));
  store(row, upper,
        load(row, upper) + hn::ShiftLeft<kShift>(hn::PromoteTo(WordTag(), hn::UpperHalf(half, terms))));
#endif
}

HWY_INLINE void add_to(WordRow& row, int lane, const LongSum& sum) {
  add_to(row, lane, sum.low);
  add_to<16>(row, lane, sum.high);
}

// Each of `numerator` and `denominator` is Lanes or a LongSum.
template <class Numerator, class Denominator>
HWY_INLINE void add_measure(Scores& scores, int measure, int lane, const Numerator& numerator,
                            const Denominator& denominator) {
  add_to(scores.numerator(measure), lane, numerator);
  add_to(scores.denominator(measure), lane, denominator);
}

// Picks one of `choices`: the top of its 48-bit product with the draw.
HWY_INLINE Lanes pick_below(const WordRow& draws, int lane, Lanes choices) {
  const LongSum draw = halves_of(lane, [&draws](int from) HWY_ATTR { return load(draws, from); });
  LongSum product = long_product(draw.high, choices);
  add(product, long_product(draw.low, choices).high);
  return product.high;
}

// For amounts that may be fractions.
using RealTag = hn::ScalableTag<double>;
using Reals = hn::Vec<RealTag>;
using RealFlags = hn::Mask<RealTag>;

constexpr int kRealLanes = static_cast<int>(hn::MaxLanes(RealTag()));

HWY_INLINE Reals real(double value) { return hn::Set(RealTag(), value); }
HWY_INLINE Reals load(const RowOf<double>& row, int lane) { return hn::Load(RealTag(), &row[lane]); }
HWY_INLINE void store(RowOf<double>& row, int lane, Reals value) { hn::Store(value, RealTag(), &row[lane]); }

HWY_INLINE Reals one_where(RealFlags flags) { return hn::IfThenElseZero(flags, real(1)); }

// Draws from 0 to 2^32 - 1, and `more`; and the same as fractions, which are never 0 or 1.
HWY_INLINE Reals load_draws(const WordRow& words, int lane, double more = 0) {
  const hn::Rebind<std::uint32_t, RealTag> narrow;
  const auto centred = hn::Xor(hn::Load(narrow, &words[lane]), hn::Set(narrow, 1U << 31U));
  return hn::PromoteTo(RealTag(), hn::BitCast(hn::Rebind<std::int32_t, RealTag>(), centred)) +
         real(0x1p31 + more);
}
HWY_INLINE Reals load_fractions(const WordRow& words, int lane) {
  return load_draws(words, lane, 0.5) * real(0x1p-32);
}

// Between a Row and reals, which must be whole and fit it.
HWY_INLINE Reals load_reals(const Row& row, int lane) {
  const auto narrow = hn::Load(hn::Rebind<std::int16_t, RealTag>(), &row[lane]);
  return hn::PromoteTo(RealTag(), hn::PromoteTo(hn::Rebind<std::int32_t, RealTag>(), narrow));
}
HWY_INLINE void store_reals(Row& row, int lane, Reals value) {
  const hn::Rebind<std::int16_t, RealTag> narrow;
  hn::Store(hn::DemoteTo(narrow, hn::DemoteTo(hn::Rebind<std::int32_t, RealTag>(), value)), narrow,
            &row[lane]);
}

// As in history.hpp.
HWY_INLINE Reals rounding_of(Reals amount) {
  return real(kLeastRounding) + real(kRoundingShare) * hn::Abs(amount);
}
HWY_INLINE RealFlags exceeds(Reals one, Reals other) { return one - other > rounding_of(one); }

// Plain loads, which are quicker than gather instructions on the processors measured. They are what limits
// it, so one load fetches several positions.
template <class Entry, class Position>
HWY_INLINE void look_up(const Entry* HWY_RESTRICT table, const RowOf<Position>& positions,
                        RowOf<Entry>& entries) {
  static_assert(std::endian::native == std::endian::little);
  constexpr int kAtOnce = sizeof(std::uint64_t) / sizeof(Position);
#pragma GCC unroll 32
  for (int lane = 0; lane < kBlock; lane += kAtOnce) {
    std::uint64_t several = 0;
    std::memcpy(&several, &positions[lane], sizeof several);
    for (int i = 0; i < kAtOnce; ++i)
      entries[lane + i] = table[static_cast<Position>(several >> (64 / kAtOnce * i))];
  }
}

// Each lane's entry from one of several rows that lie together. `starts` has that row's number times kBlock.
// Inlined, it spills.
template <class Entry>
HWY_NOINLINE void look_across(const RowOf<Entry>* rows, const Row& starts, RowOf<Entry>& entries) {
  const Entry* HWY_RESTRICT all_rows = rows->data();
  Entry* HWY_RESTRICT found = entries.data();
#pragma GCC unroll 64
  for (int lane = 0; lane < kBlock; ++lane) found[lane] = (all_rows + lane)[starts[lane]];
}

}  // namespace wargauge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
