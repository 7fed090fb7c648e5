// Skills and battle odds, from a log of real games.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/fit/davidson.hpp"
#include "io/csv_writer.hpp"

namespace wargauge {

struct FitOptions {
  std::optional<double> prior_sd = 1;  // of the skills; none for maximum likelihood
  bool attacker_edge = true;
};

struct Fit {
  GameLog log;
  FitOptions options;
  FitTerms terms;  // with no `draw` if no game was drawn, and no `strength` if strengths never differ
  std::vector<std::string> notes;

  // False if the interval is too wide to say even whether strength helps, or whether it decides everything.
  bool knows_strength() const;

  // How much the players' true skills vary: a standard deviation, allowing for the errors of the estimates.
  double skill_spread() const;

  // By player: standard deviations of independent errors that make the gaps in skill as doubtful as they are.
  std::vector<double> skill_doubts() const;
};

// Throws InputError if there is no prior, and the games alone give no answer.
Fit fit_games(GameLog log, const FitOptions& options, int threads = 1);

std::string fit_csv(const Fit& fit, CsvStyle style);

}  // namespace wargauge
