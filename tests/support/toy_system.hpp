#pragma once

#include "models/registry.hpp"

namespace wargauge::test {

// Registers "toy": two players fight `rounds` battles, and the first wins each with chance `edge`. It has no
// control. Its measure `own` is Ishigami's function of x1, x2 and x3, plus `bonus` if `mood` is "glad", plus
// `noise` times a draw from -1 to 1. `luck` picks which dice are used, so it changes results but no true
// value. x1 may not be above `ceiling`; and with 7 rounds, preparing fails.
const Registry& toys();

double ishigami(double x1, double x2, double x3);

}  // namespace wargauge::test
