#include "models/campaigns/hott/config.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/campaigns/hott/field/tables.hpp"
#include "models/campaigns/hott/position.hpp"
#include "models/kit/declarations.hpp"
#include "models/kit/factions.hpp"
#include "models/kit/named_file.hpp"
#include "models/kit/start.hpp"
#include "sim/block.hpp"

namespace wargauge::hott {
namespace {

constexpr Range kMoraleRange = {1, kMaxMorale};
constexpr const char* kGhostName = "The Ghost";

std::vector<std::pair<std::string, Targeting>> policies() {
  using enum Targeting;
  return {{"random", random}, {"weakest", weakest}, {"richest", richest}, {"best_odds", best_odds}};
}

std::vector<std::pair<std::string, Targeting>> tie_policies() {
  using enum Targeting;
  return {{"random", random},
          {"weakest", weakest},
          {"strongest", strongest},
          {"richest", richest},
          {"poorest", poorest}};
}

std::vector<std::pair<std::string, ProvinceChoice>> province_choices() {
  return {{"best_odds", ProvinceChoice::best_odds}, {"random", ProvinceChoice::random}};
}

void declare_campaign(Fields<Config>& fields) {
  fields
      .whole(&Config::players, "players", 6, {2, kMaxFactions},
             "Number of players. An odd group is joined by a ghost.")
      .worth_trying(4, 10)
      .is_main();
  fields.whole(&Config::years, "years", 3, {1, kMaxRounds}, "Length of the campaign. The rules give none.")
      .worth_trying(1, 6)
      .is_main();
  fields
      .whole(&Config::seasons_per_year, "seasons_per_year", 2, {1, 52},
             "Battles that each player fights between winters.")
      .worth_trying(1, 4);
  fields.choice(
      &Config::pairing, "pairing",
      {{"cards", Pairing::cards}, {"dice", Pairing::cards}, {"rotation", Pairing::rotation}},
      "Roles are dealt each season by cards or dice (the odds are the same), or once a year for a rotation.");
  fields.choice(&Config::targeting, "targeting", policies(),
                "Whom attackers pick: anyone, the lowest morale, the most provinces, or the best chance of a "
                "province.");
  fields.choice(&Config::targeting_ties, "targeting_ties", tie_policies(),
                "Whom attackers pick among those that `targeting` rates alike: anyone, the lowest or highest "
                "morale, or the most or fewest provinces.");
  fields.flag(&Config::carry_over, kCarryOver, true, "If false, morale never changes. This is the control.");
  fields
      .whole(&Config::provinces_start, "provinces.start", 4, {0, 100},
             "Provinces that each player starts with.")
      .worth_trying(2, 6);
  field::only_in_the_field(
      fields.text(
          &Config::province_terrain, "provinces.terrain", ValueKind::text,
          R"(Kinds of province, each fought over on its own battlefield, such as "arable, arable, forest, fens". They are dealt to the players in that order, over and over.)"))
      .is_list = true;
  field::only_in_the_field(
      fields.choice(&Config::province_choice, "provinces.choice", province_choices(),
                    "Which of the defender's provinces is attacked: the kind that best suits the attacker's "
                    "army against the defender's, or any."));
  field::only_in_the_field(fields.flag(&Config::towns_revolt, "provinces.revolt", false,
                                       "With `house.built_up_area`, a town that its first owner lost in an "
                                       "earlier battle may revolt when that player attacks it."))
      .off_at(false);
}

void declare_morale(Fields<Config>& fields) {
  const auto loss = [&fields](int Config::*member, const char* key, int usual,
                              const char* doc) -> Parameter& {
    return fields.whole(member, key, usual, {-kMaxMorale, 0}, doc).worth_trying(-4, 0).off_at(0);
  };
  const Range band_start = {0, battle::kArmyPoints + 1};
  fields.whole(&Config::morale_start, "morale.start", 12, kMoraleRange, "Morale at the start.")
      .worth_trying(8, 12);
  fields.whole(&Config::morale_min, "morale.min", 2, kMoraleRange, "Morale never falls below this.")
      .worth_trying(2, 8)
      .is_main()
      .off_at(1);
  fields.whole(&Config::morale_max, "morale.max", 12, kMoraleRange, "Morale never rises above this.")
      .worth_trying(12, 16)
      .off_at(kMaxMorale);
  fields.whole(&Config::victory, "morale.victory", 2, {0, kMaxMorale}, "Gain for winning a battle.")
      .worth_trying(0, 4)
      .off_at(0)
      .is_main();
  loss(&Config::failed_attack, "morale.failed_attack", -2, "Loss for being beaten as attacker.").is_main();
  loss(&Config::nothing_to_cede, "morale.nothing_to_cede", -2,
       "Loss for being beaten as defender with no province to give.");
  loss(&Config::general_lost, "morale.general_lost", -1,
       "Loss if the general is ensorcelled or leaves the field.");
  loss(&Config::general_destroyed, "morale.general_destroyed", -2, "Loss if the general is destroyed.");
  loss(&Config::stronghold_captured, "morale.stronghold_captured", -2,
       "The defender's loss if its stronghold is captured.");
  loss(&Config::light_casualties, "morale.light_casualties", -1, "Loss for light casualties, win or lose.");
  loss(&Config::heavy_casualties, "morale.heavy_casualties", -2, "Loss for heavy casualties, instead.");
  loss(&Config::crushing_casualties, "morale.crushing_casualties", -3,
       "Loss for crushing casualties, instead.")
      .is_main();
  fields
      .whole(&Config::light_from, "morale.light_from", 0, band_start,
             "Casualties are light from this many AP. At 0, even an untouched army pays.")
      .worth_trying(0, 4);
  fields
      .whole(&Config::heavy_from, "morale.heavy_from", 8, band_start,
             "Casualties are heavy from this many AP.")
      .worth_trying(6, 10);
  fields
      .whole(&Config::crushing_from, "morale.crushing_from", 12, band_start,
             "Casualties are crushing from this many AP.")
      .worth_trying(10, 16);
  fields.choice(&Config::bands_count, "morale.bands_count",
                {{"destroyed", BandsCount::destroyed}, {"all_losses", BandsCount::all_losses}},
                "Whether casualties are only AP destroyed, or also AP that fled or were ensorcelled. The "
                "attrition model has none of those.");
  fields
      .real(&Config::loss_scale, "morale.loss_scale", 1, {0, 10},
            "Multiplies a battle's total morale loss, which is then rounded (halves go up).")
      .worth_trying(0.25, 1.5, 0.25)
      .off_at(1.0)
      .is_main();
}

void declare_winter(Fields<Config>& fields) {
  fields
      .whole(&Config::winter_per_province, "winter.per_province", 1, {0, kMaxMorale},
             "Morale gained each winter for each province held.")
      .only_with("formulas.winter", "")
      .worth_trying(0, 3)
      .off_at(0)
      .is_main();
  fields
      .whole(&Config::winter_flat, "winter.flat", 0, {-kMaxMorale, kMaxMorale},
             "Morale that everyone gains each winter.")
      .only_with("formulas.winter", "")
      .worth_trying(0, 4)
      .off_at(0);
}

void declare_break_points(Fields<Config>& fields) {
  const auto compared = [&fields](int Config::*member, const char* key, int usual, const char* doc) {
    fields.whole(member, key, usual, kMoraleRange, doc)
        .worth_trying(usual - 2, usual + 2)
        .only_with("break_point.rule", "compared");
  };
  fields
      .choice(&Config::break_rule, "break_point.rule",
              {{"morale", BreakRule::morale}, {"compared", BreakRule::compared}},
              "An army breaks at its morale, or by how its morale compares with the enemy's.")
      .only_with("formulas.break_point", "")
      .off_at("morale")
      .is_main();
  compared(&Config::break_higher, "break_point.higher", 12,
           "Break point of the army with the higher morale.");
  compared(&Config::break_lower, "break_point.lower", 8, "Break point of the army with the lower morale.");
  compared(&Config::break_far_lower, "break_point.far_lower", 6,
           "Its break point instead, if its morale is far lower.");
  fields
      .real(&Config::far_lower_at, "break_point.far_lower_at", 0.5, {0, 1},
            "Morale is far lower at this share of the enemy's, or less.")
      .worth_trying(0, 0.75, 0.25)
      .off_at(0.0)
      .only_with("break_point.rule", "compared");
  compared(&Config::break_level, "break_point.level", 12, "Break point of two armies with the same morale.");
  compared(&Config::break_level_low, "break_point.level_low", 8,
           "Their break point instead, if that morale is low.");
  compared(&Config::level_low_at, "break_point.level_low_at", 8, "Level morale is low at this, or less.");
}

void declare_formulas(Fields<Config>& fields) {
  fields
      .text(&Config::break_formula, "formulas.break_point", ValueKind::code,
            "Your own rule for an army's break point, from its morale and the enemy's: `own` and `other`. "
            "Numbers under [custom] can be used too, as in `math.max(custom.floor, own)`.")
      .off_at("");
  fields
      .text(&Config::winter_formula, "formulas.winter", ValueKind::code,
            "Your own rule for the morale gained in winter, from `provinces` and `morale`.")
      .off_at("");
  fields
      .text(&Config::morale_formula, kMoraleFormula, ValueKind::code,
            "Your own rule for the morale gained in a battle, from `won`, `beaten`, `drew`, `attacker`, "
            "`destroyed`, `lost`, `general`, `stronghold_captured`, `took_stronghold`, `nothing_to_cede`, "
            "and the `standard` change that the rules above give.")
      .off_at("");
}

void declare_choices(Fields<Faction>& player) {
  player
      .optional_choice(&Faction::own_targeting, "targeting", policies(),
                       "Whom this player picks; by default, as `targeting` says.")
      .chosen("random", "attacks anyone")
      .chosen("weakest", "attacks whoever has the lowest morale")
      .chosen("richest", "attacks whoever has the most provinces")
      .chosen("best_odds", "attacks whoever is likeliest to yield a province");
  player
      .optional_choice(&Faction::own_ties, "targeting_ties", tie_policies(),
                       "Whom this player picks among equals; by default, as `targeting_ties` says.")
      .chosen("random", "settles a doubt about whom to attack by lot")
      .chosen("weakest", "attacks the lowest morale when in doubt")
      .chosen("strongest", "attacks the highest morale when in doubt")
      .chosen("richest", "attacks the largest realm when in doubt")
      .chosen("poorest", "attacks the smallest realm when in doubt");
  field::only_in_the_field(
      player.optional_choice(&Faction::own_province_choice, "provinces.choice", province_choices(),
                             "Which province this player attacks; by default, as `provinces.choice` says."))
      .chosen("best_odds", "attacks the province that best suits their army")
      .chosen("random", "attacks any of the defender's provinces");
}

// None of these changes how a field battle is fought, so all draw on one sample.
std::vector<OtherWay> other_ways() {
  constexpr const char* kPlayers = "how the players play";
  constexpr const char* kUntouched = "whether an army that lost nothing loses morale";
  constexpr const char* kFled = "whether troops that fled are casualties";
  return {{kPlayers, "if players pick on the weakest", {{"targeting", "weakest"}}},
          {kPlayers, "if players go for the best odds", {{"targeting", "best_odds"}}},
          {kUntouched, "if an army that lost nothing keeps its morale", {{"morale.light_from", 1}}},
          {kUntouched, "if even an army that lost nothing loses morale", {{"morale.light_from", 0}}},
          {kFled, "if troops that fled are casualties", {{"morale.bands_count", "all_losses"}}},
          {kFled, "if only troops destroyed are casualties", {{"morale.bands_count", "destroyed"}}}};
}

struct Declarations {
  Declarations() {
    declare_campaign(campaign);
    declare_morale(campaign);
    declare_winter(campaign);
    declare_break_points(campaign);
    declare_formulas(campaign);

    player.text(&Faction::name, "name", ValueKind::text,
                R"(The player's name; "Player 1" and so on if empty.)");
    declare_skill(player);
    declare_choices(player);
    field::only_in_the_field(player.text(&Faction::army, "army", ValueKind::text,
                                         "This player's army, as a name or a list; `battle.army` if empty."))
        .is_list = true;
    field::only_in_the_field(player.text(&Faction::terrain, "terrain", ValueKind::text,
                                         "The kinds of province that this player starts with; as "
                                         "`provinces.terrain` deals them if empty."))
        .is_list = true;
    declare_standing(player);
  }

