#include "analysis/fit/fit.hpp"

#include "io/text.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

std::string fitted(const std::string& text) {
  const Scratch scratch;
  return fit_csv(fit_games(read_game_log(scratch.write("log.csv", text)), {}), CsvStyle::comma);
}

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
                   "A,B,C\nA,a,A\n,B,B\nA,B,\nA,B,A,-1\nA,B,A,1.5\nA,B,A,2.000\nA,B,A,1,5\nA,B,A,1,0,5\n"
                   "A,B,A,1,1.500,750\nDraw,B,draw\nA,\"B\nC\",A\nA,B,A\n");
             }),
             {"12 mistakes", R"(log.csv:2: winner must be attacker, defender, draw, "A" or "B", not "C")",
              "log.csv:3: \"A\" is both", "log.csv:4: the attacker has no name", "log.csv:5: winner",
              "log.csv:6: count", "log.csv:7: count", "log.csv:8: count", "log.csv:9: give both",
              "log.csv:10: strengths must be above 0", "log.csv:11: of the strengths",
              "log.csv:12: the winner", "log.csv:13: the defender's name"});
  check_says(refusal([] { fitted("attacker,defender,winner\n"); }), {"no games"});
}

}  // namespace wargauge::test
