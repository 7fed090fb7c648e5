#include "models/battle/field/facts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/battle/outcome.hpp"
#include "models/kit/factions.hpp"

namespace wargauge::field {
namespace {

struct Item {
  const Troop* troop = nullptr;
  int count = 1;
  bool has_general = false;
};

// "4 knights", "4 x knights", "hero (general)".
Item read_item(const Facts& facts, const std::string& text) {
  Item item;
  std::string rest = folded(text);
  std::erase_if(rest, [](char letter) { return letter == '(' || letter == ')'; });
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), item.count);
  if (end != rest.data()) rest = trim(end);
  if (rest.starts_with("x ")) rest.erase(0, 2);
  if (error == std::errc::result_out_of_range || item.count < 1 || item.count > battle::kArmyPoints)
    throw InputError(fmt::format(R"("{}" must have from 1 to {} elements)", text, battle::kArmyPoints));
  constexpr std::string_view kGeneral = " general";
  item.has_general = rest.ends_with(kGeneral);
  if (item.has_general) rest.resize(rest.size() - kGeneral.size());
  item.troop = &facts.troop(rest);
  if (item.troop->arm == Arm::place)
    throw InputError(fmt::format("{} cannot be part of an army", item.troop->name));
  return item;
}

std::vector<std::string> broken_rules(const Numbers& limits, const std::vector<Item>& items) {
  std::vector<std::string> broken;
  int points = 0;
  int on_costly = 0;
  int unusual = 0;
  int generals = 0;
  for (const auto& [troop, count, has_general] : items) {
    points += count * troop->cost;
    on_costly += troop->cost >= limits.costly_from ? count * troop->cost : 0;
    unusual += troop->unusual ? count : 0;
    generals += has_general ? 1 : 0;
    if (has_general && !troop->can_lead)
      broken.push_back(fmt::format("{} cannot carry the general", troop->name));
  }
  if (points != battle::kArmyPoints)
    broken.push_back(fmt::format("an army has {} AP, but this has {}", battle::kArmyPoints, points));
  if (on_costly > limits.most_on_costly) {
    broken.push_back(fmt::format("at most {} AP may go on elements that cost {} or more, but this spends {}",
                                 limits.most_on_costly, limits.costly_from, on_costly));
  }
  if (unusual > limits.most_unusual)
    broken.push_back(
        fmt::format("at most {} elements may be unusual, but this has {}", limits.most_unusual, unusual));
  if (generals != 1) {
    broken.push_back(fmt::format(
        R"(one element carries the general, as in "knights general", but this has {})", generals));
  }
  return broken;
}

// It goes by the name of the same list among the facts' armies, or else by its own words.
Army with_a_name(const Facts& facts, Army army) {
  const auto same = std::ranges::find(facts.armies, army.elements, &Army::elements);
  army.name = same != facts.armies.end() ? same->name : '(' + write_army_list(facts, army) + ')';
  return army;
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const char letter : folded(name)) {
    if (letter != ' ' && letter != '_' && letter != '-') {
      plain += letter;
    } else if (!plain.ends_with('-')) {
      plain += '-';
    }
  }
  return plain;
}

std::vector<std::string> items_in(std::string_view list) {
  std::vector<std::string> items;
  std::string plain(list);
  std::ranges::replace_if(
      plain, [](char letter) { return letter == '+' || letter == ';'; }, ',');
  for (const std::string& item : split_at(plain, ',')) {
    if (!trim(item).empty()) items.emplace_back(trim(item));
  }
  return items;
}

const Troop& Facts::troop(std::string_view name) const {
  if (const Troop* exact = find_named(troops, name)) return *exact;
  const std::string word = plain_name(name);
  for (const Troop& type : troops) {
    if (type.name == word + 's' || type.name + 's' == word || type.name + "es" == word ||
        folded(type.symbol) == word)
      return type;
  }
  throw InputError(fmt::format(R"(no troop type is called "{}". The nearest is {})", name,
                               nearest(word, names_of(troops))));
}

const Battlefield& Facts::battlefield(std::string_view name) const {
  if (const Battlefield* found = find_named(battlefields, name)) return *found;
  throw InputError(
      fmt::format(R"(no terrain is called "{}". There are {})", name, listed(names_of(battlefields))));
}

Army read_army_list(const Facts& facts, std::string name, std::string_view list) {
  std::vector<Item> items;
  for (const std::string& text : items_in(list)) items.push_back(read_item(facts, text));
  if (const std::vector<std::string> broken = broken_rules(facts.numbers, items); !broken.empty())
    throw InputError(fmt::format("the list is illegal: {}", fmt::join(broken, "; and ")));

  // In one order, so that the same list fights the same battles however it is written.
  Army army{std::move(name)};
  for (const Item& item : items)
    army.elements.insert(army.elements.end(), item.count - (item.has_general ? 1 : 0), item.troop->number);
  std::ranges::sort(army.elements);
  army.elements.insert(army.elements.begin(), std::ranges::find_if(items, &Item::has_general)->troop->number);
  return army;
}

Army find_army(const Facts& facts, std::string_view name_or_list) {
  if (const Army* named = find_named(facts.armies, name_or_list)) return *named;
  if (const auto illegal = facts.ruled_out.find(plain_name(name_or_list)); illegal != facts.ruled_out.end())
    throw InputError(fmt::format("{}: by your facts, {}", illegal->first, illegal->second));
  const std::string text = folded(name_or_list);
  if (items_in(text).size() > 1 || text.find_first_of("0123456789") == 0 ||
      text.find("general") != std::string::npos)
    return with_a_name(facts, read_army_list(facts, "", name_or_list));
  throw InputError(fmt::format(
      R"(no army is called "{}". There are {}. Or write out a list, such as "knights general, 5 knights, 6 spears")",
      name_or_list, listed(names_of(facts.armies))));
}

std::string write_army_list(const Facts& facts, const Army& army) {
  std::string list = facts.troops[army.elements.front()].name + " general";
  for (const Troop& troop : facts.troops) {
    const auto count = std::count(army.elements.begin() + 1, army.elements.end(), troop.number);
    if (count > 0) list += count == 1 ? ", " + troop.name : fmt::format(", {} {}", count, troop.name);
  }
  return list;
}

Rulebook::Rulebook(const Facts& facts, const HouseRules& house_rules, int most_bounds)
    : Facts(facts),
      house(house_rules),
      bounds(most_bounds),
      keeper(troop(house.built_up_area ? "denizens" : "stronghold").number) {
  const auto set_move = [this](const char* name, int move) {
    Troop& type = troops[troop(name).number];
    type.move = type.bad_move = move;
  };
  if (house.slow_shooters) set_move("shooters", numbers.slow_shooters);
  if (house.fast_warband) set_move("warband", numbers.fast_warband);
  if (!house.built_up_area) house.attacker_once_owned_town = house.play_on_after_fall = false;
}

}  // namespace wargauge::field
