#include "models/campaigns/script/world.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <regex>

#include "io/encoding.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/campaigns/script/starting_state.hpp"
#include "models/kit/blame.hpp"
#include "models/kit/named_file.hpp"
#include "models/kit/throwing.hpp"
#include "models/lua/sandbox.hpp"
#include "models/lua/values.hpp"

namespace wargauge::script {
namespace {

// A table in which a script declares something, copied out of Lua. Its functions throw InputError, in words
// that follow the name of the thing declared.
struct Record {
  void allow_only(const std::vector<std::string>& names) const {
    if (!is_plain)
      throw InputError(
          R"(must be written with names and plain values, as in { key = "stake", doc = "Towns at the start." })");
    for (const auto& field : fields) {
      if (std::ranges::count(names, field.first) == 0)
        throw InputError(fmt::format("has {}, but can have only {}", field.first, listed(names)));
    }
  }

  const Value& value(const std::string& name) const {
    if (!fields.contains(name)) throw InputError("needs a " + name);
    return fields.at(name);
  }

  std::optional<double> number(const std::string& name) const {
    if (!fields.contains(name)) return std::nullopt;
    const std::optional<double> number = to_number(fields.at(name));
    if (!number || !std::isfinite(*number))
      throw InputError(fmt::format("must have a number for its {}", name));
    return number;
  }

  std::string text(const std::string& name, const std::string& usual) const {
    if (!fields.contains(name)) return usual;
    const auto* text = std::get_if<std::string>(&fields.at(name));
    if (text == nullptr || has_control_characters(*text))
      throw InputError(fmt::format("must have one line of text, in quotes, for its {}", name));
    return *text;
  }

  bool flag(const std::string& name) const {
    if (!fields.contains(name)) return false;
    const bool* flag = std::get_if<bool>(&fields.at(name));
    if (flag == nullptr) throw InputError(fmt::format("must have {} = true or false", name));
    return *flag;
  }

