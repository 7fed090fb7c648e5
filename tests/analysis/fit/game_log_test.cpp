#include "analysis/fit/fit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

std::string fitted(const std::string& text) {
  const Scratch scratch;
  return fit_csv(fit_games(read_game_log(scratch.write("log.csv", text)), {}), CsvStyle::comma);
}

using Headings = std::array<std::string, 2>;

Fit fit_of_log(const std::string& text, const LogColumns& columns = {}) {
  const Scratch scratch;
  return fit_games(read_game_log_by(scratch.write("log.csv", text), columns), {});
}

// Each player's wins, draws and losses.
std::string records_in(const Fit& fit) {
  Strings records;
  for (const auto& [name, score, attacks] : fit.log.players)
    records.push_back(fmt::format("{} {}-{}-{}", name, score.wins, score.draws, score.losses));
  return fmt::to_string(fmt::join(records, ", "));
}

std::string said_of(const Fit& fit) {
  return fmt::format("{} {}", fit.log.reading, fmt::join(fit.notes, " "));
}

// Ash beats Birch, Birch and Cedar draw, and Cedar loses to Ash.
std::string three_games(const std::string& header, const std::string& results) {
  const Strings cells = split_at(results, '|');
  return fmt::format("{}\nAsh,Birch,{}\nBirch,Cedar,{}\nCedar,Ash,{}\n", header, cells[0], cells[1],
                     cells[2]);
}

constexpr const char* kThreeRecords = "Ash 2-0-0, Birch 0-1-1, Cedar 0-1-1";

constexpr const char* kLevelLog =
    "attacker,defender,winner\nAsh,Birch,Ash\nBirch,Ash,Birch\nBirch,Cedar,Birch\nCedar,Birch,Cedar\n"
    "Cedar,Ash,Ash\nAsh,Cedar,Cedar\n";

}  // namespace

TEST_CASE("a log gives the same fit however it was typed") {
  const std::string plain = fitted(
      "attacker,defender,winner,attacker_strength,defender_strength\n"
      "Jötnar,Sea Elves,attacker,1.5,1\nJötnar,Sea Elves,attacker,1.5,1\nSea Elves,Jötnar,draw,,\n"
      "Sea Elves,Jötnar,defender,2,1\n");
  CHECK(plain.starts_with("term,estimate,std_error\nskill:Jötnar,0."));
  const std::string text = GENERATE(
      "\xEF\xBB\xBFOur league;;\r\n;;\r\nDate;WINNER ;Defender;Attacker;Defender "
      "Strength;attacker-strength\r\n"
      "1 May; jötnar;Jötnar;Sea  Elves;1;2\r\n\r\n2 May;Draw;JÖTNAR;sea elves\r\n"
      "3 May;JÖTNAR;Sea Elves;Jötnar;1;1,5\r\n4 May;Attacker;Sea Elves ;Jötnar;2;3\r\n",
      "attacker\tdefender\twinner\tcount\tattacker_strength\tdefender_strength\n"
      "Jötnar\tSea Elves\tJötnar\t2\t150\t100\nSea Elves\tJötnar\tdraw\t\t7\t7\n"
      "Sea Elves\tJötnar\tdefender\t1\t2\t1\nSea Elves\tJötnar\tattacker\t0\n");
  CHECK(fitted(text) == plain);
}

TEST_CASE("names match in any alphabet and through autocorrect") {
  CHECK(name_key("ΟΔΥΣΣΕΥΣ") == name_key("Οδυσσευς"));
  CHECK(name_key("ОРКИ") == "орки");
  CHECK(name_key(" Khan’s\u00A0 Horde ") == "khan's horde");
  CHECK(name_key("\uFEFFOr\u200Bcs") == "orcs");
  CHECK(name_key("Jötnar") != name_key("Jotnar"));
}

