#include "models/kit/lands.hpp"

#include <algorithm>

#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

// With the features mine and fort, and `file` as the text of the map.
Rules atlas_rules(const std::map<std::string, Value>& values, const std::string& file = "") {
  Schema schema{atlas_fields().parameters()};
  schema.parameters.insert(schema.parameters.end(), {feature_parameter("mine"), feature_parameter("fort")});
  Rules rules;
  rules.schema = std::make_shared<Schema>(schema);
  for (const auto& [key, value] : values) rules.settings["map." + key] = {value};
  if (!file.empty()) rules.settings["map.file"] = {std::string("isle.toml")};
  rules.inputs = files_in_memory({{"isle.toml", file}});
  return rules;
}

const Strings kSettlers = {"Ada", "Mike", "Player 3", "Dwarfs"};

// What `lands` keeps up to date, worked out from its owners.
void check_holdings(const Atlas& atlas, const Lands& lands, int seat) {
  std::vector<int> frontier;
  int held = 0;
  int mines = 0;
  for (int place = 0; place < atlas.map().size(); ++place) {
    const auto is_own = [&](int territory) { return lands.owner(territory) == seat; };
    held += is_own(place) ? 1 : 0;
    mines += is_own(place) && lands.has(place, 0) ? 1 : 0;
    if (!is_own(place) && std::ranges::any_of(atlas.map().borders(place), is_own)) frontier.push_back(place);
  }
  std::vector<int> listed = {7};
  lands.list_frontier(seat, listed);
  CHECK(listed == frontier);
  CHECK(lands.held(seat) == held);
  CHECK(lands.held(seat, 0) == mines);
}

}  // namespace

TEST_CASE("holdings and frontiers follow the land as it changes hands") {
  const Atlas atlas(atlas_rules({{"hexes", GENERATE(2, 7)}, {"start_land", 2}, {"features.mine", 9}}),
                    kSettlers);
  Lands lands(atlas);
  DiceStream dice({1});
  for (int step = 0; step < 300; ++step) {
    if (step % 150 == 0) lands.set_up(dice);
    if (step % 40 == 39) lands.abandon(step % 3);
    const int territory = pick(dice, atlas.map().size());
    lands.give(territory, pick(dice, 5) - 1);
    check_holdings(atlas, lands, step % 4);
  }
}

TEST_CASE("starts and features fall evenly, on neutral land first, with no allocation") {
  const Atlas atlas(atlas_rules({{"hexes", 2}, {"features.mine", 5}, {"features.fort", 12}}), kSettlers);
  CHECK(atlas.in_words() == "19 hexes");
  Lands lands(atlas);
  DiceStream dice({2});
  std::vector<int> frontier(19);
  std::array<int, 19> mines{};
  std::array<int, 19> first_seats{};
  int doubled = 0;
  int features_held = 0;
  const std::size_t before = allocations();
  for (int campaign = 0; campaign < 3000; ++campaign) {
    lands.set_up(dice);
    lands.list_frontier(0, frontier);
    for (int seat = 0; seat < 4; ++seat) features_held += lands.held(seat, 0) + lands.held(seat, 1);
    for (int place = 0; place < 19; ++place) {
      mines[place] += static_cast<int>(lands.has(place, 0));
      doubled += static_cast<int>(lands.has(place, 0) && lands.has(place, 1));
      first_seats[place] += static_cast<int>(lands.owner(place) == 0);
    }
  }
  const std::size_t after = allocations();
  CHECK(after == before);
  CHECK(doubled == 0);
  CHECK(features_held == 2 * 3000);
  for (int place = 0; place < 19; ++place) {
    const bool is_home = lands.owner(place) != map::kUnowned;
    CHECK_THAT(mines[place], WithinAbs(3000 * 5.0 / 17 * (is_home ? 0.5 : 1), 110));
    CHECK_THAT(first_seats[place], WithinAbs(is_home ? 750 : 0, 110));
  }
}

TEST_CASE("a map file gives out land, and has features of its own") {
  const Atlas atlas(
      atlas_rules({{"hexes", 3}, {"features.mine", 5}},
                  "grid = 'a b c 4 m g'\n[legend]\na = 'ADA'\nb = 'Player 2'\nc = ['faction3', 'Holy Site']\n"
                  "m = 'Mine'\ng = 'holy-site'"),
      kSettlers);
  CHECK(atlas.features() == Strings{"mine", "fort", "holy_site"});
  Lands lands(atlas);
  DiceStream dice({3});
  lands.set_up(dice);
  for (int place = 0; place < 6; ++place) {
    CHECK(lands.owner(place) == (place < 4 ? place : map::kUnowned));
    CHECK(lands.has(place, 0));
  }
  CHECK(lands.held(2, 2) == 1);
}

TEST_CASE("a map that will not do is refused with its cause") {
  const auto cause = [](const std::map<std::string, Value>& values, const std::string& file = "") {
    return refusal([&] { const Atlas atlas(atlas_rules(values, file), kSettlers); });
  };
  const auto marked = [](const std::string& word) { return "grid = '1 2 3 4 x'\nlegend.x = '" + word + "'"; };
  check_says(cause({{"hexes", 2}, {"grid.1", 6}, {"grid.2", 6}}), {"either hexes or a grid"});
  check_says(cause({{"grid.1", 6}}), {"both its columns and its rows"});
  check_says(cause({{"grid.1", 40}, {"grid.2", 40}}), {"limit of 1,000"});
  check_says(cause({{"features.mine", 1}}), {"needs a map"});
  check_says(cause({{"hexes", 1}, {"start_land", 2}}), {"need 8 territories", "has 7"});
  check_says(cause({{"hexes", 1}, {"features.mine", 4}, {"features.fort", 4}}), {"room for only 7"});
  check_says(cause({}, "grid = '...'"), {"isle.toml", "need 4 territories"});
  check_says(cause({}, "grid = '123.'"), {"no land to Dwarfs"});
  check_says(cause({}, marked("Dwarf")), {"isle.toml:2", R"(nearly the name of a player, "Dwarfs")"});
  check_says(cause({}, marked("Player 12")), {"from 1 to 4"});
  check_says(cause({}, marked("2nd camp")), {"a letter first"});
}

}  // namespace wargauge::test
