// Whole battles.
#include <map>
#include <set>

#include "models/battle/field/facts.hpp"
#include "models/battle/field/sample.hpp"
#include "tests/support/support.hpp"

namespace wargauge::field {
namespace {

using battle::General;
using battle::Winner;

// Keeps books of its own from what a battle tells, and holds the battle to them.
class Auditor : public Observer {
 public:
  void see(const Battle& battle, const Event& event) override {
    ++happenings[event.what];
    switch (event.what) {
      case Happening::deployed:
        return open_books(battle);
      case Happening::bound_begins:
        return begin(battle, event.pips);
      case Happening::bound_ends:
        return close_bound(battle);
      case Happening::moves:
      case Happening::follows:
        see_move(battle, event);
        break;
      case Happening::arrives:
        see_arrival(event);
        break;
      case Happening::casts:
        require(event.pips == 2 && account(event).moves++ == 0,
                "a spell costs 2, and is the magician's move");
        break;
      case Happening::shoots:
      case Happening::fights:
        see_combat(battle, event);
        break;
      case Happening::suffers:
        see_harm(event);
        break;
      case Happening::pursues:
        see_pursuit(battle, event);
        break;
      case Happening::revolt:
        require(event.pips == 6 && battle.walls.garrison == nullptr, "a revolt costs 6, with no garrison");
        break;
      default:
        break;
    }
    pips_ -= event.pips;
    require(pips_ >= 0 && pips_ == battle.pips, "PIPs are never overspent");
    if (event.pips > 0) require(event.who->side == battle.mover, "only the mover spends PIPs");
    if (event.who->id != kNobody && event.what != Happening::fights && event.what != Happening::shoots)
      account(event).square = event.who->square;
  }

  std::set<std::string> faults;
  std::map<Happening, int> happenings;
  std::set<Fate> fates;
  std::vector<std::array<int, 4>> losses;  // after each bound: each side's AP destroyed and otherwise lost

 private:
  struct Account {
    Square square = 0;
    Fate fate = Fate::unharmed;  // that took it off the board
    int moves = 0;               // in this bound
    int fights = 0;
    int arrivals = 0;
  };

  void require(bool holds, const char* rule) {
    if (!holds) faults.insert(rule);
  }
  Account& account(const Event& event) { return accounts_.at(event.who->id); }

  void open_books(const Battle& battle) {
    accounts_ = {};
    losses.clear();
    for (const Element& element : battle.elements) {
      if (element.troop == nullptr) continue;
      accounts_[element.id].square = element.square;
      require(element.is_present() != (element.troop->lurks() || element.troop->is_summoned()),
              "all but gods, dragons and lurkers deploy");
      if (!element.is_fielded()) continue;
      const int row = row_of(element.square);
      require((battle.forward(element.side) == kNorth ? row : kRows - 1 - row) < 6,
              "armies deploy within 600 paces of their edge");
    }
  }

  void begin(const Battle& battle, int pips) {
    require(pips >= 1 && pips <= 6, "PIPs are one die");
    require(battle.mover == (losses.size() % 2 == 0 ? kDefender : kAttacker), "the defender moves first");
    pips_ = pips;
    for (Account& each : accounts_) each.moves = each.fights = 0;
  }

  static int allowance(const Battle& battle, const Element& element, Square from) {
    const Troop& troop = *element.troop;
    const bool is_slowed =
        battle.has(from, kBadGoing | kRiver) || battle.has(element.square, kBadGoing | kRiver);
    int paces = is_slowed ? troop.bad_move : troop.move;
    if (battle.has(from, kRoad) && file_of(from) == file_of(element.square))
      paces = std::max(paces, element.is(Special::artillery) ? 300 : 400);
    const Rectangle& town = battle.walls.area;
    const bool may_pass = battle.rules.house.built_up_area && battle.walls.owner() == element.side &&
                          std::min(row_of(from), row_of(element.square)) <= town.first_row &&
                          std::max(row_of(from), row_of(element.square)) >= town.last_row;
    return paces + (may_pass ? (town.last_row - town.first_row + 1) * kRowDepth : 0);
  }

