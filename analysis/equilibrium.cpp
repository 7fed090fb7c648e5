#include "analysis/equilibrium.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace wargauge {
namespace {

PayoffTable average_of(std::span<const PayoffTable> tables) {
  const std::size_t size = tables.front().size();
  PayoffTable average(size, std::vector<double>(size));
  for (const PayoffTable& table : tables) {
    for (std::size_t own = 0; own < size; ++own) {
      for (std::size_t other = 0; other < size; ++other)
        average[own][other] += table[own][other] / static_cast<double>(tables.size());
    }
  }
  return average;
}

// The mix of just those strategies against which they all do equally well, if there is one.
std::optional<MixWeights> level_mix(const PayoffTable& payoffs, const std::vector<std::size_t>& strategies) {
  const auto size = std::ssize(strategies);
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(size + 1, size + 1);
  for (Eigen::Index own = 0; own < size; ++own) {
    for (Eigen::Index other = 0; other < size; ++other)
      sums(own, other) = payoffs[strategies[own]][strategies[other]];
    sums(own, size) = -1;
    sums(size, own) = 1;
  }
  const Eigen::FullPivLU<Eigen::MatrixXd> solver(sums);
  if (!solver.isInvertible()) return std::nullopt;
  const Eigen::VectorXd weights = solver.solve(Eigen::VectorXd::Unit(size + 1, size));
  if (weights.head(size).minCoeff() <= 0) return std::nullopt;
  MixWeights mix(payoffs.size());
  for (Eigen::Index own = 0; own < size; ++own) mix[strategies[own]] = weights[own];
  return mix;
}

}  // namespace

double gain_by_leaving(const PayoffTable& payoffs, const MixWeights& mix) {
  std::vector<double> wins(payoffs.size());
  std::ranges::transform(payoffs, wins.begin(), [&mix](const std::vector<double>& row) {
    return std::inner_product(row.begin(), row.end(), mix.begin(), 0.0);
  });
  return std::ranges::max(wins) - std::inner_product(wins.begin(), wins.end(), mix.begin(), 0.0);
}

// Every set of strategies is tried in turn.
MixWeights steadiest_mix(std::span<const PayoffTable> tables, const MixWeights& near) {
  constexpr double kPriceOfStrategy = 0.003;
  constexpr double kPriceOfMoving = 0.001;
  constexpr double kPriceOfOneSeat = 0.01;  // its table has half the campaigns of the average's
  const PayoffTable average = average_of(tables);
  MixWeights best;
  double least = HUGE_VAL;
  const auto consider = [&](const PayoffTable& table, const std::vector<std::size_t>& strategies,
                            double extra) {
    const std::optional<MixWeights> mix = level_mix(table, strategies);
    if (!mix) return;
    double price = gain_by_leaving(average, *mix);
    for (const PayoffTable& seat : tables)
      price = std::max(price, gain_by_leaving(seat, *mix) - kPriceOfOneSeat);
    price += extra + kPriceOfStrategy * static_cast<double>(strategies.size());
    for (std::size_t i = 0; i < near.size(); ++i) price += kPriceOfMoving * std::abs((*mix)[i] - near[i]);
    if (price >= least) return;
    least = price;
    best = *mix;
  };
  for (unsigned set = 1; set < 1U << near.size(); ++set) {
    std::vector<std::size_t> strategies;
    for (std::size_t i = 0; i < near.size(); ++i) {
      if ((set >> i & 1U) != 0) strategies.push_back(i);
    }
    consider(average, strategies, 0);
    for (std::size_t seat = 0; tables.size() > 1 && seat < tables.size(); ++seat)
      consider(tables[seat], strategies, kPriceOfOneSeat);
  }
  return best;
}

}  // namespace wargauge
