#pragma once

#include <string>
#include <vector>

#include "report/verdict.hpp"

namespace wargauge {

struct Finding {
  std::string conclusion;
  std::string evidence;
};

inline std::vector<Finding> find_verdict(const Shape& shape, const Tally& rules, const Tally* control) {
  const PlayedVariant variant(shape, rules, control);
  std::vector<Finding> findings;
  for (const Answer& answer : verdict_in_words(variant, assess(variant))) {
    std::string& evidence = findings.emplace_back(Finding{answer.conclusion, ""}).evidence;
    for (const std::string& paragraph : answer.evidence)
      evidence += (evidence.empty() ? "" : " ") + paragraph;
  }
  return findings;
}

}  // namespace wargauge
