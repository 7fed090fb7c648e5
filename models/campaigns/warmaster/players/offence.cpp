#include <boost/container/static_vector.hpp>

#include "models/campaigns/warmaster/players/endgame.hpp"
#include "models/campaigns/warmaster/players/plans.hpp"

namespace wargauge::warmaster {
namespace {

bool is_prey(const Outlook& view, int place) {
  const Province& province = view.at(place);
  return province.owner == enemy_of(view.side) && !province.besieged &&
         (view.doctrine.invades() || province.first_owner == view.side);
}

// Whether it would have to turn back for Winter before it was done.
bool is_too_late(const Outlook& view, const Journey& journey, Season latest) {
  const Season now = view.war.season();
  return minds_winter(view.war, view.side) && now <= Season::summer &&
         static_cast<int>(now) + journey.seasons > static_cast<int>(latest);
}

int plain_land_worth(const Outlook& view) {
  constexpr int kDecidingWorth = 400;
  return std::max(view.doctrine.land_worth, races_for_land(view.war, view.side) ? kDecidingWorth : 0);
}

// Whether it would start a fight.
bool dares_attack(const Outlook& view, double points, double enemy) {
  const double margin = view.doctrine.attack_margin;
  return dares(view.doctrine, points, (margin > 1 && is_desperate(view.war, view.side) ? 1 : margin) * enemy);
}

// In points. Taking the enemy's income counts twice.
double worth_of(const Outlook& view, const Province& province, int land_worth) {
  constexpr int kYearsAhead = 6;
  constexpr int kSettlementWorth = 1000;
  const double years = std::min(kYearsAhead, view.rules.years - view.war.year());
  return years * income_of(view.rules, province) * view.rules.points_per_talent *
             (province.owner == kNobody ? 1 : 2) +
         (province.is_settled() ? kSettlementWorth : land_worth);
}

void weigh_claim(const Outlook& view, int place, int land_worth, BestIdea& best) {
  if (!view.doctrine.invades() && view.at(place).owner != kNobody && view.at(place).first_owner != view.side)
    return;
  const Plan plan{Aim::claim, place};
  const double worth = worth_of(view, view.at(place), land_worth);
  if (worth <= view.rules.claim_attrition || !best.would_take(worth / (1 + view.steps_to(place))) ||
      view.others_on(plan) > 0)
    return;
  const double threat = place == view.here ? 0 : view.scouts.threat_to(place);
  if (!dares(view.doctrine, view.resolve_for(plan) * view.army.points, threat)) return;
  const Journey journey = view.reach.reckon(place, claim_cost(view.rules));
  const int left = view.army.points - journey.points;
  if (worth <= journey.points || left < kLeastColumn / 2 ||
      !dares(view.doctrine, view.resolve_for(plan) * left, threat))
    return;
  // Near home it must be done in time to get back. Far away, Winter is spent outdoors anyway, which takes a
  // large army.
  const bool near_home =
      steps_to_shelter(view.war, view.side, place) <= allowance(view.rules, view.army, Season::summer);
  if (place == view.here ||
      (near_home ? !is_too_late(view, journey, Season::summer) : 2 * left >= view.rules.capital_army))
    best.offer(plan, (worth - journey.points) / (1 + view.steps_to(place)));
}

bool has_upper_hand(const Outlook& view) { return leads_by(view.war, view.side, kOverwhelming); }

// Another army, with no train, is at home and could face any of the enemy's.
bool is_spare(const Outlook& view) {
  const double enemy = view.scouts.strongest();
  return std::ranges::any_of(view.friends(), [&](const Army& other) {
    return &other != &view.army && !other.has_train && other.plan.aim != Aim::besiege &&
           can_shelter(view.war, other) && dares(view.doctrine, other.points, enemy);
  });
}

bool is_column(const Outlook& view) {
  return view.army.points >= std::min(kLeastColumn, view.rules.capital_army);
}

// With a train, or as the best that there is. The rest stay at home unless they can be spared.
bool may_campaign(const Outlook& view) {
  const Army& army = view.army;
  const auto leads = [&army](const Army& other) {
    return other.points > 0 && (other.has_train || outranks(other, army));
  };
  return army.has_train || !view.doctrine.looks_back || army.plan.aim == Aim::besiege ||
         std::ranges::none_of(view.friends(), leads) || is_spare(view) ||
         (army.points >= kOverwhelming * view.scouts.strongest() && has_upper_hand(view));
}

// A march that cannot end by Autumn is begun only in Spring, and only by an army that has no train to wait
// for.
bool is_time_to_set_out(const Outlook& view, const Journey& journey) {
  if (!is_too_late(view, journey, Season::autumn)) return true;
  return view.war.season() == Season::spring && (view.army.has_train || !view.doctrine.looks_back ||
                                                 !can_hope_for_train(view.war, view.side) || is_spare(view));
}

// What must be beaten to take the place. A side with the upper hand can afford to wear a large garrison down.
double defence_of(const Outlook& view, int place) {
  const double strongest = view.danger_at(place);
  const double garrison = enemy_at(view.war, view.side, place);
  return garrison > strongest && !has_upper_hand(view) ? garrison : strongest;
}

// An army that can grow no larger has nothing to wait for, so it sets out as boldly as it would go on.
bool is_enough(const Outlook& view, Plan plan, int points, double defence) {
  const bool is_full = view.army.points + 2 * view.rules.points_per_talent > view.rules.max_points;
  return points > 0 && dares_attack(view, (is_full ? kResolve : view.resolve_for(plan)) * points, defence) &&
         points >= view.rules.min_siege_ratio * enemy_at(view.war, view.side, plan.target);
}

// Where the capital decides the war, an army that is enough for it has eyes for nothing else.
bool is_target(const Outlook& view, int place) {
  if (!is_prey(view, place)) return false;
  const int capital = view.war.sides[enemy_of(view.side)].capital;
  return view.rules.elimination != Elimination::capital_lost || place == capital || !is_prey(view, capital) ||
         !is_enough(view, {Aim::besiege, capital}, view.army.points, defence_of(view, capital));
}

// Nearest first. In a large realm the rest are not worth the thought.
constexpr std::size_t kMostTargets = 5;
using Shortlist = boost::container::static_vector<int, kMostTargets + 1>;

Shortlist nearest_targets(const Outlook& view) {
  const auto steps = [&view](int place) { return view.steps_to(place); };
  Shortlist targets;
  for (const int place : view.enemy_settlements()) {
    if (!is_target(view, place)) continue;
    targets.insert(std::ranges::upper_bound(targets, steps(place), {}, steps), place);
    if (targets.size() > kMostTargets) targets.pop_back();
  }
  return targets;
}

void offer_siege(const Outlook& view, Plan plan, BestIdea& best) {
  constexpr double kStepsPerWall = 0.1;
  constexpr double kPointsPerStep = 50;  // of a garrison, to one who picks on the weakest
  const double garrison =
      view.doctrine.targets == Targets::weakest ? enemy_at(view.war, view.side, plan.target) : 0;
  best.offer(plan, -view.steps_to(plan.target) - kStepsPerWall * view.at(plan.target).wall -
                       garrison / kPointsPerStep - (view.others_on(plan) > 0 ? 2 : 0));
}

}  // namespace

Idea weigh_siege(const Outlook& view) {
  const Province& province = view.at(view.here);
  if (!view.doctrine.invades() && province.first_owner != view.side) return kNoIdea;
  if (is_claimable(view.war, view.side, view.here) && view.army.points > view.rules.claim_attrition)
    return Plan{Aim::claim, view.here};
  if (province.owner == kNobody) return kNoIdea;
  const bool too_few = view.army.mp >= view.rules.lay_mp && !can_lay_siege(view.war, view.army);
  const bool dares_stay = dares(view.doctrine, kResolve * view.war.points_at(view.side, view.here),
                                enemy_at(view.war, view.side, view.here));
  return province.besieged || (dares_stay && !too_few) ? Plan{Aim::besiege, view.here} : kNoIdea;
}

Idea finish_siege(const Outlook& view) {
  const Idea idea = view.siege;
  const bool nearly = idea.is_made() && (idea.aim == Aim::claim || must_surrender(view.war, view.here) ||
                                         dares_assault(view.war, view.side, view.army.points, view.here));
  return nearly ? idea : kNoIdea;
}

Idea attack(const Outlook& view) {
  const int points = view.army.points;
  BestIdea best;
  for (const Sighting& enemy : view.scouts.abroad()) {
    if (enemy.army->points == 0 || enemy.army->pinned) continue;
    const bool invader = view.at(enemy.province).owner == view.side;
    if (!invader && (!view.doctrine.invades() || enemy.points < kNuisance * points)) continue;
    const double strength = enemy_at(view.war, view.side, enemy.province);
    if (!dares_attack(view, points, strength)) continue;
    const std::optional<int> toll = view.reach.toll(enemy.province);
    if (toll && dares_attack(view, points - *toll, strength))
      best.offer({Aim::attack, enemy.province},
                 view.doctrine.targets == Targets::weakest ? -strength : strength);
  }
  return best.idea();
}

Idea pounce(const Outlook& view) {
  if (!is_column(view)) return kNoIdea;
  const Cost laying = {view.rules.lay_mp};
  BestIdea best;
  for (const int place : view.enemy_settlements()) {
    if (!view.reach.might_reach(place, laying) || !is_target(view, place)) continue;
    const Plan plan{Aim::besiege, place};
    const double defence = defence_of(view, place);
    if (!is_enough(view, plan, view.army.points, defence)) continue;
    const std::optional<int> toll = view.reach.toll(place, laying);
    if (toll && is_enough(view, plan, view.army.points - *toll, defence)) offer_siege(view, plan, best);
  }
  return best.idea();
}

Idea claim_land(const Outlook& view) {
  if (view.army.points - view.rules.claim_attrition < kLeastColumn / 2 ||
      (view.stays_in() && view.at(view.here).owner == view.side))
    return kNoIdea;
  const int land_worth = plain_land_worth(view);
  const int usual_steps = view.army.has_train ? 5 : 3;
  const int farthest = view.stays_in() ? 0 : usual_steps;
  BestIdea best;
  const auto weigh = [&](std::span<const int> places) {
    for (const int place : places) {
      if ((view.at(place).owner == view.side ? kNoLimit : view.steps_to(place)) <= farthest &&
          is_claimable(view.war, view.side, place))
        weigh_claim(view, place, land_worth, best);
    }
  };
  const std::size_t held = view.own_settlements().size() + view.enemy_settlements().size();
  if (!view.rules.empty_resists || held < view.war.settlements.size()) weigh(view.war.settlements);
  if (!view.doctrine.looks_back) return best.idea();
  weigh(view.war.mines);
  if (land_worth > 0 || view.rules.province_income > 0) weigh(view.reach.provinces());
  return best.idea();
}

Idea advance(const Outlook& view) {
  const Army& army = view.army;
  const bool committed = army.plan.aim == Aim::besiege && view.at(view.here).owner != view.side;
  if ((view.stays_in() && !committed) || !is_column(view) || !may_campaign(view)) return kNoIdea;
  const double danger = view.danger_at(view.here);
  BestIdea best;
  for (const int place : nearest_targets(view)) {
    if (!best.would_take(-view.steps_to(place))) break;
    const Plan plan{Aim::besiege, place};
    const double defence = std::max(danger, defence_of(view, place));
    if (!is_enough(view, plan, army.points, defence)) continue;
    const Journey journey = view.reach.reckon(place, {view.rules.lay_mp});
    if (is_enough(view, plan, army.points - journey.points, defence) &&
        (army.plan == plan || is_time_to_set_out(view, journey)))
      offer_siege(view, plan, best);
  }
  return best.idea();
}

Idea pin(const Outlook& view) {
  BestIdea best;
  for (const Sighting& enemy : view.scouts.abroad()) {
    if (enemy.army->moved || enemy.army->pinned || kNuisance * enemy.points < view.army.points) continue;
    if (!view.doctrine.invades() && view.at(enemy.province).owner != view.side) continue;
    if (view.reach.toll(enemy.province)) best.offer({Aim::pin, enemy.province}, enemy.points);
  }
  return best.idea();
}

Idea raid(const Outlook& view) {
  BestIdea best;
  for (const int place : view.enemy_settlements()) {
    if (!is_prey(view, place) || view.at(place).has_enemy_of(view.side)) continue;
    if (view.reach.reckon(place, {view.rules.lay_mp}).points < view.army.points)
      best.offer({Aim::besiege, place}, -view.steps_to(place));
  }
  return best.idea();
}

}  // namespace wargauge::warmaster
