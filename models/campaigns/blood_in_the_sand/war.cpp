#include "models/campaigns/blood_in_the_sand/war.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "models/kit/map_start.hpp"

namespace wargauge::sand {

War::War(const World& setting)
    : MapState(setting), roster(setting.roster), factions(rules.players), territories(map.size()) {
  const int most_entries = std::max(rules.start_points, rules.max_points);  // at a point each
  for (Faction& faction : factions) {
    faction.armies.resize(rules.armies);
    for (Army& army : faction.armies) army.pool.reserve(most_entries);
  }
  scratch.pool.reserve(most_entries);
  scratch.least_loss.resize((most_entries + 1) * (most_entries + 1));
  scratch.order.resize(std::max({2 * most_entries, rules.armies * map.size(), rules.players}));
}

void War::lay_out() {
  step = 0;
  for (int territory = 0; territory < map.size(); ++territory)
    territories[territory] = {.site = world.sites[territory]};
  draw_sites();
  neutral_sites =
      map.size() - static_cast<int>(std::ranges::count(territories, Site::none, &Territory::site));
  DiceStream lots = dice(Purpose::seats);
  const std::span<const int> homelands = draw_seats(lots, rules.shuffle_seats && !world.lands_are_assigned);
  for (int number = 0; number < rules.players; ++number) {
    Faction& faction =
        factions[number] = {std::move(factions[number].armies), homelands[number], &choices_of(number)};
    const std::vector<int>& land = world.lands[faction.homeland];
    faction.bank = rules.seats[number].starting_bank.value_or(0);
    faction.out = land.empty();
    faction.last_battle = round;
    for (const int territory : land) give(territory, number);
    for (int i = 0; i < rules.armies; ++i) {
      Army& army = faction.armies[i] = {number, i + 1, kNowhere, 0, std::move(faction.armies[i].pool)};
      army.pool = world.starting_pool;
      if (!faction.out) place(army, land[(i + 1) % land.size()]);
    }
  }
  survivors = static_cast<int>(std::ranges::count(factions, false, &Faction::out));
  watchful = ~Factions{0};
  is_any_beaten = false;
  draw_natures();
}

void War::draw_sites() {
  if (world.free_ground.empty()) return;
  DiceStream lots = dice(Purpose::sites);
  std::span<int> ground = std::span(scratch.order).first(world.free_ground.size());
  std::ranges::copy(world.free_ground, ground.begin());
  shuffle(ground, lots);
  for (int i = 0; i < kSiteKinds * rules.sites_per_type; ++i)
    territories[ground[i]].site = static_cast<Site>(i % kSiteKinds);
}

std::span<const int> War::draw_seats(DiceStream& lots, bool shuffled) {
  std::span<int> seats = std::span(scratch.order).first(rules.players);
  std::iota(seats.begin(), seats.end(), 0);
  if (shuffled) shuffle(seats, lots);
  return seats;
}

// Both are drawn, so that neither is tied to a seat, a corner or the other.
void War::draw_natures() {
  DiceStream lots = dice(Purpose::natures);

  auto undead_left = rules.undead - std::ranges::count(rules.seats, Nature::undead, &Seat::nature);
  for (const int number : draw_seats(lots)) {
    const std::optional<Nature> given = rules.seats[number].nature;
    factions[number].nature = given ? *given : (undead_left-- > 0 ? Nature::undead : Nature::living);
  }
  int turn = pick(lots, 2);
  for (const int number : draw_seats(lots)) {
    const auto drawn = static_cast<Hirelings>(turn++ % 2);
    factions[number].hires = choices_of(number).hires.value_or(rules.hires.value_or(drawn));
  }
}

void War::place(Army& army, int territory) {
  const int from = std::exchange(army.territory, territory);
  if (from != kNowhere && std::ranges::count(factions[army.faction].armies, from, &Army::territory) == 0)
    territories[from].garrison &= ~bit_of(army.faction);
  if (territory == kNowhere) {
    is_any_beaten = true;
  } else {
    territories[territory].garrison = bit_of(army.faction);
  }
}

void War::give(int territory, int faction) {
  Territory& land = territories[territory];
  const auto count = [&](int change) {
    if (land.owner == kNobody) return;
    factions[land.owner].territories += change;
    if (factions[land.owner].territories == 0) is_any_beaten = true;
    if (land.site != Site::none) factions[land.owner].sites[static_cast<int>(land.site)] += change;
  };
  if (land.owner == kNobody && land.site != Site::none) --neutral_sites;
  count(-1);
  land.owner = faction;
  count(1);
}

const Army& War::defender_of(int territory) const {
  const std::vector<Army>& armies = factions[territories[territory].occupier()].armies;
  int best = 0;  // by strength, and then the first
  for (const Army& army : armies)
    best = std::max(best, one_if(army.territory == territory) *
                              ((army.pool.strength() + 1) * kMostArmies + kMostArmies - army.number));
  return armies[kMostArmies - 1 - best % kMostArmies];
}

Army& War::defender_of(int territory) {
  const Army& army = std::as_const(*this).defender_of(territory);
  return factions[army.faction].armies[army.number - 1];
}

int War::condition(int faction) const {
  int worth = 0;
  int price = 0;
  for (const Army& army : factions[faction].armies) {
    if (!army.is_alive()) continue;
    worth += army.pool.worth();
    price += kPoint * army.pool.price();
  }
  if (price == 0) return factions[faction].out ? 0 : 100;
  return (100 * worth + price / 2) / price;
}

int War::home_of(int faction) const {
  const std::vector<int>& land = world.lands[factions[faction].homeland];
  return land.empty() ? home_of_the_landless(world.lands) : land.front();
}

bool War::consistent() const {
  for (int number = 0; number < rules.players; ++number) {
    const Faction& faction = factions[number];
    if (faction.bank < 0 || faction.territories != std::ranges::count(territories, number, &Territory::owner))
      return false;
    for (const Army& army : faction.armies) {
      if (!army.pool.consistent() || (army.is_alive() && territories[army.territory].occupier() != number))
        return false;
    }
  }
  return survivors == std::ranges::count(factions, false, &Faction::out);
}

}  // namespace wargauge::sand
