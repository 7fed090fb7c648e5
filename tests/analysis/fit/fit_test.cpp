#include "analysis/fit/fit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdlib>

#include "io/csv_reader.hpp"
#include "tests/reference/simulated_log.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

using reference::SimulatedLog;

constexpr FitOptions kNoPrior = {.prior_sd = std::nullopt};
constexpr FitOptions kPlain = {.prior_sd = std::nullopt, .attacker_edge = false};

Fit fit_text(const std::string& csv, const FitOptions& options) {
  const Scratch scratch;
  return fit_games(read_game_log(scratch.write("log.csv", csv)), options);
}

Fit fit_rows(const std::string& rows, const FitOptions& options = {}) {
  return fit_text("attacker,defender,winner,count,attacker_strength,defender_strength\n" + rows, options);
}

void check_term(const std::optional<FitTerm>& term, double estimate, double variance) {
  REQUIRE(term);
  CHECK_THAT(term->estimate, WithinAbs(estimate, 1e-7));
  CHECK_THAT(term->std_error, WithinAbs(std::sqrt(variance), 1e-7));
}

// With a prior there is a modest answer and a note; without one, a refusal.
void check_doubt(const std::string& rows, const std::string& cause) {
  INFO(rows);
  check_says(refusal([&] { fit_rows(rows, kNoPrior); }), {cause, "--prior-sd none"});
  const Fit fit = fit_rows(rows);
  check_says(fmt::format("{}", fmt::join(fit.notes, " ")), {cause});
  for (const FitTerm& skill : fit.terms.skills) {
    CHECK(std::abs(skill.estimate) < 2);
    CHECK(skill.std_error < 1);
  }
}

}  // namespace

TEST_CASE("two players' wins, draws and losses are fitted exactly") {
  const Fit fit = fit_rows("A,B,A,12\nA,B,B,3\nB,A,draw,5\n", kPlain);
  const double spread = (1.0 / 12 + 1.0 / 3) / 4;
  check_term(fit.terms.skills[0], std::log(4) / 2, spread);
  check_term(fit.terms.skills[1], -std::log(4) / 2, spread);
  check_term(fit.terms.draw, std::log(5.0 / 6), 1.0 / 5 + spread);
  CHECK_FALSE(fit.terms.attacker_edge);
  CHECK_FALSE(fit.terms.strength);
}

TEST_CASE("the edge and the worth of strength are fitted exactly") {
  // Three kinds of game and three terms, so each kind keeps its own log-odds.
  const Fit fit =
      fit_rows("A,B,A,9\nA,B,B,3\nB,A,B,4\nB,A,A,6\nA,B,A,20,200,100\nA,B,B,2,200,100\n", kNoPrior);
  const double at_home = 1.0 / 9 + 1.0 / 3;
  const double away = 1.0 / 4 + 1.0 / 6;
  check_term(fit.terms.attacker_edge, std::log(3.0 * 4 / 6) / 2, (at_home + away) / 4);
  check_term(fit.terms.skills[0], std::log(3.0 * 6 / 4) / 4, (at_home + away) / 16);
  check_term(fit.terms.strength, std::log2(10.0 / 3),
             (at_home + 1.0 / 20 + 1.0 / 2) / std::pow(std::log(2), 2));
  CHECK_FALSE(fit.terms.draw);
}

TEST_CASE("along a chain of players the gaps and their variances add up") {
  constexpr int kPlayers = 60;
  std::string rows;
  for (int i = 1; i < kPlayers; ++i)
    rows += fmt::format("{0:02},{1:02},attacker,2\n{0:02},{1:02},defender,1\n", i, i - 1);
  double variance = 0;
  for (int link = 1; link < kPlayers; ++link) variance += 1.5 * link * link / kPlayers / kPlayers;
  check_term(fit_rows(rows, kPlain).terms.skills.back(), std::log(2) * (kPlayers - 1) / 2, variance);
}

TEST_CASE("the prior holds an unbeaten player where its pull equals that of the wins") {
  const double sd = GENERATE(0.1, 1.0, 1000.0);
  const FitTerm skill = fit_rows("A,B,A,10\n", {.prior_sd = sd, .attacker_edge = false}).terms.skills[0];
  const double upset = 1 / (1 + std::exp(2 * skill.estimate));
  CHECK_THAT(10 * upset * sd * sd / skill.estimate, WithinAbs(1, 1e-5));
  CHECK_THAT(std::pow(skill.std_error, 2) * (40 * upset * (1 - upset) + 2 / sd / sd), WithinAbs(1, 1e-5));
}

