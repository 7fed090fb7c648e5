#include "models/campaigns/warmaster/players/commander.hpp"

#include <algorithm>

#include "models/campaigns/warmaster/players/judgement.hpp"
#include "models/campaigns/warmaster/players/planner.hpp"
#include "models/campaigns/warmaster/players/steward.hpp"
#include "models/campaigns/warmaster/sieges.hpp"

namespace wargauge::warmaster {
namespace {

// Friends in one province make the better army up to strength, and give it the train. An army that has
// yet to move keeps its strength from one that is done.
void regroup(War& war, Army& army, bool before_moving) {
  constexpr int kLeastTransfer = 25;  // that anyone would trouble with
  if (war.provinces[army.province].armies[army.side] < 2 || army.is_raider) return;
  for (Army& other : war.sides[army.side].armies) {
    if (!can_meet(army, other) || other.is_raider || (before_moving && other.moved && outranks(other, army)))
      continue;
    Army& senior = outranks(army, other) ? army : other;
    Army& junior = outranks(army, other) ? other : army;
    if (junior.has_train && !senior.has_train) hand_over_train(war, junior, senior);
    const int points = std::min(junior.points, war.rules.max_points - senior.points);
    if (points >= std::min(junior.points, kLeastTransfer)) transfer(war, junior, senior, points);
  }
}

// Forces the march for as long as that is needed and allowed. True if the army can then pay.
bool find_mp(War& war, Army& army, Cost cost) {
  while (army.mp < cost.mp && can_force_march(war, army)) force_march(war, army);
  return can_pay(army, cost);
}

class Commander final : public Player {
 public:
  Commander(const World& world, int side)
      : side_(side), doctrine_(doctrine_of(world.config.strategy_of(side))), reach_(world.map.size()) {}

  void spend(War& war) override { spend_talents(war, side_, doctrine_); }

  // Raiders must strike before the enemy moves, and a garrison waits to see whether relief comes.
  int urgency(const Army& army) const override {
    if (army.is_raider) return kNoLimit;
    return army.inside ? 0 : army.points;
  }

  void move(War& war, Army& army) override {
    constexpr int kMostPlans = 8;
    regroup(war, army, true);
    for (int plans = 0; plans < kMostPlans && army.points > 0 && !army.pinned; ++plans) {
      reach_.begin(war, army);
      army.plan = make_plan(war, army, doctrine_, reach_);
      if (!carry_out(war, army) || army.mp == 0) break;
    }
    regroup(war, army, false);
  }

  Stance respond(const War& war, const Army& army, const Army& intruder) override {
    if (dares(war.rules, army.points, guess(war.rules, intruder))) return Stance::fight;
    if (can_shelter(war, army)) return Stance::shelter;
    if (army.is_raider || !can_retreat(war, army)) return Stance::fight;
    // It is not chased to and fro: a second retreat must end behind walls.
    return !army.has_retreated || war.provinces[refuge_for(war, army)].is_settled() ? Stance::retreat
                                                                                    : Stance::fight;
  }

 private:
  // True if that is done with, and the army may think again.
  bool carry_out(War& war, Army& army) {
    const auto [aim, target] = army.plan;
    if (aim == Aim::sally) sally(war, army);
    if (aim == Aim::sally || aim == Aim::hold) return false;
    if (target != army.province && !walk(war, army, destination(war, army))) return false;
    if (army.province != target) return false;
    if (aim == Aim::besiege || aim == Aim::claim) return take(war, army);
    return aim == Aim::attack || aim == Aim::relieve || aim == Aim::pin;  // they retreated
  }

  // A march is forced only to arrive in time for something. Otherwise it ends as near the target as it can,
  // by the cheapest and most central way.
  int destination(const War& war, const Army& army) {
    const auto [aim, target] = army.plan;
    const bool pressing = aim != Aim::claim && aim != Aim::go_home;
    if (pressing && reach_.toll(target, {aim == Aim::besiege ? war.rules.lay_mp : 0})) return target;
    std::tuple best(war.map.distance(target, army.province), false, 0, 0, 0, army.province);
    for (const int place : reach_.provinces()) {
      const int steps = war.map.distance(target, place);
      if (steps > std::get<0>(best) || reach_.mp_to(place) > army.mp) continue;
      const std::optional<int> toll = reach_.toll(place);
      const bool opposed = war.provinces[place].has_enemy_of(side_);
      if (!toll || (opposed && !dares(war.rules, army.points - *toll, enemy_at(war, side_, place)))) continue;
      best = std::min(best,
                      {steps, opposed, *toll, reach_.mp_to(place), war.world.map.remoteness(place), place});
    }
    return std::get<5>(best);
  }

  // False if the army is stopped.
  bool walk(War& war, Army& army, int to) const {
    while (army.province != to) {
      const int step = reach_.step_towards(to, army.province);
      if (!find_mp(war, army, entry_cost(war.rules, army, war.provinces[step]))) return false;
      march(war, army, step);
    }
    return !army.pinned;
  }

  // Claims the province or besieges it. An assault is not risked on a place that is about to surrender.
  bool take(War& war, Army& army) {
    const Config& rules = war.rules;
    const auto affords = [&](Cost cost) {
      reach_.begin(war, army);
      return reach_.toll(army.province, cost) && find_mp(war, army, cost);
    };
    if (is_claimable(war, side_, army.province) && army.points > rules.claim_attrition) {
      if (!can_claim(war, army)) return false;
      claim(war, army);
      return true;
    }
    if (!war.provinces[army.province].besieged) {
      if (!affords({rules.lay_mp}) || !can_lay_siege(war, army)) return false;
      lay_siege(war, army);
    }
    if (!must_surrender(war, army.province) && dares_assault(war, side_, army.points, army.province) &&
        affords({rules.assault_mp}))
      assault(war, army);
    return false;
  }

  int side_;
  Doctrine doctrine_;
  Reach reach_;
};

}  // namespace

std::unique_ptr<Player> make_commander(const World& world, int side) {
  return std::make_unique<Commander>(world, side);
}

}  // namespace wargauge::warmaster
