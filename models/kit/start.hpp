// A campaign under way: the rounds that have been played, and each player's standing, as `start.KEY`.
//
// Play, its History and a Story's frames begin with the next round, and count it as their first. Only the
// rules themselves, and what is said to people, go by the round's true number.
#pragma once

#include <string>
#include <vector>

#include "sim/system.hpp"

namespace wargauge {

// Adds kStartRound, and returns whether it did. It does not if the rules have something of their own called
// `start`, as an older script may. A player's own keys begin with kStart, and have the role of a `position`.
bool offer_start(Schema& schema);

// 0, if the schema has no such key.
int rounds_played(const Rules& rules);

// Who has most, alone, by the schema's `holdings_key`. None unless rounds have been played, and all are
// given.
std::optional<int> leader_at_start(const Rules& rules);

// Adds a conflict unless some of a campaign of `length` rounds is left. `round` is the game's word for one.
void check_rounds_left(std::vector<Conflict>& conflicts, int played, int length, const std::string& round);

// Tells the Shape, once it has its words and its setting.
void describe_start(int played, Shape& shape);

}  // namespace wargauge
