#include "analysis/fit/davidson.hpp"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>
#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/fit/gap_variances.hpp"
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

// With no more players, the likeliest terms are off by at most about a quarter of their standard errors.
constexpr int kMostPlayersAtPeak = 20;

// Gauss-Hermite quadrature: points of a standard normal, and their weights.
constexpr std::array<std::pair<double, double>, 5> kNormalNodes = {{{-2.8569700138728, 0.0112574113277},
                                                                    {-1.3556261799743, 0.2220759220056},
                                                                    {0, 0.5333333333334},
                                                                    {1.3556261799743, 0.2220759220056},
                                                                    {2.8569700138728, 0.0112574113277}}};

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
    Sparse curvature;   // minus the second derivatives
    Array information;  // by matchup: what its games say of its x, as 1 / variance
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

  // From here on each game is averaged over the doubt about its gap in skill, which has these variances.
  void blur(const Array& variances) { blur_ = variances.sqrt(); }

  void set_skill_precision(int players, double precision) {
    for (int player = 0; player < players; ++player) prior_.coeffRef(player, player) = precision;
  }

  Slope slope_at(const Vector& terms) const {
    const Array lead = lead_ * terms;
    const Array tie = tie_ * terms;
    const Array none = Array::Zero(lead.size());
    Games sum{0, none, none, none, none, none};
    if (blur_.size() == 0) {
      add_games(lead, tie, 1, sum);
    } else {
      for (const auto& [node, weight] : kNormalNodes) add_games(lead + node * blur_, tie, weight, sum);
    }
    const auto across = sum.cross_bend.matrix().asDiagonal();
    const Sparse by_lead = sum.lead_bend.matrix().asDiagonal() * lead_ + across * tie_;
    const Sparse by_tie = across * lead_ + sum.tie_bend.matrix().asDiagonal() * tie_;
    const Vector pull = prior_ * terms;
    return {sum.height - terms.dot(pull) / 2,
            lead_.transpose() * sum.lead_slope.matrix() + tie_.transpose() * sum.tie_slope.matrix() - pull,
            Sparse(lead_.transpose()) * by_lead + Sparse(tie_.transpose()) * by_tie + prior_, sum.lead_bend};
  }

 private:
  // The log-likelihood, and each matchup's part in its derivatives.
  struct Games {
    double height;
    Array lead_slope;
    Array tie_slope;
    Array lead_bend;
    Array tie_bend;
    Array cross_bend;
  };

  void add_games(const Array& lead, const Array& tie, double weight, Games& sum) const {
    const Array half = lead / 2;
    const Array top = half.abs().max(tie);  // so that nothing overflows
    const Array win_weight = (half - top).exp();
    const Array loss_weight = (-half - top).exp();
    const Array tie_weight = (has_draws_ ? 1.0 : 0.0) * (tie - top).exp();
    const Array total = win_weight + loss_weight + tie_weight;
    const Array win = win_weight / total;
    const Array loss = loss_weight / total;
    const Array draw = tie_weight / total;
    const Array games = wins_ + draws_ + losses_;
    sum.height += weight * ((wins_ - losses_) * half + draws_ * tie - games * (top + total.log())).sum();
    sum.lead_slope += weight * (wins_ - losses_ - games * (win - loss)) / 2;
    sum.tie_slope += weight * (draws_ - games * draw);
    sum.lead_bend += weight * games * (win * loss + draw * (win + loss) / 4);
    sum.tie_bend += weight * games * draw * (win + loss);
    sum.cross_bend += weight * games * draw * (loss - win) / 2;
  }

  bool has_draws_;
  Array wins_;  // by matchup
  Array draws_;
  Array losses_;
  Sparse lead_;   // from the terms to each matchup's x
  Sparse tie_;    // and to its log-weight of a draw
  Sparse prior_;  // 1 / variance, on the diagonal
  Array blur_;    // by matchup: a standard deviation of its x; empty for none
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

