#include "analysis/fit/davidson.hpp"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>
#include <algorithm>
#include <cmath>

#include "analysis/fit/schedule.hpp"
#include "sim/threads.hpp"

namespace wargauge {
namespace {

using Array = Eigen::ArrayXd;
using Vector = Eigen::VectorXd;
using Sparse = Eigen::SparseMatrix<double>;

// The priors of the other terms. A wider prior for the skills widens them in proportion.
constexpr double kEdgeSd = 1;
constexpr double kDrawSd = 3;
constexpr double kStrengthSd = 4;

// By conjugate gradients. Opponents are well mixed, so a few steps suffice, while a Cholesky factor would
// fill in.
Vector solve(const Sparse& matrix, const Vector& right_side, double tolerance) {
  Eigen::ConjugateGradient<Sparse, Eigen::Lower | Eigen::Upper> solver(matrix);
  solver.setTolerance(tolerance).setMaxIterations(100 + 10 * matrix.rows());
  return solver.solve(right_side);
}

// The log of likelihood times prior. Its terms are the skills, then those of edge, draw and strength that the
// model has.
class Posterior {
 public:
  struct Slope {
    double height;
    Vector gradient;
    Sparse curvature;  // minus the second derivatives
  };

  Posterior(const GameLog& log, const FitModel& model)
      : has_draws_(model.draw), wins_(std::ssize(log.matchups)), draws_(wins_.size()), losses_(wins_.size()) {
    std::vector<double> precisions(log.players.size(), model.prior_sd ? std::pow(*model.prior_sd, -2) : 0);
    // Only differences of skill matter, so without a prior one player is held at 0, which changes none of
    // them.
    if (!model.prior_sd) precisions[0] = 1;
    const auto add_term = [&](bool wanted, double sd) {
      if (wanted)
        precisions.push_back(model.prior_sd ? std::pow(sd * std::max(1.0, *model.prior_sd), -2) : 0);
      return static_cast<int>(precisions.size()) - 1;
    };
    const int edge = add_term(model.attacker_edge, kEdgeSd);
    const int draw = add_term(model.draw, kDrawSd);
    const int strength = add_term(model.strength, kStrengthSd);
    prior_ = Eigen::Map<Vector>(precisions.data(), std::ssize(precisions)).asDiagonal();

    std::vector<Eigen::Triplet<double>> leads;
    std::vector<Eigen::Triplet<double>> ties;
    for (int row = 0; row < wins_.size(); ++row) {
      const Matchup& matchup = log.matchups[row];
      wins_[row] = static_cast<double>(matchup.score.wins);
      draws_[row] = static_cast<double>(matchup.score.draws);
      losses_[row] = static_cast<double>(matchup.score.losses);
      leads.emplace_back(row, matchup.attacker, 1);
      leads.emplace_back(row, matchup.defender, -1);
      if (model.attacker_edge) leads.emplace_back(row, edge, 1);
      if (model.strength) leads.emplace_back(row, strength, matchup.advantage);
      if (model.draw) ties.emplace_back(row, draw, 1);
    }
    lead_.resize(wins_.size(), size());
    lead_.setFromTriplets(leads.begin(), leads.end());
    tie_.resize(wins_.size(), size());
    tie_.setFromTriplets(ties.begin(), ties.end());
  }

  Eigen::Index size() const { return prior_.rows(); }

  // The most that a step changes the log-odds of any game.
  double reach(const Vector& step) const {
    return std::max((lead_ * step).lpNorm<Eigen::Infinity>(), (tie_ * step).lpNorm<Eigen::Infinity>());
  }

