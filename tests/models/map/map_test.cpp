#include <fmt/format.h>

#include "models/map/map.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

constexpr const char* kVale = R"(name = "The Vale"
[[territory]]
name = "Ash"
borders = ["Brill"]
features = ["gold"]
[[territory]]
name = "Brill"
borders = ["Ash",
           "Crag"]
[[territory]]
name = "Crag"
borders = ["Brill"]
)";

map::Map read(const std::string& text) { return map::parse_map({"vale.toml", text}, {"gold", "wild"}); }

std::string edited(const std::string& from, const std::string& to) {
  std::string text = kVale;
  return text.replace(text.rfind(from), from.size(), to);
}

}  // namespace

TEST_CASE("a grid's distances are those along its rows and columns") {
  const map::Map grid = map::make_grid(28, 3);
  for (int from = 0; from < 84; ++from) {
    for (int to = 0; to < 84; ++to)
      REQUIRE(grid.distance(from, to) == std::abs(from % 28 - to % 28) + std::abs(from / 28 - to / 28));
  }
  CHECK(Strings{grid[0].name, grid[29].name, grid[map::opposite(grid, 0)].name} ==
        Strings{"A1", "B2", "AB3"});
}

TEST_CASE("a map is the same however it is typed") {
  const std::string text = GENERATE(
      as<std::string>(), kVale,
      "\xEF\xBB\xBF[[Territory]]\r\nName = ' Ash '\r\nBORDERS = 'brill'\r\nfeatures = "
      "'Gold'\r\n\r\n[[territory]]\r\nname = 'Brill'\r\n"
      "borders = ['CRAG', 'ash ',]\r\nfeatures = []\r\n[[Territory]]\r\nborders = ['Brill']\r\nname = 'Crag'",
      "territory = [{name='Ash', borders=['Brill'], features=['gold']}, {name='Brill', "
      "borders=['Ash','Crag']}, {name='Crag', borders=['Brill']}]");
  const map::Map vale = read(text);
  REQUIRE(vale.size() == 3);
  CHECK(Strings{vale[0].name, vale[1].name, vale[2].name} == Strings{"Ash", "Brill", "Crag"});
  CHECK(vale[0].features == Strings{"gold"});
  CHECK(vale[1].borders == std::vector{0, 2});
  CHECK(vale.distance(0, 2) == 2);
}

TEST_CASE("a map's mistakes are named with their lines") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {edited(R"("Crag"])", R"("Crog"])"),
       R"(vale.toml:9: no territory is called "Crog". The nearest is "Crag")"},
      {edited(R"(["Brill"])", R"(["Brill", "Ash"])"),
       R"(vale.toml:12: this border is one-way: "Crag" borders "Ash", but "Ash" (line 2))"},
      {std::string(kVale) + "[[territory]]\nname = 'Isle'",
       R"(vale.toml:14: the map is disconnected: no borders lead from "Ash" to "Isle")"},
      {edited(R"(name = "Crag")", R"(name = "ASH")"), R"(vale.toml:11: "ASH" is already the name)"},
      {edited(R"(name = "Crag")", ""), "vale.toml:10: this territory has no name"},
      {edited(R"(["Brill"])", R"(["Brill", "Crag"])"), R"(vale.toml:12: "Crag" cannot border itself)"},
      {edited(R"(["Brill"])", R"("Brill, Ash")"), "Give each name its own quotes"},
      {edited(R"(["Brill"])", R"([["Brill"]])"), "vale.toml:12: borders must be a list of names"},
      {edited("gold", "tin"), R"(vale.toml:5: unknown feature "tin". These rules have gold and wild)"},
      {edited("features", "feature"),
       "vale.toml:5: unknown key feature. A territory has name, borders and features"},
      {"[territory]\nname = 'Ash'", "Begin each with [[territory]], in double brackets"}};
  for (const auto& one : cases) {
    const std::string message = refusal([&] { read(one.first); });
    check_says(message, {one.second});
    CHECK(message.find("mistakes") == std::string::npos);
  }
}

TEST_CASE("a map's mistake has its file and line as data") {
  try {
    read(edited("gold", "tin"));
    FAIL("the map was accepted");
  } catch (const InputError& error) {
    CHECK(error.mistakes().at(0).place.source == "vale.toml");
    CHECK(error.mistakes().at(0).place.line == 5);
  }
}

TEST_CASE("a map may have 1000 territories and no more") {
  const auto ring = [](int size) {
    std::string text;
    for (int i = 0; i < size; ++i)
      text += fmt::format("[[territory]]\nname = {}\nborders = [{}, {}]\n", i, (i + 1) % size,
                          (i + size - 1) % size);
    return text;
  };
  CHECK(read(ring(1000)).distance(0, 500) == 500);
  check_says(refusal([&] { read(ring(1001)); }), {"vale.toml:3001", "limit of 1,000"});
}

}  // namespace wargauge::test
