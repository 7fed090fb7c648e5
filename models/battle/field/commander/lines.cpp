#include "models/battle/field/commander/commander.hpp"

#include <boost/container/static_vector.hpp>
#include <optional>
#include <utility>

#include "models/battle/field/commander/judgement.hpp"
#include "models/battle/field/movement.hpp"
#include "models/battle/field/rules.hpp"

namespace wargauge::field {
namespace {

struct Line {
  boost::container::static_vector<Element*, kMostElements> members;  // each file from front to back
  int steps = kRows;                                                 // that all of it can go
  int clear = kRows;  // free squares before the nearest enemy straight ahead
  Square left = 0;    // the ends of its front rank
  Square right = 0;
};

class Drill {
 public:
  explicit Drill(Battle& battle)
      : battle_(battle), forward_(battle.forward(battle.mover)), right_(right_of(forward_)) {
    for (Element& element : battle.army(battle.mover)) {
      if (is_ready(element) && battle.is_free(element.front()))
        steps_[element.id % kMostElements] = steps_for(element, true);
    }
  }

  // Calls `visit` with each line of two or more elements.
  template <class Visit>
  void for_each_line(const Visit& visit) {
    for (Element& element : battle_.army(battle_.mover)) {
      if (!element.is_fielded() || !leads(element.square) || leads(element.square - right_)) continue;
      Line line{.left = element.square};
      for (Square square = line.left; leads(square); square += right_) add_file(line, line.right = square);
      if (line.members.size() > 1) visit(line);
    }
  }

  int cost_of(const Line& line) const {
    return move_cost(battle_, {line.members.data(), line.members.size()});
  }

  void move(const Line& line, int steps, int cost) {
    for (Element* member : line.members) {
      steps_[member->id % kMostElements] = 0;
      make_move(battle_, *member, member->square + steps * forward_, forward_, std::exchange(cost, 0));
    }
  }

  // Tried on the board, since its elements cover one another's flanks. If any would blunder, they drop out,
  // and there is no gain: what is left of the line must be weighed afresh.
  std::optional<Gain> weigh_charge(const Line& line) {
    Gain total = 0;
    bool is_whole = true;
    for (Element* member : line.members)
      battle_.put(*member, member->square + line.steps * forward_, forward_);
    for (const Element* member : line.members) {
      if (const std::optional<Gain> gain = part_in_charge(*member)) {
        total += *gain;
      } else {
        steps_[member->id % kMostElements] = 0;
        is_whole = false;
      }
    }
    for (auto member = line.members.rbegin(); member != line.members.rend(); ++member)
      battle_.put(**member, (*member)->square - line.steps * forward_, forward_);
    return is_whole ? std::optional(total) : std::nullopt;
  }

  // The most squares, up to `steps`, after which none of it halts badly.
  int safe_steps(const Line& line, int steps) const {
    const auto halts_badly = [&](const Element* member) {
      return is_bad_halt(battle_, *member, member->square + steps * forward_);
    };
    while (steps > 0 && std::ranges::any_of(line.members, halts_badly)) --steps;
    return steps;
  }

  // How many squares it can go without contact, and with some enemy still about its front.
  int room_ahead(const Line& line) const {
    constexpr int kFilesAside = 3;
    const int first = file_from(forward_, line.left) - kFilesAside;
    const int last = file_from(forward_, line.right) + kFilesAside;
    int furthest = 0;
    for (const Element& enemy : battle_.army(enemy_of(battle_.mover))) {
      const int file = file_from(forward_, enemy.square);
      if (enemy.is_fielded() && file >= first && file <= last)
        furthest = std::max(furthest, (row_of(enemy.square) - row_of(line.left)) * sign(forward_) - 1);
    }
    return std::min(furthest, line.clear - 1);
  }

  // Another line may have moved into its way.
  bool is_clear(const Line& line, int steps) const {
    for (Square front = line.left; front != line.right + right_; front += right_) {
      for (int step = 1; step <= steps; ++step) {
        if (!battle_.is_free(front + step * forward_)) return false;
      }
    }
    return true;
  }

