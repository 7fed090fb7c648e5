// What one set of rules does, in plain words.
#pragma once

#include <string>
#include <vector>

#include "analysis/questions.hpp"

namespace wargauge {

struct Answer {
  std::string conclusion;
  std::vector<std::string> evidence;  // paragraphs
  int gravity = 0;                    // of a plain fault; a short screen keeps the evidence for the gravest
  bool hangs = false;                 // on the players, or on a reading of the rules
};

class WayRanges;

// How the spliced baseline is spoken of.
constexpr const char* kByLuck = "by luck and skill alone";

std::string_view harshness_in_words(Excess excess);

// How much of `whole` its part through the odds of battle is, in a sentence. Empty if that is not known.
std::string odds_in_words(const Estimate& whole, const std::optional<Estimate>& through_odds);

// The system's own question and figures, and then the other questions. A bare figure has no conclusion.
std::vector<Answer> verdict_in_words(const PlayedVariant& variant,
                                     const std::vector<Assessment>& assessments);

// The same, but led by those that hold in every way.
std::vector<Answer> verdict_in_words(const PlayedVariant& variant, const std::vector<Assessment>& assessments,
                                     const WayRanges& ranges);

}  // namespace wargauge

#if __has_include("released/verdict.hpp")  // see compat/README.md
#include "released/verdict.hpp"
#endif
