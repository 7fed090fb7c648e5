#include <fmt/format.h>

#include "models/campaigns/total_war/players.hpp"
#include "tests/models/campaigns/total_war/position.hpp"

namespace wargauge::total_war {

namespace {

constexpr Occasion kChallenge = {.is_challenge = true};
constexpr Occasion kEven = {.must_be_even = true};

// That of a newcomer to the attacking faction.
Attack choice_of(Position& position, int attacker, Factions defenders, Occasion occasion = {},
                 std::uint64_t campaign = 0) {
  position.enrol({attacker});
  DiceStream dice({1, campaign});
  const std::optional<Attack> attack =
      choose_attack(position.league, position.league.members.back(), defenders, occasion, dice);
  REQUIRE(attack);
  return *attack;
}

// "Battle in C1".
std::string in_brief(const Position& position, const Attack& attack) {
  return (attack.type == Type::battle ? "Battle in " : "Raid in ") + position.world.map[attack.target].name;
}

std::string choice_against(Position& position, int defender, Occasion occasion = {}) {
  return in_brief(position, choice_of(position, 0, Factions().set(defender), occasion));
}

// Of twenty meetings between the first two members, the games that they agree on.
std::vector<Attack> agreed_games(const Position& position) {
  std::vector<Attack> games;
  for (std::uint64_t campaign = 0; campaign < 20; ++campaign) {
    DiceStream dice({1, campaign});
    const std::optional<Proposal> proposal = propose_game(position.league, 0, 1, dice);
    if (proposal && proposal->decliner == kNobody) games.push_back(proposal->attack);
  }
  return games;
}

}  // namespace

TEST_CASE("each policy attacks as it says") {
  const auto [setting, defender, wanted] = GENERATE(table<std::string, int, std::string>(
      {{"policy.target=frontier", 1, "Battle in D2"},
       {"policy.target=capital_rush", 1, "Battle in C1"},
       {"policy.target=raider", 1, "Raid in D1"},
       {"policy.target=frontier", 8, "Raid in F5"},
       {"policy.target=capital_rush", 8, "Raid in F5"},
       {"policy.target=frontier policy.least_prize=10", 1, "Battle in C2"},
       {"player.1.target=frontier player.1.least_prize=10", 1, "Battle in C2"},
       {"policy.target=frontier player.1.kind=raid", 1, "Raid in D2"},
       {"policy.target=raider player.1.kind=battle", 1, "Battle in C1"},
       {"player.2.target=frontier", 1, "Battle in C1"},
       {"", 8, "Raid in E6"}}));
  Position position(setting);
  position.set("C2", {{0, 30}, {1, 70}});
  position.set("D1", {{1, 5}, {2, 95}});
  position.set("D2", {{0, 1}, {1, 3}, {2, 96}});
  position.set("F5", {{0, 10}, {8, 90}});
  CAPTURE(setting);
  CHECK(choice_against(position, defender) == wanted);
}

TEST_CASE("of two equal targets a member takes the one that does not risk the capital") {
  Position position(GENERATE("policy.target=frontier", "policy.target=shrewd"));
  for (std::uint64_t campaign = 0; campaign < 20; ++campaign)
    CHECK(choice_of(position, 4, Factions().set(1), kEven, campaign).origin == Position::at("D3"));
}

TEST_CASE("an attack starts inside its target or else from the share that the member prefers") {
  const bool is_wary = GENERATE(false, true);
  Position position(is_wary ? "player.1.starts_from=weakest" : "");
  position.set("A2", {{0, 40}, {3, 60}});
  position.set("B1", {{0, 80}, {4, 20}});
  CHECK(choice_of(position, 0, Factions().set(4), kEven).origin == Position::at("B1"));
  CHECK(choice_of(position, 0, Factions().set(8)).origin == Position::at(is_wary ? "A2" : "B2"));
}

TEST_CASE("a shrewd member passes over scraps but for the last of a capital that it would inherit") {
  const auto [capital, wanted] =
      GENERATE(table<Shares, std::string>({{{{1, 100}}, "Battle in C1"},
                                           {{{0, 50}, {1, 3}, {2, 47}}, "Battle in C1"},
                                           {{{0, 20}, {1, 3}, {2, 77}}, "Battle in C2"}}));
  Position position;
  position.set("C1", capital);
  position.set("B2", {{0, 98}, {1, 2}});
  CHECK(choice_against(position, 1) == wanted);
}

TEST_CASE("a shrewd member raids rather than fight a Battle for a scrap") {
  Position position;
  position.set("B2", {{0, 98}, {8, 2}});
  position.set("F5", {{0, 4}, {8, 96}});
  position.enrol({0});
  DiceStream dice({1});
  CHECK_FALSE(choose_attack(position.league, position.league.members[0], Factions().set(8), kEven, dice));
  CHECK(choice_against(position, 8) == "Raid in E6");              // where it has nothing to lose
  CHECK(choice_against(position, 8, kChallenge) == "Raid in F5");  // towards a Hold
}

TEST_CASE("a shrewd Challenge is a Battle if a forfeit is likely") {
  const int defenders = GENERATE(1, 2);
  Position position;
  position.set("B2", {{0, 60}, {8, 40}});
  position.enrol(std::vector<int>(defenders, 8));
  CHECK(choice_of(position, 0, Factions().set(8), kChallenge).type ==
        (defenders == 1 ? Type::battle : Type::raid));
}

TEST_CASE("members challenge whom their habits say") {
  const auto [setting, wanted] =
      GENERATE(table<std::string, int>({{"", 3},
                                        {"player.1.target=forfeit_farmer", 8},
                                        {"player.1.picks_on=weakest", 7},
                                        {"player.1.picks_on=leader", 1},
                                        {"policy.target=raider policy.picks_on=weakest", 7}}));
  Position position(setting);
  position.set("A3", {{0, 10}, {3, 90}});
  position.set("D5", {{1, 100}});
  position.enrol({1, 1, 3, 3, 3, 7, 7, 8});
  const Factions all = Factions().set(1).set(3).set(7).set(8);
  CAPTURE(setting);
  CHECK(choice_of(position, 0, all, kChallenge).defender == wanted);
  if (setting.empty())  // with no capital in reach
    CHECK(choice_of(position, 0, Factions().set(7).set(8), kChallenge).defender == 8);
}

TEST_CASE("a member who picks on the weakest finds them among those who have come") {
  Position position("policy.picks_on=weakest");
  position.set("D5", {{1, 100}});
  position.enrol({0, 1, 7});
  for (int week = 0; week < 10; ++week, ++position.league.round) {
    position.fix(Result::even);
    play_casual_games(position.league);
    const Attack& attack = position.games.at(week).attack;
    CHECK(std::max(attack.attacker, attack.defender) == 7);
  }
}

TEST_CASE("games are of the sizes that members choose") {
  Position position(
      "player.1.casual_size=largest player.1.challenge_size=smallest player.2.casual_size=smallest");
  CHECK(choice_of(position, 0, Factions().set(1)).size == 50);
  CHECK(choice_of(position, 0, Factions().set(1), kChallenge).size == 25);
  CHECK(choice_of(position, 0, Factions().set(8), kChallenge).size == 15);
  CHECK(choice_of(position, 1, Factions().set(0), kChallenge).size == 35);
}

TEST_CASE("the stricter terms decide a casual game") {
  const auto [terms, opponent, battles, raids] =
      GENERATE(table<std::string, int, int, int>({{"any", 1, 0, 20},
                                                  {"even_if_possible", 1, 20, 0},
                                                  {"even_if_possible", 8, 0, 20},
                                                  {"even_only", 1, 20, 0},
                                                  {"even_only", 8, 0, 0}}));
  Position position("policy.target=raider policy.terms=any player.1.terms=" + terms);
  position.enrol({0, opponent});
  const std::vector<Attack> games = agreed_games(position);
  CHECK(std::ranges::count(games, Type::battle, &Attack::type) == battles);
  CHECK(std::ranges::count(games, Type::raid, &Attack::type) == raids);
}

TEST_CASE("one who will not defend gets casual games only from those who have no terms") {
  const bool has_terms = GENERATE(false, true);
  Position position(fmt::format("player.1.consent_rate=0 player.1.terms=any player.2.terms={}",
                                has_terms ? "even_if_possible" : "any"));
  position.enrol({0, 1});
  const std::vector<Attack> games = agreed_games(position);
  CHECK(games.empty() == has_terms);
  CHECK(std::ranges::count(games, 1, &Attack::attacker) == 0);
}

TEST_CASE("one who never attacks defends every casual game") {
  Position position("player.1.attacks=never");
  position.enrol({0, 1});
  CHECK(std::ranges::count(agreed_games(position), 1, &Attack::attacker) == 20);
}

TEST_CASE("a guarded capital is kept out of casual games but not out of Challenges") {
  const int left = GENERATE(50, 51);
  Position position("player.2.attacks=never");
  position.set("C1", {{0, 100 - left}, {1, left}});
  position.enrol({0, 1});
  CHECK(std::ranges::count(agreed_games(position), Position::at("C1"), &Attack::target) ==
        (left == 50 ? 0 : 20));
  CHECK(choice_against(position, 1, kChallenge) == "Battle in C1");
}

TEST_CASE("a scenario needs both members") {
  const auto [setting, type, target, agreed] = GENERATE(table<std::string, Type, std::string, bool>(
      {{"", Type::battle, "C2", true},
       {"", Type::raid, "C2", false},  // the raider has nothing to lose
       {"player.2.scenario=agrees", Type::raid, "C2", true},
       {"player.2.scenario=agrees", Type::battle, "B2", false},  // the attacker has no more to win
       {"player.1.scenario=agrees", Type::battle, "B2", true},
       {"player.1.scenario=never", Type::battle, "C2", false}}));
  Position position(setting);
  position.set("B2", {{0, 93}, {1, 7}});
  position.enrol({0, 1});
  CHECK(agree_on_scenario(position.league, {Position::attack(type, 0, 1, "B2", target, 35), 0, 1}) == agreed);
}

TEST_CASE("a thrown game is lost whatever the dice say") {
  const auto [setting, result] =
      GENERATE(table<std::string, Result>({{"player.1.throws=always", Result::lost},
                                           {"player.2.throws=always", Result::won},
                                           {"policy.throws=always", Result::even},
                                           {"policy.throws=when_leading", Result::lost},
                                           {"policy.throws=to_leader", Result::won}}));
  Position position(setting);
  position.set("F5", {{0, 1}, {8, 99}});
  position.enrol({0, 1});
  position.fix(Result::even);
  DiceStream dice({1});
  play_game(position.league, Position::attack(Type::battle, 0, 1, "B2", "C2", 50), 0, 1, dice);
  CHECK(position.games.at(0).result == result);
}

TEST_CASE("members stop throwing games once they play for a conqueror") {
  Position position("player.2.throws=always");
  position.enrol({1, 2});
  CHECK(find_thrower(position.league, {Position::attack(Type::battle, 1, 2, "D2", "E2", 25), 0, 1}) == 0);
  position.league.take({Cause::game, 1, 0, Position::at("C1"), 100});
  conquer_fallen(position.league);
  CHECK(find_thrower(position.league, {Position::attack(Type::battle, 0, 2, "D2", "E2", 25), 0, 1}) ==
        kNobody);
}

TEST_CASE("only a lone leader sits on a lead and only in the last weeks") {
  const auto [round, lead, games] = GENERATE(table<int, int, int>({{31, 1, 1}, {32, 1, 0}, {32, 0, 1}}));
  Position position("policy.sits_on_lead=6");
  position.set("F5", {{0, lead}, {8, 100 - lead}});
  position.enrol({0, 1});
  position.league.round = round;
  position.fix(Result::even);
  play_casual_games(position.league);
  CHECK(std::ssize(position.games) == games);
}

TEST_CASE("nobody challenges more often than they come unless that is switched off") {
  const auto [setting, rate] = GENERATE(
      table<std::string, double>({{"challenge.issue_rate=1", 0.5},
                                  {"challenge.issue_rate=0.2", 0.2},
                                  {"player.1.issue_rate=0.3", 0.3},
                                  {"player.1.target=forfeit_farmer", 0.5},
                                  {"player.1.target=forfeit_farmer challenge.within_attendance=false", 1}}));
  Position position("attendance.rate=0.5 " + setting);
  position.enrol({0});
  CHECK(challenge_rate(position.league, position.league.members[0]) == rate);
}

}  // namespace wargauge::total_war
