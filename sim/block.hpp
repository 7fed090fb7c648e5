// Campaigns are played a block at a time. A row holds one number for each campaign of a block; a
// campaign's place in a row is its lane.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

namespace wargauge {

// Small enough that a block's whole state stays in the first-level cache.
constexpr int kBlock = 64;

constexpr int kMaxPlayers = 64;
constexpr int kMaxRounds = 1000;
constexpr int kMaxAmount = 32767;  // of holdings or condition
constexpr std::uint64_t kMaxCampaigns = 1'000'000'000'000;

// Campaigns from this number on are no part of any result. Those of a block are twins, with the same dice for
// skills that are in doubt and for leaving, so that they can be spliced and keep those.
constexpr std::uint64_t kFirstTwin = std::uint64_t{1} << 44;

// The campaign whose dice settle those: itself, unless it is a twin.
constexpr std::uint64_t eldest_twin(std::uint64_t campaign) {
  return campaign < kFirstTwin ? campaign : campaign - campaign % kBlock;
}

template <class T>
struct alignas(64) RowOf : std::array<T, kBlock> {};

using Row = RowOf<std::int16_t>;
using WordRow = RowOf<std::uint32_t>;

struct Forcing;  // see first_battle.hpp
struct LandLog;
struct Scorecard;

// Campaigns `first` to `first + count - 1`, in lanes 0 to `count - 1`. The other lanes are ignored.
struct Block {
  std::uint64_t seed = 0;
  std::uint64_t first = 0;
  int count = kBlock;
  Forcing* forcing = nullptr;
  const std::function<void()>* pulse = nullptr;  // Execution::check, to call before each slow campaign
  LandLog* lands = nullptr;    // one for each lane, to be kept by a system whose Shape has a map
  Scorecard* cards = nullptr;  // one for each lane, to be filled in
};

}  // namespace wargauge
