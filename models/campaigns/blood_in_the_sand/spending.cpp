// What players mend and buy, and the size of battle that they agree on.
#include <algorithm>

#include "models/campaigns/blood_in_the_sand/rules.hpp"

namespace wargauge::sand {
namespace {

// One faction's visit to the shop.
class Shopper {
 public:
  Shopper(const War& war, int faction, Shop& shop) : war_(war), faction_(faction), shop_(shop) {}

  void mend() {
    const Pool& pool = shop_.pool();
    if (!pool.is_worn()) return;
    const MendPolicy policy = war_.choice(faction_, &Seat::mend, &Config::mend);
    const std::array is_offered = {shop_.mends(false), shop_.mends(true)};
    Sieve heavies(war_.scratch.order);
    Sieve units(std::span(war_.scratch.order).last(pool.size()));
    for (int number = 0; const Entry& entry : pool) {
      const bool may_mend = all_hold(entry.wear > 0, is_offered[one_if(entry.hired)]);
      heavies.add_if(all_hold(may_mend, entry.kind == Kind::heavy), number);
      units.add_if(all_hold(may_mend, entry.kind != Kind::heavy), number++);
    }
    if (policy == MendPolicy::units_first) mend_all(units.items());
    mend_all(heavies.items());
    if (policy == MendPolicy::heavies_first) mend_all(units.items());
  }

  // Returns whether the army is full.
  bool grow() {
    while (shop_.has_room()) {
      if (!buy_next()) return false;
    }
    return true;
  }

 private:
  void mend_all(std::span<const int> entries) {
    for (const int entry : entries) {
      int pieces = shop_.pool()[entry].wear;
      while (pieces > 0 && !shop_.cost_to_mend(entry, pieces)) --pieces;
      if (pieces > 0) shop_.mend(entry, pieces);
    }
  }

  // What the list most lacks of the standard one's shape. Returns whether it bought anything.
  bool buy_next() {
    const BuyPolicy policy = war_.choice(faction_, &Seat::buy, &Config::buy);
    if (policy == BuyPolicy::solos) return buy(Kind::solo);
    for (const Kind kind : shop_.pool().wants()) {
      if (!shop_.has_room_for(kind)) continue;
      if (buy(kind)) return true;
      if (policy == BuyPolicy::save_up || shop_.pool().price() >= war_.rules.start_points) break;
    }
    return false;
  }

  bool buy(Kind kind) {
    const HirePolicy policy = war_.choice(faction_, &Seat::hire, &Config::hire);
    const bool would_hire =
        policy == HirePolicy::always || (policy == HirePolicy::if_better && !would_dilute());
    const std::optional<int> own = cost_within_budget(kind, false);
    const std::optional<int> hired = would_hire ? cost_within_budget(kind, true) : std::nullopt;
    if (!own && !hired) return false;
    // Loyal troops, unless a hireling is preferred, or gives more for the points.
    shop_.buy(kind, !own || (hired && (policy == HirePolicy::always ||
                                       *hired < *own * war_.rules.hireling_efficiency)));
    return true;
  }

  std::optional<int> cost_within_budget(Kind kind, bool hired) const {
    const std::optional<int> cost = shop_.cost_to_buy(kind, hired);
    const int reserve = war_.choice(faction_, &Seat::reserve, &Config::reserve);
    return cost && *cost + reserve <= shop_.bank() ? cost : std::nullopt;
  }

  // Point for point, a hireling would be weaker than the army is now.
  bool would_dilute() const {
    const double efficiency = war_.rules.hireling_efficiency;
    return efficiency < 1 && efficiency * kPoint * shop_.pool().price() < shop_.pool().strength();
  }

  const War& war_;
  int faction_;
  Shop& shop_;
};

// The answer to an offer of a battle larger than the side's list: that size, or as near below as it would
// buy.
int counter_offer(War& war, const Combatant& side, int size) {
  Shop shop(war, side, false, size, Shop::Visit::on_paper);
  spend(war, side.army->faction, shop);
  return shop.pool().price();
}

}  // namespace

[[gnu::flatten]] void spend(const War& war, int faction, Shop& shop) {
  Shopper shopper(war, faction, shop);
  switch (war.choice(faction, &Seat::spend, &Config::spend)) {
    case SpendPolicy::repair_first:
      shopper.mend();
      shopper.grow();
      return;
    case SpendPolicy::grow:
      if (shopper.grow()) shopper.mend();
      return;
    case SpendPolicy::hoard:
      return;
  }
}

int agree_size(War& war, const Battle& battle) {
  const int mover_price = battle.mover.army->pool.price();
  const int enemy_price = battle.enemy.army->pool.price();
  const auto refuses = [&war](const Combatant& side) {
    return war.choice(side.army->faction, &Seat::size, &Config::size) == SizePolicy::smallest;
  };
  if (refuses(battle.mover) || refuses(battle.enemy)) return std::min(mover_price, enemy_price);
  const Combatant& smaller = enemy_price < mover_price ? battle.enemy : battle.mover;
  const Combatant& larger = enemy_price < mover_price ? battle.mover : battle.enemy;

  // Each in turn beats the offer down to what it would buy, until the other can match it.
  for (int size = war.rules.max_points;;) {
    const int offer = size <= std::min(mover_price, enemy_price) ? size : counter_offer(war, smaller, size);
    size = offer <= std::max(mover_price, enemy_price) ? offer : counter_offer(war, larger, offer);
    if (size == offer) return size;
  }
}

}  // namespace wargauge::sand
