#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "report/pages.hpp"
#include "sim/block_player.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

std::unique_ptr<const Campaign> scripted(const std::string& body, Strings settings) {
  settings.push_back("code=function play(c)\n" + body + "\nend");
  const Scratch scratch;
  return prepare(load_rules(registry(), scratch.write("rules.toml", "system = 'script'"), settings));
}

// "2:3-5", for seat 2 from round 3 to 5, counting both from 1.
std::string spells_in(const Spotlight& spotlight) {
  std::string text;
  for (const auto& [seat, first, last] : spotlight.spells)
    text += fmt::format("{}{}:{}-{}", text.empty() ? "" : " ", seat + 1, first, last);
  return text;
}

}  // namespace

TEST_CASE("a replay marks the player and the rounds that show the measure") {
  // Player 2 wins, loses twice, sits out, loses again and is out. Player 3 comes from behind.
  const auto campaign = scripted(R"(
      local games = { { 2, 1 }, { 1, 2 }, { 3, 2 }, { 3, 1 }, { 3, 2 }, { 3, 1 } }
      local held = { { 2, 4, 3 }, { 4, 3, 2 }, { 5, 2, 2 }, { 3, 2, 4 }, { 3, 0, 6 }, { 2, 0, 7 } }
      for round, game in ipairs(games) do
        c:result(game[1], game[2], game[1])
        c:end_round { holdings = held[round], out = { false, round >= 5, false } }
      end)",
                                 {"players=3"});
  const Story story = campaign->tell(1, 0);
  REQUIRE(story.failure == "");
  const auto [key, spells, says] = GENERATE(table<std::string, std::string, std::string>(
      {{"spiral_rate", "2:2-5", "Player 2 loses 3 in a row, from round 2 to 5."},
       {"comeback_rate", "3:3-6", "2 after round 3, and 7 at the end"},
       {"elimination_rate", "2:1-5", "Player 2 is out in round 5."},
       {"lead_changes", "1:2-2 3:4-4", "in rounds 2 and 4"},
       {"win_after_opening_win", "3:3-6", "opens with a win in round 3"},
       {"final_gini", "3:6-6 2:6-6", "Player 3 ends with 7 and Player 2 with 0"},
       {"win_rate@1", "1:1-6", "Player 1 does not win"},
       {"leader_holds_rate", "2:2-5", "singles out nobody here"}}));
  CAPTURE(key);
  const std::vector<Quantity> quantities = all_quantities(campaign->shape());
  const Spotlight found =
      find_spotlight(campaign->shape(), story, quantities[find_measure(measures_of(quantities), key)].index);
  CHECK(spells_in(found) == spells);
  check_says(found.text, {says});
}

TEST_CASE("the cases in HOTT's stories are those that its measures count") {
  const auto campaign = prepare(hott_rules("players=5"));
  const int measure = measure_index(campaign->shape(), GENERATE("one_defeat_brittle_rate", "low_break_rate"));
  BlockPlayer player(*campaign, 1);
  const Scores& scores = player.play_alone(0);
  double in_all = 0;
  for (int lane = 0; lane < 12; ++lane) {
    double cases = 0;
    for (const Story::Frame& frame : campaign->tell(1, lane).frames)
      cases += static_cast<double>(std::ranges::count(frame.cases, measure, &Story::Case::measure));
    CHECK(cases == scores.total(SumIndex::numerator(measure), lane));
    in_all += cases;
  }
  CHECK(in_all > 0);
}

TEST_CASE("a long campaign on a large map keeps every round's owners, in a small page", "[release]") {
  const auto campaign =
      prepare(load_rules(registry(), "recipe/hex-map", {"players=64", "map.hexes=17", "rounds=300"}));
  const Story story = campaign->tell(1, 0);
  const nlohmann::json section =
      page_json({.sections = {story_section(*campaign, 1, {}, {})}})["sections"][0];
  CHECK(section.dump().size() < 750'000);
  REQUIRE(section["frames"].size() == story.frames.size());
  CHECK(section["guide"]["told"] < 300);

  std::vector<int> owners(story.map.size(), Story::kNone);
  for (std::size_t number = 0; number <= 300; ++number) {
    const nlohmann::json& frame = section["frames"][number];
    const auto changes = frame.value("owners", std::vector<int>());
    for (std::size_t i = 0, territory = 0; i < changes.size(); i += 2)
      owners.at(territory += changes[i]) = changes[i + 1];
    REQUIRE(owners == story.frames[number].owners);
    if (number > 0) REQUIRE(frame["holdings"].size() == 64);
  }
}

TEST_CASE("a search for a measure that meets a failure shows the campaign that fails") {
  const auto campaign =
      scripted("c:end_round { holdings = { 1, 2 } } if c:chance(0.05) then error('the map is lost') end",
               {"players=2"});
  const ChosenCampaign chosen =
      choose_campaign(*campaign, 1, all_quantities(campaign->shape()).front(), kShortestSearch, {});
  for (std::uint64_t earlier = 0; earlier < chosen.number; ++earlier)
    CHECK(campaign->tell(1, earlier).failure == "");
  const nlohmann::json page = page_json({.sections = {story_section(*campaign, 1, chosen, {})}});
  check_says(page["sections"][0]["failure"], {"the map is lost"});
}

}  // namespace wargauge::test
