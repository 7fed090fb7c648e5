#include <fmt/format.h>

#include <cmath>

#include "models/battle/unequal/config.hpp"
#include "tests/models/campaigns/recipe/written.hpp"

namespace wargauge::test {
namespace {

// Of beating someone whose skill is 1 less.
const double kSkilledWin = 1 / (1 + std::exp(-1));

}  // namespace

TEST_CASE("a recipe's rules apply in order, at once, and within the tracks' limits") {
  const PlayedRecipe played(R"toml(players = 2
    rounds = 3
    tracks = { a = 1, b = 2, log = 0, capped = { start = 0, max = 5 }, purse = 10 }
    rules.last = { at = "end", set = { log = "log * 10 + 9" } }
    rules.swap = { at = "round_start", set = { a = "b", b = "a" } }
    rules.second = { when = "round = 1", set = { log = "log * 10 + 4" } }
    rules.first = { when = "round = 1", set = { log = "log * 10 + 5" } }
    rules.closing = { at = "round_end", when = "round = 1", set = { log = "log * 10 + 6" } }
    rules.before = { at = "before_battle", when = "round = 1", set = { log = "log * 10 + 3" } }
    rules.opening = { at = "start", set = { log = 1 } }
    rules.off = { enabled = false, set = { log = 0 } }
    rules.up = { add = { capped = 100 } }
    rules.down = { add = { capped = -1 } }
    rules.theft = { add = { purse = "if(won, 1, -1) * shared(d6)" } }
    measures.log = { at = "end", value = "log" }
    measures.swapped = { at = "end", value = "10 * a + b" }
    measures.before_swap = { at = "round_start", when = "round = 1", value = "a" }
    measures.capped = { at = "end", value = "capped" }
    measures.purses = { at = "end", value = "total(purse)" })toml",
                            100);
  CHECK(played["log"] == 134569);
  CHECK(played["swapped"] == 21);
  CHECK(played["before_swap"] == 1);
  CHECK(played["capped"] == 4);
  CHECK(played["purses"] == 20);
}

TEST_CASE("a track's limits may follow other tracks") {
  const PlayedRecipe played(R"(rounds = 1
    [tracks]
    army = { start = 12, max = "cap" }
    cap = { start = 20, max = "5 * 2" }
    copy = "cap"
    [rules.grow]
    add = { cap = -3, army = 5 }
    [measures]
    opening = { at = "start", value = "100 * army + copy" }
    closing = { at = "end", value = "army" })",
                            2);
  CHECK(played["opening"] == 1010);
  CHECK(played["closing"] == 7);
}

TEST_CASE("a limit that moves holds with no rule played") {
  const std::string ebb = R"toml(rounds = 3
    tracks.tide = { start = 10, max = "10 - round", min = "none" }
    measures.closing = { at = "end", value = "tide" })toml";
  CHECK(PlayedRecipe(ebb, 2)["closing"] == 7);
  check_says(prepare(load_recipe(ebb))->narrate(1, 0), {"limits: Player 1's tide -1 to 7"});
}

TEST_CASE("parts on one line are played as written, and a table's rows may be decimals or dropped") {
  const PlayedRecipe played(R"toml(rounds = 1
    tracks = { z = 1, a = "z + t(0.2) + t(4)" }
    rules = { z = { add = { a = "2 D1" } }, a = { set = { a = "a * 10" } } }
    tables.t = { "0" = 0, "0.1" = 10, "0.2" = 20, "1-3" = "", "2-4" = 300 }
    measures.closing = { at = "end", value = "a" })toml",
                            2);
  CHECK(played["closing"] == 3230);
}

