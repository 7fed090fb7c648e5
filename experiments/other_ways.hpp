// The same rules with other sensible players, and under other readings: see Schema::other_ways.
#pragma once

#include "experiments/trial.hpp"

namespace wargauge {

struct PlayedWay {
  OtherWay way;
  Trial trial;  // of those rules, and then any control
};

// None if it would change nothing, or conflicts with the rules. What it sets for all players takes the place
// of any seat's own choice of the same name, and of the mix's.
std::optional<Rules> rules_for(const Registry& registry, const Rules& rules, const OtherWay& way);

// Each on the trial's seed, and a small share of its campaigns.
std::vector<PlayedWay> play_other_ways(const Registry& registry, const Trial& trial,
                                       const Execution& execution);

}  // namespace wargauge
