#include "sim/hope_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "sim/scores.hpp"

namespace wargauge {
namespace {

// Gaps are told apart to one part in sixteen, so whole ones up to 32 each have a band.
constexpr int kDroppedBits = 19;
constexpr int band_size(float gap) { return (std::bit_cast<std::int32_t>(gap) & 0x7FFFFFFF) >> kDroppedBits; }
constexpr int kLevelSize = band_size(0x1p-12F);
constexpr int kLevelBand = band_size(0x1p40F) - kLevelSize;
constexpr int kBands = 2 * kLevelBand + 1;

int band_of_gap(float gap) {
  const int size = std::clamp(band_size(gap) - kLevelSize, 0, kLevelBand);
  return kLevelBand + (gap < 0 ? -size : size);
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

// At the end of `round`, by player. Those who are out are nobody's rival.
template <class Amount, class HoldingsOf>
void find_gaps(const History& history, int round, const HoldingsOf& holdings_of, std::span<Row> bands) {
  constexpr Amount kNothing = std::is_integral_v<Amount> ? Amount{-1} : std::numeric_limits<Amount>::lowest();
  RowOf<Amount> most;
  most.fill(kNothing);
  RowOf<Amount> next_most = most;
  for (int player = 0; player < history.players(); ++player) {
    const RowOf<Amount> holdings = holdings_of(player);
    const Row out = history.at(round, player).out;
    for (int lane = 0; lane < kBlock; ++lane) {
      const Amount held = out[lane] != 0 ? kNothing : holdings[lane];
      next_most[lane] = std::max(next_most[lane], std::min(most[lane], held));
      most[lane] = std::max(most[lane], held);
    }
  }
  for (int player = 0; player < history.players(); ++player) {
    const RowOf<Amount> holdings = holdings_of(player);
    Row found;
    for (int lane = 0; lane < kBlock; ++lane) {
      const Amount second = next_most[lane];
      const Amount first = most[lane];
      const Amount rival = holdings[lane] == first ? second : first;
      found[lane] = static_cast<std::int16_t>(band_of_gap(static_cast<float>(holdings[lane] - rival)));
    }
    bands[player] = found;
  }
}

void find_bands(const History& history, int round, std::span<Row> bands) {
  if (!history.is_exact()) {
    return find_gaps<std::int16_t>(
        history, round, [&](int player) { return history.at(round, player).holdings; }, bands);
  }
  const auto holdings_of = [&](int player) {
    RowOf<double> held{};
    for (int lane = 0; lane < kBlock; ++lane) {
      if (round < history.rounds[lane]) held[lane] = history.holdings(round, player, lane);
    }
    return held;
  };
  find_gaps<double>(history, round, holdings_of, bands);
}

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

HopeTable::Cell& HopeTable::Stage::at(int band) {
  cell_numbers.resize(kBands);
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
  std::array<Row, kMaxPlayers> bands;
  for (Row& row : std::span(bands).first(players)) row.fill(kLevelBand);
  for (int round = 0; round < longest; ++round) {
    if (round > 0) find_bands(history, round - 1, bands);
    for (int player = 0; player < players; ++player) {
      Stage& stage = stages_[round == 0 && was_under_way ? player : stage_of(round, players)];
      stage.cell_numbers.resize(kBands);
      const Row& results = history.at(round, player).result;
      for (int lane = 0; lane < lanes; ++lane) {
        if (static_cast<Result>(results[lane]) == Result::idle) continue;
        const int band = bands[player][lane];
        const int number = stage.cell_numbers[band];
        Cell& cell = number != 0 ? stage.cells[number - 1] : stage.at(band);
        cell[static_cast<unsigned>(lane) % kSets] += kOneGame + win_parts[player][lane];
      }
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