  std::map<std::string, Value> fields;
  std::vector<std::string> choices;
  bool is_plain = true;  // it has nothing else
};

constexpr int kMostItems = 200;
constexpr std::size_t kLongestText = 1000;

// The texts that begin the list on top of the stack. It may leave a value above that.
std::vector<std::string> read_texts(lua_State* lua) {
  std::vector<std::string> texts;
  while (texts.size() < kMostItems && lua_rawgeti(lua, -1, std::ssize(texts) + 1) == LUA_TSTRING) {
    texts.emplace_back(lua::text_at(lua, -1).substr(0, kLongestText));
    lua_pop(lua, 1);
  }
  return texts;
}

Record read_record(lua_State* lua, int table) {
  Record record;
  const int top = lua_gettop(lua);
  for (lua_pushnil(lua); record.is_plain && lua_next(lua, table) != 0; lua_settop(lua, top + 1)) {
    const std::string name =
        lua_type(lua, -2) == LUA_TSTRING ? std::string(lua::text_at(lua, -2).substr(0, kLongestText)) : "";
    const bool is_short = lua_type(lua, -1) != LUA_TSTRING || lua_rawlen(lua, -1) <= kLongestText;
    const std::optional<Value> value = is_short ? lua::value_at(lua, -1) : std::nullopt;
    if (name == "choices" && lua_istable(lua, -1)) {
      record.choices = read_texts(lua);
      record.fields[name] = true;
      record.is_plain = !record.choices.empty();
    } else if (value && !name.empty() && name != "choices" && record.fields.size() < kMostItems) {
      record.fields[name] = *value;
    } else {
      record.is_plain = false;
    }
  }
  lua_settop(lua, top);
  return record.is_plain ? record : Record{.is_plain = false};
}

// The list in that global, if there is one. Throws InputError if it is anything else.
std::vector<Record> read_records(lua_State* lua, const char* name) {
  if (lua::push_global(lua, name) == LUA_TNIL) return {};
  const int list = lua_gettop(lua);
  const auto misshapen = [name] {
    return InputError(
        fmt::format(R"({0} must be a list of up to {1} tables, as in {0} = {{ {{ key = "stake", ... }} }})",
                    name, kMostItems));
  };
  if (!lua_istable(lua, list)) throw misshapen();
  int count = 0;
  for (lua_pushnil(lua); lua_next(lua, list) != 0; lua_pop(lua, 1)) ++count;
  std::vector<Record> records;
  for (int number = 1; number <= count; ++number, lua_pop(lua, 1)) {
    if (count > kMostItems || lua_rawgeti(lua, list, number) != LUA_TTABLE) throw misshapen();
    records.push_back(read_record(lua, list + 1));
  }
  return records;
}

Setting find_code(const Rules& rules) {
  const std::shared_ptr<const InputFile> file = named_file(rules, "script");
  if (!file) return rules.settings.at("code");
  return {utf8_of(*file), std::filesystem::proximate(file->path).string() + ":1", 1};
}

// Lua keeps no lines for values, so this finds the first that has the text.
int line_with(const Script& script, const std::string& text) {
  const auto& code = std::get<std::string>(script.code.value);
  const std::size_t at = code.find(text);
  return at == std::string::npos ? 0 : 1 + static_cast<int>(std::ranges::count(code.substr(0, at), '\n'));
}

std::string key_in(const Record& record, const std::vector<std::string>& taken) {
  std::string key = record.text("key", "");
  if (!is_identifier(key))
    throw InputError(
        R"(needs a key of letters, digits and _, that begins with a letter, as in key = "stake")");
  if (std::ranges::count(taken, folded(key)) > 0) throw InputError("has a key that is already in use");
  return key;
}

// Failing that, its key as words.
std::string doc_in(const Record& record) {
  const std::string words = name_in_words(record.text("key", ""));
  const std::string doc = record.text("doc", "");
  return trim(doc).empty() ? capitalised(words) + '.' : doc;
}

void read_range(const Record& record, Parameter& parameter) {
  const bool is_players = parameter.key == "players";
  const Range widest = is_players ? Range{1, kMaxPlayers} : Range{-1e9, 1e9};
  const auto [low, high] = parameter.valid = {record.number("min").value_or(widest.low),
                                              record.number("max").value_or(widest.high)};
  if (low < widest.low || high > widest.high)
    throw InputError(fmt::format("must lie within {} and {}", widest.low, widest.high));
  const double usual = to_number(parameter.default_value).value_or(0);
  if (!(usual >= low && usual <= high))
    throw InputError(fmt::format("has a default of {}, which is not from {} to {}", usual, low, high));
  const bool is_whole = parameter.kind == ValueKind::whole;
  const double step = record.number("step").value_or(
      is_whole ? 1 : parse_number(fmt::format("{:.10g}", (high - low) / 4)).value_or(1));
  if (is_whole && std::ranges::any_of(std::array{low, high, step},
                                      [](double number) { return number != std::floor(number); }))
    throw InputError(
        fmt::format("is whole, since its default is {0}, but has a fraction for its min, max or step. Write "
                    "default = {0}.0",
                    usual));
  if (record.number("min") && record.number("max") && low < high) parameter.worth_trying(low, high, step);
}

// Only the plainest dice make a parameter one of dice. A default of "3" or "d%" may be meant as any text.
bool is_plainly_dice(std::string text) {
  static const std::regex form(R"(\d{0,3}[dD](\d{1,3})(?:[-+](\d{1,3}))?)");
  std::erase(text, ' ');
  std::smatch parts;
  const auto is_small = [&parts](int part) {
    return !parts[part].matched || std::stoi(parts[part]) <= Dice::kMost;
  };
  return parse_dice(text) && std::regex_match(text, parts, form) && is_small(1) && is_small(2) &&
         parts[1] != "00";
}

void read_choices(const Record& record, Parameter& parameter) {
  const std::string usual = record.text("default", "");
  parameter.choices = record.choices;
  if (is_plainly_dice(usual)) parameter.kind = ValueKind::dice;
  if (record.choices.empty()) return;
  parameter.kind = ValueKind::choice;
  if (std::ranges::any_of(record.choices, [](const std::string& one) {
        return folded(one) != one || has_control_characters(one);
      }))
    throw InputError("must have its choices in lower case");
  if (std::ranges::count(record.choices, usual) == 0)
    throw InputError("has a default that is not among its choices");
}

Value off_value(const Parameter& parameter, const Value& given) {
  const std::optional<double> number = to_number(given);
  if (!parameter.is_number()) {
    const bool fits =
        given.index() == parameter.default_value.index() &&
        (parameter.kind != ValueKind::dice || parse_dice(to_text(given))) &&
        (parameter.choices.empty() || std::ranges::count(parameter.choices, to_text(given)) > 0);
    if (fits) return given;
  } else if (number && *number >= parameter.valid.low && *number <= parameter.valid.high) {
    if (parameter.kind == ValueKind::real) return *number;
    if (*number == std::floor(*number)) return static_cast<std::int64_t>(*number);
  }
  throw InputError(fmt::format("has off = {}, which is not {}", to_text(given), parameter.allowed()));
}

void read_role(const Record& record, Parameter& parameter) {
  if (parameter.kind == ValueKind::flag) parameter.off = false;
  if (record.fields.contains("off")) parameter.off = off_value(parameter, record.value("off"));
  parameter.assumed = record.flag("assumed");
}

Parameter read_parameter(const Record& record, const std::vector<std::string>& taken) {
  record.allow_only({"key", "default", "doc", "off", "assumed", "choice", "min", "max", "step", "choices"});
  Parameter parameter{key_in(record, taken)};
  parameter.default_value = record.value("default");
  parameter.doc = doc_in(record);
  parameter.in_script = true;
  constexpr std::array kKinds = {ValueKind::flag, ValueKind::whole, ValueKind::real,
                                 ValueKind::text};  // in the order of Value
  parameter.kind = kKinds[parameter.default_value.index()];
  if (folded(parameter.key) == "players" &&
      (parameter.kind != ValueKind::whole || parameter.key != "players"))
    throw InputError("must be spelt players, and be a whole number");
  if (parameter.is_number()) {
    record.allow_only({"key", "default", "doc", "off", "assumed", "choice", "min", "max", "step"});
    read_range(record, parameter);
  } else {
    record.allow_only({"key", "default", "doc", "off", "assumed", "choice", "choices"});
    if (parameter.kind != ValueKind::flag) read_choices(record, parameter);
  }
  read_role(record, parameter);
  return parameter;
}

// A parameter, and the list of the Script's in which it belongs.
using Declared = std::pair<Parameter, std::vector<Parameter> Script::*>;

Declared read_declared(const Record& record, const std::vector<std::string>& taken) {
  Parameter parameter = read_parameter(record, taken);
  if (!record.flag("choice")) return {std::move(parameter), &Script::parameters};
  if (parameter.key == "players" || folded(parameter.key) == "skill")
    throw InputError("cannot be a choice, since its key is already in use");
  parameter.is_chosen = true;
  if (parameter.is_number() && !parameter.useful)
    parameter.useful = span_about(*to_number(parameter.default_value), parameter.kind == ValueKind::whole);
  return {std::move(parameter), &Script::choices};
}

Measure read_measure(const Record& record, const std::vector<std::string>& taken) {
  record.allow_only({"key", "doc", "kind"});
  const std::string kind = record.text("kind", "mean");
  if (kind != "mean" && kind != "rate") throw InputError(R"(must have kind = "mean" or "rate")");
  return {key_in(record, taken), kOwnTopic, kind == "rate" ? MeasureKind::rate : MeasureKind::mean,
          doc_in(record)};
}

Vocabulary read_words(const Record& record, const Vocabulary& usual) {
  record.allow_only({"round", "condition", "holdings", "out"});
  const std::string round = record.text("round", usual.round);
  return {round,
          "",
          record.text("condition", usual.condition),
          record.text("holdings", usual.holdings),
          record.text("out", usual.out),
          plural(round)};
}

// `taken` begins with the keys that mean something else.
template <class Thing>
std::vector<Thing> read_each(const Script& script, const std::string& what,
                             const std::vector<Record>& records, std::vector<std::string> taken,
                             Thing (*read)(const Record&, const std::vector<std::string>&),
                             Mistakes& mistakes) {
  std::vector<Thing> things;
  for (const Record& record : records) {
    const std::string key = record.fields.contains("key") ? to_text(record.fields.at("key")) : "";
    try {
      things.push_back(read(record, taken));
      taken.push_back(folded(key));
    } catch (const InputError& error) {
      const int line = std::max(
          {key.empty() ? 0 : line_with(script, '"' + key + '"'), line_with(script, what + "s ="), 1});
      mistakes.add(
          lua::place_of(script.code, line),
          fmt::format("{} {} {}", what, key.empty() ? std::to_string(&record - records.data() + 1) : key,
                      error.what()));
    }
  }
  return things;
}

struct Globals {
  bool has_play = false;
  std::vector<Record> parameters;
  std::vector<Record> measures;
  std::optional<Record> vocabulary;
  std::vector<StartEntry> start;
};

Globals run_top_level(const Script& script) {
  lua::Sandbox sandbox(kMegabytes);
  DiceStream dice({});
  sandbox.dice = [&dice]() -> DiceStream& { return dice; };
  Globals globals;
  const int chunk = sandbox.compile(std::get<std::string>(script.code.value));
  sandbox.protect([&](lua_State* lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, chunk);
    lua_call(lua, 0, 0);
    globals.has_play = lua::push_global(lua, "play") == LUA_TFUNCTION;
    if (lua::push_global(lua, "vocabulary") == LUA_TTABLE)
      globals.vocabulary = read_record(lua, lua_gettop(lua));
    globals.start = read_start(lua);
  });
  for (const auto& list :
       {std::pair("parameters", &globals.parameters), std::pair("measures", &globals.measures)}) {
    try {
      sandbox.protect([&](lua_State* lua) { *list.second = read_records(lua, list.first); });
    } catch (const lua::Failure& failure) {
      throw lua::Failure(std::max(1, line_with(script, list.first + std::string(" ="))), failure.what());
    }
  }
  return globals;
}

Script read_declarations(Script script) {
  Globals globals;
  try {
    globals = run_top_level(script);
  } catch (const lua::Failure& failure) {
    throw InputError(Mistake{lua::place_of(script.code, failure.line), failure.what()});
  }

  Mistakes mistakes;
  if (!globals.has_play)
    mistakes.add(lua::place_of(script.code, std::max(1, line_with(script, "function play"))),
                 "a script needs `function play(c)`, without `local`, to play one campaign");
  const std::vector<Declared> declared =
      read_each(script, "parameter", globals.parameters,
                {"name",   "description", "extends",  "system",    "script", "code",    kCarryOver,
                 "player", "battle",      "measure",  "sweep",     "vary",   "custom",  "territory",
                 "point",  "metric",      "estimate", "std_error", "ci_low", "ci_high", "campaigns"},
                read_declared, mistakes);
  for (const auto& [parameter, list] : declared) (script.*list).push_back(parameter);
  if (is_starting_state(script, globals.start)) script.start = std::move(globals.start);
  std::vector<std::string> common;
  for (const Measure& measure : core_measures(script.words, {})) common.push_back(measure.key);
  script.measures = read_each(script, "measure", globals.measures, common, read_measure, mistakes);
  mistakes.attempt(lua::place_of(script.code, line_with(script, "vocabulary")), [&] {
    if (globals.vocabulary) script.words = read_words(*globals.vocabulary, script.words);
  });
  mistakes.throw_if_any();
  return script;
}

}  // namespace

