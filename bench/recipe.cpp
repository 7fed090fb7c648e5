// Times whole runs of recipes beside the plain simulator of HOTT.
#include <fmt/format.h>

#include <array>
#include <fstream>

#include "bench/options.hpp"
#include "bench/rivals.hpp"

namespace wargauge::bench {
namespace {

const std::string kClub = "'" WARGAUGE_SOURCE "/bench/recipes/club.toml'";
const std::string kSwiss = "'" WARGAUGE_SOURCE "/bench/recipes/swiss.toml'";
const std::string kMap = "recipe/hex-map";

class RecipeBench {
 public:
  Cost run(double campaigns, const std::string& words, const std::string& simd = "avx512") const {
    return run_shell(
        fmt::format("WARGAUGE_SIMD={} exec '{}' run {} --no-control --as-written --no-report --campaigns "
                    "{:.0f} --out '{}' >/dev/null",
                    simd, WARGAUGE_PROGRAM, words, campaigns * scale(), folder_.path()));
  }

  void pass(const std::string& baseline) {
    const std::map<std::string, double> rivals = time_rivals(baseline, folder_);
    const double club = time(1e7, kClub);
    const double avx2 = time(1e7, kClub, "avx2");
    const double swiss = time(2e6, kSwiss);
    const double map = time(5e5, kMap);
    figures_.note("The club, million campaigns a second", 1e-6 / club);
    for (const auto& [rival, rate] : rivals) {
      figures_.note(fmt::format("The club, times {}", rival), 1 / club / rate);
      figures_.note(fmt::format("  capped at avx2, times {}", rival), 1 / avx2 / rate);
      figures_.note(fmt::format("A Swiss league, in campaigns of {}", rival), swiss * rate);
      figures_.note(fmt::format("A hex map, in campaigns of {}", rival), map * rate);
    }
    figures_.note("The club, times its Lua twin",
                  time(4e4, "'" WARGAUGE_SOURCE "/bench/scripts/club.lua'") / club);
    figures_.note("Its cost with half points, times its own",
                  time(1e7, kClub + " --set tracks.provinces=4.5") / club);
    figures_.note("Its cost with ten times the rounds", time(1e6, kClub + " --set rounds=60") / club);
    figures_.note("The cost of 100 more rules, times that of 10",
                  (time(1e6, with_rules(100)) - club) / (time(1e7, with_rules(10)) - club));
    figures_.note("Two threads, times one: the club",
                  club * 2e7 * scale() / run(2e7, kClub + " --threads 2").seconds);
    figures_.note("  the Swiss league", swiss * 4e6 * scale() / run(4e6, kSwiss + " --threads 2").seconds);
    figures_.note("  the hex map", map * 1e6 * scale() / run(1e6, kMap + " --threads 2").seconds);
  }

  void print() { figures_.print(); }

 private:
  // Seconds a campaign, on one thread.
  double time(double campaigns, const std::string& words, const std::string& simd = "avx512") const {
    return run(campaigns, words + " --threads 1", simd).seconds / (campaigns * scale());
  }

  std::string with_rules(int rules) const {
    const std::string path = folder_.path() + "/more.toml";
    std::ofstream file(path);
    file << "extends = " << kClub << "\ntracks.gold = 0\n";
    for (int rule = 0; rule < rules; ++rule)
      file << fmt::format(
          "rules.r{0} = {{ when = 'won or morale > {1}', add = {{ gold = 'provinces + {0}' }} }}\n", rule,
          rule % 10);
    return '\'' + path + '\'';
  }

  Folder folder_;
  Figures figures_;
};

}  // namespace

int measure(int argc, char** argv) {
  int passes = 3;
  std::string baseline;
  read_options(argc, argv, "Times whole runs of recipes.", passes,
               {{"--baseline", &baseline, "Another simulator of HOTT, as for bench/run"}});
  RecipeBench bench;
  // First, because a child's peak includes this process's own size when it started.
  const std::array peaks = {bench.run(1e6, kClub).peak_mb, bench.run(1e6, kSwiss).peak_mb,
                            bench.run(1e6, kMap).peak_mb};
  for (int pass = 0; pass < passes; ++pass) bench.pass(baseline);
  bench.print();
  fmt::print("Peak MB: {:.1f} for the club, {:.1f} for the Swiss league, {:.1f} for the hex map\n", peaks[0],
             peaks[1], peaks[2]);
  return 0;
}

}  // namespace wargauge::bench
