#pragma once

#include <vector>

#include "sim/story.hpp"

namespace wargauge {

// Where one campaign's players start, and how often its territories change hands. A territory changes hands
// when a round ends with it held by someone other than its last holder. So the first claim of neutral land
// does not count, and nor does land that is lost and regained within a round.
struct LandLog {
  LandLog(int players, int territories)
      : homes(players), first_owners(territories), holders(territories), changes(territories) {}

  // `owner_of` gives a territory's seat or Story::kNone, and `home_of` a seat's territory.
  template <class OwnerOf, class HomeOf>
  void begin(const OwnerOf& owner_of, const HomeOf& home_of) {
    for (int seat = 0; seat < std::ssize(homes); ++seat) homes[seat] = home_of(seat);
    for (int territory = 0; territory < std::ssize(holders); ++territory) {
      holders[territory] = first_owners[territory] = owner_of(territory);
      changes[territory] = 0;
    }
  }

  template <class OwnerOf>
  void end_round(const OwnerOf& owner_of) {
    for (int territory = 0; territory < std::ssize(holders); ++territory) {
      const int owner = owner_of(territory);
      // It is nobody's, or its last holder's. As one test, that is easy for a processor to guess.
      if ((owner - Story::kNone) * (owner - holders[territory]) == 0) continue;
      if (holders[territory] != Story::kNone) ++changes[territory];
      holders[territory] = owner;
    }
  }

  std::vector<int> homes;         // by seat: the territory that its starting place is known by
  std::vector<int> first_owners;  // these are by territory
  std::vector<int> holders;       // the latest
  std::vector<int> changes;
};

}  // namespace wargauge
