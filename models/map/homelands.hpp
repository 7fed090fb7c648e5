// Where any number of factions begin: as a map marks it, or spread evenly.
#pragma once

#include "models/map/map.hpp"

namespace wargauge::map {

constexpr int kUnowned = -1;

// Each faction's territories, in the map's order; or no lists at all, if the map gives none out. Throws
// InputError if a territory has two owners, or only some factions have land.
std::vector<std::vector<int>> marked_lands(const Map& map, const std::vector<std::string>& names,
                                           const std::string& file);

// The two halves of that: a list for each faction, which may be empty; and the check that none is, whose
// message ends with `advice`.
std::vector<std::vector<int>> marked_owners(const Map& map, const std::vector<std::string>& names);
void check_all_have_land(const std::vector<std::vector<int>>& lands, const std::vector<std::string>& names,
                         const std::string& file, const std::string& advice = "");

// A territory for each faction, as far as can be from the others. It begins with `first`.
std::vector<std::vector<int>> spread_homes(const Map& map, int factions, const std::vector<int>& first = {});

// A territory for each faction. They are well apart, and within that as like one another as can be found.
std::vector<int> fair_homes(const Map& map, int factions);

// Those homes, each grown to `size` territories: alike, as far as the map is symmetrical. They must fit it.
std::vector<std::vector<int>> fair_lands(const Map& map, int factions, int size);

// What a faction does when no free territory touches its land.
enum class HemmedIn { passes, leaps };

// The factions take turns to add the free territory nearest their first, until each has had `most - 1` turns.
void grow_lands(const Map& map, std::vector<std::vector<int>>& lands, int most, HemmedIn hemmed_in);

// By territory: a faction, or kUnowned.
std::vector<int> owners_of(const Map& map, const std::vector<std::vector<int>>& lands);

}  // namespace wargauge::map