TEST_CASE("a rule's let keeps its roll, and a repeated rule rolls afresh") {
  const PlayedRecipe played(R"toml(rounds = 1
    players = 4
    tracks = { dead = 0, hurt = 0, well = 0, gold = "seat * 40", bought = 0, lead = 0 }
    [rules.injuries]
    repeat = "seat"
    let = { fate = "d6", grave = "fate = 1" }
    add = { dead = "grave", hurt = "fate = 2 or fate = 3", well = "fate > 3" }
    [rules.recruit]
    at = "round_end"
    repeat = 10
    when = "gold >= 50"
    add = { gold = -50, bought = 1 }
    [rules.race]
    let.pace = "d20"
    add.lead = "pace - enemy.pace"
    [measures]
    counted = { at = "end", value = "dead + hurt + well = seat" }
    two_dead = { at = "end", when = "seat = 3", value = "dead = 2" }
    recruits = { at = "end", value = "total(bought)" }
    leads_cancel = { at = "end", value = "total(lead) = 0" }
    level = { at = "end", value = "lead = 0" })toml");
  CHECK(played["counted"] == 1);
  check_near(played("two_dead"), 15.0 / 216);
  CHECK(played["recruits"] == 0 + 1 + 2 + 3);
  CHECK(played["leads_cancel"] == 1);
  check_near(played("level"), 1.0 / 20);
}

TEST_CASE("teams pool their amounts, and challenge only whom they are allowed to") {
  const std::string teams = R"toml(players = 5
    rounds = 1
    formulas.team = "seat % 2"
    pairing = { rule = "challenge", allow = "team <> enemy.team" }
    measures.pooled = { at = "end", value = "total(seat, team) = if(team, 9, 6) and average(seat, team) = 3" }
    measures.allies = { value = "team = enemy.team" }
    measures.games = { at = "end", value = "total(wins) + 10 * total(bye)" })toml";
  const PlayedRecipe played(teams, 300);
  CHECK(played["pooled"] == 1);
  CHECK(played["allies"] == 0);
  CHECK(played["games"] == 12);
  // Seat 1 may challenge nobody, and is the only one who may be challenged.
  CHECK(PlayedRecipe(teams, 300, {"pairing.allow=enemy.seat = 1"})["games"] == 31);
}

TEST_CASE("a recipe of gambler's ruin has its exact length and chances") {
  const std::string ruin = R"toml(players = 2
    tracks.purse = "if(seat = 1, 1, 3) * stake - debt"
    custom = { stake = 1, debt = 0 }
    rules.pay = { add = { purse = "stake * (won - lost)" } }
    standings = { by = "purse", out = "purse + debt <= 0" })toml";
  const PlayedRecipe whole(ruin);
  check_near(whole("rounds"), 3);
  check_near(whole.win_rate(1), 0.25);
  CHECK(whole["elimination_rate"] == 0.5);

  for (const Strings& amounts :
       {Strings{"custom.stake=0.1"}, Strings{"custom.stake=1e6", "custom.debt=2500000.5"}}) {
    const PlayedRecipe other(ruin, 20'000, amounts);
    for (const char* key :
         {"rounds", "lead_changes", "comeback_rate", "leader_holds_rate", "top_after_opening_win"})
      CHECK(other[key] == whole[key]);
  }
}

TEST_CASE("a recipe ends by its dice, by `until`, or at the limit") {
  check_near(PlayedRecipe("rounds = 'd6+4'")("rounds"), 7.5);
  check_near(PlayedRecipe("players = 2\nuntil = 'wins = 2'")("rounds"), 2.5);
  check_near(PlayedRecipe("players = 2\nuntil = 'streak = -2'")("rounds"), 3);
  const PlayedRecipe endless("players = 2\nuntil = 'false'", 3);
  CHECK(endless["rounds"] == 1000);
  CHECK(endless["cut_short_rate"] == 1);
}

TEST_CASE("a recipe's standings break ties, and put those who are out last") {
  const PlayedRecipe played(R"toml(players = 5
    rounds = 3
    standings = { by = ["seat <= 4", "-abs(seat - 3.5)"], out = "seat = round" }
    measures.ranks = { at = "round_start", when = "round = 1", value = "rank * 10 ^ (5 - seat) * players" }
    measures.left = { at = "end", value = "rank * 10 ^ (5 - seat) * players" })toml",
                            5);
  CHECK(played["ranks"] == 43115);
  CHECK(played["left"] == 12);
  CHECK(played.win_rate(4)->value == 1);
  CHECK(PlayedRecipe("rounds = 5\nstandings = { by = 'seat', out = 'round = 2 or seat > 2' }", 5)
            .win_rate(2)
            ->value == 1);
}

