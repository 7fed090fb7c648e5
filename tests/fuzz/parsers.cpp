// Feeds libFuzzer's inputs to one of our parsers. Each must be refused with an InputError, or be read as
// something that makes sense.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include "analysis/fit/fit.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/sweep/study.hpp"
#include "experiments/tune/goal.hpp"
#include "experiments/values.hpp"
#include "experiments/write_rules.hpp"
#include "io/encoding.hpp"
#include "models/battle/field/facts.hpp"
#include "models/battle/model.hpp"
#include "models/map/map.hpp"
#include "sim/execution.hpp"
#include "sim/tally.hpp"

namespace wargauge::fuzz {
namespace {

namespace fs = std::filesystem;

// Anything but an InputError ends the run.
void require(bool holds, const std::string& what) {
  if (!holds) throw std::logic_error(what);
}

template <class Read>
auto must_accept(const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw std::logic_error(fmt::format("what we wrote was refused: {}", error.what()));
  }
}

const Registry& registry() {
  static const Registry built_in = built_in_registry();
  return built_in;
}

std::string save(const std::string& text) {
  static const struct File {
    ~File() { fs::remove(path); }
    fs::path path = fs::temp_directory_path() / fmt::format("wargauge-fuzz-{}.toml", getpid());
  } file;
  std::ofstream(file.path, std::ios::binary) << text;
  return file.path.string();
}

// The first two bytes pick a system and one of its keys. The rest is for that key.
struct Keyed {
  explicit Keyed(const std::string& text) {
    if (text.size() < 2) throw InputError("too short");
    const auto byte = [&text](int place) { return static_cast<unsigned char>(text[place]); };
    rules = load_rules(registry(), registry().systems[byte(0) % registry().systems.size()]->name());
    const std::vector<std::string> keys = rules.keys();
    key = keys[byte(1) % keys.size()];
    assignment = key + '=' + text.substr(2);
  }

  Rules rules;
  std::string key;
  std::string assignment;
};

void require_round_trip(const Rules& rules) {
  const Rules again = must_accept([&] { return load_rules(registry(), save(write_rules(rules))); });
  for (const std::string& key : rules.keys())
    require(again.value(key) == rules.value(key), key + " changed on being written");
}

void dice(const std::string& text) {
  const std::optional<Dice> found = parse_dice(text);
  const DiceReading reading = read_dice_term(text);
  require(reading.length <= text.size(), "a term runs past its text");
  DiceStream stream({});
  if (reading.length > 0 && reading.complaint.empty()) {
    const int roll = reading.term.roll(stream);
    require(roll >= reading.term.lowest() && roll <= reading.term.highest(), "an impossible roll");
  }
  if (!found) return;
  require(why_not_dice(text).empty(), "good dice got advice");
  require(std::abs(found->roll(stream)) <= Dice::kLargestTotal, "a total is past the limit");
}

void span(const std::string& text) {
  const Keyed given(text);
  const Schema& schema = *given.rules.schema;
  const bool sampled = text.size() % 2 == 0;
  const Axis axis(schema, request_axis("--vary", given.assignment), sampled);
  for (const std::uint64_t level : {std::uint64_t{0}, axis.levels() / 2, axis.levels() - 1})
    must_accept([&] { return accept_value(*schema.find(given.key), given.key, axis.at(level)); });
  const Axis again = must_accept(
      [&] { return Axis(schema, request_axis("--vary", given.key + '=' + axis.span()), sampled); });
  require(again.levels() == axis.levels() && again.at(0) == axis.at(0), "a span changed on being written");
}

void setting(const std::string& text) {
  if (!is_utf8(text)) return;  // the command line refuses it sooner
  const Keyed given(text);
  require_round_trip(load_rules(registry(), given.rules.source, {given.assignment}));
}

void goal(const std::string& text) {
  static const std::vector<Measure> measures = core_measures({}, {});
  const Goal found = read_goals(measures, {text}).front();
  const Goal again = must_accept([&] { return read_goals(measures, {found.text()}).front(); });
  require(std::isfinite(found.target) && again.target == found.target && again.is_ceiling == found.is_ceiling,
          "a goal changed on being written");
}

void rules(const std::string& text) {
  if (text.find("[vary]") == std::string::npos) return require_round_trip(load_rules(registry(), save(text)));
  const Study study = load_study(registry(), save(text), {});
  require(study.values_at(0).size() == study.axes.size(), "a point lacks a value");
}

// The sums of a few campaigns; none if one fails, as by dividing by zero, or if they take too long.
std::optional<std::vector<double>> play_a_few(const Rules& rules) {
  constexpr int kMostPulses = 20;
  const auto campaign = registry().make_preparer()(rules);
  const Shape& shape = campaign->shape();
  History history(shape.player_count(), shape.max_rounds);
  Scores scores(shape.sums());
  scores.clear();
  int pulses = 0;
  const std::function<void()> pulse = [&pulses] {
    if (++pulses > kMostPulses) throw Stopped();
  };
  try {
    campaign->make_worker()->play({1, 0, 3, nullptr, &pulse}, history, scores);
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const Stopped&) {
    return std::nullopt;
  }
  require(campaign->tell(1, 0).failure.empty(), "a campaign played, but its replay failed");
  score_block(history, shape.thresholds, scores);
  Tally tally(shape.sums());
  tally.add(scores, 0, 3);
  std::vector<double> sums = tally.numbers();
  require(std::ranges::all_of(sums, [](double sum) { return std::isfinite(sum); }), "a sum is not a number");
  return sums;
}

void recipe(const std::string& text) {
  const Rules rules = load_rules(registry(), save(text));
  if (rules.system != "recipe") return;
  const auto sums = play_a_few(rules);
  require_round_trip(rules);
  require(play_a_few(load_rules(registry(), save(write_rules(rules)))) == sums,
          "a recipe plays differently once written");
}

// The first byte picks where it stands, in a recipe that gives every name a meaning.
void formula(const std::string& text) {
  static const std::vector<std::string> places = {"[rules.fuzzed]\nadd.army",
                                                  "[rules.fuzzed]\nadd.army = 1\nwhen",
                                                  "[rules.fuzzed]\nat = 'start'\nset.army",
                                                  "[measures.fuzzed]\nvalue",
                                                  "[tracks.fuzzed]\nstart",
                                                  "[pairing]\nprefer",
                                                  "[standings]\nby",
                                                  "[standings]\nout"};
  if (text.empty()) return;
  recipe(fmt::format(R"(system = "recipe"
players = 3
rounds = 3
custom.prize = 2
choices.caution = 0.5
formulas.gap = "highest(army) - army"
map = {{ hexes = 1, features.mine = 2 }}
battle = {{ score = "d6", loss_sd = 0 }}
tables.loot = {{ "2-6" = 0, "7+" = "d6" }}
tables.gold = {{ columns = ["1-3", "4+"], "1-6" = [1, "prize"] }}
[tracks.army]
start = 10
{} = '''{}'''
)",
                     places[static_cast<unsigned char>(text[0]) % places.size()], text.substr(1)));
}

