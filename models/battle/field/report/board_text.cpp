#include "models/battle/field/report/board_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <cctype>

#include "io/text.hpp"
#include "models/map/grid_text.hpp"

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

}  // namespace wargauge::field
