// Where play begins: at the opening, or from the standings of a campaign under way.
#pragma once

#include <set>

#include "models/campaigns/hott/config.hpp"

namespace wargauge::hott {

// With one more for each season, a row of Formulas::rested_morale still has a number of 16 bits.
constexpr int kMostStartingProvinces = 1000;

constexpr const char* kStartLimits =
    "The standings are each player's morale and provinces, after any winter that has just passed. With an "
    "odd number of players, the ghost has the opening morale, and any provinces that are left over. A "
    "rotation that is taken up in mid-year deals its roles afresh for the rest of that year. Where provinces "
    "differ, the standings cannot say who holds which, so those that players have lost are shared out among "
    "those who have gained.";

void declare_standing(Fields<Faction>& player);

// Gives each faction its morale and provinces.
void take_up_position(Config& config);

void check_position(std::vector<Conflict>& conflicts, const Config& config);

// A higher floor is a change that an organiser may try, so morale below it is lifted, and not refused.
std::vector<std::string> notes_on_position(const Config& config);

// Nothing has been played, and everyone stands as the rules begin.
bool is_at_opening(const Config& config);

// The morale of the attacker and the defender, in each battle that the first season may bring.
std::set<std::pair<int, int>> first_meetings(const Config& config);

}  // namespace wargauge::hott
