// Times a search of 8 parameters with 5 values each, beside playing one setting in full.
#include <fmt/format.h>

#include "bench/harness.hpp"
#include "bench/options.hpp"

namespace wargauge::bench {

int measure(int argc, char** argv) {
  constexpr double kGrid = 390'625;
  int passes = 3;
  read_options(argc, argv, "Times tune and explain.", passes);

  const Folder folder;
  const auto cost = [&folder](const std::string& arguments, int status = 0) {
    return run_shell(fmt::format("cd '{}' && '{}' {} --threads 1 --no-report >/dev/null; test $? = {}",
                                 folder.path(), WARGAUGE_PROGRAM, arguments, status));
  };
  std::string tune = "tune hott --vary winter.flat";
  for (const char* key : {"failed_attack", "victory", "general_destroyed", "light_casualties",
                          "heavy_casualties", "crushing_casualties", "stronghold_captured"})
    tune += fmt::format(" --vary morale.{}", key);
  Figures figures;
  for (int i = 0; i < passes; ++i) {
    // The difference leaves out starting up, and working out the battles.
    const double point = (cost("run hott --no-control --as-written --campaigns 11e6").seconds -
                          cost("run hott --no-control").seconds) /
                         10;
    const double three =
        cost(tune + " --goal 'one_defeat_brittle_rate<=0.0002' --goal 'repeat_loss_rate<=0.512'").seconds;
    const Cost none = cost(tune + " --goal 'repeat_loss_rate<=0.3' --max-changes 4", 1);
    figures.note("A fix of three changes: seconds", three);
    figures.note("The same, % of playing the grid in full", 100 * three / point / kGrid);
    figures.note("No fix, so all 22,000 edits of up to four are tried: seconds", none.seconds);
    figures.note("The same, times one setting in full", none.seconds / point);
    figures.note("The same, peak MB", none.peak_mb);
    figures.note("`explain hott`, times one setting in full", cost("explain hott").seconds / point);
  }
  figures.print();
  return 0;
}

}  // namespace wargauge::bench
