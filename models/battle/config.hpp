#pragma once

#include <memory>
#include <string>

#include "models/battle/outcome.hpp"
#include "sim/fields.hpp"

namespace wargauge::battle {

enum class ModelKind { attrition, table, field };

// The `battle.*` parameters.
struct Config {
  ModelKind model;
  double attacker_edge;
  double momentum;
  double general_risk;
  double general_lost_share;
  double bound_ends;
  double stronghold_risk;
  std::string table;
  std::string encoding;

  bool operator==(const Config&) const = default;
};

const Fields<Config>& fields();
std::vector<Conflict> conflicts(const Config& config);

// Without the parameters that its model ignores, so that two are equal if their battles are.
Config in_play(Config config);

// Not for the field model, whose battles are sampled: see field/sample.hpp.
std::shared_ptr<const OutcomeModel> make_model(const Config& config);

}  // namespace wargauge::battle