 private:
  // A member takes a poor fight for the line's sake, but not one with sneakers or in bad going, nor a bad
  // halt.
  std::optional<Gain> part_in_charge(const Element& member) const {
    if (battle_.holds(member.front(), member.side)) return 0;
    if (!battle_.holds(member.front(), enemy_of(member.side)))
      return is_bad_halt(battle_, member, member.square) ? std::nullopt : std::optional(0);
    const Element& enemy = battle_.at(member.front());
    const Gain gain =
        gain_from_fight(battle_, stance_of(member), footings_of(battle_, stance_of(member)), true) +
        daring(battle_);
    const bool is_awkward = !can_harm(member, enemy) || !can_harm(enemy, member) ||
                            is_hampered(battle_, member, member.square) ||
                            (member.troop->arm == Arm::mounted && is_hampered(battle_, member, enemy.square));
    return is_awkward && gain < 0 ? std::nullopt : std::optional(gain);
  }

  // Those that shoot stand still while they have a target.
  bool is_ready(const Element& element) const {
    if (element.facing != forward_ || element.flies() || !may_move(battle_, element)) return false;
    return element.troop->range == 0 || element.is(Special::magician) ||
           target_of(battle_, element) == nullptr;
  }

  int steps_for(const Element& element, bool in_front) const {
    March march(battle_, element);
    int steps = 0;
    while ((in_front ? battle_.is_free(march.at() + forward_)
                     : battle_.occupants[march.at() + forward_] != kEdge) &&
           march.step(march.at() + forward_, kRowDepth))
      ++steps;
    return steps;
  }

  bool leads(Square square) const {
    return battle_.holds(square, battle_.mover) && steps_[battle_.occupants[square] % kMostElements] > 0;
  }

  void add_file(Line& line, Square front) const {
    line.members.push_back(&battle_.at(front));
    line.steps = std::min(line.steps, steps_[battle_.occupants[front] % kMostElements]);
    int clear = 0;
    while (battle_.is_free(front + (clear + 1) * forward_)) ++clear;
    line.steps = std::min(line.steps, clear);
    if (battle_.holds(front + (clear + 1) * forward_, enemy_of(battle_.mover)))
      line.clear = std::min(line.clear, clear);
    for (Square square = front - forward_;
         battle_.holds(square, battle_.mover) && is_ready(battle_.at(square)); square -= forward_) {
      const int steps = steps_for(battle_.at(square), false);
      if (steps == 0) break;
      line.members.push_back(&battle_.at(square));
      line.steps = std::min(line.steps, steps);
    }
  }

  Battle& battle_;
  Direction forward_;
  Direction right_;
  std::array<int, kMostElements> steps_{};  // that each could go alone, if it is at the front of a file
};

}  // namespace

void charge_with_lines(Battle& battle) {
  Drill drill(battle);
  for (bool has_split = true; std::exchange(has_split, false);) {
    drill.for_each_line([&](const Line& line) {
      if (line.steps == 0 || line.steps != line.clear) return;
      const int cost = drill.cost_of(line);
      if (cost > battle.pips) return;
      const std::optional<Gain> gain = drill.weigh_charge(line);
      has_split |= !gain;
      if (gain && *gain >= 0) drill.move(line, line.steps, cost);
    });
  }
}

bool advance_lines(Battle& battle) {
  Drill drill(battle);
  boost::container::static_vector<Line, kMostElements / 2> lines;
  drill.for_each_line([&lines](const Line& line) { lines.push_back(line); });
  std::sort(lines.begin(), lines.end(), [](const Line& one, const Line& other) {
    return std::pair(other.members.size(), one.members.front()->id) <
           std::pair(one.members.size(), other.members.front()->id);
  });
  const int pips = battle.pips;
  for (const Line& line : lines) {
    const int steps = drill.safe_steps(line, std::min(line.steps, drill.room_ahead(line)));
    if (steps > 0 && drill.cost_of(line) <= battle.pips && drill.is_clear(line, steps))
      drill.move(line, steps, drill.cost_of(line));
  }
  return battle.pips < pips;
}

}  // namespace wargauge::field