TEST_CASE("every row of a log that makes no sense is reported with its line") {
  check_says(refusal([] {
               fitted(
                   "attacker,defender,winner,count,attacker_strength,defender_strength\n"
                   "A,B,C\nA,B,drwa\nA,,B\nB,C,A\nA,B,A,-1\nA,B,A,1.5\nA,B,A,2.000\nA,B,A,1,5\nA,B,A,1,0,5\n"
                   "A,B,A,1,1.500,750\nDraw,B,draw\nA,\"B\nC\",A\nA,B,A\n");
             }),
             {"12 mistakes", R"(log.csv:2: winner must be "A", "B", attacker, defender, draw)",
              R"(not "drwa")", "log.csv:4: the defender has no name", "log.csv:5: winner", "log.csv:6: count",
              "log.csv:7: count", "log.csv:8: count", "log.csv:9: give both",
              "log.csv:10: strengths must be above 0", "log.csv:11: of the strengths",
              R"(log.csv:12: winner "draw" could be)", "log.csv:13: the defender's name"});
  check_says(refusal([] { fitted("attacker,defender,winner\n"); }), {"no games"});
}

TEST_CASE("any usual headings of the players go with any usual result") {
  for (const std::string players :
       {"attacker,defender", "Player 1,Player 2", "P1,P2", "player_a,player_b", "playerOne,playerTwo",
        "HomeTeam,AwayTeam", "Home,Visitor", "white_id,black_id", "Team #1,Team #2", "Coach,Opponent",
        "Player,Player"}) {
    for (const char* results : {"Ash|tie|ash wins", "W|D|L", "win|Draw|minor defeat", "1|X|2", "1|0.5|0",
                                "TRUE|drawn|FALSE", "1-0|1/2-1/2|0-1", "1–0|½–½|0—1", "2 - 1|0:0 (aet)|3−10",
                                "W 2-1|T 1-1|L 3-1", "6-4 3-6 7-6(5)|6-4 4-6|4-6 4-6"}) {
      if (players == "white_id,black_id" && results[0] == '2') continue;  // in chess, 0-0 is no game
      INFO(players << ": " << results);
      CHECK(records_in(fit_of_log(three_games(players + ",Result", results))) == kThreeRecords);
    }
  }
}

TEST_CASE("a result is found among other columns, and the fit says where") {
  for (const auto& [header, results, said] : std::vector<std::array<std::string, 3>>{
           {"attacker,defender,winner", "1-0|1/2-1/2|0-1", "is for attacker"},
           {"attacker,defender,winner", "H|D|A", R"("A" is a win for defender)"},
           {"player1,player2,score1,score2", "80,45|60,60|30,70", "from score1 and score2"},
           {"HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,HTR,HS,AS",
            "2,1,H,0,1,A,1,9|0,0,D,1,0,H,3,4|0,1,A,0,0,D,9,1", "checked against fthg and ftag"},
           {"Team 1,Team 2,HT,FT", "0-1,2-1|?,0-0|1-0,1-2", "from ft"},
           {"white_id,black_id,winner,white_rating,black_rating", "white,1,2|draw,1,2|black,2,1",
            "white_rating"},
           {"player1,player2,player1_faction,player2_faction,p2_result", "X,Y,L|Y,Z,D|Z,X,W",
            R"("W" is a win for player2)"},
           {"p1,p2,p1_won,draw", "1,0|0,1|0,0", "drawn if draw says so"},
           {"home,away,home_wins,away_wins,ties", "1,0,0|0,0,1|0,1,", "count the games"},
           {"player,opponent,score,opponent_score", "3,1|2½,2½|0,1", "score and opponent_score"},
           {"team1,team2,toss_winner,result,winner", "Birch,normal,Ash|Birch,normal,tie|Cedar,normal,Ash",
            "from winner"},
           {"p1,p2,winner,vp1,vp2", "Ash,9,9|,4,4|Ash,0,3", "whether there was a draw in 1 game (line 2)"},
           {"team,opponent,result,opponent_score", "W,1|D,0|L,1", "from result"},
           {"p1,p2,winner,score", "Ash,21-3|draw,9-9|Ash,21-15", "from winner"},
           {"p1,p2,winner", "1|0|2\nAsh,BYE,2", R"("0" is a draw)"},
           {"attacker,defender,winner,attacker_points,defender_points", "Ash,500,750|draw,1,1|Ash,1,2",
            "disagree on the winner in 1 game"}}) {
    INFO(header);
    const Fit fit = fit_of_log(three_games(header, results));
    CHECK(records_in(fit) == kThreeRecords);
    check_says(said_of(fit), {said});
  }
  CHECK(records_in(fit_of_log("Visitor,PTS,Home,PTS\nAsh,9,Birch,3\n")) == "Ash 1-0-0, Birch 0-0-1");
  CHECK(records_in(fit_of_log("date,opponent,result\n1,Ash,W\n2,Ash,D\n")) == "(you) 1-1-0, Ash 0-1-1");
  CHECK(records_in(fit_of_log(
            "winner_id,winner_name,loser_id,loser_name,score\n1,Ash,2,Birch,6-4 6-3\n2,Birch,1,Ash,W/O\n")) ==
        "Ash 1-0-0, Birch 0-0-1");
}

