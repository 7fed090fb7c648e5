#include <fmt/format.h>

#include "models/campaigns/warmaster/system.hpp"
#include "tests/models/campaigns/warmaster/position.hpp"

namespace wargauge::test::of_warmaster {

namespace {

// Those that `exploit` tries.
std::vector<Value> values_to_try(const Parameter& choice) {
  std::vector<Value> values;
  if (choice.kind == ValueKind::flag) return {true, false};
  for (const std::string& option : choice.choices) {
    if (option != "default") values.emplace_back(option);
  }
  if (!choice.useful) return values;
  const auto [low, high, step] = *choice.useful;
  for (int steps = 0; tidied(low + steps * step) <= high; ++steps) {
    const double number = tidied(low + steps * step);
    values.push_back(choice.kind == ValueKind::real ? Value(number) : plainest(number));
  }
  return values;
}

Tally play_wars(const Rules& rules) { return play(*prepare(rules), 24); }

// What the events of many wars show of how the players play.
struct Habits : Watcher {
  void see(const Event& event) override {
    if (event.deed != Deed::stormed) return;
    ++stormed;
    stormed_from_militia += against_militia ? 1 : 0;
  }
  void see(const Battle& battle) override { against_militia = battle.defender.army == nullptr; }

  bool against_militia = false;
  int stormed = 0;
  int stormed_from_militia = 0;
};

}  // namespace

TEST_CASE("a Warmaster choice plays alike from the policy, from both seats and from a mix", "[release]") {
  const Rules usual = warmaster_rules();
  for (const Parameter& choice : usual.schema->per_player) {
    if (!choice.is_chosen) continue;
    for (const Value& value : values_to_try(choice)) {
      const std::string setting = choice.key + "=" + to_text(value);
      INFO(setting);
      CHECK((!choice.deed.empty() ||
             std::ranges::count(choice.deeds, value, &std::pair<Value, std::string>::first) == 1));
      const Tally seated = play_wars(warmaster_rules(fmt::format("player.1.{0} player.2.{0}", setting)));
      CHECK(play_wars(warmaster_rules("policy." + setting)) == seated);
      CHECK(play_wars(with_mix(usual, {{{{"strategy", "random"}}, 0}, {{{choice.key, value}}, 1}})) ==
            seated);
    }
  }
}

TEST_CASE("a side's own choice comes before its strategy's, and that before the policy") {
  const Config config = read_config(warmaster_rules(
      "policy.strategy=harass policy.raiders=5 policy.hoard=7 player.2.raiders=1 player.2.wary=false"));
  const Doctrine& blue = config.seats[kBlue].doctrine;
  const Doctrine& red = config.seats[kRed].doctrine;
  CHECK(std::tuple(blue.raiders, blue.hoard, blue.wary) == std::tuple(2, 7, true));
  CHECK(std::tuple(red.raiders, red.hoard, red.wary) == std::tuple(1, 7, false));
}

TEST_CASE("a side builds the highest walls that anything asks for, and any refusal stops its train") {
  const Config config = read_config(warmaster_rules(
      "policy.strategy=turtle policy.walls_first=3 player.2.walls_first=4 policy.buys_train=false"));
  CHECK(config.seats[kBlue].doctrine.walls_first == 3);
  CHECK(config.seats[kRed].doctrine.walls_first == 4);
  CHECK_FALSE(config.seats[kBlue].doctrine.buys_train);
}

TEST_CASE("Warmaster's other ways are well typed, and one is the built-in's own players") {
  const Rules usual = warmaster_rules();
  int own_players = 0;
  for (const OtherWay& way : usual.schema->other_ways) {
    bool differs = false;
    for (const auto& [key, value] : way.settings) {
      CHECK(usual.value(key).index() == value.index());
      differs = differs || usual.value(key) != value;
    }
    own_players += !differs && way.topic == "how the players play" ? 1 : 0;
  }
  CHECK(own_players == 1);
}

TEST_CASE("the bold variant with no neutral refuge plays as a complete file from 1.0.0 does") {
  CHECK(play_wars(load_rules(registry(), "warmaster/bold", {"battle.neutral_refuge=false"})) ==
        play_wars(load_rules(registry(), WARGAUGE_SOURCE "/tests/release/1.0.0/stored/warmaster.toml")));
}

TEST_CASE("a commander wants its margin to start a fight, but not to accept one") {
  const auto [enemy, attacks] = GENERATE(std::pair(1100, true), std::pair(1120, false));
  Puzzle board(" player.1.attack_margin=2");
  const Army& invader = board.army(kRed, "B2", enemy);
  Army& army = board.army(kBlue, "B1", 2000);
  board.think(Season::spring, army);
  CHECK(army.pinned == attacks);  // 2000 against 0.9 times 2 times the enemy
  CHECK(board.blue->respond(board.war, Army{.points = 1010}, invader) == Stance::fight);
}

TEST_CASE("a wary commander counts the garrison's friends") {
  const bool wary = GENERATE(false, true);
  Puzzle board(fmt::format(" player.1.wary={}", wary));
  board.settle(kRed, "C2");
  board.settle(kRed, "D2");
  for (const char* place : {"C2", "D2", "D2"}) board.army(kRed, place, 1900);
  Army& army = board.army(kBlue, "B2", 2000);
  board.think(Season::summer, army);
  CHECK((army.province == Position::at("C2")) == !wary);
}

TEST_CASE("a commander who declines to attack takes neutral land at most") {
  const auto [ventures, owner, claims] =
      GENERATE(std::tuple("anywhere", kRed, true), std::tuple("neutral", kRed, false),
               std::tuple("neutral", kNobody, true), std::tuple("home", kNobody, false));
  Puzzle board(std::string(" player.1.ventures=") + ventures);
  board["C1"].land = Land::gold;
  board.own(owner, {"C1"});
  board.war.mines = {Position::at("C1")};
  board.think(Season::summer, board.army(kBlue, "A1", 1000));
  CHECK((board["C1"].owner == kBlue) == claims);
}

TEST_CASE("a commander who declines to attack still drives out an invader") {
  const auto [place, attacks] = GENERATE(std::pair("B2", true), std::pair("C1", false));
  Puzzle board(" player.1.ventures=neutral");
  board.army(kRed, place, 1000);
  Army& army = board.army(kBlue, "B1", 2000);
  board.think(Season::spring, army);
  CHECK(army.pinned == attacks);
}

TEST_CASE("a commander may pick on the weakest") {
  const bool weakest = GENERATE(false, true);
  Puzzle board(weakest ? " player.1.targets=weakest" : "");
  board.stance = Stance::shelter;
  SECTION("army") {
    board.stance = Stance::fight;
    board.army(kRed, "B1", 1500);
    board.army(kRed, "A2", 600);
    Army& army = board.army(kBlue, "A1", 2000);
    board.think(Season::spring, army);
    CHECK(army.province == Position::at(weakest ? "A2" : "B1"));
  }
  SECTION("settlement") {
    board.settle(kRed, "C2");
    board.settle(kRed, "A3");
    board.army(kRed, "C2", 900);
    board.think(Season::summer, board.army(kBlue, "B2", 2000));
    CHECK(board[weakest ? "A3" : "C2"].besieged);
  }
}

TEST_CASE("a commander hoards until it has enough, is invaded or is out of time") {
  const auto [talents, enemy_in, year, points] =
      GENERATE(std::tuple(19, "E5", 9, 500), std::tuple(20, "E5", 9, 1500), std::tuple(19, "B2", 9, 1450),
               std::tuple(19, "E5", 10, 1450));
  Puzzle board(" player.1.hoard=20 supply.max=0 mounted.max=0");
  board.army(kRed, enemy_in, 1000);
  const Army& army = board.army(kBlue, "A1", 500);
  board.give_talents(talents, year);
  CHECK(army.points == points);
}

TEST_CASE("a commander buys the train only with its lead, or late in a race for land") {
  const auto [enemy, year, buys] =
      GENERATE(std::tuple(1000, 1, true), std::tuple(1001, 6, false), std::tuple(1001, 7, true));
  Puzzle board(" player.1.train_lead=1.5 player.1.endgame=5");
  board.army(kRed, "F6", enemy);
  const Army& army = board.army(kBlue, "A1", 1500);
  board.give_talents(9, year);
  CHECK(army.has_train == buys);
}

TEST_CASE("a commander claims plain land only in the endgame, and while settlements are level") {
  const auto [year, is_ahead, claims] =
      GENERATE(std::tuple(7, false, false), std::tuple(8, false, true), std::tuple(8, true, false));
  Puzzle board(" player.1.endgame=3");
  if (is_ahead) board.settle(kBlue, "B1");
  board.think(Season::summer, board.army(kBlue, "A1", 1000), year);
  CHECK((board.war.sides[kBlue].provinces > 4) == claims);
}

TEST_CASE("a commander who is about to lose on time drops its margin") {
  const auto [year, attacks] = GENERATE(std::pair(8, false), std::pair(9, true));
  Puzzle board(" player.1.endgame=5 player.1.attack_margin=2");
  board.settle(kRed, "F5");
  board.army(kRed, "B2", 2000);
  Army& army = board.army(kBlue, "B1", 2000);
  board.think(Season::spring, army, year);
  CHECK(army.pinned == attacks);
}

TEST_CASE("a commander keeps a garrison back from a merger, and sends it to empty walls") {
  const int garrison = GENERATE(0, 200);
  Puzzle board(fmt::format(" player.1.garrison={}", garrison));
  board.settle(kBlue, "B1");
  const Army& senior = board.army(kBlue, "B1", 1000);
  Army& junior = board.army(kBlue, "B1", 500);
  board.think(Season::spring, junior);
  CHECK(senior.points == 1500 - garrison);
  CHECK(board.war.points_at(kBlue, Position::at("A1")) == garrison);
}

TEST_CASE("a commander raises garrisons with what its field army cannot take") {
  Puzzle board(" player.1.garrison=150 supply.max=0 mounted.max=0");
  board.settle(kBlue, "B1");
  board.settle(kBlue, "A2");
  board.army(kBlue, "A1", 1900);
  board.give_talents(8);
  const auto points_in = [&board](const char* place) {
    return board.war.points_at(kBlue, Position::at(place));
  };
  CHECK(std::tuple(points_in("A1"), points_in("B1"), points_in("A2")) == std::tuple(2000, 150, 150));
}

TEST_CASE("a commander moves its largest or its smallest army first") {
  const bool smallest = GENERATE(false, true);
  Puzzle board(smallest ? " player.1.moves_first=smallest" : "");
  const auto urgency = [&board](int points) {
    return board.blue->urgency(board.war, Army{.points = points});
  };
  CHECK((urgency(500) > urgency(2000)) == smallest);
}

TEST_CASE("Warmaster's own players man their walls, and gain by the trains that they buy", "[release]") {
  const World world(warmaster_rules());
  War war(world);
  Habits habits;
  for (std::uint64_t campaign = 0; campaign < 500; ++campaign) play_campaign(war, {1, campaign}, habits);
  CHECK(habits.stormed > 400);
  CHECK(habits.stormed_from_militia < 0.55 * habits.stormed);
  CHECK(Measured("warmaster", "player.1.buys_train=false", 500)["blue_win_rate"] < 0.4);
}

}  // namespace wargauge::test::of_warmaster
