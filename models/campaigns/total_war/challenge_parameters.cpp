// The parameters of Challenges and forfeits.
#include "models/campaigns/total_war/parameters.hpp"

namespace wargauge::total_war {

void declare_challenges(Fields<Config>& fields) {
  fields
      .flag(&Config::challenges, "challenge.enabled", true,
            "If true, a member may name an attack that a faction must answer or forfeit.")
      .off_at(false)
      .is_main();
  const auto rule = [](Parameter& parameter) { parameter.only_with("challenge.enabled", true); };
  rule(
      fields
          .limit(&Config::challenge_max_points, "challenge.max_points", 35, kPoints, "The largest Challenge.")
          .worth_trying(25, 50, 25));
  rule(fields
           .whole(&Config::challenges_per_player, "challenge.per_player", 1, {1, 10},
                  "Challenges that a member may issue in a week.")
           .worth_trying(1, 3));
  rule(fields
           .limit(&Config::challenges_per_defender, "challenge.per_defending_player", 1, {1, 10},
                  "Challenges that a faction can be sent in a week, for each of its members; at least one in "
                  "all.")
           .worth_trying(1, 3));
  rule(fields
           .whole(&Config::min_target_players, "challenge.min_target_players", 2, kMembers,
                  "A faction with fewer members cannot be challenged.")
           .worth_trying(0, 3)
           .off_at(0)
           .is_main());
  rule(fields.flag(&Config::count_idle_players, "challenge.count_idle_players", true,
                   "If true, members who have stopped playing count for those two rules."));
  rule(fields
           .whole(&Config::challenge_delay, "challenge.delay_weeks", 1, {0, 8},
                  "Weeks from a Challenge to its game.")
           .worth_trying(0, 2)
           .off_at(0));
  rule(fields.flag(
      &Config::can_withdraw, "challenge.can_withdraw", true,
      "If true, a member may withdraw an unanswered Challenge, so as to defend against another."));
  rule(fields.flag(&Config::challenger_can_defend, "challenge.challenger_can_defend", false,
                   "If true, a member may play their own Challenge and defend against another in one week."));
  rule(fields
           .limit(&Config::defences_per_player, "challenge.defences_per_player", 1, {1, 10},
                  "Challenges that a member can defend against in a week.")
           .worth_trying(1, 3));
  rule(fields
           .real(&Config::issue_rate, "challenge.issue_rate", 0.15, kChance,
                 "Chance that a member issues each Challenge allowed.")
           .worth_trying(0, 0.6, 0.15)
           .off_at(0.0)
           .is_main()
           .is_assumed());
  rule(fields
           .flag(&Config::challenges_within_attendance, "challenge.within_attendance", false,
                 "If true, that chance is at most the member's attendance: nobody challenges more often than "
                 "they can come.")
           .is_assumed());
  rule(fields
           .real(&Config::accept_rate, "challenge.accept_rate", 0.7, kChance,
                 "Chance that each free member of the faction challenged is willing to defend.")
           .worth_trying(0.4, 1, 0.3));
  rule(fields
           .real(&Config::absent_rate, "challenge.absent_rate", 0.05, kChance,
                 "Chance that each of the two then fails to appear.")
           .worth_trying(0, 0.2, 0.05)
           .off_at(0.0)
           .is_assumed());
  rule(fields
           .real(&Config::volunteer_rate, "challenge.volunteer_rate", 0, kChance,
                 "Chance that a faction which has had its week's Challenges finds a volunteer for one more.")
           .worth_trying(0, 1, 0.5)
           .off_at(0.0)
           .is_assumed());

  rule(fields
           .whole(&Config::forfeit_unanswered, "forfeit.unanswered", 1, kStakes,
                  "Stakes that a faction pays if nobody accepts.")
           .worth_trying(0, 2)
           .off_at(0)
           .is_main());
  rule(fields
           .whole(&Config::forfeit_defender_absent, "forfeit.defender_absent", 2, kStakes,
                  "Stakes that it pays if its defender fails to appear.")
           .worth_trying(0, 3)
           .off_at(0));
  rule(fields
           .whole(&Config::forfeit_challenger_absent, "forfeit.challenger_absent", 2, kStakes,
                  "Stakes that an absent challenger's faction pays, from wherever the defender likes.")
           .worth_trying(0, 3)
           .off_at(0));
  rule(fields
           .flag(&Config::forfeit_takes_capital, "forfeit.can_take_capital", true,
                 "If true, that may be its capital.")
           .off_at(false));
  rule(fields
           .flag(&Config::forfeit_includes_bonus, "forfeit.includes_bonus", false,
                 "If true, a forfeit includes the bonus of the scenario that would have been played.")
           .off_at(false));
  rule(fields
           .real(&Config::excused_rate, "forfeit.excused_rate", 0.25, kChance,
                 "Chance that the organiser excuses an absence as an emergency.")
           .worth_trying(0, 1, 0.25)
           .off_at(0.0)
           .is_assumed());
  rule(fields
           .real(&Config::excused_multiplier, "forfeit.excused_multiplier", 0, kChance,
                 "The share of the penalty that is then still paid.")
           .worth_trying(0, 1, 0.5));
}

}  // namespace wargauge::total_war
