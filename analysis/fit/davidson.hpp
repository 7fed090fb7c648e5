// Bradley-Terry with Davidson's ties. A win, a loss and a draw have the odds e^(x/2) : e^(-x/2) : e^draw,
// where
//
//     x = attacker's skill - defender's skill + attacker_edge + strength * ln(ratio of their strengths)
#pragma once

#include <optional>
#include <vector>

#include "analysis/fit/game_log.hpp"

namespace wargauge {

// Which terms there are besides the skills. Without `draw`, no game is drawn.
struct FitModel {
  bool attacker_edge = false;
  bool draw = false;
  bool strength = false;
  std::optional<double> prior_sd;  // of the skills; none for maximum likelihood
};

struct FitTerm {
  double estimate = 0;
  double std_error = 0;

  // Of the 95% interval.
  double margin() const { return 1.959964 * std_error; }
  double low() const { return estimate - margin(); }
  double high() const { return estimate + margin(); }
};

// The standard deviation of the players' true skills, with its 95% interval.
struct SkillSpread {
  double estimate = 0;
  double low = 0;
  double high = 0;
};

struct FitTerms {
  std::vector<FitTerm> skills;  // each against the mean of the group that games link it to
  std::optional<FitTerm> attacker_edge;
  std::optional<FitTerm> draw;
  std::optional<FitTerm> strength;
  std::optional<SkillSpread> spread = {};  // only with a prior, and over 20 players
};

// The likeliest terms, with errors from the curvature there. None if the likelihood grows without end. With
// no prior, the players must be one group and no term confounded (see schedule.hpp). With one, and over 20
// players, the terms after the skills are averaged over all that the skills may be.
std::optional<FitTerms> solve_davidson(const GameLog& log, const FitModel& model, int threads);

}  // namespace wargauge
