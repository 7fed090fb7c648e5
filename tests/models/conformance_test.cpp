#include <fmt/format.h>

#include <map>
#include <set>

#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"
#include "io/input_error.hpp"
#include "io/toml.hpp"
#include "sim/block_player.hpp"

#include "tests/models/conformance_cases.hpp"

namespace wargauge::test {

namespace {

// Every parameter of the system, with those of a player given to seat 1.
std::vector<Parameter> parameters_of(const CampaignSystem& system) {
  std::vector<Parameter> parameters = system.schema()->parameters;
  for (Parameter parameter : system.schema()->per_player) {
    parameter.key = player_key(1, parameter.key);
    parameters.push_back(parameter);
  }
  return parameters;
}

Strings other_values(const Parameter& parameter) {
  if (parameter.kind == ValueKind::flag) return {to_toml(!std::get<bool>(parameter.default_value))};
  if (parameter.kind == ValueKind::choice) return {parameter.choices.rbegin(), parameter.choices.rend()};
  if (parameter.kind == ValueKind::dice) return {"2d6"};
  if (parameter.valid.low == parameter.valid.high) return {};  // text, a path, or a number that is fixed
  if (parameter.useful) {
    return {fmt::to_string(parameter.useful->low), fmt::to_string(parameter.useful->high)};
  }
  return {fmt::to_string(parameter.valid.low), fmt::to_string(parameter.valid.high)};
}

Rules built_in(const std::string& name) {
  return load_rules(registry(), name, cases_of(*registry().find(load_rules(registry(), name).system)).quick);
}

std::string with_paths(std::string setting, const Scratch& scratch) {
  const auto fill = [&setting](std::string_view name, const auto& make_path) {
    if (const std::size_t at = setting.find(name); at != std::string::npos)
      setting.replace(at, name.size(), make_path());
  };
  fill("$SOURCE", [] { return WARGAUGE_SOURCE; });
  fill("$VARIED_TABLE", [&scratch] { return scratch.write("table.csv", varied_table()); });
  return setting;
}

// Settings under which the parameter has a part in play.
Strings setting_for(const ConformanceCases& cases, const Parameter& parameter, const Scratch& scratch) {
  Strings settings;
  if (cases.in_play.contains(parameter.key)) {
    settings = cases.in_play.at(parameter.key);
  } else if (parameter.requirement) {
    const std::string required = parameter.requirement->key + "=" + to_text(parameter.requirement->value);
    for (const auto& [beginning, further] : cases.with_requirement) {
      if (required.starts_with(beginning)) settings = further;
    }
    settings.push_back(required);
  }
  for (std::string& setting : settings) setting = with_paths(setting, scratch);
  return settings;
}

Tally play_with(const std::string& name, Strings settings, const std::string& one_more,
                std::uint64_t campaigns) {
  if (!one_more.empty()) settings.push_back(one_more);
  return play(*prepare(load_rules(registry(), name, settings)), campaigns);
}

std::uint64_t signature(const Shape& shape, const Tally& tally) {
  std::uint64_t hash = 0;
  for (int measure = 0; measure < std::ssize(shape.measures); ++measure) {
    for (const GroupSums& sums : {tally.measure(measure).numerator, tally.measure(measure).denominator}) {
      for (const double sum : sums) hash = (hash * 1'000'003 + static_cast<std::int64_t>(sum)) % 999'999'937;
    }
  }
  return hash;
}

std::vector<double> numbers_in(const std::vector<ExactStanding>& standings) {
  std::vector<double> numbers;
  for (const auto& [condition, result, holdings, out] : standings)
    numbers.insert(numbers.end(), {condition, static_cast<double>(result), holdings, out ? 1.0 : 0.0});
  return numbers;
}

}  // namespace

TEST_CASE("every built-in has one signature on all threads and instruction sets") {
  for (const auto& file : registry().rule_files) {
    INFO(file.first);
    const Rules rules = built_in(file.first);
    const std::map<std::string, std::uint64_t> recorded = cases_of(*registry().find(rules.system)).signature;
    REQUIRE(recorded.contains(file.first));
    const auto campaign = prepare(rules);
    int threads = 7;  // and then 3, and 1
    on_every_instruction_set([&] {
      CHECK(signature(campaign->shape(),
                      play(*campaign, sample_for(*registry().find(rules.system), 30'001, 301), 1,
                           std::exchange(threads, threads / 2))) == recorded.at(file.first));
    });
  }
}

TEST_CASE("every parameter changes the results", "[release]") {
  const Scratch scratch;
  for (const auto& system : registry().systems) {
    const ConformanceCases cases = cases_of(*system);
    std::map<Strings, Tally> played;
    for (const Parameter& parameter : parameters_of(*system)) {
      if (other_values(parameter).empty()) continue;
      INFO(parameter.key);
      const std::uint64_t campaigns = sample_for(*system, 4096, 128);
      const Strings setting = setting_for(cases, parameter, scratch);
      if (!played.contains(setting))
        played.emplace(setting, play_with(system->name(), setting, "", campaigns));
      const Tally& usual = played.at(setting);
      const Strings values =
          cases.to_try.contains(parameter.key) ? cases.to_try.at(parameter.key) : other_values(parameter);
      CHECK(std::ranges::any_of(values, [&](const std::string& value) {
        return !(play_with(system->name(), setting, parameter.key + "=" + value, campaigns) == usual);
      }));
    }
  }
}

TEST_CASE("every number plays at both its limits and is refused one past them") {
  const Scratch scratch;
  for (const auto& system : registry().systems) {
    const ConformanceCases cases = cases_of(*system);
    for (const Parameter& parameter : parameters_of(*system)) {
      if (!parameter.is_number()) continue;
      INFO(parameter.key);
      const std::uint64_t campaigns = sample_for(*system, 65, 5);
      const auto play_at = [&](double value) {
        return play_with(system->name(), setting_for(cases, parameter, scratch),
                         fmt::format("{}={}", parameter.key, value), campaigns);
      };
      for (const double limit : {parameter.valid.low, parameter.valid.high}) {
        if (limit > parameter.valid.low && std::ranges::count(cases.too_slow_at_most, parameter.key) > 0)
          continue;
        try {
          const Tally tally = play_at(limit);
          CHECK(tally.campaigns() == campaigns);
        } catch (const InputError& error) {  // it may conflict with another setting, but is within its range
          CHECK(std::string(error.what()).find(parameter.allowed()) == std::string::npos);
        }
      }
      for (const double past : {parameter.valid.low - 1, parameter.valid.high + 1}) {
        check_says(refusal([&] { play_at(past); }), {parameter.key, parameter.allowed()});
      }
    }
  }
}

TEST_CASE("every declaration is complete and valid", "[release]") {
  for (const auto& system : registry().systems) {
    const Rules usual = load_rules(registry(), system->name());
    std::set<std::string> keys;
    for (const Parameter& parameter : parameters_of(*system)) {
      INFO(parameter.key);
      CHECK(keys.insert(parameter.key).second);
      CHECK(parameter.doc.ends_with('.'));
      if (parameter.is_fixed) continue;  // one of a script's two must be given
      Strings values = {to_toml(parameter.leeway == Leeway::formulas ? usual.value(parameter.key)
                                                                     : parameter.default_value)};
      if (parameter.off) values.push_back(to_toml(*parameter.off));
      if (parameter.useful) {
        values.insert(values.end(),
                      {fmt::to_string(parameter.useful->low), fmt::to_string(parameter.useful->high)});
      }
      for (const std::string& value : values) {
        CHECK_NOTHROW(load_rules(registry(), system->name(), {parameter.key + "=" + value}));
      }
    }
  }
}

TEST_CASE("no system allocates while playing", "[release]") {
  for (const auto& [name, text] : registry().rule_files) {
    const Rules rules = built_in(name);
    const auto campaign = prepare(rules);
    const std::uint64_t campaigns = sample_for(*registry().find(rules.system), 10'000, 500);
    const std::size_t at_first = allocations();
    BlockPlayer player(*campaign, 1);
    Tally tally(campaign->shape().sums());
    const std::size_t when_ready = allocations();
    player.play_range(0, campaigns, tally, nullptr);
    const std::size_t at_end = allocations();
    CHECK(when_ready > at_first);
    CHECK(at_end == when_ready);
  }
}

TEST_CASE("campaign K alone is campaign K of the batch", "[release]") {
  const std::uint64_t wanted = GENERATE(0, 77, 256, 12'345);
  for (const auto& system : registry().systems) {
    const std::uint64_t number = sample_for(*system, wanted, wanted % 600);
    const auto campaign = prepare(load_rules(registry(), system->name()));
    const Tally before = play(*campaign, number, 3, 2);
    const Tally after = play(*campaign, number + 1, 3, 2);
    BlockPlayer player(*campaign, 3);
    const Scores& alone = player.play_alone(number - number % kBlock);
    for (int measure = 0; measure < std::ssize(campaign->shape().measures); ++measure) {
      CHECK(after.measure(measure).numerator[number % kGroups] -
                before.measure(measure).numerator[number % kGroups] ==
            alone.total(SumIndex::numerator(measure), static_cast<int>(number % kBlock)));
    }
  }
}

TEST_CASE("every built-in's story has the text of its replay, and the standings of its run") {
  constexpr int kLane = 3;
  for (const auto& file : registry().rule_files) {
    INFO(file.first);
    const auto campaign = prepare(built_in(file.first));
    const Story story = campaign->tell(5, kBlock + kLane);
    CHECK(story.text() == campaign->narrate(5, kBlock + kLane));

    BlockPlayer player(*campaign, 5);
    player.play_alone(kBlock, kLane + 1);
    int rounds = 0;
    for (const Story::Frame& frame : story.frames) {
      if (frame.round == 0) continue;
      INFO(frame.title);
      ++rounds;
      REQUIRE(frame.round <= player.history().rounds[kLane]);
      CHECK(numbers_in(frame.standings) == numbers_in(player.history().standings(frame.round - 1, kLane)));
    }
    CHECK(rounds > 0);
  }
}

TEST_CASE("seeds 1 and 2 share no campaign", "[release]") {
  for (const auto& system : registry().systems) {
    const auto campaign = prepare(load_rules(registry(), system->name()));
    const auto campaigns = static_cast<int>(sample_for(*system, 5120, 512));
    std::set<std::vector<int>> stories;
    for (const int seed : {1, 2}) {
      BlockPlayer player(*campaign, seed);
      for (int number = 0; number < campaigns; ++number) {
        if (number % kBlock == 0) player.play_alone(number);
        const History& history = player.history();
        std::vector<int> story(history.rounds[number % kBlock] * history.players());
        for (int entry = 0; entry < std::ssize(story); ++entry) {
          const PlayerRound& round = history.at(entry / history.players(), entry % history.players());
          story[entry] =
              round.condition[number % kBlock] * (kMaxAmount + 1) + round.holdings[number % kBlock];
        }
        stories.insert(story);
      }
    }
    CHECK(stories.size() == 2UL * campaigns);
  }
}

TEST_CASE("every system's reference page is current") {
  for (const auto& system : registry().systems) {
    const Rules rules = load_rules(registry(), system->name());
    CHECK(read_source("docs/reference/" + system->name() + "-reference.md") ==
          write_reference(rules, prepare(rules)->shape()));
  }
}

}  // namespace wargauge::test
