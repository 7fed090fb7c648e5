#include "tests/reference/plain_recipe.hpp"

#include <algorithm>
#include <cmath>

#include "tests/reference/plain_recipe_pairing.hpp"

namespace wargauge::reference::plain {
namespace {

using Views = std::vector<View>;

bool asks_of_forfeits(const Formula& formula) {
  return formula.name == "forfeit" || std::ranges::any_of(formula.arguments, asks_of_forfeits);
}

class Game {
 public:
  Game(Position position, const PlainBattles& battles)
      : at_(std::move(position)), recipe_(at_.recipe), battles_(battles), pairer_(at_) {}

  Chronicle play() && {
    set_up();
    play_phase("start", everyone());
    take_up();
    for (bool is_over = false; !is_over;) {
      ++at_.dice.round;
      is_over = play_round();
      told_.is_cut_short = !is_over && at_.dice.round == kMaxRounds;
      is_over = is_over || told_.is_cut_short;
      if (is_over) play_phase("end", everyone());
      record_holdings();
    }
    told_.ranks = at_.ranks();
    told_.leavers = static_cast<int>(at_.roll.gone().count());
    for (int seat = 0; seat < recipe_.players; ++seat) told_.winners[seat] = told_.ranks[seat] == 1;
    return std::move(told_);
  }

 private:
  double& own(int seat, const std::string& name) { return at_.players[seat].has[name]; }

  Views everyone() const {
    Views views;
    for (const int seat : at_.still_in()) views.push_back({seat});
    return views;
  }

  void set_up() {
    at_.players.resize(recipe_.players);
    for (int seat = 0; seat < recipe_.players; ++seat) {
      own(seat, "seat") = seat + 1;
      for (const char* name : {"wins", "draws", "losses", "streak", "bye", "absent"}) own(seat, name) = 0;
      for (const auto& [name, choice] : recipe_.choices)
        own(seat, name) = choice.by_seat.contains(seat) ? choice.by_seat.at(seat) : choice.usual;
    }
    if (at_.atlas != nullptr) {
      DiceStream dice = at_.dice.stream(purpose_named("map"), 0);
      at_.lands.emplace(*at_.atlas).set_up(dice);
    }
    at_.rounds = kMaxRounds + 1;  // so that it is cut short
    if (recipe_.pairing == "round_robin" && !recipe_.until && !recipe_.takes_part)
      at_.rounds = round_robin_length(recipe_.players);
    if (recipe_.pairing == "knockout") at_.rounds = Bracket::length(recipe_.players);
    if (recipe_.rounds) at_.rounds = Position::whole(at_.value(*recipe_.rounds, {}), 1, kMaxRounds);
    for (const Track& track : recipe_.tracks) {
      change({{"set", track.name, track.start}}, everyone());
      hold_within_limits(track, everyone());
    }
    hold_everyone();
  }

  void take_up() {
    at_.roll.begin();
    at_.dice.round = recipe_.played;
    if (recipe_.played > 0) at_.reached.insert("taking up " + recipe_.pairing);
    for (const auto& [seat, amounts] : recipe_.given) {
      for (const auto& [name, amount] : amounts) own(seat, name) = amount;
    }
    if (recipe_.seat_out) at_.players[*recipe_.seat_out].out_in = recipe_.played;
    if (recipe_.seat_out && at_.lands) at_.lands->abandon(*recipe_.seat_out);
    for (int round = 0; round < recipe_.played && recipe_.pairing == "round_robin"; ++round) {
      for (const auto [one, other] : pair_round_robin(recipe_.players, round)) {
        at_.players[one].opponents.push_back(other);
        at_.players[other].opponents.push_back(one);
      }
    }
  }

  void see_who_comes() {
    SeatFlags uncalled = ~SeatFlags();
    for (const int seat : at_.is_playoff ? pairer_.contenders() : at_.still_in()) uncalled[seat] = false;
    at_.roll.call({at_.dice.seed, at_.dice.campaign}, at_.dice.round - 1, uncalled);
    for (int seat = 0; seat < recipe_.players; ++seat)
      own(seat, "absent") = at_.roll.gone()[seat] || (!uncalled[seat] && !at_.roll.is_here(seat)) ? 1 : 0;
  }

  // Returns whether it was the last.
  bool play_round() {
    see_who_comes();
    play_phase("round_start", everyone());
    std::vector<ExactStanding>& standings = told_.rounds.emplace_back(recipe_.players, ExactStanding{NAN});
    for (const View& view : everyone())
      standings[view.self].condition =
          Position::amount(at_.value(recipe_.condition.value_or(recipe_.by[0]), view));
    balances_.clear();
    beaten_.clear();
    const std::vector<int>& present = pairer_.call_roll();
    if (at_.lands && !at_.is_playoff) {
      move_on_map(present);
    } else {
      fight(pairer_.pair_round(), {});
    }
    for (const auto& [seat, balance] : balances_)
      standings[seat].result = balance == 0 ? Result::even : (balance > 0 ? Result::won : Result::lost);
    play_phase("round_end", everyone());
    return close_round();
  }

