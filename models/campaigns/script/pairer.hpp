#pragma once

#include "models/campaigns/script/seats.hpp"
#include "models/campaigns/script/turnout.hpp"

namespace wargauge::script {

// What c:pair is asked for.
struct PairingRequest {
  enum class Rule { random, round_robin, swiss, ladder, knockout, challenge };

  // From c:pair's arguments. It leaves `prefer` on the stack. Throws InputError.
  PairingRequest(lua_State* lua, int players);

  Rule rule;
  Ranking ranking;
  int prefer = 0;  // where it is on the stack
};

// Pairs one campaign's rounds. It remembers meetings and byes, whichever rule made them.
class Pairer {
 public:
  Pairer(int players, int rounds_played)
      : players_(players), lot_(all_seats(players)), fixture_rounds_(rounds_played) {}

  // The dice are done with before any of the script's code is called.
  Pairs pair(lua_State* lua, const PairingRequest& request, Turnout& turnout, DiceStream& dice);

  // Of the latest pairing.
  const SeatOrder& byes() const { return byes_; }

 private:
  Pairs pair_by_rule(lua_State* lua, const PairingRequest& request, SeatSet playing, DiceStream& dice);
  Pairs next_fixtures(SeatSet playing);
  Pairs next_of_bracket(const Ranking& ranking, SeatSet playing, DiceStream& dice);

  int players_;
  SeatOrder lot_;  // shuffled again for each random round
  int fixture_rounds_;
  League league_;
  Bracket bracket_;
  int bracket_rounds_ = 0;  // still to come; then a new one is drawn
  Pairs bracket_games_;     // its latest
  SeatOrder byes_;
};

// Plays a knock-out among the first so many of `order`, and gives all of `order` as they finish. `fight` is
// where the script's function for one game is on the stack. `coins` has a bit for each game, in case it is
// drawn or both miss it.
SeatOrder play_off(lua_State* lua, SeatOrder order, int entrants, int fight, Turnout& turnout,
                   std::uint64_t coins);

inline std::uint64_t toss_coins(DiceStream& dice) {
  const std::uint64_t first = dice();
  return first << 32U | dice();
}

}  // namespace wargauge::script
