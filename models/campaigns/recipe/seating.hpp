// Lane code that puts a block's players in order, and pairs them off by it.
#pragma once

#include <span>

#include "models/campaigns/recipe/state.hpp"
#include "models/columns/machine.hpp"

namespace wargauge::recipe {

// By seat: each player's place, from 0. They go by the machine's last draws, lowest first; or by `rank`, and
// then by those. Players who are not active come last.
void find_places(const columns::Machine& machine, const State& state, bool by_rank, std::span<Row> places);

// As `pair_in_order`. It writes everyone's enemy, and who attacks, fights and has a bye.
void pair_by_place(columns::Machine& machine, const State& state, std::span<const Row> places);

}  // namespace wargauge::recipe
