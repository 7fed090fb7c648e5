// Times whole sweeps beside plain runs of as many campaigns.
#include <fmt/format.h>

#include "bench/harness.hpp"
#include "bench/options.hpp"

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

void pass(Figures& figures, const std::string& launcher) {
  const auto run = [](int threads) {
    return run_program(
               fmt::format("run hott --no-control --as-written --campaigns 1e8 --threads {}", threads))
        .seconds;
  };
  figures.note("Ten morale and winter numbers, one thread: share of run",
               run(1) / sweep("--threads 1").seconds);
  const double plain = run(2);
  const auto note = [&](const std::string& name, const Cost& cost) {
    figures.note(name + ": share of run", plain / cost.seconds);
  };
  note("The same, two threads", sweep("--threads 2"));
  if (!launcher.empty()) note("The same, two MPI ranks", sweep("--threads 1", launcher + " -n 2"));
  note("With the three casualty bands too",
       sweep("--threads 2 --vary morale.light_from=0..4 --vary morale.heavy_from=5..10 --vary "
             "morale.crushing_from=10..14"));
  figures.note("A point among 10,000, times one among 1,000",
               sweep("--threads 2 --campaigns 1e4 --points 10000").seconds / 10 /
                   sweep("--threads 2 --campaigns 1e4").seconds);
  note("With battle.momentum too", sweep("--threads 2 --vary battle.momentum=0..0.15"));
}

}  // namespace

int measure(int argc, char** argv) {
  int passes = 5;
  std::string launcher;
  read_options(argc, argv, "Times whole sweeps.", passes,
               {{"--launcher", &launcher, "Also time two ranks, started by this: mpirun, say"}});

  const double small = sweep("--campaigns 256").peak_mb;
  const double large = sweep("--campaigns 256 --points 100000").peak_mb;
  Figures figures;
  for (int i = 0; i < passes; ++i) pass(figures, launcher);
  figures.print();
  fmt::print("Peak memory: {:.1f} MB at 1,000 points, {:.1f} MB at 100,000\n", small, large);
  return 0;
}

}  // namespace wargauge::bench
