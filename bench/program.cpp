// Times whole runs of the program beside the plain simulator.
#include <fmt/format.h>

#include <map>

#include "bench/options.hpp"
#include "bench/rivals.hpp"

namespace wargauge::bench {
namespace {

class Bench {
 public:
  Cost run(double campaigns, const std::string& options, const std::string& simd = "avx512") const {
    return run_shell(fmt::format(
        "WARGAUGE_SIMD={} exec '{}' run hott --no-control --as-written --no-report --campaigns {} {} --out "
        "'{}' >/dev/null",
        simd, WARGAUGE_PROGRAM, campaigns, options, folder_.path()));
  }

  void pass(double campaigns, const std::string& baseline) {
    const auto rate = [&](double count, const std::string& options, const std::string& simd = "avx512") {
      return count / run(count, options, simd).seconds;
    };
    const std::map<std::string, double> rivals = time_rivals(baseline, folder_);
    const double one = rate(campaigns, "--threads 1");
    const double two = rate(campaigns, "--threads 2");
    const double avx2 = rate(campaigns, "--threads 1", "avx2");
    const double portable = rate(campaigns / 10, "--threads 1", "portable");
    const double start_up = run(1, "--threads 1").seconds;
    figures_.note("One thread, million campaigns a second", one / 1e6);
    figures_.note("Two threads, times one", two / one);
    figures_.note("Eight players, share of the default's speed",
                  rate(campaigns, "--threads 1 --set players=8") / one);
    figures_.note("best_odds, share of the default's speed",
                  rate(campaigns, "--threads 1 --set targeting=best_odds") / one);
    figures_.note("Start-up, milliseconds", start_up * 1000);
    for (const auto& [rival, rival_rate] : rivals) {
      figures_.note(fmt::format("Speed of {}, million campaigns a second", rival), rival_rate / 1e6);
      figures_.note(fmt::format("One thread, times {}", rival), one / rival_rate);
      figures_.note(fmt::format("  capped at avx2, times {}", rival), avx2 / rival_rate);
      figures_.note(fmt::format("  capped at portable, times {}", rival), portable / rival_rate);
      figures_.note(fmt::format("Start-up, in thousands of campaigns of {}", rival),
                    start_up * rival_rate / 1000);
    }
  }

  void print() { figures_.print(); }

 private:
  Folder folder_;
  Figures figures_;
};

}  // namespace

int measure(int argc, char** argv) {
  double campaigns = 1e8;
  int passes = 5;
  std::string baseline;
  read_options(
      argc, argv, "Times whole runs of wargauge.", passes,
      {{"--campaigns", &campaigns, "Campaigns in each timed run"},
       {"--baseline", &baseline,
        "Another simulator: run as PROGRAM TABLE.csv campaigns=N, it prints its rate on standard error"}});

  Bench bench;
  // First, because a child's peak includes this process's own size when it started.
  const double small = bench.run(campaigns / 100, "").peak_mb;
  const double large = bench.run(campaigns * 10, "").peak_mb;
  for (int pass = 0; pass < passes; ++pass) bench.pass(campaigns, baseline);
  bench.print();
  fmt::print("Peak memory: {:.1f} MB at {:g} campaigns, {:.1f} MB at {:g}\n", small, campaigns / 100, large,
             campaigns * 10);
  return 0;
}

}  // namespace wargauge::bench
