// The state of one campaign, and the few changes to it that all the rules share.
#pragma once

#include "models/campaigns/blood_in_the_sand/events.hpp"
#include "sim/first_battle.hpp"

namespace wargauge::sand {

struct Faction {
  std::vector<Army> armies;
  int homeland = 0;
  Nature nature = Nature::living;
  Hirelings hires = Hirelings::mercenaries;
  std::int64_t bank = 0;
  int territories = 0;
  std::array<int, kSiteKinds> sites{};
  bool out = false;

  // This week.
  bool present = true;
  int interceptions = 0;

  int site_count() const { return sites[0] + sites[1] + sites[2] + sites[3]; }
};

struct Territory {
  int owner = kNobody;
  int occupier = kNobody;  // whose armies stand in it
  Site site = Site::none;
};

enum class Purpose : std::uint32_t {
  sites,
  seats,
  natures,
  attendance,
  turn_order,
  move,
  interception,
  outcome,
  table,
  pay,
  withdrawal
};

// Working memory for choosing who plays and who falls.
struct Scratchpad {
  std::vector<int> best;  // the most strength for each size
  std::vector<std::uint8_t> taken;
  std::vector<int> order;
};

class War {
 public:
  // It has all the memory that any campaign will need.
  explicit War(const World& setting);

  // Sets up that campaign. The watcher must outlive its play.
  void begin(Luck luck, Watcher& watcher);

  // This week's dice. Each step of each faction's turn has its own, so variants keep sharing their luck.
  DiceStream dice(Purpose purpose) const { return luck_.dice(round, purpose, step); }

  template <class Happening>
  void tell(const Happening& happening) const {
    watcher_->see(happening);
  }
  void tell(Deed deed, const Army& army, int territory) const {
    tell(Event{deed, army.faction, &army, territory});
  }

  bool holds_enemy(int territory, int faction) const {
    return territories[territory].occupier != kNobody && territories[territory].occupier != faction;
  }

  // `territory` may be kNowhere.
  void place(Army& army, int territory);
  void give(int territory, int faction);

  // The strongest army in an occupied territory.
  const Army& defender_of(int territory) const;
  Army& defender_of(int territory);

  // Worth as a percentage of price, over the faction's armies.
  int condition(int faction) const;

  bool consistent() const;

  const World& world;
  const Config& rules;
  const Roster& roster;
  const map::Map& map;
  int round = 0;
  int step = 0;  // names the move in hand, within the week
  std::vector<Faction> factions;
  std::vector<Territory> territories;
  int neutral_sites = 0;
  Scratchpad scratch;
  FirstBattle first_battle;

 private:
  void draw_sites();
  void draw_natures();

  // The seats, in random order if `shuffled`. It lasts until the scratchpad is next used.
  const std::vector<int>& draw_seats(DiceStream& lots, bool shuffled = true);

  Luck luck_;
  Watcher* watcher_ = nullptr;
};

}  // namespace wargauge::sand
