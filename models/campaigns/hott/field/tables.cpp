#include "models/campaigns/hott/field/tables.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/battle/field/facts.hpp"
#include "models/campaigns/hott/morale.hpp"

namespace wargauge::hott {
namespace {

template <class Thing>
std::size_t number_in(std::vector<Thing>& things, const Thing& thing) {
  const auto number = static_cast<std::size_t>(std::ranges::find(things, thing) - things.begin());
  if (number == things.size()) things.push_back(thing);
  return number;
}

// Without a formula, all the endings of one class have one effect.
Effects effects_of(const Config& config, const std::vector<battle::Outcome>& endings) {
  std::vector<std::optional<Effect>> by_class(kClasses);
  Effects effects;
  effects.reserve(endings.size());
  for (const battle::Outcome& ending : endings) {
    std::optional<Effect>& known = by_class[class_number(bands_of(config), ending)];
    if (!known || config.has_morale_formula()) known = effect_of(config, ending);
    effects.push_back(*known);
  }
  return effects;
}

}  // namespace

FieldSetup::FieldSetup(const Config& config, const field::Facts& facts)
    : battlefields{facts.battlefield_number(config.field.terrain)},
      towns_revolt(config.towns_revolt && config.field.house.built_up_area &&
                   !config.field.house.attacker_once_owned_town) {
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
                                       usual_match_ups, {armies[attacker], armies[defender], battlefield}))
                                 : 0);
    }
  }
  match_ups = usual_match_ups;
  if (!towns_revolt) return;
  for (const field::MatchUp& usual : usual_match_ups)
    match_ups.emplace_back(usual).attacker_once_owned_town = true;
}

void check_field_setup(std::vector<Conflict>& conflicts, const Config& config) {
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
  check("battle.facts", [&] { facts = field::parse_facts(config.facts_file.get()); });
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

std::string field_assumptions(std::uint32_t battles) {
  return fmt::format(
      "Battles come from the field model: {} of them, played element by element. The error bars include "
      "their luck, which more battle.samples would lessen, but no doubt about the model. Its troop facts "
      "come from players' summaries; its board and its commander are assumptions.",
      with_commas(battles));
}

FieldTables::FieldTables(const Config& config, const BattleCache& cache)
    : facts(cache.facts(config)),
      setup(config, *facts),
      sample(cache.sample(config, setup.match_ups)),
      brief(cache.brief_sample(config, setup.match_ups)) {
  tabulate_endings(config);
  tabulate_breaks(config);
  weigh_skills(config);
  const auto seeks_ground = [](const Choices& chosen) {
    return chosen.province == ProvinceChoice::best_odds;
  };
  if ((setup.kinds() > 1 && config.strategies.anyone(seeks_ground)) ||
      config.strategies.anyone_goes_by(Targeting::best_odds))
    gain_experience(config, *cache.experience(config, setup.usual_match_ups));
}

void FieldTables::tabulate_endings(const Config& config) {
  const Effects by_ending = brief ? effects_by_class(config) : effects_of(config, sample->endings());
  effects.reserve(2 * by_ending.size());
  winners_.reserve(by_ending.size());
  for (int number = 0; number < std::ssize(by_ending); ++number) {
    for (const std::uint16_t effect : by_ending[number]) effects.push_back(static_cast<std::int16_t>(effect));
    winners_.push_back(brief ? class_of(number).winner : sample->endings()[number].winner);
  }
}

void FieldTables::tabulate_breaks(const Config& config) {
  const auto packed = [](int attacker, int defender) {
    return static_cast<std::int16_t>(breaks::Attacker::pack(attacker) | breaks::Defender::pack(defender));
  };
  packed_breaks.resize(breaks::kMask + 1);
  bool are_morales = true;
  for (int attacker = config.morale_min; attacker <= config.morale_max; ++attacker) {
    for (int defender = config.morale_min; defender <= config.morale_max; ++defender) {
      const battle::BreakPoints pair = breaks[attacker][defender] = break_points(config, attacker, defender);
      packed_breaks[packed(attacker, defender)] = packed(pair.attacker, pair.defender);
      are_morales = are_morales && pair.attacker == attacker;
    }
  }
  if (are_morales) packed_breaks.clear();
}

void FieldTables::weigh_skills(const Config& config) {
  for (const Faction& faction : config.factions) skills_.push_back(faction.skill);
  if (std::ranges::min(skills_) == std::ranges::max(skills_)) return;
  upsets.resize(std::size_t{kMaxFactions} * kMaxFactions);
  for (int attacker = 0; attacker < config.faction_count(); ++attacker) {
    for (int defender = 0; defender < config.faction_count(); ++defender) {
      const double gap = skills_[attacker] - skills_[defender];
      upsets[pair_of(attacker, defender)] = {gap > 0 ? battle::Winner::defender : battle::Winner::attacker,
                                             static_cast<std::uint32_t>(std::exp(-std::abs(gap)) * ~0U)};
    }
  }
}

void FieldTables::gain_experience(const Config& config, const field::Sample& experience) {
  const battle::BreakPoints opening = breaks[config.morale_start][config.morale_start];
  believed_[opening];
  const bool seeks_odds = config.strategies.anyone_goes_by(Targeting::best_odds);
  for (int attacker = config.morale_min; seeks_odds && attacker <= config.morale_max; ++attacker) {
    for (int defender = config.morale_min; defender <= config.morale_max; ++defender)
      believed_[breaks[attacker][defender]];
  }
  for (auto& [pair, chances] : believed_) {
    chances.resize(setup.usual_match_ups.size());
    for (std::uint32_t battle = 0; battle < experience.size(); ++battle)
      ++chances[field::match_up_of(battle, chances.size())]
               [static_cast<int>(experience.endings()[experience.ending(battle, pair)].winner)];
  }
  preferences.resize(std::size_t{kMaxFactions} * kMaxFactions);
  for (int attacker = 0; attacker < config.faction_count(); ++attacker) {
    for (int defender = 0; defender < config.faction_count(); ++defender) {
      std::vector<int>& kinds = preferences[pair_of(attacker, defender)];
      kinds.resize(setup.kinds());
      std::iota(kinds.begin(), kinds.end(), 0);
      std::ranges::stable_sort(kinds, std::greater(),
                               [&](int kind) { return chance_on(kind, attacker, defender, opening); });
    }
  }
}

double FieldTables::chance_on(int kind, int attacker, int defender, battle::BreakPoints pair) const {
  const auto [wins, losses, draws] = believed_.at(pair)[setup.match_up(attacker, defender, kind)];
  const double boosted = wins * std::exp(skills_[attacker] - skills_[defender]);
  return wins == 0 ? 0 : boosted / (boosted + losses) * (wins + losses) / (wins + losses + draws);
}

std::uint64_t FieldTables::winning_chance(int attacker, int defender, battle::BreakPoints pair) const {
  double sum = 0;
  for (int kind = 0; kind < setup.kinds(); ++kind) sum += chance_on(kind, attacker, defender, pair);
  return static_cast<std::uint64_t>(sum / setup.kinds() * 0x1p32);
}

}  // namespace wargauge::hott
