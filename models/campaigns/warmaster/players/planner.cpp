#include "models/campaigns/warmaster/players/planner.hpp"

#include <algorithm>
#include <cmath>

#include "models/campaigns/warmaster/administration.hpp"
#include "models/campaigns/warmaster/players/judgement.hpp"
#include "models/campaigns/warmaster/sieges.hpp"

namespace wargauge::warmaster {
namespace {

constexpr double kNuisance = 0.25;  // an army this much smaller is not worth a season
constexpr double kResolve = 1.3;    // an army that has set out needs this much less to go on than to start
constexpr double kOverwhelming = 1.5;
constexpr int kLeastColumn = 300;  // points; fewer stay at home
constexpr int kYearsAhead = 6;     // of income, when a province is weighed
constexpr int kFarthestClaim = 3;  // steps
constexpr int kSettlementWorth = 1000;

// The best of several plans.
class Choice {
 public:
  void offer(Plan plan, double merit) {
    if (!plan_ || merit > merit_) std::tie(plan_, merit_) = std::pair(plan, merit);
  }
  const std::optional<Plan>& plan() const { return plan_; }

 private:
  std::optional<Plan> plan_;
  double merit_ = 0;
};

class Planner {
 public:
  Planner(const War& war, const Army& army, const Doctrine& doctrine, Reach& reach)
      : war_(war),
        rules_(war.rules),
        army_(army),
        side_(army.side),
        here_(army.province),
        doctrine_(doctrine),
        reach_(reach) {}

  Plan choose() {
    if (army_.inside) return {should_sally() ? Aim::sally : Aim::hold, here_};
    if (army_.is_raider) return first_of(&Planner::keep_siege, &Planner::pin, &Planner::raid);
    quarters_ = find_quarters();
    if (!doctrine_.goes_abroad)
      return first_of(&Planner::relieve, &Planner::attack, &Planner::guard, &Planner::join);
    if (!doctrine_.looks_back)
      return first_of(&Planner::keep_siege, &Planner::attack, &Planner::take_settlement, &Planner::advance,
                      &Planner::relieve, &Planner::join);
    return first_of(&Planner::finish_siege, &Planner::relieve, &Planner::keep_siege, &Planner::attack,
                    &Planner::guard, &Planner::claim, &Planner::join, &Planner::advance);
  }

 private:
  template <class... Wishes>
  Plan first_of(Wishes... wishes) {
    std::optional<Plan> plan;
    return ((plan = (this->*wishes)()) || ...) ? *plan : go_home();
  }

  const Province& at(int place) const { return war_.provinces[place]; }
  int steps_to(int place) const { return war_.map.distance(here_, place); }
  const std::vector<Army>& friends() const { return war_.sides[side_].armies; }
  const std::vector<Army>& enemies() const { return war_.sides[enemy_of(side_)].armies; }
  double resolve_for(Plan plan) const { return army_.plan == plan ? kResolve : 1; }

  // The points of the other armies that mean to do this.
  int others_on(Plan plan) const {
    int points = 0;
    for (const Army& other : friends()) points += &other != &army_ && other.plan == plan ? other.points : 0;
    return points;
  }

  // In Autumn, the shelter that is cheapest to get to, if it is cheaper than Winter. In Winter, the one that
  // it is in.
  int find_quarters() {
    if (!rules_.winter_quarters || war_.season() < Season::autumn || rules_.winter_attrition == 0)
      return kNowhere;
    if (can_shelter(war_, army_)) return here_;
    Choice best;
    for (const int place : war_.settlements) {
      if (war_.season() == Season::winter || at(place).owner != side_ || at(place).has_enemy_of(side_))
        continue;
      const std::optional<int> toll = reach_.toll(place);
      if (toll && *toll < rules_.winter_attrition) best.offer({Aim::winter, place}, -*toll - steps_to(place));
    }
    return best.plan() ? best.plan()->target : kNowhere;
  }

