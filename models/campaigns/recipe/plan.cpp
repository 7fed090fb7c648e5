#include "models/campaigns/recipe/plan.hpp"

#include <fmt/format.h>

#include <bit>

#include "models/kit/pairings.hpp"

namespace wargauge::recipe {
namespace {

using columns::Builder;

constexpr const char* kTooLarge = "this comes to {}, past the limit of a million million either side of 0";

class Planner {
 public:
  Planner(Plan& plan, Translator& translator)
      : plan_(plan),
        in_(translator),
        recipe_(translator.recipe),
        state_(plan.state),
        builder_(translator.builder) {}

  void plan_all() {
    plan_length();
    plan_set_up();
    plan_standings();
    plan_roll_call();
    plan_preference();
    plan_capture();
    plan_closing();
    plan_limits();
    plan_measures(false);
    for (const Part& rule : recipe_.named_rules) plan_rule(rule);
    plan_measures(true);
    if (recipe_.position.is_given) plan_.take_up = plan_position(in_, plan_.length);
  }

 private:
  Term active() { return in_.test(state_.active); }
  Term running() { return in_.test(state_.running); }

  bool is_formula(const std::string& key) const {
    return recipe_.has(key) && !to_number(recipe_.rules.value(key));
  }

  // Limits that are plain numbers are applied at once, and any others by `hold`. It is too large only after
  // the last.
  Builder::Change change(const Part& track, Term value, const std::string& key) {
    const bool is_last =
        key == track.key("max") ||
        (!is_formula(track.key("max")) && (key == track.key("min") || !is_formula(track.key("min"))));
    return {in_.column_of(track), value, is_last ? in_.fault_in(key, kTooLarge) : -1,
            recipe_.plain_limits(track)};
  }

  // At the start, a limit that reads a later track must wait for that.
  void hold(const Part& track, Term where) {
    for (const auto& [item, bound] : {std::pair("min", &columns::greater), {"max", &columns::lesser}}) {
      const std::string key = track.key(item);
      if (!is_formula(key)) continue;
      in_.has_read_unset_track = false;
      const Term limit = in_.formula(key, {Sight::players, where});
      if (!in_.has_read_unset_track)
        builder_.assign(where, {change(track, bound(in_.read(in_.column_of(track)), limit), key)});
    }
  }

  void hold_tracks(Term where) {
    for (const Part& track : recipe_.tracks) hold(track, where);
  }

  // Unless `rounds` says otherwise.
  int natural_length() const {
    const Position& position = recipe_.position;
    const int players = recipe_.config.players;
    if (recipe_.config.pairing == Pairing::knockout)
      return position.played + Bracket::length(std::max(2, players - std::popcount(position.out)));
    if (!recipe_.goes_round_once()) return kMaxRounds + 1;
    if (position.fixtures.empty()) return round_robin_length(players);
    return position.played + static_cast<int>(position.fixtures.size());
  }

  Term given_length(Term where) {
    return in_.whole_number(kRounds, {Sight::players, where & is_equal(in_.seats(), in_.number(1))},
                            {1, kMaxRounds});
  }

  void plan_length() {
    const Term length = recipe_.has(kRounds) ? given_length(active()) : in_.number(natural_length());
    if (length.constant().value_or(HUGE_VAL) <= kMaxRounds)
      plan_.length = std::max(1, static_cast<int>(*length.constant()));
    builder_.assign(running(), {{state_.length, length}});  // seat 1's
    const bool may_be_too_short = !length.constant() && recipe_.position.played > 0;
    plan_.set_length = builder_.finish();
    if (!may_be_too_short) return;
    const Term is_short = running() & (in_.number(recipe_.position.played) >= in_.read(state_.length));
    builder_.stop_if_none(is_short);
    builder_.assign(is_short, {{state_.length, given_length(is_short)}});
    plan_.roll_length_again = builder_.finish();
  }

  void plan_set_up() {
    const Scope everyone = {Sight::players, active()};
    const std::size_t rolls = plan_.layout.dice.size();
    for (const Part& track : recipe_.tracks) {
      const std::string key = track.key("start");
      builder_.assign(active(),
                      {change(track, recipe_.has(key) ? in_.amount(key, everyone) : in_.number(0), key)});
      ++in_.tracks_set;
      hold(track, active());
    }
    hold_tracks(active());

    plan_.rolls_at_start = plan_.layout.dice.size() > rolls;
    plan_.set_up = builder_.finish();
  }

  // A track need not be copied, unless it is wanted as it was.
  Column keep(Term amount, Column spare, const char* key, bool must_copy) {
    const std::optional<Column> given = builder_.column_of(amount);
    const auto is_given = [&given](Column kept) { return given && given->row == kept.row; };
    if (!must_copy && (is_given(state_.land) || std::ranges::any_of(state_.tracks, is_given))) return *given;
    builder_.assign(running(), {{spare, amount, in_.fault_in(key, kTooLarge)}});
    return spare;
  }

