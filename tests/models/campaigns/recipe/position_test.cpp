// Recipes that are taken up part-way.
#include <fmt/format.h>

#include <set>

#include "experiments/write_rules.hpp"
#include "sim/first_battle.hpp"
#include "tests/models/campaigns/recipe/written.hpp"

namespace wargauge::test {
namespace {

const std::string kFourTrees = R"(
  player = [{ name = "Ash" }, { name = "Birch" }, { name = "Cedar" }, { name = "Damson" }]
  tracks.points = { start = 0, min = 0 }
  rules.win = { when = "won", add = { points = 1 } }
  standings.by = "points"
  )";

// One block of campaigns, with their cards.
struct RecipeCards {
  explicit RecipeCards(const Rules& rules, Forcing* forcing = nullptr)
      : campaign(prepare(rules)), history(rules.players(), campaign->shape().max_rounds), cards(kBlock) {
    Scores scores(campaign->shape().sums());
    campaign->make_worker()->play({.seed = 1, .forcing = forcing, .cards = cards.data()}, history, scores);
  }

  // As in "1-2 3-4", by seat.
  std::string games(int round, int lane) const {
    std::set<std::pair<int, int>> pairs;
    for (const Scorecard::Game& game : cards[lane].games) {
      if (game.round == round) pairs.insert(std::minmax(game.attacker, game.defender));
    }
    std::string text;
    for (const auto& [one, other] : pairs)
      text += fmt::format("{}{}-{}", text.empty() ? "" : " ", one + 1, other + 1);
    return text;
  }

  std::set<std::string> all_games(int round) const {
    std::set<std::string> seen;
    for (int lane = 0; lane < kBlock; ++lane) seen.insert(games(round, lane));
    return seen;
  }

  std::unique_ptr<const Campaign> campaign;
  History history;
  std::vector<Scorecard> cards;
};

using GameLists = std::set<std::string>;

std::string recipe_refusal(const std::string& text, const Strings& settings) {
  return refusal([&] { play(*prepare(load_recipe(text, settings)), kBlock); });
}

}  // namespace

TEST_CASE("a recipe's opening position gives the sums of a plain run") {
  const Strings opening = {"start.round=0",           "player.1.start.wins=0",
                           "player.2.start.streak=0", "player.2.start.out=false",
                           "player.3.start.losses=0", "player.3.start.draws=0"};
  for (const auto& [name, own] : {std::pair("recipe/league", "player.1.start.army=1000"),
                                  {"recipe/swiss", "player.2.start.points=0"},
                                  {"recipe/ladder", "player.4.start.rating=1000"},
                                  {"recipe/hex-map", "player.1.start.land=1"}}) {
    INFO(name);
    Strings settings = opening;
    settings.emplace_back(own);
    CHECK(play(*prepare(load_rules(registry(), name, settings)), 300) ==
          play(*prepare(load_rules(registry(), name)), 300));
  }
}

TEST_CASE("a recipe's last round from a position gives the exact chances") {
  // Birch must beat Ash to draw level, and then they share it.
  const PlayedRecipe played(kFourTrees + "pairing.rule = \"round_robin\"", 20'000,
                            {"start.round=2", "player.1.start.points=3", "player.2.start.points=2",
                             "player.1.start.fixtures=birch"});
  check_near(played.win_rate(1), 0.75);
  check_near(played.win_rate(2), 0.25);
  CHECK(played["rounds"] == 1);
}

