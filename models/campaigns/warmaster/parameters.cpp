#include "models/campaigns/warmaster/config.hpp"

#include "models/kit/map_start.hpp"

namespace wargauge::warmaster {
namespace {

constexpr Range kPoints = {0, 100'000};
constexpr Range kTalents = {0, 1000};
constexpr Range kMp = {0, 20};
constexpr Range kEntryMp = {1, 20};
constexpr Range kShare = {0, 1};
constexpr Range kWalls = {0, kHighestWall};

constexpr const char* kPositionLimits =
    "The rounds are seasons, four to a year. Give the owners in a map file (map.file), by the features "
    R"("blue city", "blue town", "blue land" and the same for red. Once a season has been played, a side has )"
    "just what the map gives it, and its first City is its capital; a map that names no owners is drafted as "
    "at "
    "the opening. A side can be told its troops and its saved talents. It cannot be told where its armies "
    "stand, or of horses, trains, walls and sieges: it has an army on foot in each settlement, of the "
    "opening "
    "size unless its troops are given, the walls are as at the opening, and no siege has begun.";

void declare_campaign(Fields<Config>& fields) {
  using enum Elimination;
  fields.whole(&Config::players, "players", kSides, {kSides, kSides}, "The campaign has two sides.");
  fields.flag(
      &Config::carry_over, kCarryOver, true,
      "If false, every battle has the odds of equal strengths; casualties still count. This is the control.");
  fields
      .whole(&Config::years, "campaign.years", 10, {1, static_cast<double>(kMaxRounds) / kSeasons},
             "After this long the war is decided by settlements, then provinces, then points.")
      .worth_trying(4, 20, 4)
      .is_main();
  fields.choice(&Config::elimination, "elimination.rule",
                {{"no_settlements", no_settlements},
                 {"capital_lost", capital_lost},
                 {"no_settlements_or_armies", no_settlements_or_armies}},
                "A side is out when it has no settlement; when its first capital falls; or when it has "
                "neither a settlement nor an army.");
}

void declare_map(Fields<Config>& fields) {
  const auto squares = [&fields](int Config::*member, const char* key, int usual, const char* doc) {
    fields.whole(member, key, usual, {0, 1000}, doc)
        .worth_trying(0, 8, 2)
        .off_at(0)
        .only_with("map.file", "");
  };
  declare_map_or_grid(fields, "Your own map. If empty, each campaign has a fresh grid, or fresh hexes.",
                      {6, 6}, {2, 500}, {4, 10, 2});
  squares(&Config::wild, "map.wild", 4, "Wild provinces, which nobody can own.");
  squares(&Config::silver_mines, "map.silver", 4, "Silver mines.");
  squares(&Config::gold_mines, "map.gold", 2, "Gold mines.");
}

void declare_setup(Fields<Config>& fields) {
  fields
      .whole(&Config::cities, "setup.cities", 1, {1, 10},
             "Cities that each side starts with. The first is its capital.")
      .worth_trying(1, 2);
  fields.whole(&Config::towns, "setup.towns", 2, {0, 20}, "Towns that each side starts with.")
      .worth_trying(0, 4);
  fields
      .whole(&Config::provinces, "setup.provinces", 5, {1, 500},
             "Provinces that each side starts with, settlements included.")
      .worth_trying(3, 9, 2);
  fields
      .choice(
          &Config::placement, "setup.placement",
          {{"draft", Placement::draft}, {"mirrored", Placement::mirrored}},
          "The sides pick their provinces in turn, or the second copies the first from the opposite corner.")
      .only_with("map.file", "");
  fields
      .whole(&Config::capital_army, "setup.capital_army", 2000, {1, kPoints.high},
             "Points that start in each City.")
      .worth_trying(1000, 2000, 500);
  fields.whole(&Config::town_army, "setup.town_army", 1000, kPoints, "Points that start in each Town.")
      .worth_trying(0, 2000, 500);
  fields.whole(&Config::capital_wall, "setup.capital_fort", 3, kWalls, "A City's wall level at the start.")
      .worth_trying(1, 4)
      .off_at(0);
  fields.whole(&Config::town_wall, "setup.town_fort", 1, kWalls, "A Town's wall level at the start.")
      .worth_trying(0, 3)
      .off_at(0)
      .is_main();
}

void declare_armies(Fields<Config>& fields) {
  fields.whole(&Config::armies_per_city, "armies.per_city", 1, {0, 10}, "Armies allowed for each City owned.")
      .worth_trying(0, 2);
  fields.whole(&Config::armies_per_town, "armies.per_town", 1, {0, 10}, "Armies allowed for each Town owned.")
      .worth_trying(0, 2);
  fields
      .limit(&Config::provinces_per_army, "armies.provinces_per_slot", 5, {1, 10'000},
             "One more army is allowed for this many provinces.")
      .worth_trying(2, 10, 2);
  fields.limit(&Config::max_points, "armies.max_points", 2000, {1, 1'000'000}, "The most points in one army.")
      .worth_trying(2000, 4000, 500)
      .is_main();
  fields.limit(&Config::max_mounted, "mounted.max", 1, {0, 99}, "Mounted armies allowed to a side.")
      .worth_trying(0, 2)
      .off_at(0);
  fields.whole(&Config::mounted_cost, "mounted.cost", 1, kTalents, "Talents to mount an army.")
      .worth_trying(0, 4);
  fields
      .whole(&Config::mounted_mp, "mounted.mp_bonus", 1, kMp,
             "A Mounted army's extra movement points (MP) in each season.")
      .worth_trying(0, 2)
      .off_at(0);
  fields
      .real(&Config::mounted_multiplier, "mounted.combat_multiplier", 1, {0.1, 10},
            "Multiplies a Mounted army's strength in battle.")
      .worth_trying(0.8, 1.2, 0.1)
      .off_at(1.0)
      .is_assumed();
  fields
      .limit(&Config::max_trains, "supply.max", 1, {0, 99},
             "Supply Trains allowed to a side. Each goes with one army.")
      .worth_trying(0, 2)
      .off_at(0);
  fields.whole(&Config::train_cost, "supply.cost", 5, kTalents, "Talents for a Supply Train.")
      .worth_trying(1, 9, 2);
  fields
      .flag(&Config::hidden_strength, "information.hidden_strength", true,
            "If true, players must guess the enemy's points.")
      .off_at(false);
  fields
      .real(&Config::noise, "information.noise", 0.25, {0, 5},
            "The standard deviation of a guess's logarithm; 0.25 is about a quarter either way.")
      .worth_trying(0, 1, 0.25)
      .off_at(0.0)
      .only_with("information.hidden_strength", true)
      .is_assumed();
}

void declare_money(Fields<Config>& fields) {
  const auto income = [&fields](int Config::*member, const char* key, int usual,
                                const char* doc) -> Parameter& {
    return fields.whole(member, key, usual, kTalents, doc).worth_trying(0, usual + 2).off_at(0);
  };
  income(&Config::city_income, "income.city", 3, "Talents a year from a City.");
  income(&Config::town_income, "income.town", 2, "Talents a year from a Town.");
  income(&Config::silver_income, "income.silver", 1, "Talents a year from a silver mine.");
  income(&Config::gold_income, "income.gold", 3, "Talents a year from a gold mine.");
  income(&Config::province_income, "income.province", 0,
         "Talents a year from a province with neither settlement nor mine.")
      .is_main();
  fields.flag(&Config::talents_keep, "economy.carry_over", true,
              "If false, Talents that are not spent at once are lost.");
  fields
      .whole(&Config::points_per_talent, "recruit.points_per_talent", 50, {1, 1000},
             "Points that one Talent recruits.")
      .worth_trying(25, 150, 25)
      .is_main();
  for (Parameter& cost : fields.list(&Config::wall_costs, "forts.costs", {1, 4, 9, 16}, kTalents,
                                     "Talents to raise a wall to level 1, 2, 3 and 4."))
    cost.worth_trying(0, 16, 4);
  fields
      .limit(&Config::upgrades_per_year, "forts.upgrades_per_year", 1, {0, 99},
             "Levels that a settlement's wall may gain in a year.")
      .worth_trying(0, 2)
      .off_at(0);
}

void declare_movement(Fields<Config>& fields) {
  const auto mp = [&fields](int Config::*member, const char* key, int usual, Range valid,
                            const char* doc) -> Parameter& {
    return fields.whole(member, key, usual, valid, doc).worth_trying(valid.low, 3);
  };
  const auto attrition = [&fields](int Config::*member, const char* key, int usual,
                                   const char* doc) -> Parameter& {
    return fields.whole(member, key, usual, kPoints, doc).worth_trying(0, usual + 100, 50).off_at(0);
  };
  fields.dice(&Config::initiative_die, "initiative.die", "d6",
              "Each side rolls this, and the higher moves first. It also decides who places first.");
  fields.choice<int>(&Config::odd_tie, "initiative.odd_tie", {{"blue", kBlue}, {"red", kRed}},
                     "Who wins ties in Spring and Autumn. The other side wins the rest.");
  for (Parameter& season : fields.list(&Config::season_mp, "movement.season_mp", {3, 4, 3, 2}, kMp,
                                       "Movement points (MP) in Spring, Summer, Autumn and Winter."))
    season.worth_trying(1, 5);
  mp(&Config::own_mp, "movement.own_mp", 1, kEntryMp, "MP to enter your own province.");
  mp(&Config::supplied_mp, "movement.supplied_mp", 1, kEntryMp,
     "MP to enter a foreign province with a Supply Train.");
  mp(&Config::unsupplied_mp, "movement.unsupplied_mp", 2, kEntryMp, "MP to enter one without.");
  mp(&Config::contact_mp, "movement.contact_mp", 2, kEntryMp,
     "MP to enter a province that holds an enemy army.");
  fields
      .flag(&Config::contact_additive, "movement.contact_additive", false,
            "If true, those are paid on top of the usual MP, and not instead.")
      .off_at(false);
  mp(&Config::forced_mp, "movement.forced_mp", 1, kMp, "MP that a forced march gains.").off_at(0);
  fields
      .limit(&Config::forced_limit, "movement.forced_limit", 1, {0, 99},
             "Forced marches allowed to an army in a season.")
      .worth_trying(0, 2)
      .off_at(0);
  attrition(&Config::own_attrition, "attrition.own", 0, "Points lost on entering your own province.");
  attrition(&Config::supplied_attrition, "attrition.supplied", 0,
            "Points lost on entering a foreign province with a Supply Train.");
  attrition(&Config::unsupplied_attrition, "attrition.unsupplied", 50, "Points lost on entering one without.")
      .is_main();
  attrition(&Config::forced_attrition, "attrition.forced", 50, "Points lost in a forced march.");
  attrition(&Config::winter_attrition, "attrition.winter", 150,
            "Points lost by an army that begins Winter outside its side's settlements.")
      .is_main();
  fields
      .flag(&Config::besiegers_winter, "attrition.winter_besiegers", true,
            "If false, besiegers are spared that loss.")
      .off_at(false);
  mp(&Config::claim_mp, "claim.mp", 1, kMp, "MP to claim the province that an army is in.");
  attrition(&Config::claim_attrition, "claim.attrition", 100, "Points lost in claiming it.");
  mp(&Config::retreat_mp, "retreat.mp", 0, kMp,
     "MP to retreat from an enemy who enters. An army that has spent them must stay.")
      .off_at(0);
  attrition(&Config::retreat_attrition, "retreat.attrition", 150, "Points lost in retreating.");
}

void declare_battles(Fields<Config>& fields) {
  using enum LosersFate;
  fields.choice(&Config::tabletop_attacker, "battle.attacker",
                {{"larger", TabletopAttacker::larger}, {"mover", TabletopAttacker::mover}},
                "Which army attacks on the table in a field battle. The other lays out the terrain.");
  fields
      .real(&Config::terrain_multiplier, "battle.terrain_multiplier", 1.1, {0.1, 10},
            "Multiplies the strength of the army that lays out the terrain.")
      .worth_trying(1, 1.4, 0.1)
      .off_at(1.0)
      .is_assumed();
  fields
      .real(&Config::winner_recovery, "battle.winner_recovery", 0.5, kShare,
            "Share of its casualties that a field battle's winner gets back.")
      .worth_trying(0, 1, 0.25)
      .off_at(0.0)
      .is_main();
  fields.real(&Config::loser_recovery, "battle.loser_recovery", 0, kShare, "The same for the loser.")
      .worth_trying(0, 1, 0.25)
      .off_at(0.0)
      .is_main();
  fields
      .choice(
          &Config::losers_fate, "battle.loser",
          {{"fall_back", fall_back}, {"pay_retreat", pay_retreat}, {"destroyed", destroyed}},
          "A field battle's loser falls back free, falls back at the price of a retreat, or is destroyed.")
      .off_at("fall_back");
  fields.flag(&Config::neutral_refuge, "battle.neutral_refuge", false,
              "If true, a beaten army with no land of its own to fall back to may use neutral or wild land. "
              "If false, it is destroyed.");
}

void declare_sieges(Fields<Config>& fields) {
  fields.whole(&Config::lay_mp, "siege.lay_mp", 1, kMp, "MP to lay a siege.").worth_trying(0, 2);
  for (Parameter& level : fields.list(&Config::food_seasons, "siege.food_seasons", {1, 2, 3, 4}, {0, 100},
                                      "Seasons that food lasts behind walls of level 1, 2, 3 and 4."))
    level.worth_trying(1, 6);
  fields.flag(&Config::count_first_season, "siege.count_first_season", false,
              "If true, the season in which the siege is laid uses up food too.");
  fields
      .real(&Config::min_siege_ratio, "siege.min_ratio", 0, {0, 10},
            "Besiegers need this many points for each of the garrison's.")
      .worth_trying(0, 2, 0.5)
      .off_at(0.0);
  fields
      .flag(&Config::empty_resists, "siege.empty_resists", true,
            "If false, a settlement with no army in it can simply be claimed.")
      .off_at(false);
  fields
      .flag(&Config::assault_allowed, "siege.assault_allowed", true,
            "If false, settlements can only be starved.")
      .off_at(false)
      .is_main();
  const auto assault = [](Parameter& parameter) -> Parameter& {
    return parameter.only_with("siege.assault_allowed", true);
  };
  assault(fields.whole(&Config::assault_mp, "siege.assault_mp", 1, kMp, "MP to assault.")).worth_trying(0, 2);
  assault(fields.real(&Config::wall_bonus, "siege.wall_bonus", 0.5, {0, 10},
                      "In an assault, each level of wall adds this share to the defenders' strength."))
      .worth_trying(0, 1.5, 0.5)
      .off_at(0.0)
      .is_assumed();
  assault(fields.whole(&Config::militia, "siege.militia", 100, kPoints,
                       "Points that defend a settlement with no army in it against an assault."))
      .worth_trying(0, 600, 200)
      .off_at(0)
      .is_assumed();
  assault(fields.real(&Config::siege_recovery, "siege.recovery", 0, kShare,
                      "Share of its casualties that each side gets back after an assault."))
      .worth_trying(0, 0.5, 0.25)
      .off_at(0.0);
  fields
      .choice(
          &Config::garrisons_fate, "siege.garrison",
          {{"destroyed", GarrisonsFate::destroyed}, {"marches_out", GarrisonsFate::marches_out}},
          "When a settlement falls, its garrison is destroyed, or goes to its side's nearest safe province.")
      .off_at("marches_out");
  fields
      .flag(&Config::needs_claim, "siege.needs_claim", false,
            "If true, a fallen settlement is neutral until it is claimed.")
      .off_at(false);
  fields
      .whole(&Config::wall_damage, "siege.wall_damage", 0, kWalls,
             "Levels that its wall loses when it falls.")
      .worth_trying(0, 2)
      .off_at(0);
}

void declare_measures(Fields<Config>& fields) {
  fields
      .whole(&Config::big_battle, "measure.big_battle", 750, {1, kPoints.high},
             "A field battle is big if both armies have this many points. It changes the measures, not play.")
      .worth_trying(250, 2000, 250)
      .has_role(ParameterRole::threshold);
}

void declare_seat(Fields<Seat>& fields) {
  fields.text(&Seat::name, "name", ValueKind::text, "The side's name; Blue and Red if empty.");
  declare_skill(fields);
  fields
      .whole(&Seat::initiative, "initiative", 0, {-100, 100},
             "Added to the side's roll to move first; at 6 on a d6, it always does.")
      .worth_trying(-6, 6, 3)
      .off_at(0);
  fields
      .optional(&Seat::starting_troops, "start.troops", {0, 1e7},
                "Points in all its armies, in a war under way. They are shared among its settlements.")
      .has_role(ParameterRole::position);
  fields
      .optional(&Seat::starting_talents, "start.talents", {0, 1e6},
                "Talents that it has saved, in a war under way. It needs `economy.carry_over`.")
      .has_role(ParameterRole::position);
}

std::vector<OtherWay> other_ways() {
  const std::string players = "how the players play";
  const std::string losers = "what becomes of a beaten army";
  const std::string contact = "what it costs to meet an enemy";
  return {{players,
           "if both sides attack at even odds and ignore the time-out",
           {{"policy.fight_ratio", 0.9},
            {"policy.attack_margin", 1.0},
            {"policy.wary", false},
            {"policy.endgame", 0},
            {"policy.garrison", 0},
            {"policy.targets", "nearest"}}},
          {players,
           "if both sides skip the train and fight only with an edge",
           {{"policy.fight_ratio", 1.2}, {"policy.attack_margin", 1.0}, {"policy.buys_train", false}}},
          {players,
           "if both sides attack warily and play for the time-out",
           {{"policy.fight_ratio", 0.8},
            {"policy.attack_margin", 1.6},
            {"policy.wary", true},
            {"policy.endgame", 5},
            {"policy.garrison", 150},
            {"policy.targets", "weakest"}}},
          {losers, "if a beaten army may fall back into neutral land", {{"battle.neutral_refuge", true}}},
          {losers, "if a beaten army cannot fall back into neutral land", {{"battle.neutral_refuge", false}}},
          {losers, "if a beaten army falls back free", {{"battle.loser", "fall_back"}}},
          {losers, "if every beaten army is destroyed", {{"battle.loser", "destroyed"}}},
          {contact,
           "if meeting an enemy costs its MP instead of the usual ones",
           {{"movement.contact_additive", false}}},
          {contact,
           "if meeting an enemy costs its MP on top of the usual ones",
           {{"movement.contact_additive", true}}}};
}

std::string side_name(int side) { return side == kBlue ? "Blue" : "Red"; }

const auto& declared() {
  static const Declarations<Config, Seat> declarations(
      {declare_campaign, declare_map, declare_setup, declare_armies, declare_money, declare_movement,
       declare_battles, declare_sieges, declare_measures},
      declare_seat, {},
      threshold_fields(50, kMaxAmount, "A side's troops, as a percentage of those it began with,"));
  return declarations;
}

}  // namespace

std::shared_ptr<const Schema> make_schema() {
  const std::shared_ptr<Schema> schema = declared().schema();
  add_choices(*schema);
  schema->other_ways = other_ways();
  offer_attendance(*schema);
  offer_map_position(*schema, kPositionLimits);
  return schema;
}

Config read_config(const Rules& rules) {
  Config config = declared().read(rules, side_name);
  read_position_and_turnout(rules, config);
  for (int side = 0; side < std::ssize(config.seats); ++side)
    config.seats[side].doctrine = read_doctrine(rules, side);
  return config;
}

}  // namespace wargauge::warmaster
