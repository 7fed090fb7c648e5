#include "models/campaigns/total_war/own_measures.hpp"

#include <fmt/format.h>

namespace wargauge::total_war {

std::vector<Measure> own_measures(const Config& config, int territories) {
  using enum MeasureKind;
  const std::string& first = config.seats.front().name;
  const double all_shares = kWhole * territories;
  const double homeland = all_shares / config.players;
  const Possible held = {0, all_shares, homeland};
  const Possible moved = {0, HUGE_VAL, homeland};
  const Possible gained = {-all_shares, all_shares, kWhole};
  const Possible on_map = {0, 1.0 * territories, 1};
  return {
      {"conquest_rate", "Endings", rate,
       "Share of leagues that one faction wins, by conquering all the others."},
      {"conquest_impossible_rate", "Endings", rate,
       "Share in which nobody could have: some capital was out of reach from the first week to the last."},
      {"conquest_blocked_rate", "Endings", rate,
       "Share in which some capital is out of reach in the last week."},
      {"conquest_weeks", "Endings", mean, "Length of a league that ends in conquest, in weeks.",
       Possible::between(1, config.weeks)},
      {"factions_left",
       "Endings",
       mean,
       "Factions that are unconquered at the end.",
       {1, 1.0 * config.players}},
      {"leader_map_share", "Endings", rate, "Share of the map that the leader ends with."},
      {"territories_held", "Endings", mean, "Territories that an unconquered faction Holds at the end.",
       on_map},
      {"battle_targets", "Endings", mean, "Territories in which it could then start a Battle.", on_map},
      {"games", "Games", count, "Games played in a league."},
      {"games_per_week", "Games", mean, "Games played in a week.", {0, HUGE_VAL, 1}},
      {"casual_game_rate", "Games", rate, "Share of games that are casual, and not Challenges."},
      {"raid_rate", "Games", rate, "Share of games that are Raids, and not Battles."},
      {"tied_game_rate", "Games", rate, "Share of games that are tied, before any tie-break."},
      {"battle_gain", "Games", mean,
       "Share points that the attacker gains by a Battle, less those that it loses. Its choice of target "
       "counts for much.",
       gained},
      {"raid_gain", "Games", mean, "The same for a Raid.", gained},
      {"challenges", "Games", count, "Challenges issued in a league."},
      {"unanswered_rate", "Games", rate, "Share of Challenges that nobody accepts."},
      {"no_show_rate", "Games", rate, "Share of Challenges for which someone fails to appear."},
      {"land_by_games", "Land", mean, "Share points moved by games in a league. A territory is 100.", moved},
      {"land_by_forfeits", "Land", mean, "Share points moved by forfeits.", moved},
      {"land_by_decay", "Land", mean,
       "Share points moved by decay, counting any that idle neighbours pass to and fro.", moved},
      {"land_by_conquest", "Land", mean, "Share points that pass to conquerors.", moved},
      {"unplayed_land_share", "Land", rate,
       "Of the land moved by games, forfeits and decay, the share that no game moved."},
      {"active_members",
       "Members",
       mean,
       "Members who are still playing, in an average week.",
       {0, kMostMembers, 1}},
      {"sign_ups", "Members", count, "People who join after the start."},
      {"quit_rate", "Members", rate, "Share of members who stop playing."},
      {"empty_factions",
       "Members",
       mean,
       "Factions that start with no members.",
       {0, 1.0 * config.players, 1}},
      {"lone_faction_holdings", "Members", mean,
       "Final share points of a faction that starts with one member.", held},
      {"pair_faction_holdings", "Members", mean, "The same with two.", held},
      {"lone_faction_conquered_rate", "Members", rate,
       "Chance that a faction which starts with one member is conquered."},
      {"pair_faction_conquered_rate", "Members", rate, "The same with two."},
      {"largest_faction_top_rate", "Leaders", rate,
       "Chance of finishing top, for a faction that starts with more members than any other."},
      {"best_member_top_rate", "Leaders", rate,
       "The same for the faction of the most skilful founding member."},
      {"first_conqueror_top_rate", "Leaders", rate, "The same for the first faction to conquer another."},
      {"empty_neighbour_top_rate", "Leaders", rate,
       "The same for a faction that starts with members, beside one with none."},
      {"full_neighbours_top_rate", "Leaders", rate,
       "The same for one whose neighbours all have members, in a league where some faction has none."},
      {"corner_top_rate", "Homelands", rate,
       "Chance of finishing top from a homeland that borders two others or fewer, as a grid's corners do."},
      {"edge_top_rate", "Homelands", rate, "The same from one that borders three."},
      {"centre_top_rate", "Homelands", rate, "The same from one that borders four or more."},
      {"corner_conquered_rate", "Homelands", rate, "Chance of being conquered, in a corner."},
      {"edge_conquered_rate", "Homelands", rate, "The same on an edge."},
      {"centre_conquered_rate", "Homelands", rate, "The same in the centre."},
      {"first_seat_top_rate", "The first faction", rate, fmt::format("Chance that {} finishes top.", first)},
      {"first_seat_conquered_rate", "The first faction", rate,
       fmt::format("Chance that {} is conquered.", first)},
      {"first_seat_holdings", "The first faction", mean,
       fmt::format("Share points that {} ends with.", first), held},
  };
}

}  // namespace wargauge::total_war
