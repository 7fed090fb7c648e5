#pragma once

#include <memory>

#include "models/battle/unequal/model.hpp"
#include "sim/fields.hpp"

namespace wargauge::unequal {

enum class ModelKind { odds, lanchester };

// The `battle.*` parameters and their defaults. Each one's meaning is in config.cpp.
struct Config {
  ModelKind model = ModelKind::odds;
  double attacker_edge = 0;

  double strength_exponent = 2;
  double draw_rate = 0;
  double winner_loss = 0.35;
  double loser_loss = 0.6;
  double loss_sd = 0.25;

  int unit_points = 100;
  int turns = 8;
  double lethality = 0.1;
  double break_share = 0.5;
};

// For Warmachine's armies, of 25 to 50 points.
constexpr Config kWarmachine = {.unit_points = 1};

// A system may give the numbers other defaults.
Fields<Config> fields(const Config& usual = {});

std::vector<Conflict> conflicts(const Config& config);

std::shared_ptr<const Model> make_model(const Config& config);

// One roll against odds that grow with the ratio of strengths; each side's loss is a Beta-distributed share.
std::shared_ptr<const Model> make_odds(const Config& config);

// The share that a side loses at each of `steps + 1` evenly spaced draws, where the average is `mean`.
std::vector<double> loss_quantiles(double mean, double sd, int steps);

// Units fall one at a time, each side's at a rate in proportion to the enemy's surviving strength, until one
// side breaks or the turns run out.
std::shared_ptr<const Model> make_lanchester(const Config& config);

}  // namespace wargauge::unequal
