// The map's features, the draft, and the first armies.
#include <algorithm>
#include <boost/container/static_vector.hpp>

#include "models/campaigns/warmaster/rules.hpp"

namespace wargauge::warmaster {
namespace {

// Pairs of opposite squares or hexes, away from the corners. Of an odd number, the last has no partner.
void scatter_features(War& war) {
  const int half = war.map.size() / 2;
  const auto is_open = [&](int square) {
    const int partner = map::opposite(war.map, square);
    return !map::is_corner(war.map, square) && war.provinces[square].land == Land::plain &&
           war.provinces[partner].land == Land::plain;
  };
  DiceStream dice = war.dice(Purpose::layout);
  for (const auto& [land, count] :
       {std::pair(Land::wild, war.rules.wild), std::pair(Land::gold, war.rules.gold_mines),
        std::pair(Land::silver, war.rules.silver_mines)}) {
    for (int left = count; left > 0;) {
      const int square = pick(dice, half);
      if (!is_open(square)) continue;
      const int kept = left > 1 ? kNowhere : pick(dice, 2);
      if (kept != 0) war.provinces[square].land = land;
      if (kept != 1) war.provinces[map::opposite(war.map, square)].land = land;
      left -= 2;
    }
  }
}

int roll_to_place_first(const War& war) {
  DiceStream dice = war.dice(Purpose::placing);
  const int lead = war.rules.initiative_die.roll(dice) - war.rules.initiative_die.roll(dice);
  if (lead == 0) return pick(dice, kSides);  // as rolling again would
  return lead > 0 ? kBlue : kRed;
}

class Draft {
 public:
  explicit Draft(War& war)
      : war_(war), mirrored_(!war.rules.has_file() && war.rules.placement == Placement::mirrored) {
    for (int place = 0; place < war.map.size(); ++place) {
      positions_[kBlue][place] = positions_[kRed][place] =
          static_cast<std::int16_t>(war.map.remoteness(place));
      const int twin = mirrored_ ? map::opposite(war.map, place) : kNowhere;
      if (!is_wild(place) && (!mirrored_ || (twin != place && !is_wild(twin)))) open_.push_back(place);
    }
    for (const int mine : war.mines) free_mines_.push_back({mine, income_of(war.rules, war.provinces[mine])});
  }

  void hold() {
    for (int place = 0; place < war_.map.size(); ++place) {
      const Province& drawn = war_.world.drawn[place];
      if (drawn.owner != kNobody) put(drawn.owner, place, drawn.settlement);
    }
    if (war_.world.is_position) return;
    for (int side = war_.first_to_place; next_piece(kBlue) || next_piece(kRed); side = enemy_of(side)) {
      const std::optional<Settlement> piece = next_piece(side);
      if (!piece) continue;
      const int place = choose(side);
      put(side, place, *piece);
      if (mirrored_) put(side = enemy_of(side), map::opposite(war_.map, place), *piece);
    }
  }

 private:
  using Rank = std::array<int, 3>;  // of the provinces in the best position, the highest is taken
  template <class Item>
  using ByProvince = std::array<Item, map::kMaxTerritories>;

  struct Mine {
    int place;
    int income;
  };

  // Cities first, then Towns, then markers.
  std::optional<Settlement> next_piece(int side) const {
    const auto placed = [&](Settlement kind) { return placed_[side][static_cast<int>(kind)]; };
    if (placed(Settlement::city) < war_.rules.cities) return Settlement::city;
    if (placed(Settlement::town) < war_.rules.towns) return Settlement::town;
    if (war_.sides[side].provinces < war_.rules.provinces) return Settlement::none;
    return std::nullopt;
  }

  bool is_wild(int place) const { return war_.provinces[place].land == Land::wild; }

  // Each mine's income, halved for every step away.
  int promise(int place) const {
    constexpr int kFarthest = 4;
    const std::span<const std::int16_t> steps = war_.map.distances_from(place);
    int worth = 0;
    for (const auto [mine, income] : free_mines_)
      worth += income * ((1 << kFarthest) >> std::min<int>(steps[mine], kFarthest + 1));
    return worth;
  }

  // A lot is drawn for each province that is as well placed as any before it.
  int choose(int side) {
    const ByProvince<std::int16_t>& positions = positions_[side];
    ByProvince<int> entrants;
    int count = 0;
    int best_position = -map::Map::kNoWay;
    for (const int place : open_) {
      entrants[count] = place;
      count += positions[place] >= best_position ? 1 : 0;
      best_position = std::max<int>(best_position, positions[place]);
    }
    DiceStream dice = war_.dice(Purpose::draft, picks_++);
    int chosen = kNowhere;
    Rank best{-1};
    for (const int place : std::span(entrants).first(count)) {
      const int lot = pick(dice, kNoLimit);
      if (positions[place] < best_position) continue;
      const int income = income_of(war_.rules, war_.provinces[place]);
      if (income < best[0]) continue;
      const Rank rank = {income, promise(place), lot};
      if (rank > best) std::tie(best, chosen) = std::pair(rank, place);
    }
    return chosen;
  }