  void move_on_map(const std::vector<int>& present) {
    std::vector<int> order = at_.dice.shuffled(purpose_named("pairing"), present);
    std::erase_if(order, [this](int seat) { return at_.is_missing(seat); });
    for (int turn = 0; turn < std::ssize(order); ++turn) {
      const std::optional<View> move = pairer_.pick_territory(turn, order[turn]);
      if (!move) continue;
      at_.dice.step = turn * RecipeDice::kStepsInTurn;
      if (move->enemy == kNobody) {
        at_.lands->give(*move->target, move->self);
        play_phase("after_claim", {*move});
      } else {
        fight({{move->self, move->enemy}}, move->target);
      }
      at_.dice.step = 0;
    }
  }

  void fight(const Pairs& pairs, std::optional<int> target) {
    for (Player& player : at_.players) {
      for (const char* name : {"attacker", "won", "lost", "drew", "casualties", "scored", "forfeit"})
        player.has[name] = 0;
    }
    Views sides, forfeits;
    for (const auto [attacker, defender] : pairs) {
      if (at_.is_missing(attacker) && at_.is_missing(defender)) {
        beaten_.insert({attacker, defender});
        continue;
      }
      Views& kind = at_.is_missing(attacker) || at_.is_missing(defender) ? forfeits : sides;
      for (const auto& [self, enemy] : {std::pair(attacker, defender), {defender, attacker}}) {
        kind.push_back({self, enemy, target, true});
        at_.players[self].opponents.push_back(enemy);
      }
    }
    mark_attackers(sides);
    play_phase("before_battle", sides);

    std::vector<Fortune> fortunes;
    for (std::size_t side = 0; side < sides.size(); side += 2)
      std::ranges::copy(battles_.fight(at_, sides[side], sides[side + 1]), std::back_inserter(fortunes));
    for (std::size_t side = 0; side < sides.size(); ++side) settle(sides[side], fortunes[side]);
    mark_attackers(forfeits);
    for (const View& side : forfeits) {
      at_.reached.insert("a forfeit in " + recipe_.pairing);
      own(side.self, "forfeit") = 1;
      count(side.self, at_.is_missing(side.self) ? Result::lost : Result::won);
    }
    sides.insert(sides.end(), forfeits.begin(), forfeits.end());
    if (target && (!forfeits.empty() || (recipe_.capture ? at_.holds(*recipe_.capture, sides[0])
                                                         : fortunes[0].result == Result::won)))
      at_.lands->give(*target, sides[0].self);
    play_phase("after_battle", sides);
  }

  void mark_attackers(const Views& sides) {
    for (std::size_t side = 0; side < sides.size(); side += 2) own(sides[side].self, "attacker") = 1;
  }

  void settle(const View& side, const Fortune& fortune) {
    std::map<std::string, double>& has = at_.players[side.self].has;
    has["casualties"] = fortune.casualties;
    has["scored"] = fortune.scored;
    count(side.self, fortune.result);
    balances_[side.self] += static_cast<int>(has["won"] - has["lost"]);
    if (has["absent"] == 1) at_.reached.insert("a stand-in in " + recipe_.pairing);
    if (has["attacker"] == 0) return;
    ++told_.games;
    observe("attacker_win_rate", has["won"]);
    observe("draw_rate", has["drew"]);
  }

  void count(int seat, Result result) {
    std::map<std::string, double>& has = at_.players[seat].has;
    at_.roll.note(seat, result);
    if (result == Result::won) {
      has["won"] = 1;
      has["wins"] += 1;
      has["streak"] = std::max(has["streak"], 0.0) + 1;
    } else if (result == Result::lost) {
      has["lost"] = 1;
      has["losses"] += 1;
      has["streak"] = std::min(has["streak"], 0.0) - 1;
      beaten_.insert(seat);
    } else {
      has["drew"] = 1;
      has["draws"] += 1;
      has["streak"] = 0;
    }
  }

  bool close_round() {
    for (const int seat : beaten_) {
      if (at_.is_playoff) at_.players[seat].beaten_in = at_.dice.round;
    }
    const Views were_in = everyone();
    std::vector<int> leaving;
    for (const View& view : were_in) {
      if (goes_out(view)) leaving.push_back(view.self);
    }
    for (const int seat : leaving) at_.players[seat].out_in = at_.dice.round;
    bool is_done = at_.dice.round >= at_.rounds || at_.still_in().size() <= 1;
    for (const View& view : were_in) {
      if (recipe_.until && !at_.is_playoff && at_.holds(*recipe_.until, view)) is_done = true;
    }
    for (const int seat : leaving) {
      if (at_.lands) at_.lands->abandon(seat);
    }
    is_done = is_done || is_deserted();
    if (is_done && recipe_.playoff > 0 && !at_.is_playoff && at_.still_in().size() > 1)
      pairer_.seed_playoff();
    return at_.is_playoff ? pairer_.contenders().size() <= 1 : is_done;
  }

