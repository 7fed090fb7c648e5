// What a sweep finds, in a form that needs neither the rules nor the engine.
#pragma once

#include <array>
#include <functional>

#include "analysis/estimate.hpp"
#include "sim/measures.hpp"

namespace wargauge {

// With k parameters, the points of a sobol design come in samples of k + 2: A, B, then A with each parameter
// in turn taken from B.
enum class Design { grid, lhs, sobol };
inline constexpr std::array kDesignNames = {"grid", "lhs", "sobol"};

struct Factor {
  std::string key;
  ValueKind kind = ValueKind::whole;
};

struct SweepOutline {
  std::string name;
  std::string assumptions;
  Design design = Design::grid;
  std::uint64_t points = 0;  // once it is complete
  std::vector<Factor> factors;
  std::vector<Measure> measures;
  std::vector<std::string> shown;  // the measures that the terminal dwells on
};

struct Point {
  std::uint64_t number = 0;
  std::vector<Value> values;  // by factor
  Results results;
  std::string skipped;  // why; empty if it was played
};

// Shows each point to its argument, in order of number. Every call gives the same points.
using Points = std::function<void(const std::function<void(const Point&)>&)>;

// Leaves out of both the seats' measures that are neither always reported nor `named`.
void keep_reported(SweepOutline& outline, Points& points, const std::vector<std::string>& named);

}  // namespace wargauge
