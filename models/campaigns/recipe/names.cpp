#include "models/campaigns/recipe/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "io/text.hpp"
#include "models/campaigns/recipe/translator.hpp"
#include "models/kit/factions.hpp"

namespace wargauge::recipe {
namespace {

// What a formula must be able to see, to use a name.
enum class Needs { nothing, standings_made, an_enemy, a_battle, a_result, a_score, a_map, a_choice_on_a_map };

struct BuiltIn {
  std::string_view name;
  std::string_view doc;
  Needs needs;
  bool is_reserved;
  Term (*meaning)(Translator& in, const Scope& scope);
};

template <Column State::*kColumn>
Term amount_in(Translator& in, const Scope& /*scope*/) {
  return in.read(in.state.*kColumn);
}

template <Column State::*kColumn>
Term test_in(Translator& in, const Scope& /*scope*/) {
  return in.test(in.state.*kColumn);
}

constexpr std::array<BuiltIn, 25> kBuiltIns = {{
    {"true", "Always.", Needs::nothing, true,
     [](Translator& in, const Scope&) { return in.number(1).as_test(); }},
    {"false", "Never.", Needs::nothing, true,
     [](Translator& in, const Scope&) { return in.number(0).as_test(); }},
    {"players", "How many players are still in.", Needs::nothing, true,
     [](Translator& in, const Scope&) { return in.players_left(); }},
    {"round", "This round, from 1.", Needs::nothing, true, amount_in<&State::round>},
    {"rounds", "The campaign's length, before any play-off.", Needs::nothing, false,
     [](Translator& in, const Scope&) { return lesser(in.read(in.state.length), in.number(kMaxRounds)); }},
    {"playoff", "Whether this round is in the play-off.", Needs::nothing, false, test_in<&State::in_playoff>},
    {"seat", "The player's number, from 1.", Needs::nothing, true,
     [](Translator& in, const Scope&) { return in.seats(); }},
    {"skill", "The player's skill, in log-odds.", Needs::nothing, false,
     [](Translator& in, const Scope& scope) { return in.skills(scope.sight); }},
    {"rank", "The player's place in the standings.", Needs::standings_made, true,
     [](Translator& in, const Scope& scope) { return in.rank(in.among_players(scope).where); }},
    {"streak", "Wins running, or minus the losses running.", Needs::nothing, true, amount_in<&State::streak>},
    {"wins", "Battles won so far.", Needs::nothing, false, amount_in<&State::wins>},
    {"losses", "Battles lost so far.", Needs::nothing, false, amount_in<&State::losses>},
    {"draws", "Battles drawn so far.", Needs::nothing, false, amount_in<&State::draws>},
    {"bye", "Whether the player had no opponent this round.", Needs::nothing, true, test_in<&State::bye>},
    {"absent", "Whether the player is away this round, or has left.", Needs::nothing, false,
     [](Translator& in, const Scope&) { return in.absent(); }},
    {"met", "How often these two have met before.", Needs::an_enemy, false, amount_in<&State::met>},
    {"attacker", "Whether the player is the attacker.", Needs::a_battle, true, test_in<&State::attacker>},
    {"won", "Whether the player won this battle.", Needs::a_result, true, test_in<&State::won>},
    {"lost", "Whether the player lost this battle.", Needs::a_result, true, test_in<&State::lost>},
    {"drew", "Whether this battle was drawn.", Needs::a_result, true,
     [](Translator& in, const Scope&) {
       return in.test(in.state.fighting) & is_equal(in.read(in.state.result), in.number(0));
     }},
    {"forfeit", "Whether this battle was won and lost by forfeit.", Needs::a_result, false,
     [](Translator& in, const Scope&) { return in.forfeit(); }},
    {"casualties", "The share of the player's army that fell, from 0 to 1.", Needs::a_result, true,
     [](Translator& in, const Scope&) {
       return in.builder.read(in.state.casualties, {0, 1});
     }},
    {"scored", "What the player rolled for battle.score.", Needs::a_score, true, amount_in<&State::scored>},
    {"land", "Territories that the player holds.", Needs::a_map, true, amount_in<&State::land>},
    {"neutral", "Whether the territory has no owner.", Needs::a_choice_on_a_map, true,
     test_in<&State::neutral>},
}};

const BuiltIn* find_built_in(std::string_view name) {
  const auto found = std::ranges::find(kBuiltIns, name, &BuiltIn::name);
  return found == kBuiltIns.end() ? nullptr : &*found;
}

bool is_for_maps(Needs needs) { return needs == Needs::a_map || needs == Needs::a_choice_on_a_map; }

// Empty if nothing is in the way.
std::string obstacle(const Recipe& recipe, Needs needs, Sight sight) {
  if (is_for_maps(needs) && !recipe.is_on_map()) return R"(needs a [map], and pairing.rule = "map")";
  if (needs == Needs::a_score && !recipe.has(kScore)) return "needs battle.score";
  if (needs == Needs::standings_made && sight == Sight::standings)
    return "comes from the standings, so they cannot use it";
  if (needs == Needs::a_choice_on_a_map && sight != Sight::targets)
    return "is known only to pairing.prefer and pairing.allow";
  if ((needs == Needs::an_enemy && sight < Sight::targets) ||
      (needs == Needs::a_battle && sight < Sight::battle))
    return fmt::format(
        R"(is known only in a battle: in [battle], or with at = "before_battle" or "after_battle"{})",
        needs == Needs::an_enemy ? "; and to pairing.prefer and pairing.allow" : "");
  if ((needs == Needs::a_result || needs == Needs::a_score) && sight != Sight::result)
    return R"(is known only with at = "after_battle". Elsewhere, use streak, or keep it in a track)";
  return "";
}

// One mention of a name.
class Mention {
 public:
  Mention(Translator& translator, const Node& node)
      : in_(translator), recipe_(translator.recipe), node_(node) {}

