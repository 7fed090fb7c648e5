#pragma once

#include <algorithm>
#include <tuple>

#include "sim/history.hpp"

namespace wargauge::test {

inline bool are_same(const std::vector<Standing>& told, const std::vector<Standing>& measured) {
  const auto parts = [](const Standing& one) {
    return std::tuple(one.condition, one.result, one.holdings, one.out);
  };
  return std::ranges::equal(told, measured, {}, parts, parts);
}

}  // namespace wargauge::test
