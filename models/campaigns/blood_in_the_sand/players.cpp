// Where players move, and which battles they seek or throw.
#include <algorithm>

#include "models/campaigns/blood_in_the_sand/rules.hpp"

namespace wargauge::sand {
namespace {

// Land is valued in hundredths of a plain territory.
constexpr int kPlainLand = 100;

bool is_favoured(const War& war, const Army& army, const Army& enemy) {
  return army.pool.strength() >=
         war.choice(army.faction, &Seat::favoured_at, &Config::favoured_at) * enemy.pool.strength();
}

// A player's guess, as a percentage. The smaller list sets the size, so a larger one only makes up for wear.
int guess_odds(const War& war, const Army& army, const Army& enemy) {
  if (war.is_away(enemy.faction, Absence::forfeit)) return 100;
  const Totals& ours = army.pool.totals();
  const Totals& theirs = enemy.pool.totals();
  const int size = kPoint * std::max({1, war.rules.min_points, std::min(ours.price, theirs.price)});
  const int own = std::clamp(ours.strength, kPoint, size);
  const int other = std::clamp(theirs.strength, kPoint, size);
  const double skill = war.skill_of(army.faction) - war.skill_of(enemy.faction);
  return std::clamp(50 + 100 * (own - other) / (own + other) + static_cast<int>(25 * skill), 5, 95);
}

// One faction's thoughts on its next step.
class Planner {
 public:
  Planner(const War& war, int faction)
      : war_(war),
        faction_(faction),
        policy_(war.choice(faction, &Seat::move, &Config::move)),
        attack_(war.choice(faction, &Seat::attack, &Config::attack)),
        site_worth_(
            static_cast<int>(kPlainLand * war.choice(faction, &Seat::site_worth, &Config::site_worth))),
        targets_land_(land_of_target()),
        spite_(targets_land_ == 0 ? 0
                                  : static_cast<int>(kPlainLand * war.choice(faction, &Seat::target_worth,
                                                                             &Config::target_worth))),
        left_alone_((attack_ == AttackPolicy::never ? ~Factions{0} : war.spared()) & ~bit_of(faction)) {
    if (policy_ == MovePolicy::aggressive &&
        (attack_ == AttackPolicy::never || distance_to_enemy(0) == map::Map::kNoWay))
      policy_ = MovePolicy::expand;
    if (policy_ != MovePolicy::opportunist) return;
    if (war.rules.rounds - war.round <= war.choice(faction, &Seat::closing_weeks, &Config::closing_weeks)) {
      site_worth_ = 0;
    } else {
      is_restless_ = war.round - war.factions[faction].last_battle >=
                     war.choice(faction, &Seat::patience, &Config::patience);
    }
  }

  bool would_enter(const Army& army, int territory) const {
    const Territory& land = war_.territories[territory];
    const bool is_open = (land.garrison & left_alone_) == 0;
    if (attack_ != AttackPolicy::if_favoured || !is_open || !war_.holds_enemy(territory, faction_))
      return is_open;
    return war_.is_away(land.occupier(), Absence::forfeit) ||
           is_favoured(war_, army, war_.defender_of(territory));
  }

  bool is_goal(int territory) const {
    return all_hold((war_.territories[territory].garrison & left_alone_) == 0, is_wanted(territory));
  }

  // To the nearest, or kNoWay if there is none within that distance.
  int distance_to_goal(int from, int within) const {
    for (const int territory : war_.world.nearest_first(from)) {
      const int distance = war_.map.distance(from, territory);
      if (any_holds(distance > within, is_goal(territory)))
        return distance > within ? map::Map::kNoWay : distance;
    }
    return map::Map::kNoWay;
  }

  // `distance` is what is then left to a goal.
  std::int64_t appeal_of(const Army& army, int destination, int distance) const {
    if (policy_ == MovePolicy::random) return 0;
    if (policy_ == MovePolicy::opportunist) return weigh(army, destination, distance);
    // Empty land is surer than a battle.
    const bool is_defended = war_.holds_enemy(destination, faction_);
    const int lead = is_defended ? army.pool.strength() - war_.defender_of(destination).pool.strength() : 0;
    return ranked(-distance, is_defended == wants_to_lose(war_, army), gain_from(destination),
                  lead / (kPoint / 5));
  }

 private:
  bool is_wanted(int territory) const {
    const Territory& land = war_.territories[territory];
    const bool is_defended = war_.holds_enemy(territory, faction_);
    switch (policy_) {
      case MovePolicy::expand:
        return war_.neutral_sites > 0 && site_worth_ > 0
                   ? all_hold(land.site != Site::none, land.owner == kNobody)
                   : land.owner != faction_;
      case MovePolicy::aggressive:
        return is_defended;
      case MovePolicy::turtle:
        return all_hold(war_.world.homelands[territory] == war_.factions[faction_].homeland,
                        any_holds(land.owner != faction_, is_defended));
      case MovePolicy::opportunist:
        return any_holds(land.owner != faction_, all_hold(is_restless_, is_defended));
      case MovePolicy::random:
        break;
    }
    return true;
  }

