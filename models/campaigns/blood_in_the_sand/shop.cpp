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
      room_((war.rules.can_grow ? ceiling : std::min(ceiling, war.rules.start_points)) -
            war.roster.price(army_.pool)),
      sites_left_(faction_.sites) {
  if (visit == Visit::on_paper) {
    pool_ = army_.pool;
    bank_ = faction_.bank;
  }
  if (war.rules.sites_cumulative) return;
  for (int& count : sites_left_) count = std::min(count, 1);
}

bool Shop::has_room_for(Kind kind) const { return war_.roster.price(kind) <= room_; }

bool Shop::sells(bool hired) const {
  const AwayRule away = war_.rules.recruit_away;
  return at_home_ || away == AwayRule::anything || (hired && away == AwayRule::hirelings_only);
}

std::optional<int> Shop::cost_to_buy(Kind kind, bool hired) const {
  return sells(hired) && has_room_for(kind) ? if_affordable(war_.roster.price(kind), hired) : std::nullopt;
}

std::optional<int> Shop::cost_to_mend(int entry, int pieces) const {
  const Entry& worn = pool_[entry];
  if (pieces > worn.wear || !(sells(worn.hired) || war_.rules.repair_away)) return std::nullopt;
  return if_affordable(pieces * war_.rules.repair_cost, worn.hired);
}

void Shop::buy(Kind kind, bool hired) {
  assert(cost_to_buy(kind, hired));
  pool_.push_back({kind, hired});
  room_ -= war_.roster.price(kind);
  pay(war_.roster.price(kind), pool_.back(), 0);
}

void Shop::mend(int entry, int pieces) {
  assert(cost_to_mend(entry, pieces));
  pool_[entry].wear -= pieces;
  pay(pieces * war_.rules.repair_cost, pool_[entry], pieces);
}

Shop::Bill Shop::bill_for(int price, bool hired) const {
  Bill bill{price, sites_left_};
  for (const Site site : sites_for(faction_, hired)) {
    if (site == Site::none) continue;
    for (int& left = bill.sites_left[static_cast<int>(site)]; left > 0 && bill.paid > war_.rules.min_paid;
         --left)
      bill.paid = std::max(war_.rules.min_paid, bill.paid - bonus_of(war_.rules, site));
  }
  return bill;
}

std::optional<int> Shop::if_affordable(int price, bool hired) const {
  const int paid = bill_for(price, hired).paid;
  return war_.rules.recruit && paid <= bank_ ? std::optional(paid) : std::nullopt;
}

void Shop::pay(int price, const Entry& entry, int mended) {
  const Bill bill = bill_for(price, entry.hired);
  bank_ -= bill.paid;
  if (war_.rules.site_trigger == SiteTrigger::per_battle) sites_left_ = bill.sites_left;
  if (visit_ == Visit::real)
    war_.tell(Purchase{&army_, entry, is_mover_, mended, bill.paid, price - bill.paid});
}

}  // namespace wargauge::sand
