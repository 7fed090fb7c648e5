#include "tests/support/shell.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <sstream>

namespace wargauge::test {

Ending shell(const Scratch& scratch, const std::string& commands) {
  const Scratch streams;
  const std::string script =
      streams.write("script", fmt::format("cd '{}'; W='{}'; SOURCE='{}'\n{}", scratch.path(),
                                          WARGAUGE_PROGRAM, WARGAUGE_SOURCE, commands));
  // NOLINTNEXTLINE(bugprone-command-processor): the tests are shell commands
  const int status = std::system(
      fmt::format("bash '{}' >'{}' 2>'{}'", script, streams.path("out"), streams.path("err")).c_str());
  return {WEXITSTATUS(status), streams.read("out"), streams.read("err")};
}

std::string succeed(const Scratch& scratch, const std::string& commands) {
  const Ending ending = shell(scratch, "set -e\n" + commands);
  INFO(commands << '\n' << ending.err);
  REQUIRE(ending.status == 0);
  CHECK(ending.err.empty());
  return ending.out;
}

Strings contents(const Scratch& scratch, const std::string& folder) {
  Strings texts = scratch.list(folder);
  for (std::string& text : texts) text += scratch.read(fmt::format("{}/{}", folder, text));
  return texts;
}

std::string unwrapped(const std::string& text) {
  std::istringstream words(text);
  std::string joined;
  for (std::string word; words >> word;) joined += word + ' ';
  return joined;
}

}  // namespace wargauge::test
