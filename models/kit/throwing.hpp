// Throwing games: the one choice that players have in any recipe or script whose battles go by the odds.
#pragma once

#include <algorithm>

#include "sim/block.hpp"
#include "sim/parameter.hpp"

namespace wargauge {

constexpr const char* kThrowsUntil = "throws_until";

// Rules that declare choices of their own are taken to list them all, so there it has no values worth trying.
// One of theirs with this key takes its place. Null if so.
inline Parameter* offer_throwing(Schema& schema) {
  if (schema.find(player_key(1, kThrowsUntil)) != nullptr) return nullptr;
  const bool has_own = std::ranges::any_of(schema.per_player, &Parameter::is_chosen);
  Parameter& choice = schema.per_player.emplace_back(
      Parameter{.key = kThrowsUntil,
                .default_value = 0,
                .doc = "This player loses every battle on purpose, up to and including this round.",
                .valid = {0, kMaxRounds},
                .assumed = true,
                .is_a_round = true});
  choice.chosen("throws every game up to round {}");
  if (!has_own) choice.worth_trying(0, 3).chosen(0, "throws no game").chosen(1, "throws the first round");
  return &choice;
}

// Whether the rules' choice of that key is this one.
inline bool offers_throwing(const Schema& schema) {
  const Parameter* choice = schema.find(player_key(1, kThrowsUntil));
  return choice != nullptr && choice->is_a_round;
}

}  // namespace wargauge
