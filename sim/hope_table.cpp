#include "sim/hope_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "sim/gaps.hpp"
#include "sim/tally.hpp"

namespace wargauge {
namespace {

constexpr std::uint64_t kAllCounted = 8192;

// Gaps are told apart to one part in sixteen, so whole ones up to 32 each have a band.
constexpr int kDroppedBits = 19;
constexpr int band_size(float gap) { return (std::bit_cast<std::int32_t>(gap) & 0x7FFFFFFF) >> kDroppedBits; }
constexpr int kLevelSize = band_size(0x1p-12F);
constexpr int kLevelBand = band_size(0x1p40F) - kLevelSize;
constexpr int kBands = 2 * kLevelBand + 1;

int band_of_gap(float gap) {
  const int size = std::clamp(band_size(gap) - kLevelSize, 0, kLevelBand);
  return kLevelBand + size * (1 - 2 * static_cast<int>(gap < 0));  // luck, so with no branch
}

// The first round has a stage for each seat. Late rounds share one, to bound the memory.
int stage_of(int round, int players) {
  constexpr int kRoundsApart = 128;
  constexpr int kRoundsTogether = 8;
  return players + std::min(round, kRoundsApart) + std::max(0, round - kRoundsApart) / kRoundsTogether;
}

constexpr int kWinBits = 38;
constexpr std::uint64_t kOneGame = std::uint64_t{1} << kWinBits;
double games_in(std::uint64_t count) { return static_cast<double>(count >> kWinBits); }
double wins_in(std::uint64_t count) { return static_cast<double>(count % kOneGame) / kWinParts; }

// One block's round, on its way to a stage for each player.
class RoundCounter {
 public:
  RoundCounter(const History& history, int lanes, std::span<const Row> win_parts)
      : history_(history), lanes_(lanes), win_parts_(win_parts) {}

  void begin(int round) {
    round_ = round;
    widest_ = history_.is_exact() && round > 0 ? kMaxAmount : find_gaps(history_, round, kIdle, gaps_);
    if (history_.is_exact() && round > 0) find_best_holdings();
  }

  // Of the players from `first` to before `end`.
  void count(HopeTable::Stage& stage, int first, int end) const {
    if (widest_ <= kNear) return count_near(stage, first, end);
    for (int player = first; player < end; ++player) {
      for (int lane = 0; lane < lanes_; ++lane) {
        if (static_cast<Result>(history_.at(round_, player).result[lane]) != Result::idle)
          stage.at(band_of_gap(gap_of(player, lane)))[lane % kSets] += kOneGame + win_parts_[player][lane];
      }
    }
  }

 private:
  static constexpr int kNear = 32;
  static constexpr int kIdle = -kNear - 1;

  // The usual case, with no branch in its loop.
  void count_near(HopeTable::Stage& stage, int first, int end) const {
    HopeTable::Cell unwanted{};
    std::array<HopeTable::Cell*, kNear - kIdle + 1> cells{&unwanted};  // from kIdle
    stage.cells.reserve(
        std::bit_ceil(stage.cells.size() + 2 * widest_ + 1));  // so that they stay where they are
    for (int gap = -widest_; gap <= widest_; ++gap)
      cells[gap - kIdle] = &stage.at(band_of_gap(static_cast<float>(gap)));
    for (int player = first; player < end; ++player) {
      const auto add = [&, gaps = gaps_[player].data(), parts = win_parts_[player].data()](int lane,
                                                                                           int set) {
        (*cells[gaps[lane] - kIdle])[set] += kOneGame + parts[lane];
      };
      int lane = 0;
      for (; lane + kSets <= lanes_; lane += kSets) {
#pragma GCC unroll 16
        for (int set = 0; set < kSets; ++set) add(lane + set, set);
      }
      for (; lane < lanes_; ++lane) add(lane, lane % kSets);
    }
  }

  // As find_gaps has them, for any amounts.
  void find_best_holdings() {
    for (int lane = 0; lane < lanes_; ++lane) {
      auto& [most, next_most] = best_[lane] = {-HUGE_VAL, -HUGE_VAL};
      for (int player = 0; player < history_.players() && round_ < history_.rounds[lane]; ++player) {
        if (history_.at(round_ - 1, player).out[lane] != 0) continue;
        const double held = history_.holdings(round_ - 1, player, lane);
        next_most = std::max(next_most, std::min(most, held));
        most = std::max(most, held);
      }
    }
  }

  float gap_of(int player, int lane) const {
    if (!history_.is_exact()) return gaps_[player][lane];
    const double held = history_.holdings(round_ - 1, player, lane);
    const auto [most, next_most] = best_[lane];
    return static_cast<float>(held - (held == most ? next_most : most));
  }

