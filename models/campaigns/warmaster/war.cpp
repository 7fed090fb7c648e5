#include "models/campaigns/warmaster/war.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace wargauge::warmaster {

War::War(const World& setting) : MapState(setting), provinces(setting.drawn) {
  const int all_settlements = world.count_settlements(kBlue) + world.count_settlements(kRed);
  const int most_armies = world.most_armies();
  settlements.reserve(all_settlements);
  mines.reserve(map.size());
  for (Side& side : sides) {
    side.armies.reserve(most_armies);
    side.settlements.reserve(all_settlements);
  }
  contacts.reserve(kSides * most_armies);
  for (const int side : {kBlue, kRed}) {
    commanders_[side] = make_commander(world, side);
    random_players_[side] = make_random_player(side);
  }
}

void War::seat_players() {
  for (const int side : {kBlue, kRed})
    players[side] =
        (doctrine_of(side).strategy == Strategy::random ? random_players_ : commanders_)[side].get();
}

void War::clear() {
  std::ranges::fill(provinces, Province());
  settlements.clear();
  mines.clear();
  for (Side& side : sides) {
    side.armies.clear();
    side.settlements.clear();
    side = {std::move(side.armies), std::move(side.settlements)};
  }
}

int War::condition(int side) const {
  const std::int64_t start = rules.starting_points();
  return static_cast<int>(
      std::min<std::int64_t>(kMaxAmount, (100 * sides[side].points() + start / 2) / start));
}

int War::points_at(int side, int province) const {
  int points = 0;
  for (const Army& army : sides[side].armies) points += army.is_at(province) ? army.points : 0;
  return points;
}

void War::give(int province, int owner) {
  Province& land = provinces[province];
  const auto credit = [&, income = income_of(rules, land)](int side, int change) {
    if (side == kNobody) return;
    sides[side].provinces += change;
    sides[side].full_income += change * income;
  };
  credit(std::exchange(land.owner, owner), -1);
  credit(owner, 1);
  if (land.is_settled()) list_settlements();
}

void War::found(int place, Settlement kind, int wall) {
  Province& site = provinces[place];
  Side& owner = sides[site.owner];
  owner.full_income -= income_of(rules, site);
  site.settlement = kind;
  site.wall = wall;
  owner.full_income += income_of(rules, site);
  settlements.push_back(place);
  owner.settlements.push_back(place);
}

void War::list_settlements() {
  for (Side& side : sides) side.settlements.clear();
  for (const int place : settlements) {
    if (const int owner = provinces[place].owner; owner != kNobody) sides[owner].settlements.push_back(place);
  }
}

Army& War::add_army(int side, int province, int points) {
  std::vector<Army>& armies = sides[side].armies;
  assert(armies.size() < armies.capacity());
  ++provinces[province].armies[side];
  return armies.emplace_back(Army{.side = side,
                                  .number = ++sides[side].armies_raised,
                                  .province = province,
                                  .points = points,
                                  .inside = provinces[province].has_enemy_of(side)});
}

void War::suffer(Army& army, int points, Loss cause, Deed deed) {
  const int lost = std::min(points, army.points);
  army.points -= lost;
  sides[army.side].ledger.lost[static_cast<int>(cause)] += lost;
  tell(deed, army, lost);
  if (army.points == 0) remove(army);
}

void War::shift(Army& army, int to, int points, Loss cause, Deed deed) {
  army.came_from = std::exchange(army.province, to);
  army.inside = false;
  --provinces[army.came_from].armies[army.side];
  ++provinces[to].armies[army.side];
  suffer(army, points, cause, deed);
  after_leaving(army.came_from);
}

void War::remove(Army& army) {
  --provinces[army.province].armies[army.side];
  tell(Deed::perished, army);
  if (std::exchange(army.has_train, false)) tell(Deed::lost_train, army);
  after_leaving(army.province);
}

// With no enemy left outside the walls, the garrison is free and any siege is over.
void War::after_leaving(int place) {
  Province& province = provinces[place];
  if (!province.is_settled() || province.owner == kNobody || province.has_enemy_of(province.owner)) return;
  for (Army& army : sides[province.owner].armies) {
    if (army.province == place) army.inside = false;
  }
  if (std::exchange(province.besieged, false)) tell(Event{Deed::siege_lifted, province.owner, place});
}

void War::make_contact(Army& army) {
  army.pinned = true;
  contacts.push_back(&army);
  army.contact = static_cast<int>(contacts.size());
}

bool War::knows_its_land(int side) const {
  int income = 0;
  for (const Province& province : provinces)
    income += province.owner == side ? income_of(rules, province) : 0;
  auto listed = sides[side].settlements.begin();
  for (const int place : settlements) {
    if (provinces[place].owner != side) continue;
    if (listed == sides[side].settlements.end() || *listed != place) return false;
    ++listed;
  }
  return listed == sides[side].settlements.end() && sides[side].full_income == income &&
         sides[side].provinces == std::ranges::count(provinces, side, &Province::owner);
}

bool War::consistent() const {
  const auto side_holds = [this](int number) {
    const Side& side = sides[number];
    const auto is_lawful = [&](const Army& army) {
      const Province& here = provinces[army.province];
      return army.points > 0 && army.points <= rules.max_points && army.mp >= 0 &&
             army.inside == (here.shelters(number) && here.has_enemy_of(number));
    };
    const std::int64_t lost = std::reduce(side.ledger.lost.begin(), side.ledger.lost.end());
    return side.talents >= 0 && std::ranges::all_of(side.armies, is_lawful) && knows_its_land(number) &&
           side.points() == rules.starting_points() + side.ledger.head_start + side.ledger.bought +
                                side.ledger.recovered - lost;
  };
  return side_holds(kBlue) && side_holds(kRed);
}

}  // namespace wargauge::warmaster
