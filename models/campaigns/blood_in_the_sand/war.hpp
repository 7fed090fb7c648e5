// The state of one campaign, the few changes to it that all the rules share, and what it tells its watcher.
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

  Totals fielded = {};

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
  bool is_forfeit = false;  // the enemy is away, so nobody shops or fights

  bool is_thrown() const { return mover.concedes || enemy.concedes; }
};

class Watcher {
 public:
  virtual ~Watcher() = default;

  virtual void see(const Event& event) = 0;
  virtual void see(const Purchase& purchase) = 0;
  virtual void see(const Battle& battle) = 0;
};

struct Faction {
  std::vector<Army> armies;
  int homeland = 0;
  const Seat* choices = nullptr;  // with the strategy that it has drawn
  Nature nature = Nature::living;
  Hirelings hires = Hirelings::mercenaries;
  std::int64_t bank = 0;
  int territories = 0;
  std::array<int, kSiteKinds> sites{};
  bool out = false;
  int last_battle = 0;  // its week, from 0

  // This week.
  bool present = true;
  int interceptions = 0;

  int site_count() const { return sites[0] + sites[1] + sites[2] + sites[3]; }
};

// A set of them.
using Factions = std::uint64_t;
constexpr Factions bit_of(int faction) { return Factions{1} << faction; }

struct Territory {
  int owner = kNobody;
  Site site = Site::none;
  Factions garrison = 0;  // the one, if any, whose armies stand in it

  int occupier() const { return garrison == 0 ? kNobody : std::countr_zero(garrison); }
};

enum class Purpose : std::uint32_t {
  sites,
  seats,
  natures,
  attendance,
  turn_order,
  move,
  interception,
  outcome,
  table,
  pay,
  withdrawal
};

// Working memory for choosing moves, who plays and who falls, and for shopping on paper.
struct Scratchpad {
  std::vector<int> least_loss;  // the table of a knapsack
  std::vector<int> order;  // with a place for every entry, seat, territory, or step of a faction's armies
  Pool pool;
  std::int64_t bank = 0;
};

class War : public MapState<World, Watcher> {
 public:
  explicit War(const World& setting);

  // Draws the sites and the natures, and gives out the lands and the armies.
  void lay_out();

  // This week's dice. Each step of each faction's turn has its own, so variants keep sharing their luck.
  DiceStream dice(Purpose purpose) const { return MapState::dice(purpose, step); }

  using MapState::tell;
  void tell(Deed deed, const Army& army, int territory) const {
    tell(Event{deed, army.faction, &army, territory});
  }

  // A faction's own choice, or that of the strategy it has drawn; failing those, the general one.
  template <class Choice>
  Choice choice(int faction, std::optional<Choice> Seat::*own, Choice Config::*general) const {
    return (factions[faction].choices->*own).value_or(rules.*general);
  }

  bool holds_enemy(int territory, int faction) const {
    return (territories[territory].garrison & ~bit_of(faction)) != 0;
  }

  // Those whose armies cannot be attacked this week, since their players have a bye.
  Factions spared() const { return rules.turnout.absent == Absence::bye ? roll.absent().to_ullong() : 0; }

  // `territory` may be kNowhere.
  void place(Army& army, int territory);
  void give(int territory, int faction);

  // The strongest army in an occupied territory.
  const Army& defender_of(int territory) const;
  Army& defender_of(int territory);

  // Worth as a percentage of price, over the faction's armies.
  int condition(int faction) const;
  int holdings(int faction) const { return factions[faction].territories; }
  bool is_out(int faction) const { return factions[faction].out; }
  int home_of(int faction) const;
  int owner_of(int territory) const { return territories[territory].owner; }

  bool consistent() const;

  const Roster& roster;
  int step = 0;  // names the move in hand, within the week
  std::vector<Faction> factions;
  std::vector<Territory> territories;
  int neutral_sites = 0;
  int survivors = 0;
  Factions watchful = 0;       // their players have come this week, and have an interception left
  bool is_any_beaten = false;  // one has lost an army or its last territory, since that was last checked
  mutable Scratchpad scratch;

 private:
  void draw_sites();
  void draw_natures();

  // The seats, in random order if `shuffled`. It lasts until the scratchpad is next used.
  std::span<const int> draw_seats(DiceStream& lots, bool shuffled = true);
};

}  // namespace wargauge::sand
