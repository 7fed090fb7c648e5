#include <cmath>

#include "models/campaigns/warmaster/players/endgame.hpp"
#include "models/campaigns/warmaster/players/plans.hpp"

namespace wargauge::warmaster {
namespace {

void weigh_relief(const Outlook& view, int place, BestIdea& best) {
  const Plan plan{Aim::relieve, place};
  const Province& province = view.at(place);
  const double besiegers = enemy_at(view.war, view.side, place);
  if (view.others_on(plan) >= kOverwhelming * besiegers) return;
  const std::optional<int> toll = view.reach.toll(place);
  const Journey journey = toll ? Journey{0, *toll} : view.reach.reckon(place, {});
  const int left = view.army.points - journey.points;
  const int arrives = view.war.round + journey.seasons;
  const int falls =
      round_of_surrender(view.rules, province, province.besieged ? province.siege_laid : view.war.round + 1);
  if (left <= 0 || arrives > falls) return;
  const bool last_chance = arrives == falls && is_vital(view.war, place);
  const bool helps = left >= kNuisance * besiegers &&
                     dares(view.doctrine, std::hypot(left, view.war.points_at(view.side, place)), besiegers);
  if (helps || last_chance) best.offer(plan, -journey.seasons);
}

}  // namespace

int find_quarters(const Outlook& view) {
  if (!minds_winter(view.war, view.side) || view.war.season() < Season::autumn ||
      view.rules.winter_attrition == 0)
    return kNowhere;
  if (view.is_haven(view.here)) return view.here;
  if (view.war.season() == Season::winter) return kNowhere;
  BestIdea best;
  for (const int place : view.own_settlements()) {
    if (view.is_beset(place) || !best.would_take(-view.steps_to(place))) continue;
    const std::optional<int> toll = view.reach.toll(place);
    if (toll && *toll < view.rules.winter_attrition)
      best.offer({Aim::winter, place}, -*toll - view.steps_to(place));
  }
  return best.idea().target;
}

bool should_sally(const Outlook& view) {
  const bool relief_has_come = std::ranges::any_of(
      view.friends(), [&view](const Army& other) { return other.is_at(view.here) && !other.inside; });
  const bool doomed =
      must_surrender(view.war, view.here) && view.rules.garrisons_fate == GarrisonsFate::destroyed;
  return doomed || dares(view.doctrine, view.army.points * (relief_has_come ? 2 : 1),
                         enemy_at(view.war, view.side, view.here));
}

Idea relieve(const Outlook& view) {
  if (view.scouts.abroad().empty()) return kNoIdea;
  BestIdea best;
  for (const int place : view.own_settlements()) {
    if (view.is_beset(place)) weigh_relief(view, place, best);
  }
  return best.idea();
}

Idea guard(const Outlook& view) {
  const int points = view.army.points;
  if (view.scouts.abroad().empty()) return kNoIdea;
  BestIdea best;
  for (const int place : view.own_settlements()) {
    const double threat = view.scouts.threat_from_abroad(place);
    if (threat <= kNuisance * points || view.is_beset(place) || !view.reach.might_reach(place)) continue;
    const int garrison = view.war.points_at(view.side, place) - (place == view.here ? points : 0);
    if (dares(view.doctrine, garrison, threat)) continue;
    const bool vital = is_vital(view.war, place);
    if ((vital || dares(view.doctrine, garrison + points, threat)) && view.reach.toll(place) == 0)
      best.offer({Aim::guard, place}, vital ? 1 : -view.steps_to(place));
  }
  return best.idea();
}

Idea man_the_walls(const Outlook& view) {
  const auto needs_it = [&view](int place) {
    return view.is_haven(place) && std::ranges::none_of(view.friends(), [&](const Army& other) {
             return &other != &view.army && !other.is_raider && other.is_at(place);
           });
  };
  if (needs_it(view.here)) return Plan{Aim::guard, view.here};
  BestIdea best;
  for (const int place : view.own_settlements()) {
    if (best.would_take(-view.steps_to(place)) && needs_it(place) && view.reach.toll(place) == 0)
      best.offer({Aim::guard, place}, -view.steps_to(place));
  }
  return best.idea();
}

Idea spread_out(const Outlook& view) {
  if (view.doctrine.garrison == 0 || !view.is_haven(view.here) || view.at(view.here).armies[view.side] < 2)
    return kNoIdea;
  const bool is_outranked = std::ranges::any_of(view.friends(), [&view](const Army& other) {
    return other.is_at(view.here) && outranks(other, view.army);
  });
  return is_outranked ? man_the_walls(view) : kNoIdea;
}

Idea join(const Outlook& view) {
  const int points = view.army.points;
  BestIdea best;
  for (const Army& other : view.friends()) {
    if (!outranks(other, view.army) || other.points == 0 || other.is_raider || other.pinned || other.inside ||
        other.province == view.here)
      continue;
    if (view.rules.max_points - other.points < std::min(points, kLeastColumn) ||
        (view.stays_in() && !can_shelter(view.war, other)))
      continue;
    const std::optional<int> toll = view.reach.toll(other.province);
    if (toll && *toll <= points / 10) best.offer({Aim::join, other.province}, other.points - *toll);
  }
  return best.idea();
}

Idea go_to_the_front(const Outlook& view) {
  if (!view.is_haven(view.here)) return kNoIdea;
  const double enemy = view.scouts.strongest();
  if (!dares(view.doctrine, view.army.points, enemy)) return kNoIdea;
  const int from_here = steps_from_front(view.war, view.side, view.here);
  BestIdea best;
  for (const int place : view.own_settlements()) {
    if (place == view.here || view.is_beset(place) || !view.reach.might_reach(place) ||
        dares(view.doctrine, view.war.points_at(view.side, place), enemy))
      continue;
    const int steps = steps_from_front(view.war, view.side, place);
    if (steps < from_here && best.would_take(-steps) && view.reach.toll(place) == 0)
      best.offer({Aim::guard, place}, -steps);
  }
  return best.idea();
}

Plan go_home(const Outlook& view) {
  constexpr double kStepsForSafety = 4;  // that it would go to leave an open town for a Stone Wall
  const auto is_safe = [&view](int place) {
    return view.army.is_raider ||
           dares(view.doctrine, view.army.points, view.scouts.threat_from_abroad(place));
  };
  const Plan stay{Aim::hold, view.here};
  if (view.stays_in() && view.quarters != view.here) return {Aim::winter, view.quarters};
  if (view.is_haven(view.here) && is_safe(view.here)) return stay;
  BestIdea best;
  for (const int place : view.own_settlements()) {
    if (view.is_beset(place) || !best.would_take(-view.steps_to(place)) ||
        (view.stays_in() && view.reach.toll(place) != 0))
      continue;
    const double danger = is_safe(place) ? 0 : kStepsForSafety * (1 - view.at(place).wall / 3.0);
    best.offer(place == view.here ? stay : Plan{Aim::go_home, place}, -view.steps_to(place) - danger);
  }
  return best.idea().is_made() ? best.idea() : stay;
}

}  // namespace wargauge::warmaster