  Fields<Config> campaign;
  Fields<Faction> player;
  Fields<Thresholds> thresholds = threshold_fields(6, kMaxMorale, "Morale, or a break point,");
};

const Declarations& declared() {
  static const Declarations declarations;
  return declarations;
}

std::vector<Faction> read_factions(const Config& config, const Rules& rules) {
  std::vector<Faction> factions = read_seats(declared().player, rules, player_name);
  if (config.has_ghost()) factions.push_back({kGhostName});
  return factions;
}

std::vector<Choices> choices_of(const Config& config, const std::vector<Faction>& factions) {
  std::vector<Choices> choices;
  choices.reserve(factions.size());
  for (const Faction& faction : factions)
    choices.push_back({faction.own_targeting.value_or(config.targeting),
                       faction.own_ties.value_or(config.targeting_ties),
                       faction.own_province_choice.value_or(config.province_choice)});
  return choices;
}

// A strategy that is never drawn takes the commonest one's choices, so that nothing is prepared for it.
Strategies read_strategies(const Config& config, const Rules& rules) {
  const std::vector<WeightedStrategy> mix = mix_in(rules);
  if (mix.empty()) return {{choices_of(config, config.factions)}};
  const std::vector<Rules> pure = rules_by_strategy(rules);
  const auto commonest =
      static_cast<std::size_t>(std::ranges::max_element(mix, {}, &WeightedStrategy::weight) - mix.begin());
  Strategies strategies;
  for (std::size_t i = 0; i < mix.size(); ++i)
    strategies.choices.push_back(
        choices_of(config, read_factions(config, pure[mix[i].weight > 0 ? i : commonest])));
  if (mix.size() > 1) strategies.draw.emplace(rules);
  return strategies;
}

}  // namespace

std::shared_ptr<const Schema> make_schema() {
  const auto schema = schema_of(declared().player, declared().campaign, battle::fields(), field::fields(),
                                field::house_fields(), declared().thresholds);
  schema->takes_custom = true;
  schema->other_ways = other_ways();
  offer_attendance(*schema);
  offer_skill_doubt(*schema);
  offer_start(*schema);
  schema->start_limits = kStartLimits;
  schema->holdings_key = "start.provinces";
  schema->dummy_player = "ghost";
  schema->notes = [](const Rules& rules) { return notes_on_position(read_config(rules)); };
  return schema;
}

Config read_config(const Rules& rules) {
  Config config = declared().campaign.read(rules);
  config.battle = battle::fields().read(rules);
  config.field = field::read_config(rules);
  if (config.battle.model == battle::ModelKind::table) config.table_file = named_file(rules, "battle.table");
  config.facts_file = named_file(rules, "battle.facts");
  config.thresholds = declared().thresholds.read(rules);
  config.factions = read_factions(config, rules);
  config.strategies = read_strategies(config, rules);
  config.audience = rules.audience;
  config.played = rounds_played(rules);
  take_up_position(config);
  config.attendance = read_attendance(rules);
  if (SkillDraw draw(rules); draw.is_by_lot()) config.skill_draw = std::move(draw);
  return config;
}

bool Config::cut_short() const { return years * seasons_per_year > kMaxRounds; }

int Config::total_provinces() const {
  int total = 0;
  for (const Faction& faction : factions) total += faction.provinces;
  return total;
}

std::pair<int, int> Config::province_range(int seasons) const {
  const auto [poorest, richest] = std::ranges::minmax_element(factions, {}, &Faction::provinces);
  return {std::max(0, poorest->provinces - seasons),
          std::min(richest->provinces + seasons, total_provinces())};
}

int Config::length() const { return std::min(years * seasons_per_year, kMaxRounds); }

std::vector<Conflict> find_conflicts(const Config& config) {
  std::vector<Conflict> conflicts = battle::conflicts(config.battle);
  check_order(conflicts, "morale.min", config.morale_min, "morale.start", config.morale_start);
  check_order(conflicts, "morale.start", config.morale_start, "morale.max", config.morale_max);
  check_order(conflicts, "morale.light_from", config.light_from, "morale.heavy_from", config.heavy_from);
  check_order(conflicts, "morale.heavy_from", config.heavy_from, "morale.crushing_from",
              config.crushing_from);
  check_position(conflicts, config);
  check_field_setup(conflicts, config);
  check_names(conflicts, names_of(std::span(config.factions).first(config.players)));
  return conflicts;
}

}  // namespace wargauge::hott
