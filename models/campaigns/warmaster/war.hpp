// The state of one campaign, and the few changes to it that all the rules share.
#pragma once

#include "models/campaigns/warmaster/events.hpp"
#include "models/campaigns/warmaster/world.hpp"
#include "sim/first_battle.hpp"

namespace wargauge::warmaster {

class War;

enum class Stance { fight, shelter, retreat };

// One side's decisions. It acts through the rules' functions, and may not look at the enemy's true points.
class Player {
 public:
  virtual ~Player() = default;

  virtual void spend(War& war) = 0;

  // Of the armies still to move, the one that ranks highest goes next.
  virtual int urgency(const Army& army) const = 0;
  virtual void move(War& war, Army& army) = 0;

  // An enemy has entered the army's province. The answer must be one that the rules allow.
  virtual Stance respond(const War& war, const Army& army, const Army& intruder) = 0;
};

enum class Purpose : std::uint32_t { layout, placing, draft, rumours, initiative, battle, whim };

class War {
 public:
  // It has all the memory that any campaign will need.
  explicit War(const World& setting);

  // An empty board, before set-up.
  void clear(std::uint64_t seed, std::uint64_t campaign);

  DiceStream dice(Purpose purpose, int index = 0) const { return luck_.dice(round, purpose, index); }

  Season season() const { return static_cast<Season>(round % kSeasons); }
  int year() const { return round / kSeasons + 1; }
  int count_settlements(int side) const;
  int points_at(int side, int province) const;

  // Neither gone, nor bound to a battle, nor shut in by a siege.
  bool is_free(const Army& army) const {
    return army.points > 0 && !army.pinned && !(army.inside && provinces[army.province].besieged);
  }

  void tell(const Event& event) const { watcher->see(event); }
  void tell(Deed deed, const Army& army, int amount = 0, const Army* other = nullptr) const {
    tell({deed, army.side, army.province, amount, &army, other});
  }

  void give(int province, int owner);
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

  const World& world;
  const Config& rules;
  const map::Map& map;
  std::array<Player*, kSides> players{};
  Watcher* watcher = nullptr;
  FirstBattle first_battle;

  int round = 0;  // seasons since the start
  int first_to_place = kBlue;
  std::vector<Province> provinces;
  std::vector<int> settlements;
  std::vector<int> mines;
  std::array<Side, kSides> sides;
  std::vector<Army*> contacts;  // this season's, in order
  int battles_fought = 0;       // this season

 private:
  void after_leaving(int place);

  Luck luck_;
};

}  // namespace wargauge::warmaster
