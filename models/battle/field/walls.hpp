// The stronghold; and the town, with its garrison, denizens, sack, surrender and revolt.
#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// Who would fight for the walls: the garrison, or else the stronghold or the denizens. Null if nobody would.
inline Element* holder_of(Walls& walls) {
  if (walls.garrison != nullptr) return walls.garrison;
  return walls.keeper.is_present() && !walls.denizens_cowed ? &walls.keeper : nullptr;
}

// Who may raise a revolt.
inline Side first_owner(const Battle& battle) {
  return battle.rules.house.attacker_once_owned_town ? kAttacker : kDefender;
}

// The town is its side's and has room for it. One that has surrendered admits only foot.
bool can_garrison(const Battle& battle, const Element& element);
void garrison(Battle& battle, Element& element, int cost);

// To a free square beside the town. Sackers are too busy.
void march_out(Battle& battle, Square square, Direction facing, int cost);

// `fate` is what would befall the loser in the open.
void defeat_within_walls(Battle& battle, Element& loser, Element& victor, Fate fate, bool in_contact);

// An element in contact enters walls that nobody holds.
void take_walls(Battle& battle, Element& victor, bool sacks);

// When its side has rolled `pips`.
void try_to_end_sack(Battle& battle);

bool can_revolt(const Battle& battle);
void revolt(Battle& battle);

}  // namespace wargauge::field
