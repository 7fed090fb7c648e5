// Threefry-4x32 (Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3", 2011), with
// 16 rounds. Its authors know of no statistical flaw from 12 rounds up.
#include "sim/dice.hpp"

#include <cassert>

#include "sim/dice_run.hpp"

#define HWY_TARGET_INCLUDE "sim/dice.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {
namespace {

// Independent vectors side by side, since one alone would leave the processor waiting on its own results.
// How many is a matter of registers.
constexpr int kAbreast = HWY_TARGET == HWY_AVX3 ? 4 : 2;
using Abreast = std::array<Words, kAbreast>;

// One address has four quads at a time, where vectors allow.
using NarrowTag = hn::CappedTag<std::uint32_t, 4>;
using Narrow = std::array<hn::Vec<NarrowTag>, 1>;

template <class Vector, std::size_t kCount>
HWY_INLINE void add(std::array<Vector, kCount>& sum, std::uint32_t term) {
  for (Vector& part : sum) part += hn::Set(hn::DFromV<Vector>(), term);
}

template <int kBits, class Vectors>
HWY_INLINE void mix(Vectors& sum, Vectors& turned) {
  for (std::size_t i = 0; i < sum.size(); ++i) {
    sum[i] += turned[i];
    turned[i] = hn::RotateRight<32 - kBits>(turned[i]) ^ sum[i];
  }
}

template <int kFirst, int kSecond, int kThird, int kFourth, class Word>
HWY_INLINE void two_rounds(std::array<Word, 4>& state) {
  mix<kFirst>(state[0], state[1]);
  mix<kSecond>(state[2], state[3]);
  mix<kThird>(state[0], state[3]);
  mix<kFourth>(state[2], state[1]);
}

template <int kTurn, class Word>
HWY_INLINE void add_key(std::array<Word, 4>& state, const std::array<std::uint32_t, 5>& key) {
  add(state[0], key[kTurn % 5]);
  add(state[1], key[(kTurn + 1) % 5]);
  add(state[2], key[(kTurn + 2) % 5]);
  add(state[3], key[(kTurn + 3) % 5] + kTurn);
}

template <int kTurn, class Word>
HWY_INLINE void eight_rounds(std::array<Word, 4>& state, const std::array<std::uint32_t, 5>& key) {
  two_rounds<10, 26, 11, 21>(state);
  two_rounds<13, 27, 23, 5>(state);
  add_key<kTurn>(state, key);
  two_rounds<6, 20, 17, 11>(state);
  two_rounds<25, 10, 18, 20>(state);
  add_key<kTurn + 1>(state, key);
}

template <class Word>
HWY_INLINE void threefry(std::array<Word, 4>& state, std::uint64_t seed) {
  const auto low = static_cast<std::uint32_t>(seed);
  const auto high = static_cast<std::uint32_t>(seed >> 32U);
  const std::array<std::uint32_t, 5> key = {low, high, 0, 0, 0x1BD11BDAU ^ low ^ high};
  add_key<0>(state, key);
  eight_rounds<1>(state, key);
  eight_rounds<3>(state, key);
}

HWY_INLINE std::array<std::uint32_t, 4> counter_of(const DiceAddress& address, std::uint32_t quad) {
  const auto campaign_high = static_cast<std::uint32_t>(address.campaign >> 32U);
  return {static_cast<std::uint32_t>(address.campaign),
          campaign_high | static_cast<std::uint32_t>(address.round) << 16U, address.purpose, quad};
}

void roll_narrow(const DiceAddress& address, std::uint32_t first_quad, Handful& handful) {
  const NarrowTag tag;
  for (std::uint32_t quad = 0; quad < 4; quad += static_cast<std::uint32_t>(hn::MaxLanes(tag))) {
    const auto counter = counter_of(address, first_quad + quad);
    std::array<Narrow, 4> state;
    for (int slot = 0; slot < 4; ++slot) state[slot][0] = hn::Set(tag, counter[slot]);
    state[3][0] += hn::Iota(tag, 0);
    threefry(state, address.seed);
    for (int slot = 0; slot < 4; ++slot) hn::StoreU(state[slot][0], tag, &handful[slot][quad]);
  }
}

// It rounds `count` up to whole vectors of quads.
void roll_in_order(const DiceAddress& address, int count, std::uint32_t* draws) {
  const auto counter = counter_of(address, 0);
  const std::uint64_t seed = address.seed;
  for (int quad = 0; 4 * quad < count; quad += kWordLanes) {
    std::array<std::array<Words, 1>, 4> state;
    for (int slot = 0; slot < 3; ++slot) state[slot][0] = word(counter[slot]);
    state[3][0] = hn::Iota(WordTag(), 0) + word(quad);
    threefry(state, seed);
    hn::StoreInterleaved4(state[0][0], state[1][0], state[2][0], state[3][0], WordTag(), draws + 4 * quad);
  }
}

void roll_lanes(const DiceAddress& address, std::uint32_t quad, QuadRows& rows) {
  const auto counter = counter_of(address, quad);
  const std::uint64_t seed = address.seed;
  for (int lane = 0; lane < kBlock; lane += kAbreast * kWordLanes) {
    std::array<Abreast, 4> state;
    for (int i = 0; i < kAbreast; ++i) {
      state[0][i] = hn::Iota(WordTag(), 0) + word(counter[0] + lane + i * kWordLanes);
      for (int slot = 1; slot < 4; ++slot) state[slot][i] = word(counter[slot]);
    }
    threefry(state, seed);
    for (int i = 0; i < kAbreast; ++i) {
      for (int slot = 0; slot < 4; ++slot) store(rows[slot], lane + i * kWordLanes, state[slot][i]);
    }
  }
}

constexpr int kQuarter = kBlock / 4;

// So many vectors, from a place in the rows' first quarters laid end to end.
template <int kCount>
HWY_INLINE void roll_quarters(const DiceAddress& address, std::uint32_t first_quad, int place,
                              WordRow* rows) {
  const auto counter = counter_of(address, first_quad);
  std::array<std::array<Words, kCount>, 4> state;
  for (int i = 0, at = place; i < kCount; ++i, at += kWordLanes) {
    state[0][i] = hn::Iota(WordTag(), 0) + word(counter[0] + at % kQuarter);
    for (int slot = 1; slot < 3; ++slot) state[slot][i] = word(counter[slot]);
    state[3][i] = word(counter[3] + at / kQuarter);
  }
  threefry(state, address.seed);
  for (int i = 0, at = place; i < kCount; ++i, at += kWordLanes) {
    for (int slot = 0; slot < 4; ++slot)
      store(rows[at / kQuarter], slot * kQuarter + at % kQuarter, state[slot][i]);
  }
}

void roll_by_rows(const DiceAddress& given, std::uint32_t first_quad, std::span<WordRow> rows) {
  const DiceAddress address = given;  // which no store can now alter
  const int end = static_cast<int>(rows.size()) * kQuarter;
  int place = 0;
  for (; place + kAbreast * kWordLanes <= end; place += kAbreast * kWordLanes)
    roll_quarters<kAbreast>(address, first_quad, place, rows.data());
  for (; place < end; place += kWordLanes) roll_quarters<1>(address, first_quad, place, rows.data());
}

}  // namespace
}  // namespace wargauge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge {

HWY_EXPORT(roll_narrow);
HWY_EXPORT(roll_in_order);
HWY_EXPORT(roll_lanes);
HWY_EXPORT(roll_by_rows);

void roll_handful(const DiceAddress& address, std::uint32_t first_quad, Handful& handful) {
  HWY_DYNAMIC_DISPATCH(roll_narrow)(address, first_quad, handful);
}

std::span<const std::uint32_t> DiceRun::roll(const DiceAddress& address, int count) {
  assert(count + kMostAtOnce <= std::ssize(draws_));
  HWY_DYNAMIC_DISPATCH(roll_in_order)(address, count, draws_.data());
  return std::span(draws_).first(count);
}

void roll_rows(const DiceAddress& address, std::uint32_t first_quad, std::span<WordRow> rows) {
  assert(address.campaign % kBlock == 0);
  HWY_DYNAMIC_DISPATCH(roll_by_rows)(address, first_quad, rows);
}

void roll_block(const DiceAddress& address, std::uint32_t quad, QuadRows& rows) {
  assert(address.campaign % kBlock == 0);
  HWY_DYNAMIC_DISPATCH(roll_lanes)(address, quad, rows);
}

}  // namespace wargauge
#endif