  Term meaning(std::string_view name, const Scope& scope) const {
    if (name.starts_with("enemy.")) return of_enemy(name.substr(name.find('.') + 1), scope);
    if (name.starts_with("target.")) return of_target(name, scope);
    if (name.starts_with(kCustom)) name.remove_prefix(name.find('.') + 1);
    if (const std::optional<Term> let = in_.expand_let(name, node_, scope)) return *let;
    if (const Part* formula = use(recipe_.formulas, name)) return in_.expand(formula->key(), node_, scope);
    if (const Part* custom = use(recipe_.custom, name)) return setting(recipe_.rules.value(custom->key()));
    if (const Part* choice = use(recipe_.choices, name)) return for_mover(choices(*choice), scope);
    if (const Part* track = use(recipe_.tracks, name)) {
      in_.require_set(*track, node_);
      return for_mover(in_.track(*track), scope);
    }
    if (name.starts_with("land.")) {
      require(Needs::a_map, "land", scope);
      return for_mover(of_feature(name, in_.state.land_with), scope);
    }
    const BuiltIn* built_in = find_built_in(name);
    if (built_in == nullptr) throw FormulaError(why_unknown(name), node_.mark);
    require(built_in->needs, name, scope);
    in_.note_use(std::string(name));
    if (name == "bye" && scope.sight >= Sight::battle)
      in_.caution(
          R"(bye is never true of someone in a battle. To pay for a bye, give a rule at = "round_end")");
    const Term term = built_in->meaning(in_, scope);
    return name == "met" || name == "neutral" ? term : for_mover(term, scope);
  }

 private:
  void require(Needs needs, std::string_view name, const Scope& scope) const {
    if (const std::string why = obstacle(recipe_, needs, scope.sight); !why.empty())
      throw FormulaError(fmt::format(R"("{}" {})", name, why), node_.mark);
  }

  const Part* use(const std::vector<Part>& parts, std::string_view name) const {
    const Part* part = find_part(parts, name);
    if (part != nullptr) in_.note_use(part->key());
    return part;
  }

  Term setting(const Value& value) const {
    const Term term = in_.number(number_in(value));
    return std::holds_alternative<bool>(value) ? term.as_test() : term;
  }

