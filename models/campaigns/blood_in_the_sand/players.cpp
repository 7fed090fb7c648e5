// Where players move, which battles they seek or throw, and what they buy.
#include <algorithm>

#include "models/campaigns/blood_in_the_sand/rules.hpp"
#include "models/kit/favourite.hpp"

namespace wargauge::sand {
namespace {

// The territories that a faction would like to enter.
class Goals {
 public:
  Goals(const War& war, int faction, MovePolicy policy) : war_(war), faction_(faction), policy_(policy) {
    const auto is_rival = [&](const Faction& one) {
      return &one != &war.factions[faction] && std::ranges::any_of(one.armies, &Army::is_alive);
    };
    if (policy == MovePolicy::aggressive && std::ranges::none_of(war.factions, is_rival))
      policy_ = MovePolicy::expand;
  }

  bool include(int territory) const {
    const Territory& land = war_.territories[territory];
    switch (policy_) {
      case MovePolicy::expand:
        return war_.neutral_sites > 0 ? land.site != Site::none && land.owner == kNobody
                                      : land.owner != faction_;
      case MovePolicy::aggressive:
        return war_.holds_enemy(territory, faction_);
      case MovePolicy::turtle:
        return war_.world.homelands[territory] == war_.factions[faction_].homeland &&
               (land.owner != faction_ || war_.holds_enemy(territory, faction_));
      case MovePolicy::random:
        break;
    }
    return true;
  }

  // To the nearest, or kNoWay if there is none.
  int distance_from(int from) const {
    int nearest = map::Map::kNoWay;
    for (int territory = 0; territory < war_.map.size(); ++territory) {
      if (include(territory)) nearest = std::min(nearest, war_.map.distance(from, territory));
    }
    return nearest;
  }

 private:
  const War& war_;
  int faction_;
  MovePolicy policy_;
};

template <class Visit>
void for_each_step(const War& war, int faction, std::bitset<kMostArmies> ready, const Visit& visit) {
  for (const Army& army : war.factions[faction].armies) {
    if (!army.is_alive() || !ready[army.number - 1]) continue;
    for (const int next : war.map.borders(army.territory)) visit(army, next);
  }
}

// `distance` is what is then left to a goal. After that, empty land is surer than a battle, and a site is
// worth more than plain land.
std::int64_t appeal_of(const War& war, const Army& army, int destination, int distance) {
  const Territory& land = war.territories[destination];
  const bool is_defended = war.holds_enemy(destination, army.faction);
  const bool is_gain = land.owner != army.faction;
  const int lead =
      is_defended ? war.roster.strength(army.pool) - war.roster.strength(war.defender_of(destination).pool)
                  : 0;
  const int gain = is_gain ? (land.site != Site::none ? 2 : 1) : 0;
  return ranked(-distance, is_defended == wants_to_lose(war, army), gain, lead / (kPoint / 5));
}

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

std::optional<Move> choose_move(const War& war, int faction, std::bitset<kMostArmies> ready) {
  const MovePolicy policy = war.rules.seats[faction].move.value_or(war.rules.move);
  const Goals goals(war, faction, policy);
  DiceStream dice = war.dice(Purpose::move);
  Favourite best(dice());
  const auto offer = [&](const Army& army, int next, int distance) {
    best.offer(next * kMostArmies + army.number - 1,
               policy == MovePolicy::random ? 0 : appeal_of(war, army, next, distance));
  };
  for_each_step(war, faction, ready, [&](const Army& army, int next) {
    if (goals.include(next)) offer(army, next, 0);
  });
  if (!best.chosen()) {
    for_each_step(war, faction, ready, [&](const Army& army, int next) {
      if (const int distance = goals.distance_from(next); distance != map::Map::kNoWay)
        offer(army, next, distance);
    });
  }
  const std::optional<int> option = best.chosen();
  return option ? std::optional(Move{*option % kMostArmies, *option / kMostArmies}) : std::nullopt;
}

bool will_intercept(const War& war, const Army& army, const Army& mover) {
  const InterceptPolicy policy = war.rules.seats[army.faction].intercept.value_or(war.rules.intercept);
  if (policy != InterceptPolicy::if_favoured) return policy == InterceptPolicy::always;
  return war.roster.strength(army.pool) >= war.roster.strength(mover.pool) || wants_to_lose(war, army);
}

bool wants_to_lose(const War& war, const Army& army) {
  const double below = war.rules.seats[army.faction].throw_below.value_or(war.rules.throw_below);
  return below > 0 && war.roster.worth(army.pool) < below * kPoint * war.roster.price(army.pool);
}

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
