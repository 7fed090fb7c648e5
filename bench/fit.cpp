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
  std::ofstream(folder.path() + "/small.csv") << reference::SimulatedLog(428, 1924, 1).csv;
  std::ofstream(folder.path() + "/large.csv") << reference::SimulatedLog(4280, 19240, 1).csv;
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
    figures.note("428 players and 1,924 games, one thread: seconds", small);
    figures.note("The same, times `run hott`", small / run);
    figures.note("Ten times the players and games: seconds", large);
    figures.note("The same, times the smaller log", large / small);
    figures.note("Two threads on the larger log, times one", large / seconds("fit large.csv --threads 2"));
  }
  figures.print();
  return 0;
}

}  // namespace wargauge::bench