  void plan_standings() {
    plan_.holdings = keep(in_.standings(active()).front(), state_.holdings, kRankBy, false);
    plan_.read_holdings = builder_.finish();

    const bool has_own = recipe_.has(kCondition);
    const Term condition = has_own ? in_.or_zero_if_out(in_.formula(kCondition, {Sight::players, active()}))
                                   : in_.standings(active()).front();
    plan_.condition =
        keep(condition, state_.condition, has_own ? kCondition : kRankBy, !recipe_.has_strengths());
    plan_.read_condition = builder_.finish();

    builder_.put(state_.rank, in_.rank(active()));
    plan_.rank = builder_.finish();

    const Term ending = in_.test(state_.is_ending);
    const Term rank = in_.rank(active() & ending);
    builder_.put(state_.rank, rank);
    builder_.assign(ending, {{state_.is_winner, in_.number(2) > rank},
                             {state_.active, in_.number(0)},
                             {state_.running, in_.number(0)}});
    plan_.finish = builder_.finish();
  }

  // Those who take no part come last in the order of pairing.
  void plan_roll_call() {
    if (!recipe_.has(kTakesPart)) return;
    const Term asked = active() & !in_.test(state_.in_playoff);
    const Term present = active() & ((!asked) | in_.formula(kTakesPart, {Sight::players, asked}));
    const Term rank = recipe_.pairs_by_standings() ? in_.rank(active()) : in_.number(0);
    plan_.state.present = plan_.layout.add_column(true);
    builder_.put(state_.level, select(present, rank, in_.number(kMaxPlayers + 1)));
    builder_.put(state_.present, present);
    plan_.call_roll = builder_.finish();
  }

  void plan_preference() {
    if (!recipe_.has_targets() || !(recipe_.has(kPrefer) || recipe_.has(kAllow))) return;
    const Scope offered = {Sight::targets, in_.test(state_.offered)};
    const Term is_allowed = recipe_.has(kAllow) ? in_.formula(kAllow, offered) : in_.number(1).as_test();
    const Term worth =
        recipe_.has(kPrefer) ? in_.formula(kPrefer, offered.where_also(is_allowed)) : in_.number(0);
    builder_.assign(offered.where, {{state_.worth, select(is_allowed, worth, in_.number(kForbidden)),
                                     in_.fault_in(kPrefer, kTooLarge)}});
    plan_.prefer = builder_.finish();
  }

  void plan_capture() {
    if (!recipe_.is_on_map() || !recipe_.has(kCapture)) return;
    const Term attacks = in_.test(state_.attacker) & !in_.test(state_.in_playoff);
    const Term fights = attacks & !in_.forfeit();
    builder_.put(state_.captures, attacks & (in_.forfeit() | in_.formula(kCapture, {Sight::result, fights})));
    plan_.capture = builder_.finish();
  }

  // `until` is asked of those who have just gone out too.
  void plan_closing() {
    const Term was_active = apply(Op::copy, active()).as_test();
    const Term round = in_.read(state_.round);
    const Term in_playoff = in_.test(state_.in_playoff);
    Term is_beaten = is_equal(in_.read(state_.outcome), in_.number(static_cast<int>(Result::lost)));
    if (recipe_.has_forfeits()) is_beaten = is_beaten | in_.test(state_.defaulted);
    if (recipe_.config.playoff > 0)
      builder_.assign(in_playoff & is_beaten, {{state_.lasted, round + in_.number(kStillIn)}});

    Term leaves = recipe_.has(kOut) ? in_.formula(kOut, {Sight::players, active()}) : in_.number(0);
    if (recipe_.is_on_map()) leaves = leaves | !in_.read(state_.land);
    if (recipe_.config.pairing == Pairing::knockout) leaves = leaves | (is_beaten & !in_playoff);
    if (in_.can_go_out())
      builder_.assign(active() & leaves,
                      {{state_.lasted, round}, {state_.out, in_.number(1)}, {state_.active, in_.number(0)}});

    Term is_done = (round >= in_.read(state_.length)) | (in_.number(1) >= in_.players_left());
    if (recipe_.has(kUntil)) {
      const Term asked = was_active & !in_playoff;
      is_done = is_done | anywhere(asked & in_.formula(kUntil, {Sight::players, asked}));
    }
    is_done = running() & (is_done | in_playoff);
    builder_.put(state_.is_done, is_done);
    builder_.stop_if_none(is_done);
    plan_.close_round = builder_.finish();
  }

  Scope concerned_in(Phase phase) {
    if (phase == Phase::before_battle) return {Sight::battle, in_.test(state_.fighting)};
    if (phase == Phase::after_battle) return {Sight::result, in_.test(state_.fighting)};
    if (phase == Phase::after_claim) return {Sight::claim, in_.test(state_.claiming)};
    return {Sight::players, phase == Phase::end ? active() & in_.test(state_.is_ending) : active()};
  }

  // If there are none, its program stops here.
  Scope those_for_whom(const Part& part, Scope scope) {
    if (recipe_.has(part.key("when"))) {
      const Term test = truth(in_.formula(part.key("when"), scope));
      if (!builder_.is_wide(test)) builder_.stop_if_none(test);  // which costs next to nothing
      scope = scope.where_also(test);
    }
    builder_.stop_if_none(scope.where);
    return scope;
  }

