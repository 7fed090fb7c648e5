#include "models/battle/field/report/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <utility>

#include "io/text.hpp"
#include "models/map/map.hpp"

namespace wargauge::field {
namespace {

struct Mark {
  Ground ground;
  const char* text;
  const char* meaning;
};

// The first that fits is drawn.
constexpr std::array<Mark, 8> kMarks = {{{kWalls, "###", "walls"},
                                         {kRoad, " | ", "road"},
                                         {kWater, "===", "lake or sea"},
                                         {kRiver, "~~~", "river"},
                                         {kWoods, "&&&", "woods"},
                                         {kRough, ":::", "rough"},
                                         {kMarsh, ";;;", "marsh"},
                                         {kHill, "///", "hill"}}};

std::string counter_of(const Battle& battle, const Element& element) {
  std::string text = element.troop->symbol;
  for (char& letter : text)
    letter = static_cast<char>(element.side == kAttacker ? std::toupper(letter) : std::tolower(letter));
  if (element.is_general) return text + '*';
  if (!element.is_fielded() || element.facing == battle.forward(element.side)) return text;
  return text + (element.facing == kNorth    ? '^'
                 : element.facing == -kNorth ? 'v'
                 : element.facing == kEast   ? '>'
                                             : '<');
}

std::string text_of(const Battle& battle, Square square) {
  if (battle.occupants[square] < kNobody) return counter_of(battle, battle.at(square));
  if (battle.walls.garrison != nullptr && square == battle.walls.keeper.square)
    return counter_of(battle, *battle.walls.garrison);
  for (const Mark& mark : kMarks) {
    if (battle.has(square, mark.ground)) return mark.text;
  }
  return " .";
}

constexpr std::array kSides = {"attacker", "defender"};

std::string name_at(const Element& element, Square square, bool in_town = false) {
  if (element.troop->arm == Arm::place) return "the " + element.troop->name;
  return fmt::format("the {}'s {}{} {}", kSides[element.side], element.troop->name,
                     element.is_general ? " general" : "",
                     in_town || (element.square == square && element.state == State::within_walls)
                         ? "in the town"
                         : "at " + square_name(square));
}

std::string name_of(const Element& element) { return name_at(element, element.square); }

std::string score_of(const Score& score) {
  return fmt::format("{} (a {}, {:+})", score.total(), score.die, score.factor);
}

std::string fate_of(const Battle& battle, const Event& event) {
  const Element& element = *event.who;
  const std::string name = name_at(element, event.from, battle.occupants[event.from] == kWall);
  switch (event.fate) {
    case Fate::recoils:
      return fmt::format("  {}: recoils to {}", name, square_name(element.square));
    case Fate::unharmed:
      return fmt::format("  {}: unharmed", name);
    case Fate::flees:
      return fmt::format("  {}: flees to {}", name, square_name(element.square));
    case Fate::leaves:
      return fmt::format("  {}: leaves the field", name);
    case Fate::ensorcelled:
      return fmt::format("  {}: ensorcelled{}", name, event.other == event.who ? " by its own second 1" : "");
    case Fate::destroyed:
      break;
  }
  return fmt::format("  {}: destroyed{}", name, event.reason);
}

// Empty for what needs no line of its own.
std::string line_for(const Battle& battle, const Event& event) {
  const auto pips = [&event] { return count_of(event.pips, "PIP"); };
  const auto mover = [&event] { return name_at(*event.who, event.from); };
  const auto scores = [&event] {
    return fmt::format("{} to {}", score_of(event.scores[0]), score_of(event.scores[1]));
  };
  switch (event.what) {
    case Happening::moves:
      return fmt::format("Move, {}: {} to {}", pips(), mover(), square_name(event.who->square));
    case Happening::arrives:
      return fmt::format("Arrival, {}: {}", pips(), name_of(*event.who));
    case Happening::casts:
      return fmt::format("Spell, {}: {} casts at {}", pips(), name_of(*event.who), name_of(*event.other));
    case Happening::shoots:
      return fmt::format("{}: {} against {}, {}", event.who->is(Special::magician) ? "Magic" : "Shooting",
                         name_of(*event.who), name_of(*event.other), scores());
    case Happening::fights:
      return fmt::format("Combat: {} against {}, {}", name_of(*event.who), name_of(*event.other), scores());
    case Happening::suffers:
      return fate_of(battle, event);
    case Happening::pushed_back:
      return fmt::format("  {}: pushed back to {}", mover(), square_name(event.who->square));
    case Happening::pursues:
      return fmt::format("  {}: pursues to {}", mover(), square_name(event.who->square));
    case Happening::garrisons:
      return fmt::format("Move, {}: {} into the town, as its garrison", pips(), mover());
    case Happening::marches_out:
      return fmt::format("Move, {}: the garrison marches out, and is {}", pips(), name_of(*event.who));
    case Happening::takes_walls:
      return fmt::format("  {}: takes the {}{}", mover(),
                         battle.rules.house.built_up_area ? "town" : "stronghold",
                         battle.walls.being_sacked ? ", and sacks it" : "");
    case Happening::sack_ends:
      return "The sack ends";
    case Happening::surrender:
      return "  the denizens: surrender, and change sides";
    case Happening::revolt:
      return fmt::format("Revolt, {}: the denizens go back to the {}", pips(), kSides[battle.mover]);
    default:
      return "";
  }
}

class Narrator final : public Observer {
 public:
  void see(const Battle& battle, const Event& event) override {
    if (event.what == Happening::follows) {
      ++followers_;
      return;
    }
    if (followers_ > 0)
      text_.insert(text_.size() - 1, fmt::format(", in a group of {}", std::exchange(followers_, 0) + 1));
    has_fought_ |= event.what == Happening::suffers;
    if (event.what == Happening::deployed) {
      text_ += fmt::format("{}\n{}", draw_board(battle), board_key(battle));
    } else if (event.what == Happening::bound_begins) {
      text_ += fmt::format("\nBound {}: the {} rolls {}\n", battle.bound, kSides[battle.mover],
                           count_of(event.pips, "PIP"));
    } else if (event.what == Happening::bound_ends) {
      end_bound(battle);
    } else {
      text_ += fmt::format("  {}\n", line_for(battle, event));
    }
  }

