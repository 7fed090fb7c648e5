// The lines of a troop type's `beaten` list, such as "destroyed by knights in good going".
#pragma once

#include "models/battle/field/facts.hpp"

namespace wargauge::field {

// Fills in `troop.when_beaten`. Throws InputError for a line that makes no sense.
void read_beaten_lines(const Facts& facts, const std::vector<std::string>& lines, Troop& troop);

}  // namespace wargauge::field
