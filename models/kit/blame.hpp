#pragma once

#include "io/input_error.hpp"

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

}  // namespace wargauge
