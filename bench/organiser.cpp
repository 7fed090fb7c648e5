// Times forecasts, absence and doubt about skills, beside plain runs.
#include <fmt/format.h>

#include "bench/harness.hpp"
#include "bench/options.hpp"

namespace wargauge::bench {

int measure(int argc, char** argv) {
  int passes = 3;
  read_options(argc, argv, "Times forecasts, absence and doubt about skills.", passes);

  const Folder folder;
  const auto seconds = [&folder](const std::string& arguments) {
    return run_shell(fmt::format("cd '{}' && '{}' {} --campaigns 4e6 --threads 1 --no-report >/dev/null",
                                 folder.path(), WARGAUGE_PROGRAM, arguments))
        .seconds;
  };
  Figures figures;
  for (int i = 0; i < passes; ++i) {
    for (const std::string rules : {"hott", "recipe/league"}) {
      const std::string run = "run " + rules + " --no-control --as-written";
      const double plain = seconds(run);
      figures.note(fmt::format("`forecast {}`, times its run", rules), seconds("forecast " + rules) / plain);
      for (const char* setting :
           {"attendance.rate=0.8", "attendance.quit_per_loss=0.03", "player.1.skill_doubt=0.5"})
        figures.note(fmt::format("`run {}` with {}, likewise", rules, setting),
                     seconds(run + " --set " + setting) / plain);
    }
  }
  figures.print();
  return 0;
}

}  // namespace wargauge::bench
