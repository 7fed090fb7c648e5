// A block of campaigns in play: its columns, and who faces whom.
#pragma once

#include "models/campaigns/recipe/plan.hpp"
#include "models/columns/machine.hpp"
#include "models/kit/pairings.hpp"
#include "sim/system.hpp"

namespace wargauge::recipe {

// All that is the same in every campaign.
struct World {
  // Throws InputError for a mistake in a formula or a map.
  explicit World(const Rules& rules);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() = default;

  int max_rounds() const;
  SumIndex sums() const { return {core::kCount + static_cast<int>(recipe.measures.size()), config.players}; }

  Recipe recipe;
  const Config& config = recipe.config;
  std::optional<Atlas> atlas;
  Plan plan;
  std::shared_ptr<const unequal::Model> battles;  // if they are fought one at a time
};

// Steps of a round are numbered this far apart, to leave room for those of choosing a target.
constexpr int kStepsInTurn = 512;

class TableTop {
 public:
  explicit TableTop(const World& its_world);

  double& at(Column column, int seat, int lane) { return machine.row(column, seat)[lane]; }
  double at(Column column, int seat, int lane) const { return machine.row(column, seat)[lane]; }
  double& at(Column narrow, int lane) { return at(narrow, 0, lane); }
  double at(Column narrow, int lane) const { return at(narrow, 0, lane); }
  int enemy_of(int seat, int lane) const { return machine.seats[kEnemy][seat][lane]; }

  // Lanes from `first_lane` to the block's count are played.
  void begin(const Block& block, int first_lane);

  // Once anyone may have gone out, or a campaign ended.
  void find_who_is_in();

  // Those who are in, by the machine's last draws.
  void shuffle(int lane, SeatOrder& order) const;

  // The same, and then in order of `rank`.
  void sort(int lane, SeatOrder& order) const;

  void clear_battles();
  void meet(int lane, Pair pair);
  double meetings(int one, int other, int lane) const {
    return machine.meetings[one * players + other][lane];
  }
  bool counts_meetings() const { return !machine.meetings.empty(); }

  const World& world;
  const State& state;
  const int players;
  columns::Machine machine;
  std::array<SeatSet, kBlock> in{};  // by lane: nobody, once its campaign has ended
};

inline void TableTop::shuffle(int lane, SeatOrder& order) const {
  order.resize(players, boost::container::default_init);
  std::uint64_t size = 0;
  for (SeatSet left = in[lane]; left != 0; left &= left - 1, ++size) {
    const int seat = std::countr_zero(left);
    const std::uint64_t place = machine.word(seat)[lane] * (size + 1) >> 32U;
    order[size] = seat;
    std::swap(order[size], order[place]);
  }
  order.resize(size, boost::container::default_init);
}

inline void TableTop::meet(int lane, Pair pair) {
  const auto [attacker, defender] = pair;
  machine.seats[kEnemy][attacker][lane] = static_cast<std::int16_t>(defender);
  machine.seats[kEnemy][defender][lane] = static_cast<std::int16_t>(attacker);
  at(state.attacker, attacker, lane) = at(state.fighting, attacker, lane) =
      at(state.fighting, defender, lane) = 1;
  if (!counts_meetings()) return;
  at(state.met, attacker, lane) = at(state.met, defender, lane) = meetings(attacker, defender, lane);
  ++machine.meetings[attacker * players + defender][lane];
  ++machine.meetings[defender * players + attacker][lane];
}

}  // namespace wargauge::recipe