TEST_CASE("a recipe's position takes the place of its rules at the start, and rounds keep their numbers") {
  const std::string text = R"(players = 2
    rounds = 5
    tracks = { Gold = 1, log = 0 }
    rules.gift = { at = "start", add = { gold = 10 } }
    rules.note = { at = "round_end", set = { log = "10 * log + round" } }
    measures.given = { at = "end", when = "seat = 1", value = "gold" }
    measures.usual = { at = "end", when = "seat = 2", value = "gold" }
    measures.log = { at = "end", value = "log" }
    measures.games = { at = "end", when = "seat = 1", value = "wins + losses + draws" })";
  const Strings position = {"start.round=3", "player.1.start.gold=2.5", "player.1.start.wins=2",
                            "player.1.start.draws=1"};
  const PlayedRecipe played(text, 100, position);
  CHECK(played["given"] == 2.5);
  CHECK(played["usual"] == 11);
  CHECK(played["log"] == 45);
  CHECK(played["games"] == 5);

  const Story story = prepare(load_recipe(text, position))->tell(1, 0);
  CHECK(story.frames[0].title == "After round 3");
  CHECK(story.frames[1].title == "Round 4");
  CHECK(story.frames[1].round == 1);
  CHECK(story.text().find("gift") == std::string::npos);
}

