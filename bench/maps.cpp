// Times whole runs of a campaign on a map beside the plain simulator of HOTT.
#include <fmt/format.h>

#include "bench/options.hpp"
#include "bench/rivals.hpp"
#include "io/input_file.hpp"

namespace wargauge::bench {
namespace {

// Other settings, whose rounds are set beside the default's.
struct Growth {
  const char* name;
  double fewer;  // it plays this many times fewer campaigns
  std::string options;
};

std::map<std::string, std::vector<Growth>> growths() {
  const Growth lanchester = {"with lanchester battles", 4, "--set battle.model=lanchester"};
  const std::string provinces =
      "--set map.grid=18,20 --set map.wild=40 --set map.silver=40 --set map.gold=20";
  const std::string desert = "--set map.grid=10,25 --set sites.count_per_type=20";
  return {{"warmaster",
           {lanchester,
            {"on ten times the map", 20, provinces},
            {"with ten times the realms too", 400,
             provinces + " --set setup.cities=10 --set setup.towns=20 --set setup.provinces=50"},
            {"in ten times the years", 4, "--set campaign.years=100"}}},
          {"blood-in-the-sand",
           {lanchester,
            {"on ten times the map", 10, desert},
            {"with ten times the factions too", 100, desert + " --set players=40"},
            {"in ten times the weeks", 10, "--set campaign.rounds=260"}}},
          {"total-war",
           {lanchester,
            {"on nine times the map", 10, "--set map.grid=18,18"},
            {"with ten times the members", 40, "--set members.count=180 --set members.joins_per_week=2"},
            {"in ten times the weeks", 10, "--set campaign.weeks=380"}}}};
}

struct Timing {
  double per_campaign;
  double per_round;
};

Timing run(const std::string& rules, const Folder& folder, double campaigns, const std::string& options) {
  const double seconds = run_shell(fmt::format("exec '{}' run {} --no-control --as-written --no-report "
                                               "--campaigns {:.0f} {} --out '{}' >/dev/null",
                                               WARGAUGE_PROGRAM, rules, campaigns, options, folder.path()))
                             .seconds;
  const std::string summary = read_input(folder.path() + "/summary.csv", 1);
  const std::string_view row = ",rounds,";
  return {seconds / campaigns,
          seconds / campaigns / std::stod(summary.substr(summary.find(row) + row.size()))};
}

// Short runs in turn, so that a drift in the machine's speed falls on all alike. Two separate processes show
// the most that it has to give.
void note_scaling(const std::string& system, const Folder& folder, double campaigns, Figures& figures) {
  double one = 0;
  double threads = 0;
  double processes = 0;
  const std::string alone = fmt::format(
      "'{}' run {} --no-control --as-written --no-report --campaigns {:.0f} --threads 1 >/dev/null --out "
      "'{}'",
      WARGAUGE_PROGRAM, system, campaigns, folder.path());
  for (int turn = 0; turn < 3; ++turn) {
    threads += run(system, folder, 2 * campaigns, "--threads 2").per_campaign;
    one += run(system, folder, campaigns, "--threads 1").per_campaign;
    processes += run_shell(fmt::format("{0}/a & {0}/b && wait $!", alone)).seconds / (2 * campaigns);
  }
  figures.note("Two threads, times one", one / threads);
  figures.note("Two separate processes, times one", one / processes);
}

void pass(const std::string& system, double campaigns, const std::string& baseline, Figures& figures) {
  const Folder folder;
  const std::map<std::string, double> rivals = time_rivals(baseline, folder);
  const Timing one = run(system, folder, campaigns, "--threads 1");
  figures.note("One thread, thousand campaigns a second", 1e-3 / one.per_campaign);
  for (const auto& [rival, rate] : rivals)
    figures.note(fmt::format("A campaign, in campaigns of {}", rival), one.per_campaign * rate);
  const std::string released =
      fmt::format("'{}/tests/release/1.0.0/stored/{}.toml'", WARGAUGE_SOURCE, system);
  const Timing as_released = run(released, folder, 5 * campaigns, "--threads 1");
  for (const auto& [rival, rate] : rivals)
    figures.note(fmt::format("On 1.0.0's rule file, in campaigns of {}", rival),
                 as_released.per_campaign * rate);
  note_scaling(system, folder, campaigns / 8, figures);
  const std::vector<Growth> others = growths().at(system);
  for (const auto& [name, fewer, options] : others) {
    figures.note(fmt::format("A round {}, times the default's", name),
                 run(system, folder, campaigns / fewer, "--threads 1 " + options).per_round / one.per_round);
  }
}

}  // namespace

int measure(int argc, char** argv) {
  double campaigns = 2e4;
  int passes = 1;
  std::string baseline;
  std::string system;
  std::vector<std::string> systems;
  for (const auto& growth : growths()) systems.push_back(growth.first);
  read_options(
      argc, argv, "Times whole runs of a campaign on a map.", passes,
      {{"system", &system, "Which", systems},
       {"--campaigns", &campaigns, "Campaigns of the built-in, and a fifth of those of 1.0.0's file"},
       {"--baseline", &baseline, "Another simulator of HOTT, as for bench/run"}});
  Figures figures;
  for (int number = 0; number < passes; ++number) pass(system, campaigns, baseline, figures);
  figures.print();
  return 0;
}

}  // namespace wargauge::bench
