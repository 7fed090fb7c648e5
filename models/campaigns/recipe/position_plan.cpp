// The taking up of a campaign under way, as a column program.
#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "models/campaigns/recipe/plan.hpp"
#include "models/kit/start.hpp"

namespace wargauge::recipe {
namespace {

class PositionPlanner {
 public:
  PositionPlanner(Translator& translator, std::optional<int> length)
      : in_(translator),
        recipe_(translator.recipe),
        position_(translator.recipe.position),
        state_(translator.state),
        builder_(translator.builder),
        length_(length) {}

  // Who is out, and whether it is over, are worked out only where luck had no say. A rule that compares the
  // players might put a further one out each time that it was asked.
  Program plan() && {
    if (length_) check_length(*length_);
    const bool finds_out = can_ask_again(kOut, Op::look);
    const bool finds_end = can_ask_again(kUntil, Op::fraction);
    builder_.assign(running(), {{state_.round, in_.number(position_.played)}});
    for (std::size_t track = 0; track < recipe_.tracks.size(); ++track)
      give(state_.tracks[track], position_.tracks[track]);
    give(state_.wins, position_.wins);
    give(state_.draws, position_.draws);
    give(state_.losses, position_.losses);
    give(state_.streak, position_.streak);
    if (in_.can_go_out()) put_out(finds_out);
    for (std::size_t track = 0; track < recipe_.tracks.size(); ++track)
      check_limits(recipe_.tracks[track], position_.tracks[track]);
    find_if_done(finds_end);
    return builder_.finish();
  }

 private:
  Term active() { return in_.test(state_.active); }
  Term running() { return in_.test(state_.running); }

  void check_length(int length) {
    const std::string& round = recipe_.config.round_word;
    const int left = length - position_.played;
    if (recipe_.config.playoff == 0) {
      check_rounds_left(in_.conflicts, position_.played, length, round);
    } else if (left < 0) {
      in_.conflicts.push_back(
          {{kStartRound},
           fmt::format(
               "the play-off begins after {0}, and cannot be taken up part-way. Set start.round = {1}, "
               "and give start.out = true to all but those who are still in it",
               count_of(length, round), length)});
    }
    if (left < 0 || position_.listed_rounds <= left) return;
    std::vector<std::string> keys = {kStartRound, kRounds};
    for (int seat = 0; seat < recipe_.config.players; ++seat) keys.push_back(start_key(seat, "fixtures"));
    in_.conflicts.push_back(
        {keys, fmt::format("start.fixtures lists {}, but with start.round = {} the campaign has {} left{}",
                           count_of(position_.listed_rounds, round), position_.played, left,
                           recipe_.config.playoff > 0 ? " before its play-off" : "")});
  }

  // Unless the formula takes a step that is `first_barred` or comes after it.
  bool can_ask_again(const char* key, Op first_barred) {
    if (position_.played == 0 || !recipe_.has(key)) return false;
    builder_.put(state_.repeats, in_.formula(key, {Sight::players, active()}));
    return std::ranges::none_of(builder_.finish(), [first_barred](const columns::Instruction& step) {
      return step.op >= first_barred && step.op < Op::stop_if_none;
    });
  }

  template <class Number>
  Term by_seat(const Number& number_of) {
    std::vector<double> numbers(recipe_.config.players);
    for (int seat = 0; seat < recipe_.config.players; ++seat) numbers[seat] = number_of(seat);
    return builder_.by_seat(numbers);
  }

  Term is_given(const Position::BySeat& values) {
    return by_seat([&values](int seat) { return values[seat] ? 1 : 0; }).as_test();
  }

  void give(Column column, const Position::BySeat& values) {
    const Term given = is_given(values);
    if (given.constant() == 0) return;
    builder_.assign(running() & given,
                    {{column, by_seat([&values](int seat) { return values[seat].value_or(0); })}});
  }

  void put_out(bool asks_rule) {
    Term is_out =
        by_seat([this](int seat) { return (position_.out & seat_bit(seat)) != 0 ? 1 : 0; }).as_test();
    if (recipe_.is_on_map()) is_out = is_out | !in_.read(state_.land);
    if (asks_rule) is_out = is_out | in_.formula(kOut, {Sight::players, active() & !is_out});
    builder_.assign(active() & is_out, {{state_.lasted, in_.number(position_.played)},
                                        {state_.out, in_.number(1)},
                                        {state_.active, in_.number(0)}});
    builder_.check(running(), in_.number(2) > in_.players_left(), in_.number(0),
                   in_.fault_in(asks_rule ? kOut : kStartRound,
                                "fewer than two players are still in, so there is nothing left to play"));
  }

  void check_limits(const Part& track, const Position::BySeat& values) {
    if (is_given(values).constant() == 0) return;
    for (const bool is_least : {true, false}) {
      const std::string key = track.key(is_least ? "min" : "max");
      if (!recipe_.has(key) || to_number(recipe_.rules.value(key))) continue;
      const Term given = active() & is_given(values);
      const Term limit = in_.formula(key, {Sight::players, given});
      const Term value = in_.read(in_.column_of(track));
      builder_.check(given, is_least ? limit > value : value > limit, limit,
                     in_.fault_in(key, fmt::format("start.{} is {} this limit, which comes to {{}}",
                                                   track.name, is_least ? "below" : "above")));
    }
  }

  // Then only a play-off can be left.
  void find_if_done(bool asks_rule) {
    Term is_done = in_.read(state_.round) >= in_.read(state_.length);
    if (asks_rule) {
      const Term holds = active() & in_.formula(kUntil, {Sight::players, active()});
      is_done = is_done | anywhere(holds);
      if (recipe_.config.playoff == 0)
        builder_.check(active(), holds, in_.number(0),
                       in_.fault_in(kUntil, "this holds already, so there is nothing left to play"));
    }
    builder_.put(state_.is_done, running() & is_done);
  }

  Translator& in_;
  const Recipe& recipe_;
  const Position& position_;
  const State& state_;
  columns::Builder& builder_;
  std::optional<int> length_;
};

}  // namespace

Program plan_position(Translator& translator, std::optional<int> length) {
  return PositionPlanner(translator, length).plan();
}

}  // namespace wargauge::recipe