TEST_CASE("a billion games beside a handful are fitted exactly") {
  const Fit fit = fit_rows("A,B,A,1e9\nA,B,B,5e8\nB,C,B,1\nB,C,C,3\n", kPlain);
  check_term(fit.terms.skills[2], (2 * std::log(3) - std::log(2)) / 3, 4.0 / 9 * (1 + 1.0 / 3));
}

TEST_CASE("the intervals of a fit cover the truth 95 times in 100", "[release]") {
  const auto [games, options] = GENERATE(std::pair(40, FitOptions()), std::pair(600, kNoPrior));
  constexpr int kLogs = 300;
  constexpr int kPlayers = 6;
  std::array<double, 4> covered{};
  const auto share = [](const std::optional<FitTerm>& term, double truth) {
    return term && term->low() < truth && truth < term->high() ? 1.0 / kLogs : 0;
  };
  for (int seed = 0; seed < kLogs; ++seed) {
    const SimulatedLog log(kPlayers, games, seed);
    const FitTerms terms = fit_text(log.csv, options).terms;
    for (int player = 0; player < kPlayers; ++player)
      covered[0] += share(terms.skills[player], log.skills[player]) / kPlayers;
    covered[1] += share(terms.attacker_edge, SimulatedLog::kEdge);
    covered[2] += share(terms.draw, SimulatedLog::kDraw);
    covered[3] += share(terms.strength, SimulatedLog::kStrength);
  }
  INFO(games << " games");
  for (const double rate : covered) CHECK_THAT(rate, WithinAbs(0.95, 0.04));
}

TEST_CASE("with many players and few games each, the shared terms are not too low", "[release]") {
  constexpr int kLogs = 8;
  const double spread = GENERATE(0.5, 1.5);
  std::array<double, 3> errors{};  // summed, in standard errors
  for (int seed = 0; seed < kLogs; ++seed) {
    const Fit fit = fit_text(SimulatedLog(300, 1350, seed, spread).csv, {});
    const auto error = [](const std::optional<FitTerm>& term, double truth) {
      return (term->estimate - truth) / term->std_error;
    };
    errors[0] += error(fit.terms.attacker_edge, SimulatedLog::kEdge);
    errors[1] += error(fit.terms.draw, SimulatedLog::kDraw);
    errors[2] += error(fit.terms.strength, SimulatedLog::kStrength);
    CHECK_THAT(fit.terms.spread->estimate, WithinAbs(spread, 0.3));
  }
  for (const double sum : errors) CHECK(std::abs(sum) < 3 * std::sqrt(kLogs));
}

TEST_CASE("independent doubts about skills give the gaps their true variances") {
  // Each link of this chain has a variance of 1 / wins + 1 / losses.
  const std::vector<double> three = fit_rows("A,B,A,2\nA,B,B,2\nB,C,B,4\nB,C,C,4\n", kPlain).skill_doubts();
  CHECK_THAT(std::hypot(three[0], three[1]), WithinAbs(1, 1e-5));
  CHECK_THAT(std::hypot(three[0], three[2]), WithinAbs(std::sqrt(1.5), 1e-5));
  const std::vector<double> two = fit_rows("A,B,A,2\nA,B,B,2\n", kPlain).skill_doubts();
  CHECK_THAT(std::hypot(two[0], two[1]), WithinAbs(1, 1e-5));
}

TEST_CASE("the spread of skill allows for the errors of the estimates") {
  CHECK_THAT(fit_text(SimulatedLog(300, 1500, 1).csv, {}).skill_spread(), WithinAbs(1, 0.1));
  CHECK(fit_rows("A,B,A,6\nA,B,B,5\n", kPlain).skill_spread() == 0);
}

TEST_CASE("a group that nobody met changes nothing of another group's skills") {
  const FitOptions no_edge{.attacker_edge = false};
  const FitTerm alone = fit_rows("A,B,A,90\nA,B,B,10\n", no_edge).terms.skills[0];
  check_term(fit_rows("A,B,A,90\nA,B,B,10\nC,D,C\nD,E,E\n", no_edge).terms.skills[0], alone.estimate,
             alone.std_error * alone.std_error);
}

