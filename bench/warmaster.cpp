// Times whole runs of the Warmaster campaign beside the plain simulator of HOTT.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "bench/rivals.hpp"
#include "io/input_file.hpp"

namespace wargauge::bench {
namespace {

// Ten times the provinces, mines and wilds; then with ten times the towns, land and so armies too.
const std::string kLargeMap = "--set map.grid=18,20 --set map.wild=40 --set map.silver=40 --set map.gold=20";
const std::string kLargeRealms =
    kLargeMap + " --set setup.cities=10 --set setup.towns=20 --set setup.provinces=50";

struct Timing {
  double per_campaign;
  double per_round;
};

Timing run(const Folder& folder, double campaigns, const std::string& options) {
  const double seconds =
      run_shell(
          fmt::format("exec '{}' run warmaster --no-control --campaigns {:.0f} {} --out '{}' >/dev/null",
                      WARGAUGE_PROGRAM, campaigns, options, folder.path()))
          .seconds;
  const std::string summary = read_input(folder.path() + "/summary.csv", 1);
  const std::string_view row = ",rounds,";
  return {seconds / campaigns,
          seconds / campaigns / std::stod(summary.substr(summary.find(row) + row.size()))};
}

// Short runs in turn, so that a drift in the machine's speed falls on all alike. Two separate processes show
// the most that it has to give.
void note_scaling(const Folder& folder, double campaigns, Figures& figures) {
  double one = 0;
  double threads = 0;
  double processes = 0;
  const std::string alone =
      fmt::format("'{}' run warmaster --no-control --campaigns {:.0f} --threads 1 >/dev/null --out '{}'",
                  WARGAUGE_PROGRAM, campaigns, folder.path());
  for (int turn = 0; turn < 3; ++turn) {
    threads += run(folder, 2 * campaigns, "--threads 2").per_campaign;
    one += run(folder, campaigns, "--threads 1").per_campaign;
    processes += run_shell(fmt::format("{0}/a & {0}/b && wait $!", alone)).seconds / (2 * campaigns);
  }
  figures.note("Two threads, times one", one / threads);
  figures.note("Two separate processes, times one", one / processes);
}

void pass(double campaigns, const std::string& baseline, Figures& figures) {
  const Folder folder;
  const std::map<std::string, double> rivals = time_rivals(baseline, folder);
  const Timing one = run(folder, campaigns, "--threads 1");
  figures.note("One thread, thousand campaigns a second", 1e-3 / one.per_campaign);
  for (const auto& [rival, rate] : rivals)
    figures.note(fmt::format("A campaign, in campaigns of {}", rival), one.per_campaign * rate);
  note_scaling(folder, campaigns / 4, figures);
  const auto note_round = [&](const char* name, double count, const std::string& options) {
    figures.note(fmt::format("A round {}, times the default's", name),
                 run(folder, count, "--threads 1 " + options).per_round / one.per_round);
  };
  note_round("with lanchester battles", campaigns / 4, "--set battle.model=lanchester");
  note_round("on ten times the map", campaigns / 20, kLargeMap);
  note_round("with ten times the realms too", campaigns / 400, kLargeRealms);
}

}  // namespace

int measure(int argc, char** argv) {
  double campaigns = 5e4;
  int passes = 5;
  std::string baseline;
  CLI::App app("Times whole runs of the Warmaster campaign.");
  app.add_option("--campaigns", campaigns, "Campaigns in each default run")->capture_default_str();
  app.add_option("--passes", passes, "Times to measure everything")
      ->capture_default_str()
      ->check(CLI::PositiveNumber);
  app.add_option("--baseline", baseline, "Another simulator of HOTT, as for bench/run");
  CLI11_PARSE(app, argc, argv);
  Figures figures;
  for (int number = 0; number < passes; ++number) pass(campaigns, baseline, figures);
  figures.print();
  return 0;
}

}  // namespace wargauge::bench
