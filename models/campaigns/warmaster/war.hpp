// The state of one war, the few changes to it that all the rules share, and what it tells its watcher.
#pragma once

#include "models/campaigns/warmaster/world.hpp"

namespace wargauge::warmaster {

// Beside each is what the event's `amount` holds.
enum class Deed : std::uint8_t {
  placed,
  war_began,
  year_began,
  taxed,         // Talents
  bought_train,  // Talents
  mounted,       // Talents
  raised,        // points
  recruited,     // points
  built,         // Talents
  season_began,
  wintered,  // points lost
  rolled,    // the roll, with any bonus
  moves_first,
  forced_march,  // points lost
  marched,       // points lost
  claimed,       // points lost
  transferred,   // points, to `other`
  handed_train,  // to `other`
  stood,
  sheltered,
  retreated,  // points lost
  laid_siege,
  assaulted,
  sallied,
  fell_back,  // points lost
  cut_off,    // points lost
  lost_train,
  perished,
  siege_lifted,
  starved,
  stormed,
  captured,  // points lost
  marched_out,
  eliminated,
  season_ended,
};

// It is told once it has happened.
struct Event {
  Deed deed;
  int side = kNobody;
  int province = kNowhere;
  int amount = 0;
  const Army* army = nullptr;
  const Army* other = nullptr;
};

struct Combatant {
  Army* army = nullptr;  // none for the militia
  int side = kBlue;
  int fielded = 0;
  int casualties = 0;
  int recovered = 0;
};

struct Battle {
  int province = kNowhere;
  bool is_assault = false;
  Combatant attacker;  // on the table
  Combatant defender;
  int winner = kNobody;
  bool is_forfeit = false;  // the loser is away, so it is not fought

  // The attacker's.
  Result result() const {
    if (winner == kNobody) return Result::even;
    return winner == attacker.side ? Result::won : Result::lost;
  }
};

class Watcher {
 public:
  virtual ~Watcher() = default;

  virtual void see(const Event& event) = 0;
  virtual void see(const Battle& battle) = 0;

  bool heeds(Deed deed) const { return (heeded_ & flag_of(deed)) != 0; }

 protected:
  // It is then told of no other deeds.
  void heed_only(std::initializer_list<Deed> deeds) {
    heeded_ = 0;
    for (const Deed deed : deeds) heeded_ |= flag_of(deed);
  }

 private:
  static constexpr std::uint64_t flag_of(Deed deed) {
    return std::uint64_t{1} << static_cast<unsigned>(deed);
  }

  std::uint64_t heeded_ = UINT64_MAX;
};

class War;

enum class Stance { fight, shelter, retreat };

// One side's decisions. It acts through the rules' functions, and may not look at the enemy's true points.
class Player {
 public:
  virtual ~Player() = default;

  virtual void spend(War& war) = 0;

  // Of the armies still to move, the one that ranks highest goes next.
  virtual int urgency(const War& war, const Army& army) const = 0;
  virtual void move(War& war, Army& army) = 0;

  // An enemy has entered the army's province. The answer must be one that the rules allow.
  virtual Stance respond(const War& war, const Army& army, const Army& intruder) = 0;
};

// A player who makes plans by the side's strategy, which is not `random`, and carries them out.
std::unique_ptr<Player> make_commander(const World& world, int side);

// A player who does anything that the rules allow, at random.
std::unique_ptr<Player> make_random_player(int side);

enum class Purpose : std::uint32_t { layout, placing, draft, rumours, initiative, battle, whim };

class War : public MapState<World, Watcher> {
 public:
  explicit War(const World& setting);

  // An empty board, before set-up.
  void clear();

  // Gives each side the kind of player that its strategy for this war asks for.
  void seat_players();

  const Doctrine& doctrine_of(int side) const { return choices_of(side).doctrine; }

  // Troops as a percentage of those that the side began with.
  int condition(int side) const;
  int holdings(int side) const { return sides[side].provinces; }
  bool is_out(int side) const { return sides[side].out; }
  int home_of(int side) const { return sides[side].capital; }
  int owner_of(int province) const { return provinces[province].owner; }

  Season season() const { return static_cast<Season>(round % kSeasons); }
  int year() const { return round / kSeasons + 1; }
  int count_settlements(int side) const { return static_cast<int>(sides[side].settlements.size()); }
  int points_at(int side, int province) const;

  // Its player has come this season, or has a stand-in.
  bool gives_orders(int side) const {
    return roll.is_here(side) || rules.turnout.absent == Absence::stand_in;
  }

  // Its enemy has no bye this season.
  bool may_attack(int side) const { return !is_away(enemy_of(side), Absence::bye); }

  // Neither gone, nor bound to a battle, nor shut in by a siege.
  bool is_free(const Army& army) const {
    return army.points > 0 && !army.pinned && !(army.inside && provinces[army.province].besieged);
  }

  using MapState::tell;
  void tell(const Event& event) const {
    if (watcher->heeds(event.deed)) watcher->see(event);
  }
  void tell(Deed deed, const Army& army, int amount = 0, const Army* other = nullptr) const {
    if (watcher->heeds(deed)) watcher->see(Event{deed, army.side, army.province, amount, &army, other});
  }

  void give(int province, int owner);

  // In a province that has an owner.
  void found(int place, Settlement kind, int wall);

  Army& add_army(int side, int province, int points);

  // Takes the points, or all that are left; tells of the deed; and removes an army that has none.
  void suffer(Army& army, int points, Loss cause, Deed deed);

  // The same, on the way to another province.
  void shift(Army& army, int to, int points, Loss cause, Deed deed);

  // For an army with no points left.
  void remove(Army& army);

  // The army brings on a battle, which is fought once all have moved.
  void make_contact(Army& army);

  // Whether the invariants hold. Debug builds check after every season.
  bool consistent() const;

  std::array<Player*, kSides> players{};

  int first_to_place = kBlue;
  std::vector<Province> provinces;
  std::vector<int> settlements;
  std::vector<int> mines;
  std::array<Side, kSides> sides;
  std::vector<Army*> contacts;  // this season's, in order
  int battles_fought = 0;       // this season

 private:
  void list_settlements();
  void after_leaving(int place);
  bool knows_its_land(int side) const;

  std::array<std::unique_ptr<Player>, kSides> commanders_, random_players_;
};

}  // namespace wargauge::warmaster
