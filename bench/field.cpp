// Times field battles beside the plain simulators, and campaigns that draw on them beside the default.
#include <fmt/format.h>

#include "bench/options.hpp"
#include "bench/rivals.hpp"

namespace wargauge::bench {
namespace {

void time_pass(const Folder& folder, const std::string& baseline, Figures& figures) {
  const double battles = 64'000 * scale();
  const double many = 2e7 * scale();
  const std::string in_the_field = fmt::format("hott/field --set battle.samples={:.0f}", battles);
  const auto cost = [&folder](const std::string& words, double campaigns, int threads = 1) {
    return run_shell(
        fmt::format("exec '{}' run {} --no-control --as-written --no-report --campaigns {:.0f} --threads {} "
                    "--out '{}' >/dev/null",
                    WARGAUGE_PROGRAM, words, campaigns, threads, folder.path()));
  };
  const std::string house_rules =
      " --set house.grand_tactical=true --set house.slow_shooters=true --set house.fast_warband=true"
      " --set house.free_sneakers=true --set house.water_lurkers=true --set house.built_up_area=true";
  const std::map<std::string, double> rivals = time_rivals(baseline, folder);
  const double sampling = cost(in_the_field, 1).seconds;
  const double housed = cost(in_the_field + house_rules, 1).seconds;
  figures.note("A battle on one thread, microseconds", 1e6 * sampling / battles);
  for (const auto& [name, rate] : rivals) {
    figures.note("A battle, in campaigns of " + name, sampling / battles * rate);
    figures.note("With all six house rules, in campaigns of " + name, housed / battles * rate);
  }
  figures.note("Battles on two threads, times one", sampling / cost(in_the_field, 1, 2).seconds);
  // So many campaigns that the battles' own time is the smaller part.
  const double attrition = cost("hott", 2 * many).seconds / (2 * many);
  const Cost field = cost(in_the_field, 10 * many);
  figures.note("Campaigns after sampling, as a share of the default's speed",
               attrition / ((field.seconds - sampling) / (10 * many)));
  figures.note("Peak memory, MB", field.peak_mb);
}

}  // namespace

int measure(int argc, char** argv) {
  int passes = 5;
  std::string baseline;
  read_options(argc, argv, "Times field battles, and campaigns that draw on them.", passes,
               {{"--baseline", &baseline, "Another simulator to time in each pass"}});
  const Folder folder;
  Figures figures;
  for (int pass = 0; pass < passes; ++pass) time_pass(folder, baseline, figures);
  figures.print();
  return 0;
}

}  // namespace wargauge::bench
