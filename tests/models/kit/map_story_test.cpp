#include <algorithm>
#include <sstream>

#include "experiments/load_rules.hpp"
#include "io/file_source.hpp"
#include "io/input_error.hpp"
#include "sim/block_player.hpp"
#include "sim/serial_worker.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

constexpr const char* kProvinces = "map.file=" WARGAUGE_SOURCE "/experiments/maps/three-crossings.toml";

Story story_of(const std::string& name, const Strings& settings = {}, std::uint64_t campaign = 1) {
  return prepare(load_rules(registry(), name, settings))->tell(1, campaign);
}

int size_of_all(const Story::Frame& frame, const std::string& kind, int seat) {
  int total = 0;
  for (const Story::Piece& piece : frame.pieces)
    total += piece.kind == kind && piece.seat == seat ? piece.size : 0;
  return total;
}

}  // namespace

TEST_CASE("a map game's story has a frame for every round, whose pieces stand on the map") {
  const auto [name, settings] =
      GENERATE(table<std::string, Strings>({{"warmaster", {}},
                                            {"warmaster", {kProvinces}},
                                            {"warmaster", {"map.hexes=3"}},
                                            {"blood-in-the-sand", {"map.hexes=3"}},
                                            {"total-war", {"map.hexes=3"}},
                                            {"blood-in-the-sand", {}},
                                            {"total-war", {}},
                                            {WARGAUGE_SOURCE "/experiments/leagues/shop.toml", {}}}));
  INFO(name);
  const auto campaign = prepare(load_rules(registry(), name, settings));
  const Story story = campaign->tell(1, 2);
  const Story as_text = story_in_text(story.text());
  const auto is_seat = [&](int seat) {
    return seat >= Story::kNone && seat < campaign->shape().player_count();
  };

  Strings titles;
  Strings at_margin;
  for (const Story::Frame& frame : as_text.frames) at_margin.push_back(frame.title);
  int rounds = 0;
  for (const Story::Frame& frame : story.frames) {
    if (!frame.runs_on) titles.push_back(frame.title);
    if (frame.round > 0) CHECK(frame.round == ++rounds);
    CHECK(frame.owners.size() == story.map.size());
    CHECK(std::ranges::all_of(frame.owners, is_seat));
    CHECK(frame.standings.empty() == (frame.round == 0));
    CHECK(std::ranges::all_of(frame.pieces, [&](const Story::Piece& piece) {
      return is_seat(piece.seat) && piece.territory >= 0 && piece.territory < std::ssize(story.map);
    }));
  }
  CHECK(titles == at_margin);
  CHECK_FALSE(story.frames.back().pieces.empty());

  BlockPlayer player(*campaign, 1);
  player.play_alone(0, 3);
  CHECK(rounds == player.history().rounds[2]);
}

TEST_CASE("where land is held whole, a frame's owners are its holdings") {
  const std::string name = GENERATE("warmaster", "blood-in-the-sand");
  for (const Story::Frame& frame : story_of(name, {}, GENERATE(0, 1, 2)).frames) {
    for (int seat = 0; seat < std::ssize(frame.standings); ++seat)
      CHECK(std::ranges::count(frame.owners, seat) == frame.standings[seat].holdings);
  }
}

TEST_CASE("the battles on a story's map add up to each player's result") {
  const std::string name = GENERATE("blood-in-the-sand", "total-war", "recipe/hex-map");
  CAPTURE(name);
  const Story story = story_of(name);
  std::size_t battles = 0;
  for (const Story::Frame& frame : story.frames) {
    std::vector<RoundResult> results(frame.standings.size());
    for (const Story::Battle& battle : frame.battles) {
      CHECK((battle.territory >= 0 && battle.territory < std::ssize(story.map)));
      results.at(battle.attacker).add(battle.result);
      results.at(battle.defender).add(reversed(battle.result));
    }
    for (std::size_t seat = 0; seat < results.size(); ++seat)
      CHECK(results[seat].result() == frame.standings[seat].result);
    battles += frame.battles.size();
  }
  CHECK(battles > 0);
}

// Those against militia are no side's result, so they cannot be checked as above.
TEST_CASE("Warmaster's battles are where its story says, with the same winner") {
  const Story story = story_of("warmaster");
  int battles = 0;
  for (const Story::Frame& frame : story.frames) {
    auto battle = frame.battles.begin();
    for (const std::string& line : frame.lines) {
      if (!line.starts_with("  Battle of") && !line.starts_with("  Assault on")) continue;
      REQUIRE(battle != frame.battles.end());
      check_says(line, {story.map.at(battle->territory).name + (battle->attacker == 0 ? ": Blue" : ": Red")});
      CHECK((line.find(") beats ") != std::string::npos) == (battle->result == Result::won));
      ++battle;
      ++battles;
    }
    CHECK(battle == frame.battles.end());
  }
  CHECK(battles > 0);
}

