#pragma once

#include <algorithm>
#include <tuple>

#include <cmath>
#include <optional>
#include "sim/history.hpp"

namespace wargauge::test {

inline bool are_same(const std::vector<ExactStanding>& told, const std::vector<ExactStanding>& measured) {
  const auto parts = [](const ExactStanding& one) {
    return std::tuple(std::isnan(one.condition) ? std::nullopt : std::optional(one.condition), one.result,
                      one.holdings, one.out);
  };
  return std::ranges::equal(told, measured, {}, parts, parts);
}

}  // namespace wargauge::test
