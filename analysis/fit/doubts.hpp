// What a log cannot tell, in a club organiser's words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/fit/davidson.hpp"

namespace wargauge {

// Neither part ends in a full stop.
struct Doubt {
  std::string cause;
  std::string with_prior;  // what the prior makes of it
};

// Each of these leaves no answer without a prior.
std::vector<Doubt> find_doubts(const GameLog& log, const FitModel& model);

// A note, if the order of the two names can say nothing of an edge.
std::optional<std::string> why_no_edge(const GameLog& log);

// Lesser things: terms that were left out, and signs of slips in typing.
std::vector<std::string> remarks_on(const GameLog& log, const FitModel& model);

// "Ann, Bo and Cy", with only the first few of a long list.
std::string some_names(const std::vector<std::string>& names);

}  // namespace wargauge