  bool stays_in() const { return quarters_ != kNowhere; }

  bool should_sally() const {
    const double besiegers = enemy_at(war_, side_, here_);
    const bool relief_has_come = std::ranges::any_of(
        friends(), [this](const Army& other) { return other.is_at(here_) && !other.inside; });
    const bool doomed = starves_now(war_, here_) && rules_.garrisons_fate == GarrisonsFate::destroyed;
    return doomed || dares(rules_, army_.points * (relief_has_come ? 2 : 1), besiegers);
  }

  std::optional<Plan> finish_siege() {
    const bool nearly = at(here_).shelters(enemy_of(side_)) &&
                        (starves_now(war_, here_) || dares_assault(war_, side_, army_.points, here_));
    return nearly ? keep_siege() : take_here();
  }

  std::optional<Plan> take_here() {
    if (!at(here_).is_settled() || !is_claimable(war_, side_, here_) ||
        army_.points <= rules_.claim_attrition)
      return std::nullopt;
    return Plan{Aim::claim, here_};
  }

  std::optional<Plan> keep_siege() {
    if (!at(here_).shelters(enemy_of(side_))) return take_here();
    const double garrison = enemy_at(war_, side_, here_);
    const double besiegers = kResolve * war_.points_at(side_, here_);
    const bool hopeless = !at(here_).besieged && (!dares(rules_, besiegers, garrison) ||
                                                  (army_.mp >= rules_.lay_mp && !can_lay_siege(war_, army_)));
    return hopeless ? std::nullopt : std::optional(Plan{Aim::besiege, here_});
  }

  std::optional<Plan> relieve() {
    Choice best;
    for (const int place : war_.settlements) {
      if (at(place).owner != side_ || !at(place).has_enemy_of(side_)) continue;
      const Plan plan{Aim::relieve, place};
      const double besiegers = enemy_at(war_, side_, place);
      if (others_on(plan) >= kOverwhelming * besiegers) continue;
      const std::optional<int> toll = reach_.toll(place);
      Journey journey = {0, toll.value_or(0)};
      if (!toll) journey = reckon(war_, army_, place, {});
      const int falls =
          round_of_surrender(rules_, at(place), at(place).besieged ? at(place).siege_laid : war_.round + 1);
      if (journey.points >= army_.points || war_.round + journey.seasons > falls) continue;
      const bool last_chance = war_.round + journey.seasons == falls && would_end_the_war(place);
      if (last_chance ||
          dares(rules_, std::hypot(army_.points - journey.points, war_.points_at(side_, place)), besiegers))
        best.offer(plan, -journey.seasons);
    }
    return best.plan();
  }

  bool would_end_the_war(int place) const {
    return rules_.elimination == Elimination::capital_lost ? place == war_.sides[side_].capital
                                                           : war_.count_settlements(side_) == 1;
  }

  // An enemy in the open, this season.
  std::optional<Plan> attack() {
    Choice best;
    for (const Army& enemy : enemies()) {
      if (enemy.points == 0 || enemy.pinned || can_shelter(war_, enemy)) continue;
      const bool invader = at(enemy.province).owner == side_;
      if (!invader && (!doctrine_.goes_abroad || guess(enemy) < kNuisance * army_.points)) continue;
      const double strength = enemy_at(war_, side_, enemy.province);
      if (!dares(rules_, army_.points, strength)) continue;
      const std::optional<int> toll = reach_.toll(enemy.province);
      if (toll && dares(rules_, army_.points - *toll, strength))
        best.offer({Aim::attack, enemy.province}, strength);
    }
    return best.plan();
  }

