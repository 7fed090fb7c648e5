// A least-squares response surface for each measure. docs/reference/methods.md has the reasoning.
#pragma once

#include "analysis/sweep/survey.hpp"

namespace wargauge {

struct Effect {
  double share = 0;  // of the measure's variance that the surface cannot explain without this parameter

  // From a number's lowest value to its highest, or between the choices furthest apart.
  Value from;
  Value to;
  double change = 0;
};

struct Surface {
  struct Quality {
    double r_squared = 0;     // adjusted for the number of terms
    double typical_miss = 0;  // the residuals' standard deviation
    double spare_points = 0;  // beyond those that it takes to fix the terms
  };

  std::vector<Effect> effects;     // by factor
  std::optional<Quality> quality;  // none if it passes through every point only because they are so few
};

// By measure: none for one that does not vary, or has too few points to tell the parameters apart.
std::vector<std::optional<Surface>> fit_surfaces(const Survey& survey, const Points& played);

}  // namespace wargauge