TEST_CASE("players may be called what results are") {
  CHECK(records_in(fit_of_log("p1,p2,result\nA,D,W\nD,A,D\nA,D,L\n")) == "A 1-1-1, D 1-1-1");
  CHECK(records_in(fit_of_log("p1,p2,winner\n1,2,2\n2,3,2\n3,1,3\n")) == "1 0-0-2, 2 2-0-0, 3 1-0-1");
  CHECK(records_in(fit_of_log("p1,p2,p1_won\n1,2,0\n2,1,1\n3,2,1\n")) == "1 0-0-2, 2 2-0-1, 3 1-0-0");
  CHECK(records_in(fit_of_log("p1,p2,winner\nAsh,Nobody,Nobody\nTie,Ash,Tie\n")) ==
        "Ash 0-0-2, Nobody 1-0-0, Tie 1-0-0");
}

TEST_CASE("a log that can be read in two ways, or in none, gives the options that settle it") {
  const auto check = [](const std::string& log, const Strings& said, const LogColumns& columns) {
    INFO(log);
    const std::string message = refusal([&] { fit_of_log(log); });
    for (const std::string& part : said) check_says(message, {part});
    CHECK(records_in(fit_of_log(log, columns)).starts_with("Ash 2-0-0"));
  };
  check(three_games("home_coach,away_coach,home_team,away_team,result", "X,Y,H|Y,Z,D|Z,X,A"),
        {"--players home_coach,away_coach", "--players home_team,away_team"},
        {Headings{"Home Coach", "AWAY_COACH"}});
  check(three_games("p1,p2,result,score1,score2", "W,1,2|D,1,1|L,1,2"),
        {"1 game (line 2)", "--result result", "--scores score1,score2"}, {.result = "Result"});
  check(three_games("p1,p2,vp1,vp2,points1,points2", "1,2,3,0|1,1,1,1|1,2,0,3"), {"--scores vp1,vp2"},
        {.scores = Headings{"points1", "points2"}});
  check(three_games("p1,p2,winner", "0|0|1"), {"--players p2,p1 --result winner"},
        {Headings{"p2", "p1"}, "winner"});
  check(three_games("away,home,score", "2-1|1-1|0-1"), {"either side", "--players away,home"},
        {Headings{"away", "home"}});
  check(three_games("us,them,us_vp,them_vp", "2,1|1,1|0,1"), {"us, them, us_vp and them_vp", "--players A,B"},
        {Headings{"us", "them"}});
  check(three_games("p1,p2,k1,k2", "2,1|1,1|0,1"), {"--result COLUMN or --scores A,B"},
        {.scores = Headings{"k1", "k2"}});
  check_says(refusal([] { fit_of_log(kLevelLog, {.result = "victor"}); }), {R"(no column "victor")"});
}

TEST_CASE("a slip in a result is a mistake, and no reason to skip a game") {
  for (const auto& [results, said] :
       std::vector<std::array<std::string, 2>>{{"W|D|Lsos", R"(not "Lsos")"},
                                               {"1-0|1-1|02-Jan", "a date"},
                                               {"2/1/2026|1/1/2026|1/2/2026", "a date"},
                                               {"1|0|2", "is unclear"},
                                               {"Ash|draw|Birch", "log.csv:4"}})
    check_says(refusal([&log = results] { fit_of_log(three_games("p1,p2,result", log)); }), {said});
  check_says(refusal([] { fit_of_log(three_games("attacker,defender,winner", "A|D|D")); }),
             {"the defender or a draw"});
  check_says(refusal([] { fit_of_log(three_games("p1,p2,vp1,vp2", "1,0|1,|1,x")); }),
             {"log.csv:3: give both", "log.csv:4: vp2 must be a number"});
}

