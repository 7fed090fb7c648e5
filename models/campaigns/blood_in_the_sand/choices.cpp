// The choices that the rules leave to the players, and the other ways in which a club might play.
#include "models/campaigns/blood_in_the_sand/config.hpp"

namespace wargauge::sand {
namespace {

constexpr Range kCondition = {0, 2};
constexpr Range kWeeks = {0, kMaxRounds};
constexpr Range kLandWorth = {0, 5};
constexpr Range kRatio = {0, 10};
constexpr Range kReserve = {0, 1000};

template <class Meaning>
struct Option {
  const char* name;
  Meaning meaning;
  const char* deed;
};

// In each list, the first is the general key's default.

constexpr auto kMoves = std::to_array<Option<MovePolicy>>({
    {"expand", MovePolicy::expand, "makes for neutral sites before the nearest empty land"},
    {"aggressive", MovePolicy::aggressive, "hunts enemy armies"},
    {"turtle", MovePolicy::turtle, "holds only the starting land"},
    {"random", MovePolicy::random, "moves at random"},
    {"opportunist", MovePolicy::opportunist, "weighs each move's land against its risk"},
});

constexpr auto kTargets = std::to_array<Option<Target>>({
    {"nobody", Target::nobody, "takes land from anyone alike"},
    {"leader", Target::leader, "picks on the rival with the most land"},
    {"weakest", Target::weakest, "picks on the rival with the least land"},
});

constexpr auto kAttacks = std::to_array<Option<AttackPolicy>>({
    {"always", AttackPolicy::always, "is willing to attack any army"},
    {"if_favoured", AttackPolicy::if_favoured, "attacks an army only when favoured"},
    {"never", AttackPolicy::never, "never attacks an army"},
});

constexpr auto kIntercepts = std::to_array<Option<InterceptPolicy>>({
    {"if_favoured", InterceptPolicy::if_favoured, "intercepts only when favoured"},
    {"always", InterceptPolicy::always, "intercepts at every chance"},
    {"never", InterceptPolicy::never, "never intercepts"},
    {"spare_underdogs", InterceptPolicy::spare_underdogs,
     "intercepts anyone but a rival who is taking land from a larger one"},
});

constexpr auto kWithdrawals = std::to_array<Option<WithdrawPolicy>>({
    {"anywhere", WithdrawPolicy::anywhere, "withdraws in any direction"},
    {"forward", WithdrawPolicy::forward, "withdraws to where there is most land to take"},
});

constexpr auto kThrows = std::to_array<Option<bool>>({
    {"true", true, "is willing to concede when attacked"},
    {"false", false, "never concedes when attacked"},
});

constexpr auto kSizes = std::to_array<Option<SizePolicy>>({
    {"largest", SizePolicy::largest, "agrees to as large a battle as both can afford"},
    {"smallest", SizePolicy::smallest, "refuses any battle larger than the smaller list"},
});

constexpr auto kSpends = std::to_array<Option<SpendPolicy>>({
    {"repair_first", SpendPolicy::repair_first, "mends before buying"},
    {"grow", SpendPolicy::grow, "mends only when there is no room to buy"},
    {"hoard", SpendPolicy::hoard, "never spends a point"},
});

constexpr auto kMends = std::to_array<Option<MendPolicy>>({
    {"heavies_first", MendPolicy::heavies_first, "mends heavies before units"},
    {"units_first", MendPolicy::units_first, "mends units before heavies"},
    {"heavies_only", MendPolicy::heavies_only, "never mends a unit"},
});

constexpr auto kBuys = std::to_array<Option<BuyPolicy>>({
    {"save_up", BuyPolicy::save_up, "saves up for what the list most lacks"},
    {"fill_gaps", BuyPolicy::fill_gaps, "fills a list's gaps with whatever is affordable"},
    {"solos", BuyPolicy::solos, "buys nothing but solos"},
});

constexpr auto kHires = std::to_array<Option<HirePolicy>>({
    {"if_better", HirePolicy::if_better, "prefers loyal troops unless hirelings are better value"},
    {"always", HirePolicy::always, "prefers hirelings even at home"},
    {"never", HirePolicy::never, "never takes on a hireling"},
});

constexpr auto kHirelings = std::to_array<Option<Hirelings>>({
    {"mercenaries", Hirelings::mercenaries, "hires Mercenaries"},
    {"minions", Hirelings::minions, "hires Minions"},
});

template <class Meaning, std::size_t kCount>
std::vector<std::pair<std::string, Meaning>> by_name(const std::array<Option<Meaning>, kCount>& options) {
  std::vector<std::pair<std::string, Meaning>> named;
  named.reserve(kCount);
  for (const Option<Meaning>& option : options) named.emplace_back(option.name, option.meaning);
  return named;
}

std::string own_doc(const std::string& key) { return "Its own `policy." + key + "`."; }

template <class Meaning, std::size_t kCount>
void own_option(Fields<Seat>& fields, std::optional<Meaning> Seat::*member, const std::string& key,
                const std::array<Option<Meaning>, kCount>& options) {
  Parameter& parameter = fields.optional_choice(member, key, by_name(options), own_doc(key));
  for (const Option<Meaning>& option : options) parameter.chosen(std::string(option.name), option.deed);
}

template <class Number>
Parameter& own_number(Fields<Seat>& fields, std::optional<Number> Seat::*member, const std::string& key,
                      Range valid) {
  return fields.optional(member, key, valid, own_doc(key));
}

void declare_moving(Fields<Config>& fields) {
  fields
      .choice(&Config::move, "policy.move", by_name(kMoves),
              "Where players move: to sites and land; at enemy armies; only to hold their starting land; "
              "anywhere; or where the land is best for the risk, unless they want a battle.")
      .is_main();
  fields
      .whole(&Config::patience, "policy.patience", 2, kWeeks,
             "An opportunist looks for a battle this many weeks after its last one.")
      .worth_trying(0, 4)
      .is_assumed();
  fields
      .whole(&Config::closing_weeks, "policy.closing_weeks", 6, kWeeks,
             "For this many weeks at the end, an opportunist plays for land alone, and not for battles or "
             "sites.")
      .worth_trying(0, 12, 3)
      .is_assumed();
  fields
      .real(&Config::site_worth, "policy.site_worth", 1, kLandWorth,
            "To a mover, a site is worth this many territories, on top of its own.")
      .worth_trying(0, 2, 0.5)
      .is_assumed();
  fields.choice(&Config::target, "policy.target", by_name(kTargets),
                "Whom players pick on: nobody, or the rival with the most land, or with the least.");
  fields
      .real(&Config::target_worth, "policy.target_worth", 0.5, kLandWorth,
            "What each of that rival's territories is worth to a mover, on top of itself.")
      .worth_trying(0, 2, 0.5)
      .is_assumed();
  fields.choice(
      &Config::withdraw, "policy.withdraw", by_name(kWithdrawals),
      "Where the rules leave a beaten defender a choice, it goes anywhere, or beside the most land that "
      "is not its own.");
}

void declare_fighting(Fields<Config>& fields) {
  fields.choice(&Config::attack, "policy.attack", by_name(kAttacks),
                "When players are willing to attack an army. Any move may still be intercepted.");
  fields
      .choice(&Config::intercept, "policy.intercept", by_name(kIntercepts),
              "When they intercept. To spare underdogs is to do so always, unless the mover is taking land "
              "from a "
              "third faction that has more.")
      .only_with("interception.enabled", true);
  fields
      .real(&Config::favoured_at, "policy.favoured_at", 1, kRatio,
            "For `if_favoured`, an army's list must be worth at least this many times the enemy's.")
      .worth_trying(0.8, 1.2, 0.1)
      .is_assumed();
  fields
      .real(&Config::throw_below, "policy.throw_below", 0, kCondition,
            "An army that is worth less than this share of its price, once it has shopped, concedes, with no "
            "casualties. Above 1, it always does.")
      .worth_trying(0, 1, 0.1)
      .off_at(0.0)
      .is_assumed();
  fields.flag(&Config::throw_in_defence, "policy.throw_in_defence", true,
              "If false, an army that is attacked fights, however worn: only battles that cost no ground are "
              "thrown.");
  fields
      .choice(&Config::size, "policy.size", by_name(kSizes),
              "Players agree to as large a battle as they can buy up to, or to none larger than the smaller "
              "list.")
      .only_with("battle.size_rule", "agreed");
}

void declare_spending(Fields<Config>& fields) {
  const auto recruiting = [](Parameter& parameter) { parameter.only_with("recruit.enabled", true); };
  recruiting(
      fields.choice(&Config::spend, "policy.spend", by_name(kSpends),
                    "They mend and then buy; buy, and mend only when the army is full; or never spend."));
  recruiting(
      fields.choice(&Config::mend, "policy.mend", by_name(kMends), "What they mend, and in which order."));
  recruiting(
      fields.choice(&Config::buy, "policy.buy", by_name(kBuys),
                    "They save up for what a list most lacks of the standard one; or first bring it back to "
                    "its starting points with whatever they can afford; or buy only solos."));
  recruiting(fields
                 .whole(&Config::reserve, "policy.reserve", 0, kReserve,
                        "Points that they keep in the bank for repairs, and never spend on new entries.")
                 .worth_trying(0, 20, 5)
                 .is_assumed());
  recruiting(
      fields.choice(&Config::hire, "policy.hire", by_name(kHires),
                    "They take hirelings that are better value than their own troops, or all that is on "
                    "sale, unless those would weaken the army; or whenever they can; or never."));
  recruiting(
      fields.optional_choice(&Config::hires, "policy.hires", by_name(kHirelings),
                             "Whom they hire; by default, drawn so that half of the factions hire each."));
}

}  // namespace

void declare_policy(Fields<Config>& fields) {
  declare_moving(fields);
  declare_fighting(fields);
  declare_spending(fields);
}

void declare_choices(Fields<Seat>& fields) {
  own_option(fields, &Seat::move, "move", kMoves);
  own_number(fields, &Seat::patience, "patience", kWeeks)
      .worth_trying(0, 4, 4)
      .chosen("waits {} weeks after a battle before looking for another")
      .chosen(0, "looks for a battle with every move until the closing weeks")
      .chosen(1, "looks for a battle in every week that has not yet brought one")
      .chosen(kMaxRounds, "never goes looking for a battle");
  own_number(fields, &Seat::closing_weeks, "closing_weeks", kWeeks)
      .worth_trying(0, 12, 12)
      .chosen("plays for land alone in the last {} weeks")
      .chosen(0, "plays the last weeks like any others");
  own_number(fields, &Seat::site_worth, "site_worth", kLandWorth)
      .worth_trying(0, 2, 2)
      .chosen("values a site at {} more territories")
      .chosen(0.0, "ignores sites");
  own_option(fields, &Seat::target, "target", kTargets);
  own_number(fields, &Seat::target_worth, "target_worth", kLandWorth)
      .worth_trying(0.25, 2, 1.75)
      .chosen("values a chosen rival's territories at {} more each");
  own_option(fields, &Seat::withdraw, "withdraw", kWithdrawals);

  own_option(fields, &Seat::attack, "attack", kAttacks);
  own_option(fields, &Seat::intercept, "intercept", kIntercepts);
  own_number(fields, &Seat::favoured_at, "favoured_at", kRatio)
      .worth_trying(0.8, 1.2, 0.4)
      .chosen("feels favoured with {} times the enemy's worth");
  own_number(fields, &Seat::throw_below, "throw_below", kCondition)
      .worth_trying(0.8, 1, 0.1)
      .chosen("concedes with an army worth under {} of its price")
      .chosen(0.0, "never concedes")
      .chosen(1.0, "concedes with an army that is worn at all");
  own_option(fields, &Seat::throw_in_defence, "throw_in_defence", kThrows);
  own_option(fields, &Seat::size, "size", kSizes);

  own_option(fields, &Seat::spend, "spend", kSpends);
  own_option(fields, &Seat::mend, "mend", kMends);
  own_option(fields, &Seat::buy, "buy", kBuys);
  own_number(fields, &Seat::reserve, "reserve", kReserve)
      .worth_trying(0, 15, 15)
      .chosen("keeps {} points back for repairs")
      .chosen(0, "keeps nothing back for repairs");
  own_option(fields, &Seat::hire, "hire", kHires);
  own_option(fields, &Seat::hires, "hires", kHirelings);
}

std::vector<OtherWay> other_ways() {
  using namespace std::string_literals;
  const std::string play = "how the players play";
  const std::string losses = "how casualties are read";
  const std::string size = "how a battle's size is set";
  return {
      {play, "if players hunt each other's armies", {{"policy.move", "aggressive"s}}},
      {play,
       "if players go for empty land, and intercept only when favoured",
       {{"policy.move", "expand"s}, {"policy.intercept", "if_favoured"s}}},
      {losses, "if casualties are permanent", {{"casualties.mode", "permanent"s}}},
      {losses, "if casualties come back", {{"casualties.mode", "wear_only"s}}},
      {losses,
       "if casualties are permanent and a list under 25 points fights short-handed",
       {{"casualties.mode", "permanent"s}, {"battle.min_points", std::int64_t{25}}}},
      {size, "if purchases stop at an agreed size", {{"battle.size_rule", "agreed"s}}},
      {size, "if armies may buy past a battle's size", {{"battle.size_rule", "after_purchase"s}}},
      {size, "if the smaller list sets the size before shopping", {{"battle.size_rule", "before_purchase"s}}},
  };
}

}  // namespace wargauge::sand
