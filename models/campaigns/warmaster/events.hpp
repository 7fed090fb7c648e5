// All that happens in a war is told to one watcher: the scorer in a run, and the diary in a replay.
#pragma once

#include "models/campaigns/warmaster/pieces.hpp"

namespace wargauge::warmaster {

// Beside each is what the event's `amount` holds.
enum class Deed : std::uint8_t {
  placed,
  war_began,
  year_began,
  taxed,         // Talents
  bought_train,  // Talents
  mounted,       // Talents
  raised,        // points
  recruited,     // points
  built,         // Talents
  season_began,
  wintered,  // points lost
  rolled,    // the roll, with any bonus
  moves_first,
  forced_march,  // points lost
  marched,       // points lost
  claimed,       // points lost
  transferred,   // points, to `other`
  handed_train,  // to `other`
  stood,
  sheltered,
  retreated,  // points lost
  laid_siege,
  assaulted,
  sallied,
  fell_back,  // points lost
  cut_off,    // points lost
  lost_train,
  perished,
  siege_lifted,
  starved,
  stormed,
  captured,  // points lost
  marched_out,
  eliminated,
  season_ended,
};

// It is told once it has happened.
struct Event {
  Deed deed;
  int side = kNobody;
  int province = kNowhere;
  int amount = 0;
  const Army* army = nullptr;
  const Army* other = nullptr;
};

struct Combatant {
  Army* army = nullptr;  // none for the militia
  int side = kBlue;
  int fielded = 0;
  int casualties = 0;
  int recovered = 0;
};

struct Battle {
  int province = kNowhere;
  bool is_assault = false;
  Combatant attacker;  // on the table
  Combatant defender;
  int winner = kNobody;
};

class Watcher {
 public:
  virtual ~Watcher() = default;

  virtual void see(const Event& event) = 0;
  virtual void see(const Battle& battle) = 0;
};

}  // namespace wargauge::warmaster