TEST_CASE("a fit says what the games cannot tell") {
  const auto even = [](const char* one, const char* other, const char* strengths = ",",
                       const char* reversed = ",") {
    return fmt::format("{0},{1},{0},1,{2}\n{0},{1},{1},1,{2}\n{1},{0},{0},1,{3}\n{1},{0},{1},1,{3}\n", one,
                       other, strengths, reversed);
  };
  check_doubt(even("A", "B") + even("C", "D"), "2 groups that never met (A and B; C and D)");
  check_doubt(even("A", "B") + "C,A,C,5\n", "C won every game");
  check_doubt(even("A", "B") + "C,A,A,5\n", "C lost every game");
  check_doubt(even("A", "B") + even("C", "D") + "A,C,A\n", "A and B won every game against the others");
  check_doubt(even("A", "B") + even("C", "D") + "A,C,C\n", "C and D won every game against the others");
  check_doubt("A,B,draw\nB,A,draw\n", "every game was drawn");
  check_doubt("A,B,A\nB,A,B\n", "the defender never won");
  check_doubt("A,B,A\nA,B,B\nA,C,A\nA,C,C\n", "the same players always attack");
  check_doubt(even("A", "B", "3,2", "2,3") + even("B", "C", "2,7", "7,2") + even("A", "C", "3,7", "7,3"),
              "strengths always go with");
  check_doubt(even("A", "B", "3,2", "3,2"), "strengths always go with");
  CHECK(fit_rows(even("A", "B", "3,2", "3,2"), kPlain).terms.strength);
  CHECK(fit_rows(even("A", "B", "5,5", "5,5"), kNoPrior).notes.empty());
  CHECK_FALSE(fit_rows(even("A", "B", "5,5", "5,5")).terms.strength);
  CHECK_FALSE(fit_rows(even("A", "B", "999,998", "997,995") + even("A", "B")).knows_strength());

  // The larger army always wins; and A never loses, so a wide enough gap explains the draws too.
  const std::string by_strength = even("A", "B") + "A,B,A,3,2,1\nA,B,B,3,1,2\n";
  check_says(refusal([&] { fit_rows(by_strength, kNoPrior); }), {"no upset at all"});
  check_says(refusal([] { fit_rows("A,B,A,3\nA,B,draw,3\n", kPlain); }), {"no upset at all"});
  CHECK(fit_rows(by_strength).terms.strength->estimate < 5);
}

TEST_CASE("a fit points out likely slips in the log") {
  const Fit fit = fit_text("attacker,defender,winner,count,cuont\nOrcs,Elves,draw,9\nOrcs,Elevs,draw\n", {});
  check_says(fmt::format("{}", fmt::join(fit.notes, " ")),
             {R"("Elevs" played only once. If that is a slip for "Elves")", "headed cuont",
              "Elves and Orcs always attacked or"});
}

TEST_CASE("fits match published ones", "[.][published]") {
  const char* folder = std::getenv("WARGAUGE_PUBLISHED");
  REQUIRE(folder != nullptr);
  const auto rows_of = [folder](const char* file, const Strings& columns) {
    constexpr std::array kWinners = {"attacker", "defender", "draw"};
    std::string rows;
    read_csv(std::filesystem::path(folder) / file, {columns}, [&](CsvRow& row) {
      for (std::size_t i = 2; i < columns.size(); ++i)
        rows += fmt::format("{},{},{},{}\n", row.text(0), row.text(1), kWinners[i - 2], row.text(i));
    });
    return rows;
  };
  const auto check = [](double found, double published) { CHECK_THAT(found, WithinAbs(published, 1e-4)); };

  // As the R packages BradleyTerry2 and PlackettLuce print them.
  const FitTerms teams =
      fit_rows(rows_of("baseball_1987.csv", {"home", "away", "home_wins", "away_wins"}), kNoPrior).terms;
  const std::array leads = {0.0, 1.1438, 0.7047, 1.4754, 1.6196, 1.2813, 1.3271};
  for (std::size_t i = 0; i < leads.size(); ++i)
    check(teams.skills.at(i).estimate - teams.skills[0].estimate, leads[i]);
  check(teams.attacker_edge->estimate, 0.3023);
  check(teams.attacker_edge->std_error, 0.1309);

  const FitTerms brands =
      fit_rows(rows_of("pudding_davidson_1970.csv", {"i", "j", "i_wins", "j_wins", "ties"}), kPlain).terms;
  const std::array worths = {0.1388, 0.1730, 0.1617, 0.1654, 0.1587, 0.2024};
  double total = 0;
  for (const FitTerm& skill : brands.skills) total += std::exp(skill.estimate);
  for (std::size_t i = 0; i < worths.size(); ++i)
    check(std::exp(brands.skills.at(i).estimate) / total, worths[i]);
  check(brands.draw->estimate, -0.2919);
  check(brands.draw->std_error, 0.0825);
}

}  // namespace wargauge::test
