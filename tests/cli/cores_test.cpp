#include "cli/terminal/process.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("a container's quota of processor time limits the threads") {
  const auto [file, text, cores] =
      GENERATE(table<std::string, std::string, int>({{"other", "", 64},
                                                     {"cpu.max", "max 100000\n", 64},
                                                     {"cpu.max", "150000 100000\n", 2},
                                                     {"cpu.max", "5000 100000\n", 1},
                                                     {"cpu.max", "9900000 100000\n", 64},
                                                     {"cpu/cpu.cfs_quota_us", "-1\n", 64},
                                                     {"cpu/cpu.cfs_quota_us", "150000\n", 3}}));
  const Scratch groups;
  groups.write(file, text);
  if (file.starts_with("cpu/")) groups.write("cpu/cpu.cfs_period_us", "50000\n");
  CHECK(cli::usable_cores(64, groups.path()) == cores);
}

}  // namespace wargauge::test
