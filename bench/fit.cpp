// Times whole fits, standard errors included, of a tournament's log and of one ten times as large.
#include <fmt/format.h>

#include <fstream>

#include "bench/harness.hpp"
#include "bench/options.hpp"
#include "tests/reference/simulated_log.hpp"

namespace wargauge::bench {

int measure(int argc, char** argv) {
  int passes = 5;
  read_options(argc, argv, "Times whole fits.", passes);

  const Folder folder;
  const auto players = static_cast<int>(428 * scale());
  const auto games = static_cast<int>(1924 * scale());
  std::ofstream(folder.path() + "/small.csv") << reference::SimulatedLog(players, games, 1).csv;
  std::ofstream(folder.path() + "/large.csv") << reference::SimulatedLog(10 * players, 10 * games, 1).csv;
  const auto seconds = [&folder](const char* arguments) {
    return run_shell(fmt::format("cd '{}' && exec '{}' {} --no-report >/dev/null", folder.path(),
                                 WARGAUGE_PROGRAM, arguments))
        .seconds;
  };
  Figures figures;
  for (int i = 0; i < passes; ++i) {
    const double run = seconds("run hott --threads 1");
    const double small = seconds("fit small.csv --threads 1");
    const double large = seconds("fit large.csv --threads 1");
    figures.note(fmt::format("{} players and {} games, one thread: seconds", players, games), small);
    figures.note("The same, times `run hott`", small / run);
    figures.note("Ten times the players and games: seconds", large);
    figures.note("The same, times the smaller log", large / small);
    figures.note("Two threads on the larger log, times one", large / seconds("fit large.csv --threads 2"));
  }
  figures.print();
  return 0;
}

}  // namespace wargauge::bench
