#include <map>
#include <regex>
#include <set>

#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

// From the lowest up.
const Strings kLayers = {"io",     "sim",       "models",  "analysis", "experiments",
                         "report", "workbench", "browser", "cli"};

// Each line of the folders' source, but for comments, after its file's path from the top of the project.
std::vector<std::pair<std::string, std::string>> source_lines(const Strings& folders) {
  std::vector<std::pair<std::string, std::string>> lines;
  for (const std::string& folder : folders) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(WARGAUGE_SOURCE "/" + folder)) {
      if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
      const std::string file = entry.path().lexically_relative(WARGAUGE_SOURCE).string();
      for (const std::string& line : split(read_source(entry.path()), '\n'))
        lines.emplace_back(file, line.substr(0, line.find("// ")));
    }
  }
  REQUIRE(lines.size() > 50);
  return lines;
}

// Those that have any of the texts.
std::set<std::string> files_with(const Strings& folders, const Strings& texts) {
  std::set<std::string> files;
  for (const auto& [file, line] : source_lines(folders)) {
    for (const std::string& text : texts) {
      if (line.find(text) != std::string::npos) files.insert(file);
    }
  }
  return files;
}

}  // namespace

TEST_CASE("each folder includes only the folders that it may use", "[release]") {
  const std::set<std::pair<std::string, std::string>> apart = {
      {"sim", "io"}, {"analysis", "models"}, {"cli", "browser"}};
  const std::regex include(R"(#include ("|<)([^/">]*).*)");
  int includes = 0;
  for (auto layer = kLayers.begin(); layer != kLayers.end(); ++layer) {
    for (const auto& [file, line] : source_lines({*layer})) {
      std::smatch match;
      if (!line.starts_with('#') || !std::regex_match(line, match, include)) continue;
      const auto used = std::ranges::find(kLayers, match.str(2));
      if ((match[1] == "<" && used == kLayers.end()) || match[2] == "released") continue;
      INFO(file << ": " << line);
      CHECK((used <= layer && !apart.contains({*layer, *used})));
      ++includes;
    }
  }
  CHECK(includes > 100);
}

TEST_CASE("oneTBB, SQLite, MPI and HTTP each lie behind one file", "[release]") {
  using Files = std::set<std::string>;
  CHECK(files_with(kLayers, {"<tbb/", "<oneapi/"}) == Files{"sim/threads/tbb.cpp"});
  CHECK(files_with(kLayers, {"<sqlite3.h>"}) == Files{"io/sqlite.cpp"});
  CHECK(files_with(kLayers, {"<mpi.h>"}) == Files{"experiments/sweep/cluster.cpp"});
  CHECK(files_with(kLayers, {"<httplib.h>"}) == Files{"cli/http/server.cpp"});
}

TEST_CASE("only cli prints or exits, and no model, page or workbench opens a file", "[release]") {
  CHECK(files_with({kLayers.begin(), kLayers.end() - 1},
                   {"fmt::print", "printf", "std::cout", "std::cerr", "exit("}) == std::set<std::string>{});
  CHECK(files_with({"sim", "models", "report", "workbench"},
                   {"fstream", "fopen", "read_input(", "open_input(", "read_csv(", "read_text(", "read_utf8(",
                    "checksum_of_input("}) == std::set<std::string>{});
}

TEST_CASE("shared code names no key of a system's own", "[release]") {
  CHECK(files_with({"analysis", "experiments", "report", "workbench", "cli"},
                   {R"("battle.samples")", R"("battle.model")", R"("script")", R"("measure.)", R"("worth")",
                    "models/campaigns/"}) == std::set<std::string>{});
}

}  // namespace wargauge::test
