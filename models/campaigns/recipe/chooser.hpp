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

  // Each list is weighed as many at a time as there are seats. `describe(targets, row, links)` writes
  // whatever the formula may read of a row of targets, and a link to each one's seat, or to the mover's if it
  // has none.
  template <class Describe>
  void weigh(const Describe& describe);

  Choice choice(int turn, int lane) const;

  std::array<int, kBlock> movers{};
  std::array<std::vector<int>, kBlock> targets;

 private:
  template <class Describe>
  void offer(int place, int row, const Describe& describe);

  TableTop& top_;
  std::vector<WordRow> lots_;           // by turn
  std::vector<columns::Reals> worths_;  // by place in the list
};

// A list that is too short has something described all the same, since a branch would cost more.
template <class Describe>
void Chooser::offer(int place, int row, const Describe& describe) {
  Row offered;
  columns::Reals& is_offered = top_.machine.row(top_.state.offered, row);
  for (int lane = 0; lane < kBlock; ++lane) {
    const bool is_listed = place < std::ssize(targets[lane]);
    offered[lane] = static_cast<std::int16_t>(*(is_listed ? targets[lane].data() + place : &movers[lane]));
    is_offered[lane] = static_cast<int>(is_listed);
  }
  Row& links = top_.machine.links[kEnemy][row];
  describe(offered, row, links);
  for (int lane = 0; lane < kBlock && top_.counts_meetings(); ++lane)
    top_.at(top_.state.met, row, lane) = top_.meetings(movers[lane], top_.enemy_of(row, lane), lane);
}

template <class Describe>
void Chooser::weigh(const Describe& describe) {
  const std::optional<Program>& prefer = top_.world.plan.prefer;
  if (!prefer) return;
  columns::Machine& machine = top_.machine;
  const int turn_step = machine.step;
  const auto longest =
      static_cast<int>(std::ranges::max_element(targets, {}, &std::vector<int>::size)->size());
  for (Row& row : machine.links[kMover]) std::ranges::transform(movers, row.begin(), columns::link_to);
  for (int first = 0; first < longest; first += top_.players) {
    for (int row = 0; row < top_.players; ++row) offer(first + row, row, describe);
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
  constexpr std::uint32_t kPurpose = purpose_of("targets");
  top_.machine.draw(kPurpose);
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
