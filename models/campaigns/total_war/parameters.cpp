#include "models/campaigns/total_war/parameters.hpp"

#include "io/csv_reader.hpp"
#include "models/kit/map_start.hpp"

namespace wargauge::total_war {
namespace {

constexpr const char* kPositionLimits =
    "Give the owners in a map file (map.file), with a faction's name as a feature of each territory, and "
    R"("capital" on the capital of each faction that is still in. A map that names no owners is shared out as at )"
    "the opening. A faction with no land has been conquered, and its members play no more unless it is told "
    "its "
    "conqueror, as a seat. List the members who still play in members.file. The league cannot be told part "
    "shares, pending Challenges, idle weeks or losing runs: each territory is wholly its owner's, no "
    "Challenge "
    "is waiting, and every member has just played and is on no run.";

void declare_league(Fields<Config>& fields) {
  fields
      .whole(&Config::players, "players", 9, {2, kMaxPlayers},
             "Number of factions. The people are `members`.")
      .worth_trying(3, 12, 3);
  fields
      .whole(&Config::weeks, "campaign.weeks", 38, {1, kMaxRounds},
             "Length of the league, unless one faction conquers all the others first.")
      .worth_trying(19, 76, 19)
      .is_main();
  declare_map_or_grid(fields,
                      "Your own map, whose features are `capital` and the factions' names. If empty, the map "
                      "is a grid or hexes.",
                      {6, 6}, {1, kMostTerritories}, {3, 9, 3});
  fields.flag(
      &Config::shuffle_seats, "map.shuffle_seats", true,
      "If true, the factions draw their homelands afresh for each league, unless your map gives them out.");
  fields
      .whole(&Config::publish_every, "map.publish_every_weeks", 1, {0, kMaxRounds},
             "Attacks are planned on a map that is brought up to date this often; at 0, after every game.")
      .worth_trying(0, 4)
      .off_at(0);
  fields
      .whole(&Config::hold, "control.hold", 25, kShare,
             "The share of a territory that Holds it, so that Battles can start from there.")
      .worth_trying(10, 55, 15);
}

void declare_members(Fields<Config>& fields) {
  fields
      .text(&Config::members_file, "members.file", ValueKind::path,
            "Your league's real roster, as a CSV file with the columns name and faction, and if you like "
            "skill, attendance, target and joins. If empty, the members are drawn afresh for each league.")
      .up_to_mb(kLargestCsvMb);
  fields.text(&Config::encoding, "encoding", ValueKind::text,
              R"(The encoding of `members.file`, such as "windows-1252" or "utf-16"; UTF-8 if empty.)");
  fields
      .whole(
          &Config::members, "members.count", 18, kMembers,
          "People at the start, shared among the factions that have no `player.SEAT.members` of their own.")
      .worth_trying(9, 45, 9)
      .only_with("members.file", "")
      .is_main();
  fields
      .choice(&Config::allocation, "members.allocation",
              {{"random", Allocation::random}, {"even", Allocation::even}},
              "How they are shared. At random, some factions get one or none. For a list of your own, give "
              "each [[player]] its `members`.")
      .only_with("members.file", "")
      .is_main();
  fields.flag(&Config::late_join, "members.late_join", true, "If true, people may join at any time.")
      .off_at(false);
  fields
      .real(&Config::joins_per_week, "members.joins_per_week", 0.2, {0, 20},
            "Newcomers in an average week, each to a faction at random, until the league has 500.")
      .worth_trying(0, 1, 0.2)
      .off_at(0.0)
      .only_with("members.late_join", true)
      .is_assumed();
  fields
      .real(&Config::quit_rate, "members.quit_rate", 0.01, kChance,
            "Chance in a week that a member stops playing. Quitters stay on the roll. It is also called "
            "`attendance.quit_rate`.")
      .worth_trying(0, 0.04, 0.01)
      .off_at(0.0)
      .is_assumed();
  fields
      .real(&Config::quit_per_loss, "members.quit_per_loss", 0, kChance,
            "Added to that chance for each game in the member's losing run. It is also called "
            "`attendance.quit_per_loss`.")
      .worth_trying(0, 0.04, 0.01)
      .off_at(0.0)
      .is_main()
      .is_assumed();
  fields
      .real(&Config::skill_sd, "members.skill_sd", 0.5, {0, 5},
            "How much members' skills vary: their standard deviation, in log-odds.")
      .worth_trying(0, 1.5, 0.5)
      .off_at(0.0)
      .is_assumed();
  fields
      .real(&Config::attendance, "attendance.rate", 0.5, kChance,
            "Chance that a member comes for casual games in a week. At 0, they take no part in Challenges "
            "either.")
      .worth_trying(0.25, 1, 0.25)
      .is_main();
  fields.choice(&Config::absent, "attendance.absent",
                {{"forfeit", Absence::forfeit}, {"bye", Absence::bye}, {"stand_in", Absence::stand_in}},
                "What becomes of a Challenge for which a member fails to appear: it is forfeited, is "
                "dropped, or is played by a stand-in.");
  fields
      .optional(&Config::stand_in_skill, "attendance.stand_in_skill", {-5, 5},
                "A stand-in's skill: 0 is an average member's. With \"none\", it is the absentee's own.")
      .only_with("attendance.absent", "stand_in")
      .is_assumed()
      .default_value = 0.0;
}

void declare_casual(Fields<Config>& fields) {
  fields
      .flag(&Config::casual, "casual.enabled", true,
            "If true, any two members of different factions may agree on a game.")
      .off_at(false);
  const auto casual = [](Parameter& parameter) { parameter.only_with("casual.enabled", true); };
  casual(fields
             .limit(&Config::casual_limit, "casual.max_per_week", kNoLimit, kGames,
                    "The most casual games that the rules allow a member in a week.")
             .worth_trying(0, 3));
  casual(fields
             .whole(&Config::games_per_attendee, "casual.games_per_attendee", 1, kGames,
                    "Games that each member who comes would like.")
             .worth_trying(1, 4)
             .is_main());
  casual(fields
             .real(&Config::consent_rate, "casual.consent_rate", 0.9, kChance,
                   "Chance that the defender agrees to an attack that is within `policy.terms`.")
             .worth_trying(0.5, 1, 0.25));
}

void declare_attacks(Fields<Config>& fields) {
  fields.whole(&Config::battle_min_points, "battle.min_points", 25, kPoints, "The smallest Battle.")
      .worth_trying(15, 35, 10);
  fields.limit(&Config::battle_max_points, "battle.max_points", kNoLimit, kPoints, "The largest Battle.")
      .worth_trying(25, 50, 25);
  fields
      .flag(&Config::battle_overflow, "battle.defender_overflow", true,
            "If true, a defender who wins a Battle takes from its origin whatever the attacker lacks in the "
            "target.")
      .off_at(false);
  fields.whole(&Config::raid_min_points, "raid.min_points", 0, kPoints, "The smallest Raid.")
      .worth_trying(0, 25, 25);
  fields.limit(&Config::raid_max_points, "raid.max_points", 50, kPoints, "The largest Raid.")
      .worth_trying(15, 35, 10);
  fields
      .whole(&Config::raid_origin_share, "raid.origin_share", 5, kShare,
             "The share of a territory from which a Raid can start, for any distance.")
      .worth_trying(5, 100, 95);
  fields
      .flag(&Config::capital_protected, "raid.capital_protected", true,
            "If true, a faction cannot be raided in its capital while it has other land.")
      .off_at(false);
  fields
      .choice(&Config::capital_shields, "raid.capital_shields",
              {{"owner", Shields::owner}, {"everyone", Shields::everyone}},
              "Who is then safe from Raids there: that faction alone, or its occupiers too.")
      .only_with("raid.capital_protected", true);
  fields
      .whole(&Config::other_territory_share, "raid.other_territory_share", 1, kShare,
             "The share of a territory that counts as other land.")
      .worth_trying(1, 25, 24)
      .only_with("raid.capital_protected", true);
  fields
      .flag(&Config::raid_overflow, "raid.defender_overflow", false,
            "If true, a beaten raider pays from the origin too, as in a Battle.")
      .is_main()
      .off_at(false);
  fields
      .flag(&Config::raid_bonus_twice, "raid.bonus_twice", false,
            "If true, a Raid's stake has the scenario bonus twice.")
      .off_at(false);
  fields.choice(&Config::same_territory, "attack.same_territory",
                {{"all", SameTerritory::all},
                 {"challenge_only", SameTerritory::challenge_only},
                 {"raid_only", SameTerritory::raid_only}},
                "Which attacks may have one territory as both origin and target.");
  fields
      .whole(&Config::min_defender_share, "attack.min_defender_share", 1, kShare,
             "The share of the target that the defending faction must have.")
      .worth_trying(1, 25, 24);
}

void declare_games(Fields<Config>& fields) {
  fields
      .whole(&Config::battle_divisor, "stake.battle_divisor", 5, {1, 100},
             "A Battle's stake is the smaller army's points divided by this.")
      .worth_trying(1, 7, 2)
      .is_main();
  fields.whole(&Config::raid_divisor, "stake.raid_divisor", 10, {1, 100}, "The same for a Raid.")
      .worth_trying(5, 20, 5)
      .is_main();
  fields.choice(&Config::rounding, "stake.rounding",
                {{"up", Rounding::up}, {"nearest", Rounding::nearest}, {"down", Rounding::down}},
                "How the stake is rounded.");
  fields
      .whole(&Config::shortfall_tolerance, "stake.shortfall_tolerance", 1, {0, 20},
             "A list this many points under the agreed size counts as full. Lists fall short only by "
             "`game.shortfall`.")
      .worth_trying(0, 5)
      .off_at(0);
  fields
      .whole(&Config::scenario_bonus, "stake.scenario_bonus", 5, {0, kWhole},
             "Added to the stake for an official scenario from outside the rulebook.")
      .worth_trying(0, 10, 5)
      .off_at(0)
      .is_main();

  for (Parameter& size : fields.list(&Config::sizes, "game.sizes", {15, 25, 35, 50}, kPoints,
                                     "The sizes of game that members play, in points."))
    size.worth_trying(0, 75, 25);
  for (Parameter& weight : fields.list(&Config::size_weights, "game.size_weights", {1, 3, 4, 2}, {0, 1000},
                                       "How often each is chosen, of those that are legal for the attack."))
    weight.worth_trying(0, 4, 2);
  fields
      .whole(&Config::shortfall, "game.shortfall", 0, {0, 20},
             "Each list is under the agreed size by 0 to this many points.")
      .worth_trying(0, 6, 2)
      .off_at(0)
      .is_assumed();
  fields
      .real(&Config::scenario_rate, "game.bonus_scenario_rate", 0.4, kChance,
            "Share of games for which a scenario that earns the bonus is suggested. `policy.scenario` may "
            "refuse it.")
      .worth_trying(0, 1, 0.2)
      .off_at(0.0)
      .is_assumed();
  fields.choice(&Config::tiebreak, "game.tiebreak",
                {{"points_destroyed", Tiebreak::points_destroyed}, {"none", Tiebreak::none}},
                "A tied game goes to whoever destroyed more points, or stays tied.");
}

void declare_decline(Fields<Config>& fields) {
  fields
      .whole(&Config::decay_per_week, "decay.per_week", 5, {0, kWhole},
             "The share that a faction with no members loses each week, in each of its territories.")
      .worth_trying(0, 10, 5)
      .off_at(0)
      .is_main();
  fields
      .whole(&Config::idle_weeks, "decay.idle_weeks", 4, {1, kMaxRounds},
             "So may a faction whose members have played no game for this many weeks.")
      .worth_trying(2, 8, 2);
  fields
      .real(&Config::idle_enforced_rate, "decay.idle_enforced_rate", 1, kChance,
            "Chance in a week that the organiser enforces that.")
      .worth_trying(0, 1, 0.5)
      .off_at(0.0)
      .is_assumed();
  fields.flag(&Config::decay_needs_border, "decay.needs_border", true,
              "If true, land decays only beside a rival's share; if false, a rival inside it is enough.");
  fields
      .whole(&Config::neighbour_share, "decay.neighbour_share", 1, kShare,
             "The least share next door that counts.")
      .worth_trying(1, 25, 24);
  fields.flag(&Config::capitals_decay, "decay.capitals", false, "If true, capitals decay too.")
      .is_main()
      .off_at(false);
  fields
      .choice(&Config::immune, "decay.immune",
              {{"own_capital", Immune::own_capital}, {"any_capital", Immune::any_capital}},
              "A faction is spared in its own capital, or in anybody's.")
      .only_with("decay.capitals", false);
  fields.flag(&Config::decay_to_dormant, "decay.to_dormant", true,
              "If true, a faction that is decaying can gain by another's decay.");

  fields
      .whole(&Config::fatal_share, "elimination.capital_share", 0, {0, kWhole - 1},
             "A faction is conquered when its share of its capital falls to this.")
      .worth_trying(0, 75, 25)
      .is_main();
  fields.choice(&Config::check, "elimination.check",
                {{"immediate", Check::immediate}, {"weekly", Check::weekly}},
                "That is checked after every game and forfeit, or only at the week's end.");
  fields.choice(&Config::credit, "elimination.credit",
                {{"largest", Credit::largest}, {"last_blow", Credit::last_blow}},
                "The conqueror has the largest share of the capital, or took the last of it.");
  fields
      .flag(&Config::join_conqueror, "elimination.players_join_conqueror", true,
            "If true, a conquered faction's members play on for the conqueror; if false, they leave.")
      .off_at(false);
}

void declare_seat(Fields<Seat>& fields) {
  fields.text(&Seat::name, "name", ValueKind::text, "The faction's name; Faction 1 and so on if empty.");
  declare_skill(fields, "Added to the skill of each of its members; 0.4 makes an even game about 60%.");
  fields
      .optional(&Seat::members, "members", kMembers,
                "The people that it starts with, on top of `members.count`.")
      .worth_trying(0, 6);
  fields.optional(&Seat::attendance, "attendance", kChance, "Its members' own `attendance.rate`.")
      .worth_trying(0.25, 1, 0.25);
  fields
      .optional(
          &Seat::games, "games", kGames,
          "Their own `casual.games_per_attendee`. Extra games need another faction that wants them too.")
      .worth_trying(0, 4);
  declare_own_habits(fields);
  fields
      .optional(&Seat::conqueror, "start.conqueror", {1, kMaxPlayers},
                "The seat that its members play for, if it has no land in a league under way.")
      .has_role(ParameterRole::position);
}

unequal::Config usual_battles() {
  unequal::Config usual = unequal::kWarmachine;
  usual.draw_rate = 0.03;
  return usual;
}

const auto& declared() {
  static const Declarations<Config, Seat> declarations(
      {declare_league, declare_members, declare_casual, declare_attacks, declare_challenges, declare_games,
       declare_decline, declare_habits},
      declare_seat, usual_battles(), threshold_fields(25, kWhole, "A faction's share of its own capital"));
  return declarations;
}

}  // namespace

std::shared_ptr<const Schema> make_schema() {
  const std::shared_ptr<Schema> schema = declared().schema();
  schema->other_ways = other_ways();
  schema->aliases = {{"attendance.quit_rate", "members.quit_rate"},
                     {"attendance.quit_per_loss", "members.quit_per_loss"}};
  offer_map_position(*schema, kPositionLimits);
  return schema;
}

Config read_config(const Rules& rules) {
  Config config = declared().read(rules, seat_name);
  config.rounds_played = rounds_played(rules);
  config.turnout = {config.attendance, config.absent, config.stand_in_skill, config.quit_rate,
                    config.quit_per_loss};
  for (Seat& seat : config.seats) seat.habits = habits_with(config, seat);
  return config;
}

}  // namespace wargauge::total_war
