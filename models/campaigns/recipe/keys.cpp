// A recipe's parameters: those that every one has, and those that its files declare by using them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/text.hpp"
#include "io/toml.hpp"
#include "models/campaigns/recipe/recipe.hpp"
#include "models/columns/program.hpp"
#include "models/kit/declarations.hpp"
#include "models/kit/own_measures.hpp"
#include "models/kit/throwing.hpp"

namespace wargauge::recipe {
namespace {

constexpr Range kAnyNumber = {-columns::kLargest, columns::kLargest};

void declare_campaign(Fields<Config>& fields) {
  fields.whole(&Config::players, "players", 6, {2, kMaxPlayers}, "Number of players.")
      .worth_trying(4, 12, 2)
      .is_main();
  fields.flag(
      &Config::carry_over, kCarryOver, true,
      "If false, battles ignore strengths and edges, or a coin deals their scores. This is the control.");
  fields.choice(&Config::pairing, "pairing.rule",
                {{"random", Pairing::random},
                 {"round_robin", Pairing::round_robin},
                 {"swiss", Pairing::swiss},
                 {"ladder", Pairing::ladder},
                 {"knockout", Pairing::knockout},
                 {"challenge", Pairing::challenge},
                 {"map", Pairing::map}},
                "Who meets whom. With a [map], the default is \"map\".");
  fields
      .whole(&Config::playoff, "pairing.playoff", 0, {0, kMaxPlayers},
             "So many of the best play a seeded knock-out after the last round; 0 for none.")
      .worth_trying(0, 4, 2)
      .off_at(0)
      .title = "play-off";
  const auto word = [&fields](std::string Config::*member, const std::string& key, const char* doc) {
    fields.text(member, "vocabulary." + key, ValueKind::text, doc).is_fixed = true;
  };
  word(&Config::round_word, "round", "What results call a round, such as \"week\".");
  word(&Config::holdings_word, "holdings",
       "What results call the first of `standings.by`, such as \"towns\".");
  word(&Config::condition_word, "condition", "What results call `standings.condition`.");
  word(&Config::out_word, "out", "What results call being out, such as \"bankrupt\".");
}

void declare_seat(Fields<Seat>& fields) {
  fields.text(&Seat::name, "name", ValueKind::text, "The player's name; Player 1 and so on if empty.");
  declare_skill(fields);
}

const auto& declared() {
  static const Declarations<Config, Seat> declarations(
      {declare_campaign}, declare_seat, {.unit_points = 1},
      threshold_fields(1, kMaxAmount, "A player's condition"));
  return declarations;
}

Parameter formula_parameter(std::string key, std::string doc, Range valid = kAnyNumber) {
  return {.key = std::move(key),
          .kind = ValueKind::code,
          .default_value = "",
          .doc = std::move(doc),
          .valid = valid,
          .leeway = Leeway::formulas};
}

std::vector<Parameter> common_formulas() {
  std::vector<Parameter> all = {
      formula_parameter(kRounds, "Length of the campaign: a number, or dice that are rolled once.",
                        {1, kMaxRounds}),
      formula_parameter(kUntil, "The campaign ends early if this holds for anyone at the end of a round."),
      formula_parameter(kTakesPart,
                        "Only players for whom this holds are paired, or move. The rest sit the round out."),
      formula_parameter(
          kAllow, "In a challenge or on a map, a player picks only among the targets for which this holds."),
      formula_parameter(kPrefer,
                        "In a challenge or on a map, a player picks the target for which this is highest."),
      formula_parameter(kStrength, "Each side's strength in battle; 1 if empty."),
      formula_parameter(kEdge, "Added to each side's log-odds of winning; 0.4 makes 50% about 60%."),
      formula_parameter(kScore, "If given, each side rolls this in place of the odds, and the higher wins."),
      formula_parameter(kRankBy,
                        "Ranks the players, highest first, with later formulas breaking ties. On a map, the "
                        "default is land."),
      formula_parameter(kCondition,
                        "How fit a player is as a round's battles begin; by default, their holdings."),
      formula_parameter(kOut, "A player for whom this holds at the end of a round is out for good.")};
  Parameter& standings = *std::ranges::find(all, kRankBy, &Parameter::key);
  standings.is_list = true;
  standings.default_value = "wins";
  all.front().is_main();
  return all;
}

// Lays out the keys of each part that the entries name. Any that it passes over is then an unknown key.
class Declarer {
 public:
  Declarer(Schema& schema, std::span<const Entry> entries) : schema_(schema) {
    for (const Entry& entry : entries) {
      first_.emplace(entry.key, &entry);
      last_[entry.key] = &entry;
      note_part(entry.key);
    }
  }