TEST_CASE("rows that hold no game are noted, and change nothing") {
  for (const auto& [rows, said] : std::vector<std::array<std::string, 2>>{
           {"Ash,BYE,Ash\nAsh,BYE,Ash\n", "2 byes (lines 8 and 9)"},
           {"Ash,,Ash\n", "1 bye"},
           {"-,Ash,Ash\n", "1 bye"},
           {"Ash,Birch,\n", "1 unplayed game"},
           {"Ash,Dawn,*\n", "1 unplayed game"},
           {"TBD,TBD,\n", "1 unplayed game"},
           {"Ash,Birch,+/-\n", "1 forfeit"},
           {"Round 2,,\nAttacker,Defender,Winner\n", "2 rows"},
           {"Ash,Ash,Ash\nDawn,Dawn,draw\n", "leaves out 2 mirror matches"}}) {
    INFO(rows);
    const Fit fit = fit_of_log(kLevelLog + rows);
    CHECK(fit_csv(fit, CsvStyle::comma) == fitted(kLevelLog));
    check_says(said_of(fit), {said});
  }
}

TEST_CASE("a mirror match bears on the edge, and on no skill") {
  const Fit fit = fit_of_log(std::string(kLevelLog) + "Ash,Ash,attacker\n");
  CHECK(records_in(fit) == "Ash 2-0-2, Birch 2-0-2, Cedar 2-0-2");
  for (const FitTerm& skill : fit.terms.skills) CHECK_THAT(skill.estimate, WithinAbs(0, 1e-9));
  CHECK(fit.terms.attacker_edge->estimate > fit_of_log(kLevelLog).terms.attacker_edge->estimate + 0.1);
}

TEST_CASE("a log that names the winner first has no edge") {
  CHECK_FALSE(fit_of_log("winner,loser\nAsh,Birch\nBirch,Cedar\nCedar,Ash\nAsh,Cedar\n").terms.attacker_edge);
  const Fit fit = fit_of_log(
      "attacker,defender,winner,count\nAsh,Birch,Ash,3\nAsh,Cedar,Ash,2\nBirch,Cedar,Birch,2\nBirch,Ash,"
      "Birch\nCedar,Birch,Cedar\n");
  CHECK_FALSE(fit.terms.attacker_edge);
  CHECK(std::ranges::is_sorted(fit.terms.skills, std::greater(), &FitTerm::estimate));
  check_says(said_of(fit), {"won all 9 games"});
  check_says(said_of(fit_of_log("winner,loser,winner_vp,loser_vp\nAsh,Birch,2,2\n")),
             {"level scores", "--scores winner_vp,loser_vp"});
  check_says(said_of(fit_of_log("winner,loser,score\nAsh,Birch,2-2\nAsh,Bye 1,2-0\n")),
             {"level scores", "write draw", "bye"});
  CHECK_FALSE(
      fit_of_log("p1,p2,result,count\nAsh,Birch,W,20\nBirch,Ash,W,9\nBirch,Ash,L\n").terms.attacker_edge);
  CHECK(fit_of_log("attacker,defender,winner\nAsh,Birch,Ash\nBirch,Ash,Birch\n").terms.attacker_edge);
}

TEST_CASE("a game that is listed from both sides counts once, and a rematch twice") {
  const std::string both =
      "Ash,Birch,W,1\nBirch,Ash,L,1\nBirch,Cedar,D,2\nCedar,Birch,D,2\nCedar,Ash,L,3\nAsh,Cedar,W,";
  const Fit fit = fit_of_log("player,opponent,result,round\n" + both + "3\n");
  CHECK(records_in(fit) == kThreeRecords);
  CHECK_FALSE(fit.terms.attacker_edge);
  CHECK(fit_of_log("player,opponent,result,round\n" + both + "4\n").log.attackers.games() == 6);
  CHECK(fit_of_log("home,away,result,round\n" + both + "3\n").log.attackers.games() == 6);
}

}  // namespace wargauge::test
