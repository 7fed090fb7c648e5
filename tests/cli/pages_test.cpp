#include <regex>

#include "io/text.hpp"
#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

// Prose and blocks, in turn.
Strings pieces_of(const std::string& page) {
  return split(std::regex_replace(page, std::regex("```"), "\f"), '\f');
}

// Its language, and its text.
std::pair<std::string, std::string> read_block(const std::string& piece) {
  const std::size_t end = piece.find('\n');
  return {piece.substr(0, end), piece.substr(end + 1)};
}

// A file's first line names it.
void save(const Scratch& scratch, const std::string& block) {
  scratch.write(split(split(block, '\n').front(), ' ').back(), block);
}

// The page on scripts is a worked script, and then matter to look up.
constexpr const char* kScriptsPage = "docs/scripts.md";
constexpr const char* kAfterTutorial = "\n## Running a script\n";
constexpr const char* kRecipesPage = "docs/recipes.md";
constexpr const char* kExploitsPage = "docs/guide/exploits.md";
constexpr const char* kOrganisersPage = "docs/guide/organising.md";
constexpr const char* kCaseStudyPage = "docs/guide/case-study.md";

std::pair<std::string, std::string> tutorial_and_rest() {
  const std::string page = read_source(kScriptsPage);
  const std::size_t end = page.find(kAfterTutorial);
  REQUIRE(end != std::string::npos);
  return {page.substr(0, end), page.substr(end)};
}

// Runs a page's commands in full. A block of text is part of what the commands before it printed;
// `check_prose` is given that too. Returns how many blocks of text there were.
int follow(const std::string& page,
           const std::function<void(const std::string&, const std::string&)>& check_prose = {}) {
  const Scratch scratch;
  const Strings pieces = pieces_of(page);
  std::string printed;
  int checked = 0;
  for (std::size_t i = 1; i < pieces.size(); i += 2) {
    const auto [language, block] = read_block(pieces[i]);
    if (language == "sh") {
      printed =
          unwrapped(succeed(scratch, std::regex_replace(block, std::regex(R"(\./wargauge)"), R"("$$W")")));
    } else if (language == "text") {
      check_says(printed, {std::string(trim(unwrapped(block)))});
      ++checked;
    } else {
      save(scratch, block);
    }
    if (check_prose && i + 1 < pieces.size()) check_prose(pieces[i + 1], printed);
  }
  return checked;
}

// Each figure in its prose must have been printed too. Returns how many there were.
int follow_with_figures(const std::string& page) {
  const std::regex figure(R"(\d+\.\d+%?)");
  int figures = 0;
  follow(read_source(page), [&](const std::string& prose, const std::string& printed) {
    for (std::sregex_iterator found(prose.begin(), prose.end(), figure); found != std::sregex_iterator();
         ++found, ++figures)
      check_says(printed, {found->str()});
  });
  return figures;
}

// Runs what a page gives to wargauge, in blocks and in its prose. Commands that build, test or install are
// run by install_test.cpp and .ci/run. Returns how many blocks and phrases there were.
int run_commands(const Scratch& scratch, const std::string& page) {
  const std::regex is_for_wargauge(R"((^|\n)(\./wargauge|wargauge|mpirun) )");
  const std::regex in_prose(R"(`(\./wargauge [^`]*)`)");
  int count = 0;
  const auto run = [&](const std::string& commands) {
    succeed(scratch, "export W PATH=$PWD/bin:$PATH SLURM_CPUS_PER_TASK=2\n" +
                         std::regex_replace(commands, std::regex(R"(\n\./check.*)"), ""));
    ++count;
  };
  const Strings pieces = pieces_of(page);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (i % 2 == 1) {
      const auto [language, block] = read_block(pieces[i]);
      if (language == "sh" && std::regex_search(block, is_for_wargauge)) run(block);
      if ((language == "toml" && block.starts_with("# ")) || (language == "lua" && block.starts_with("-- ")))
        save(scratch, block);
      continue;
    }
    for (std::sregex_iterator found(pieces[i].begin(), pieces[i].end(), in_prose);
         found != std::sregex_iterator(); ++found) {
      if (found->str().find("NAME") == std::string::npos) run(found->str(1));
    }
  }
  return count;
}

}  // namespace

TEST_CASE("the worked script does what its page says", "[release]") {
  CHECK(follow(tutorial_and_rest().first) == 3);
}

TEST_CASE("every figure in the case study is printed by the commands above it", "[release]") {
  CHECK(follow_with_figures(kCaseStudyPage) > 40);
}

TEST_CASE("the tutorial, and each recipe's answer, is what the commands print", "[release]") {
  CHECK(follow_with_figures(kRecipesPage) > 12);
}

TEST_CASE("the guide to tricks quotes what its commands print", "[release]") {
  CHECK(follow(read_source(kExploitsPage)) == 2);
}

TEST_CASE("the organiser's guide quotes what its commands print", "[release]") {
  CHECK(follow(read_source(kOrganisersPage)) == 4);
}

TEST_CASE("every other command that the docs show runs", "[release]") {
  int commands = 0;
  Strings pages = {"README.md"};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(WARGAUGE_SOURCE "/docs")) {
    const std::string name = entry.path().lexically_relative(WARGAUGE_SOURCE).string();
    if (name.ends_with(".md") && name != kCaseStudyPage && name != kRecipesPage && name != kExploitsPage &&
        name != kOrganisersPage)
      pages.push_back(name);
  }
  for (const std::string& page : pages) {
    CAPTURE(page);
    const Scratch scratch;
    succeed(scratch, R"(ln -s "$SOURCE"/{examples,experiments} .; mkdir -p bin build/release
      for name in wargauge build/release/wargauge bin/{wargauge,mpirun}; do ln -s "$SOURCE/tests/cli/briefly" $name; done
      printf 'extends = "hott"\nyears = 2\n' >club.toml; cp experiments/studies/hott-overnight.toml study.toml)");
    commands += run_commands(scratch, page == kScriptsPage ? tutorial_and_rest().second : read_source(page));
  }
  CHECK(commands > 30);
}

}  // namespace wargauge::test