  void declare() && {
    for (Parameter& parameter : common_formulas())
      schema_.parameters.push_back(as_written(std::move(parameter)));
    for (const Part& part : parts_) declare_part(part);
    declare_map();
    declare_players();
    if (!last_.contains(kScore)) return;
    for (const char* key :
         {kStrength, kEdge, "battle.attacker_edge", "battle.strength_exponent", "battle.draw_rate"})
      parameter(key).only_with(kScore, "");
  }

 private:
  void note_part(const std::string& key) {
    const std::vector<std::string> words = split_at(key, '.');
    if (words.size() < 2 || words[1].empty() || !schema_.may_declare(key) || has_control_characters(key))
      return;
    auto part = std::ranges::find_if(
        parts_, [&words](const Part& one) { return one.section == words[0] && one.name == words[1]; });
    if (part == parts_.end()) part = parts_.insert(part, {words[0], words[1]});
    if (words.size() == 2 || first_.at(key) != last_.at(key)) return;
    part->items.push_back(key.substr(part->key().size() + 1));
  }

  void declare_part(const Part& part) {
    if (part.section == "custom" || part.section == "choices") declare_number(part);
    if (part.section == "tracks") declare_track(part);
    if (part.section == "formulas") add(part, "", formula_parameter(part.key(), "One of your own formulas."));
    if (part.section == "tables") declare_table(part);
    if (part.section == "rules") declare_rule(part);
    if (part.section == "measures") declare_measure(part);
  }

  Parameter& parameter(const std::string& key) {
    return *std::ranges::find(schema_.parameters, key, &Parameter::key);
  }

  std::optional<Value> written(const std::string& key) const {
    return last_.contains(key) ? last_.at(key)->value : std::nullopt;
  }

  std::optional<double> number_at(const std::string& key) const {
    const std::optional<Value> value = written(key);
    const std::optional<double> number = value ? parse_number(to_text(*value)) : std::nullopt;
    return number && std::abs(*number) <= kAnyNumber.high ? number : std::nullopt;
  }

  // One that is written as a number gets a slider, and a span to sweep.
  static Parameter with_number(Parameter parameter, std::optional<double> number) {
    if (!number) return parameter;
    const bool is_whole = *number == std::floor(*number);
    parameter.kind = is_whole ? ValueKind::whole : ValueKind::real;
    Span span = span_about(*number, is_whole);
    const double steps_in = std::ceil(std::max(0.0, parameter.valid.low - span.low) / span.step);
    const double steps_back = std::ceil(std::max(0.0, span.high - parameter.valid.high) / span.step);
    span = {tidied(span.low + steps_in * span.step), tidied(span.high - steps_back * span.step), span.step};
    if (span.low < span.high) parameter.useful = span;
    return parameter;
  }

  Parameter as_written(Parameter parameter) const {
    const std::optional<double> number = number_at(parameter.key);
    return with_number(std::move(parameter), number);
  }

  // What the first file to name it wrote is its default, so results list only the changes since.
  Parameter& add(const Part& part, const std::string& spelling, Parameter parameter,
                 const std::string& alias = "") {
    if (!alias.empty()) schema_.aliases[alias] = parameter.key;
    for (const std::string& key : {alias, parameter.key}) {
      if (parameter.leeway != Leeway::none && first_.contains(key) && first_.at(key)->value)
        parameter.default_value = *first_.at(key)->value;
      if (parameter.leeway == Leeway::formulas) parameter = with_number(std::move(parameter), number_at(key));
    }
    if (const auto* number = std::get_if<double>(&parameter.default_value))
      parameter.default_value = plainest(*number);
    const bool has_heading =
        part.section == "rules" || part.section == "tables" || part.section == "measures";
    parameter.heading = has_heading ? part.section + '.' + toml_key(part.name) : part.section;
    parameter.spelling =
        has_heading ? spelling : toml_key(part.name) + (spelling.empty() ? "" : '.' + spelling);
    return schema_.parameters.emplace_back(std::move(parameter));
  }

  static std::string toml_key(const std::string& name) { return is_identifier(name) ? name : to_toml(name); }

  void add_remark(const Part& part, const std::string& item, ValueKind kind, const char* doc) {
    Parameter remark{part.key(item), kind, "", doc, kind == ValueKind::real ? kAnyNumber : Range()};
    remark.is_fixed = true;
    remark.leeway = kind == ValueKind::real ? Leeway::fractions : Leeway::none;
    add(part, item, std::move(remark)).role = ParameterRole::remark;
  }