TEST_CASE("a recipe's rolled length is taken given that it has lasted so long") {
  const std::string text = "players = 2\nrounds = \"2d6\"";
  check_near(PlayedRecipe(text, 20'000, {"start.round=9"})("rounds"), (3 * 1 + 2 * 2 + 1 * 3) / 6.0);
  check_says(recipe_refusal(text, {"start.round=12"}), {"start.round is 12", "2d6"});
}

TEST_CASE("a recipe's round robin goes on by seat, by its own fixtures, or with the meetings that are left") {
  const std::string text = kFourTrees + "pairing.rule = \"round_robin\"";
  const RecipeCards whole(load_recipe(text));
  const Rules by_seat = load_recipe(text, {"start.round=1"});
  CHECK(RecipeCards(by_seat).all_games(0) == whole.all_games(1));
  check_says(by_seat.schema->start_limits, {"by seat order"});

  const RecipeCards listed(load_recipe(text, {"start.round=1", "player.1.start.fixtures=Cedar, 2"}));
  CHECK(listed.all_games(0) == GameLists{"1-3 2-4"});
  CHECK(listed.all_games(1) == GameLists{"1-2 3-4"});

  const RecipeCards left(
      load_recipe(text, {"start.round=2", "player.1.start.met=2, 3", "player.4.start.met=3, 2"}));
  CHECK(left.all_games(0) == GameLists{"1-4 2-3"});

  const RecipeCards postponed(
      load_recipe(text, {"start.round=2", "player.1.start.met=2, 3", "player.4.start.met=3"}));
  CHECK(postponed.campaign->shape().max_rounds == 2);
  CHECK(postponed.cards[0].games.size() == 3);
}

TEST_CASE("the meetings that are left of any round robin fit the rounds that are left") {
  const int players = GENERATE(5, 8, 13, 20);
  const int played = GENERATE(1, 3);
  const RecipeCards whole(load_recipe(fmt::format("players = {}\npairing.rule = \"round_robin\"", players)));
  Strings settings(players);
  for (int seat = 0; seat < players; ++seat) settings[seat] = fmt::format("player.{}.start.met=?", seat + 1);
  std::set<std::pair<int, int>> pairs;
  for (const Scorecard::Game& game : whole.cards[0].games) {
    if (game.round < 1 || game.round > played) continue;
    settings[game.attacker] += fmt::format(",{}", game.defender + 1);
    pairs.insert(std::minmax(game.attacker, game.defender));
  }
  if (players % 2 == 1) settings[1] += ",bye";
  settings.push_back(fmt::format("start.round={}", played));
  const RecipeCards rest(
      load_recipe(fmt::format("players = {}\npairing.rule = \"round_robin\"", players), settings));
  CHECK(rest.campaign->shape().max_rounds == whole.campaign->shape().max_rounds - played);
  for (const Scorecard::Game& game : rest.cards[0].games)
    CHECK(pairs.insert(std::minmax(game.attacker, game.defender)).second);
  CHECK(std::ssize(pairs) == players * (players - 1) / 2);
}

TEST_CASE("a recipe's fixtures take the place of any pairing rule") {
  const std::string rule = GENERATE("random", "swiss", "ladder", "challenge", "knockout");
  const RecipeCards block(
      load_recipe(kFourTrees + "rounds = 2", {"pairing.rule=" + rule, "player.4.start.fixtures=Birch"}));
  CHECK(block.all_games(0) == GameLists{"1-3 2-4"});
  if (rule == "swiss") CHECK_FALSE(block.all_games(1).contains("1-3 2-4"));
  if (rule == "knockout") CHECK(block.cards[0].games.size() == 3);
}

TEST_CASE("a Swiss under way avoids the meetings that it is told of, and counts them") {
  const std::string text = kFourTrees + R"toml(rounds = 3
    pairing.rule = "swiss"
    measures.opponents = { at = "end", value = "opponents(1)" })toml";
  const Strings position = {"start.round=2", "player.1.start.met=Birch, Cedar",
                            "player.2.start.met=Ash, Damson", "player.3.start.met=Damson"};
  CHECK(RecipeCards(load_recipe(text, position)).all_games(0) == GameLists{"1-4 2-3"});
  CHECK(PlayedRecipe(text, 100, position)["opponents"] == 3);
}

TEST_CASE(
    "a knockout under way is among those who are not out, and a play-off can be taken up as it begins") {
  const PlayedRecipe cup(kFourTrees + "pairing.rule = \"knockout\"", 10'000,
                         {"start.round=1", "player.1.start.out=true", "player.3.start.losses=1"});
  CHECK(cup["rounds"] == 1);
  check_near(cup.win_rate(2), 0.5);

  const RecipeCards final(load_recipe(
      kFourTrees + "rounds = 3\npairing.playoff = 2",
      {"start.round=3", "player.2.start.points=3", "player.4.start.points=2", "player.3.start.points=1"}));
  CHECK(final.all_games(0) == GameLists{"2-4"});
  for (int lane = 0; lane < kBlock; ++lane) {
    const bool is_upset = final.history.winners(lane)[3];
    CHECK(final.cards[lane].players_ahead == std::vector{3, is_upset ? 1 : 0, 2, is_upset ? 0 : 1});
  }
}

TEST_CASE("a recipe's own rule says who is out already, unless it compares the players") {
  const std::string text =
      kFourTrees + "rounds = 3\nmeasures.field = { at = \"round_start\", value = \"players\" }";
  const Strings position = {"start.round=2", "player.1.start.losses=2", "player.2.start.points=1"};
  const auto field = [&](const std::string& rule) {
    Strings settings = position;
    settings.push_back("standings.out=" + rule);
    return PlayedRecipe(text, 10, settings)["field"];
  };
  CHECK(field("losses >= 2") == 3);
  CHECK(field("points = lowest(points)") == 4);
}

TEST_CASE("a recipe's map under way has its file's owners") {
  const Scratch scratch;
  const std::string map = scratch.write("line.toml", R"(grid = "A A A B C"
    legend = { A = "Ash", B = "Birch", C = "Cedar" })");
  const std::string text = kFourTrees + fmt::format(R"(rounds = 3
    map.file = "{}"
    measures.field = {{ at = "round_start", value = "players" }}
    measures.ash = {{ at = "round_start", when = "seat = 1", value = "land" }})",
                                                    map);
  const PlayedRecipe played(text, 100, {"start.round=2", "player.1.start.land=3"});
  CHECK(played["field"] == 3);
  CHECK(played["ash"] == 3);
  check_says(recipe_refusal(text, {"start.round=2", "player.1.start.land=2"}),
             {"player.1.start.land", "map.file"});
  check_says(recipe_refusal(text, {"start.round=2", "player.1.start.fixtures=2"}), {"no fixtures"});
}

