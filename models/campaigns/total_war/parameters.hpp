// What the files that declare the parameters share.
#pragma once

#include "models/campaigns/total_war/config.hpp"

namespace wargauge::total_war {

constexpr Range kChance = {0, 1};
constexpr Range kShare = {1, kWhole};
constexpr Range kPoints = {0, 1000};
constexpr Range kMembers = {0, kMostMembers};
constexpr Range kGames = {0, 20};
constexpr Range kStakes = {0, 10};

// Challenges and forfeits (challenge_parameters.cpp).
void declare_challenges(Fields<Config>& fields);

// Members' choices (habits.cpp).
void declare_habits(Fields<Config>& fields);
void declare_own_habits(Fields<Seat>& fields);
Habits habits_with(Habits habits, const OwnHabits& own);
std::vector<OtherWay> other_ways();

}  // namespace wargauge::total_war