void map(const std::string& text) {
  const map::Map found = map::parse_map(
      {"map.toml", text},
      {"wild", "silver", "gold", "blue city", "red city", "capital", "khador", "cygnar", "cryx", "skorne"});
  for (int territory = 0; territory < found.size(); ++territory) {
    require(found.distance(0, territory) < map::Map::kNoWay, "a territory is cut off");
    require(found[territory].position || found.layout() == map::Layout::freehand,
            "a drawn territory has no place");
    for (const int next : found.borders(territory))
      require(found.distance(next, territory) == 1, "a one-way border");
  }
  map::draw_map(found, [](int territory) { return std::to_string(territory); });
}

void log(const std::string& text) {
  const Fit fit = fit_games(read_game_log(save(text)), {});
  require(std::isfinite(fit.skill_spread()), "a skill is not a number");
}

void table(const std::string& text) {
  double total = 0;
  for (const battle::Outcome& outcome :
       battle::parse_outcome_table(*file_on_disk(save(text), 1))->duel(0)({12, 12}))
    total += outcome.chance;
  require(std::abs(total - 1) < 1e-9, "the chances do not add up");
}

void roster(const std::string& text) {
  const Rules league = load_rules(registry(), WARGAUGE_SOURCE "/experiments/leagues/shop.toml",
                                  {"members.file=" + save(text), "campaign.weeks=7"});
  require(!registry().make_preparer()(league)->narrate(1, 0).empty(), "no league was played");
}

void facts(const std::string& text) {
  const auto found = field::parse_facts(file_on_disk(save(text), 1).get());
  require(!found->troops.empty(), "no troops are left");
}

void army(const std::string& text) {
  static const auto facts = field::parse_facts(nullptr);
  const std::string list = field::write_army_list(*facts, field::find_army(*facts, text));
  require(field::write_army_list(*facts, must_accept([&] { return field::find_army(*facts, list); })) == list,
          "a list changed on being written");
}

void feed(const std::string& text) {
  static const auto parser =
      std::map<std::string, void (*)(const std::string&)>{
          {"army", army},       {"dice", dice}, {"facts", facts},   {"formula", formula}, {"goal", goal},
          {"log", log},         {"map", map},   {"recipe", recipe}, {"roster", roster},   {"rules", rules},
          {"setting", setting}, {"span", span}, {"table", table}}
          .at(std::getenv("WARGAUGE_PARSER"));
  try {
    parser(text);
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal gave no cause");
  }
}

}  // namespace
}  // namespace wargauge::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  wargauge::fuzz::feed(std::string(data, data + size));
  return 0;
}