TEST_CASE("random pairs and challenges have their exact chances") {
  const PlayedRecipe random(R"toml(players = 5
    rounds = 2
    measures.again = { when = "round = 2", value = "met" }
    measures.rests = { at = "round_end", when = "seat = 2", value = "bye" }
    measures.attacks = { when = "seat = 5", value = "attacker" })toml");
  check_near(random("again"), 0.2);
  check_near(random("rests"), 0.2);
  check_near(random("attacks"), 0.5);

  const PlayedRecipe challenge(R"toml(players = 4
    rounds = 1
    pairing = { rule = "challenge", prefer = "enemy.seat - 10" }
    measures.last = { when = "seat = 4", value = "attacker" }
    measures.first = { when = "seat = 1", value = "attacker" })toml");
  check_near(challenge("last"), 1.0 / 4);
  check_near(challenge("first"), 5.0 / 8);
  CHECK(challenge["idle_rate"] == 0);
}

TEST_CASE("a round robin has everyone meet, and then swaps their roles") {
  const std::string league = R"toml(pairing.rule = "round_robin"
    player.1.skill = 1
    tracks.homes = 0
    rules.count = { add = { homes = "attacker" } }
    measures.sweeps = { at = "end", when = "seat = 1", value = "losses = 0" }
    measures.homes = { at = "end", value = "homes = players - 1" }
    measures.faced = { at = "end", value = "opponents(2 ^ seat) = total(2 ^ seat) - 2 ^ seat" })toml";
  const PlayedRecipe once(league, 20'000, {"players=5"});
  CHECK(once["rounds"] == 5);
  CHECK(once["faced"] == 1);
  check_near(once("sweeps"), std::pow(kSkilledWin, 4));
  CHECK(PlayedRecipe(league, 10, {"rounds=10"})["homes"] == 1);
}

TEST_CASE("Swiss and ladder pairs are neighbours, and their byes go round") {
  const std::string league = R"toml(pairing.rule = "swiss"
    players = 8
    rounds = 3
    tracks.byes = 0
    rules.rest = { at = "round_end", add = { byes = "bye" } }
    measures.level = { at = "before_battle", value = "wins = enemy.wins and not met" }
    measures.unbeaten = { at = "end", value = "total(losses = 0)" }
    measures.one_bye = { at = "end", value = "byes = 1" }
    measures.attacks = { at = "before_battle", when = "rank < enemy.rank", value = "attacker" }
    measures.gap = { value = "abs(seat - enemy.seat)" })toml";
  const PlayedRecipe eight(league, 2000, {"rounds=2"});
  CHECK(eight["level"] == 1);
  CHECK(eight["unbeaten"] == 2);
  const PlayedRecipe five(league, 5000, {"players=5", "rounds=5"});
  CHECK(five["one_bye"] == 1);
  check_near(five("attacks"), 0.5);
  const PlayedRecipe ladder(league, 100, {"pairing.rule=ladder", "standings.by=seat"});
  CHECK(ladder["attacks"] == 0);
  CHECK(ladder["gap"] == 1);
}

