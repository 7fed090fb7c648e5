// All that happens in a league is told to one watcher: the scorer in a run, and the diary in a replay.
#pragma once

#include "sim/history.hpp"

namespace wargauge::total_war {

constexpr int kNobody = -1;

enum class Type : std::uint8_t { battle, raid };

struct Attack {
  Type type = Type::battle;
  bool is_challenge = false;
  int attacker = kNobody;  // factions
  int defender = kNobody;
  int origin = 0;
  int target = 0;
  int size = 0;  // in points
};

enum class Deed : std::uint8_t {
  league_began,
  week_began,
  joined,
  quit,
  roll_taken,  // the week's sign-ups and quitting are over
  declined,    // a casual game
  challenged,
  volunteered,  // for a Challenge past the faction's quota
  withdrawn,
  voided,
  unanswered,
  defender_absent,
  challenger_absent,
  both_absent,
  excused,
  lay_empty,  // so it decays
  lay_idle,
  conquered,
  published,
  week_ended,
};

// It is told before the land that it moves.
struct Event {
  Deed deed;
  int member = kNobody;
  const Attack* attack = nullptr;
  int faction = kNobody;
  int conqueror = kNobody;
};

// It is told before the land that it moves.
struct Game {
  Attack attack;
  int attacker = kNobody;  // members
  int defender = kNobody;
  bool has_scenario = false;
  int stake = 0;
  bool was_tied = false;         // before any tie-break
  Result result = Result::even;  // the attacker's
};

enum class Cause : std::uint8_t { game, forfeit, decay, conquest };

// It is told once it has happened.
struct Transfer {
  Cause cause = Cause::game;
  int from = kNobody;
  int to = kNobody;
  int territory = 0;
  int amount = 0;
};

class Watcher {
 public:
  virtual ~Watcher() = default;

  virtual void see(const Event& event) = 0;
  virtual void see(const Game& game) = 0;
  virtual void see(const Transfer& transfer) = 0;
};

}  // namespace wargauge::total_war
