#include "sim/rules.hpp"

#include <algorithm>
#include <stdexcept>

namespace wargauge {

const Value& Rules::value(const std::string& key) const {
  if (const auto found = settings.find(key); found != settings.end()) return found->second.value;
  if (const Parameter* parameter = schema->find(key)) return parameter->default_value;
  throw std::logic_error(system + " has no parameter " + key);
}

const Requirement* Rules::unmet_requirement(const Parameter& parameter) const {
  if (!parameter.requirement) return nullptr;
  if (const Requirement* earlier = unmet_requirement(*schema->find(parameter.requirement->key)))
    return earlier;
  return value(parameter.requirement->key) == parameter.requirement->value ? nullptr
                                                                           : &*parameter.requirement;
}

int Rules::players() const { return static_cast<int>(std::get<std::int64_t>(value("players"))); }

std::vector<std::string> Rules::keys() const {
  std::vector<std::string> keys;
  for (const Parameter& parameter : schema->parameters) keys.push_back(parameter.key);
  for (int seat = 1; seat <= players(); ++seat) {
    for (const Parameter& parameter : schema->per_player) keys.push_back(player_key(seat, parameter.key));
  }
  for (const auto& setting : settings) {
    if (split_mix_key(setting.first)) keys.push_back(setting.first);
  }
  return keys;
}

bool Rules::has_roster() const {
  return std::ranges::any_of(settings,
                             [](const auto& setting) { return split_player_key(setting.first).has_value(); });
}

}  // namespace wargauge
