// Times a search of 8 parameters with 5 values each, beside playing one setting in full; and explain.
#include <fmt/format.h>

#include "bench/harness.hpp"
#include "bench/options.hpp"

namespace wargauge::bench {
namespace {

// Once each, since they are slow. A sample is rough: whatever is played for only the first campaigns counts
// for five times too much.
void time_maps(const Folder& folder, bool is_full, Figures& figures) {
  const auto seconds = [&folder](const std::string& arguments) {
    return run_shell(fmt::format("cd '{}' && exec '{}' {} --threads 1 --no-report >/dev/null", folder.path(),
                                 WARGAUGE_PROGRAM, arguments))
        .seconds;
  };
  for (const char* game : {"warmaster", "blood-in-the-sand", "total-war"}) {
    const std::string rules = fmt::format("'{}/tests/release/1.0.0/stored/{}.toml'", WARGAUGE_SOURCE, game);
    figures.note(fmt::format("`explain {}`, in runs", game),
                 seconds("explain " + rules + (is_full ? "" : " --shortlist --campaigns 4000")) /
                     seconds("run " + rules + " --as-written" + (is_full ? "" : " --campaigns 20000")));
  }
}

}  // namespace

int measure(int argc, char** argv) {
  constexpr double kGrid = 390'625;
  int passes = 3;
  std::string maps = "sample";
  read_options(argc, argv, "Times tune and explain.", passes,
               {{"--maps",
                 &maps,
                 "Explain the games on a map at a fifth of the usual size, at all of it, or not",
                 {"sample", "full", "none"}}});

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
  if (maps != "none") time_maps(folder, maps == "full", figures);
  figures.print();
  return 0;
}

}  // namespace wargauge::bench