  // A settlement that is threatened, and that this army would make strong enough to fight for.
  std::optional<Plan> guard() {
    Choice best;
    for (const int place : war_.settlements) {
      if (at(place).owner != side_ || at(place).has_enemy_of(side_)) continue;
      const double threat = threat_to(war_, side_, place, false);
      if (threat <= kNuisance * army_.points) continue;
      const int garrison = war_.points_at(side_, place) - (place == here_ ? army_.points : 0);
      if (dares(rules_, garrison, threat) ||
          !dares(rules_, std::min(garrison + army_.points, rules_.max_points), threat))
        continue;
      if (reach_.toll(place) == 0) best.offer({Aim::guard, place}, -steps_to(place));
    }
    return best.plan();
  }

  void weigh_claim(int place, Choice& best) {
    if (steps_to(place) > (stays_in() ? 0 : kFarthestClaim) || !is_claimable(war_, side_, place)) return;
    const Plan plan{Aim::claim, place};
    const int years = std::min(kYearsAhead, rules_.years - war_.year());
    const double worth = 1.0 * income_of(rules_, at(place)) * rules_.points_per_talent * years *
                             (at(place).owner == kNobody ? 1 : 2) +
                         (at(place).is_settled() ? kSettlementWorth : doctrine_.land_worth);
    if (worth <= rules_.claim_attrition || others_on(plan) > 0) return;
    const Journey journey = reckon(war_, army_, place, claim_cost(rules_));
    const int left = army_.points - journey.points;
    if (worth <= journey.points || left < kLeastColumn / 2) return;
    if (place != here_ && (is_too_late(journey, Season::summer) ||
                           !dares(rules_, resolve_for(plan) * left, threat_to(war_, side_, place, true))))
      return;
    best.offer(plan, (worth - journey.points) / (1 + steps_to(place)));
  }

  // Whether it would have to turn back for Winter before it was done.
  bool is_too_late(const Journey& journey, Season latest) const {
    return rules_.winter_quarters && war_.season() <= Season::summer &&
           static_cast<int>(war_.season()) + journey.seasons > static_cast<int>(latest);
  }

  std::optional<Plan> claim() {
    Choice best;
    for (const int place : war_.mines) weigh_claim(place, best);
    for (const int place : war_.settlements) weigh_claim(place, best);
    if (doctrine_.land_worth > 0 || rules_.province_income > 0) {
      for (const int place : reach_.provinces()) weigh_claim(place, best);
    }
    return best.plan();
  }

  std::optional<Plan> take_settlement() {
    Choice best;
    for (const int place : war_.settlements) weigh_claim(place, best);
    return best.plan();
  }

  // The odds go with the square of an army's size, so armies gather where it costs little.
  std::optional<Plan> join() {
    Choice best;
    for (const Army& other : friends()) {
      if (other.points == 0 || other.is_raider || other.pinned || other.inside || other.province == here_ ||
          !outranks(other, army_))
        continue;
      if (rules_.max_points - other.points < std::min(army_.points, kLeastColumn) ||
          (stays_in() && !can_shelter(war_, other)))
        continue;
      const std::optional<int> toll = reach_.toll(other.province);
      if (toll && *toll <= army_.points / 10) best.offer({Aim::join, other.province}, other.points - *toll);
    }
    return best.plan();
  }

  // With a train, or as the best that there is; the rest stay at home until the enemy is much the weaker.
  bool leads_the_war() const {
    if (army_.has_train || !doctrine_.looks_back) return true;
    double theirs = 0;
    for (const Army& enemy : enemies()) theirs += guess(enemy);
    return army_.points >= kOverwhelming * theirs ||
           std::ranges::none_of(friends(), [this](const Army& other) {
             return other.points > 0 && (other.has_train || outranks(other, army_));
           });
  }

  // A march that cannot end by Autumn is begun only in Spring, and only by an army that has no train to wait
  // for.
  bool is_time_to_set_out(const Journey& journey) const {
    if (!is_too_late(journey, Season::autumn)) return true;
    return war_.season() == Season::spring &&
           (army_.has_train || !doctrine_.looks_back || !can_hope_for_train());
  }

