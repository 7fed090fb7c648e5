#include <map>
#include <regex>
#include <set>

#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("each folder includes only the folders that it may use", "[release]") {
  const std::map<std::string, std::set<std::string>> may_use = {
      {"io", {"io"}},
      {"sim", {"sim"}},
      {"models", {"models", "sim", "io"}},
      {"analysis", {"analysis", "sim", "io"}},
      {"experiments", {"experiments", "models", "analysis", "sim", "io"}},
      {"cli", {"cli", "experiments", "models", "analysis", "sim", "io"}}};
  const std::regex include(R"(#include ("|<)([^/">]*).*)");
  const auto prints_or_exits = [](const std::string& line) {
    return std::ranges::any_of(std::array{"fmt::print", "printf", "std::cout", "std::cerr", "exit("},
                               [&line](const char* call) { return line.find(call) != std::string::npos; });
  };
  int includes = 0;
  for (const auto& [folder, allowed] : may_use) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(WARGAUGE_SOURCE "/" + folder)) {
      if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
      for (const std::string& line : split(read_source(entry.path()), '\n')) {
        INFO(entry.path() << ": " << line);
        if (std::smatch match; line.starts_with('#') && std::regex_match(line, match, include)) {
          if (match[1] == "\"" || may_use.contains(match[2])) CHECK(allowed.contains(match[2]));
          ++includes;
        }
        if (folder != "cli") CHECK_FALSE(prints_or_exits(line));
      }
    }
  }
  CHECK(includes > 100);
}

}  // namespace wargauge::test
