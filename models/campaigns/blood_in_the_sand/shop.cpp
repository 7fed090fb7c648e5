// What an army may buy and mend before a battle, and what its sites take off the price.
#include <algorithm>
#include <cassert>

#include "models/campaigns/blood_in_the_sand/rules.hpp"

namespace wargauge::sand {
namespace {

int bonus_of(const Config& rules, Site site) {
  const std::array bonuses = {rules.graveyard_bonus, rules.farmland_bonus, rules.mercenary_camp_bonus,
                              rules.minion_village_bonus};
  return bonuses[static_cast<int>(site)];
}

// The site that fewer entries can use comes first.
std::array<Site, 2> sites_for(const Faction& faction, bool hired) {
  if (hired)
    return {faction.hires == Hirelings::mercenaries ? Site::mercenary_camp : Site::minion_village,
            Site::farmland};
  return {faction.nature == Nature::undead ? Site::graveyard : Site::farmland, Site::none};
}

}  // namespace

Shop::Shop(War& war, const Combatant& shopper, bool is_mover, int ceiling, Visit visit)
    : war_(war),
      army_(*shopper.army),
      faction_(war.factions[army_.faction]),
      visit_(visit),
      pool_(visit == Visit::real ? shopper.army->pool : war.scratch.pool),
      bank_(visit == Visit::real ? war.factions[army_.faction].bank : war.scratch.bank),
      at_home_(shopper.at_home),
      is_mover_(is_mover),
      room_((war.rules.can_grow ? ceiling : std::min(ceiling, war.rules.start_points)) - army_.pool.price()),
      sites_left_(faction_.sites) {
  if (visit == Visit::on_paper) {
    pool_ = army_.pool;
    bank_ = faction_.bank;
  }
  if (!war.rules.sites_cumulative) {
    for (int& count : sites_left_) count = std::min(count, 1);
  }
  count_discounts();
}

bool Shop::has_room() const { return war_.roster.least_price() <= room_; }
bool Shop::mends(bool hired) const { return any_holds(sells(hired), war_.rules.repair_away); }

bool Shop::has_room_for(Kind kind) const { return war_.roster.price(kind) <= room_; }

bool Shop::sells(bool hired) const {
  const AwayRule away = war_.rules.recruit_away;
  return any_holds(at_home_, away == AwayRule::anything, all_hold(hired, away == AwayRule::hirelings_only));
}

std::optional<int> Shop::cost_to_buy(Kind kind, bool hired) const {
  return sells(hired) && has_room_for(kind) ? if_affordable(war_.roster.price(kind), hired) : std::nullopt;
}

std::optional<int> Shop::cost_to_mend(int entry, int pieces) const {
  const Entry& worn = pool_[entry];
  if (pieces > worn.wear || !mends(worn.hired)) return std::nullopt;
  return if_affordable(pieces * war_.rules.repair_cost, worn.hired);
}

void Shop::buy(Kind kind, bool hired) {
  assert(cost_to_buy(kind, hired));
  pool_.add({kind, hired});
  room_ -= war_.roster.price(kind);
  pay(war_.roster.price(kind), pool_[pool_.size() - 1], 0);
}

void Shop::mend(int entry, int pieces) {
  assert(cost_to_mend(entry, pieces));
  pool_.set_wear(entry, pool_[entry].wear - pieces);
  pay(pieces * war_.rules.repair_cost, pool_[entry], pieces);
}

void Shop::count_discounts() {
  const auto discount = [this](Site site) {
    return site == Site::none ? 0 : sites_left_[static_cast<int>(site)] * bonus_of(war_.rules, site);
  };
  for (const bool hired : {false, true}) {
    const auto [first, second] = sites_for(faction_, hired);
    discounts_[one_if(hired)] = discount(first) + discount(second);
  }
}

int Shop::bill_for(int price, bool hired) const {
  return std::max(std::min(price, war_.rules.min_paid), price - discounts_[one_if(hired)]);
}

// One by one, for as long as there is anything that they may take off.
void Shop::use_sites(int price, bool hired) {
  for (const Site site : sites_for(faction_, hired)) {
    if (site == Site::none) continue;
    for (int& left = sites_left_[static_cast<int>(site)]; left > 0 && price > war_.rules.min_paid; --left)
      price -= bonus_of(war_.rules, site);
  }
  count_discounts();
}

std::optional<int> Shop::if_affordable(int price, bool hired) const {
  const int paid = bill_for(price, hired);
  return war_.rules.recruit && paid <= bank_ ? std::optional(paid) : std::nullopt;
}

void Shop::pay(int price, const Entry& entry, int mended) {
  const int paid = bill_for(price, entry.hired);
  bank_ -= paid;
  if (war_.rules.site_trigger == SiteTrigger::per_battle && paid < price) use_sites(price, entry.hired);
  if (visit_ == Visit::real) war_.tell(Purchase{&army_, entry, is_mover_, mended, paid, price - paid});
}

}  // namespace wargauge::sand
