// The rules of a battle, other than movement. Each action tells the Observer.
#pragma once

#include <optional>

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// Scatters the battlefield's features at random, and builds the stronghold or town.
void lay_terrain(Battle& battle, const Battlefield& battlefield, DiceStream& dice);

// Its corner and size are as the defender counts them.
void build_walls(Battle& battle, int file, int row, int files, int rows);

// Elements that come on to the board: gods, dragons, the ensorcelled, hordes and lurkers.

// The PIPs to bring it on, or none if it cannot come. A general does not return among the hordes.
std::optional<int> arrival_cost(const Battle& battle, const Element& element);

// The free square that would bear it nearest to that file and row, as its side counts them, and no further
// forward. None if they are all taken.
std::optional<Square> room_for(const Battle& battle, const Element& element, int file, int row);

// A god appears in its own half. The others come on at their edge: hordes, beside their walls if those are on
// it. Not for lurkers.
std::optional<Square> arrival_square(const Battle& battle, const Element& element);

// As a bound begins, so that water lurkers can tell who has just come beside a river, sea or lake.
void note_who_is_by_water(Battle& battle);

// Whether a lurker may appear on this free square, against the enemy beside it.
bool can_ambush(const Battle& battle, const Element& lurker, Square square, const Element& victim);

// Pays for it. Arriving is its move for the bound.
void bring_on(Battle& battle, Element& element, Square square, Direction facing);

// A god leaves for good when its side rolls 1 for PIPs.
void lose_gods(Battle& battle);

// Shooting and spells. Nobody shoots or casts into or out of close combat.

// The nearest enemy in range, straight ahead or one base to either side, with nothing in the way. A garrison
// shoots all round. Null if there is none.
Element* target_of(Battle& battle, const Element& shooter);

// A spell goes in any direction, over other elements.
bool can_bespell(const Battle& battle, const Element& magician, const Element& target);

// Pays for it. It is the magician's move, and takes effect with the shooting.
void cast_spell(Battle& battle, Element& magician, Element& target);

// Both sides' shooters, the mover's artillery that stood still, and the spells that were cast.
void shoot(Battle& battle);

// Close combat, and what a combat does to its loser.

// An element that is contacted, and has no enemy front to front, turns to face.
void turn_to_face(Battle& battle);

// Every pair that is front to front fights once, and so do the walls.
void fight_close_combats(Battle& battle);

enum class Margin { doubled, beaten, tied, beats, doubles };

// Of the first total against the second. Half the enemy's or less is doubled.
constexpr Margin margin_of(int own, int enemy) {
  if (own == enemy) return Margin::tied;
  if (own < enemy) return 2 * own <= enemy ? Margin::doubled : Margin::beaten;
  return 2 * enemy <= own ? Margin::doubles : Margin::beats;
}

// Whether a step back is possible, pushing any friends that face the same way. It minds no threats.
bool has_room_to_recoil(const Battle& battle, const Element& element, Square square, Direction facing);

// Brings about the result, with any pursuit, sack or surrender.
void defeat(Battle& battle, Element& loser, Element& victor, bool doubled, bool in_contact);

// The stronghold; and the town, with its garrison, denizens, sack, surrender and revolt.

// Who would fight for the walls: the garrison, or else the stronghold or the denizens. Null if nobody would.
inline Element* holder_of(Walls& walls) {
  if (walls.garrison != nullptr) return walls.garrison;
  return walls.keeper.is_present() && !walls.denizens_cowed ? &walls.keeper : nullptr;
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

// Who may raise a revolt.
inline Side first_owner(const Battle& battle) { return battle.walls.first_owner; }

}  // namespace wargauge::field
