#include "experiments/explain/switches.hpp"

#include <set>

#include "io/toml.hpp"

namespace wargauge {
namespace {

// None if there is nothing to switch off.
std::optional<RuleSwitch> switch_off(const Rules& rules, const Parameter& parameter, const std::string& name,
                                     const std::vector<std::string>& keys) {
  if (!parameter.off || !rules.is_active(parameter)) return std::nullopt;
  RuleSwitch found{parameter, "", rules};
  found.parameter.key = found.rules.name = name;
  std::set<Value> values;
  for (const std::string& key : keys) {
    values.insert(rules.value(key));
    found.rules.settings[key] = {*parameter.off, "explain"};
  }
  if (values == std::set{*parameter.off}) return std::nullopt;
  found.as_written = parameter.kind == ValueKind::code ? "a formula"
                     : values.size() > 1               ? "various"
                                                       : to_toml(*values.begin());
  return found;
}

}  // namespace

std::vector<RuleSwitch> find_switches(const Rules& rules) {
  std::vector<RuleSwitch> switches;
  for (const Parameter& parameter : rules.schema->parameters) {
    if (auto found = switch_off(rules, parameter, parameter.key, {parameter.key}))
      switches.push_back(std::move(*found));
  }
  for (const Parameter& parameter : rules.schema->per_player) {
    std::vector<std::string> keys;
    for (int seat = 1; seat <= rules.players(); ++seat) keys.push_back(player_key(seat, parameter.key));
    if (auto found = switch_off(rules, parameter, "player.*." + parameter.key, keys))
      switches.push_back(std::move(*found));
  }
  return switches;
}

}  // namespace wargauge
