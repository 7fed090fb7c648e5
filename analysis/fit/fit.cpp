#include "analysis/fit/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/fit/doubts.hpp"
#include "analysis/fit/schedule.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

[[noreturn]] void refuse(const std::vector<Doubt>& doubts) {
  std::string text = "with --prior-sd none, this log has no answer:\n";
  for (const Doubt& doubt : doubts) text += fmt::format("  {}\n", doubt.cause);
  throw InputError(text + "Leave out --prior-sd none, and a mild prior fills the gap");
}

std::optional<std::string> advice_on_prior(const FitTerms& terms, const FitOptions& options) {
  constexpr double kCloseEnough = 1.25;  // as a ratio
  if (!terms.spread || !options.prior_sd) return std::nullopt;
  const auto [spread, low, high] = *terms.spread;
  const double prior = *options.prior_sd;
  if (prior >= std::min(low, spread / kCloseEnough) && prior <= std::max(high, spread * kCloseEnough))
    return std::nullopt;
  return fmt::format(
      "these players' skills seem to vary {} than the prior has it, so theirs would be truer with --prior-sd "
      "{}",
      spread > prior ? "more" : "less", to_digits(spread, 2));
}

}  // namespace

bool Fit::knows_strength() const {
  constexpr double kWidestMargin = 3;
  return terms.strength && (terms.strength->margin() < kWidestMargin || terms.strength->low() > 0);
}

double Fit::skill_spread() const {
  // A prior draws the estimates together; without one, luck scatters them.
  const double sign = options.prior_sd ? 1 : -1;
  double sum = 0;
  for (const FitTerm& skill : terms.skills)
    sum += skill.estimate * skill.estimate + sign * skill.std_error * skill.std_error;
  return std::sqrt(std::max(0.0, sum) / (log.player_count() - 1));
}

// If errors are independent, with variances d, then a skill less the mean of n has the variance
// d (1 - 2 / n) + sum of all d / n^2. This solves that for d.
std::vector<double> Fit::skill_doubts() const {
  std::vector<double> doubts(log.players.size());
  const auto variance_of = [this](int player) { return std::pow(terms.skills[player].std_error, 2); };
  for (const PlayerGroup& group : examine_schedule(log, false).groups) {
    const auto size = static_cast<double>(group.size());
    double sum = 0;
    for (const int player : group) sum += variance_of(player);
    for (const int player : group) {
      const double own =
          group.size() <= 2 ? sum : (variance_of(player) - sum / size / (size - 1)) * size / (size - 2);
      doubts[player] = std::sqrt(std::max(0.0, own));
    }
  }
  return doubts;
}

Fit fit_games(GameLog log, const FitOptions& options, int threads) {
  const std::optional<std::string> no_edge = options.attacker_edge ? why_no_edge(log) : std::nullopt;
  const FitModel model{
      .attacker_edge = options.attacker_edge && !no_edge,
      .draw = log.attackers.draws > 0,
      .strength = std::ranges::any_of(log.matchups, [](const Matchup& one) { return one.advantage != 0; }),
      .prior_sd = options.prior_sd};
  const std::vector<Doubt> doubts = find_doubts(log, model);
  if (!options.prior_sd && !doubts.empty()) refuse(doubts);
  std::optional<FitTerms> terms = solve_davidson(log, model, threads);
  if (!terms && options.prior_sd)
    throw std::runtime_error("the fit did not settle. Try a smaller --prior-sd");
  if (!terms) {
    refuse(
        {{"some mix of skill, edge and strength explains results with no upset at all, so the games cannot "
          "tell "
          "how large it is"}});
  }

  std::vector<std::string> notes = log.notes;
  if (no_edge) notes.push_back(*no_edge);
  for (const Doubt& doubt : doubts) notes.push_back(fmt::format("{}. {}", doubt.cause, doubt.with_prior));
  if (const auto advice = advice_on_prior(*terms, options)) notes.push_back(*advice);
  std::ranges::move(remarks_on(log, model), std::back_inserter(notes));
  return {std::move(log), options, std::move(*terms), std::move(notes)};
}

std::string fit_csv(const Fit& fit, CsvStyle style) {
  CsvWriter csv({"term", "estimate", "std_error"}, style);
  const auto write = [&csv](const std::string& name, const std::optional<FitTerm>& term) {
    constexpr double kRounding = 1e-14;
    if (term)
      csv.text(name).real(std::abs(term->estimate) < kRounding ? 0 : term->estimate).real(term->std_error);
  };
  for (int player = 0; player < fit.log.player_count(); ++player)
    write("skill:" + fit.log.players[player].name, fit.terms.skills[player]);
  write("attacker_edge", fit.terms.attacker_edge);
  write("draw", fit.terms.draw);
  write("strength", fit.terms.strength);
  return std::move(csv).finish();
}

}  // namespace wargauge