  // A capital goes as far as it can from the enemy's land, or else from anywhere. The rest touch their
  // owner's land, or come as near as they can.
  void revise_positions(int side, int taken) {
    const std::span<const std::int16_t> steps = war_.map.distances_from(taken);
    ByProvince<std::int16_t>& own = positions_[side];
    if (war_.sides[side].provinces == 0) std::fill_n(own.begin(), steps.size(), -map::Map::kNoWay);
    for (const int place : open_) own[place] = std::max(own[place], static_cast<std::int16_t>(-steps[place]));
    if (war_.sides[enemy_of(side)].provinces > 0) return;
    for (const int place : open_) positions_[enemy_of(side)][place] = static_cast<std::int16_t>(-own[place]);
  }

  void put(int side, int place, Settlement settlement) {
    open_.erase(std::ranges::find(open_, place));
    if (war_.provinces[place].is_mine())
      free_mines_.erase(std::ranges::find(free_mines_, place, &Mine::place));
    revise_positions(side, place);
    war_.give(place, side);
    war_.provinces[place].first_owner = side;
    ++placed_[side][static_cast<int>(settlement)];
    if (settlement != Settlement::none)
      war_.found(place, settlement,
                 settlement == Settlement::city ? war_.rules.capital_wall : war_.rules.town_wall);
    if (settlement == Settlement::city && war_.sides[side].capital == kNowhere)
      war_.sides[side].capital = place;
    if (!war_.world.is_position) war_.tell(Event{Deed::placed, side, place});
  }

  War& war_;
  bool mirrored_;
  int picks_ = 0;
  std::array<std::array<int, 3>, kSides> placed_{};  // by Settlement
  std::array<ByProvince<std::int16_t>, kSides>
      positions_;  // for each side's next piece: the higher the better
  boost::container::static_vector<int, map::kMaxTerritories> open_;
  boost::container::static_vector<Mine, map::kMaxTerritories> free_mines_;
};

// The Cities' first, and then the Towns'.
template <class Visit>
void for_each_garrison(const War& war, int side, const Visit& visit) {
  for (const auto& [kind, points] : {std::pair(Settlement::city, war.rules.capital_army),
                                     std::pair(Settlement::town, war.rules.town_army)}) {
    for (const int place : war.sides[side].settlements) {
      if (war.provinces[place].settlement == kind) visit(place, points);
    }
  }
}

// Any troops that are given are shared as the usual armies are. What is left over goes wherever there is
// room.
void muster(War& war, int side) {
  std::int64_t usual = 0;
  for_each_garrison(war, side, [&usual](int /*place*/, int points) { usual += points; });
  const std::optional<int> given = war.rules.seats[side].starting_troops;
  const std::int64_t troops = given ? *given : usual;
  const std::int64_t most = war.rules.max_points;
  const auto share_for = [&](int points) { return usual == 0 ? 0 : std::min(most, troops * points / usual); };
  std::int64_t spare = troops;
  for_each_garrison(war, side, [&](int /*place*/, int points) { spare -= share_for(points); });
  for_each_garrison(war, side, [&](int place, int points) {
    const std::int64_t size = std::min(most, share_for(points) + spare);
    spare -= size - share_for(points);
    if (size > 0) war.add_army(side, place, static_cast<int>(size));
  });
  war.sides[side].ledger.head_start = troops - war.rules.starting_points();
}

// A side whose Cities have all fallen is known by a Town. In Spring, the Administration spreads the rumours.
void take_up(War& war, int side) {
  Side& own = war.sides[side];
  own.talents = war.rules.seats[side].starting_talents.value_or(0);
  for_each_garrison(war, side, [&own](int place, int /*points*/) {
    if (own.capital == kNowhere) own.capital = place;
  });
  muster(war, side);
  if (war.season() != Season::spring) spread_rumours(war, side);
}

}  // namespace

void set_up(War& war) {
  war.clear();
  war.seat_players();
  for (int place = 0; place < war.map.size(); ++place)
    war.provinces[place].land = war.world.drawn[place].land;
  if (!war.rules.has_file()) scatter_features(war);
  for (int place = 0; place < war.map.size(); ++place) {
    if (war.provinces[place].is_mine()) war.mines.push_back(place);
  }
  war.first_to_place = roll_to_place_first(war);
  Draft(war).hold();
  for (const int side : {kBlue, kRed}) take_up(war, side);
  war.tell(Event{Deed::war_began});
}

}  // namespace wargauge::warmaster
