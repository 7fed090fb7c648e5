#pragma once

#include <string>

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// "H6": a file's letter, and a row's number from the north edge.
std::string square_name(Square square);

// North is at the top.
std::string draw_board(const Battle& battle);

// What the board's marks mean.
std::string board_key(const Battle& battle);

}  // namespace wargauge::field
