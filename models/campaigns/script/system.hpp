// A campaign that a designer has written in Lua. The script declares its parameters and measures, and its
// `play` plays one campaign, through a referee that rolls the dice and keeps the record. docs/scripts.md has
// the rest.
#pragma once

#include "sim/system.hpp"

namespace wargauge::script {

std::shared_ptr<const CampaignSystem> make_system();

}  // namespace wargauge::script
