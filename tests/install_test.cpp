#include <fmt/format.h>

#include "tests/support/shell.hpp"

namespace wargauge::test {

TEST_CASE("the installed program and both packages work from any folder", "[release][install]") {
  const auto [unpack, prefix] = GENERATE(table<std::string, std::string>({
      {R"(cmake --install "$BUILD" --prefix "à part")", "à part"},
      {R"(cpack --config "$BUILD/CPackConfig.cmake" -G TGZ -B .; mkdir a; tar -xf wargauge-*.tar.gz -C a --strip-components 1)",
       "a"},
      {R"(cpack --config "$BUILD/CPackConfig.cmake" -G DEB -B . 2>&1; dpkg-deb -x wargauge_*.deb a
          dpkg-deb -f wargauge_*.deb Depends | grep libtbb)",
       "a/usr"},
  }));
  CAPTURE(unpack);
  const Scratch scratch;
  succeed(scratch, fmt::format(R"(BUILD='{}'; {}; mv '{}' moved; mkdir work; cd work
    ../moved/bin/wargauge run hott --campaigns 999 --out installed
    ../moved/bin/wargauge run ../moved/share/wargauge/experiments/leagues/shop.toml --campaigns 9
    ../moved/bin/wargauge fit ../moved/share/wargauge/examples/games.csv
    "$W" run hott --campaigns 999 --out built
    test -f ../moved/share/doc/wargauge/docs/install.md
    if grep -rlF "$SOURCE/" ../moved; then exit 1; fi  # nothing points back to the checkout)",
                               WARGAUGE_BUILD, unpack, prefix));
  CHECK(scratch.read("work/installed/summary.csv") == scratch.read("work/built/summary.csv"));
  check_says(scratch.read("work/installed/report.html"), {"<svg", "brittle"});
}

TEST_CASE("another project finds the engine and adds a system of its own", "[release][install]") {
  const Scratch scratch;
  succeed(scratch, fmt::format(R"(cmake --install '{}' --prefix first; mv first engine
    cmake -G Ninja -S engine/share/wargauge/examples/own-system -B build -DCMAKE_PREFIX_PATH="$PWD/engine"
    cmake --build build
    "$SOURCE/examples/own-system/try" build/ladder)",
                               WARGAUGE_BUILD));
  check_says(scratch.read("results/explain-ladder/explain.csv"), {"veteran_edge"});
}

TEST_CASE("where it cannot install packages the launcher lists what is needed") {
  const Scratch scratch;
  const Ending ending = shell(scratch, R"sh(mkdir bin cmake; cp "$SOURCE/wargauge" .
    cp "$SOURCE"/cmake/{set-up,debian-libraries} cmake
    for tool in bash dirname readlink grep mkdir sed cat; do ln -s "$(command -v $tool)" bin; done
    PATH=$PWD/bin ./wargauge run hott)sh");
  CHECK(ending.status == 1);
  check_says(ending.err, {"install these yourself", "oneTBB", "docs/install.md"});
}

}  // namespace wargauge::test
