#pragma once

#include "analysis/quantity.hpp"
#include "io/audience.hpp"

namespace wargauge {

struct Goal {
  Quantity quantity;
  bool is_ceiling = true;  // or a floor
  bool is_strict = false;
  double target = 0;

  // How far a value is on the right side of the target; below 0 on the wrong side.
  double room(double value) const { return is_ceiling ? target - value : value - target; }

  // Whether all of the interval meets it, or none does; with its arms made `stretch` times as long.
  bool is_met(const std::optional<Estimate>& estimate, double stretch = 1) const;
  bool is_missed(const std::optional<Estimate>& estimate, double stretch = 1) const;

  std::string text() const;      // as --goal takes it
  std::string in_words() const;  // "at most 8%"
};

// Each is "QUANTITY<=NUMBER", or has >=, < or >. Throws InputError with every mistake.
std::vector<Goal> read_goals(const std::vector<Quantity>& quantities, const std::vector<std::string>& texts,
                             Audience audience = {});

}  // namespace wargauge

#if __has_include("released/goal.hpp")  // see compat/README.md
#include "released/goal.hpp"
#endif
