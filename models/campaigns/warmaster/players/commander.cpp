// The player who follows a strategy: the plans that it makes, and how it carries them out.
#include <algorithm>

#include "models/campaigns/warmaster/players/plans.hpp"

namespace wargauge::warmaster {
namespace {

template <Idea (*kThink)(const Outlook&), auto... kOthers>
Plan first_of(const Outlook& view) {
  if (const Idea idea = kThink(view); idea.is_made()) return idea;
  if constexpr (sizeof...(kOthers) > 0) return first_of<kOthers...>(view);
  return go_home(view);
}

// What the army should do next: the first idea worth having, in its strategy's order. `reach` has begun for
// it.
Plan make_plan(const War& war, const Army& army, Reach& reach, const Scouts& scouts) {
  const Doctrine& doctrine = war.doctrine_of(army.side);
  Outlook view{war, army, doctrine, reach, scouts};
  if (army.inside) return {should_sally(view) ? Aim::sally : Aim::hold, army.province};
  const Province& here = view.at(view.here);
  if (here.owner != army.side && here.is_settled()) view.siege = weigh_siege(view);
  if (army.is_raider) return first_of<keep_siege, pin, raid>(view);
  view.quarters = find_quarters(view);
  if (is_garrison(war, army)) return first_of<finish_siege, man_the_walls, keep_siege, join>(view);
  if (!doctrine.goes_abroad())
    return first_of<finish_siege, relieve, keep_siege, attack, guard, pounce, join>(view);
  if (!doctrine.looks_back)
    return first_of<keep_siege, attack, pounce, claim_land, advance, relieve, join>(view);
  return first_of<finish_siege, relieve, keep_siege, attack, guard, pounce, claim_land, join, advance,
                  go_to_the_front, spread_out>(view);
}

// What an army holds back from a friend, so as to stay on as a garrison.
int points_to_keep(const War& war, const Army& army) {
  const int garrison = war.doctrine_of(army.side).garrison;
  return garrison > 0 && can_shelter(war, army) && spare_armies(war, army.side) <= 1 ? garrison : 0;
}

bool has_company(const War& war, const Army& army) {
  return war.provinces[army.province].armies[army.side] > 1 && !army.is_raider;
}

// Friends in one province make the better army up to strength, and give it the train. An army that has
// yet to move keeps its strength from one that is done.
void regroup(War& war, Army& army, bool before_moving) {
  constexpr int kLeastTransfer = 25;  // that anyone would trouble with
  for (Army& other : war.sides[army.side].armies) {
    if (!can_meet(army, other) || other.is_raider || (before_moving && other.moved && outranks(other, army)))
      continue;
    Army& senior = outranks(army, other) ? army : other;
    Army& junior = outranks(army, other) ? other : army;
    if (junior.has_train && !senior.has_train) hand_over_train(war, junior, senior);
    const int kept = points_to_keep(war, junior);
    const int points = std::min(junior.points - kept, war.rules.max_points - senior.points);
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
  Commander(const World& world, int side) : side_(side), reach_(world, side), scouts_(world, side) {}

  void spend(War& war) override { spend_talents(war, side_); }

  // Raiders must strike before the enemy moves, and a garrison waits to see whether relief comes.
  int urgency(const War& war, const Army& army) const override {
    if (army.is_raider) return kNoLimit;
    if (army.inside) return -kNoLimit;
    return war.doctrine_of(side_).moves_first == MarchingOrder::smallest ? -army.points : army.points;
  }

  void move(War& war, Army& army) override {
    constexpr int kMostPlans = 8;
    if (has_company(war, army)) regroup(war, army, true);
    for (int plans = 0; plans < kMostPlans && army.points > 0 && !army.pinned; ++plans) {
      reach_.begin(war, army);
      scouts_.look(war);
      army.plan = make_plan(war, army, reach_, scouts_);
      if (!carry_out(war, army) || army.mp == 0) break;
    }
    if (has_company(war, army)) regroup(war, army, false);
  }

  Stance respond(const War& war, const Army& army, const Army& intruder) override {
    if (dares(war.doctrine_of(side_), army.points, guess(war.rules, intruder))) return Stance::fight;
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
    if (aim == Aim::sally && can_sally(war, army)) sally(war, army);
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
    const std::span<const int> places = reach_.provinces_towards(target);
    const int distance = war.map.distance(target, army.province);
    for (int left = std::max(0, distance - army.mp); left < distance; ++left) {
      if (const int halt = best_halt(war, army, places, left); halt != kNowhere) return halt;
    }
    return army.province;
  }

  // Of those places that leave so many steps to the target; or kNowhere.
  int best_halt(const War& war, const Army& army, std::span<const int> places, int steps_left) {
    const std::span<const std::int16_t> steps = war.map.distances_from(army.plan.target);
    std::tuple best(true, kNoLimit, 0, 0, kNowhere);
    for (const int place : places) {
      const std::optional<Cost> cost =
          steps[place] == steps_left ? reach_.unforced_cost(place) : std::nullopt;
      if (!cost) continue;
      const bool opposed = war.provinces[place].has_enemy_of(side_);
      if (opposed && !dares(war.doctrine_of(side_), army.points - cost->points, enemy_at(war, side_, place)))
        continue;
      best = std::min(best, {opposed, cost->points, cost->mp, war.map.remoteness(place), place});
    }
    return std::get<4>(best);
  }

  // False if the army is stopped.
  bool walk(War& war, Army& army, int to) {
    if (to == army.province) return true;
    for (const int step : reach_.way_to(to)) {
      if (is_barred(war, side_, step) ||
          !find_mp(war, army, entry_cost(war.rules, army, war.provinces[step])))
        return false;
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
    if (!war.may_attack(side_)) return false;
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
  Reach reach_;
  Scouts scouts_;
};

}  // namespace

std::unique_ptr<Player> make_commander(const World& world, int side) {
  return std::make_unique<Commander>(world, side);
}

}  // namespace wargauge::warmaster
