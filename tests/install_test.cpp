#include <fmt/format.h>

#include "tests/release/recorded.hpp"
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

// .ci/bare tries it in a real minimal root.
TEST_CASE("the archive brings each library that a minimal Debian lacks, with its licence",
          "[release][install]") {
  const Scratch scratch;
  const std::string said = succeed(scratch, fmt::format(R"(cpack --config '{}/CPackConfig.cmake' -G TGZ -B .
    mkdir 'à part'; tar -xf wargauge-*.tar.gz -C 'à part' --strip-components 1; mv 'à part'/share/doc/wargauge doc
    env -u LD_LIBRARY_PATH ldd 'à part/bin/wargauge' | grep '=>' | grep -v 'à part/' | cut -d . -f 1 >borrowed
    "$SOURCE/tests/release/every-command" 'à part/share/wargauge/examples' 'à part/bin/wargauge')",
                                                        WARGAUGE_BUILD));
  check_says(said, {"commands run"});
  const Strings minimal = {"libc", "libgcc_s", "libm", "libstdc++", "libudev", "libz"};
  const Strings borrowed = split(unwrapped(scratch.read("borrowed")), ' ');
  CHECK(std::ranges::count(borrowed, "libc") == 1);
  for (const std::string& library : borrowed) {
    CAPTURE(library);
    CHECK(std::ranges::count(minimal, library) == 1);
  }
  check_says(scratch.read("doc/libraries/SOURCES"), {"apt-get source libcsv="});
  check_says(scratch.read("doc/libraries/libcsv3"), {"LGPL"});
  check_says(scratch.read("doc/libraries/LGPL-2.1"), {"GNU LESSER GENERAL PUBLIC LICENSE"});
}

// .ci/sanitizers builds today's example, through FetchContent.
TEST_CASE("programs written for 1.0.0 find the installed engine, and give the results that they gave",
          "[release][install]") {
  const Scratch scratch;
  succeed(scratch, fmt::format(R"sh(cmake --install '{0}' --prefix first; mv first engine
    (cd engine/include/wargauge; ls $(cat '{1}/headers'))
    export CMAKE_PREFIX_PATH=$PWD/engine:$CMAKE_PREFIX_PATH
    cmake -G Ninja -S '{1}/programs' -B build; cmake --build build
    "$SOURCE/examples/own-system/try" build/ladder
    mkdir trial; build/trial >trial/summary.csv)sh",
                               WARGAUGE_BUILD, kReleased));
  check_says(scratch.read("results/explain-ladder/explain.csv"), {"veteran_edge"});
  check_as_recorded("ladder", scratch.path("results/run-ladder"));
  check_as_recorded("trial", scratch.path("trial"));
}

TEST_CASE("a library that is too old, or lacks what is needed, is named before anything is compiled",
          "[release]") {
  const Scratch scratch;
  scratch.write("CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.25)\nproject(p CXX)\n"
                "include(\"" WARGAUGE_SOURCE "/cmake/Dependencies.cmake\")\n");
  const auto configure_with = [&scratch](const char* version) {
    scratch.write(
        "mock/httplibConfig.cmake",
        fmt::format("add_library(httplib::httplib INTERFACE IMPORTED)\nset(httplib_VERSION {})", version));
    return shell(scratch, "cmake -G Ninja -B build -Dhttplib_DIR=$PWD/mock");
  };
  check_says(unwrapped(configure_with("0.10.0").err),
             {"needs cpp-httplib 0.11.4 or later, but found 0.10.0"});
  check_says(unwrapped(configure_with("0.14.1").err), {"0.14.1 lacks DataSink::is_writable"});
  CHECK(configure_with("0.14.2").status == 0);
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