TEST_CASE("a recipe's position that cannot be is refused") {
  const std::string text = kFourTrees + "rounds = 3";
  const std::vector<std::pair<Strings, Strings>> cases = {
      {{"start.round=3"}, {"nothing left to play"}},
      {{"start.round=4", "pairing.playoff=4"}, {"play-off", "part-way"}},
      {{"player.1.start.points=-1"}, {"player.1.start.points", "tracks.points.min"}},
      {{"start.round=1", "tracks.points.max=2 * round", "player.1.start.points=3"},
       {"start.points is above", "Ash"}},
      {{"start.round=1", "until=points >= 2", "player.1.start.points=3"}, {"until", "holds already"}},
      {{"player.1.start.out=true", "player.2.start.out=true", "player.3.start.out=true"},
       {"only one player"}},
      {{"start.round=1", "pairing.rule=knockout"}, {"at most 2 still in"}},
      {{"player.1.start.streak=1", "player.1.start.losing_run=2"}, {"disagree"}},
      {{"player.1.start.fixtures=Brich"}, {"Brich", "Birch"}},
      {{"player.1.start.fixtures=Ash"}, {"their own opponent"}},
      {{"player.1.start.fixtures=2", "player.3.start.fixtures=2"}, {"Cedar meets Birch", "Birch meets Ash"}},
      {{"player.1.start.fixtures=2", "player.2.start.fixtures=bye"}, {"Birch has a bye", "Birch meets Ash"}},
      {{"start.round=2", "player.1.start.fixtures=2, 3"}, {"lists 2 rounds", "1 left"}},
      {{"start.round=1", "player.1.start.met=2, 3"}, {"Ash", "start.round is 1"}},
      {{"start.round=1", "pairing.rule=round_robin", "player.1.start.met=2"}, {"Cedar", "needs everyone's"}}};
  for (const auto& [settings, words] : cases) {
    INFO(settings.back());
    check_says(recipe_refusal(text, settings), words);
  }
}

TEST_CASE("a recipe's tracks and choices keep names that a position or attendance would have") {
  const std::string text = R"(players = 2
    rounds = 2
    tracks = { left = 0, out = 0, losing_run = 0, wins = 0, met = 0, forfeit = 7 }
    custom.absent = 8
    measures.all = { at = "round_start", when = "seat = 1", value = "left + out + losing_run + wins + met + forfeit + absent" })";
  const Strings position = {"start.round=1",          "player.1.start.left=1",
                            "player.1.start.out=1",   "player.1.start.losing_run=1.5",
                            "player.1.start.wins=-2", "player.1.start.met=3"};
  CHECK(PlayedRecipe(text, 10, position)["all"] == 19.5);
  check_says(load_recipe(text, position).schema->start_limits, {"`left` is your track"});
  for (const char* name : {"start", "attendance", "skill_doubt"})
    CHECK(PlayedRecipe(fmt::format("rounds = 2\nchoices.{0} = 3\nmeasures.own.value = \"{0}\"", name),
                       10)["own"] == 3);
}

TEST_CASE("a recipe's position comes back the same when it is written out") {
  const Rules rules = load_recipe(
      kFourTrees + "rounds = 3",
      {"start.round=1", "player.1.start.points=1.5", "player.1.start.met=2", "player.2.start.streak=-1",
       "player.3.start.fixtures=Ash, bye", "player.4.start.left=true", "attendance.quit_per_loss=0.3"});
  const Scratch scratch;
  CHECK(play(*prepare(load_rules(registry(), scratch.write("again.toml", write_rules(rules)))), 200) ==
        play(*prepare(rules), 200));
}

TEST_CASE("a recipe under way forces no forfeit, and puts each game on a card once") {
  Forcing forcing(0, Result::won);
  const RecipeCards block(
      load_recipe(kFourTrees + "rounds = 6",
                  {"start.round=2", "attendance.absent=forfeit", "player.1.attendance=0.5"}),
      &forcing);
  for (int lane = 0; lane < kBlock; ++lane) {
    int first = Forcing::kPending;
    int sides = 0;
    for (int round = 3; round >= 0; --round) {
      if (block.history.standings(round, lane)[0].result != Result::idle) first = round;
      for (const ExactStanding& standing : block.history.standings(round, lane))
        sides += standing.result != Result::idle ? 1 : 0;
    }
    CHECK(forcing.round[lane] == first);
    CHECK(2 * std::ssize(block.cards[lane].games) == sides);
  }
}

}  // namespace wargauge::test
