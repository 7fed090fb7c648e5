// The rules that can be switched off.
#pragma once

#include "sim/rules.hpp"

namespace wargauge {

struct RuleSwitch {
  Parameter parameter;     // one that every player has is keyed "player.*.KEY", and is off for all at once
  std::string as_written;  // its value, in brief
  Rules rules;             // with it off, and named by its key
};

// Those that have a part in play, and are not off already.
std::vector<RuleSwitch> find_switches(const Rules& rules);

}  // namespace wargauge
