// A block of campaigns in play: its columns, and who faces whom.
#pragma once

#include "models/campaigns/recipe/plan.hpp"
#include "models/columns/machine.hpp"
#include "models/kit/pairings.hpp"
#include "sim/mix.hpp"
#include "sim/system.hpp"

namespace wargauge::recipe {

// All that is the same in every campaign.
struct World {
  // Throws InputError for a mistake in a formula or a map.
  explicit World(const Rules& rules);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() = default;

  int max_rounds() const;  // that are left
  SumIndex sums() const { return {core::kCount + static_cast<int>(recipe.measures.size()), config.players}; }

  Recipe recipe;
  const Config& config = recipe.config;
  std::optional<Atlas> atlas;
  Plan plan;
  MixDraw draw_strategies{recipe.rules};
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
  int enemy_of(int seat, int lane) const { return machine.links[kEnemy][seat][lane] / kBlock; }

  Result result_of(int seat, int lane) const {
    return static_cast<Result>(static_cast<int>(Result::even) +
                               static_cast<int>(at(state.result, seat, lane)));
  }
  SeatSet contenders(int lane) const;  // in the play-off

  // Those with whom no new game is arranged.
  SeatSet passed_over(int lane) const {
    return world.recipe.attendance.absent == Absence::bye ? missing[lane] : gone[lane];
  }

  // Lanes from `first_lane` to the block's count are played.
  void begin(const Block& block, int first_lane);

  // Those for whom the column is true: `active`, or while they are paired, `present`.
  void find_who_is_in(Column test);

  // These put those who are in into an order: by lot; or by the standings, with ties by lot.
  void draw_order();
  void draw_seeds();
  void read_order(int lane, SeatOrder& order) const;

  void clear_battles();
  void meet(int lane, Pair pair);
  void meet_in_order();  // in every lane, and clearing what was there
  void count_meetings();
  double meetings(int one, int other, int lane) const {
    return machine.meetings[one * players + other][lane];
  }
  bool counts_meetings() const { return !machine.meetings.empty(); }

  const World& world;
  const State& state;
  const int players;
  columns::Machine machine;
  std::array<SeatSet, kBlock> in{};  // by lane: nobody, once its campaign has ended
  Row playing{};                     // how many that is

  // By lane: who is away this round, and who for good. Both are empty if stand-ins play.
  std::array<SeatSet, kBlock> missing{};
  std::array<SeatSet, kBlock> gone{};

 private:
  void draw_skills(const Block& block);

  std::vector<Row> places_;  // in the order, by seat
  bool has_byes_;            // or may have
};

inline void leave_out(SeatOrder& order, SeatSet seats) {
  if (seats == 0) return;
  const auto is_left_out = [seats](int seat) { return (seats & seat_bit(seat)) != 0; };
  order.erase(std::remove_if(order.begin(), order.end(), is_left_out), order.end());
}

inline void TableTop::read_order(int lane, SeatOrder& order) const {
  order.resize(players, boost::container::default_init);
  for (int seat = 0; seat < players; ++seat) order[places_[seat][lane]] = seat;
  order.resize(playing[lane], boost::container::default_init);
}

inline void TableTop::meet(int lane, Pair pair) {
  const auto [attacker, defender] = pair;
  machine.links[kEnemy][attacker][lane] = columns::link_to(defender);
  machine.links[kEnemy][defender][lane] = columns::link_to(attacker);
  at(state.attacker, attacker, lane) = at(state.fighting, attacker, lane) =
      at(state.fighting, defender, lane) = 1;
}

}  // namespace wargauge::recipe
