#include <nlohmann/json.hpp>

#include "tests/support/shell.hpp"

namespace wargauge::test {

TEST_CASE("the terminal says all that its report concludes, notes and assumes", "[release]") {
  const std::string command = GENERATE(
      "run hott --set battle.samples=9 --precision 0.02", "run total-war --campaigns 300",
      "compare hott hott/gentle hott/compared --across battle.momentum=0 --campaigns 5000",
      "sweep hott --vary years=1..3 --vary players=4,6 --campaigns 5000", "explain hott --campaigns 5000",
      "tune hott --vary morale.failed_attack --goal 'one_defeat_brittle_rate<10%' --campaigns 20000",
      "battle warmaster", R"(fit "$SOURCE/examples/games.csv")");
  CAPTURE(command);
  const Scratch scratch;
  const std::string printed = unwrapped(succeed(scratch, R"("$W" )" + command + " --out o"));
  const std::string html = scratch.read("o/report.html");
  const std::size_t start = html.find('>', html.find(R"(<script id="page")")) + 1;
  const nlohmann::json page =
      nlohmann::json::parse(html.substr(start, html.find("</script>", start) - start));

  Strings said = page["notes"];
  said.push_back(page["subtitle"]);
  nlohmann::json answers = page["verdict"];
  REQUIRE_FALSE(answers.empty());
  for (const nlohmann::json& section : page["sections"]) {
    if (section["heading"] == "The assumptions") answers.push_back(section["answers"][0]);
  }
  for (const nlohmann::json& answer : answers) {
    said.push_back(answer["conclusion"]);
    for (const nlohmann::json& evidence : answer["evidence"]) said.push_back(evidence);
  }
  check_says(printed, said);
}

}  // namespace wargauge::test
