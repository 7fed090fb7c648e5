// The designer's own formulas, worked out before play for every input that can arise.
#pragma once

#include <mutex>
#include <unordered_map>

#include "models/campaigns/hott/morale.hpp"
#include "models/lua/formula.hpp"

namespace wargauge::hott {

class Formulas {
 public:
  // Throws InputError for those that fail.
  Formulas(const Rules& rules, const Config& config);

  // Each of these is for a formula that is given.

  int break_point(int own, int other) const { return break_points_[own][other]; }

  static constexpr int kWinterRow = 32;  // the step from one number of provinces to the next
  int winter_gain(int provinces, int morale) const { return winter_gains_[provinces * kWinterRow + morale]; }
  const std::vector<std::int16_t>& rested_morale() const { return rested_morale_; }  // in the same order

  // Which outcomes can arise is known only as battles are solved, so this may yet throw InputError.
  int morale_change(const battle::Outcome& outcome, Role role, bool defender_landless,
                    const Aftermath& standard) const;

 private:
  void tabulate_break_points(const Rules& rules, const Config& config);
  void tabulate_winter(const Rules& rules, const Config& config);

  std::array<std::array<int, kMaxMorale + 1>, kMaxMorale + 1> break_points_{};
  std::vector<int> winter_gains_;
  std::vector<std::int16_t> rested_morale_;

  mutable std::mutex mutex_;
  mutable std::optional<lua::Formula> morale_formula_;
  mutable std::unordered_map<std::int64_t, int> morale_changes_;  // by packed inputs
};

// A config with its formulas worked out.
Config prepare_config(const Rules& rules);

}  // namespace wargauge::hott