  // An opportunist takes the most land for the risk, unless it wants a battle and can have one. It can see
  // who has come, but not who is willing.
  std::int64_t weigh(const Army& army, int destination, int distance) const {
    const bool is_defended = war_.holds_enemy(destination, faction_);
    const bool is_battle = is_defended || may_intercept(war_, faction_, destination) != 0;
    const int odds = is_defended ? guess_odds(war_, army, war_.defender_of(destination))
                     : is_battle ? 50
                                 : 100;
    const bool wants_battle = is_restless_ || wants_to_lose(war_, army);
    return ranked(-distance, is_battle && wants_battle, gain_from(destination) * odds / 100,
                  wants_battle && !is_battle ? -distance_to_enemy(destination) : 0);
  }

  int gain_from(int territory) const {
    const Territory& land = war_.territories[territory];
    const bool is_targets = spite_ > 0 && all_hold(land.owner != kNobody,
                                                   war_.holdings(std::max(0, land.owner)) == targets_land_);
    return one_if(land.owner != faction_) *
           (kPlainLand + one_if(land.site != Site::none) * site_worth_ + one_if(is_targets) * spite_);
  }

  // The territories of the rival that it picks on, and so of any that tie with it; or 0, for no target.
  int land_of_target() const {
    const Target target = war_.choice(faction_, &Seat::target, &Config::target);
    if (target == Target::nobody) return 0;
    constexpr int kMoreThanAny = map::kMaxTerritories + 1;
    const int sign = target == Target::leader ? 1 : -1;
    int best = 0;  // above 0 for any rival
    for (int rival = 0; rival < war_.rules.players; ++rival) {
      const int land = war_.holdings(rival);
      const bool counts = all_hold(rival != faction_, !war_.is_out(rival), land > 0);
      best = std::max(best, one_if(counts) * (kMoreThanAny + sign * land));
    }
    return best == 0 ? 0 : sign * (best - kMoreThanAny);
  }

  int distance_to_enemy(int from) const {
    for (const int territory : war_.world.nearest_first(from)) {
      if (war_.holds_enemy(territory, faction_)) return war_.map.distance(from, territory);
    }
    return map::Map::kNoWay;
  }

  const War& war_;
  int faction_;
  MovePolicy policy_;
  AttackPolicy attack_;
  int site_worth_;
  int targets_land_;
  int spite_;
  Factions left_alone_;       // rivals whose armies it cannot or will not attack
  bool is_restless_ = false;  // it has gone too long without a battle
};

// A step is an option for a Favourite.
int step_of(const Army& army, int destination) { return destination * kMostArmies + army.number - 1; }
Move move_of(int step) { return {step % kMostArmies, step / kMostArmies}; }

template <class Test>
std::span<const int> steps_that(const War& war, int faction, std::bitset<kMostArmies> ready,
                                const Test& passes) {
  Sieve steps(war.scratch.order);
  for (const Army& army : war.factions[faction].armies) {
    if (!army.is_alive() || !ready[army.number - 1]) continue;
    for (const int next : war.map.borders(army.territory))
      steps.add_if(passes(army, next), step_of(army, next));
  }
  return steps.items();
}

}  // namespace

[[gnu::flatten]] std::optional<Move> choose_move(const War& war, int faction,
                                                 std::bitset<kMostArmies> ready) {
  Favourite best(war.dice(Purpose::move)());
  const Planner planner(war, faction);
  const auto offer = [&](int step, int distance) {
    const auto [army, destination] = move_of(step);
    best.offer(step, planner.appeal_of(war.factions[faction].armies[army], destination, distance));
  };
  const auto is_open = [&planner](const Army& army, int next) { return planner.would_enter(army, next); };
  const auto is_goal = [&](const Army& army, int next) {
    return all_hold(planner.is_goal(next), is_open(army, next));
  };
  for (const int step : steps_that(war, faction, ready, is_goal)) offer(step, 0);
  if (const std::optional<int> step = best.chosen()) return move_of(*step);

  // Nearness to a goal outweighs all else, so there is no need to look past the nearest so far.
  int nearest = map::Map::kNoWay;
  for (const int step : steps_that(war, faction, ready, is_open)) {
    const int distance = planner.distance_to_goal(move_of(step).destination, nearest);
    nearest = std::min(nearest, distance);
    if (nearest == map::Map::kNoWay) break;  // there is no goal anywhere
    if (distance == nearest) offer(step, distance);
  }
  const std::optional<int> step = best.chosen();
  return step ? std::optional(move_of(*step)) : std::nullopt;
}

bool will_intercept(const War& war, const Army& army, const Army& mover, int destination) {
  const InterceptPolicy policy = war.choice(army.faction, &Seat::intercept, &Config::intercept);
  if (policy == InterceptPolicy::if_favoured)
    return is_favoured(war, army, mover) || wants_to_lose(war, army);
  if (policy != InterceptPolicy::spare_underdogs) return policy == InterceptPolicy::always;
  const int owner = war.owner_of(destination);
  return owner == kNobody || owner == army.faction || war.holdings(owner) <= war.holdings(mover.faction);
}

int appeal_of_refuge(const War& war, int faction, int refuge) {
  if (war.choice(faction, &Seat::withdraw, &Config::withdraw) == WithdrawPolicy::anywhere) return 0;
  return static_cast<int>(std::ranges::count_if(war.map.borders(refuge),
                                                [&](int next) { return war.owner_of(next) != faction; }));
}

bool wants_to_lose(const War& war, const Army& army) {
  const double below = war.choice(army.faction, &Seat::throw_below, &Config::throw_below);
  return below > 0 && army.pool.worth() < below * kPoint * army.pool.price();
}

}  // namespace wargauge::sand