  bool can_hope_for_train() const {
    return rules_.max_trains > 0 && rules_.train_cost <= income_of(war_, side_);
  }

  void weigh_advance(int place, Choice& best) {
    const Plan plan{Aim::besiege, place};
    const double resolve = resolve_for(plan);
    const double defenders = std::max(enemy_at(war_, side_, place), threat_to(war_, side_, place, true));
    if (!dares(rules_, resolve * army_.points, defenders)) return;
    if (!reach_.toll(place, {rules_.lay_mp})) {
      const bool committed = army_.plan == plan && at(here_).owner != side_;
      if ((stays_in() && !committed) ||
          !dares(rules_, resolve * army_.points, threat_to(war_, side_, here_, true)))
        return;
    }
    const Journey journey = reckon(war_, army_, place, {rules_.lay_mp});
    const int left = army_.points - journey.points;
    if (left <= 0 || !dares(rules_, resolve * left, defenders) ||
        left < rules_.min_siege_ratio * enemy_at(war_, side_, place))
      return;
    if (army_.plan == plan || is_time_to_set_out(journey))
      best.offer(plan, -steps_to(place) - 0.1 * at(place).wall - (others_on(plan) > 0 ? 2 : 0));
  }

  std::optional<Plan> advance() {
    if (army_.points < std::min(kLeastColumn, rules_.capital_army) || !leads_the_war()) return std::nullopt;
    Choice best;
    for (const int place : war_.settlements) {
      if (at(place).owner == enemy_of(side_) && !at(place).besieged) weigh_advance(place, best);
    }
    return best.plan();
  }

  // A raider throws itself at a large army that has yet to move.
  std::optional<Plan> pin() {
    Choice best;
    for (const Army& enemy : enemies()) {
      if (enemy.moved || enemy.pinned || kNuisance * guess(enemy) < army_.points || can_shelter(war_, enemy))
        continue;
      if (reach_.toll(enemy.province)) best.offer({Aim::pin, enemy.province}, guess(enemy));
    }
    return best.plan();
  }

  std::optional<Plan> raid() {
    Choice best;
    for (const int place : war_.settlements) {
      if (at(place).owner != enemy_of(side_) || at(place).has_enemy_of(side_) || at(place).besieged) continue;
      if (reckon(war_, army_, place, {rules_.lay_mp}).points < army_.points)
        best.offer({Aim::besiege, place}, -steps_to(place));
    }
    return best.plan();
  }

  // The nearest settlement, unless it is about to be attacked by more than this army can face and there are
  // better walls near.
  Plan go_home() {
    if (stays_in() && quarters_ != here_) return {Aim::winter, quarters_};
    constexpr int kStepsForSafety = 4;
    Choice best;
    for (const int place : war_.settlements) {
      if (at(place).owner != side_ || at(place).has_enemy_of(side_) ||
          (stays_in() && reach_.toll(place) != 0))
        continue;
      const bool unsafe =
          !army_.is_raider && !dares(rules_, army_.points, threat_to(war_, side_, place, false));
      best.offer({Aim::go_home, place},
                 -steps_to(place) - (unsafe ? kStepsForSafety * (1 - at(place).wall / 3.0) : 0));
    }
    return best.plan() && best.plan()->target != here_ ? *best.plan() : Plan{Aim::hold, here_};
  }

  const War& war_;
  const Config& rules_;
  const Army& army_;
  int side_;
  int here_;
  const Doctrine& doctrine_;
  Reach& reach_;
  int quarters_ = kNowhere;
};

}  // namespace

Plan make_plan(const War& war, const Army& army, const Doctrine& doctrine, Reach& reach) {
  return Planner(war, army, doctrine, reach).choose();
}

bool outranks(const Army& one, const Army& other) {
  return std::tuple(one.mounted, one.points, -one.number) >
         std::tuple(other.mounted, other.points, -other.number);
}

}  // namespace wargauge::warmaster