  // Returns the designer's own sentence, if there is one.
  std::string add_doc(const Part& part, const std::string& usual) {
    add_remark(part, "doc", ValueKind::text, "What it is, in a sentence.");
    const std::string doc = replace_control_characters(to_text(written(part.key("doc")).value_or("")), ' ');
    return trim(doc).empty() ? usual : as_sentence(doc);
  }

  Parameter own_number(const Part& part) const {
    const std::string key = last_.contains(part.key("default")) ? part.key("default") : part.key();
    if (const std::optional<Value> value = written(key); value && std::holds_alternative<bool>(*value))
      return {.key = part.key(), .kind = ValueKind::flag, .default_value = false, .off = false};
    const std::optional<double> least = number_at(part.key("min"));
    const std::optional<double> most = number_at(part.key("max"));
    Parameter number = with_number({.key = part.key(),
                                    .default_value = 0,
                                    .valid = {least.value_or(kAnyNumber.low), most.value_or(kAnyNumber.high)},
                                    .leeway = Leeway::fractions},
                                   number_at(key));
    const double step = number_at(part.key("step")).value_or(0);
    if (least && most && *least < *most) {
      const double usual =
          span_about((*most - *least) / 2, number.kind == ValueKind::whole && *most - *least > 1).step;
      number.useful = Span{*least, *most, usual};
    }
    if (number.useful) {
      Span& span = *number.useful;
      if (step > 0) span.step = step;
      span.high = tidied(span.low + span.step * std::floor(tidied((span.high - span.low) / span.step)));
      if (span.step != std::floor(span.step) || span.low != std::floor(span.low))
        number.kind = ValueKind::real;
    }
    if (const std::optional<double> off = number_at(part.key("off"))) number.off = plainest(*off);
    return number;
  }

  void declare_number(const Part& part) {
    Parameter number = own_number(part);
    number.title = part.name;
    number.main = true;
    number.assumed = part.section == "choices" || written(part.key("assumed")) == Value(true);
    add(part, part.items.empty() ? "" : "default", number, part.key("default"));
    number.doc = add_doc(part, as_sentence(kUndocumentedNumber));
    parameter(part.key()).doc = number.doc;
    add_remark(part, "min", ValueKind::real, "The least that it may be.");
    add_remark(part, "max", ValueKind::real, "The most that it may be.");
    add_remark(part, "step", ValueKind::real, "Between the values that a sweep or a slider tries.");
    add_remark(part, "off", ValueKind::real, "The value that switches it off, when a cause is sought.");
    add_remark(part, "assumed", ValueKind::flag,
               "True if it is a guess about battles or players, and not a rule.");
    if (part.section != "choices" || schema_.find(player_key(1, part.name)) != nullptr) return;

    const bool is_flag = number.kind == ValueKind::flag;
    schema_.per_player.push_back(
        {.key = part.name,
         .kind = is_flag ? ValueKind::choice : number.kind,
         .default_value = kNone,
         .doc = fmt::format(R"({} With "none", it is {}.)", number.doc, part.key()),
         .valid = number.valid,
         .choices = is_flag ? std::vector<std::string>{kNone, "false", "true"} : std::vector<std::string>(),
         .useful = number.useful,
         .may_be_none = !is_flag,
         .leeway = number.leeway,
         .is_chosen = true});
  }

  void declare_track(const Part& part) {
    const auto formula = [&part](const char* item, const char* doc) {
      return formula_parameter(part.key(item), fmt::format(fmt::runtime(doc), part.name));
    };
    add(part, "start", formula("start", "The {} that each player starts with."), part.key());
    add(part, "min", formula("min", "The least {} that a player can have."));
    add(part, "max", formula("max", "The most {} that a player can have."));
    add_doc(part, "");
  }

  // A row is a parameter, or a list of them with one for each column.
  void declare_table(const Part& part) {
    Parameter headings{part.key("columns"), ValueKind::text, "", "The headings of the table's columns."};
    headings.is_list = headings.is_fixed = true;
    add(part, "columns", std::move(headings));
    for (const std::string& row : part.items) {
      if (row == "columns" || row == "doc") continue;
      const std::string doc = fmt::format("What {} gives for {}.", part.name, row);
      const std::vector<Value>& cells = last_.at(part.key(row))->list;
      if (cells.empty()) add(part, to_toml(row), formula_parameter(part.key(row), doc));
      for (std::size_t column = 0; column < cells.size(); ++column) {
        const Parameter cell = formula_parameter(item_key(part.key(row), column + 1), doc);
        add(part, to_toml(row), with_number(cell, to_number(cells[column]))).default_value = cells[column];
      }
    }
    add_doc(part, "");
  }

