// The parameters of members' choices: a general key for all factions, and each faction's own.
#include <fmt/format.h>

#include "models/campaigns/total_war/parameters.hpp"

namespace wargauge::total_war {
namespace {

template <class Meaning>
struct Option {
  const char* name;
  Meaning meaning;
  const char* deed;
};

// It is `policy.KEY` for all, and `KEY` for one faction. The first option is the general default.
template <class Meaning>
struct Choice {
  const char* key;
  Meaning Habits::*general;
  std::optional<Meaning> OwnHabits::*own;
  const char* doc;
  std::vector<Option<Meaning>> options;

  std::vector<std::pair<std::string, Meaning>> names() const {
    std::vector<std::pair<std::string, Meaning>> all;
    all.reserve(options.size());
    for (const Option<Meaning>& option : options) all.emplace_back(option.name, option.meaning);
    return all;
  }
};

Choice<Policy> target_choice() {
  using enum Policy;
  return {"target",
          &Habits::policy,
          &OwnHabits::policy,
          "How members choose their attacks.",
          {{"frontier", frontier, "attacks where the enemy's share is smallest"},
           {"capital_rush", capital_rush, "goes for capitals"},
           {"raider", raider, "raids where there is least to lose"},
           {"forfeit_farmer", forfeit_farmer, "farms forfeits"},
           {"refuser", refuser, "declines every casual game"},
           {"random", random, "attacks at random"},
           {"shrewd", shrewd, "works towards a capital without wasting games on scraps"}}};
}

template <class Visit>
void visit_attack_choices(const Visit& visit) {
  visit(target_choice());
  visit(Choice<Attacks>{
      "attacks",
      &Habits::attacks,
      &OwnHabits::attacks,
      "Whether members attack, or only defend.",
      {{"when_able", Attacks::when_able, "attacks when able"}, {"never", Attacks::never, "never attacks"}}});
  visit(Choice<Kind>{"kind",
                     &Habits::kind,
                     &OwnHabits::kind,
                     "The kind of attack that they make if they can.",
                     {{"by_target", Kind::by_target, "fights a Battle or a Raid as the target suits"},
                      {"battle", Kind::battle, "fights Battles rather than Raids"},
                      {"raid", Kind::raid, "raids rather than fighting Battles"}}});
  visit(Choice<Victim>{"picks_on",
                       &Habits::picks_on,
                       &OwnHabits::picks_on,
                       "Whom they seek out, for casual games and Challenges, by land on the published map.",
                       {{"anyone", Victim::anyone, "takes no heed of the standings in picking opponents"},
                        {"weakest", Victim::weakest, "picks on the faction with least land"},
                        {"leader", Victim::leader, "picks on the faction with most land"}}});
  visit(Choice<Origin>{"starts_from",
                       &Habits::starts_from,
                       &OwnHabits::starts_from,
                       "An attack from next door or afar starts where their share is largest, or smallest.",
                       {{"strongest", Origin::strongest, "attacks from their largest share"},
                        {"weakest", Origin::weakest, "attacks from their smallest share"}}});
  visit(Choice<Size>{"casual_size",
                     &Habits::casual_size,
                     &OwnHabits::casual_size,
                     "The size of their casual attacks. The usual one is drawn by `game.size_weights`.",
                     {{"usual", Size::usual, "attacks in casual games of the usual sizes"},
                      {"largest", Size::largest, "attacks in casual games of the largest size"},
                      {"smallest", Size::smallest, "attacks in casual games of the smallest size"}}});
  visit(Choice<Size>{"challenge_size",
                     &Habits::challenge_size,
                     &OwnHabits::challenge_size,
                     "The size of their Challenges, likewise. A forfeit farmer's usual one is the largest.",
                     {{"usual", Size::usual, "issues Challenges of the usual sizes"},
                      {"largest", Size::largest, "issues Challenges of the largest size"},
                      {"smallest", Size::smallest, "issues Challenges of the smallest size"}}});
}

template <class Visit>
void visit_table_choices(const Visit& visit) {
  visit(Choice<Terms>{
      "terms",
      &Habits::terms,
      &OwnHabits::terms,
      "The casual games that they agree to: any attack, or an even one, in which the attacker risks the "
      "whole "
      "stake. The stricter member's terms bind both. Any but the first are agreed before the toss for roles.",
      {{"any", Terms::any, "agrees to any casual attack"},
       {"even_if_possible", Terms::even_if_possible,
        "asks for even stakes in casual games where the map allows"},
       {"even_only", Terms::even_only, "plays casual games only for even stakes"}}});
  visit(Choice<Scenario>{
      "scenario",
      &Habits::scenario,
      &OwnHabits::scenario,
      "Whether they agree to a scenario. It is fair if its bonus adds no more to what they can lose than to "
      "what they can win.",
      {{"agrees", Scenario::agrees, "agrees to any scenario"},
       {"when_fair", Scenario::when_fair, "refuses a scenario whose bonus favours the opponent"},
       {"never", Scenario::never, "refuses every scenario"}}});
  visit(Choice<Throws>{"throws",
                       &Habits::throws,
                       &OwnHabits::throws,
                       "The games that they lose on purpose. If both would, the game is played out.",
                       {{"never", Throws::never, "never throws a game"},
                        {"when_leading", Throws::when_leading, "throws games while in the lead"},
                        {"to_leader", Throws::to_leader, "throws games to the leader"},
                        {"always", Throws::always, "throws every game"}}});
  visit(
      Choice<Withdraws>{"withdraws",
                        &Habits::withdraws,
                        &OwnHabits::withdraws,
                        "Whether they give up a Challenge of their own so as to defend, if the rules allow.",
                        {{"to_defend", Withdraws::to_defend, "withdraws a Challenge so as to defend"},
                         {"never", Withdraws::never, "keeps a Challenge rather than defend"}}});
  visit(
      Choice<Penalty>{"takes_penalty",
                      &Habits::takes_penalty,
                      &OwnHabits::takes_penalty,
                      "Where they first take an absent challenger's penalty, if the rules allow.",
                      {{"capital", Penalty::capital, "takes an absent challenger's penalty from the capital"},
                       {"elsewhere", Penalty::elsewhere, "spares an absent challenger's capital"}}});
}

template <class Visit>
void visit_choices(const Visit& visit) {
  visit_attack_choices(visit);
  visit_table_choices(visit);
}

std::string own_doc(std::string_view general_key) { return fmt::format("Their own `{}`.", general_key); }

void declare_own_rates(Fields<Seat>& fields) {
  const auto rate = [&fields](std::optional<double> Seat::*member, const char* section,
                              const char* key) -> Parameter& {
    return fields.optional(member, key, kChance, own_doc(fmt::format("{}.{}", section, key)));
  };
  rate(&Seat::consent_rate, "casual", "consent_rate")
      .worth_trying(0, 1)
      .chosen(0.0, "never agrees to defend in a casual game")
      .chosen(1.0, "never turns down a casual game on its terms")
      .chosen("agrees to a casual game with a chance of {}");
  rate(&Seat::issue_rate, "challenge", "issue_rate")
      .worth_trying(0, 1)
      .chosen(0.0, "issues no Challenges except as a forfeit farmer")
      .chosen(0.15, "seldom issues a Challenge")
      .chosen(1.0, "issues every Challenge that it can")
      .chosen("issues each Challenge with a chance of {}");
  rate(&Seat::accept_rate, "challenge", "accept_rate")
      .worth_trying(0, 1, 0.5)
      .chosen(0.0, "ignores Challenges")
      .chosen(1.0, "accepts every Challenge that it can")
      .chosen("is willing to answer a Challenge with a chance of {}");
  rate(&Seat::volunteer_rate, "challenge", "volunteer_rate")
      .worth_trying(0, 1)
      .chosen(0.0, "never volunteers for Challenges past the quota")
      .chosen(1.0, "volunteers for Challenges past the quota")
      .chosen("volunteers for a Challenge past the quota with a chance of {}");
}

}  // namespace

std::vector<std::pair<std::string, Policy>> policies() { return target_choice().names(); }

void declare_habits(Fields<Config>& fields) {
  visit_choices([&fields]<class Meaning>(const Choice<Meaning>& choice) {
    Parameter& parameter = fields.choice<Meaning>(choice.general, fmt::format("policy.{}", choice.key),
                                                  choice.names(), choice.doc);
    if constexpr (std::is_same_v<Meaning, Policy>) {
      parameter.is_main();
    } else {
      parameter.is_assumed();
    }
  });
  fields
      .whole(&Config::least_prize, "policy.least_prize", 1, {1, kWhole},
             "A frontier or shrewd attack passes over a defender's shares that are smaller than this, if it "
             "can.")
      .worth_trying(1, 10, 9)
      .off_at(1)
      .is_assumed();
  fields
      .whole(&Config::guards_capital, "policy.guards_capital", 0, {0, kWhole},
             "With this share of their capital or less, members agree to no casual attack on it.")
      .worth_trying(0, kWhole, 50)
      .off_at(0)
      .is_assumed();
  fields
      .whole(&Config::sits_on_lead, "policy.sits_on_lead", 0, {0, kMaxRounds},
             "For this many weeks at the end, the leading faction's members play no casual games.")
      .worth_trying(0, 6, 3)
      .off_at(0)
      .is_assumed();
}

void declare_own_habits(Fields<Seat>& fields) {
  visit_choices([&fields]<class Meaning>(const Choice<Meaning>& choice) {
    Parameter& parameter = fields.optional_choice<Meaning>(choice.own, choice.key, choice.names(),
                                                           own_doc(fmt::format("policy.{}", choice.key)));
    for (const Option<Meaning>& option : choice.options)
      parameter.chosen(std::string(option.name), option.deed);
  });
  fields.optional<int>(&Seat::least_prize, "least_prize", {1, kWhole}, own_doc("policy.least_prize"))
      .worth_trying(1, 10, 9)
      .chosen(std::int64_t{1}, "thinks no share too small to attack")
      .chosen("passes over shares of under {}");
  fields.optional<int>(&Seat::guards_capital, "guards_capital", {0, kWhole}, own_doc("policy.guards_capital"))
      .worth_trying(0, kWhole, 50)
      .chosen(std::int64_t{0}, "always lets the capital be attacked in casual games")
      .chosen(std::int64_t{kWhole}, "never lets the capital be attacked in a casual game")
      .chosen("keeps casual games off the capital once it is down to {}");
  fields.optional<int>(&Seat::sits_on_lead, "sits_on_lead", {0, kMaxRounds}, own_doc("policy.sits_on_lead"))
      .worth_trying(0, 6, 6)
      .chosen(std::int64_t{0}, "plays on when leading")
      .chosen("declines casual games if leading in the last {} weeks");
  declare_own_rates(fields);
}

Habits habits_with(Habits habits, const OwnHabits& own) {
  const auto take = [](auto& habit, const auto& exception) { habit = exception.value_or(habit); };
  visit_choices([&](const auto& choice) { take(habits.*choice.general, own.*choice.own); });
  take(habits.least_prize, own.least_prize);
  take(habits.guards_capital, own.guards_capital);
  take(habits.sits_on_lead, own.sits_on_lead);
  take(habits.consent_rate, own.consent_rate);
  take(habits.issue_rate, own.issue_rate);
  take(habits.accept_rate, own.accept_rate);
  take(habits.volunteer_rate, own.volunteer_rate);
  return habits;
}

std::vector<OtherWay> other_ways() {
  using namespace std::string_literals;
  const std::string play = "how the players play";
  const std::string capitals = "who is safe from Raids in a capital";
  const std::string raiders = "what a beaten raider pays";
  const std::string penalties = "whether a forfeit can take a capital";
  return {
      {play, "if members go for capitals", {{"policy.target", "capital_rush"s}, {"policy.terms", "any"s}}},
      {play,
       "if members fight over their borders, and seldom challenge",
       {{"policy.target", "frontier"s},
        {"policy.least_prize", std::int64_t{10}},
        {"policy.terms", "any"s},
        {"policy.scenario", "agrees"s},
        {"policy.challenge_size", "usual"s},
        {"challenge.issue_rate", 0.15}}},
      {play,
       "if members raid, and let themselves be raided",
       {{"policy.target", "raider"s}, {"policy.terms", "any"s}, {"policy.scenario", "agrees"s}}},
      {capitals, "if nobody can be raided in a capital", {{"raid.capital_shields", "everyone"s}}},
      {capitals, "if a capital's occupiers can be raided", {{"raid.capital_shields", "owner"s}}},
      {raiders, "if a beaten raider pays from the origin", {{"raid.defender_overflow", true}}},
      {raiders, "if a beaten raider pays only from the target", {{"raid.defender_overflow", false}}},
      {penalties, "if an absent challenger can lose the capital", {{"forfeit.can_take_capital", true}}},
      {penalties, "if an absent challenger's capital is safe", {{"forfeit.can_take_capital", false}}},
  };
}

}  // namespace wargauge::total_war