  static bool is_near_enemy(const Battle& battle, Side side, Square square) {
    return std::ranges::any_of(battle.army(enemy_of(side)), [square](const Element& enemy) {
      return enemy.is_fielded() && gap(enemy.square, square) <= 600;
    });
  }

  void see_move(const Battle& battle, const Event& event) {
    const Element& element = *event.who;
    require(element.side == battle.mover && account(event).square == event.from,
            "a move starts where it stood");
    require(paces(event.from, element.square) <= allowance(battle, element, event.from),
            "a move is within its allowance");
    if (event.what == Happening::moves) {
      const int least = element.flies() || element.is(Special::magician) ? 2 : 1;
      require(event.pips >= least + (battle.general(element.side).is_present() ? 0 : 1) && event.pips <= 3,
              "a move is paid for");
    }
    if (account(event).moves++ == 0) return;
    require(battle.rules.house.grand_tactical && !is_near_enemy(battle, element.side, event.from) &&
                !is_near_enemy(battle, element.side, element.square),
            "only a grand tactical move is repeated");
  }

  void see_arrival(const Event& event) {
    Account& own = account(event);
    const Troop& troop = *event.who->troop;
    const bool is_horde = troop.special == Special::horde;
    ++own.arrivals;
    ++own.moves;
    require(event.pips == (is_horde ? 1 : troop.lurks() ? own.arrivals : 6), "an arrival is paid for");
    require(is_horde || own.fate != Fate::destroyed, "only hordes return from the dead");
    own.fate = Fate::unharmed;
  }

  void see_combat(const Battle& battle, const Event& event) {
    require(event.who->side != event.other->side && event.who->is_present() && event.other->is_present(),
            "combat is between enemies on the board");
    if (event.what == Happening::fights) {
      require(account(event).fights++ == 0, "an element fights once in a bound");
      require(event.other->is_fielded()
                  ? event.who->front() == event.other->square && event.other->front() == event.who->square
                  : battle.has(event.who->front(), kWalls),
              "close combat is front to front");
    } else if (event.who->is(Special::artillery)) {
      require(event.who->side == battle.mover && account(event).moves == 0,
              "artillery stands still to shoot");
    }
  }

  void see_harm(const Event& event) {
    fates.insert(event.fate);
    if (event.who->id == kNobody) return;
    if (event.fate >= Fate::leaves) account(event).fate = event.fate;
    if (event.fate == Fate::recoils)
      require(event.who->square == account(event).square - event.who->facing, "a recoil is one step back");
    if (event.fate == Fate::flees)
      require(paces(account(event).square, event.who->square) <= 600, "a flight is at most 600 paces");
  }

  // A second rank follows into the square that it left.
  void see_pursuit(const Battle& battle, const Event& event) {
    require(event.who->troop->pursues && event.who->square == account(event).square + event.who->facing,
            "a pursuit is one step forward");
    if (!battle.is_free(event.from)) accounts_[battle.at(event.from).id].square = event.from;
  }

  void close_bound(const Battle& battle) {
    std::array<int, 4>& out = losses.emplace_back();
    int fielded = 0;
    for (const Element& element : battle.elements) {
      if (element.troop == nullptr) continue;
      const Account& own = accounts_[element.id];
      if (own.fate != Fate::unharmed)
        out[2 * element.side + (own.fate == Fate::destroyed ? 0 : 1)] += element.troop->cost;
      require((element.state == State::within_walls) == (battle.walls.garrison == &element),
              "a town holds one element");
      if (!element.is_fielded()) continue;
      ++fielded;
      require(element.square == own.square, "nothing moves untold");
      require(battle.occupants[element.square] == element.id, "one element to a square");
      require(!battle.has(element.square, element.is(Special::water_lurker) ? kWalls : kWalls | kWater),
              "nobody stands on walls or water");
    }
    for (const int occupant : battle.occupants) fielded -= occupant < kNobody ? 1 : 0;
    require(fielded == 0, "the board holds only fielded elements");
  }

