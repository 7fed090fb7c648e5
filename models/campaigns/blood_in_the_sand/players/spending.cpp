#include "models/campaigns/blood_in_the_sand/players/spending.hpp"

#include <algorithm>

namespace wargauge::sand {
namespace {

// Heavies first, since a row is worth more than a grunt.
void mend_all(Shop& shop) {
  for (const bool heavies : {true, false}) {
    for (int entry = 0; entry < std::ssize(shop.pool()); ++entry) {
      int pieces = shop.pool()[entry].wear;
      if (pieces == 0 || (shop.pool()[entry].kind == Kind::heavy) != heavies) continue;
      while (pieces > 0 && !shop.cost_to_mend(entry, pieces)) --pieces;
      if (pieces > 0) shop.mend(entry, pieces);
    }
  }
}

// Point for point, a hireling would be weaker than the army is now.
bool would_dilute(const War& war, const Pool& pool) {
  const double efficiency = war.rules.hireling_efficiency;
  return efficiency < 1 && efficiency * kPoint * war.roster.price(pool) < war.roster.strength(pool);
}

// It keeps to the shape of the standard list, and saves up for what that lacks. Returns whether the army is
// full.
bool grow(const War& war, Shop& shop) {
  const auto fits = [&shop](Kind kind) { return shop.has_room_for(kind); };
  while (std::ranges::any_of(kKinds, fits)) {
    const std::array wants = war.roster.wants(shop.pool());
    const Kind kind = *std::ranges::find_if(wants, fits);
    const std::optional<int> own = shop.cost_to_buy(kind, false);
    const std::optional<int> hired =
        would_dilute(war, shop.pool()) ? std::nullopt : shop.cost_to_buy(kind, true);
    if (!own && !hired) return false;
    // Loyal troops, unless a hireling gives more for the points.
    shop.buy(kind, !own || (hired && *hired < *own * war.rules.hireling_efficiency));
  }
  return true;
}

}  // namespace

void spend(const War& war, int faction, Shop& shop) {
  switch (war.rules.seats[faction].spend.value_or(war.rules.spend)) {
    case SpendPolicy::repair_first:
      mend_all(shop);
      grow(war, shop);
      return;
    case SpendPolicy::grow:
      if (grow(war, shop)) mend_all(shop);
      return;
    case SpendPolicy::hoard:
      return;
  }
}

}  // namespace wargauge::sand