  void add_act(Phase phase, Act act) { plan_.phases[static_cast<int>(phase)].push_back(std::move(act)); }

  // A limit may read the round or a battle, and so move when no rule has been played.
  void plan_limits() {
    for (const Phase phase : {Phase::round_start, Phase::before_battle, Phase::after_battle,
                              Phase::after_claim, Phase::round_end, Phase::end}) {
      hold_tracks(in_.among_players(concerned_in(phase)).where);
      if (Program program = builder_.finish(); !program.empty())
        add_act(phase, {nullptr, std::move(program)});
    }
  }

  // One that is switched off is still read, for its mistakes.
  void plan_rule(const Part& rule) {
    const std::size_t rolls = plan_.layout.dice.size();
    const Phase phase = recipe_.phase_of(rule);
    Act act = {&rule};
    in_.rule = &rule;
    if (recipe_.has(rule.key("repeat"))) {
      const Scope concerned = concerned_in(phase);
      builder_.put(state_.repeats,
                   concerned.where * in_.whole_number(rule.key("repeat"), concerned, {0, kMostRepeats}));
      act.count_repeats = builder_.finish();
    }
    Scope scope = concerned_in(phase);
    if (act.count_repeats) scope = scope.where_also(in_.read(state_.repeats) > in_.read(state_.repeated));
    scope = those_for_whom(rule, scope);
    builder_.assign(scope.where, changes_by(rule, scope));
    in_.rule = nullptr;
    hold_tracks(in_.among_players(scope).where);
    act.program = builder_.finish();
    if (!recipe_.is_enabled(rule)) return;
    add_act(phase, std::move(act));
    if (phase == Phase::start && plan_.layout.dice.size() > rolls) plan_.rolls_at_start = true;
  }

  std::vector<Builder::Change> changes_by(const Part& rule, const Scope& scope) {
    std::vector<Builder::Change> changes;
    for (const Part& track : recipe_.tracks) {
      for (const std::string verb : {"add.", "set."}) {
        const std::string key = rule.key(verb + track.name);
        if (std::ranges::count(rule.items, verb + track.name) == 0 || !recipe_.has(key)) continue;
        changes.push_back(change(track, in_.amount(key, scope), key));
        changes.back().is_added = verb == "add.";
      }
    }
    return changes;
  }

  // A forfeit is no battle, so it is measured only by a formula that asks about it.
  Scope measured_in(Phase phase, const Part& measure) {
    if (phase != Phase::after_battle || !recipe_.has_forfeits()) return concerned_in(phase);
    in_.used.erase("forfeit");
    in_.formula(measure.key("value"), those_for_whom(measure, concerned_in(phase)));
    builder_.finish();
    const Scope scope = concerned_in(phase);
    return in_.used.contains("forfeit") ? scope : scope.where_also(!in_.forfeit());
  }

  // A measure sees things as its phase begins, but at the end it sees them last of all.
  void plan_measures(bool at_the_end) {
    plan_.measure_kinds.resize(recipe_.measures.size());
    for (int number = 0; number < std::ssize(recipe_.measures); ++number) {
      const Part& measure = recipe_.measures[number];
      const Phase phase = recipe_.phase_of(measure);
      if ((phase == Phase::end) != at_the_end || !recipe_.has(measure.key("value"))) continue;
      const Scope scope = those_for_whom(measure, measured_in(phase, measure));
      const Term value = in_.formula(measure.key("value"), scope);
      if (!value.is_test) {
        builder_.check(scope.where, !(in_.number(2 * columns::kLargest) > apply(Op::absolute, value)), value,
                       in_.fault_in(measure.key("value"), kTooLarge));
      }
      builder_.observe(Op::observe, core::kCount + number, scope.where, value);
      plan_.measure_kinds[number] = value.is_test ? MeasureKind::rate : MeasureKind::mean;
      add_act(phase, {&measure, builder_.finish()});
    }
  }

  Plan& plan_;
  Translator& in_;
  const Recipe& recipe_;
  const State& state_;
  Builder& builder_;
};

}  // namespace

Plan::Plan(const Recipe& recipe, const std::optional<std::vector<std::string>>& features,
           bool is_to_be_played)
    : layout{recipe.config.players}, state(layout, recipe.tracks.size(), features ? features->size() : 0) {
  Builder builder(layout);
  Translator translator(recipe, state, builder, features);
  Planner(*this, translator).plan_all();
  battle = plan_battle(translator, is_to_be_played);
  std::erase_if(state.carried, [&builder](Column column) { return !builder.has_changed(column); });
  state.carried.insert(state.carried.end(), {state.round, state.in_playoff, state.bye});
  if (recipe.has_absence()) state.carried.push_back(state.absent);
  can_go_out = translator.can_go_out();
  blames = std::move(translator.blames);
  conflicts = std::move(translator.conflicts);
  used = std::move(translator.used);
  cautions = std::move(translator.cautions);
}

}  // namespace wargauge::recipe
