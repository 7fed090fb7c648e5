#pragma once

#include <optional>

#include "models/campaigns/warmaster/players/doctrine.hpp"
#include "models/campaigns/warmaster/players/judgement.hpp"
#include "models/campaigns/warmaster/players/reach.hpp"

namespace wargauge::warmaster {

constexpr double kNuisance = 0.25;  // an army this much smaller is not worth a season
constexpr double kOverwhelming = 1.5;
constexpr double kResolve = 1.3;   // an army that has set out needs this much less to go on than to start
constexpr int kLeastColumn = 300;  // points; fewer stay at home

// A plan, if there is one of that kind worth making.
using Idea = std::optional<Plan>;

class BestIdea {
 public:
  void offer(Plan plan, double merit) {
    if (would_take(merit)) std::tie(idea_, merit_) = std::pair(plan, merit);
  }
  bool would_take(double merit) const { return !idea_ || merit > merit_; }
  const Idea& idea() const { return idea_; }

 private:
  Idea idea_;
  double merit_ = 0;
};

// The board as one army sees it while it makes a plan.
struct Outlook {
  const Province& at(int place) const { return war.provinces[place]; }
  int steps_to(int place) const { return war.map.distance(here, place); }
  const std::vector<Army>& friends() const { return war.sides[side].armies; }
  const std::vector<Army>& enemies() const { return war.sides[enemy_of(side)].armies; }

  // Its own settlement, with no enemy at the gates.
  bool is_haven(int place) const { return at(place).is_settled() && at(place).is_safe_for(side); }
  bool stays_in() const { return quarters != kNowhere; }
  double resolve_for(Plan plan) const { return army.plan == plan ? kResolve : 1; }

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
  const Config& rules = war.rules;
  int side = army.side;
  int here = army.province;
  int quarters = kNowhere;  // where it means to spend this Winter, once it is time to think of that
};

}  // namespace wargauge::warmaster
