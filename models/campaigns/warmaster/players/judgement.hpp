// What a player makes of the board. Every figure for the enemy's points goes through `guess`.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "models/campaigns/warmaster/rules.hpp"

namespace wargauge::warmaster {

// Nobody believes in an army larger than the rules allow.
inline double guess(const Config& rules, const Army& enemy) {
  return std::min<double>(rules.max_points, enemy.points * enemy.rumour);
}

inline bool dares(const Doctrine& doctrine, double points, double enemy) {
  return points >= doctrine.fight_ratio * enemy;
}

// Of two friends that meet, the one to be made up to strength.
inline bool outranks(const Army& one, const Army& other) {
  return std::tuple(one.mounted, one.points, -one.number) >
         std::tuple(other.mounted, other.points, -other.number);
}

// The one army that would be as hard to beat as all the enemy's in the province.
double enemy_at(const War& war, int side, int province);

double strongest_enemy(const War& war, int side);

// Whether the side has that many points for each that it thinks the enemy has, counting every army.
bool leads_by(const War& war, int side, double ratio);

// The strongest enemy that could come to the province in one season. Unless `even_from_home`, those that are
// still in their own settlements are passed over.
double threat_to(const War& war, int side, int province, bool even_from_home);

// What an army that went there must be ready to beat: the strongest enemy in reach or, if the side is wary,
// the one army that would be as hard to beat as all of them.
double danger_at(const War& war, int side, int province);

// Whether these points would assault the enemy's settlement rather than wait.
bool dares_assault(const War& war, int side, int points, int province);

// Nobody saves up for one, or waits at home for a lead that may never come.
bool can_hope_for_train(const War& war, int side);

// A small army, other than the side's largest, that is kept to man a settlement's walls.
bool is_garrison(const War& war, const Army& army);

// The armies in its own land, raiders apart, beyond one for each settlement. Below 0, some must stand empty.
int spare_armies(const War& war, int side);

// Whether its owner cannot afford to lose this settlement.
bool is_vital(const War& war, int place);

// A rough reckoning of a march, with no forcing.
struct Journey {
  int seasons = 0;  // after this one
  int points = 0;   // lost on the way, Winters included
};

// To the province, and until `deed` is paid there.
Journey reckon(const War& war, const Army& army, int target, Cost deed);

// From the nearest of the enemy's settlements.
int steps_from_front(const War& war, int side, int province);

// Where one army can get to this season, by the fewest MP. No way leads on through an enemy.
class Reach {
 public:
  explicit Reach(int provinces);

  // The ways are worked out when first asked for, and hold until the next call.
  void begin(const War& war, const Army& army);

  std::span<const int> provinces();

  // A quick test, which is false only if `toll` would give none.
  bool might_reach(int province, Cost deed = {}) const {
    return war_->map.distance(army_->province, province) + deed.mp <= most_mp_;
  }

  // The points lost in going there and then paying `deed`, with any forced marches; none if that cannot be
  // done.
  std::optional<int> toll(int province, Cost deed = {});

  // For a province within reach.
  int mp_to(int province) const { return static_cast<int>(ways_[province].price / kMp); }
  int step_towards(int province, int from) const;

 private:
  // A Cost as one number, which is quicker to add and compare.
  using Price = std::uint64_t;
  static constexpr Price kMp = Price{1} << 32U;
  static constexpr Price kOutOfReach = UINT64_MAX;

  static Price price_of(Cost cost) { return cost.mp * kMp + cost.points; }

  struct Way {
    Price price = kOutOfReach;
    int before = kNowhere;
    bool queued = false;
  };

  void explore();

  const War* war_ = nullptr;
  const Army* army_ = nullptr;
  int most_mp_ = 0;
  bool explored_ = false;
  std::vector<Way> ways_;
  std::vector<int> found_;
  std::vector<int> queue_;  // a ring
};

}  // namespace wargauge::warmaster
