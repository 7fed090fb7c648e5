// In each campaign one player picks, from a list of targets, that for which `pairing.prefer` is highest.
#pragma once

#include "models/campaigns/recipe/table_top.hpp"

namespace wargauge::recipe {

class Chooser {
 public:
  struct Choice {
    int target = -1;  // if there were none
    double worth = 0;
  };

  Chooser(TableTop& top, int most_targets);

  // Before a round's turns, to settle their ties.
  void draw_lots();

  // Each list is weighed as many at a time as there are seats. `describe(target, row, lane)` writes whatever
  // the formula may read of a target, and returns its seat, or the mover's if it has none.
  template <class Describe>
  void weigh(const Describe& describe);

  Choice choice(int turn, int lane) const;

  std::array<int, kBlock> movers{};
  std::array<std::vector<int>, kBlock> targets;

 private:
  TableTop& top_;
  std::vector<WordRow> lots_;           // by turn
  std::vector<columns::Reals> worths_;  // by place in the list
};

template <class Describe>
void Chooser::weigh(const Describe& describe) {
  const std::optional<Program>& prefer = top_.world.plan.prefer;
  if (!prefer) return;
  columns::Machine& machine = top_.machine;
  const int turn_step = machine.step;
  const auto longest =
      static_cast<int>(std::ranges::max_element(targets, {}, &std::vector<int>::size)->size());
  for (Row& row : machine.seats[kMover]) std::ranges::copy(movers, row.begin());
  for (int first = 0; first < longest; first += top_.players) {
    machine.fill(top_.state.offered, 0);
    for (int lane = 0; lane < kBlock; ++lane) {
      const int rows = std::min<int>(top_.players, static_cast<int>(targets[lane].size()) - first);
      for (int row = 0; row < rows; ++row) {
        const int enemy = describe(targets[lane][first + row], row, lane);
        machine.seats[kEnemy][row][lane] = static_cast<std::int16_t>(enemy);
        top_.at(top_.state.offered, row, lane) = 1;
        if (top_.counts_meetings())
          top_.at(top_.state.met, row, lane) = top_.meetings(movers[lane], enemy, lane);
      }
    }
    ++machine.step;
    try {
      machine.run(*prefer);
    } catch (columns::Fault& fault) {
      fault.seat = movers[fault.lane];
      throw;
    }
    std::ranges::copy(machine.rows(top_.state.worth), worths_.begin() + first);
  }
  machine.step = turn_step;
}

inline Chooser::Chooser(TableTop& top, int most_targets)
    : top_(top), lots_(top.players), worths_(most_targets + top.players) {
  for (std::vector<int>& list : targets) list.reserve(most_targets);
}

inline void Chooser::draw_lots() {
  static const std::uint32_t purpose = purpose_of("targets");
  top_.machine.draw(purpose);
  for (int turn = 0; turn < top_.players; ++turn) lots_[turn] = top_.machine.word(turn);
}

inline Chooser::Choice Chooser::choice(int turn, int lane) const {
  const std::vector<int>& list = targets[lane];
  if (list.empty()) return {};
  const std::uint64_t lot = lots_[turn][lane];
  if (!top_.world.plan.prefer) return {list[lot * list.size() >> 32U]};
  double best = -HUGE_VAL;
  for (std::size_t place = 0; place < list.size(); ++place) best = std::max(best, worths_[place][lane]);
  std::array<std::int16_t, map::kMaxTerritories> level;
  std::size_t count = 0;
  for (std::size_t place = 0; place < list.size(); ++place) {
    level[count] = static_cast<std::int16_t>(list[place]);
    count += exceeds(best, worths_[place][lane]) ? 0 : 1;
  }
  return {level[lot * count >> 32U], best};
}

}  // namespace wargauge::recipe
