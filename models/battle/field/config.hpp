#pragma once

#include "models/battle/field/facts.hpp"
#include "sim/fields.hpp"

namespace wargauge::field {

// As an army: each battle is fought by one of the lists, drawn at random.
constexpr const char* kAnyArmy = "any";

// Each parameter's meaning is beside its declaration, in config.cpp.
struct Config {
  std::string army, terrain, facts;
  int samples, bounds;
  HouseRules house;

  bool operator==(const Config&) const = default;
};

const Fields<Config>& fields();
const Fields<HouseRules>& house_fields();
Config read_config(const Rules& rules);

// Marks a parameter that matters only to this model.
Parameter& only_in_the_field(Parameter& parameter);

// None for any army. Throws InputError for an unknown or illegal one.
std::optional<Army> read_army(const Facts& facts, std::string_view name_or_list);

}  // namespace wargauge::field
