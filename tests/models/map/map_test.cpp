#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "models/map/homelands.hpp"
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

// Each territory with its features and borders.
std::string summary(const map::Map& map) {
  std::string text;
  for (int place = 0; place < map.size(); ++place) {
    text += fmt::format("{}({}):", map[place].name, fmt::join(map[place].features, ","));
    for (const int next : map.borders(place)) text += ' ' + map[next].name;
    text += '\n';
  }
  return text;
}

std::string drawn(const std::string& kind, const std::string& rows,
                  const std::string& legend = "g = 'gold'") {
  return kind + " = \"\"\"\n" + rows + "\"\"\"\n[legend]\n" + legend + '\n';
}

// How far every territory, and every rival's land, lies from one faction's land.
std::pair<std::multiset<int>, std::multiset<int>> outlook(const map::Map& map,
                                                          const std::vector<std::vector<int>>& lands,
                                                          int seat) {
  std::pair<std::multiset<int>, std::multiset<int>> steps;
  const std::vector<int> owners = map::owners_of(map, lands);
  for (const int own : lands[seat]) {
    for (int place = 0; place < map.size(); ++place)
      (owners[place] == map::kUnowned ? steps.first : steps.second).insert(map.distance(own, place));
  }
  return steps;
}

}  // namespace

TEST_CASE("hexes lie in rings, and half a turn keeps their distances") {
  const int rings = GENERATE(1, 2, 5);
  const map::Map hexes = map::make_hexes(rings);
  REQUIRE(hexes.size() == map::hexes_within(rings));
  std::vector<int> in_ring(rings + 1);
  int corners = 0;
  for (int from = 0; from < hexes.size(); ++from) {
    ++in_ring.at(hexes.distance(from, hexes.size() / 2));
    corners += map::is_corner(hexes, from) ? 1 : 0;
    for (int to = 0; to < hexes.size(); ++to)
      REQUIRE(hexes.distance(from, to) ==
              hexes.distance(map::opposite(hexes, from), map::opposite(hexes, to)));
  }
  for (int ring = 1; ring <= rings; ++ring) CHECK(in_ring[ring] == 6 * ring);
  CHECK(corners == 6);
  CHECK(map::hexes_within(map::kMostRings) <= map::kMaxTerritories);
}

TEST_CASE("squares and hexes are drawn if they fit") {
  const auto number = [](int place) { return std::to_string(place); };
  CHECK(map::draw_map(map::make_hexes(1), number) ==
        "    A1  B1\n    0   1\n  A2  B2  C2\n  2   3   4\n    A3  B3\n    5   6\n");
  CHECK(map::draw_map(read(drawn("grid", ". -\n. .\n")), number) == "     A  B\n  1  0\n  2  1  2\n");
  CHECK(map::draw_map(read(kVale), number).empty());
  CHECK(map::draw_map(map::make_grid(40, 2), number).empty());
  CHECK(map::draw_map(map::make_hexes(17), number).empty());
  for (const std::string& line : split(map::draw_map(map::make_hexes(7), number), '\n'))
    CHECK(line.size() <= 100);
}

TEST_CASE("with two_way, a border may be given from one side or both") {
  const map::Map vale = read(R"(two_way = true
      territory = [{name='Ash', borders='Brill', features='gold', position=[0, 1.5]},
                   {name='Brill', borders=['Crag', 'Ash'], position=[-2, 3]}, {name='Crag'}])");
  CHECK(summary(vale) == summary(read(kVale)));
  CHECK(vale[0].position == map::Position{0, 15});
  CHECK(map::story_map(vale)[1].position == map::Position{-20, 30});
  CHECK_FALSE(vale[2].position);
}

TEST_CASE("a drawn grid is the same however it is typed") {
  const std::string text = GENERATE(
      drawn("grid", "g . .\n. - .\n"), drawn("Grid", "G..\n.~.\n"),
      drawn("grid", "\n    g . .\n\n    .   .\n  "), drawn("grid", "g\t.\t.\r\n.\t\t.\r\n"),
      drawn("grid", "g  . .\n . \u2013\u00A0.\n"), drawn("grid", "mine . .\n. - .\n", "Mine = ['Gold']"),
      drawn("grid", "\u26CFpp\np#p\n", "'\u26CF' = 'gold'\np = []\n'#' = 'gap'"),
      std::string("grid = ['g . .', '. - .']\nlegend = {g = 'gold'}"),
      std::string("grid = ['...', '.-.']\n[[territory]]\nname = 'a1'\nfeatures = 'gold'"));
  CAPTURE(text);
  CHECK(summary(read(text)) == "A1(gold): B1 A2\nB1(): A1 C1\nC1(): B1 C2\nA2(): A1\nC2(): C1\n");
}