  std::array<Account, 2 * kMostElements> accounts_;
  int pips_ = 0;
};

// Of any types, within the limits on AP.
Army random_army(const Facts& facts, DiceStream& dice) {
  Army army;
  for (int points = 0, on_costly = 0; points < 24;) {
    const Troop& troop = facts.troops[pick(dice, static_cast<int>(facts.troops.size()))];
    const int costly = troop.cost >= 3 ? troop.cost : 0;
    if (troop.arm == Arm::place || (points == 0 && !troop.can_lead)) continue;
    for (int count = pick(dice, 3); count >= 0 && points + troop.cost <= 24 && on_costly + costly <= 12;
         --count) {
      army.elements.push_back(troop.number);
      points += troop.cost;
      on_costly += costly;
    }
  }
  return army;
}

HouseRules random_house(DiceStream& dice) {
  const auto toss = [&dice] { return pick(dice, 2) == 0; };
  return {toss(), toss(), toss(), toss(), toss(), toss(), toss(), toss()};
}

// A numbered battle, with armies, terrain and house rules at random.
struct Trial {
  explicit Trial(std::uint64_t number)
      : luck{7, number},
        dice(dice_for(luck, Purpose::armies)),
        rules(*parse_facts(nullptr), random_house(dice), 48),
        attacker(random_army(rules, dice)),
        defender(random_army(rules, dice)),
        battlefield(rules.battlefields[number % rules.battlefields.size()]) {}

  // Guns against a town with no foot to hold it, since surrenders are otherwise rare.
  void make_a_siege() {
    rules = Rulebook(*parse_facts(nullptr), {.built_up_area = true, .play_on_after_fall = true}, 100);
    attacker = find_army(rules, "6 blades general, 4 artillery");
    defender = find_army(rules, "12 riders general");
  }

  Course play(battle::BreakPoints breaks, Direction defender_faces = kNorth,
              Observer* observer = nullptr) const {
    return play_battle(rules, {&attacker, &defender, &battlefield, defender_faces}, breaks, luck, observer);
  }