TEST_CASE("the set-up's frame has the starting pieces") {
  const Story::Frame war = story_of("warmaster").frames.at(1);
  CHECK(war.title == "Set-up");
  CHECK(size_of_all(war, "army", 1) == 4000);
  CHECK(size_of_all(war, "city", 1) == 3);
  CHECK(size_of_all(story_of("blood-in-the-sand").frames.at(0), "army", 2) == 2 * 25);
  const Story::Frame league = story_of("total-war").frames.at(0);
  CHECK(size_of_all(league, "capital", 8) == 100);
  CHECK(std::ranges::count(league.owners, 8) == 4);
}

TEST_CASE("a story's map has its borders, and a grid its positions") {
  const Story::Territory square = story_of("blood-in-the-sand", {"map.grid=6,4"}).map.at(8);
  CHECK(square.name == "C2");
  CHECK(square.borders == std::vector{2, 7, 9, 14});
  CHECK(square.position == std::array{2, 1});
  CHECK_FALSE(story_of("warmaster", {kProvinces}).map.at(0).position);
}

TEST_CASE("on hexes, Warmaster's features and a mirrored draft are the same from both sides") {
  const Story story =
      story_of("warmaster", {"map.hexes=2", "setup.placement=mirrored"}, GENERATE(0, 1, 2, 3));
  const Story::Frame& start = story.frames.at(1);
  Strings texts;
  const auto top =
      std::ranges::find_if(start.lines, [](const std::string& line) { return line.ends_with("  C1"); });
  REQUIRE(start.lines.end() - top > 10);
  for (int line = 1; line < 10; line += 2) {
    std::istringstream words(top[line]);
    for (std::string word; words >> word;) texts.push_back(word);
  }
  REQUIRE(texts.size() == 19);
  CHECK(std::ranges::count(texts, "wild") == 4);
  CHECK(std::ranges::count(start.owners, 0) == 5);
  for (std::string& text : texts) std::ranges::replace(text, 'R', 'B');
  for (int hex = 0; hex < 19; ++hex) {
    CHECK(texts[hex] == texts[18 - hex]);
    CHECK(start.owners[18 - hex] ==
          (start.owners[hex] == Story::kNone ? Story::kNone : 1 - start.owners[hex]));
  }
}

TEST_CASE("each game plays on a drawn map, and its story draws it") {
  const auto [name, players, legend] = GENERATE(table<std::string, std::string, std::string>(
      {{"warmaster", "players=2", "a = 'blue city'\nb = 'red city'\nx = 'gold'"},
       {"blood-in-the-sand", "players=2", "a = 'faction 1'\nb = 'faction 2'\nx = 'farmland'"},
       {"total-war", "players=2", "a = 'capital'\nb = 'capital'\nx = []"}}));
  const Scratch scratch;
  const std::string file =
      scratch.write("isle.toml", "hexes = ['a . . x .', ' . . - . .', '. x . . b']\n[legend]\n" + legend);
  const Story story = story_of(name, {players, "map.file=" + file});
  CHECK(story.map.size() == 14);
  const auto is_drawn = [](const std::string& line) {
    return line.find("A2  ") < line.find("  D2") && line.ends_with("D2");
  };
  CHECK(std::ranges::any_of(split(story.text(), '\n'), is_drawn));
}

TEST_CASE("a map and a roster come from the rules' own source of files") {
  Rules rules =
      load_rules(registry(), "total-war", {"players=2", "map.file=two.toml", "members.file=members.csv"});
  const auto prepare_with = [&rules](const std::string& roster) {
    rules.inputs =
        files_in_memory({{"two.toml", "territory = [{name='a', borders='b'}, {name='b', borders='a'}]"},
                         {"members.csv", roster}});
    return prepare(rules);
  };
  const Story story = prepare_with("name,faction\nAda,1\n")->tell(1, 0);
  CHECK(story.map.size() == 2);
  check_says(story.text(), {"Ada"});
  try {
    prepare_with("name,faction\nAda,1\nBen,3\n");
    FAIL("the roster was accepted");
  } catch (const InputError& error) {
    CHECK(error.mistakes().at(0).place.line == 3);
  }
}

}  // namespace wargauge::test
