// What field.toml says: troop types, the numbers in the rules, army lists and battlefields. With the
// house rules, they make a Rulebook.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/file_source.hpp"

namespace wargauge::field {

constexpr int kMostTypes = 40;

enum class Arm { foot, mounted, aerial, place };

// Troops with rules of their own.
enum class Special { none, god, dragon, horde, lurker, water_lurker, sneaker, magician, artillery, behemoth };

enum class Fate : std::uint8_t { recoils, unharmed, flees, leaves, ensorcelled, destroyed };

// Of a beaten element. They are bits, and add up.
enum Circumstance { kInContact = 1, kInBadGoing = 2, kCharged = 4, kCircumstances = 8 };

struct Troop {
  bool lurks() const { return special == Special::lurker || special == Special::water_lurker; }
  bool is_summoned() const { return special == Special::god || special == Special::dragon; }
  int factor_against(const Troop& enemy) const {
    return enemy.arm == Arm::foot || enemy.arm == Arm::place ? v_foot : v_others;
  }

  std::string name;
  int number = 0;  // among the types
  std::string symbol;
  Arm arm = Arm::foot;
  Special special = Special::none;
  int cost = 0, v_foot = 0, v_others = 0, move = 0, bad_move = 0, range = 0;
  bool pursues = false, second_rank = false, likes_bad_going = false, can_lead = true, unusual = false;
  std::array<std::array<Fate, kCircumstances>, kMostTypes> when_beaten{};  // by the victor's number
};

// Each one's meaning is beside it in field.toml.
struct Numbers {
  int costly_from, most_on_costly, most_unusual;
  int reach, reach_unseen, beyond_reach, general_gone, aerial_or_magician;
  int spell, horde, summon, revolt, ambush, ambush_rises_by, ambushes;
  int road, artillery_road, flight;
  int general, uphill_or_bank, second_rank, overlap, bad_going, shot_in_woods, further_shooter;
  int foot_behind_walls, mounted_at_walls;
  int grand_tactical, slow_shooters, fast_warband;
};

struct Army {
  std::string name;
  std::vector<int> elements;  // their types' numbers, with the general's first

  bool operator==(const Army&) const = default;
};

struct Battlefield {
  std::string name;
  double woods = 0, rough = 0, marshes = 0, hills = 0, lakes = 0, rivers = 0, seas = 0, roads = 0;
};

struct Facts {
  // These throw InputError, with the names that there are.
  const Troop& troop(std::string_view name) const;
  const Battlefield& battlefield(std::string_view name) const;
  int battlefield_number(std::string_view name) const {
    return static_cast<int>(&battlefield(name) - battlefields.data());
  }

  Numbers numbers{};
  std::vector<Troop> troops;
  std::vector<Army> armies;
  std::map<std::string, std::string>
      ruled_out;  // built-in lists that these facts make illegal, with the reason
  std::vector<Battlefield> battlefields;
};

// The form in which names are compared: "Aerial Hero", "aerial_hero" and "aerial-hero" are one.
std::string plain_name(std::string_view name);

// Null if there is none.
template <class Things>
auto* find_named(Things& things, std::string_view name) {
  const std::string wanted = plain_name(name);
  decltype(things.data()) found = nullptr;
  for (auto& thing : things) found = thing.name == wanted ? &thing : found;
  return found;
}

// The items of "a, b", "a; b" or "a + b", trimmed, without any empty ones.
std::vector<std::string> items_in(std::string_view list);

// Army lists, such as "knights general, 4 knights, paladin, 5 spears", and their limits.

// Throws InputError, with every rule that the list breaks.
Army read_army_list(const Facts& facts, std::string name, std::string_view list);

// One of the facts' armies, by name, or a list written out.
Army find_army(const Facts& facts, std::string_view name_or_list);

std::string write_army_list(const Facts& facts, const Army& army);

// Fills in `troop.when_beaten` from lines such as "destroyed by knights in good going". Throws InputError for
// one that makes no sense.
void read_beaten_lines(const Facts& facts, const std::vector<std::string>& lines, Troop& troop);

// The text of field.toml. The build generates this function.
std::string_view built_in_facts();

// The built-in facts, corrected by the file unless that is null. Throws InputError, with every
// mistake and its line.
std::shared_ptr<const Facts> parse_facts(const InputFile* file);

// Each one's meaning is beside its declaration, in config.cpp.
struct HouseRules {
  bool grand_tactical = false, slow_shooters = false, fast_warband = false, free_sneakers = false,
       water_lurkers = false;
  bool built_up_area = false, attacker_once_owned_town = false, play_on_after_fall = false;

  bool operator==(const HouseRules&) const = default;
};

constexpr int kMostBounds = 200;

// All the rules of a battle: the facts, as the house rules leave them.
struct Rulebook : Facts {
  Rulebook(const Facts& facts, const HouseRules& house_rules, int most_bounds);

  HouseRules house;
  int bounds;  // after which it is a draw
  int keeper;  // the type that holds the walls: the stronghold, or a town's denizens
};

}  // namespace wargauge::field
