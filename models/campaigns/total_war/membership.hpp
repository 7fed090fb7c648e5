// Who joins the league, and who drifts away.
#pragma once

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

// Adds a member who plays that army.
void sign_up(League& league, int army, const SignUp* listed = nullptr);

void enrol_founders(League& league);

// A week's newcomers and quitters.
void take_roll(League& league);

}  // namespace wargauge::total_war