  Term choices(const Part& choice) const {
    const Value& usual = recipe_.rules.value(choice.key());
    const Term term = in_.chosen(choice.name, number_in(usual));
    return std::holds_alternative<bool>(usual) ? term.as_test() : term;
  }

  Term of_enemy(std::string_view name, const Scope& scope) const {
    require(Needs::an_enemy, "enemy", scope);
    if (scope.sight != Sight::targets)
      return apply(Op::look, meaning(name, {scope.sight, apply(Op::look, scope.where, kEnemy)}), kEnemy);
    const Term theirs = apply(Op::look, meaning(name, in_.among_players(scope)), kEnemy);
    return recipe_.is_on_map() ? select(in_.test(in_.state.neutral), in_.number(0).as_test(), theirs)
                               : theirs;
  }

  Term of_target(std::string_view name, const Scope& scope) const {
    require(Needs::a_map, "target", scope);
    if (scope.sight != Sight::claim) require(Needs::an_enemy, "target", scope);
    return of_feature(name, in_.state.target_has).as_test();
  }

  Term of_feature(std::string_view name, const std::vector<Column>& by_feature) const {
    const std::string feature(name.substr(name.find('.') + 1));
    in_.note_use("map.features." + feature);
    const std::optional<int> number = in_.feature_number(node_, feature);
    return number ? in_.read(by_feature[*number]) : in_.read(in_.state.land);
  }

  std::string why_unknown(std::string_view name) const {
    if (name == "enemy") return R"(say what of the enemy's, as in enemy.rank)";
    if (name == "defender") return R"(nothing is called "defender". Write: not attacker)";
    if (find_part(recipe_.tables, name) != nullptr || std::ranges::count(function_names(), name) > 0)
      return fmt::format(R"("{0}" needs something in brackets after it, as in {0}(2d6))", name);
    // Each is as near to one name as to another, and the wrong one would pass unnoticed.
    for (const auto& [slip, now, so_far] : {std::tuple("win", "won", "wins"),
                                            {"loss", "lost", "losses"},
                                            {"lose", "lost", "losses"},
                                            {"draw", "drew", "draws"}}) {
      if (name == slip)
        return fmt::format(R"(nothing is called "{}". Write {} for this battle, or {} for the number so far)",
                           slip, now, so_far);
    }
    std::vector<std::string> names;
    for (const std::vector<Part>* parts :
         {&recipe_.tracks, &recipe_.custom, &recipe_.choices, &recipe_.formulas})
      std::ranges::copy(names_of(*parts), std::back_inserter(names));
    for (const BuiltIn& built_in : kBuiltIns) {
      if (recipe_.is_on_map() || !is_for_maps(built_in.needs)) names.emplace_back(built_in.name);
    }
    for (const std::string& feature : in_.features().value_or(std::vector<std::string>()))
      names.insert(names.end(), {"land." + feature, "target." + feature});
    for (std::size_t own = 0, count = names.size(); own < count; ++own)
      names.push_back("enemy." + names[own]);
    return fmt::format(R"(nothing is called "{}". The nearest is "{}")", node_.name,
                       nearest(node_.name, names));
  }

  Translator& in_;
  const Recipe& recipe_;
  const Node& node_;
};

}  // namespace

bool is_reserved(std::string_view name, bool is_on_map) {
  if (const BuiltIn* built_in = find_built_in(name))
    return built_in->is_reserved && (is_on_map || !is_for_maps(built_in->needs));
  return name == "and" || name == "or" || name == "not" || name == "if";
}

std::vector<Glossary::Word> name_glossary() {
  std::vector<Glossary::Word> words = {{"enemy.", "Before any name: the opponent's."},
                                       {"target.", "Before a feature: whether the territory has it."}};
  for (const BuiltIn& built_in : kBuiltIns)
    words.push_back({std::string(built_in.name), std::string(built_in.doc)});
  return words;
}

Term meaning_of_name(Translator& translator, const Node& node, const Scope& scope) {
  return Mention(translator, node).meaning(node.name, scope);
}

}  // namespace wargauge::recipe
