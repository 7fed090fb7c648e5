#pragma once

#include "io/input_error.hpp"
#include "sim/rules.hpp"

namespace wargauge {

// Runs `step`, and blames the setting `key` for each mistake that it throws. Their text is unchanged.
template <class Step>
auto blaming(const std::string& key, const Step& step) {
  try {
    return step();
  } catch (const InputError& error) {
    std::vector<Mistake> mistakes = error.mistakes();
    for (Mistake& mistake : mistakes) mistake.key = key;
    throw InputError(std::move(mistakes), error.what());
  }
}

// Lines to add to a mistake that came to light in play. A campaign whose first battle was forced has no
// replay.
std::string how_to_replay(const Rules& rules, std::uint64_t seed, std::uint64_t campaign, bool was_forced);

}  // namespace wargauge
