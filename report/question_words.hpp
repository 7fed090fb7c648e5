// How sentences speak of each of the verdict's questions.
#pragma once

#include <string>

#include "analysis/questions.hpp"

namespace wargauge {

struct QuestionWords {
  std::string claim;     // completes "Whether ..."
  std::string sentence;  // with {} for its figure

  // What a change does, if it lowers or raises that figure. Harshness has verdicts of its own instead.
  std::string lowers = {};
  std::string raises = {};
};

// For harshness, the shape must have a headline. Elimination counts campaigns, unless it `counts_players`.
QuestionWords words_of(Question question, const Shape& shape, bool counts_players = false);

}  // namespace wargauge