TEST_CASE("drawn hexes are the same however they are typed") {
  const std::string rows = GENERATE(" . .\n. . .\n . .\n", "    .   .\n  .   .   .\n    .   .\n",
                                    " .  .\n.  .  .\n .  .\n", ". .\n. . .\n. .\n", "..\n...\n..\n",
                                    "- . .\n . . .\n- . . -\n", "\t.\t\t.\n.\t\t.\t\t.\n\t.\t\t.\n");
  CAPTURE(rows);
  CHECK(summary(read(drawn("hexes", rows))) == summary(map::make_hexes(1)));
}

TEST_CASE("a drawing may have offset rows, islands and owners") {
  CHECK(summary(read(drawn("hexes", ". g\n . .\n"))) ==
        "A1(): B1 A2\nB1(gold): A1 A2 B2\nA2(): A1 B1 B2\nB2(): B1 A2\n");
  CHECK(summary(map::parse_map({"isles.toml", "grid = '1 ~ 2'\n[[territory]]\nname = 'A1'\nborders = 'C1'"},
                               {"faction 1", "faction 2"})) == "A1(faction 1): C1\nC1(faction 2): A1\n");
}

TEST_CASE("a drawing's mistakes are named with their lines") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {drawn("grid", ". .\nx x\n"), R"(:3: the mark "x" is not under [legend])"},
      {drawn("grid", ". 3\n"), R"(:2: the mark "3" is not under [legend], so it is an owner)"},
      {drawn("grid", "g g\n", "g = 'tin'"), R"(:5: unknown feature "tin")"},
      {drawn("grid", "g .\n", "g = 'gold'\nG = 'wild'"), ":6: the mark \"g\" is set twice"},
      {drawn("grid", ". . .\n.  .\n"), ":3: this row has 2 marks, but the first has 3"},
      {drawn("grid", "  . .\n\t. .\n"), ":3: some rows begin with tabs"},
      {drawn("grid", ". . - .\n"), R"(:2: the map is disconnected: no borders lead from "A1" to "D1")"},
      {drawn("grid", "- -\n"), "no territories"},
      {drawn("grid", std::string(1001, '.') + '\n'), ":2: this row goes past the limit of 1,000"},
      {drawn("hexes", ". . .\n. . .\n"), ":3: these hexes do not line up"},
      {drawn("hexes", " . .\n. . .\n  . .\n"), ":4: these hexes do not line up"},
      {"grid = \"\"\". .\n          . .\"\"\"", ":1: begin the first row on the line below"},
      {"hexes = 2", ":1: in a map file, hexes is rows of marks"},
      {"grid = '.'\nhexes = '.'", ":2: a map can draw only one"},
      {"[legend]\ng = 'gold'\ngrid = 'g'", ":3: grid goes above [legend]"},
      {"grid = '..'\n[[territory]]\nname = 'C1'", ":3: the drawing has no territory \"C1\""},
      {std::string(kVale) + "two_way = true", ":13: two_way goes above"},
      {std::string(kVale) + "position = [1]", ":13: position must be two numbers"},
      {"two_way = 'yes'\n" + std::string(kVale), ":1: two_way must be true or false"},
  }));
  const std::string message = refusal([typed = text] { read(typed); });
  check_says(message, {cause});
  CHECK(message.find("mistakes") == std::string::npos);
}

TEST_CASE("factions start in like places wherever the map has them") {
  const auto [board, factions, apart] = GENERATE(table<map::Map, int, int>({{map::make_hexes(2), 2, 4},
                                                                            {map::make_hexes(2), 3, 4},
                                                                            {map::make_hexes(2), 4, 2},
                                                                            {map::make_hexes(2), 6, 2},
                                                                            {map::make_hexes(3), 4, 3},
                                                                            {map::make_grid(6, 6), 2, 10},
                                                                            {map::make_grid(6, 6), 4, 5},
                                                                            {map::make_grid(8, 5), 4, 4}}));
  const int size = GENERATE(1, 2, 3);
  CAPTURE(board.size(), factions, size);
  const std::vector<std::vector<int>> lands = map::fair_lands(board, factions, size);
  CAPTURE(lands);
  CHECK(std::ranges::count(map::owners_of(board, lands), map::kUnowned) == board.size() - factions * size);
  for (int seat = 1; seat < factions; ++seat) {
    CHECK(outlook(board, lands, seat) == outlook(board, lands, 0));
    CHECK(board.distance(lands[0].front(), lands[seat].front()) >= apart);
  }
}

TEST_CASE("any number of factions can fill a map") {
  const map::Map hexes = map::make_hexes(2);
  for (int factions = 1; factions <= 19; ++factions) {
    const std::vector<int> owners = map::owners_of(hexes, map::fair_lands(hexes, factions, 19 / factions));
    CHECK(std::ranges::count(owners, map::kUnowned) == 19 % factions);
  }
}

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
       "vale.toml:5: unknown key feature. A territory has name, borders, features and position"},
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
