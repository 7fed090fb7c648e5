// Mixes of strategies that nobody gains by leaving, in a game that is small enough to write as a table.
#pragma once

#include <span>
#include <vector>

namespace wargauge {

using MixWeights = std::vector<double>;  // by strategy; they add up to 1

// How often a player wins: by their own strategy, and then by the one that they face. Against a mix it is the
// average.
using PayoffTable = std::vector<std::vector<double>>;

// The most that a player gains by leaving the mix, while the others keep to it.
double gain_by_leaving(const PayoffTable& payoffs, const MixWeights& mix);

// The one mix for all that leaves least to gain under any of the tables, which are those of unlike seats.
// Between mixes that noise could not tell apart, it takes the one with fewest strategies, and then the one
// that is nearest to `near`. Its time doubles with each strategy.
MixWeights steadiest_mix(std::span<const PayoffTable> tables, const MixWeights& near);

}  // namespace wargauge