TEST_CASE("only those for whom pairing.when holds are paired") {
  const std::string league = R"toml(players = 4
    rounds = 3
    pairing.when = "round <> 2 and seat <> 2"
    measures.games = { at = "end", value = "total(wins)" }
    measures.byes = { at = "round_end", value = "total(bye)" }
    measures.absentee = { at = "round_end", when = "seat = 2", value = "wins + losses + bye" })toml";
  for (const std::string rule : {"random", "round_robin", "swiss", "ladder", "challenge"}) {
    INFO(rule);
    const PlayedRecipe played(league, 300, {"pairing.rule=" + rule});
    CHECK(played["games"] == 2);
    CHECK_THAT(played["byes"], WithinAbs(2.0 / 3, 1e-12));
    CHECK(played["absentee"] == 0);
    CHECK(played["rounds"] == 3);
  }
  CHECK(PlayedRecipe(league, 300,
                     {"pairing.rule=round_robin", "pairing.when=round <> 2", "rounds=4",
                      "measures.games.value=lowest(opponents(seat) + seat = 10)"})["games"] == 1);
  // Of four who each come half the time, two or three come 10 times in 16, and all four once.
  check_near(PlayedRecipe(league, 20'000, {"pairing.when=chance(0.5)"})("games"), 3 * 12.0 / 16);
  CHECK(PlayedRecipe(league, 300, {"pairing.when=false", "pairing.playoff=4"})["games"] == 3);
  const std::string map = R"toml(players = 2
    rounds = 2
    map.grid = [6, 1]
    pairing.when = "seat = 1"
    measures.held = { at = "end", value = "total(land * if(seat = 1, 10, 1))" })toml";
  CHECK(PlayedRecipe(map, 300)["held"] == 31);
}

