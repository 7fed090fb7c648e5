#include "tests/support/random_recipe.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tests/support/random_formulas.hpp"

namespace wargauge::test {
namespace {

class RecipeMaker : RandomFormulas {
 public:
  RecipeMaker(reference::plain::Recipe& recipe, DiceStream& dice)
      : RandomFormulas(recipe, dice, happens(dice, 0.3)), recipe_(recipe), dice_(dice) {}

  void make() {
    seat_players();
    choose_pairing();
    choose_attendance();
    declare_numbers();
    choose_length();
    declare_tracks();
    choose_battles();
    declare_formulas();
    choose_targets();
    choose_standings();
    for (int count = 1 + pick(dice_, 6); count > 0; --count) add_rule(fmt::format("rule_{}", count));
    for (int count = 1 + pick(dice_, 3); count > 0; --count) add_measure(fmt::format("own_{}", count));
    if (maybe(0.7)) measure_tracks();
    if (maybe(0.6)) choose_position();
  }

 private:
  bool maybe(double chance) { return happens(dice_, chance); }
  bool has_map() const { return recipe_.pairing == "map"; }

  void seat_players() {
    recipe_.players = maybe(0.04) ? one_of<int>({17, 33, 64}) : 2 + pick(dice_, 8);
    recipe_.carry_over = maybe(0.8);
    recipe_.skills.resize(recipe_.players);
    if (maybe(0.4)) std::ranges::generate(recipe_.skills, [this] { return (pick(dice_, 9) - 4) / 4.0; });
  }

  void choose_pairing() {
    recipe_.pairing =
        one_of<std::string>({"random", "round_robin", "swiss", "ladder", "knockout", "challenge"});
    if (recipe_.players <= 6 && maybe(0.35)) {
      recipe_.pairing = "map";
      recipe_.map = one_of<std::string>(
          {"hexes = 1\n", "grid = [3, 3]\n", "grid = [5, 3]\nstart_land = 2\n", "hexes = 2\n"});
      if (maybe(0.7)) recipe_.map += "features = { mine = 3, port = 1 }\n";
    }
    if (recipe_.pairing != "knockout" && maybe(0.3)) recipe_.playoff = 2 + pick(dice_, recipe_.players - 1);
  }

  void choose_attendance() {
    Attendance& attendance = recipe_.attendance;
    attendance.seats.resize(recipe_.players);
    if (maybe(0.6)) return;
    attendance.rate = one_of<double>({1, 0.8, 0.5});
    attendance.absent = one_of<Absence>({Absence::bye, Absence::forfeit, Absence::stand_in});
    attendance.stand_in_skill = one_of<std::optional<double>>({0.0, -1.0, std::nullopt});
    attendance.quit_rate = one_of<double>({0, 0, 0.2});
    attendance.quit_per_loss = one_of<double>({0, 0.25});
    if (maybe(0.2)) attendance.seats[pick(dice_, recipe_.players)].has_left = true;
  }

  // Only where nothing about it could be refused.
  void choose_position() {
    const auto is_plain = [](const std::optional<Formula>& formula) {
      return !formula || formula->kind == Formula::Kind::number;
    };
    if (!recipe_.rounds || !is_plain(recipe_.rounds) || recipe_.until || recipe_.out ||
        recipe_.pairing == "knockout")
      return;
    recipe_.played = pick(dice_, static_cast<int>(recipe_.rounds->number));
    if (recipe_.players > 2 && maybe(0.3)) recipe_.seat_out = pick(dice_, recipe_.players);
    for (int seat = 0; seat < recipe_.players; ++seat) {
      for (const auto& track : recipe_.tracks) {
        if (is_plain(track.least) && is_plain(track.most) && maybe(0.5))
          recipe_.given[seat][track.name] = one_of<double>({1, 2.5, 6});
      }
      for (const char* name : {"wins", "draws", "losses"}) {
        if (maybe(0.5)) recipe_.given[seat][name] = pick(dice_, 3);
      }
      if (maybe(0.5)) continue;
      const int streak = pick(dice_, 5) - 2;
      recipe_.given[seat]["streak"] = streak;
      recipe_.attendance.seats[seat].losing_run = std::max(0, -streak);
    }
  }

