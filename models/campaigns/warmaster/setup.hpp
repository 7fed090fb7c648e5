#pragma once

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

// On a cleared board: lays out a grid's features, sites the capitals, drafts the rest, and musters the
// armies.
void set_up(War& war);

}  // namespace wargauge::warmaster