  std::string finish() && { return text_ + last_board_; }

 private:
  // The board is drawn after each pair of bounds that saw blows, and at the end.
  void end_bound(const Battle& battle) {
    const auto [attacker, defender] = standing_of(battle).losses;
    last_board_ = '\n' + draw_board(battle);
    if (!has_fought_) return;
    text_ += fmt::format("  Out of action: {} AP of the attacker's, {} of the defender's\n",
                         attacker.destroyed + attacker.lost, defender.destroyed + defender.lost);
    if (battle.mover == kDefender) return;
    text_ += std::exchange(last_board_, "");
    has_fought_ = false;
  }

  std::string text_;
  std::string last_board_;  // unless it has been drawn
  int followers_ = 0;       // of the last element to move
  bool has_fought_ = false;
};

std::string verdict_of(const Rulebook& rules, const battle::Outcome& outcome) {
  if (outcome.winner == battle::Winner::draw) return "Time runs out, and it is a draw.";
  if (outcome.stronghold_captured)
    return fmt::format("The attacker holds the {}, and wins.",
                       rules.house.built_up_area ? "town" : "stronghold");
  const bool attacker_won = outcome.winner == battle::Winner::attacker;
  const battle::Losses& loser = attacker_won ? outcome.defender : outcome.attacker;
  const battle::Losses& winner = attacker_won ? outcome.attacker : outcome.defender;
  return fmt::format("The {} wins, losing {} AP. The {} has lost {} AP{}.",
                     kSides[attacker_won ? kAttacker : kDefender], winner.destroyed + winner.lost,
                     kSides[attacker_won ? kDefender : kAttacker], loser.destroyed + loser.lost,
                     loser.general == battle::General::safe ? ", and breaks" : " and its general");
}

}  // namespace

std::string square_name(Square square) {
  return map::column_name(file_of(square)) + std::to_string(kRows - row_of(square));
}

std::string draw_board(const Battle& battle) {
  return map::draw_grid({kFiles, kRows}, 4, [&battle](int place) {
    return text_of(battle, square_at(place % kFiles, kRows - 1 - place / kFiles));
  });
}

std::string board_key(const Battle& battle) {
  std::vector<std::string> meanings;
  for (const Troop& troop : battle.rules.troops) {
    if (std::ranges::count(battle.elements, &troop, &Element::troop) > 0)
      meanings.push_back(troop.symbol + ' ' + troop.name);
  }
  for (const Mark& mark : kMarks) {
    if (std::ranges::any_of(battle.ground, [&mark](Ground ground) { return (ground & mark.ground) != 0; }))
      meanings.push_back(fmt::format("{} {}", trim(mark.text), mark.meaning));
  }
  return wrap(
      fmt::format("The attacker is in capitals, * is a general, and an arrow shows an element that "
                  "has turned. A square is 160 paces wide and 100 deep. {}.",
                  fmt::join(meanings, ", ")));
}

std::string tell_story(const Rulebook& rules, const MatchUp& match_up, battle::BreakPoints breaks,
                       const Luck& luck) {
  const Setup setup = setup_for(rules, match_up, luck);
  const auto side = [&](const char* role, const Army& army, bool is_north, int break_point) {
    return fmt::format(
        "{}, from the {}, breaking at {} AP: {}\n", role, is_north ? "north" : "south", break_point,
        army.name.starts_with('(') ? write_army_list(rules, army)
                                   : fmt::format("{} ({})", army.name, write_army_list(rules, army)));
  };
  Narrator narrator;
  const Course course = play_battle(rules, setup, breaks, luck, &narrator);
  return fmt::format(
      "{}{}The ground is {}.{}\n\n{}\n{}\n",
      side("Attacker", *setup.attacker, setup.defender_faces == kNorth, breaks.attacker),
      side("Defender", *setup.defender, setup.defender_faces != kNorth, breaks.defender),
      setup.battlefield->name,
      setup.attacker_once_owned_town ? " The town was once the attacker's, and may revolt." : "",
      std::move(narrator).finish(), verdict_of(rules, outcome_of(course, breaks)));
}

}  // namespace wargauge::field
