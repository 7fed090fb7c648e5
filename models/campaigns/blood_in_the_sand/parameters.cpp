#include "models/campaigns/blood_in_the_sand/config.hpp"

#include "models/kit/map_start.hpp"

namespace wargauge::sand {
namespace {

constexpr Range kShare = {0, 1};
constexpr Range kPoints = {1, 200};
constexpr Range kPay = {0, 100};
constexpr Range kPieces = {1, kMostPieces};
constexpr Range kWear = {0, kMostPieces};

constexpr const char* kPositionLimits =
    "Give the owners in a map file (map.file), with a faction's name as a feature of each territory that it "
    "holds. A faction with no land is taken to be out, and a map that names no owners is shared out as at "
    "the "
    "opening. Mark the sites too, or they are put anywhere at random. A faction can be told its bank. It "
    "cannot "
    "be told where its armies stand, or their lists, wear and winning runs: each has all its armies, fresh "
    "and "
    "of armies.start_points, on its own borders.";

void declare_campaign(Fields<Config>& fields) {
  fields.whole(&Config::players, "players", 4, {2, kMaxPlayers}, "Number of factions.").worth_trying(2, 5);
  fields.flag(&Config::carry_over, kCarryOver, true,
              "If false, every battle has the odds of fresh and equal armies; wear is still kept. This is "
              "the control.");
  fields
      .whole(&Config::rounds, "campaign.rounds", 26, {1, kMaxRounds},
             "Weeks of play. Then the most territory wins.")
      .worth_trying(13, 52, 13)
      .is_main();
  fields.choice(
      &Config::turn_order, "turns.order",
      {{"rotating", TurnOrder::rotating}, {"fixed", TurnOrder::fixed}, {"random", TurnOrder::random}},
      "Who moves first each week: the next seat, always the first, or anyone.");
  fields.choice(&Config::elimination, "elimination.rule",
                {{"no_armies", Elimination::no_armies}, {"no_territory", Elimination::no_territory}},
                "A faction is out when it has no army, or when it has no land.");
  fields
      .whole(&Config::undead, "factions.undead", 1, {0, kMaxPlayers},
             "Factions that are undead, drawn afresh for each campaign. Any `player.SEAT.nature` is honoured "
             "first.")
      .worth_trying(0, 2)
      .off_at(0);
}

void declare_map(Fields<Config>& fields) {
  declare_map_or_grid(
      fields,
      "Your own map, whose features are the four sites and the factions' names. If empty, the map is "
      "a grid or hexes.",
      {5, 5}, {2, 500}, {4, 8});
  fields.flag(&Config::shuffle_seats, "map.shuffle_seats", true,
              "If true, the factions draw their starting lands afresh for each campaign, unless your map "
              "gives them out.");
  fields
      .whole(&Config::start_territories, "setup.territories", 3, {1, 500},
             "Territories that each faction starts with, unless your map gives them out.")
      .worth_trying(1, 4);
}

void declare_armies(Fields<Config>& fields) {
  fields
      .whole(&Config::armies, "armies.per_faction", 2, {1, kMostArmies},
             "Armies that a faction starts with. It never gets another.")
      .worth_trying(1, 3);
  fields
      .whole(&Config::start_points, "armies.start_points", 25, kPoints,
             "Points in each at the start, or as near below as the entries' prices allow.")
      .worth_trying(15, 45, 10)
      .is_main();
  fields
      .flag(&Config::can_grow, "armies.can_grow", true,
            "If false, an army can never pass its starting points.")
      .off_at(false);
  fields.flag(&Config::rotate_bench, "armies.rotate_bench", true,
              "If true, an army fields its best entries; if false, its oldest.");

  const auto price = [&fields](int Config::*member, const char* key, int usual, const char* doc) {
    fields.whole(member, key, usual, kPoints, doc).worth_trying(usual - 1, usual + 2);
  };
  price(&Config::heavy_points, "roster.heavy_points", 7, "Price of a heavy: a warjack or warbeast.");
  fields
      .whole(&Config::heavy_rows, "roster.heavy_rows", 5, kPieces,
             "Rows of damage boxes on a heavy. Each is an equal part of its value.")
      .worth_trying(3, 6);
  price(&Config::large_unit_points, "roster.large_unit_points", 6, "Price of a large unit.");
  fields
      .whole(&Config::large_unit_models, "roster.large_unit_models", 10, kPieces,
             "Models in it, with its leader.")
      .worth_trying(6, 12, 2);
  price(&Config::small_unit_points, "roster.small_unit_points", 3, "Price of a small unit.");
  fields
      .whole(&Config::small_unit_models, "roster.small_unit_models", 5, kPieces,
             "Models in it, with its leader.")
      .worth_trying(3, 6);
  price(&Config::solo_points, "roster.solo_points", 2, "Price of a solo.");
  fields
      .real(&Config::hireling_efficiency, "roster.hireling_efficiency", 1, {0.1, 2},
            "What a hireling is worth in battle, beside a faction's own entry of the same price.")
      .worth_trying(0.7, 1.1, 0.1)
      .off_at(1.0)
      .is_main()
      .is_assumed();
}

void declare_movement(Fields<Config>& fields) {
  fields
      .whole(&Config::armies_per_turn, "movement.armies_per_turn", 1, {1, kMostArmies},
             "Armies that a player may move in a week.")
      .worth_trying(1, 2);
  fields
      .whole(&Config::move_range, "movement.range", 1, {1, kLongestMove},
             "Borders that each may cross. Every step can capture or be intercepted, and a battle ends the "
             "move.")
      .worth_trying(1, 3);

  fields
      .flag(&Config::interception, "interception.enabled", true,
            "If true, an army near a mover's destination may make it fight there.")
      .off_at(false)
      .is_main();
  const auto intercepting = [](Parameter& parameter) { parameter.only_with("interception.enabled", true); };
  intercepting(
      fields.whole(&Config::interception_range, "interception.range", 1, {1, 10}, "How near, in borders.")
          .worth_trying(1, 2));
  intercepting(fields
                   .whole(&Config::start_roll_modifier, "interception.start_roll_modifier", -1, {-6, 6},
                          "Added to the interceptor's d6 for who goes first.")
                   .worth_trying(-3, 0)
                   .off_at(0));
  intercepting(
      fields.flag(&Config::intercept_any_destination, "interception.any_destination", false,
                  "If true, so can a move into the mover's own land, or to join a friend, be intercepted."));
  intercepting(fields
                   .limit(&Config::interceptions_per_round, "interception.per_round", kNoLimit, {1, 100},
                          "Interceptions that a faction may make in a week.")
                   .worth_trying(1, 2));
  intercepting(fields
                   .flag(&Config::interceptor_advances, "interception.winner_advances", false,
                         "If true, an interceptor that wins moves in and captures the territory.")
                   .off_at(false));

  fields.flag(&Config::retreat_into_origin, "retreat.into_attacker_origin", true,
              "If true, a beaten defender may withdraw to where its attacker came from.");
  fields
      .flag(&Config::retreat_captures, "retreat.captures", false,
            "If true, it captures the territory that it withdraws to.")
      .off_at(false);
  fields
      .choice(&Config::trapped, "retreat.trapped",
              {{"destroyed", Trapped::destroyed}, {"regroup", Trapped::regroup}},
              "An army with nowhere to withdraw is destroyed, or turns up in its nearest land that is "
              "clear of enemies.")
      .off_at("regroup");
}

void declare_sites(Fields<Config>& fields) {
  fields
      .whole(&Config::sites_per_type, "sites.count_per_type", 2, {0, 250},
             "Sites of each of the four kinds, put at random on neutral ground, unless your map has its own.")
      .worth_trying(0, 3)
      .off_at(0)
      .is_main();
  fields.flag(&Config::sites_cumulative, "sites.cumulative", true,
              "If false, a second site of a kind adds nothing.");
  fields.choice(&Config::site_trigger, "sites.trigger",
                {{"per_battle", SiteTrigger::per_battle}, {"per_purchase", SiteTrigger::per_purchase}},
                "A site pays once before a battle, or on each purchase and repair that matches it.");
  fields
      .whole(&Config::min_paid, "sites.min_paid", 1, kPay,
             "Points of each price that must come from the bank, whatever the sites pay.")
      .worth_trying(0, 2)
      .off_at(0);
  const auto bonus = [&fields](int Config::*member, const char* key, const char* doc) {
    fields.whole(member, key, 1, kPay, doc).worth_trying(0, 3).off_at(0);
  };
  bonus(&Config::graveyard_bonus, "sites.graveyard.bonus",
        "Free points from a Graveyard, for one undead entry.");
  bonus(&Config::farmland_bonus, "sites.farmland.bonus",
        "Free points from Farmland, for one living entry. All hirelings are living.");
  bonus(&Config::mercenary_camp_bonus, "sites.mercenary_camp.bonus",
        "Free points from a Mercenary Camp, for one Mercenary entry.");
  bonus(&Config::minion_village_bonus, "sites.minion_village.bonus",
        "Free points from a Minion Village, for one Minion entry.");
}

void declare_points(Fields<Config>& fields) {
  const auto bounty = [&fields](int Config::*member, const char* key, const char* doc) {
    fields.whole(member, key, 1, kPay, doc).worth_trying(0, 3).off_at(0);
  };
  fields.dice(&Config::victor_pay, "reinforcements.victor", "d6", "Points that a battle pays its winner.")
      .is_main();
  fields
      .dice(&Config::loser_pay, "reinforcements.loser", "d3",
            "Points that it pays the loser, or each side in a draw.")
      .is_main();
  bounty(&Config::pay_per_unit, "reinforcements.per_unit", "Points for each unit wiped out.");
  bounty(&Config::pay_per_heavy, "reinforcements.per_heavy", "Points for each heavy wrecked.");
  fields
      .flag(&Config::count_inert, "reinforcements.count_inert", false,
            "If true, a heavy that goes inert when its commander dies pays the same.")
      .off_at(false);
  bounty(&Config::objective_pay, "reinforcements.objective",
         "Points for achieving the scenario's objective.");
  fields.choice(&Config::kills, "reinforcements.kills", {{"enemy", Kills::enemy}, {"all", Kills::all}},
                "A side is paid for its own kills, or for every kill on the table.");

  fields
      .flag(&Config::recruit, "recruit.enabled", true,
            "If true, points can be spent just before a battle, on repairs and new entries.")
      .off_at(false)
      .is_main();
  const auto recruiting = [](Parameter& parameter) { parameter.only_with("recruit.enabled", true); };
  recruiting(fields.choice(&Config::recruit_away, "recruit.away",
                           {{"hirelings_only", AwayRule::hirelings_only},
                            {"anything", AwayRule::anything},
                            {"nothing", AwayRule::nothing}},
                           "What an army may buy or mend when the battle is not on its own land."));
  recruiting(fields
                 .whole(&Config::repair_cost, "recruit.repair_cost", 1, kPay,
                        "Points to restore one grunt or one row.")
                 .worth_trying(0, 4)
                 .off_at(0)
                 .is_main());
  recruiting(fields.flag(&Config::repair_away, "recruit.repair_away", false,
                         "If true, any entry can be mended anywhere."));
}

void declare_wear(Fields<Config>& fields) {
  fields
      .choice(&Config::casualties, "casualties.mode",
              {{"wear_only", Casualties::wear_only}, {"permanent", Casualties::permanent}},
              "Destroyed entries come back, apart from wear; or both sides' leave their lists, and must be "
              "bought again.")
      .is_main()
      .off_at("wear_only");
  fields
      .flag(&Config::attrition, "attrition.enabled", true,
            "If true, an army that wins carries wear into its next battle.")
      .off_at(false)
      .is_main();
  const auto wearing = [](Parameter& parameter) { parameter.only_with("attrition.enabled", true); };
  wearing(fields.choice(&Config::wearers, "attrition.applies_to",
                        {{"winner", Wearers::winner}, {"both", Wearers::both}},
                        "Who takes fresh wear from a battle."));
  wearing(fields
              .choice(&Config::on_defeat, "attrition.on_defeat",
                      {{"reset", OnDefeat::reset}, {"keep", OnDefeat::keep}},
                      "A defeat clears all of an army's old wear, or it stays until it is paid for.")
              .is_main()
              .off_at("keep"));
  wearing(fields.flag(&Config::wear_piles_up, "attrition.cumulative", true,
                      "If false, each battle's wear replaces the last one's."));
  wearing(fields
              .real(&Config::unit_threshold, "attrition.unit_threshold", 0.5, kShare,
                    "A unit is halved when no more than this share of its models survive.")
              .worth_trying(0.25, 0.75, 0.25)
              .off_at(0.0));
  wearing(fields.choice(&Config::rounding, "attrition.rounding",
                        {{"losses", Rounding::losses}, {"survivors", Rounding::survivors}},
                        "Which is rounded up: a unit of five is halved by three dead, or by two."));
  wearing(fields
              .whole(&Config::grunts_if_halved, "attrition.grunts_if_halved", 1, kWear,
                     "Grunts that a halved unit comes back without. Its leader always stays.")
              .worth_trying(0, 3)
              .off_at(0));
  wearing(fields
              .whole(&Config::grunts_if_wiped, "attrition.grunts_if_wiped", 2, kWear,
                     "The same for a unit that is wiped out.")
              .worth_trying(0, 4)
              .off_at(0)
              .is_main());
  wearing(fields
              .flag(&Config::wipe_stacks, "attrition.wipe_stacks", false,
                    "If true, a unit that is wiped out pays for being halved as well.")
              .off_at(false));
  wearing(fields
              .whole(&Config::rows_if_wrecked, "attrition.heavy_rows", 1, kWear,
                     "Rows that a wrecked heavy comes back with marked. One row is always left.")
              .worth_trying(0, 3)
              .off_at(0)
              .is_main());
  wearing(fields.flag(&Config::rows_stack, "attrition.heavy_rows_stack", true,
                      "If false, wrecking it again marks no more."));
}

void declare_battles(Fields<Config>& fields) {
  fields
      .whole(&Config::max_points, "battle.max_points", 50, kPoints,
             "The largest battle. No army may buy past it.")
      .worth_trying(25, 100, 25);
  fields
      .whole(&Config::min_points, "battle.min_points", 0, {0, kPoints.high},
             "The smallest battle. A list that cannot reach it fights short-handed.")
      .worth_trying(0, 25, 5)
      .off_at(0);
  fields.choice(
      &Config::size_rule, "battle.size_rule",
      {{"after_purchase", SizeRule::after_purchase},
       {"before_purchase", SizeRule::before_purchase},
       {"agreed", SizeRule::agreed}},
      "The smaller army sets a battle's size after both have shopped; or before, and neither may buy "
      "past that; or they agree on a size that both will buy up to, and no further.");
  fields
      .flag(
          &Config::size_ignores_wear, "battle.size_ignores_wear", true,
          "If false, a worn entry counts for its worth, to the nearest point, so the enemy fields less too.")
      .off_at(false);
  fields
      .real(&Config::first_turn_logit, "battle.first_turn_logit", 0.2, {-3, 3},
            "Added to the log-odds of the side that goes first.")
      .worth_trying(0, 0.6, 0.2)
      .off_at(0.0)
      .is_assumed();
  fields
      .real(&Config::objective_rate, "battle.objective_rate", 0.5, kShare,
            "Share of battles with an objective.")
      .worth_trying(0, 1, 0.5)
      .off_at(0.0)
      .is_assumed();
  fields
      .real(&Config::objective_to_winner, "battle.objective_to_winner", 0.8, kShare,
            "Chance that the winner achieves it, and not the loser. In a draw it is even.")
      .worth_trying(0.5, 1, 0.25);
  fields
      .real(&Config::commander_kill_rate, "battle.commander_kill_rate", 0.52, kShare,
            "Chance that the loser's commander dies, which leaves its heavies inert.")
      .worth_trying(0.25, 0.75, 0.25)
      .only_with("reinforcements.count_inert", true);
}

void declare_early_lead(Fields<Config>& fields) {
  fields
      .whole(&Config::early_weeks, "measure.early", 4, {1, kMaxRounds},
             "The early lead in sites is taken after this many weeks. It changes the measures, not play.")
      .worth_trying(2, 8, 2)
      .has_role(ParameterRole::threshold);
}

void declare_seat(Fields<Seat>& fields) {
  fields.text(&Seat::name, "name", ValueKind::text, "The faction's name; Faction 1 and so on if empty.");
  declare_skill(fields);
  fields.optional_choice(&Seat::nature, "nature", {{"living", Nature::living}, {"undead", Nature::undead}},
                         "What its own entries are; by default, drawn.");
  declare_choices(fields);
  fields
      .optional(&Seat::starting_bank, "start.bank", {0, 1e6}, "Points in its bank, in a campaign under way.")
      .has_role(ParameterRole::position);
}

const auto& declared() {
  static const Declarations<Config, Seat> declarations(
      {declare_campaign, declare_map, declare_armies, declare_movement, declare_sites, declare_points,
       declare_wear, declare_battles, declare_policy, declare_early_lead},
      declare_seat, unequal::kWarmachine,
      threshold_fields(75, 100, "A faction's worth, as a percentage of its price,"));
  return declarations;
}

}  // namespace

std::shared_ptr<const Schema> make_schema() {
  const std::shared_ptr<Schema> schema = declared().schema();
  schema->other_ways = other_ways();
  offer_attendance(*schema, {.rate = 0.85, .absent = Absence::stand_in, .stand_in_skill = std::nullopt});
  offer_map_position(*schema, kPositionLimits);
  return schema;
}

Config read_config(const Rules& rules) {
  Config config = declared().read(rules, seat_name);
  read_position_and_turnout(rules, config);
  return config;
}

}  // namespace wargauge::sand
