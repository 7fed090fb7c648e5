// Where players move, and which battles they seek or throw.
#include <algorithm>
#include <boost/container/static_vector.hpp>

#include "models/campaigns/blood_in_the_sand/rules.hpp"
#include "models/kit/favourite.hpp"

namespace wargauge::sand {
namespace {

// Land is valued in hundredths of a plain territory.
constexpr int kPlainLand = 100;

bool is_favoured(const War& war, const Army& army, const Army& enemy) {
  return war.roster.strength(army.pool) >=
         war.choice(army.faction, &Seat::favoured_at, &Config::favoured_at) * war.roster.strength(enemy.pool);
}

// A player's guess, as a percentage. The smaller list sets the size, so a larger one only makes up for wear.
int guess_odds(const War& war, const Army& army, const Army& enemy) {
  if (war.is_away(enemy.faction, Absence::forfeit)) return 100;
  const Roster::Totals ours = war.roster.totals(army.pool);
  const Roster::Totals theirs = war.roster.totals(enemy.pool);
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
        targets_land_(land_of_target()) {
    if (policy_ == MovePolicy::aggressive && (attack_ == AttackPolicy::never || !has_rivals()))
      policy_ = MovePolicy::expand;
    if (policy_ != MovePolicy::opportunist) return;
    find_sentries();
    if (war.rules.rounds - war.round <= war.choice(faction, &Seat::closing_weeks, &Config::closing_weeks)) {
      site_worth_ = 0;
    } else {
      is_restless_ = war.round - war.factions[faction].last_battle >=
                     war.choice(faction, &Seat::patience, &Config::patience);
    }
  }

  bool would_enter(const Army& army, int territory) const {
    if (!war_.holds_enemy(territory, faction_)) return true;
    if (attack_ == AttackPolicy::never || war_.is_spared(territory)) return false;
    return attack_ == AttackPolicy::always ||
           war_.is_away(war_.territories[territory].occupier, Absence::forfeit) ||
           is_favoured(war_, army, war_.defender_of(territory));
  }

  bool is_goal(int territory) const {
    const Territory& land = war_.territories[territory];
    const bool is_defended = war_.holds_enemy(territory, faction_);
    if (is_defended && (attack_ == AttackPolicy::never || war_.is_spared(territory))) return false;
    switch (policy_) {
      case MovePolicy::expand:
        return war_.neutral_sites > 0 && site_worth_ > 0 ? land.site != Site::none && land.owner == kNobody
                                                         : land.owner != faction_;
      case MovePolicy::aggressive:
        return is_defended;
      case MovePolicy::turtle:
        return war_.world.homelands[territory] == war_.factions[faction_].homeland &&
               (land.owner != faction_ || is_defended);
      case MovePolicy::opportunist:
        return land.owner != faction_ || (is_restless_ && is_defended);
      case MovePolicy::random:
        break;
    }
    return true;
  }

  // To the nearest, or kNoWay if there is none.
  int distance_to_goal(int from) const {
    int nearest = map::Map::kNoWay;
    for (int territory = 0; territory < war_.map.size(); ++territory) {
      if (is_goal(territory)) nearest = std::min(nearest, war_.map.distance(from, territory));
    }
    return nearest;
  }

  // `distance` is what is then left to a goal.
  std::int64_t appeal_of(const Army& army, int destination, int distance) const {
    if (policy_ == MovePolicy::random) return 0;
    if (policy_ == MovePolicy::opportunist) return weigh(army, destination, distance);
    // Empty land is surer than a battle.
    const bool is_defended = war_.holds_enemy(destination, faction_);
    const int lead = is_defended ? war_.roster.strength(army.pool) -
                                       war_.roster.strength(war_.defender_of(destination).pool)
                                 : 0;
    return ranked(-distance, is_defended == wants_to_lose(war_, army), gain_from(destination),
                  lead / (kPoint / 5));
  }

 private:
  // An opportunist takes the most land for the risk, unless it wants a battle and can have one.
  std::int64_t weigh(const Army& army, int destination, int distance) const {
    const bool is_defended = war_.holds_enemy(destination, faction_);
    const bool is_battle = is_defended || may_be_intercepted(destination);
    const int odds = is_defended ? guess_odds(war_, army, war_.defender_of(destination))
                     : is_battle ? 50
                                 : 100;
    const bool wants_battle = is_restless_ || wants_to_lose(war_, army);
    return ranked(-distance, is_battle && wants_battle, gain_from(destination) * odds / 100,
                  wants_battle && !is_battle ? -distance_to_enemy(destination) : 0);
  }

  int gain_from(int territory) const {
    const Territory& land = war_.territories[territory];
    if (land.owner == faction_) return 0;
    const bool is_targets = land.owner != kNobody && war_.factions[land.owner].territories == targets_land_;
    const double spite = is_targets ? war_.choice(faction_, &Seat::target_worth, &Config::target_worth) : 0;
    return kPlainLand + (land.site != Site::none ? site_worth_ : 0) + static_cast<int>(kPlainLand * spite);
  }

  // The territories of the rival that it picks on, and so of any that tie with it; or 0, for no target.
  int land_of_target() const {
    const Target target = war_.choice(faction_, &Seat::target, &Config::target);
    if (target == Target::nobody) return 0;
    int found = 0;
    for (int rival = 0; rival < war_.rules.players; ++rival) {
      const int land = war_.factions[rival].territories;
      if (rival == faction_ || war_.is_out(rival) || land == 0) continue;
      if (found == 0 || (target == Target::leader ? land > found : land < found)) found = land;
    }
    return found;
  }

  template <class Visit>
  void for_each_enemy(const Visit& visit) const {
    for (int rival = 0; rival < war_.rules.players; ++rival) {
      if (rival == faction_) continue;
      for (const Army& army : war_.factions[rival].armies) {
        if (army.is_alive()) visit(army);
      }
    }
  }

  bool has_rivals() const {
    bool found = false;
    for_each_enemy([&found](const Army&) { found = true; });
    return found;
  }

  // It can see who has come, but not who is willing.
  void find_sentries() {
    for_each_enemy([this](const Army& enemy) {
      if (may_intercept(war_, enemy.faction)) sentries_.push_back(enemy.territory);
    });
  }

  bool may_be_intercepted(int destination) const {
    int nearest = map::Map::kNoWay;
    for (const int sentry : sentries_) nearest = std::min(nearest, war_.map.distance(destination, sentry));
    return nearest <= war_.rules.interception_range && is_open_to_interception(war_, faction_, destination);
  }

  int distance_to_enemy(int from) const {
    int nearest = map::Map::kNoWay;
    for_each_enemy(
        [&](const Army& enemy) { nearest = std::min(nearest, war_.map.distance(from, enemy.territory)); });
    return nearest;
  }

  const War& war_;
  int faction_;
  MovePolicy policy_;
  AttackPolicy attack_;
  int site_worth_;
  int targets_land_;
  bool is_restless_ = false;  // it has gone too long without a battle
  boost::container::static_vector<int, kMaxPlayers * kMostArmies>
      sentries_;  // where it may be intercepted from
};

}  // namespace

std::optional<Move> choose_move(const War& war, int faction, std::bitset<kMostArmies> ready) {
  const Planner planner(war, faction);
  DiceStream dice = war.dice(Purpose::move);
  Favourite best(dice());
  const auto offer_steps = [&](const auto& distance_from) {
    for (const Army& army : war.factions[faction].armies) {
      if (!army.is_alive() || !ready[army.number - 1]) continue;
      for (const int next : war.map.borders(army.territory)) {
        const int distance = distance_from(next);
        if (distance != map::Map::kNoWay && planner.would_enter(army, next))
          best.offer(next * kMostArmies + army.number - 1, planner.appeal_of(army, next, distance));
      }
    }
  };
  offer_steps([&planner](int next) { return planner.is_goal(next) ? 0 : map::Map::kNoWay; });
  if (!best.chosen()) offer_steps([&planner](int next) { return planner.distance_to_goal(next); });
  const std::optional<int> option = best.chosen();
  return option ? std::optional(Move{*option % kMostArmies, *option / kMostArmies}) : std::nullopt;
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
  return below > 0 && war.roster.worth(army.pool) < below * kPoint * war.roster.price(army.pool);
}

}  // namespace wargauge::sand
