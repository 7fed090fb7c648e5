// A fit, as a rule file with which a club simulates itself.
#pragma once

#include <string>
#include <vector>

#include "analysis/fit/fit.hpp"
#include "models/registry.hpp"

namespace wargauge {

struct FittedRules {
  std::string text;
  std::vector<std::string> notes;  // whatever had to be changed or left out; the text has them too
  bool doubts_skills = false;      // the players have a skill_doubt
};

// A file that changes `base` by as much of the fit as those rules can take. `first_line` names them.
FittedRules fitted_rules(const Registry& registry, const Rules& base, const std::string& first_line,
                         const Fit& fit);

}  // namespace wargauge
