// Small campaigns whose answers can be counted, and forecasts of them.
#pragma once

#include "analysis/forecast.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/position.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

// Fair games, for a point each.
inline Rules point_league(const std::string& settings, const std::string& more = "") {
  const Scratch scratch;
  return load_rules(registry(),
                    scratch.write("league.toml",
                                  "system = 'recipe'\ntracks.points = 0\npairing.rule = 'round_robin'\n"
                                  "rules.win = { when = 'won', add = { points = 1 } }\n"
                                  "standings.by = ['points']\n" +
                                      more),
                    split(settings, ' '));
}

inline TakenPosition position_from(const Rules& rules, const std::string& table,
                                   std::optional<int> played = {}) {
  return take_up_position(registry(), rules,
                          {files_in_memory({{"table.csv", table}})("table.csv", 1), played});
}

inline Forecast forecast_of(const Rules& rules, std::uint64_t campaigns, std::uint64_t seed = 1,
                            const Execution& execution = {}) {
  const std::unique_ptr<const Campaign> campaign = prepare(rules);
  return make_forecast(campaign->shape(), survey_outlook(*campaign, seed, campaigns, execution));
}

}  // namespace wargauge::test
