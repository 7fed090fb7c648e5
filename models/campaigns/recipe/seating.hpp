// Lane code that puts a block's players in order, and pairs them off by it.
#pragma once

#include <span>

#include "models/campaigns/recipe/state.hpp"
#include "models/columns/machine.hpp"

namespace wargauge::recipe {

// By seat: each player's place, from 0. They go by any `levels`, and then by the machine's last draws, lowest
// first.
void find_places(const columns::Machine& machine, const Column* levels, std::span<Row> places);

// As `pair_in_order`, of so many of the first places. It writes everyone's enemy, and who attacks and fights.
void pair_by_place(columns::Machine& machine, const State& state, std::span<const Row> places,
                   const Row& playing, bool marks_byes);

}  // namespace wargauge::recipe
