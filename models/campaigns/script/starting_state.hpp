// The starting state that a script declares as `start`, and reads as `c.start`. A campaign under way sets it
// player by player.
#pragma once

#include <lua.hpp>

#include "models/campaigns/script/world.hpp"

namespace wargauge::script {

// The global `start`, in the order of its names; or nothing, if that is not a table of names and plain
// values.
std::vector<StartEntry> read_start(lua_State* lua);

// Whether the script means that as its starting state. One that has a `start` for some purpose of its own,
// and so never reads a `c.start` that it has not set, is no mistake.
bool is_starting_state(const Script& script, const std::vector<StartEntry>& entries);

// Adds `start.round` and the players' keys if the script has a starting state, and says what they cannot
// hold.
void offer_starting_state(const Script& script, Schema& schema);

// For each of the script's entries, by seat.
std::vector<std::vector<Value>> read_starting_state(const Script& script, const Rules& rules);

// Gives `c`, which is on top of the stack, its `start`.
void set_starting_state(lua_State* lua, const World& world);

// For Lua's message that `c.start` is nil. It begins with a full stop, or is empty.
std::string advice_on_start(const Script& script, std::string_view message);

}  // namespace wargauge::script
