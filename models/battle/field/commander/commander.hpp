// The one commander, who leads both sides and looks no further ahead than this bound. It spends PIPs in this
// order:
//
// 1. On a revolt, or on summoning or freeing an element.
// 2. On lines that can charge at acceptable odds.
// 3. On single attacks, overlaps, ambushes and spells, the best for its cost first.
// 4. On bringing lines up, on getting troops out of bad going, and on bringing hordes back.
// 5. On the garrison, then on stragglers, each of which heads for the nearest enemy that it can harm.
//
// It knows neither the break points nor which edge of the table it has.
#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// Spends the mover's PIPs.
void command(Battle& battle);

// One line, 600 paces from its edge, on the clearest ground near the centre: foot in the middle, and mounted
// on the wings, except that bad going is faced by those who mind it least. Behind it go second ranks,
// aerials, magicians, most generals, and any for whom there is no room. A town gets the cheapest foot as its
// garrison, if it might revolt or the line is full.
void deploy(Battle& battle, Side side, DiceStream& dice);

// Spends PIPs on what single elements can do this bound, the best for its cost first: a charge, an attack on
// a flank, an overlap, an ambush, a spell, or an assault on the walls.
void attack_singly(Battle& battle);

// A line is free elements side by side, facing the enemy's edge, with any right behind them. It moves
// straight ahead as one group.

// Sends in each line that can reach the enemy at acceptable odds, without any files that would blunder.
void charge_with_lines(Battle& battle);

// Brings lines up, short of contact and of any bad halt, the largest first. False if none moved.
bool advance_lines(Battle& battle);

}  // namespace wargauge::field