TEST_CASE("a knock-out and a play-off have their exact chances") {
  const std::string cup = "pairing.rule = 'knockout'\nplayer.1.skill = 1\n";
  check_near(PlayedRecipe(cup, 20'000, {"players=8"}).win_rate(1), std::pow(kSkilledWin, 3));
  const PlayedRecipe six(cup, 20'000, {"battle.draw_rate=0.5"});
  const double wins = kSkilledWin / 2 + 0.25;
  check_near(six.win_rate(1), wins * wins * (1 + 2 * wins) / 3);
  CHECK(six["rounds"] == 3);
  CHECK(six["draw_rate"] == 0);

  const PlayedRecipe playoff(R"toml(rounds = "d2"
    pairing.playoff = 4
    battle.attacker_edge = 1
    standings.by = "-seat"
    measures.third = { at = "end", when = "rank = 3", value = "seat = 3" }
    measures.fifth = { at = "end", when = "seat = 5", value = "rank" })toml");
  check_near(playoff("rounds"), 3.5);
  check_near(playoff.win_rate(1), kSkilledWin * kSkilledWin);
  check_near(playoff.win_rate(4), std::pow(1 - kSkilledWin, 2));
  check_near(playoff("third"), kSkilledWin * kSkilledWin);
  CHECK(playoff["fifth"] == 5);
  CHECK(playoff["elimination_rate"] == 0);
}

TEST_CASE("moves on a recipe's map have their exact chances") {
  const std::string strip = R"toml(players = 2
    rounds = 1
    map = { grid = [3, 1], features = { mine = 1 } }
    battle.edge = "target.mine * not attacker"
    tracks.claims = 0
    rules.claim = { at = "after_claim", add = { claims = "target.mine" } }
    measures.keeps = { at = "end", when = "claims = 1", value = "land = 2 and land.mine = 1" }
    measures.held = { at = "end", value = "total(land)" })toml";
  const PlayedRecipe played(strip);
  check_near(played("keeps"), kSkilledWin);
  check_near(played.win_rate(1), 0.5);
  CHECK(played["held"] == 3);
  CHECK(PlayedRecipe(strip, 10, {"pairing.prefer=-1"})["held"] == 2);
  CHECK(PlayedRecipe(strip, 10, {"pairing.prefer=neutral - 1", "rounds=5"})["idle_rate"] == 1);

  const PlayedRecipe war(
      "players = 3\nmap.hexes = 1\nbattle.strength = 'land'\nmeasures.left = { at = 'end', value = 'players' "
      "}",
      500);
  CHECK(war["left"] == 1);
  CHECK_THAT(war["elimination_rate"], WithinAbs(2.0 / 3, 1e-12));
}

TEST_CASE("land is captured by a test, and crowded features share the neutral land") {
  const PlayedRecipe duel(R"toml(players = 2
    rounds = 1
    pairing.allow = "seat = 1"
    map = { grid = [2, 1], capture = "won and d6 >= 5" }
    measures.taken = { at = "end", value = "land = 2", when = "seat = 1" })toml");
  check_near(duel("taken"), 1.0 / 6);
  const PlayedRecipe crowded(R"toml(players = 2
    rounds = 1
    map = { grid = [3, 1], features = { abbey = 1, keep = 2 } }
    measures.abbeys = { at = "start", value = "total(land.abbey)" })toml");
  check_near(crowded("abbeys"), 2.0 / 3);
}

TEST_CASE("a recipe's battles follow the battle models, or its scores") {
  const std::string duel = R"toml(players = 2
    rounds = 1
    battle = { strength = "if(attacker, 20, 15)", edge = "attacker / 5", attacker_edge = 0.1 }
    measures.own = { when = "attacker", value = "casualties" }
    measures.other = { when = "attacker", value = "enemy.casualties" }
    measures.heavy = { when = "attacker", value = "casualties > 0.5" })toml";
  for (const Strings& settings : {Strings{},
                                  {"battle.strength_exponent=1.5", "battle.draw_rate=0.2"},
                                  {"battle.model=lanchester"},
                                  {"carry_over=false"}}) {
    CAPTURE(settings);
    const Rules rules = load_recipe(duel, settings);
    const bool carry_over = std::get<bool>(rules.value(kCarryOver));
    const auto model = unequal::make_model(unequal::fields().read(rules));
    constexpr int kBattles = 100'000;
    std::map<std::string, double> means;
    DiceStream dice({});
    for (int battle = 0; battle < kBattles; ++battle) {
      const auto [result, own, other] =
          model->fight_with(carry_over, {{20, 1, carry_over ? 0.2 : 0}, {15}}, dice);
      for (const auto& [key, value] :
           {std::pair<const char*, double>("attacker_win_rate", result == Result::won),
            {"own", own},
            {"other", other},
            {"heavy", own > 0.5}})
        means[key] += value / kBattles;
    }
    const PlayedRecipe played(duel, 20'000, settings);
    for (const auto& [key, mean] : means) check_near(played(key), mean);
  }

  const std::string match =
      "rounds = 1\nbattle.score = 'd6 + attacker'\nmeasures.by = { when = 'won', value = 'scored > "
      "enemy.scored' }";
  const PlayedRecipe scored(match);
  check_near(scored("attacker_win_rate"), 21.0 / 36);
  check_near(scored("draw_rate"), 5.0 / 36);
  CHECK(scored["by"] == 1);
  check_near(PlayedRecipe(match, 20'000, {"carry_over=false"})("attacker_win_rate"), 31.0 / 72);
}

TEST_CASE("the club's recipe measures as its Lua twin does", "[release]") {
  const Measured recipe(WARGAUGE_SOURCE "/bench/recipes/club.toml", "", 500'000);
  const Measured script(WARGAUGE_SOURCE "/bench/scripts/club.lua", "", 20'000);
  for (const char* key : {"repeat_loss_rate", "condition_after_loss", "spiral_rate", "top_after_opening_win",
                          "top_after_opening_loss", "leader_holds_rate", "comeback_rate", "lead_changes",
                          "final_gini", "attacker_win_rate"}) {
    INFO(key);
    check_near(script.estimate_of(key), recipe[key]);
  }
}

TEST_CASE("a new rule leaves the luck of the others alone") {
  const std::string rest =
      "rules.pay = { add = { gold = '2d6' } }\nmeasures.gold = { at = 'end', value = 'gold' }";
  const std::string start = "rounds = 3\ntracks = { gold = 0, fame = 0 }\n";
  CHECK(PlayedRecipe(start + rest, 100).tally() ==
        PlayedRecipe(start + "rules.boast = { add = { fame = 'd6' } }\n" + rest, 100).tally());
}

}  // namespace wargauge::test
