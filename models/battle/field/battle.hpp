// A battle in progress. play.hpp has the order of play.
#pragma once

#include <span>

#include "models/battle/field/board.hpp"
#include "models/battle/field/facts.hpp"
#include "sim/rolls.hpp"

namespace wargauge::field {

enum Side { kAttacker, kDefender };
constexpr Side enemy_of(Side side) { return side == kAttacker ? kDefender : kAttacker; }

constexpr int kMostElements = 32;  // of one side

// What stands on a square: an element's id, or one of these.
constexpr int kNobody = 2 * kMostElements;
constexpr int kEdge = 3 * kMostElements;
constexpr int kWall = kEdge + 1;

enum class State : std::uint8_t {
  waiting,  // a god, dragon or lurker that has yet to appear
  fielded,
  within_walls,
  left,
  ensorcelled,
  destroyed
};

struct Element {
  bool is(Special special) const { return troop->special == special; }
  bool flies() const { return troop->arm == Arm::aerial; }
  bool is_fielded() const { return state == State::fielded; }
  bool is_present() const { return state == State::fielded || state == State::within_walls; }
  Square front() const { return square + facing; }

  const Troop* troop = nullptr;
  int id = kNobody;
  Side side = kAttacker;
  Square square = 0;
  Direction facing = kNorth;
  State state = State::waiting;
  bool is_general = false;
  bool moved = false;         // in its side's latest bound
  bool marching = false;      // far from the enemy for all of that bound so far
  bool was_by_water = false;  // when that bound began; kept only under the house rule for water lurkers
  std::uint8_t ambushes = 0;
  std::uint8_t ones_cast = 0;
  Element* spell_target = nullptr;
};

// The defender's stronghold, or the town that replaces it.
struct Walls {
  Rectangle area;
  Element keeper;  // the stronghold itself, or the denizens; its side is the owner's
  Element* garrison = nullptr;
  Side first_owner = kDefender;  // who may raise a revolt
  bool denizens_cowed = false;   // their garrison died in close combat
  bool being_sacked = false;

  Side owner() const { return keeper.side; }
};

enum class Happening {
  deployed,
  bound_begins,
  moves,
  follows,
  arrives,
  casts,
  shoots,
  fights,
  suffers,
  pushed_back,
  pursues,
  garrisons,
  marches_out,
  takes_walls,
  sack_ends,
  surrender,
  revolt,
  bound_ends
};

struct Score {
  int die = 0;
  int factor = 0;

  int total() const { return die + factor; }
};

struct Event {
  Happening what;
  const Element* who = nullptr;
  const Element* other = nullptr;
  Square from = 0;
  int pips = 0;
  std::array<Score, 2> scores{};
  Fate fate = Fate::unharmed;
  const char* reason = "";  // for being destroyed; it follows that word
};

struct Battle;

// Watches a battle. It is told of each thing after it has happened.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void see(const Battle& battle, const Event& event) = 0;
};

enum class Purpose { armies, terrain, pips, combat };

// The dice of a numbered battle. Their round is one that no campaign has.
inline DiceStream dice_for(const Luck& luck, Purpose purpose) {
  return luck.dice(kMaxRounds + 1, purpose, 0);
}

inline int d6(DiceStream& dice) { return pick(dice, 6) + 1; }

struct Battle {
  // An empty board, with no walls. The defender faces `defender_forward`.
  Battle(const Rulebook& rulebook, const Luck& luck, Direction defender_forward);
  Battle(const Battle&) = delete;
  Battle& operator=(const Battle&) = delete;
  ~Battle() = default;

  std::span<Element> army(Side side) { return {&elements[side * kMostElements], sizes[side]}; }
  std::span<const Element> army(Side side) const { return {&elements[side * kMostElements], sizes[side]}; }
  const Element& general(Side side) const { return elements[side * kMostElements]; }
  Direction forward(Side side) const { return side == kDefender ? defender_faces : -defender_faces; }

  bool is_free(Square square) const { return occupants[square] == kNobody; }
  bool holds(Square square, Side side) const { return occupants[square] / kMostElements == side; }
  bool has(Square square, Ground kinds) const { return (ground[square] & kinds) != 0; }
  // The square must hold an element.
  Element& at(Square square) { return elements[occupants[square]]; }
  const Element& at(Square square) const { return elements[occupants[square]]; }

  // An enemy of `side`, in direction `where` from `square`, has its front against that square.
  bool is_faced(Square square, Direction where, Side side) const {
    return holds(square + where, enemy_of(side)) && at(square + where).facing == -where;
  }
  // Front to front with an enemy.
  bool is_locked(const Element& element) const {
    return is_faced(element.square, element.facing, element.side);
  }
  bool is_storming(const Element& element) const {
    return occupants[element.front()] == kWall && walls.owner() != element.side;
  }
  // In contact with an enemy in any way, so that it can neither move nor shoot.
  bool is_engaged(const Element& element) const {
    const Direction right = right_of(element.facing);
    return holds(element.front(), enemy_of(element.side)) || is_faced(element.square, right, element.side) ||
           is_faced(element.square, -right, element.side) ||
           is_faced(element.square, -element.facing, element.side) || is_storming(element);
  }

  // The first of each side is its general.
  Element& enlist(Side side, const Troop& troop);

  void put(Element& element, Square square, Direction facing) {
    if (element.is_fielded()) occupants[element.square] = kNobody;
    element.state = State::fielded;
    element.square = square;
    element.facing = facing;
    occupants[square] = static_cast<std::uint8_t>(element.id);
  }
  void remove(Element& element, State state);

  void tell(const Event& event) const {
    if (observer != nullptr) observer->see(*this, event);
  }

  const Rulebook& rules;
  const Numbers& numbers;
  Direction defender_faces;
  std::array<Ground, kSquares> ground{};
  std::array<std::uint8_t, kSquares> occupants{};
  std::array<Element, 2 * kMostElements> elements;  // by id
  std::array<std::size_t, 2> sizes{};
  Walls walls;

  int bound = 0;  // counting both sides', from 1
  Side mover = kDefender;
  int pips = 0;     // still to spend
  DiceStream dice;  // for combat
  Observer* observer = nullptr;
};

}  // namespace wargauge::field
