// Turns a recipe's formulas into the terms of a column program. names.cpp has what each name stands for, and
// functions.cpp what each sign and function does.
#pragma once

#include <set>

#include "models/campaigns/recipe/recipe.hpp"
#include "models/campaigns/recipe/state.hpp"
#include "models/campaigns/recipe/syntax.hpp"
#include "models/columns/builder.hpp"

namespace wargauge::recipe {

using columns::Op;
using columns::Term;

// What a formula can see, beside the players.
enum class Sight {
  players,
  standings,  // but not `rank`, which it is making
  claim,      // the neutral land that was taken
  targets,    // its rows are the targets that one player may pick
  battle,
  result,  // of the battle too
};

struct Scope {
  Sight sight = Sight::players;
  Term where;  // its value is wanted, so only there is anything a fault

  Scope where_also(Term test) const { return {sight, where & test}; }
};

// A player's own amount, in whichever rows the scope has.
inline Term for_mover(Term term, const Scope& scope) {
  return scope.sight == Sight::targets ? apply(Op::look, term, kMover) : term;
}

// Of a designer's number or switch.
inline double number_in(const Value& value) {
  return to_number(value).value_or(to_text(value) == "true" ? 1 : 0);
}

constexpr const char* kSeatInPlay =
    "seat in play";  // is among the names used, unless only measures read `seat`

// What to say if a check fails in play.
struct Blame {
  std::string key;  // of the formula that the mark is in
  Mark mark;
  std::string message;  // with {} for any value
  std::string used_by;  // the formula that was being worked out, if that is another
};

class Translator {
 public:
  // With no list of the map's features, any is taken on trust.
  Translator(const Recipe& its_recipe, const State& its_state, columns::Builder& its_builder,
             std::optional<std::vector<std::string>> features)
      : recipe(its_recipe), state(its_state), builder(its_builder), features_(std::move(features)) {}

  // A mistake is added to `conflicts`, and stands as 0.
  std::vector<Term> formulas(const std::string& key, const Scope& scope);
  Term formula(const std::string& key, const Scope& scope);
  Term amount(const std::string& key, const Scope& scope);  // where a test of dice is likely to be a slip
  Term whole_number(const std::string& key, const Scope& scope, Range valid);

  // The formulas that rank players. For those who are out, one that cannot be worked out is 0.
  std::vector<Term> standings(Term where);
  Term rank(Term where);
  Term or_zero_if_out(Term term);

  Term read(Column column) { return builder.read(column); }
  Term test(Column column) { return builder.read(column, {0, 1}).as_test(); }
  Column column_of(const Part& track) const { return state.tracks[&track - recipe.tracks.data()]; }
  Term track(const Part& track);
  Term number(double value) { return builder.number(value); }
  Term players_left();
  Term seats();
  Term skills(Sight sight);  // in a battle, those of any stand-ins
  Term absent() { return recipe.has_absence() ? test(state.absent) : number(0).as_test(); }
  Term forfeit() { return recipe.has_forfeits() ? test(state.forfeit) : number(0).as_test(); }
  Term chosen(const std::string& key, double usual);  // one of a player's choices, where "none" is `usual`
  bool can_go_out() const;

  // The number of a fault that is about a formula as a whole.
  int fault_in(const std::string& key, std::string message);

  // For the meanings of names and functions.
  Term value_of(const Node& node, const Scope& scope);
  Term expand(const std::string& key, const Node& mention, const Scope& scope);
  std::optional<Term> expand_let(std::string_view name, const Node& mention, const Scope& scope);
  void require_set(const Part& track, const Node& mention) const;
  Term whole(const Node& node, Term value, const Scope& scope, std::string_view what, Range valid);
  void check(const Scope& scope, Term is_wrong, Term quoted, const Node& node, std::string message);
  Term roll(Op op, std::initializer_list<Term> operands = {}, DiceTerm term = {});
  Scope among_players(const Scope& scope);  // for everyone who is still in
  void note_use(const std::string& name);
  void caution(std::string_view words);
  std::optional<int> feature_number(const Node& node, std::string_view feature) const;
  const std::optional<std::vector<std::string>>& features() const { return features_; }

  const Recipe& recipe;
  const State& state;
  columns::Builder& builder;

  const Part* rule = nullptr;  // whose `let` names are known
  int tracks_set = 0;          // so many have had their starts, and are within their limits
  bool has_read_unset_track = false;
  std::vector<Conflict> conflicts;
  std::vector<Blame> blames;       // by the number of the fault
  std::set<std::string> used;      // keys of the designer's parts, and built-in names
  std::set<std::string> cautions;  // about formulas that may not mean what they seem to

 private:
  // The key from which dice get their addresses, and how many it has rolled.
  struct Roller {
    std::string key;
    int rolls = 0;
  };

  // A formula that is being read. Those that it names share its roller, but for a rule's `let`.
  struct Reading {
    std::vector<std::string> keys;  // its own, and then those of any within it
    Roller roller;
  };

  template <class Meaning>
  std::vector<Term> read_formulas(const std::string& key, const Meaning& meaning);
  Node parse_one(const std::string& key);

  std::optional<std::vector<std::string>> features_;
  Reading reading_;
  int depth_ = 0;
  int steps_ = 0;
};

Term meaning_of_name(Translator& translator, const Node& node, const Scope& scope);
Term meaning_of_call(Translator& translator, const Node& node, const Scope& scope);
Term meaning_of_dice(Translator& translator, const Node& node, const Scope& scope);

// As in 10d6>=4, where the designer may want the dice that show 4 or more. Throws FormulaError.
void refuse_test_of_many_dice(const Node& node);

}  // namespace wargauge::recipe
