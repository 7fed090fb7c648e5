#include "models/battle/field/config.hpp"

#include "io/input_error.hpp"
#include "models/battle/field/facts.hpp"

namespace wargauge::field {
namespace {

Fields<Config> declare() {
  Fields<Config> fields;
  Parameter& army = fields.text(
      &Config::army, "battle.army", ValueKind::text,
      R"(The army of any player without one: a name, a list such as "knights general, 5 knights, 6 spears", or "any" for a list drawn at random for each battle.)");
  only_in_the_field(army).default_value = kAnyArmy;
  army.is_list = true;
  only_in_the_field(fields.text(&Config::terrain, "battle.terrain", ValueKind::text,
                                "The battlefield, unless a province has its own: plain, arable, steppe, "
                                "forest, highlands, fens, coast, or one of yours."))
      .default_value = "arable";
  only_in_the_field(
      fields.text(&Config::facts, "battle.facts", ValueKind::path,
                  "A TOML file of your own troop types, army lists and battlefields, or of "
                  "corrections to the built-in ones, which `battle` on the command line can print."))
      .up_to_mb(1);
  only_in_the_field(fields.whole(&Config::bounds, "battle.bounds", 48, {1, kMostBounds},
                                 "Bounds, counting both sides', after which a battle is a draw."))
      .worth_trying(12, 48, 12);
  only_in_the_field(fields.whole(&Config::samples, "battle.samples", 64'000, {1, 10'000'000},
                                 "Battles played beforehand, for the campaigns to draw on. More give "
                                 "narrower intervals; a run to a given precision plays as many as it needs."))
      .has_role(ParameterRole::sample_size);
  return fields;
}

Fields<HouseRules> declare_house() {
  Fields<HouseRules> fields;
  const auto rule = [&fields](bool HouseRules::*member, const char* key, const char* doc) -> Parameter& {
    return only_in_the_field(fields.flag(member, key, false, doc)).off_at(false);
  };
  rule(&HouseRules::grand_tactical, "house.grand_tactical",
       "Troops that start and stay over 600 paces from every known enemy may move again for each further "
       "PIP.");
  rule(&HouseRules::slow_shooters, "house.slow_shooters", "Shooters move 200 paces, not 300.");
  rule(&HouseRules::fast_warband, "house.fast_warband", "Warband move 300 paces, not 200.");
  rule(&HouseRules::free_sneakers, "house.free_sneakers",
       "Sneakers pay no extra PIP for being out of their general's sight or reach.");
  rule(&HouseRules::water_lurkers, "house.water_lurkers",
       "Water lurkers may also appear in woods or rough that touch an edge, water or marsh, and against an "
       "enemy that has just come beside water.");
  rule(&HouseRules::built_up_area, "house.built_up_area",
       "A walled town, with a garrison or its denizens, replaces the defender's stronghold.");
  rule(&HouseRules::attacker_once_owned_town, "house.attacker_once_owned_town",
       "The town was once the attacker's, who may raise a revolt in it.")
      .only_with("house.built_up_area", true);
  rule(&HouseRules::play_on_after_fall, "house.play_on_after_fall",
       "The town's fall does not end the battle; whoever holds it at the end decides.")
      .only_with("house.built_up_area", true);
  return fields;
}

}  // namespace

Parameter& only_in_the_field(Parameter& parameter) { return parameter.only_with("battle.model", "field"); }

const Fields<Config>& fields() {
  static const Fields<Config> declared = declare();
  return declared;
}

const Fields<HouseRules>& house_fields() {
  static const Fields<HouseRules> declared = declare_house();
  return declared;
}

Config read_config(const Rules& rules) {
  Config config = fields().read(rules);
  config.house = house_fields().read(rules);
  return config;
}

std::optional<Army> read_army(const Facts& facts, std::string_view name_or_list) {
  if (plain_name(name_or_list) != kAnyArmy) return find_army(facts, name_or_list);
  if (facts.armies.empty())
    throw InputError("no army list is legal under these facts. Add your own under [armies]");
  return std::nullopt;
}

}  // namespace wargauge::field