// The likeliest skills explain too much of each result, which leaves the edge, `strength` and `draw` too low.
// More players do not cure that, since each brings a skill. So those terms are found again, with the skills
// averaged out by a Gaussian variational approximation. How far they move depends on the spread of skill, so
// that is learnt as well, and its own error is added to theirs.
class SharedTerms {
 public:
  SharedTerms(Posterior posterior, const GameLog& log, double prior_sd, Vector peak)
      : posterior_(std::move(posterior)),
        gaps_(log),
        players_(log.player_count()),
        expected_(std::log(prior_sd)),
        terms_(std::move(peak)),
        here_(posterior_.slope_at(terms_)) {}

  // Replaces those that follow the skills in `terms`, and returns the spread.
  SkillSpread correct(std::vector<FitTerm>& terms) {
    constexpr double kNudge = 0.1;
    const double spread = find_spread();
    const double pull = pull_on(spread);
    for (Eigen::Index index = players_; index < terms_.size(); ++index) {
      const double variance = solve(here_.curvature, Vector::Unit(terms_.size(), index), 1e-6)[index];
      terms[index] = {terms_[index], std::sqrt(variance)};
    }
    settle_at(spread + kNudge);
    const double error =
        1 / std::sqrt(std::max(kSpreadPrecision, (pull - pull_on(spread + kNudge)) / kNudge));
    for (Eigen::Index index = players_; index < terms_.size(); ++index) {
      FitTerm& term = terms[index];
      term.std_error = std::hypot(term.std_error, (terms_[index] - term.estimate) / kNudge * error);
    }
    const FitTerm as_log{spread, error};
    return {std::exp(spread), std::exp(as_log.low()), std::exp(as_log.high())};
  }

 private:
  // A spread is the log of the skills' standard deviation. Beforehand, it is within a factor of 4 of the
  // prior's.
  static constexpr double kSpreadPrecision = 2;
  static constexpr double kWidestSpread = 2;
  static constexpr int kMostSteps = 60;

  // By Fisher scoring. It leaves the terms settled there.
  double find_spread() {
    double spread = std::min(expected_, 0.0);
    double longest = 0.5;
    double last = 0;
    for (int count = 0;; ++count) {
      settle_at(spread);
      double information = kSpreadPrecision;
      for (const double share : gaps_.shares_learnt()) information += 2 * share * share;
      const double wanted = pull_on(spread) / information;
      if (wanted * last < 0) longest = std::abs(last) / 2;
      last = std::min(std::clamp(wanted, -longest, longest), kWidestSpread - spread);
      if (std::abs(last) < 0.003 || count == kMostSteps) return spread;
      spread += last;
    }
  }

  // The slope of the log of its posterior.
  double pull_on(double spread) const {
    double pull = terms_.head(players_).squaredNorm() * std::exp(-2 * spread);
    for (const double share : gaps_.shares_learnt()) pull -= share;
    return pull - kSpreadPrecision * (spread - expected_);
  }

  // Newton's method, in turn with the variances. A step that moves no log-odds by more than 1 gains height.
  void settle_at(double spread) {
    const double precision = std::exp(-2 * spread);
    posterior_.set_skill_precision(players_, precision);
    Array variances(here_.information.size());
    for (int count = 0; count < kMostSteps; ++count) {
      gaps_.update({here_.information.data(), static_cast<std::size_t>(variances.size())}, precision);
      for (Eigen::Index row = 0; row < variances.size(); ++row) variances[row] = gaps_.of_matchup(row);
      posterior_.blur(variances);
      here_ = posterior_.slope_at(terms_);
      const Vector step = solve(here_.curvature, here_.gradient, 1e-6);
      if (!step.allFinite()) return;
      const double reach = posterior_.reach(step);
      terms_ += step / std::max(1.0, reach);
      if (count > 0 && reach < 0.003) return;
    }
  }

  Posterior posterior_;
  GapVariances gaps_;
  int players_;
  double expected_;  // spread
  Vector terms_;
  Posterior::Slope here_;
};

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
  if (model.prior_sd && players > kMostPlayersAtPeak)
    found.spread = SharedTerms(posterior, log, *model.prior_sd, *peak).correct(terms);
  if (model.attacker_edge) found.attacker_edge = *next++;
  if (model.draw) found.draw = *next++;
  if (model.strength) found.strength = *next;
  return found;
}

}  // namespace wargauge