  std::array<Row, kMaxPlayers> gaps_;
  std::array<std::pair<double, double>, kBlock> best_;
  const History& history_;
  int lanes_;
  std::span<const Row> win_parts_;
  int round_ = 0;
  int widest_ = 0;
};

std::uint64_t total_in(const HopeTable::Cell& cell) {
  return std::accumulate(cell.begin(), cell.end(), std::uint64_t{0});
}

// False where the fewest points win.
bool does_leading_help(std::span<const HopeTable::Stage> stages) {
  std::array<double, 2> games{};
  std::array<double, 2> wins{};
  for (const HopeTable::Stage& stage : stages) {
    for (int band = 0; band < std::ssize(stage.cell_numbers); ++band) {
      if (stage.cell_numbers[band] == 0 || band == kLevelBand) continue;
      const std::uint64_t count = total_in(stage.cells[stage.cell_numbers[band] - 1]);
      games[band > kLevelBand ? 1 : 0] += games_in(count);
      wins[band > kLevelBand ? 1 : 0] += wins_in(count);
    }
  }
  return wins[1] * games[0] >= wins[0] * games[1];
}

// A chance is taken to rise with the gap, so the hopeless are the first so many of `cells`: as many as fall
// furthest short of the line, taken together. That is where an isotonic regression would cross it.
void judge_stage(std::span<const HopeTable::Cell* const> cells, double line, HopelessGames& found) {
  std::vector<double> games = {0};
  std::vector<double> shortfall = {0};
  for (const HopeTable::Cell* cell : cells) {
    const std::uint64_t count = total_in(*cell);
    games.push_back(games.back() + games_in(count));
    shortfall.push_back(shortfall.back() + line * games_in(count) - wins_in(count));
  }
  const auto hopeless = static_cast<std::size_t>(std::ranges::max_element(shortfall) - shortfall.begin());
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    for (int set = 0; set < kSets; ++set) {
      found.games[set] += games_in((*cells[cell])[set]);
      if (cell < hopeless) found.hopeless[set] += games_in((*cells[cell])[set]);
    }
  }

  // Any other number is possible if what lies between is within two standard errors of the line.
  double fewest = games[hopeless];
  double most = games[hopeless];
  for (std::size_t other = 0; other < games.size(); ++other) {
    const double between = std::abs(games[other] - games[hopeless]);
    if (shortfall[hopeless] - shortfall[other] > 2 * std::sqrt(between * line * (1 - line))) continue;
    fewest = std::min(fewest, games[other]);
    most = std::max(most, games[other]);
  }
  found.maybe_not += games[hopeless] - fewest;
  found.maybe_too += most - games[hopeless];
}

}  // namespace

bool HopeSample::has(std::uint64_t campaign) const { return among(campaign + 1) > among(campaign); }

std::uint64_t HopeSample::end() const { return kAllCounted + (kProfiledCampaigns - kAllCounted) * stride; }

std::uint64_t HopeSample::among(std::uint64_t campaigns) const {
  if (campaigns <= kAllCounted) return campaigns;
  const std::uint64_t later = std::min(campaigns, end()) - kAllCounted;
  const std::uint64_t period = std::uint64_t{kGroups} * stride;
  return kAllCounted + later / period * kGroups + std::min<std::uint64_t>(later % period, kGroups);
}

HopeTable::Cell& HopeTable::Stage::at(int band) {
  if (cell_numbers.empty()) cell_numbers.resize(kBands);
  if (cell_numbers[band] == 0) {
    cells.emplace_back();
    cell_numbers[band] = static_cast<std::uint16_t>(cells.size());
  }
  return cells[cell_numbers[band] - 1];
}

void HopeTable::add(const History& history, int lanes, std::span<const Row> win_parts, bool was_under_way) {
  const int players = history.players();
  const int longest = *std::max_element(history.rounds.begin(), history.rounds.begin() + lanes);
  stages_.resize(std::max<std::size_t>(stages_.size(), stage_of(longest, players) + 1));
  RoundCounter counter(history, lanes, win_parts);
  for (int round = 0; round < longest; ++round) {
    counter.begin(round);
    if (round > 0 || !was_under_way) {
      counter.count(stages_[stage_of(round, players)], 0, players);
    } else {
      for (int player = 0; player < players; ++player) counter.count(stages_[player], player, player + 1);
    }
  }
}

void HopeTable::add(const HopeTable& other) {
  stages_.resize(std::max(stages_.size(), other.stages_.size()));
  for (std::size_t number = 0; number < other.stages_.size(); ++number) {
    const Stage& more = other.stages_[number];
    for (int band = 0; band < std::ssize(more.cell_numbers); ++band) {
      if (more.cell_numbers[band] == 0) continue;
      Cell& cell = stages_[number].at(band);
      std::ranges::transform(cell, more.cells[more.cell_numbers[band] - 1], cell.begin(), std::plus());
    }
  }
}

HopelessGames HopeTable::judge(int players) const {
  const bool leading_helps = does_leading_help(stages_);
  HopelessGames found;
  for (const Stage& stage : stages_) {
    std::vector<const Cell*> worst_first;
    for (const int number : stage.cell_numbers) {
      if (number != 0) worst_first.push_back(&stage.cells[number - 1]);
    }
    if (!leading_helps) std::ranges::reverse(worst_first);
    judge_stage(worst_first, kHopelessShare / players, found);
  }
  return found;
}

}  // namespace wargauge
