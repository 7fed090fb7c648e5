#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace wargauge {

using Value = std::variant<bool, std::int64_t, double, std::string>;

// As it is typed on a command line.
std::string to_text(const Value& value);

// None for a flag or text.
std::optional<double> to_number(const Value& value);

enum class ValueKind { flag, whole, real, choice, text, path, dice, code };

constexpr const char* kNone = "none";
constexpr const char* kCustom = "custom.";  // begins the keys of a designer's own numbers

constexpr const char* kCarryOver = "carry_over";  // the flag that is false in the control

constexpr const char* kStart = "start.";  // begins the keys of a campaign under way
constexpr const char* kStartRound = "start.round";

struct Range {
  double low = 0;
  double high = 0;
};

struct Span {
  double low = 0;
  double high = 0;
  double step = 1;
};

// "Only while `key` is `value`."
struct Requirement {
  std::string key;
  Value value;
};

// What a parameter is for, where the engine treats it apart from the other rules.
enum class ParameterRole {
  rule,
  threshold,    // it changes how play is measured, and not play
  sample_size,  // how many battles are sampled beforehand
  script_file,  // names the designer's own code, which declares further parameters
  script_code,  // holds that code instead
  remark,       // says something of another parameter, or of a measure, so only a rule file can set it
  position,     // says how a campaign under way stands, which no change of rules can alter
};

// What else a number may be, in rules whose files declare their own keys. Its kind is then only that in which
// it was written.
enum class Leeway { none, fractions, formulas };

// A system written for version 1.0.0 states no roles, and has its thresholds under [measure].
ParameterRole unstated_role(std::string_view key);

// All that is known of one setting. Loading, validation, starter files and the reference derive from it.
struct Parameter {
  std::string key;
  ValueKind kind = ValueKind::whole;
  Value default_value;
  std::string doc;
  Range valid;                       // of a number
  std::vector<std::string> choices;  // of a choice
  std::optional<Span> useful;        // the values worth trying
  std::optional<Value> off;          // the value that switches its rule off
  std::optional<Requirement> requirement;
  bool main = false;         // among the first that a designer would change
  bool may_be_none = false;  // it may be kNone as well as a number

  bool is_list = false;  // of text, which a file may also write as a list of its comma-separated items

  bool is_fixed = false;   // other parameters or measures depend on it, so it cannot be varied
  bool in_script = false;  // its default is written in the designer's own script
  bool assumed = false;    // about battles or players: no rulebook could change it

  ParameterRole role = unstated_role(key);
  std::uintmax_t limit_mb = 500;  // of the file that a path names

  Leeway leeway = Leeway::none;
  std::string title = {};  // what sentences call it, if not its doc

  // Where a rule file has it, if its key does not tell. Neighbours that share these are written as a list.
  std::string heading = {};
  std::string spelling = {};

  // For one of a player's parameters that is theirs to choose, so that `exploit` tries it and a [[mix]] may
  // draw it. A deed completes "A player who ...": that of the value, or else `deed`, with {} for the value.
  bool is_chosen = false;
  std::string deed = {};
  std::vector<std::pair<Value, std::string>> deeds = {};
  bool is_a_round = false;  // so in a campaign under way, the values worth trying count from there

  bool needs_mention = false;  // of a position: it matters only if some formula names it

  Parameter& worth_trying(double low, double high, double step = 1);
  Parameter& off_at(Value value);
  Parameter& only_with(std::string other_key, Value value);
  Parameter& is_main();
  Parameter& is_assumed();
  Parameter& has_role(ParameterRole given);
  Parameter& up_to_mb(std::uintmax_t limit);

  // Its system must then heed the mix: see sim/mix.hpp. A number is tried at the values that are worth
  // trying, and at any with a deed of its own.
  Parameter& chosen(std::string any_deed = "");
  Parameter& chosen(Value value, std::string its_deed);

  bool is_number() const { return kind == ValueKind::whole || kind == ValueKind::real; }

  // What it may be, in words: "a whole number from 2 to 16".
  std::string allowed() const;
};

// Another sensible way to play a system's rules, or to read them. A verdict leads with what holds under all.
struct OtherWay {
  std::string topic;  // what a result then hangs on: "how the players play"
  std::string words;  // follows a figure: "if players go for capitals"
  std::vector<std::pair<std::string, Value>> settings;
};

struct Rules;

// A system's parameters. It is run-time data, so that rows can be added as rules are loaded.
struct Schema {
  std::vector<Parameter> parameters;
  std::vector<Parameter> per_player;  // keyed "player.SEAT.KEY", with seats from 1

  bool takes_custom = false;  // a rule file may add numbers under [custom]

  // For rules whose files declare their own keys, as a recipe does.
  std::vector<std::string> own_sections = {};                        // how those keys begin
  std::map<std::string, std::string> aliases = {};                   // other ways to write a key
  std::function<std::vector<std::string>(const Rules&)> notes = {};  // on whatever has no part in play

  // Any that would change nothing in some rules are passed over, so each side of a reading is listed.
  std::vector<OtherWay> other_ways = {};

  // Sentences on what a campaign under way starts from and what it cannot be told, if the players' `start`
  // keys do not hold all of it.
  std::string start_limits = {};
  std::string holdings_key = {};  // the player's `start` key that is their holdings, if one is
  std::string dummy_player = {};  // one who only makes up the numbers, and whom a table of standings may list

  // The key itself, unless it is an alias.
  std::string usual_key(const std::string& key) const;

  // Whether some rules of this system may have the key, and others not.
  bool may_declare(std::string_view key) const;

  // Null for an unknown key.
  const Parameter* find(std::string_view key) const;

  // The first with that role, or null.
  const Parameter* with_role(ParameterRole role) const;

  // A list is a parameter for each of its items, keyed "LIST.1", "LIST.2" and so on. Empty for any other key.
  std::vector<const Parameter*> items_of(std::string_view list) const;
};

// From 0 to twice the number, in round steps: for one whose designer has said no more.
Span span_about(double number, bool is_whole);

// To ten digits, which rids a sum of decimals of its rounding error.
double tidied(double number);

// A whole number if it is one.
Value plainest(double number);

std::string item_key(std::string_view list, std::size_t number);

// "forts.costs" for "forts.costs.2"; a key that is not an item's is returned whole.
std::string without_item(const std::string& key);

struct PlayerKey {
  int seat = 0;  // from 1
  std::string key;
};

std::string player_key(int seat, std::string_view key);
std::optional<PlayerKey> split_player_key(std::string_view key);

constexpr int kMostStrategies = 16;  // in a mix

// "mix.2.plays.caution"; or with no choice, "mix.2.weight".
struct MixKey {
  int strategy = 0;  // from 1 to kMostStrategies
  std::string choice;
};

std::string mix_key(int strategy, std::string_view choice = "");
std::optional<MixKey> split_mix_key(std::string_view key);

}  // namespace wargauge
