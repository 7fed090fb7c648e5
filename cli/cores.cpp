#include "cli/cores.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

namespace wargauge::cli {

// Version 2 of control groups has both numbers in one file, and version 1 has two. No quota is "max" or -1.
int usable_cores(int cores, const std::filesystem::path& groups) {
  double quota = 0;
  double period = 0;
  std::ifstream(groups / "cpu.max") >> quota >> period;
  std::ifstream(groups / "cpu/cpu.cfs_quota_us") >> quota;
  std::ifstream(groups / "cpu/cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? static_cast<int>(std::min<double>(cores, std::ceil(quota / period)))
                                 : cores;
}

}  // namespace wargauge::cli
