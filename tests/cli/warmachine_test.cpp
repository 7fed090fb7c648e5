#include <fmt/format.h>

#include "tests/support/shell.hpp"

namespace wargauge::test {

namespace {

std::string says(const Scratch& scratch, const std::string& command) {
  return unwrapped(succeed(scratch, R"("$W" )" + command));
}

void check_refused(const Scratch& scratch, const std::string& command, const Strings& parts) {
  const Ending ending = shell(scratch, R"("$W" )" + command);
  CHECK(ending.status == 2);
  check_says(ending.err, parts);
}

// A row of territories a, b, c and so on, with those features.
std::string row_of(const Strings& features) {
  std::string text;
  const char last = static_cast<char>('a' + features.size() - 1);
  for (char name = 'a'; name <= last; ++name) {
    text += fmt::format("[[territory]]\nname = '{}'\nborders = [{}{}]\nfeatures = [{}]\n", name,
                        name > 'a' ? fmt::format("'{:c}', ", name - 1) : "",
                        name < last ? fmt::format("'{:c}'", name + 1) : "", features[name - 'a']);
  }
  return text;
}

constexpr const char* kTwoFactions =
    "extends = 'total-war'\nmembers.file = 'roll.csv'\n[[player]]\nname = 'Khador'\n[[player]]\nname = "
    "'Cryx'\n";

}  // namespace

TEST_CASE("every command works on Blood in the Sand", "[release]") {
  const Scratch scratch;
  check_says(says(scratch, "run blood-in-the-sand --campaigns 200"),
             {"4 factions on a grid of 5 by 5", "one on a run wins", "; with even odds, ", "win_rate_run_4"});
  check_says(says(scratch, "replay blood-in-the-sand --campaign 3"),
             {"intercepts it from", "is now worth", "after 26 weeks"});
  check_says(says(scratch, "battle blood-in-the-sand"), {"attacker at 50% 12.5 25", "fresh, going first"});
  check_says(
      says(scratch,
           "compare blood-in-the-sand blood-in-the-sand/fixed-35 --across battle.model --campaigns 100"),
      {"one on a run wins", "Across 2 sets of assumptions"});
  check_says(says(scratch,
                  "sweep blood-in-the-sand --vary player.1.throw_below=none,0.9 --vary "
                  "reinforcements.victor=d3,d6 --campaigns 64"),
             {"Done: 4 of 4 points"});
}

TEST_CASE("every command works on Total War", "[release]") {
  const Scratch scratch;
  check_says(says(scratch, "run total-war --campaigns 200 --out r"),
             {"9 factions and 18 members", "This league has no control", "land_by_decay"});
  CHECK(scratch.read("r/summary.csv").find("control") == std::string::npos);
  check_says(says(scratch, "replay total-war --campaign 3"), {"challenges Faction", "decays", "Time is up"});
  check_says(says(scratch, "battle total-war"), {"attacker's skill +1"});
  check_says(says(scratch, "compare total-war total-war/casual-only --across battle.model --campaigns 100"),
             {"land_by_forfeits"});
  check_says(says(scratch, "sweep total-war --vary player.1.members=0..2 --vary players=4,9 --campaigns 64"),
             {"Done: 6 of 6 points"});
  check_refused(scratch, "run total-war --set carry_over=false", {"unknown key carry_over"});
}

TEST_CASE("an organiser's league is played with its own names") {
  const Scratch scratch;
  check_says(
      says(scratch, R"(replay "$SOURCE/experiments/leagues/shop.toml")"),
      {"4 factions and 8 members on a map of 12 territories", "Red 1 (Khador)", "of its capital, Ironhold"});
  check_says(says(scratch, R"(run "$SOURCE/experiments/leagues/shop.toml" --campaigns 100)"),
             {"4 have a skill, 9 an attendance", "Factions wins finishes top"});
}

TEST_CASE("a roster reads the same however it was saved") {
  const Scratch scratch;
  scratch.write("league.toml", kTwoFactions);
  const auto story = [&scratch](const std::string& roll) {
    scratch.write("roll.csv", roll);
    return says(scratch, "replay league.toml");
  };
  const std::string clean = story(
      "name,faction,skill,attendance,target,joins\nA,Khador,0.5,0.8,capital_rush,\nB,Cryx,,,,\nC,Cryx,-1,1,,"
      "3\n");
  check_says(clean, {"A (skill +0.5, attendance 80%, capital_rush)", "Week 3 C (Cryx) joins"});
  CHECK(story("\xEF\xBB\xBFOur league\r\n\r\nPaid;JOINS; Faction "
              ";Name;Skill;Attendance;Target\r\nyes;1;KHADOR\u00A0;A;0,5;80 %;Capital "
              "rush\r\n;;;;;;\r\nno;;faction 2; B \r\n;3;2;C;-1;100%\r\n") == clean);
}

TEST_CASE("mistakes in a roster are named with their lines") {
  const Scratch scratch;
  scratch.write("league.toml", kTwoFactions);
  scratch.write("roll.csv",
                "name,faction,skill,attendance,target,joins\nA,Kador\nB,Cryx,9\nC,Cryx,,80\nD,Cryx,,,rush\nE,"
                "Cryx,,,,1.5\nb,Khador\n,Cryx\n");
  check_refused(scratch, "run league.toml",
                {R"(roll.csv:2: no faction is called "Kador". They are Khador and Cryx)",
                 "roll.csv:3: skill must be from -5 to 5", "roll.csv:4: attendance", "50%",
                 "roll.csv:5: target must be frontier", "roll.csv:6: joins",
                 R"(roll.csv:7: "b" is listed twice)", "roll.csv:8: a name"});
  check_refused(scratch, "run league.toml --set player.1.members=2", {"both say who plays"});
  scratch.write("roll.csv", "Our league\nname,faction\n,\n");
  check_refused(scratch, "run league.toml", {"roll.csv: there are no members"});
  std::string crowd = "name,faction\n";
  for (int member = 0; member < 501; ++member) crowd += fmt::format("m{},Cryx\n", member);
  scratch.write("roll.csv", crowd);
  check_refused(scratch, "run league.toml", {"roll.csv:502", "limit of 500"});
  check_refused(scratch, "run total-war --set members.count=499 --set player.1.members=2",
                {"501", "limit of 500"});
}

TEST_CASE("a map gives out land and sites or has them drawn") {
  const Scratch scratch;
  const auto story = [&scratch](const std::string& rules, const Strings& features) {
    scratch.write("map.toml", row_of(features));
    return says(scratch, "replay --set players=2 --set map.file=map.toml --set player.1.name=Cryx " + rules);
  };
  check_says(story("blood-in-the-sand", {"'cryx'", "'Cryx', 'Graveyard'", "'farmland'", "'faction 2'"}),
             {"Neutral: c (Farmland). Cryx: a, b (Graveyard). Faction 2: d."});
  check_says(story("total-war", {"'faction 2'", "'faction 2', 'capital'", "'cryx'", "'cryx', 'capital'"}),
             {"Cryx has 100 of c and 100 of d.", "of its capital, b"});
  check_says(story("total-war --set map.shuffle_seats=false", {"'capital'", "'capital'", "", ""}),
             {"Cryx has 100 of a.", "of its capital, b"});
  check_says(story("total-war --set map.shuffle_seats=false", {"", "", "", ""}),
             {"Cryx has 100 of a and 100 of b.", "of its capital, d"});
}

TEST_CASE("mistakes in the maps of the Warmachine campaigns are named") {
  const Scratch scratch;
  const auto refuses = [&scratch](const std::string& rules, const Strings& features, const Strings& parts) {
    scratch.write("map.toml", row_of(features));
    check_refused(scratch, "run --set players=2 --set map.file=map.toml " + rules, parts);
  };
  refuses("total-war", {"'faction 1', 'faction 2'", ""}, {R"(map.toml:2: "a" can have only one owner)"});
  refuses("total-war", {"'faction 1'", ""}, {"gives no land to Faction 2"});
  refuses("total-war", {"'faction 1'", "'faction 1'", "", "'faction 2'"},
          {R"("c" has no owner)", R"(Faction 1 needs one territory with the feature "capital", but has 0)"});
  refuses("total-war", {"'capital'", ""}, {"has 1 capital, but there are 2 players"});
  refuses("blood-in-the-sand", {"'farmland', 'graveyard'", ""}, {"only one site"});
  refuses("blood-in-the-sand", {"", "", ""}, {"do not fit its 3 territories"});
  refuses("blood-in-the-sand", {"'faction 1'", "", "'faction 2'"},
          {"needs 8 neutral territories, but there are 1"});
  check_refused(scratch, "run total-war --set map.grid=20,20", {"limit of 327 territories"});
  check_refused(scratch, "run blood-in-the-sand --set players=6", {"need 26 territories"});
}

}  // namespace wargauge::test
