#include <fmt/format.h>

#include "report/forecast_findings.hpp"
#include "sim/block_player.hpp"
#include "tests/experiments/forecast/leagues.hpp"
#include "tests/support/crew.hpp"

namespace wargauge::test {
namespace {

std::string forecast_text(const Rules& rules, std::uint64_t campaigns) {
  std::string text;
  for (const Answer& answer : forecast_in_words(prepare(rules)->shape(), forecast_of(rules, campaigns))) {
    text += answer.conclusion + ' ';
    for (const std::string& evidence : answer.evidence) text += evidence + ' ';
  }
  return text;
}

}  // namespace

TEST_CASE("a forecast gives each place as often as counting every way that the games can go") {
  const std::array<int, 4> points = {1, 2, 0, 1};
  const Rules rules =
      position_from(point_league("players=4 rounds=6"), "player,points\nA,1\nB,2\nC,0\nD,1", 3).rules;

  // Each pair has one game left.
  std::array<std::array<double, 4>, 4> exact{};
  for (unsigned results = 0; results < 64; ++results) {
    std::array<int, 4> last = points;
    unsigned game = 0;
    for (int one = 0; one < 4; ++one) {
      for (int other = 0; other < one; ++other) ++last[(results >> game++ & 1U) != 0 ? one : other];
    }
    for (int seat = 0; seat < 4; ++seat) {
      const auto ahead = std::ranges::count_if(last, [&](int held) { return held > last[seat]; });
      const auto level = std::ranges::count(last, last[seat]);
      for (auto place = ahead; place < ahead + level; ++place)
        exact[seat][place] += 1.0 / 64 / static_cast<double>(level);
    }
  }
  const Forecast forecast = forecast_of(rules, 40'000);
  for (int seat = 0; seat < 4; ++seat) {
    for (int place = 0; place < 4; ++place) check_near(forecast.chances[seat][place], exact[seat][place]);
  }
  CHECK(forecast.order.front() == 1);
  CHECK(forecast.games.size() == 6);
}

TEST_CASE("a forecast from the opening position has the chances of a plain run") {
  const auto [name, table] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"hott", "player,morale,provinces\nA,12,4\nB,12,4\nC,12,4\nD,12,4\nE,12,4\nF,12,4"},
      {"hott/drifters", "player\nA\nB\nC\nD\nE\nF"},
      {"recipe/league",
       "player,points,army\nA,0,1000\nB,0,1000\nC,0,1000\nD,0,1000\nE,0,1000\nF,0,1000\nG,0,1000\nH,0,1000"},
      {"recipe/swiss", ""},
      {"recipe/hex-map", ""},
      {"script", ""},
      {"warmaster", ""},
      {"blood-in-the-sand", ""},
      {"total-war", ""},
  }));
  CAPTURE(name);
  const Rules plain = load_rules(registry(), name);
  const Forecast forecast = forecast_of(table.empty() ? plain : position_from(plain, table, 0).rules, 100);
  const Tally run = play(*prepare(plain), 100);
  for (int seat = 0; seat < plain.players(); ++seat) {
    CHECK_THAT(100 * forecast.wins(seat).value,
               WithinAbs(total(run.of_seat(seat, seat::win_rate).numerator), 1e-3));
    double of_player = 0;
    double of_place = 0;
    for (int other = 0; other < plain.players(); ++other) {
      of_player += forecast.chances[seat][other].value;
      of_place += forecast.chances[other][seat].value;
    }
    CHECK_THAT(of_player, WithinAbs(1, 1e-8));
    CHECK_THAT(of_place, WithinAbs(1, 1e-8));
  }
}

