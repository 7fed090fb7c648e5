#include <cctype>
#include <regex>
#include <set>

#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

// The lines of a Markdown page, without its fenced blocks.
Strings markdown_prose(const std::filesystem::path& page) {
  Strings lines;
  bool fenced = false;
  for (const std::string& line : split(read_source(page), '\n')) {
    if (line.starts_with("```")) {
      fenced = !fenced;
    } else if (!fenced) {
      lines.push_back(line);
    }
  }
  return lines;
}

// As GitHub makes them from the headings.
std::set<std::string> markdown_anchors(const std::filesystem::path& page) {
  std::set<std::string> anchors;
  for (const std::string& line : markdown_prose(page)) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const unsigned char letter : line.substr(line.find(' ') + 1)) {
      if (letter == ' ' || letter == '-') anchor += '-';
      if (letter == '_' || std::isalnum(letter) != 0) anchor += static_cast<char>(std::tolower(letter));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

}  // namespace

TEST_CASE("every link in the docs leads to a file, and to its heading", "[release]") {
  const std::filesystem::path checkout = WARGAUGE_SOURCE;
  std::vector<std::filesystem::path> pages = {checkout / "README.md"};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(checkout / "docs"))
    if (entry.path().extension() == ".md") pages.push_back(entry.path());

  const std::regex link(R"(\]\((?!https?:)([^)#]*)#?([^)]*)\))");
  int links = 0;
  for (const std::filesystem::path& page : pages) {
    for (const std::string& line : markdown_prose(page)) {
      for (std::sregex_iterator found(line.begin(), line.end(), link); found != std::sregex_iterator();
           ++found, ++links) {
        INFO(page << ": " << found->str());
        const std::filesystem::path target =
            found->length(1) == 0 ? page : page.parent_path() / found->str(1);
        const bool is_there = std::filesystem::exists(target);
        CHECK(is_there);
        if (is_there && found->length(2) > 0) CHECK(markdown_anchors(target).contains(found->str(2)));
      }
    }
  }
  CHECK(links > 100);
}

TEST_CASE("every page of the docs that the source names exists", "[release]") {
  const Scratch scratch;
  // It does not ask git for the files, since the source may have come as an archive.
  const Strings mentions = split(succeed(scratch, R"(cd "$SOURCE"
    grep -rIoE --exclude-dir={.git,build,results,node_modules} 'docs/[A-Za-z0-9/_-]+\.md' . | grep -v NAME)"),
                                 '\n');
  for (const std::string& mention : mentions) {
    CAPTURE(mention);
    CHECK(std::filesystem::exists(WARGAUGE_SOURCE "/" + split(mention, ':').back()));
  }
  CHECK(mentions.size() > 20);
}

}  // namespace wargauge::test