Script find_script(const Rules& rules) {
  const std::string key = to_text(rules.value("script")).empty() ? "code" : "script";
  return blaming(key, [&] { return Script{key, find_code(rules)}; });
}

Script read_script(const Rules& rules) {
  const Script found = find_script(rules);
  return blaming(found.key, [&] { return read_declarations(found); });
}

std::shared_ptr<const Schema> schema_with(const Script& script, const Schema& declared) {
  const std::shared_ptr<Schema> schema = make_schema();
  for (Parameter parameter : script.parameters) {
    parameter.key = folded(parameter.key);
    std::erase_if(schema->parameters,
                  [&parameter](const Parameter& usual) { return usual.key == parameter.key; });  // players
    schema->parameters.push_back(std::move(parameter));
  }
  for (const Parameter& choice : script.choices)
    schema->per_player.emplace_back(choice).key = folded(choice.key);
  if (script.use_of("battle") == NameUse::kit) offer_throwing(*schema);
  offer_skill_doubt(*schema);
  offer_attendance(*schema);
  offer_starting_state(script, *schema);
  if (script.takes_map()) {
    std::ranges::copy(atlas_fields().parameters(), std::back_inserter(schema->parameters));
    std::ranges::copy_if(declared.parameters, std::back_inserter(schema->parameters),
                         [](const Parameter& one) { return one.key.starts_with(kFeatureKeys); });
  }
  return schema;
}

}  // namespace wargauge::script
