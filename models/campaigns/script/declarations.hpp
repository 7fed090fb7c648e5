// What a script says of itself: its parameters, its measures and its words.
#pragma once

#include "sim/measures.hpp"

namespace wargauge::script {

constexpr std::size_t kMegabytes = 256;

struct Script {
  Setting code;                       // its text, and where that begins
  std::vector<Parameter> parameters;  // keyed as the script spells them
  std::vector<Measure> measures;
  Vocabulary words = {"round", "fighting round", "condition", "holdings", "out"};

  bool mentions(std::string_view text) const {
    return std::get<std::string>(code.value).find(text) != std::string::npos;
  }

  // Whether it gives some roll the purpose "battle".
  bool names_battle_dice() const { return mentions("\"battle\")") || mentions("'battle')"); }
};

// Runs its top level. Throws InputError, with the file and line.
Script read_script(const Rules& rules);

// That of every script, with this one's parameters.
std::shared_ptr<const Schema> schema_with(const Script& script);

}  // namespace wargauge::script
