// Prints each plain simulator's name and campaigns a second, for browser.js.
#include <fmt/format.h>

#include "bench/rivals.hpp"

namespace wargauge::bench {

int measure(int argc, char** argv) {
  for (const auto& [rival, rate] : time_rivals(argc > 1 ? argv[1] : "", Folder()))
    fmt::print("{}\t{}\n", rival, rate);
  return 0;
}

}  // namespace wargauge::bench
