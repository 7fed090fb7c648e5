#include <atomic>
#include <regex>

#include "io/text.hpp"
#include "tests/support/support.hpp"
#include "workbench/workbench.hpp"

namespace wargauge::test {
namespace {

// All that the page is sent, up to the first figures. Files to download may be for the command line.
std::string told_on_the_page(const workbench::Request& request) {
  std::string told;
  std::atomic<bool> has_page = false;
  workbench::Workbench(registry(), {})
      .answer(request, Execution(2, [&has_page] { return has_page.load(); }),
              [&](workbench::Message message) {
                if (message.page) has_page = true;
                message.file.reset();
                message.files.clear();
                told += workbench::write_message(message);
              });
  return told;
}

void check_suits_the_page(const std::string& told) {
  static const std::regex kOfTheShell(R"(--[a-z]{2}|RULES\.toml|wargauge [a-z])");
  std::smatch found;
  const bool names_one = std::regex_search(told, found, kOfTheShell);
  INFO((names_one ? told.substr(std::max<std::ptrdiff_t>(found.position() - 80, 0), 200) : ""));
  CHECK_FALSE(names_one);
}

}  // namespace

TEST_CASE("no answer of the workbench names a flag or a command", "[release]") {
  const std::string name = GENERATE("hott", "hott/field", "recipe/hex-map", "script", "warmaster",
                                    "blood-in-the-sand", "total-war");
  const workbench::Variant rules{
      name, {}, name == "hott/field" ? workbench::Settings{{"battle.samples", "64"}} : workbench::Settings{}};
  for (const std::string& question : workbench::questions()) {
    CAPTURE(name, question);
    const std::string told = told_on_the_page({.question = question,
                                               .rules = rules,
                                               .key = "carry_over",
                                               .file = "rules",
                                               .campaigns = 16,
                                               .vary = {"carry_over"},
                                               .goals = {name == "hott" ? "spiral_rate<1%" : "spiral_rate"},
                                               .variants = {rules, rules}});
    CHECK_FALSE(told.empty());
    check_suits_the_page(told);
  }
}

TEST_CASE("the workbench's advice on a mistake names its own controls") {
  const auto opened = [](const std::string& text, const std::string& roster = "") {
    return workbench::Variant{.name = "a.toml", .files = {{"a.toml", text}, {"a.csv", roster}}};
  };
  const std::string league = "extends = 'total-war'\nmembers.file = 'a.csv'\n";
  const workbench::Variant failing{"script", {}, {{"code", "function play(c) error('odd') end"}}};
  const auto [request, advice] = GENERATE_COPY(table<workbench::Request, std::string>({
      {{"play", failing}, "campaign 0 of seed 1. To read it, give its number in Replay"},
      {{"play",
        opened("extends = 'recipe'\nrules.odd.add.points = '1 / (round - 2)'\ntracks.points.start = 0")},
       "in Replay"},
      {{"play", opened("extends = 'hot'")}, "the Rules menu lists them"},
      {{"play", opened("extends = 'a.csv'")}, "Only the command line can fit"},
      {{"play", opened("system = 'script'")}, "is a starter"},
      {{"play", opened(league, "name,faction\nJ\xF6tunn,Cryx\n")}, "encoding = "},
      {{"play", opened(league, "who,what\n")}, "the setting `encoding`"},
      {{"play", opened("encoding = 'runes'\n" + league, "name,faction\n")}, "no encoding is called"},
      {{"play", opened("extends = 'warmaster'\nencoding = 'utf-16'")}, "take no encoding"},
      {{.question = "tune", .rules = {"hott"}, .vary = {"years"}, .goals = {"spiral_rate<2"}},
       "The goal spiral_rate<2: "},
      {{.question = "plan", .rules = {"hott"}, .vary = {"years=1..1000", "morale.loss_scale=0..2:0.0001"}},
       "Points to sample"},
  }));
  const std::string told = told_on_the_page(request);
  check_says(told, {"mistakes", advice});
  check_suits_the_page(told);
}

}  // namespace wargauge::test
