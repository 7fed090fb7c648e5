// Walker's alias method: a choice among many in one look-up. A draw lands evenly on one cell per choice,
// and keeps that choice if the rest of the draw is below the cell's threshold; otherwise it takes the
// cell's other choice.
#pragma once

#include <cstdint>
#include <span>

namespace wargauge::battle {

// A cell holds its other choice in these bits, and its threshold in those above.
constexpr std::uint32_t kAliasChoiceBits = 0xFFF;

// Fills a cell for each weight. Choices are numbered from `first_choice`. One with no weight is never
// drawn, and each cell is right to one part in 2^21.
void fill_alias_cells(std::span<const double> weights, std::uint32_t first_choice,
                      std::span<std::uint32_t> cells);

}  // namespace wargauge::battle