// Whole campaigns are played, and each is forecast from its table after four rounds of seven, on other luck.
TEST_CASE("of the chances that forecasts put near 30%, about 30% come true", "[release]") {
  const Rules rules = load_rules(registry(), "recipe/league", {"custom.prize=150"});
  const std::unique_ptr<const Campaign> whole = prepare(rules);
  BlockPlayer player(*whole, 77);
  struct Band {
    double cases = 0, promised = 0, variance = 0, happened = 0;
  };
  std::array<Band, 5> bands{};  // of 20 points each
  for (std::uint64_t first = 0; first < 640; first += kBlock) {
    player.play_alone(first);
    const History& history = player.history();
    for (int lane = 0; lane < kBlock; ++lane) {
      std::string table = "player,points,army\n";
      for (int seat = 0; seat < 8; ++seat)
        table += fmt::format("P{},{},{}\n", seat, history.holdings(3, seat, lane),
                             history.condition(4, seat, lane));
      const Forecast forecast = forecast_of(position_from(rules, table, 4).rules, 1024, first + lane);
      for (int seat = 0; seat < 8; ++seat) {
        const double chance = forecast.wins(seat).value;
        Band& band = bands[std::min(4, static_cast<int>(5 * chance))];
        band = {band.cases + 1, band.promised + chance, band.variance + chance * (1 - chance),
                band.happened + share_among(history.winners(lane), seat)};
      }
    }
  }
  for (const Band& band : bands)
    CHECK_THAT(band.happened, WithinAbs(band.promised, 3.5 * std::sqrt(band.variance)));
  REQUIRE(bands[1].cases > 300);
  CHECK_THAT(bands[1].happened / bands[1].cases, WithinAbs(0.3, 0.06));
}

TEST_CASE("the game that matters most is that between the two who can win") {
  // Whoever meets A in the last round is level with A, and the other two are far behind.
  const Rules fresh = position_from(point_league("players=4"), "player,points\nA,0\nB,0\nC,0\nD,0", 2).rules;
  const int rival = forecast_of(fresh, 256).games.front().other;
  Rules rules = fresh;
  for (const int seat : {0, rival}) rules.settings[player_key(seat + 1, "start.points")] = {std::int64_t{2}};
  const Forecast forecast = forecast_of(rules, 10'000);
  REQUIRE(forecast.games.size() == 2);
  CHECK_THAT(forecast.games[0].shift, WithinAbs(0.5, 0.001));
  CHECK(forecast.games[1].shift < forecast.shift_margin());
  const std::string name(1, static_cast<char>('A' + rival));
  check_says(forecast_text(rules, 10'000),
             {"The game that matters most is A against " + name + ", in round 3.", "becomes 100% if",
              "are out of the running", "win none of the 10,000 campaigns"});
}

TEST_CASE("no game is said to be coming where opponents are drawn by lot") {
  CHECK(forecast_of(point_league("players=6 rounds=3 pairing.rule=random"), 1000).games.empty());
  CHECK(forecast_of(hott_rules(), 1000).games.empty());
}

TEST_CASE("a forecast says how far the campaign is from over") {
  const auto [lead, campaigns, words] = GENERATE(table<int, std::uint64_t, std::string>({
      {7, 20'000, "It is as good as over: A wins."},
      {7, 5, "too few campaigns"},
      {5, 20'000, "It is all but over: only A has a real hope."},   // B has 1 in 64
      {3, 20'000, "A is very likely to win, but it is not over."},  // 57 in 64
      {2, 20'000, "A is more likely to win than not, but it is not over."},
      {0, 20'000, "no clear favourite. The chances of winning: "},
      {0, 20'000, "Everyone is still in the running."},
  }));
  check_says(forecast_text(position_from(point_league("players=2 rounds=13"),
                                         fmt::format("player,points\nA,{}\nB,0", lead), 7)
                               .rules,
                           campaigns),
             {words});
}

TEST_CASE("a forecast is the same on any threads, and in a crew") {
  const Rules rules = point_league("players=5 attendance.rate=0.9");
  const auto csv = [&](const Execution& execution) {
    const Forecast forecast = forecast_of(rules, 1001, 3, execution);
    return fmt::format("{}{}", forecast_csv(prepare(rules)->shape(), forecast, CsvStyle::comma),
                       forecast.games.at(0).shift);
  };
  const std::string alone = csv({});
  CHECK(csv(5) == alone);
  std::string shared;
  run_in_crew(3, [&](const Execution& execution) { shared = csv(execution); });
  CHECK(shared == alone);
}

}  // namespace wargauge::test
