// Times each command on a job, and on one ten times as large; and those that should cost little, for few
// campaigns.
#include <fmt/format.h>

#include <array>
#include <fstream>

#include "bench/harness.hpp"
#include "bench/options.hpp"
#include "tests/reference/simulated_log.hpp"

namespace wargauge::bench {
namespace {

// Each {0} in its command is the size, which is `usual` and then ten times that.
struct Job {
  const char* name;
  int usual;
  const char* command;
};

constexpr auto kJobs = std::to_array<Job>({
    {"run hott: rounds", 3, "run hott --set years={0} --campaigns 1e5"},
    {"run recipe: players", 6, "run recipe --set players={0} --campaigns 3e4"},
    {"run recipe: rules", 10, "run rules-{0}.toml --campaigns 5e4"},
    {"run script: players", 6, "run script --set players={0} --campaigns 1000"},
    {"run total-war: rounds", 38, "run total-war --set campaign.weeks={0} --campaigns 100"},
    {"compare: variants", 3, "compare $(seq -f v%g.toml {0}) --campaigns 2e4"},
    {"sweep script: points", 200, "sweep script --vary levy=0..10 --design lhs --points {0} --campaigns 8"},
    {"sweep hott: points", 100,
     "sweep hott --vary morale.victory --vary winter.flat --design sobol --points {0} --campaigns 2000"},
    {"explain recipe: rounds", 8, "explain recipe --set rounds={0} --campaigns 2e4"},
    {"explain recipe: players", 6, "explain recipe --set players={0} --campaigns 1e4"},
    {"tune: edits", 100, "tune recipe --vary custom.levy=0.01..{0}e-2:0.01 --goal 'repeat_loss_rate<=0.1'"},
    {"exploit recipe: rounds", 8, "exploit recipe --set rounds={0} --campaigns 1e5"},
    {"forecast hott: rounds", 3, "forecast hott --set years={0} --campaigns 2e5"},
    {"forecast recipe/league: players", 6, "forecast recipe/league --set players={0} --campaigns 1e5"},
    {"fit: games", 2000, "fit games-{0}.csv"},
    {"replay hott: rounds", 50, "replay hott --set years={0}"},
    {"replay recipe: rounds", 100, "replay recipe --set rounds={0} --set players=16"},
    {"battle hott/six-armies: battles", 3000, "battle hott/six-armies --set battle.samples={0}"},
});

void write_inputs(const std::string& folder) {
  for (const int rules : {10, 100}) {
    std::ofstream file(fmt::format("{}/rules-{}.toml", folder, rules));
    file << "extends = 'recipe'\ntracks.gold = 0\n";
    for (int rule = 0; rule < rules; ++rule)
      file << fmt::format("rules.r{0} = {{ when = 'won', add = {{ gold = 'towns + {0}' }} }}\n", rule);
  }
  for (int variant = 1; variant <= 30; ++variant)
    std::ofstream(fmt::format("{}/v{}.toml", folder, variant))
        << "extends = 'recipe'\ncustom.levy = " << variant / 4.0;
  for (const int games : {2000, 20'000})
    std::ofstream(fmt::format("{}/games-{}.csv", folder, games)) << reference::SimulatedLog(40, games, 1).csv;
}

// Tuning that finds no fix exits with 1.
Cost cost_of(const Folder& folder, const std::string& command) {
  return run_shell(fmt::format(
      "cd '{}' && rm -rf results && '{}' {} {} >/dev/null; test $? = {}", folder.path(), WARGAUGE_PROGRAM,
      command, command.starts_with("replay") ? "" : "--threads 1", command.starts_with("tune") ? 1 : 0));
}

void time_few_campaigns(const Folder& folder, Figures& figures) {
  const std::string war = " warmaster --set campaign.years=250 --set policy.strategy=turtle --campaigns 2";
  figures.note("`explain` of 2 wars of 250 years: seconds", cost_of(folder, "explain" + war).seconds);
  figures.note("  their `run`: seconds", cost_of(folder, "run" + war).seconds);
  const std::string years = "run hott --set years=1000 --campaigns 100";
  figures.note("The report of 100 campaigns of 1,000 years: seconds",
               cost_of(folder, years).seconds - cost_of(folder, years + " --no-report").seconds);
}

}  // namespace

int measure(int argc, char** argv) {
  int passes = 1;
  read_options(argc, argv, "Times each command at ten times the size. No ratio should be much over 10.",
               passes);

  const Folder folder;
  write_inputs(folder.path());
  Figures figures;
  for (int pass = 0; pass < passes; ++pass) {
    for (const auto& [name, usual, command] : kJobs) {
      const Cost small = cost_of(folder, fmt::format(fmt::runtime(command), usual));
      const Cost large = cost_of(folder, fmt::format(fmt::runtime(command), 10 * usual));
      figures.note(fmt::format("{}, times ten: time", name), large.seconds / small.seconds);
      figures.note(fmt::format("{}, times ten: memory", name), large.peak_mb / small.peak_mb);
    }
    time_few_campaigns(folder, figures);
  }
  figures.print();
  return 0;
}

}  // namespace wargauge::bench
