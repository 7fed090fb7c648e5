#include "models/battle/field/commander/commander.hpp"

#include <boost/container/static_vector.hpp>
#include <tuple>

#include "models/battle/field/rules.hpp"

namespace wargauge::field {
namespace {

using Elements = boost::container::static_vector<Element*, kMostElements>;

constexpr int kFrontRow = 5;
constexpr int kWidestLine = 12;
constexpr int kNarrowestLine = 10;  // for the sake of second ranks

// The cheapest foot; or mounted, who hold a town worse than its denizens do, if only that will stop a revolt.
void choose_garrison(Battle& battle) {
  const auto unfitness = [](const Element& element) {
    return std::tuple(element.troop->arm != Arm::foot, element.troop->cost, -element.troop->v_foot);
  };
  Element* best = nullptr;
  for (Element& element : battle.army(kDefender)) {
    if (!element.is_general && can_garrison(battle, element) &&
        (best == nullptr || unfitness(element) < unfitness(*best)))
      best = &element;
  }
  if (best != nullptr && (best->troop->arm == Arm::foot || first_owner(battle) != kDefender))
    garrison(battle, *best, 0);
}

// A general leads from the front only as a hero or a behemoth.
bool keeps_back(const Element& element) {
  constexpr int kMighty = 4;  // AP
  return element.flies() || element.is(Special::magician) ||
         (element.is_general && element.troop->cost < kMighty);
}

// From the centre of the line outwards.
int place_in_line(const Element& element) {
  if (element.is_general) return 0;
  if (element.troop->arm == Arm::mounted) return element.troop->move > 300 ? 4 : 3;
  return element.is(Special::horde) ? 5 : element.troop->likes_bad_going ? 2 : 1;
}

// Walls that would split the line, or stand in its way, are worse than any ground.
int trouble_in(const Battle& battle, Direction forward, int file) {
  constexpr int kSplit = 12;
  int trouble = 0;
  for (int row = kFrontRow; row < kRows / 2; row += 2)
    trouble += battle.has(square_from(forward, file, row), kBadGoing | kWater | kWalls) ? 1 : 0;
  return trouble + (battle.has(square_from(forward, file, kFrontRow), kWalls) ? kSplit : 0);
}

// The file with the least bad ground before a line of that width, and then the nearest to `wanted`.
int choose_centre(const Battle& battle, Side side, int width, int wanted) {
  std::array<int, kFiles> trouble{};
  for (int file = 0; file < kFiles; ++file) trouble[file] = trouble_in(battle, battle.forward(side), file);
  int best = kFiles / 2;
  int least = kSquares;
  for (int centre = width / 2; centre + width / 2 < kFiles; ++centre) {
    int total = 2 * std::abs(centre - wanted);
    for (int file = centre - width / 2; file <= centre + width / 2; ++file) total += trouble[file];
    if (total >= least) continue;
    least = total;
    best = centre;
  }
  return best;
}

void place(Battle& battle, Element& element, int file, int row) {
  if (const std::optional<Square> square = room_for(battle, element, file, row))
    battle.put(element, *square, battle.forward(element.side));
}

struct Ranks {
  Elements front;
  Elements seconds;  // each goes behind one of its own type
  Elements reserve;
};

Ranks form_ranks(Battle& battle, Side side) {
  Ranks ranks;
  for (Element& element : battle.army(side)) {
    if (element.is_present() || element.troop->lurks() || element.troop->is_summoned()) continue;
    (keeps_back(element) ? ranks.reserve : ranks.front).push_back(&element);
  }
  std::sort(ranks.front.begin(), ranks.front.end(), [](const Element* one, const Element* other) {
    return std::pair(place_in_line(*one), one->id) < std::pair(place_in_line(*other), other->id);
  });
  for (std::size_t i = 1; i < ranks.front.size() && ranks.front.size() > kNarrowestLine; ++i) {
    if (!ranks.front[i]->troop->second_rank || ranks.front[i]->troop != ranks.front[i - 1]->troop) continue;
    ranks.seconds.push_back(ranks.front[i]);
    ranks.front.erase(ranks.front.begin() + static_cast<std::ptrdiff_t>(i));
  }
  for (; ranks.front.size() > kWidestLine; ranks.front.pop_back())
    ranks.reserve.push_back(ranks.front.back());
  return ranks;
}

// A garrison is missed in the line, and denizens hold walls nearly as well. So it is posted only against a
// revolt, or if the line has no room for everyone.
bool is_garrison_wanted(Battle& battle) {
  if (!battle.rules.house.built_up_area) return false;
  return first_owner(battle) != kDefender ||
         !std::ranges::all_of(form_ranks(battle, kDefender).reserve,
                              [](const Element* one) { return keeps_back(*one); });
}

// Squares of it straight ahead, about where the armies will meet.
int bad_going_before(const Battle& battle, const Element& element) {
  constexpr int kNearest = 4;
  constexpr int kFurthest = 8;
  int squares = 0;
  for (int step = kNearest; step <= kFurthest; ++step)
    squares += battle.has(element.square + step * element.facing, kBadGoing) ? 1 : 0;
  return squares;
}

int dread_of_bad_going(const Element& element) {
  const Troop& troop = *element.troop;
  return troop.likes_bad_going ? 0 : troop.cost * (troop.arm == Arm::mounted ? 2 : 1);
}

// Each that faces bad going changes places with whoever that helps most.
void suit_the_ground(Battle& battle, const Elements& front) {
  for (Element* one : front) {
    const int ahead = one->is_fielded() ? bad_going_before(battle, *one) : 0;
    if (ahead == 0) continue;
    Element* best = nullptr;
    int most = 0;
    for (Element* other : front) {
      const int relief = dread_of_bad_going(*one) - dread_of_bad_going(*other);
      if (relief <= 0 || !other->is_fielded() || !can_stand(battle, *other->troop, one->square) ||
          !can_stand(battle, *one->troop, other->square))
        continue;
      if (const int gain = relief * (ahead - bad_going_before(battle, *other)); gain > most) {
        most = gain;
        best = other;
      }
    }
    if (best == nullptr) continue;
    const Square clearer = best->square;
    battle.remove(*one, State::waiting);
    battle.put(*best, one->square, best->facing);
    battle.put(*one, clearer, one->facing);
  }
}

}  // namespace

void deploy(Battle& battle, Side side, DiceStream& dice) {
  if (side == kDefender && is_garrison_wanted(battle)) choose_garrison(battle);
  const Ranks ranks = form_ranks(battle, side);
  const Direction forward = battle.forward(side);
  const Square landmark = side == kDefender ? battle.walls.keeper.square : battle.general(kDefender).square;
  const int centre =
      choose_centre(battle, side, static_cast<int>(ranks.front.size()), file_from(forward, landmark));
  int wing = pick(dice, 2) == 0 ? 1 : -1;
  int placed = 0;
  for (Element* element : ranks.front)
    place(battle, *element, centre + (++placed / 2) * (wing = -wing), kFrontRow);
  suit_the_ground(battle, ranks.front);
  for (Element* element : ranks.seconds) {
    const auto ahead = std::find_if(ranks.front.begin(), ranks.front.end(), [&](const Element* first) {
      return first->is_fielded() && first->troop == element->troop && battle.is_free(first->square - forward);
    });
    place(battle, *element, ahead == ranks.front.end() ? centre : file_from(forward, (*ahead)->square),
          kFrontRow - 1);
  }
  for (Element* element : ranks.reserve) place(battle, *element, centre, kFrontRow - 1);
}

}  // namespace wargauge::field