  void declare_numbers() {
    if (maybe(0.7)) recipe_.custom["prize"] = one_of<double>({0, 1, 3, 0.5, -2, 100});
    if (maybe(0.3)) recipe_.custom["hard"] = pick(dice_, 2);
    if (maybe(0.4)) recipe_.choices["caution"] = {0.5, {{pick(dice_, recipe_.players), 2}}};
  }

  // Those with no `rounds` must end by themselves, but for the rare one that is cut short.
  void choose_length() {
    const bool ends_itself =
        recipe_.pairing == "knockout" || (recipe_.pairing == "round_robin" && recipe_.players < 10);
    if (ends_itself && maybe(0.5)) return;
    if (recipe_.players == 2 && !has_map() && maybe(0.03)) {
      recipe_.until = call(">", {named("streak"), constant(12)});
    } else if (maybe(0.1)) {
      recipe_.until =
          call("or", {call(">=", {named("wins"), constant(3)}), call(">", {named("round"), constant(7)})});
    } else if (maybe(0.3)) {
      recipe_.rounds = call("+", {rolled({1, 6}), constant(pick(dice_, 2))});
    } else {
      recipe_.rounds = constant(1 + pick(dice_, recipe_.players < 10 ? 8 : 3));
    }
  }

  void declare_tracks() {
    for (const char* name : {"score", "army", "gold", "fame"}) {
      if (!recipe_.tracks.empty() && maybe(0.3)) continue;
      reference::plain::Track track = {name, constant(one_of<double>({1, 2.5, 5}))};
      if (maybe(0.5)) track.start = call("+", {amount(may::kRoll | may::kShare | may::kFail, 2), number()});
      if (maybe(0.4))
        track.least =
            maybe(0.6) ? constant(one_of<double>({0, -3, 0.5})) : call("min", {amount(0, 1), constant(1)});
      if (maybe(0.4))
        track.most =
            maybe(0.6) ? constant(one_of<double>({6, 20, 40'000})) : call("max", {amount(0, 1), constant(4)});

      recipe_.tracks.push_back(track);
    }
  }

  void choose_battles() {
    unequal::Config& battle = recipe_.battle;
    battle.loss_sd = maybe(0.2) ? 0.25 : 0;  // a spread is slow to prepare
    if (maybe(0.25)) {
      recipe_.score = constant(0);
    } else if (maybe(0.2)) {
      battle = {.model = unequal::ModelKind::lanchester,
                .attacker_edge = one_of<double>({0, 0.3}),
                .unit_points = 2};
    } else {
      battle.attacker_edge = one_of<double>({0, 0, -0.4});
      battle.strength_exponent = one_of<double>({2, 2, 1, 0, 1.5, 3});
      battle.draw_rate = one_of<double>({0, 0.1, 0.4});
    }
  }

  void declare_formulas() {
    if (maybe(0.4)) add_table("fixed", 0);
    if (maybe(0.4)) add_named_formula("worth", may::kTracks);
    if (maybe(0.5)) add_table("loot", may::kTracks | may::kRoll | may::kFail);
    if (maybe(0.4)) add_named_formula("luck", may::kAnywhere);
    if (maybe(0.3)) add_named_formula("gap", may::kInBattle);

    if (recipe_.score) {
      // A few have a mean that can fall below 0.
      const Formula mean = recipe_.players == 9 ? call("+", {constant(2.3), named("streak")}) : constant(1.3);
      recipe_.score = call("+", {call("poisson", {mean}), amount(may::kInBattle, 2)});
    } else {
      if (maybe(0.7))
        recipe_.strength = within(amount(may::kInBattle, 2), maybe(0.05) ? -1 : pick(dice_, 3), 30);
      if (maybe(0.4)) recipe_.edge = within(amount(may::kInBattle, 2), -1, 1.5);
    }
  }

  void choose_targets() {
    if (recipe_.pairing != "knockout" && recipe_.rounds && maybe(0.25))
      recipe_.takes_part = test(may::kAnywhere, 2);
    if (!has_map() && recipe_.pairing != "challenge") return;
    const unsigned uses = may::kAnywhere | may::kEnemy | may::kTarget | may::kNeutral;
    if (maybe(0.3)) recipe_.allow = test(uses, 2);
    if (maybe(0.8)) recipe_.prefer = amount(uses, 3);
    if (has_map() && maybe(0.3)) recipe_.capture = test(may::kInBattle | may::kOutcome, 2);
  }

  // The manual does not say how often the standings are worked out, so they neither roll nor fail.
  void choose_standings() {
    const unsigned steady = may::kTracks | (recipe_.players < 10 ? may::kGather : 0);
    for (int count = pick(dice_, 4); count > 0; --count)
      recipe_.by.push_back(maybe(0.5) ? named(one_of(recipe_.tracks).name)
                                      : amount(steady, 1 + pick(dice_, 2)));
    if (maybe(0.5)) recipe_.condition = amount(may::kAnywhere, 1);
    if (maybe(0.35))
      recipe_.out =
          call("and", {test(may::kAnywhere, 2), call(">", {named("losses"), constant(pick(dice_, 3))})});
    if (maybe(0.03)) recipe_.out = test(may::kAnywhere, 1);
    if (recipe_.rounds && maybe(0.25))
      recipe_.until = call("and", {call(">", {named(one_of<std::string>({"wins", "losses"})), constant(1)}),
                                   test(may::kAnywhere, pick(dice_, 3))});
  }

  // With what is known there.
  std::pair<std::string, unsigned> phase() {
    if (has_map() && maybe(0.2)) return {"after_claim", may::kAnywhere | may::kTarget};
    if (maybe(0.4)) return {"after_battle", may::kInBattle | may::kOutcome};
    if (maybe(0.2)) return {"before_battle", may::kInBattle};
    return {one_of<std::string>({"start", "round_start", "round_end", "round_end", "end"}), may::kAnywhere};
  }

  void add_rule(const std::string& name) {
    const auto [at, uses] = phase();
    reference::plain::Rule rule = {name, at};
    if (maybe(0.6)) rule.when = test(uses, pick(dice_, 3));
    std::vector<reference::plain::Track> tracks = recipe_.tracks;
    shuffle(tracks, dice_);
    tracks.resize(maybe(0.6) ? 1 : 1 + pick(dice_, static_cast<int>(tracks.size())));
    for (const auto& track : tracks)
      rule.changes.push_back({maybe(0.75) ? "add" : "set", track.name, amount(uses, pick(dice_, 5))});
    if (maybe(0.03)) rule.changes[0].amount = call("*", {named(rule.changes[0].track), constant(1e9)});
    rule.enabled = maybe(0.95);
    if (maybe(0.15)) rule.repeat = within(call("round", {amount(uses, 1)}), 0, 3);
    recipe_.rules.push_back(rule);
  }

  void add_measure(const std::string& name) {
    const auto [at, uses] = phase();
    std::optional<Formula> when;
    if (maybe(0.5)) when = test(uses, 1);
    recipe_.measures.push_back({name, at, when, maybe(0.3) ? test(uses, 3) : amount(uses, 4)});
  }

  // So that no rule's work goes unseen.
  void measure_tracks() {
    for (const auto& track : recipe_.tracks)
      recipe_.measures.push_back({"own_" + track.name, "round_end", std::nullopt, named(track.name)});
  }

  reference::plain::Recipe& recipe_;
  DiceStream& dice_;
};

}  // namespace

reference::plain::Recipe random_recipe(DiceStream& dice) {
  reference::plain::Recipe recipe;
  RecipeMaker(recipe, dice).make();
  return recipe;
}

}  // namespace wargauge::test
