#include <regex>

#include "io/text.hpp"
#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

// Runs a page's commands. A file's first line names it. A block of text is part of what the commands before
// it printed; `check_prose` is given that too. Returns how many blocks of text there were.
int follow(const std::string& page,
           const std::function<void(const std::string&, const std::string&)>& check_prose = {}) {
  const Scratch scratch;
  const Strings pieces = split(std::regex_replace(read_source(page), std::regex("```"), "\f"), '\f');
  std::string printed;
  int checked = 0;
  for (std::size_t i = 1; i < pieces.size(); i += 2) {
    const std::string language = pieces[i].substr(0, pieces[i].find('\n'));
    const std::string block = pieces[i].substr(language.size() + 1);
    if (language == "sh") {
      printed =
          unwrapped(succeed(scratch, std::regex_replace(block, std::regex(R"(\./wargauge)"), R"("$$W")")));
    } else if (language == "text") {
      check_says(printed, {std::string(trim(unwrapped(block)))});
      ++checked;
    } else {
      scratch.write(split(split(block, '\n').front(), ' ').back(), block);
    }
    if (check_prose && i + 1 < pieces.size()) check_prose(pieces[i + 1], printed);
  }
  return checked;
}

}  // namespace

TEST_CASE("the tutorial does what it says") { CHECK(follow("docs/tutorial.md") == 5); }

#ifdef NDEBUG  // it plays half a million field battles
TEST_CASE("every figure in the case study is printed by the commands above it") {
  const std::regex figure(R"(\d+\.\d+%?)");
  int figures = 0;
  follow("docs/case-study.md", [&](const std::string& prose, const std::string& printed) {
    for (std::sregex_iterator found(prose.begin(), prose.end(), figure); found != std::sregex_iterator();
         ++found, ++figures)
      check_says(printed, {found->str()});
  });
  CHECK(figures > 40);
}
#endif

}  // namespace wargauge::test
