// All that happens in a campaign is told to one watcher: the scorer in a run, and the diary in a replay.
#pragma once

#include "models/campaigns/blood_in_the_sand/world.hpp"

namespace wargauge::sand {

struct Army {
  int faction = 0;
  int number = 0;            // from 1
  int territory = kNowhere;  // nowhere once it is destroyed
  int run = 0;               // battles won since it last lost
  Pool pool;

  bool is_alive() const { return territory != kNowhere; }
};

enum class Deed : std::uint8_t {
  campaign_began,
  week_began,
  stayed_away,
  passed,
  moved,
  captured,
  attacked,
  set_out,  // and is about to be intercepted
  intercepted,
  worn,       // it has taken a battle's wear and lasting losses
  refreshed,  // a defeat has cleared its wear
  withdrew,
  regrouped,
  destroyed,
  eliminated,
  week_ended,
};

// It is told once it has happened.
struct Event {
  Deed deed;
  int faction = kNobody;
  const Army* army = nullptr;
  int territory = kNowhere;
};

struct Purchase {
  const Army* army = nullptr;
  Entry entry;
  bool is_mover = false;
  int mended = 0;  // grunts or rows; 0 for a new entry
  int paid = 0;    // from the bank
  int free = 0;    // by sites
};

struct Combatant {
  Army* army = nullptr;
  bool at_home = false;
  bool concedes = false;
  bool goes_first = false;
  bool lost_commander = false;
  bool has_objective = false;
  Result result = Result::even;

  // Of the entries that it fields.
  int price = 0;
  int hired_price = 0;
  int worth = 0;
  int strength = 0;

  int roll = 0;
  int pay = 0;  // with the roll
};

// It is told after the pay, while the lists still show their dead and the armies their old runs.
struct Battle {
  int territory = kNowhere;
  bool is_interception = false;
  int size = 0;
  Combatant mover;
  Combatant enemy;

  bool is_thrown() const { return mover.concedes || enemy.concedes; }
};

class Watcher {
 public:
  virtual ~Watcher() = default;

  virtual void see(const Event& event) = 0;
  virtual void see(const Purchase& purchase) = 0;
  virtual void see(const Battle& battle) = 0;
};

}  // namespace wargauge::sand
