#include "tests/models/campaigns/total_war/position.hpp"

namespace wargauge::total_war {

namespace {

void post(Position& position, int challenger, Attack attack) {
  attack.is_challenge = true;
  position.league.challenges.push_back(
      {attack, challenger, static_cast<int>(position.league.challenges.size())});
}

}  // namespace

TEST_CASE("forfeits pay as the worked example says") {
  const auto [type, why, gain] =
      GENERATE(table<Type, Deed, int>({{Type::battle, Deed::unanswered, 7},
                                       {Type::battle, Deed::defender_absent, 14},
                                       {Type::battle, Deed::challenger_absent, -14},
                                       {Type::raid, Deed::unanswered, 4},
                                       {Type::raid, Deed::defender_absent, 8},
                                       {Type::raid, Deed::challenger_absent, -8}}));
  Position position("game.bonus_scenario_rate=1");
  DiceStream dice({1});
  forfeit(position.league, {Position::attack(type, 0, 1, "B2", "C2", 35)}, why, dice);
  CHECK(position.league.live.total(0) == 400 + gain);
  CHECK(position.league.live.share(gain > 0 ? 0 : 1, Position::at(gain > 0 ? "C2" : "A1")) == std::abs(gain));
}

TEST_CASE("a forfeit's reach and excuses follow their settings") {
  const auto [setting, why, total, capital] = GENERATE(table<std::string, Deed, int, int>(
      {{"forfeit.can_take_capital=false", Deed::challenger_absent, 396, 10},
       {"forfeit.can_take_capital=true", Deed::challenger_absent, 0, 0},
       {"player.2.takes_penalty=elsewhere", Deed::challenger_absent, 396, 10},
       {"forfeit.excused_rate=1", Deed::challenger_absent, 410, 10},
       {"forfeit.excused_rate=1 forfeit.excused_multiplier=0.5", Deed::challenger_absent, 403, 3},
       {"forfeit.excused_rate=1", Deed::unanswered, 417, 10},
       {"forfeit.excused_rate=0", Deed::defender_absent, 419, 10}}));  // no more than the defender has there
  Position position(setting);
  position.set("A1", {{0, 10}, {1, 90}});
  position.set("C2", {{0, 91}, {1, 9}});
  position.set("D2", {{0, 9}, {1, 91}});
  DiceStream dice({1});
  forfeit(position.league, {Position::attack(Type::battle, 0, 1, "B2", "C2", 35)}, why, dice);
  CAPTURE(setting);
  CHECK(position.league.live.total(0) == total);
  CHECK(position.league.live.share(0, Position::at("A1")) == capital);
}

TEST_CASE("a faction is challenged only with two members and once for each") {
  const auto [setting, wanted] = GENERATE(
      table<std::string, Shares>({{"", {{1, 2}}},
                                  {"challenge.per_defending_player=2", {{1, 4}}},
                                  {"challenge.volunteer_rate=1", {{1, 12}}},
                                  {"player.2.volunteer_rate=1", {{1, 12}}},
                                  {"player.1.volunteer_rate=1", {{1, 2}}},
                                  {"player.1.attacks=never", {}},
                                  {"challenge.min_target_players=1", {{1, 2}, {2, 1}}},
                                  {"challenge.min_target_players=0",
                                   {{1, 2}, {2, 1}, {3, 1}, {4, 1}, {5, 1}, {6, 1}, {7, 1}, {8, 1}}}}));
  Position position("player.1.members=12 player.1.target=forfeit_farmer" +
                    (setting.empty() ? "" : " " + setting));
  position.enrol({1, 1, 2});
  issue_challenges(position.league);
  Shares received;
  for (const Challenge& challenge : position.league.challenges) {
    ++received[challenge.attack.defender];
    CHECK(challenge.attack.size == 35);
    CHECK(challenge.due == 1);
  }
  CHECK(received == wanted);
}

TEST_CASE("nobody both challenges and defends in one week") {
  const auto [setting, games, withdrawn, unanswered] =
      GENERATE(table<std::string, int, int, int>({{"", 1, 1, 0},
                                                  {"challenge.challenger_can_defend=true", 2, 0, 0},
                                                  {"challenge.can_withdraw=false", 1, 0, 1},
                                                  {"policy.withdraws=never", 1, 0, 1}}));
  Position position(setting);
  position.enrol({0, 1});
  post(position, 0, Position::attack(Type::battle, 0, 1, "B2", "C2", 25));
  post(position, 1, Position::attack(Type::battle, 1, 0, "C2", "B2", 25));
  for (int game = 0; game < games; ++game) position.fix(Result::won);
  resolve_challenges(position.league);
  CHECK(std::ssize(position.games) == games);
  CHECK(position.deeds[Deed::withdrawn] == withdrawn);
  CHECK(position.deeds[Deed::unanswered] == unanswered);
  CHECK(position.league.challenges.empty());
}

TEST_CASE("a member defends once a week and the rest are forfeits") {
  Position position;
  position.enrol({0, 0, 0, 1});
  for (const int challenger : {0, 1, 2})
    post(position, challenger, Position::attack(Type::battle, 0, 1, "B2", "C2", 25));
  position.fix(Result::even);
  resolve_challenges(position.league);
  CHECK(position.shares("C2") == Shares{{0, 10}, {1, 90}});
}

TEST_CASE("a faction that ignores Challenges forfeits them") {
  Position position("player.2.accept_rate=0");
  position.enrol({0, 1, 1});
  post(position, 0, Position::attack(Type::battle, 0, 1, "B2", "C2", 25));
  resolve_challenges(position.league);
  CHECK(position.shares("C2") == Shares{{0, 5}, {1, 95}});
}

TEST_CASE("a Challenge is void once a side has fallen") {
  Position position;
  position.enrol({0, 0});
  position.set("C1", {{1, 5}, {2, 95}});
  for (const int challenger : {0, 1})
    post(position, challenger, Position::attack(Type::battle, 0, 1, "B1", "C1", 25));
  resolve_challenges(position.league);
  CHECK(position.deeds[Deed::unanswered] == 1);
  CHECK(position.deeds[Deed::voided] == 1);
}

TEST_CASE("a capital is out of reach if nobody will play for it and no rule can make them") {
  Position position("challenge.issue_rate=0.1 player.2.target=refuser player.3.target=refuser");
  position.enrol({0, 1, 2, 2, 3, 4, 5, 6, 7});
  CHECK(out_of_reach(position.league) == Factions().set(1).set(8));

  Position unwilling("casual.consent_rate=0");
  unwilling.enrol({0, 1, 2, 2});
  CHECK(out_of_reach(unwilling.league).count() == 9);
  unwilling.world.config.capitals_decay = true;
  CHECK(out_of_reach(unwilling.league).none());

  Position one_willing("casual.consent_rate=0 player.1.consent_rate=1");
  one_willing.enrol({0, 1});
  CHECK_FALSE(out_of_reach(one_willing.league)[0]);
}

}  // namespace wargauge::total_war
