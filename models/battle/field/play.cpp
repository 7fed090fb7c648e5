#include "models/battle/field/play.hpp"

#include "models/battle/field/commander/commander.hpp"
#include "models/battle/field/rules.hpp"

namespace wargauge::field {
namespace {

std::optional<Side> beaten_in(const Standing& standing, battle::BreakPoints breaks) {
  if (standing.is_beaten(kAttacker, breaks.attacker)) return kAttacker;
  return standing.is_beaten(kDefender, breaks.defender) ? std::optional(kDefender) : std::nullopt;
}

void set_up(Battle& battle, const Setup& setup, const Luck& luck) {
  DiceStream dice = dice_for(luck, Purpose::terrain);
  lay_terrain(battle, *setup.battlefield, dice);
  if (setup.attacker_once_owned_town) battle.walls.first_owner = kAttacker;
  for (const int type : setup.attacker->elements) battle.enlist(kAttacker, battle.rules.troops[type]);
  for (const int type : setup.defender->elements) battle.enlist(kDefender, battle.rules.troops[type]);
  deploy(battle, kDefender, dice);
  deploy(battle, kAttacker, dice);
}

}  // namespace

battle::Outcome Standing::outcome(std::optional<Side> beaten) const {
  using battle::Winner;
  const Winner winner = walls_fallen || beaten == kDefender ? Winner::attacker
                        : beaten                            ? Winner::defender
                                                            : Winner::draw;
  return {winner, losses[kAttacker], losses[kDefender], walls_fallen};
}

// What has come back no longer counts, nor does what has yet to appear.
Standing standing_of(const Battle& battle) {
  Standing standing{.walls_fallen = battle.walls.owner() == kAttacker};
  for (const Side side : {kAttacker, kDefender}) {
    battle::Losses& losses = standing.losses[side];
    for (const Element& element : battle.army(side)) {
      if (element.state < State::left) continue;
      const bool destroyed = element.state == State::destroyed;
      (destroyed ? losses.destroyed : losses.lost) += static_cast<std::uint8_t>(element.troop->cost);
      if (element.is_general) losses.general = destroyed ? battle::General::destroyed : battle::General::lost;
    }
  }
  return standing;
}

void begin_bound(Battle& battle, int pips) {
  battle.mover = ++battle.bound % 2 == 1 ? kDefender : kAttacker;
  battle.pips = pips;
  for (Element& element : battle.army(battle.mover)) element.moved = element.marching = false;
  if (battle.rules.house.water_lurkers) note_who_is_by_water(battle);
  battle.tell({.what = Happening::bound_begins, .pips = pips});
  if (pips == 1) lose_gods(battle);
  try_to_end_sack(battle);
}

Course play_battle(const Rulebook& rules, const Setup& setup, battle::BreakPoints breaks, const Luck& luck,
                   Observer* observer) {
  Battle battle(rules, luck, setup.defender_faces);
  set_up(battle, setup, luck);
  battle.observer = observer;
  battle.tell({Happening::deployed});
  DiceStream pips = dice_for(luck, Purpose::pips);
  Course course;
  while (battle.bound < rules.bounds) {
    begin_bound(battle, d6(pips));
    command(battle);
    turn_to_face(battle);
    shoot(battle);
    fight_close_combats(battle);
    const Standing& standing = course.emplace_back(standing_of(battle));
    battle.tell({Happening::bound_ends});
    if (beaten_in(standing, breaks) || (standing.walls_fallen && !rules.house.play_on_after_fall)) break;
  }
  return course;
}

battle::Outcome outcome_of(const Course& course, battle::BreakPoints breaks) {
  for (const Standing& standing : course) {
    if (const std::optional<Side> beaten = beaten_in(standing, breaks)) return standing.outcome(beaten);
  }
  return course.back().outcome(std::nullopt);
}

Battle::Battle(const Rulebook& rulebook, const Luck& luck, Direction defender_forward)
    : rules(rulebook),
      numbers(rulebook.numbers),
      defender_faces(defender_forward),
      dice(dice_for(luck, Purpose::combat)) {
  occupants.fill(kEdge);
  for (int row = 0; row < kRows; ++row) std::fill_n(&occupants[square_at(0, row)], kFiles, kNobody);
  walls.keeper = {.troop = &rules.troops[rules.keeper], .side = kDefender, .state = State::within_walls};
  if (rules.house.attacker_once_owned_town) walls.first_owner = kAttacker;
}

Element& Battle::enlist(Side side, const Troop& troop) {
  const int id = side * kMostElements + static_cast<int>(sizes[side]++);
  return elements[id] = {.troop = &troop,
                         .id = id,
                         .side = side,
                         .facing = forward(side),
                         .is_general = sizes[side] == 1};
}

void Battle::remove(Element& element, State state) {
  if (element.is_fielded()) occupants[element.square] = kNobody;
  if (walls.garrison == &element) {
    walls.garrison = nullptr;
    walls.being_sacked = false;
  }
  element.state = state;
}

}  // namespace wargauge::field