  Luck luck;
  DiceStream dice;
  Rulebook rules;
  Army attacker, defender;
  Battlefield battlefield;
};

std::array<int, 4> points_in(const Standing& standing) {
  const auto& [attackers, defenders] = standing.losses;
  return {attackers.destroyed, attackers.lost, defenders.destroyed, defenders.lost};
}

std::array<int, 8> numbers_of(const battle::Outcome& outcome) {
  return {static_cast<int>(outcome.winner),
          outcome.stronghold_captured ? 1 : 0,
          outcome.attacker.destroyed,
          outcome.attacker.lost,
          outcome.defender.destroyed,
          outcome.defender.lost,
          static_cast<int>(outcome.attacker.general),
          static_cast<int>(outcome.defender.general)};
}

TEST_CASE(
    "a field army is beaten with more AP out than the enemy, at its break point or without its general") {
  const std::vector<std::pair<Standing, Winner>> cases = {
      {{{{{11}, {5}}}}, Winner::draw},
      {{{{{12}, {5}}}}, Winner::defender},
      {{{{{8, 4}, {7}}}}, Winner::defender},
      {{{{{5}, {8}}}}, Winner::attacker},
      {{{{{12}, {12}}}}, Winner::draw},
      {{{{{12}, {13}}}}, Winner::attacker},
      {{{{{2, 0, General::destroyed}, {2}}}}, Winner::draw},
      {{{{{2, 0, General::destroyed}, {1}}}}, Winner::defender},
      {{{{{3}, {0, 4, General::lost}}}}, Winner::attacker},
      {{{{{6}, {0}}}, true}, Winner::attacker}};
  for (const auto& [standing, winner] : cases) {
    CAPTURE(points_in(standing));
    CHECK(outcome_of({standing}, {12, 8}).winner == winner);
  }
}

TEST_CASE("field battles keep to an auditor's books, and everything that can happen does") {
  Auditor auditor;
  for (std::uint64_t number = 0; number < 2000 && auditor.faults.empty(); ++number) {
    Trial trial(number);
    if (number % 5 == 0) trial.make_a_siege();
    const Course course = trial.play({20, 20}, number % 2 == 0 ? kNorth : -kNorth, &auditor);
    if (!std::ranges::equal(course, auditor.losses, {}, points_in)) auditor.faults.insert("losses add up");
    for (const std::string& fault : auditor.faults) FAIL_CHECK("battle " << number << " breaks: " << fault);
  }
  for (int what = 0; what <= static_cast<int>(Happening::bound_ends); ++what) {
    CAPTURE(what);
    CHECK(auditor.happenings[static_cast<Happening>(what)] > 0);
  }
  CHECK(auditor.fates.size() == 6);
}

TEST_CASE("the same dice give the same field battle from the other edge of the table") {
  for (std::uint64_t number = 0; number < 400; ++number) {
    CAPTURE(number);
    const Trial trial(number);
    const Course north = trial.play({12, 12}, kNorth);
    const Course south = trial.play({12, 12}, -kNorth);
    REQUIRE(std::ranges::equal(north, south, {}, points_in, points_in));
    REQUIRE(numbers_of(outcome_of(north, {12, 12})) == numbers_of(outcome_of(south, {12, 12})));
  }
}

TEST_CASE("one field battle, played on, gives its outcome at every lower pair of break points") {
  const HouseRules town = {
      .built_up_area = true, .attacker_once_owned_town = true, .play_on_after_fall = true};
  for (const HouseRules& house : {HouseRules{}, town}) {
    const Rulebook rules(*parse_facts(nullptr), house, 30);
    const std::vector<MatchUp> match_ups = {{.battlefield = 1}};
    const Sampling sampling{.seed = 5};
    const Sample sample(rules, match_ups, 1, 12, sampling);
    for (std::uint32_t number = 0; number < 288; ++number) {
      const Luck luck{sampling.seed, number};
      const Setup setup = setup_for(rules, match_ups.front(), luck);
      const battle::BreakPoints breaks = {static_cast<int>(number % 12) + 1,
                                          static_cast<int>(number / 12 % 12) + 1};
      const auto alone = numbers_of(outcome_of(play_battle(rules, setup, breaks, luck), breaks));
      CAPTURE(number);
      REQUIRE(numbers_of(outcome_of(play_battle(rules, setup, {12, 12}, luck), breaks)) == alone);
      REQUIRE(numbers_of(sample.endings()[sample.ending(number, breaks)]) == alone);
    }
  }
}

TEST_CASE("field battles between the built-in armies look like a tournament's") {
  const Rulebook rules(*parse_facts(nullptr), {}, 48);
  const auto arable = static_cast<int>(&rules.battlefield("arable") - rules.battlefields.data());
  const Sample sample(rules, {{.battlefield = arable}}, 3200, 12, {});
  double wins = 0;
  double attackers_wins = 0;
  double winners_loss = 0;
  double losers_loss = 0;
  double generals = 0;
  double strongholds = 0;
  for (const battle::Outcome& outcome : sample.outcomes({12, 12})) {
    if (outcome.winner == Winner::draw) continue;
    const bool attacker_won = outcome.winner == Winner::attacker;
    const battle::Losses& winner = attacker_won ? outcome.attacker : outcome.defender;
    const battle::Losses& loser = attacker_won ? outcome.defender : outcome.attacker;
    wins += outcome.chance;
    attackers_wins += attacker_won ? outcome.chance : 0;
    winners_loss += outcome.chance * (winner.destroyed + winner.lost);
    losers_loss += outcome.chance * (loser.destroyed + loser.lost);
    generals += loser.general != General::safe ? outcome.chance : 0;
    strongholds += outcome.stronghold_captured ? outcome.chance : 0;
  }
  CHECK(1 - wins < 0.15);
  CHECK_THAT(attackers_wins / wins, test::WithinAbs(0.5, 0.07));
  CHECK_THAT(winners_loss / wins, test::WithinAbs(5, 1.5));
  CHECK_THAT(losers_loss / wins, test::WithinAbs(10, 2));
  CHECK_THAT(generals / wins, test::WithinAbs(0.375, 0.125));
  CHECK(strongholds / wins < 0.06);
}

}  // namespace
}  // namespace wargauge::field
