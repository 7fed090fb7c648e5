// Recipes whose players miss rounds or leave, and whose skills are in doubt.
#include <cmath>

#include "tests/models/campaigns/recipe/written.hpp"

namespace wargauge::test {
namespace {

const std::string kCountedLeague = R"(players = 4
  rounds = 6
  tracks = { byes = 0, points = 0, hurt = 0 }
  rules.bye = { at = "round_end", when = "bye", add = { byes = 1 } }
  rules.result = { add = { points = "won", hurt = "forfeit * casualties" } }
  measures.byes = { at = "end", value = "byes" }
  measures.points = { at = "end", value = "points" }
  measures.hurt = { at = "end", value = "hurt" }
  measures.games = { at = "end", value = "wins + losses" }
  measures.away = { at = "round_end", value = "absent" }
  measures.forfeits = { value = "forfeit" }
  measures.away_in_battle = { value = "absent" }
  )";

std::optional<Estimate> recipe_quit_rate(const PlayedRecipe& played) {
  return estimate(played.tally().common(common::quit_rate), MeasureKind::rate);
}

}  // namespace

TEST_CASE("a recipe's missed games are byes, forfeits or a stand-in's") {
  const auto played = [](const std::string& absent) {
    return PlayedRecipe(kCountedLeague, 10'000,
                        {"pairing.rule=round_robin", "attendance.rate=0.8", "attendance.absent=" + absent});
  };
  const PlayedRecipe byes = played("bye");
  check_near(byes("away"), 0.2);
  check_near(byes("games"), 6 * 0.64);
  check_near(byes("byes"), 6 * 0.16);

  const PlayedRecipe forfeits = played("forfeit");
  check_near(forfeits("games"), 6 * 0.96);
  check_near(forfeits("points"), 6 * 0.48);
  check_near(forfeits("forfeits"), 0.32 / 0.96);
  CHECK(forfeits["byes"] == 0);
  CHECK(forfeits["hurt"] == 0);
  CHECK(forfeits["away_in_battle"] == 0);

  const PlayedRecipe stand_ins = played("stand_in");
  CHECK(stand_ins["games"] == 6);
  check_near(stand_ins("away_in_battle"), 0.2);
}

TEST_CASE("a recipe that pairs on the night pairs those who came") {
  const std::string rule = GENERATE("random", "swiss", "ladder", "challenge");
  const PlayedRecipe played(kCountedLeague, 5000, {"pairing.rule=" + rule, "attendance.rate=0.8"});
  const double odd = (1 - std::pow(1 - 2 * 0.8, 4)) / 2;
  check_near(played("byes"), 6 * odd / 4);
  check_near(played("games"), 6 * (0.8 - odd / 4));
}

TEST_CASE("a recipe's players leave by chance, and after losses") {
  check_near(recipe_quit_rate(PlayedRecipe(kCountedLeague, 10'000, {"attendance.quit_rate=0.1"})),
             1 - std::pow(0.9, 5));

  // The first loser leaves, or else they play again and that game's loser may.
  const PlayedRecipe duel("players = 2\nrounds = 3\nattendance.quit_per_loss = 0.3");
  const double after_first = 0.3;
  const double after_second = 0.7 * (0.6 + 0.3) / 2;
  check_near(recipe_quit_rate(duel), (after_first + after_second) / 2);

  const PlayedRecipe under_way("players = 2\nrounds = 3\nattendance.quit_per_loss = 0.3", 20'000,
                               {"start.round=2", "player.1.start.streak=-2"});
  check_near(recipe_quit_rate(under_way), 0.6 / 2);
}

TEST_CASE("a recipe's absentee does not go through a knockout, unless a stand-in plays") {
  const std::string text = "pairing.rule = \"knockout\"\nplayer = [{ attendance = 0.5, skill = 5 }, {}]";
  const double fought = 1 / (1 + std::exp(-5));
  check_near(PlayedRecipe(text).win_rate(1), fought / 2);
  check_near(PlayedRecipe(text, 20'000, {"attendance.absent=stand_in"}).win_rate(1), fought / 2 + 0.25);
}

TEST_CASE("on a recipe's map an absentee's land is spared, or falls") {
  const std::string text = R"(rounds = 1
    player = [{ attendance = 0 }, {}]
    map = { grid = [2, 1], capture = "false" }
    measures.kept = { at = "end", when = "seat = 2", value = "2 - land" })";
  CHECK(PlayedRecipe(text, 100)["kept"] == 1);
  CHECK(PlayedRecipe(text, 100, {"attendance.absent=forfeit"})["kept"] == 0);
}

TEST_CASE("a recipe with no set length ends when everyone has left") {
  const std::string rule = GENERATE("random", "round_robin", "swiss");
  const std::string absent = GENERATE("bye", "forfeit");
  CHECK(PlayedRecipe("until = \"wins >= 5\"\nattendance.quit_rate = 1\npairing.playoff = 2", 100,
                     {"pairing.rule=" + rule, "attendance.absent=" + absent})["rounds"] == 2);
}

TEST_CASE("a recipe's replay says who is away, and what became of their game") {
  const auto story = [](const std::string& absent) {
    return prepare(load_recipe(R"(rounds = 2
      pairing.rule = "round_robin"
      player = [{ name = "Ash", attendance = 0 }, { name = "Birch" }]
      attendance.quit_rate = 1)",
                               {"attendance.absent=" + absent}))
        ->narrate(1, 0);
  };
  check_says(story("bye"),
             {"Ash is away.", "is not played.", "Birch has a bye.", "Ash and Birch leave for good."});
  check_says(story("forfeit"), {"Ash forfeits the game to Birch."});
  check_says(story("stand_in"), {"Ash's stand-in"});
}

TEST_CASE("a recipe's skill in doubt gives the normal mixture") {
  double exact = 0;
  double weights = 0;
  for (int step = -50; step <= 50; ++step) {
    const double weight = std::exp(-step * step / 200.0);
    exact += weight / (1 + std::exp(-(1 + 2 * step / 10.0)));
    weights += weight;
  }
  check_near(PlayedRecipe("rounds = 1\nplayer = [{ skill = 1, skill_doubt = 2 }, {}]").win_rate(1),
             exact / weights);
}

}  // namespace wargauge::test
