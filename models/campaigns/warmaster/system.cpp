#include "models/campaigns/warmaster/system.hpp"

#include <cassert>

#include "models/campaigns/warmaster/rules.hpp"
#include "models/kit/map_system.hpp"

namespace wargauge::warmaster {
namespace {

Army* next_to_move(War& war, int side) {
  if (!war.gives_orders(side)) return nullptr;
  const Player& player = *war.players[side];
  Army* next = nullptr;
  for (Army& army : war.sides[side].armies) {
    if (army.points == 0 || army.moved || army.pinned) continue;
    if (next == nullptr || player.urgency(war, army) > player.urgency(war, *next)) next = &army;
  }
  return next;
}

bool is_finished(const War& war, int side) {
  const Side& own = war.sides[side];
  if (war.rules.elimination == Elimination::capital_lost) return war.provinces[own.capital].owner != side;
  return war.count_settlements(side) == 0 &&
         (war.rules.elimination == Elimination::no_settlements || own.armies.empty());
}

// Its land falls neutral, so that it cannot finish top.
void eliminate(War& war, int side) {
  war.sides[side].out = true;
  for (int place = 0; place < war.map.size(); ++place) {
    if (war.provinces[place].owner == side) war.give(place, kNobody);
  }
  war.tell(Event{Deed::eliminated, side});
}

}  // namespace

void administer(War& war) {
  war.tell(Event{Deed::year_began});
  for (const int place : war.settlements) war.provinces[place].upgrades = 0;
  for (const int side : {kBlue, kRed}) {
    collect_taxes(war, side);
    if (war.gives_orders(side)) war.players[side]->spend(war);
    if (!war.rules.talents_keep) war.sides[side].talents = 0;
    spread_rumours(war, side);
  }
}

void spread_rumours(War& war, int side) {
  DiceStream dice = war.dice(Purpose::rumours, side);
  for (Army& army : war.sides[side].armies)
    army.rumour = war.world.rumours[pick(dice, static_cast<int>(war.world.rumours.size()))];
}

void begin_season(War& war) {
  war.contacts.clear();
  war.battles_fought = 0;
  war.tell(Event{Deed::season_began});
  for (Side& side : war.sides) {
    for (Army& army : side.armies) {
      army.mp = allowance(war.rules, army, war.season());
      army.forced_marches = army.contact = army.last_fought = 0;
      army.moved = army.has_retreated = army.pinned = army.assaults = false;
      if (war.season() != Season::winter) continue;
      if (const int loss = winter_loss(war, army); loss > 0)
        war.suffer(army, loss, Loss::winter, Deed::wintered);
    }
  }
}

int roll_initiative(const War& war) {
  DiceStream dice = war.dice(Purpose::initiative);
  std::array<int, kSides> rolls{};
  for (const int side : {kBlue, kRed}) {
    rolls[side] = war.rules.initiative_die.roll(dice) + war.rules.seats[side].initiative;
    war.tell(Event{Deed::rolled, side, kNowhere, rolls[side]});
  }
  const bool is_odd_turn = war.round % 2 == 0;  // turns count from 1
  int first = is_odd_turn ? war.rules.odd_tie : enemy_of(war.rules.odd_tie);
  if (rolls[kBlue] != rolls[kRed]) first = rolls[kBlue] > rolls[kRed] ? kBlue : kRed;
  war.tell(Event{Deed::moves_first, first});
  return first;
}

void move_armies(War& war, int first) {
  for (int side = first, passes = 0; passes < kSides; side = enemy_of(side)) {
    Army* army = next_to_move(war, side);
    passes = army == nullptr ? passes + 1 : 0;
    if (army == nullptr) continue;
    war.players[side]->move(war, *army);
    army->moved = true;
  }
}

void end_season(War& war) {
  fight_battles(war);
  press_sieges(war);
  for (Side& side : war.sides) std::erase_if(side.armies, [](const Army& army) { return army.points == 0; });
  assert(war.consistent());
  const std::array finished = {is_finished(war, kBlue), is_finished(war, kRed)};
  for (const int side : {kBlue, kRed}) {
    if (finished[side]) eliminate(war, side);
  }
  war.tell(Event{Deed::season_ended});
  ++war.round;
}

void play_round(War& war) {
  call_roll(war);
  if (war.season() == Season::spring) administer(war);
  begin_season(war);
  move_armies(war, roll_initiative(war));
  end_season(war);
}

bool is_conquest(const War& war) { return war.sides[kBlue].out || war.sides[kRed].out; }

bool is_over(const War& war) { return is_conquest(war) || war.round >= war.rules.years * kSeasons; }

int leader(const War& war) {
  const auto rank = [&war](int side) {
    const Side& own = war.sides[side];
    return std::tuple(!own.out, war.count_settlements(side), own.provinces, own.points());
  };
  if (rank(kBlue) == rank(kRed) || (war.sides[kBlue].out && war.sides[kRed].out)) return kNobody;
  return rank(kBlue) > rank(kRed) ? kBlue : kRed;
}

std::shared_ptr<const CampaignSystem> make_system() {
  return std::make_shared<MapCampaignSystem<War>>("warmaster", make_schema(), read_config);
}

}  // namespace wargauge::warmaster
