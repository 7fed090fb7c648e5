#include "models/campaigns/warmaster/doctrine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sim/fields.hpp"

namespace wargauge::warmaster {
namespace {

constexpr const char* kPolicy = "policy.";
constexpr const char* kAsPolicySays = "default";
constexpr Range kRatio = {0, 100};
constexpr Range kTroops = {0, 100'000};

void declare_strategy(Fields<Doctrine>& fields) {
  using enum Strategy;
  fields
      .choice(&Doctrine::strategy, "strategy",
              {{"balanced", balanced},
               {"rush", rush},
               {"expand", expand},
               {"turtle", turtle},
               {"harass", harass},
               {"random", random}},
              "How both sides play, unless a side has its own strategy.")
      .is_main()
      .chosen("balanced", "plays the balanced strategy")
      .chosen("rush", "rushes at the enemy with every army that dares, and ignores the mines")
      .chosen("expand", "claims plain land as well as mines")
      .chosen("turtle", "stays at home and builds walls")
      .chosen("harass", "keeps two tiny armies to pin large ones")
      .chosen("random", "plays at random");
}

void declare_daring(Fields<Doctrine>& fields) {
  fields
      .real(&Doctrine::fight_ratio, "fight_ratio", 0.9, kRatio,
            "An army fights if it has this many points for each that it thinks the enemy has.")
      .worth_trying(0.6, 1.5, 0.3)
      .chosen("fights with {} times the enemy's points or more");
  fields
      .real(&Doctrine::assault_ratio, "assault_ratio", 1.5, kRatio,
            "The same for an assault, with the walls counted in.")
      .worth_trying(1, 3, 0.5)
      .only_with("siege.assault_allowed", true)
      .chosen("assaults with {} times the defenders' strength or more")
      .chosen(1.0, "assaults at even odds");
  fields
      .real(&Doctrine::attack_margin, "attack_margin", 1, {0.1, 100},
            "Multiplies the points that an army wants before it goes looking for a fight.")
      .worth_trying(1, 1.8, 0.4)
      .chosen("wants {} times as many points to start a fight as to accept one")
      .chosen(1.0, "is as ready to start a fight as to accept one");
  fields
      .flag(&Doctrine::wary, "wary", false,
            "If true, an army that marches on a settlement reckons with every enemy in reach, and not just "
            "the strongest.")
      .chosen(true, "reckons with every enemy army in reach before marching on a settlement")
      .chosen(false, "marches on a settlement with an eye to its strongest defender only");
}

void declare_aims(Fields<Doctrine>& fields) {
  fields
      .choice(&Doctrine::ventures, "ventures",
              {{"anywhere", Ventures::anywhere}, {"neutral", Ventures::neutral}, {"home", Ventures::home}},
              "A side takes any land; or declines to attack, and takes only neutral land; or takes none. It "
              "always fights for what it began with.")
      .chosen("anywhere", "carries the war to the enemy")
      .chosen("neutral", "declines to attack, and takes only neutral land")
      .chosen("home", "declines to attack, and takes no new land");
  fields
      .choice(&Doctrine::targets, "targets", {{"nearest", Targets::nearest}, {"weakest", Targets::weakest}},
              "An army goes for the nearest settlement and the largest army that it dares, or for the "
              "weakest of each.")
      .chosen("nearest", "goes for the nearest settlement")
      .chosen("weakest", "picks on the weakest army or settlement");
  fields
      .whole(&Doctrine::land_worth, "land_worth", 0, kTroops,
             "The points that a side would give for a province, beyond what it pays.")
      .worth_trying(0, 250, 250)
      .chosen("gives up to {} points for a plain province")
      .chosen(0, "values land only for its taxes");
  fields
      .whole(&Doctrine::endgame, "endgame", 0, {0, 1000},
             "In this many last years a side plays for the time-out: it races for plain land while "
             "settlements are "
             "level, drops its attack margin if it is losing near the end, and stays out in the last Winter.")
      .worth_trying(0, 9, 3)
      .chosen("plays for the time-out in the last {} years")
      .chosen(0, "takes no notice of the time-out");
}

void declare_home(Fields<Doctrine>& fields) {
  fields
      .flag(&Doctrine::looks_back, "looks_back", true,
            "If false, any army may advance: none guards a threatened settlement, or stops for mines or "
            "plain land.")
      .chosen(true, "guards threatened settlements, and claims mines")
      .chosen(false, "neither guards threatened settlements nor stops for mines or plain land");
  fields
      .whole(&Doctrine::garrison, "garrison", 0, kTroops,
             "Points that a side keeps as a garrison in each settlement, as far as its army limit allows.")
      .worth_trying(0, 300, 150)
      .chosen("keeps garrisons of {} points at home")
      .chosen(0, "keeps no garrisons");
  fields
      .flag(&Doctrine::winter_quarters, "winter_quarters", true,
            "If true, armies head for shelter in Autumn.")
      .chosen(true, "heads for shelter in Autumn")
      .chosen(false, "campaigns through the Winter");
}

void declare_ruses(Fields<Doctrine>& fields) {
  fields
      .choice(&Doctrine::moves_first, "moves_first",
              {{"largest", MarchingOrder::largest}, {"smallest", MarchingOrder::smallest}},
              "Which armies a side moves first. With the smallest, its large ones see what the enemy does.")
      .chosen("largest", "moves the largest army first")
      .chosen("smallest", "moves small armies first, to see what the enemy does");
  fields
      .whole(&Doctrine::raiders, "raiders", 0, {0, 99},
             "Tiny armies that a side keeps, to pin large ones and besiege empty settlements.")
      .worth_trying(0, 2)
      .chosen("keeps {} tiny armies to pin large ones")
      .chosen(0, "keeps no tiny armies")
      .chosen(1, "keeps a tiny army to pin large ones");
  fields
      .whole(&Doctrine::raider_points, "raider_points", 50, {1, kTroops.high},
             "Points in each of those tiny armies, rounded up to whole Talents.")
      .worth_trying(50, 450, 100)
      .chosen("gives any raiding army {} points");
}

void declare_spending(Fields<Doctrine>& fields) {
  fields
      .flag(&Doctrine::buys_train, "buys_train", true,
            "If false, both sides do without a Supply Train, whatever their own settings.")
      .chosen(true, "is willing to buy a Supply Train")
      .chosen(false, "does without a Supply Train");
  fields
      .real(&Doctrine::train_lead, "train_lead", 0, kRatio,
            "A side buys a Supply Train only with this many points for each that it thinks the enemy has in "
            "all, "
            "or for the last four years of a race for land.")
      .worth_trying(0, 1.5, 1.5)
      .chosen("buys a Supply Train only with {} times the enemy's troops, or to race for land")
      .chosen(0.0, "waits for no lead before buying a Supply Train");
  fields
      .whole(&Doctrine::walls_first, "walls_first", 0, {0, kHighestWall},
             "Both sides save up for walls of at least this level everywhere before they buy troops.")
      .worth_trying(0, 4)
      .chosen("builds every wall to level {} before buying troops")
      .chosen(0, "saves up for no walls");
  fields
      .whole(&Doctrine::hoard, "hoard", 0, {0, 1000},
             "A side spends nothing until it has this many Talents, or is invaded, or the last year comes.")
      .worth_trying(0, 30, 30)
      .chosen("hoards Talents until there are {}, unless invaded or in the last year")
      .chosen(0, "hoards no Talents");
}

// Their keys have no prefix.
const Fields<Doctrine>& choices() {
  static const Fields<Doctrine> declared = [] {
    Fields<Doctrine> fields;
    for (const auto declare :
         {declare_strategy, declare_daring, declare_aims, declare_home, declare_ruses, declare_spending})
      declare(fields);
    return fields;
  }();
  return declared;
}

Parameter for_both_sides(Parameter choice) {
  choice.key.insert(0, kPolicy);
  choice.is_chosen = false;
  choice.deed.clear();
  choice.deeds.clear();
  return choice.is_assumed();
}

// `walls_first` and `buys_train` have no value for "as the policy says", so a side's own add to the policy.
Parameter for_one_side(Parameter choice) {
  choice.main = false;
  choice.assumed = true;
  if (choice.key == "walls_first") {
    choice.doc = "The side saves up for walls of at least this level everywhere before it buys troops.";
    return choice.off_at(0);
  }
  if (choice.key == "buys_train") {
    choice.doc = "If false, the side does without a Supply Train, whatever its strategy.";
    return choice;
  }
  choice.doc = fmt::format("Its own `{}{}`.", kPolicy, choice.key);
  // Every step is one more strategy for `exploit` to try.
  if (auto& span = choice.useful; span && span->high - span->low >= 4 * span->step) span->step *= 2;
  choice.may_be_none = choice.is_number();
  choice.default_value = choice.is_number() ? kNone : kAsPolicySays;
  if (choice.kind == ValueKind::flag) {
    choice.kind = ValueKind::choice;
    choice.choices = {"true", "false"};
    for (auto& [value, deed] : choice.deeds) value = to_text(value);
  }
  if (!choice.is_number()) choice.choices.insert(choice.choices.begin(), kAsPolicySays);
  return choice;
}

// How a strategy differs from `balanced`.
std::map<std::string, Value> differences_of(const Value& strategy) {
  const auto& name = std::get<std::string>(strategy);
  if (name == "rush")
    return {{"looks_back", false}, {"garrison", 0}, {"wary", false}, {"attack_margin", 1.0}};
  if (name == "expand") return {{"land_worth", 250}};
  if (name == "turtle") return {{"ventures", "home"}, {"walls_first", 2}};
  if (name == "harass") return {{"raiders", 2}};
  return {};
}

// `usual` is the value for a side that says nothing.
Value value_for(const Rules& rules, int side, const Parameter& choice, const Value& usual) {
  const Value& own = rules.value(player_key(side + 1, choice.key));
  if (choice.key == "walls_first") return std::max({own, usual, rules.value(kPolicy + choice.key)});
  if (choice.key == "buys_train") return std::get<bool>(own) && std::get<bool>(usual);
  if (own == Value(kNone) || own == Value(kAsPolicySays)) return usual;
  return choice.kind == ValueKind::flag ? Value(own == Value("true")) : own;
}

}  // namespace

void add_choices(Schema& schema) {
  auto at = std::ranges::find(schema.parameters, ParameterRole::threshold, &Parameter::role);
  for (const Parameter& choice : choices().parameters()) {
    at = schema.parameters.insert(at, for_both_sides(choice)) + 1;
    schema.per_player.push_back(for_one_side(choice));
  }
}

Doctrine read_doctrine(const Rules& rules, int side) {
  Rules own;
  std::map<std::string, Value> differences;
  for (const Parameter& choice : choices().parameters()) {  // the strategy is the first
    const auto differs = differences.find(choice.key);
    const Value value =
        value_for(rules, side, choice,
                  differs != differences.end() ? differs->second : rules.value(kPolicy + choice.key));
    if (choice.key == "strategy") differences = differences_of(value);
    own.settings[choice.key] = {value};
  }
  return choices().read(own);
}

}  // namespace wargauge::warmaster
