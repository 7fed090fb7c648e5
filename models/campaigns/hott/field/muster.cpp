#include "models/campaigns/hott/field/muster.hpp"

#include <fmt/format.h>

#include "io/input_error.hpp"
#include "models/battle/field/facts_file.hpp"

namespace wargauge::hott {
namespace {

template <class Thing>
std::size_t number_in(std::vector<Thing>& things, const Thing& thing) {
  const auto number = static_cast<std::size_t>(std::ranges::find(things, thing) - things.begin());
  if (number == things.size()) things.push_back(thing);
  return number;
}

}  // namespace

Muster::Muster(const Config& config, const field::Facts& facts)
    : battlefields{facts.battlefield_number(config.field.terrain)} {
  const int factions = config.faction_count();
  std::vector<int> provinces;  // each one's kind, seat by seat
  for (const Faction& faction : config.factions) {
    armies.push_back(field::read_army(facts, faction.army.empty() ? config.field.army : faction.army));
    const bool has_own = !field::items_in(faction.terrain).empty();
    const std::vector<std::string> names =
        field::items_in(has_own ? faction.terrain : config.province_terrain);
    for (int i = 0; i < config.provinces_start; ++i) {
      const std::size_t turn = has_own ? i : provinces.size();
      provinces.push_back(names.empty()
                              ? 0
                              : static_cast<int>(number_in(
                                    battlefields, facts.battlefield_number(names[turn % names.size()]))));
    }
  }
  holdings.assign(factions, std::vector<int>(kinds()));
  for (std::size_t i = 0; i < provinces.size(); ++i) ++holdings[i / config.provinces_start][provinces[i]];

  for (const int battlefield : battlefields) {
    for (int pair = 0; pair < kMaxFactions * kMaxFactions; ++pair) {
      const int attacker = pair / kMaxFactions;
      const int defender = pair % kMaxFactions;
      const bool can_meet = attacker != defender && attacker < factions && defender < factions;
      numbers.push_back(can_meet ? static_cast<std::uint32_t>(number_in(
                                       match_ups, {armies[attacker], armies[defender], battlefield}))
                                 : 0);
    }
  }
}

void check_muster(std::vector<Conflict>& conflicts, const Config& config) {
  std::shared_ptr<const field::Facts> facts;
  const auto check = [&](const std::string& key, const auto& step) {
    try {
      step();
    } catch (const InputError& error) {
      conflicts.push_back({{key}, fmt::format("{}: {}", key, error.what())});
    }
  };
  const auto check_terrain = [&](const std::string& key, const std::string& list) {
    for (const std::string& name : field::items_in(list)) check(key, [&] { facts->battlefield(name); });
  };
  check("battle.facts", [&] { facts = field::read_facts(config.field.facts); });
  if (!facts) return;
  check("battle.army", [&] { field::read_army(*facts, config.field.army); });
  check("battle.terrain", [&] { facts->battlefield(config.field.terrain); });
  check_terrain("provinces.terrain", config.province_terrain);
  for (int seat = 0; seat < config.players; ++seat) {
    const Faction& faction = config.factions[seat];
    if (!faction.army.empty())
      check(player_key(seat + 1, "army"), [&] { field::read_army(*facts, faction.army); });
    if (!faction.terrain.empty()) check_terrain(player_key(seat + 1, "terrain"), faction.terrain);
  }
}

}  // namespace wargauge::hott