  void declare_timing(const Part& part) {
    Parameter phase{part.key("at"), ValueKind::choice, "after_battle", "When in the order of play it comes."};
    phase.choices.assign(kPhases.begin(), kPhases.end());
    add(part, "at", std::move(phase));
    add(part, "when", formula_parameter(part.key("when"), "It applies only to players for whom this holds."));
  }

  void declare_rule(const Part& part) {
    const std::string doc = add_doc(part, fmt::format("Whether the rule {} is played.", part.name));
    add(part, "enabled",
        {.key = part.key("enabled"),
         .kind = ValueKind::flag,
         .default_value = true,
         .doc = doc,
         .off = false,
         .title = part.name});
    declare_timing(part);
    add(part, "repeat",
        formula_parameter(part.key("repeat"),
                          fmt::format("How many times over {} is played; once if empty.", part.name),
                          {0, kMostRepeats}));
    for (const std::string& item : part.items) {
      const auto is_this_track = [&item](const Part& one) {
        return one.section == "tracks" && one.name == item;
      };
      if (schema_.find(part.key(item)) == nullptr && std::ranges::any_of(parts_, is_this_track))
        add(part, toml_key(item), formula_parameter(part.key(item), "A slip, which is refused with advice."));
      for (const auto& [verb, meaning] : {std::pair("let.", "What {0} means by {1}."),
                                          {"add.", "What {0} adds to {1}."},
                                          {"set.", "What {0} sets {1} to."}}) {
        if (!item.starts_with(verb)) continue;
        const std::string name = item.substr(item.find('.') + 1);
        add(part, verb + toml_key(name),
            formula_parameter(part.key(item), fmt::format(fmt::runtime(meaning), part.name, name)));
      }
    }
  }

  void declare_measure(const Part& part) {
    const std::size_t first = schema_.parameters.size();
    add_doc(part, "");
    declare_timing(part);
    add(part, "value", formula_parameter(part.key("value"), "The measure is the average of this."));
    for (Parameter& added : std::span(schema_.parameters).subspan(first)) {
      added.is_fixed = true;
      if (added.role == ParameterRole::rule) added.role = ParameterRole::threshold;
    }
  }

  bool has_map() {
    return folded(to_text(written("pairing.rule").value_or(parameter("pairing.rule").default_value))) ==
           "map";
  }

  // After the designer's own choices, which keep any name that these would have.
  void declare_players() {
    std::vector<std::string> tracks;
    for (const Part& part : parts_) {
      if (part.section == "tracks" && is_identifier(part.name)) tracks.push_back(part.name);
    }
    offer_skill_doubt(schema_);
    offer_attendance(schema_);
    offer_position(schema_, tracks, has_map());
  }

  void declare_map() {
    std::vector<Parameter> keys = atlas_fields().parameters();
    keys.push_back(formula_parameter(
        kCapture, "An attacker takes the territory if this holds; by default, if they won."));
    constexpr std::string_view kFeatures = "map.features.";
    for (const auto& [key, entry] : first_) {
      if (key.starts_with("map.")) parameter("pairing.rule").default_value = "map";
      if (key.starts_with(kFeatures) && is_identifier(key.substr(kFeatures.size())))
        keys.push_back(feature_parameter(key.substr(kFeatures.size())));
    }
    if (has_map()) parameter(kRankBy).default_value = "land";
    for (Parameter& key : keys) {
      if (!key.requirement) key.only_with("pairing.rule", "map");
      schema_.parameters.push_back(std::move(key));
    }
  }

  Schema& schema_;
  std::vector<Part> parts_;
  std::map<std::string, const Entry*> first_;
  std::map<std::string, const Entry*> last_;
};

}  // namespace

Config read_config(const Rules& rules) {
  Config config = declared().read(rules, player_name);
  if (config.round_word.empty()) config.round_word = "round";
  if (config.out_word.empty()) config.out_word = "out";
  return config;
}

std::shared_ptr<Schema> make_schema(std::span<const Entry> entries) {
  std::shared_ptr<Schema> schema = declared().schema();
  schema->own_sections = {kCustom,   "choices.", "tracks.",   "formulas.",
                          "tables.", "rules.",   "measures.", "map.features."};
  Declarer(*schema, entries).declare();
  for (const Parameter& choice : schema->per_player) {
    if (choice.is_chosen && schema->find(choice.key) == nullptr && choice.key != "description")
      schema->aliases[choice.key] = "choices." + choice.key;
  }
  if (Parameter* throwing = offer_throwing(*schema)) throwing->only_with(kScore, "");
  return schema;
}

}  // namespace wargauge::recipe