  bool is_deserted() const {
    const bool has_forfeits_from_leavers =
        recipe_.attendance.absent == Absence::forfeit && (at_.lands || recipe_.pairing == "round_robin");
    const auto staying =
        std::ranges::count_if(at_.still_in(), [this](int seat) { return !at_.is_gone(seat); });
    return at_.rounds > kMaxRounds && staying < (has_forfeits_from_leavers ? 1 : 2);
  }

  bool goes_out(const View& view) {
    if (recipe_.out && at_.holds(*recipe_.out, view)) return true;
    if (at_.lands) return at_.lands->held(view.self) == 0;
    return recipe_.pairing == "knockout" && beaten_.contains(view.self);
  }

  void record_holdings() {
    for (int seat = 0; seat < recipe_.players; ++seat) {
      ExactStanding& standing = told_.rounds.back()[seat];
      standing.out = at_.players[seat].out_in.has_value();
      standing.holdings = Position::amount(at_.value(recipe_.by[0], {seat}));
    }
  }

  void play_phase(const std::string& phase, const Views& concerned) {
    if (phase != "start" && !concerned.empty()) hold_everyone();
    if (phase != "end") measure(phase, concerned);
    for (const Rule& rule : recipe_.rules) {
      if (rule.at == phase && rule.enabled) play_rule(rule, concerned);
    }
    if (phase == "end") measure(phase, concerned);
  }

  // Each time that it is repeated is a further step, for the dice.
  void play_rule(const Rule& rule, Views concerned) {
    std::map<int, int> times;
    for (const View& view : concerned)
      times[view.self] = rule.repeat ? Position::whole(at_.value(*rule.repeat, view), 0, 100) : 1;
    const int first_step = at_.dice.step;
    for (int played = 0; !concerned.empty(); ++played, ++at_.dice.step) {
      std::erase_if(concerned, [&](const View& view) { return times[view.self] <= played; });
      const Views views = those_for_whom(rule.when, concerned);
      if (views.empty()) continue;
      at_.reached.insert(played == 0 ? "a rule at " + rule.at : "a rule again");
      change(rule.changes, views);
      hold_everyone();
    }
    at_.dice.step = first_step;
  }

  Views those_for_whom(const std::optional<Formula>& when, Views views) const {
    if (when) std::erase_if(views, [&](const View& view) { return !at_.holds(*when, view); });
    return views;
  }

  void measure(const std::string& phase, const Views& concerned) {
    for (const OwnMeasure& measure : recipe_.measures) {
      if (measure.at != phase) continue;
      Views views = concerned;
      if (phase == "after_battle" && !asks_of_forfeits(measure.value) &&
          !(measure.when && asks_of_forfeits(*measure.when)))
        std::erase_if(views, [this](const View& view) { return own(view.self, "forfeit") == 1; });
      for (const View& view : those_for_whom(measure.when, views)) {
        at_.reached.insert("a measure at " + phase);
        observe(measure.name, Position::amount(at_.value(measure.value, view)));
      }
    }
  }

  void observe(const std::string& name, double value) {
    told_.measures[name].total += value;
    told_.measures[name].cases += 1;
  }

  // All the amounts are worked out before any takes effect.
  void change(const std::vector<Change>& changes, const Views& views) {
    std::vector<Player> after = at_.players;
    for (const View& view : views) {
      for (const auto& [verb, track, amount] : changes)
        after[view.self].has[track] = at_.value(amount, view) + (verb == "add" ? own(view.self, track) : 0);
    }
    at_.players = after;
  }

  void hold_everyone() {
    for (const Track& track : recipe_.tracks) hold_within_limits(track, everyone());
  }

  void hold_within_limits(const Track& track, const Views& views) {
    std::vector<double> held;
    for (const View& view : views) {
      double value = own(view.self, track.name);
      if (track.least) value = std::max(value, at_.value(*track.least, {view.self}));
      if (track.most) value = std::min(value, at_.value(*track.most, {view.self}));
      held.push_back(Position::amount(value));
    }
    for (std::size_t place = 0; place < views.size(); ++place)
      own(views[place].self, track.name) = held[place];
  }

  Position at_;
  const Recipe& recipe_;
  const PlainBattles& battles_;
  Pairer pairer_;
  std::map<int, int> balances_;  // this round's wins less losses, for each seat that has fought
  std::set<int> beaten_;         // in this round, or missed a game that the opponent missed too
  Chronicle told_;
};

}  // namespace

PlainRecipe::PlainRecipe(Recipe recipe, const Atlas* atlas)
    : recipe_(std::move(recipe)), atlas_(atlas), battles_(recipe_.battle) {
  if (recipe_.by.empty()) recipe_.by = {{Formula::Kind::name, atlas != nullptr ? "land" : "wins"}};
  address_rolls(recipe_);
}

Chronicle PlainRecipe::play(std::uint64_t seed, std::uint64_t campaign) {
  try {
    return Game({recipe_, atlas_, {seed, campaign}, reached_}, battles_).play();
  } catch (const Failure& failure) {
    reached_.insert(failure.what());
    return {.failure = failure.what()};
  }
}

}  // namespace wargauge::reference::plain