  Slope slope_at(const Vector& terms) const {
    const Array half = lead_ * terms / 2;
    const Array tie = tie_ * terms;
    const Array top = half.abs().max(tie);  // so that nothing overflows
    const Array tie_weight = (has_draws_ ? 1.0 : 0.0) * (tie - top).exp();
    const Array log_total = top + ((half - top).exp() + (-half - top).exp() + tie_weight).log();
    const Array win = (half - log_total).exp();
    const Array loss = (-half - log_total).exp();
    const Array draw = tie_weight * (top - log_total).exp();
    const Array games = wins_ + draws_ + losses_;

    const Vector lead_slope = (wins_ - losses_ - games * (win - loss)) / 2;
    const Vector tie_slope = draws_ - games * draw;
    const Vector lead_bend = games * (win * loss + draw * (win + loss) / 4);
    const Vector tie_bend = games * draw * (win + loss);
    const Vector cross_bend = games * draw * (loss - win) / 2;
    const Sparse by_lead = lead_bend.asDiagonal() * lead_ + cross_bend.asDiagonal() * tie_;
    const Sparse by_tie = cross_bend.asDiagonal() * lead_ + tie_bend.asDiagonal() * tie_;
    const Vector pull = prior_ * terms;
    return {((wins_ - losses_) * half + draws_ * tie - games * log_total).sum() - terms.dot(pull) / 2,
            lead_.transpose() * lead_slope + tie_.transpose() * tie_slope - pull,
            Sparse(lead_.transpose()) * by_lead + Sparse(tie_.transpose()) * by_tie + prior_};
  }

 private:
  bool has_draws_;
  Array wins_;  // by matchup
  Array draws_;
  Array losses_;
  Sparse lead_;   // from the terms to each matchup's x
  Sparse tie_;    // and to its log-weight of a draw
  Sparse prior_;  // 1 / variance, on the diagonal
};

// Newton's method, with each step cut short until it gains height.
std::optional<Vector> find_peak(const Posterior& posterior, bool has_prior) {
  constexpr int kMostSteps = 200;
  constexpr double kLongestReach = 5;
  constexpr double kNoGain = 1e-9;
  Vector terms = Vector::Zero(posterior.size());
  Posterior::Slope here = posterior.slope_at(terms);
  for (int count = 0; count < kMostSteps; ++count) {
    Vector step = solve(here.curvature, here.gradient, 1e-10);
    if (!step.allFinite()) break;
    const double reach = posterior.reach(step);
    if (step.dot(here.gradient) < kNoGain) {
      // Long strides that gain nothing are on the way to infinity.
      if (!has_prior && reach > 0.1) break;
      return terms + step;
    }
    if (reach > kLongestReach) step *= kLongestReach / reach;
    const double rounding = 1e-12 * (1 + std::abs(here.height));
    const double least = here.height - rounding;
    for (here = posterior.slope_at(terms + step); here.height < least;
         here = posterior.slope_at(terms + step))
      step /= 2;
    terms += step;
  }
  return std::nullopt;
}

}  // namespace

std::optional<FitTerms> solve_davidson(const GameLog& log, const FitModel& model, int threads) {
  const Posterior posterior(log, model);
  const std::optional<Vector> peak = find_peak(posterior, model.prior_sd.has_value());
  if (!peak) return std::nullopt;

  const Sparse curvature = posterior.slope_at(*peak).curvature;
  const int players = log.player_count();
  const Schedule schedule = examine_schedule(log, model.attacker_edge);
  std::vector<const PlayerGroup*> group_of(players);
  for (const PlayerGroup& group : schedule.groups) {
    for (const int player : group) group_of[player] = &group;
  }
  std::vector<FitTerm> terms(posterior.size());
  const auto measure = [&](Eigen::Index index) {
    Vector contrast = Vector::Unit(posterior.size(), index);
    if (index < players) {
      for (const int player : *group_of[index])
        contrast[player] -= 1.0 / static_cast<double>(group_of[index]->size());
    }
    // The error of a variance found this way goes with the square of the tolerance.
    terms[index] = {contrast.dot(*peak), std::sqrt(contrast.dot(solve(curvature, contrast, 1e-6)))};
  };
  for_each_on(threads)(terms.size(),
                       [&measure](std::size_t index) { measure(static_cast<Eigen::Index>(index)); });

  auto next = terms.begin() + players;
  FitTerms found{{terms.begin(), next}};
  if (model.attacker_edge) found.attacker_edge = *next++;
  if (model.draw) found.draw = *next++;
  if (model.strength) found.strength = *next;
  return found;
}

}  // namespace wargauge
