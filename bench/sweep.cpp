// Times whole sweeps beside plain runs of as many campaigns, and the solving of battles that comes before
// play.
#include <fmt/format.h>

#include <cmath>

#include "bench/options.hpp"
#include "bench/rivals.hpp"

namespace wargauge::bench {
namespace {

Cost run_program(const std::string& arguments, const std::string& launcher = "") {
  const Folder folder;
  return run_shell(fmt::format("exec {} '{}' {} --no-report --out '{}' >/dev/null", launcher,
                               WARGAUGE_PROGRAM, arguments, folder.path()));
}

// Of 1,000 points with 100,000 campaigns each, unless the options say otherwise.
Cost sweep(const std::string& options, const std::string& launcher = "") {
  return run_program(
      fmt::format("sweep '{}/experiments/studies/hott-morale-and-winter.toml' {}", WARGAUGE_SOURCE, options),
      launcher);
}

// Each has a skill of their own, unrounded, which makes 241 gaps.
void time_preparing(Figures& figures, const std::string& baseline) {
  constexpr int kPlayers = 16;
  std::string club = fmt::format("--set players={}", kPlayers);
  for (int seat = 1; seat <= kPlayers; ++seat)
    club += fmt::format(" --set player.{}.skill={:.6f}", seat, 0.7 * std::sin(seat * seat));
  const Cost cost = run_program("run hott --no-control --as-written --campaigns 1 --threads 1 " + club);
  for (const auto& [name, rate] : time_rivals(baseline, Folder()))
    figures.note("Preparing 16 skills, in 1,000 campaigns of " + name, cost.seconds * rate / 1000);
  figures.note("Its peak memory, MB", cost.peak_mb);
}

void time_sweeps(Figures& figures, const std::string& launcher) {
  const auto run = [](int threads) {
    return run_program(
               fmt::format("run hott --no-control --as-written --campaigns 1e8 --threads {}", threads))
        .seconds;
  };
  const double alone = run(1);
  figures.note("Ten morale and winter numbers, one thread: share of run",
               alone / sweep("--threads 1").seconds);
  figures.note("With battle.momentum too, one thread: share of run",
               alone / sweep("--threads 1 --vary battle.momentum=0..0.15").seconds);
  const double plain = run(2);
  const auto note = [&](const std::string& name, const Cost& cost) {
    figures.note(name + ": share of run", plain / cost.seconds);
  };
  note("The ten numbers, two threads", sweep("--threads 2"));
  if (!launcher.empty()) note("The ten numbers, two MPI ranks", sweep("--threads 1", launcher + " -n 2"));
  note("With the three casualty bands too, two threads",
       sweep("--threads 2 --vary morale.light_from=0..4 --vary morale.heavy_from=5..10 --vary "
             "morale.crushing_from=10..14"));
  figures.note("A point among 10,000, times one among 1,000",
               sweep("--threads 2 --campaigns 2000 --points 10000").seconds / 10 /
                   sweep("--threads 2 --campaigns 2000").seconds);
  note("With battle.momentum too, two threads", sweep("--threads 2 --vary battle.momentum=0..0.15"));
}

}  // namespace

int measure(int argc, char** argv) {
  int passes = 5;
  std::string launcher;
  std::string baseline;
  read_options(argc, argv, "Times whole sweeps, and preparing for players of different skills.", passes,
               {{"--launcher", &launcher, "Also time two ranks, started by this: mpirun, say"},
                {"--baseline", &baseline, "Another simulator to time in each pass"}});

  const double small = sweep("--campaigns 64").peak_mb;
  const double large = sweep("--campaigns 64 --points 10000").peak_mb;
  Figures figures;
  for (int i = 0; i < passes; ++i) {
    time_preparing(figures, baseline);
    time_sweeps(figures, launcher);
  }
  figures.print();
  fmt::print("Peak memory: {:.1f} MB at 1,000 points, {:.1f} MB at 10,000\n", small, large);
  return 0;
}

}  // namespace wargauge::bench
