// The ideas from which a commander makes an army's plan.
#pragma once

#include <limits>
#include <span>

#include "models/campaigns/warmaster/players/judgement.hpp"
#include "models/campaigns/warmaster/players/reach.hpp"
#include "models/campaigns/warmaster/players/scouts.hpp"

namespace wargauge::warmaster {

constexpr double kNuisance = 0.25;  // an army this much smaller is not worth a season
constexpr double kOverwhelming = 1.5;
constexpr double kResolve = 1.3;   // an army that has set out needs this much less to go on than to start
constexpr int kLeastColumn = 300;  // points; fewer stay at home

// Spends a side's Talents: on the train and horses, any raiders and walls that come first, troops and
// garrisons, and then walls (spending.cpp).
void spend_talents(War& war, int side);

// A plan, which is not made if none of its kind is worth making.
using Idea = Plan;
constexpr Idea kNoIdea;

class BestIdea {
 public:
  void offer(Plan plan, double merit) {
    if (would_take(merit)) std::tie(idea_, merit_) = std::pair(plan, merit);
  }
  bool would_take(double merit) const { return merit > merit_; }
  Idea idea() const { return idea_; }

 private:
  Idea idea_;
  double merit_ = -std::numeric_limits<double>::infinity();
};

// The board as one army sees it while it makes a plan.
struct Outlook {
  const Province& at(int place) const { return war.provinces[place]; }
  int steps_to(int place) const { return steps[place]; }
  const std::vector<Army>& friends() const { return war.sides[side].armies; }

  std::span<const int> own_settlements() const { return war.sides[side].settlements; }
  std::span<const int> enemy_settlements() const { return war.sides[enemy_of(side)].settlements; }

  // Its own settlement, with no enemy at the gates.
  bool is_haven(int place) const { return at(place).is_settled() && at(place).is_safe_for(side); }
  bool is_beset(int place) const { return at(place).has_enemy_of(side); }
  bool stays_in() const { return quarters != kNowhere; }
  double resolve_for(Plan plan) const { return army.plan == plan ? kResolve : 1; }

  // What an army that went there must be ready to beat.
  double danger_at(int place) const {
    return doctrine.wary ? scouts.combined_threat_to(place) : scouts.threat_to(place);
  }

  // The points of the other armies that mean to do this.
  int others_on(Plan plan) const {
    int points = 0;
    for (const Army& other : friends()) points += &other != &army && other.plan == plan ? other.points : 0;
    return points;
  }

  const War& war;
  const Army& army;
  const Doctrine& doctrine;
  Reach& reach;
  const Scouts& scouts;
  const Config& rules = war.rules;
  int side = army.side;
  int here = army.province;
  std::span<const std::int16_t> steps = war.map.distances_from(here);
  Idea siege = kNoIdea;     // of the settlement that it is at, if it would take that
  int quarters = kNowhere;  // where it means to spend this Winter, once it is time to think of that
};

// Plans that keep what a side has (defence.cpp).

// In Autumn, the shelter that is cheapest to get to, if that is cheaper than Winter. In Winter, the one that
// the army is in. Otherwise kNowhere.
int find_quarters(const Outlook& view);

bool should_sally(const Outlook& view);

// A settlement with the enemy at its gates, if the army can come in time and, with the garrison, dares fight.
Idea relieve(const Outlook& view);

// A threatened settlement that this army would make strong enough to fight for, or that is vital.
Idea guard(const Outlook& view);

// A garrison goes to the nearest settlement that would be empty without it.
Idea man_the_walls(const Outlook& view);

// Where garrisons are kept, so does an idle army that shares its settlement with a better one.
Idea spread_out(const Outlook& view);

// The odds go with the square of an army's size, so armies gather where that costs little.
Idea join(const Outlook& view);

// An army that could face any of the enemy's waits in the foremost settlement that has no such army.
Idea go_to_the_front(const Outlook& view);

// The nearest settlement, unless more than the army can face is coming there and better walls are near.
Plan go_home(const Outlook& view);

// Plans that take from the enemy, or from nobody (offence.cpp).

// The Outlook's `siege`, for an army at a settlement that is not its side's.
Idea weigh_siege(const Outlook& view);

// Stays before the enemy's settlement: while there is hope, or only if it is about to fall.
inline Idea keep_siege(const Outlook& view) { return view.siege; }
Idea finish_siege(const Outlook& view);

// An enemy in the open, this season.
Idea attack(const Outlook& view);

// A settlement that can be besieged this very season.
Idea pounce(const Outlook& view);

// A province near by that will repay its cost.
Idea claim_land(const Outlook& view);

// The nearest settlement whose defenders the army dares face on arrival.
Idea advance(const Outlook& view);

// A raider throws itself at a large army that has yet to move, or besieges an empty settlement.
Idea pin(const Outlook& view);
Idea raid(const Outlook& view);

}  // namespace wargauge::warmaster
