#include "bench/rivals.hpp"

#include <fmt/format.h>

#include "experiments/load_rules.hpp"
#include "io/input_file.hpp"
#include "tests/reference/plain_hott.hpp"

namespace wargauge::bench {
namespace {

double plain_rate() {
  const auto campaigns = static_cast<std::uint64_t>(1e6 * scale());
  reference::PlainHott plain(load_rules(built_in_registry(), "hott"));
  plain.play(campaigns / 10);  // it solves battles as it meets them
  const Clock::time_point start = Clock::now();
  plain.play(campaigns);
  return static_cast<double>(campaigns) / seconds_since(start);
}

double baseline_rate(const std::string& baseline, const Folder& folder) {
  run_shell(
      fmt::format("'{0}' battle hott --table --out '{1}' >/dev/null && '{2}' '{1}/table.csv' "
                  "campaigns=2000000 >/dev/null 2>'{1}/rate'",
                  WARGAUGE_PROGRAM, folder.path(), baseline));
  return std::stod(read_input(folder.path() + "/rate", 1));
}

}  // namespace

std::map<std::string, double> time_rivals(const std::string& baseline, const Folder& folder) {
  std::map<std::string, double> rivals = {{"the plain simulator", plain_rate()}};
  if (!baseline.empty()) rivals["the baseline"] = baseline_rate(baseline, folder);
  return rivals;
}

}  // namespace wargauge::bench
