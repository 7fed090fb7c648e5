#include <cmath>
#include <cstdlib>
#include <map>

#include "io/csv_reader.hpp"
#include "models/campaigns/hott/packing.hpp"
#include "models/campaigns/hott/play.hpp"
#include "tests/reference/plain_hott.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

void check_agree(const Ratio& one, const Ratio& other) {
  const auto first = estimate(one, MeasureKind::mean);
  const auto second = estimate(other, MeasureKind::mean);
  REQUIRE(first.has_value() == second.has_value());
  if (!first) return;
  // The plain sample is the smaller, and may miss a rare event altogether.
  const double scaled_error = first->interval->std_error * std::sqrt(static_cast<double>(one.campaigns) /
                                                                     static_cast<double>(other.campaigns));
  const double error =
      std::hypot(first->interval->std_error, std::max(second->interval->std_error, scaled_error));
  CHECK_THAT(first->value, WithinAbs(second->value, 4.5 * error + 1e-12));
}

void check_agree(const Shape& shape, const Tally& one, const Tally& other) {
  for (int measure = 0; measure < std::ssize(shape.measures); ++measure) {
    INFO(shape.measures[measure].key);
    check_agree(one.measure(measure), other.measure(measure));
  }
  check_agree(one.common(common::quit_rate), other.common(common::quit_rate));
  for (int player = 0; player < shape.player_count(); ++player) {
    for (const seat::Index measure : {seat::top_rate, seat::elimination_rate, seat::final_holdings}) {
      INFO("seat " << player + 1 << ", measure " << measure);
      check_agree(one.of_seat(player, measure), other.of_seat(player, measure));
    }
  }
}

using LineUp = std::vector<int>;

// Shows `look` each campaign's line-up, as attackers then their defenders, after each season.
void watch(const std::string& settings, int blocks,
           const std::function<void(const hott::Season&, int, const LineUp&)>& look) {
  struct Watcher final : hott::Observer {
    void after_battles(const hott::Season& season) override {
      REQUIRE(consistent(season));
      const int battles = season.config.battles_per_season();
      for (int lane = 0; lane < kBlock; ++lane) {
        LineUp seats(2 * battles);
        for (int battle = 0; battle < battles; ++battle) {
          seats[battle] = hott::card::Seat::of(season.cards[battle][lane]);
          seats[battles + battle] = hott::card::Seat::of(season.cards[season.defender_place(battle)][lane]);
        }
        look(season, lane, seats);
      }
    }
    void after_winter(const hott::Season& season) override { REQUIRE(consistent(season)); }
    std::function<void(const hott::Season&, int, const LineUp&)> look;
  } watcher;
  watcher.look = look;
  const hott::Config config = hott::read_config(hott_rules(settings));
  const hott::BattleCache cache({});
  const hott::Tables tables(config, cache);
  hott::LaneWorker worker(config, tables, &watcher);
  History history(config.players, config.rounds());
  Scores scores({hott::mean_break_point + 1, config.players});
  for (std::uint64_t block = 0; block < blocks; ++block) worker.play({1, block * kBlock}, history, scores);
}

template <class Key>
void check_even(const std::map<Key, int>& counts, std::size_t kinds) {
  REQUIRE(counts.size() == kinds);
  double total = 0;
  for (const auto& [key, count] : counts) total += count;
  const double expected = total / static_cast<double>(kinds);
  double chi_squared = 0;
  for (const auto& [key, count] : counts) chi_squared += (count - expected) * (count - expected) / expected;
  CHECK(chi_squared < static_cast<double>(kinds) + 5 * std::sqrt(2.0 * static_cast<double>(kinds)));
}

}  // namespace

TEST_CASE("lane play agrees with the plain simulator", "[release]") {
  std::string settings = GENERATE(
      "years=3", "carry_over=false players=3", "break_point.rule=compared players=8",
      "players=2 years=8 provinces.start=1", "players=16 years=2 targeting=richest",
      "players=13 years=2 provinces.start=1 targeting=best_odds",
      "players=5 pairing=rotation seasons_per_year=4 targeting=weakest player.1.skill=1",
      "players=10 years=2 pairing=rotation seasons_per_year=3 targeting=richest",
      "provinces.start=2 targeting=best_odds player.1.skill=0.8 player.2.skill=-0.8 "
      "player.3.targeting=richest player.4.targeting=random player.5.targeting=weakest",
      "morale.max=24 morale.start=20 morale.min=1 morale.loss_scale=1.7 morale.victory=5 winter.flat=-2 "
      "winter.per_province=2 measure.brittle=9",
      "morale.light_from=3 morale.heavy_from=6 morale.crushing_from=9 morale.nothing_to_cede=-7 "
      "provinces.start=1 measure.spiral=2",
      "battle.attacker_edge=-1.5 battle.stronghold_risk=0.02 battle.general_risk=0.3 morale.general_lost=-4 "
      "provinces.start=0",
      "break_point.rule=compared break_point.higher=16 break_point.level=10 break_point.level_low=3 "
      "break_point.far_lower_at=0.75",
      "players=7 battle.model=table morale.bands_count=all_losses player.2.skill=1 targeting=best_odds",
      "players=4 battle.model=table years=5",
      "player.1.targeting=best_odds player.1.targeting_ties=richest player.2.targeting_ties=strongest "
      "player.3.targeting=richest player.3.targeting_ties=weakest player.4.targeting_ties=poorest "
      "provinces.start=2");
  INFO(settings);
  const Scratch scratch;
  if (settings.find("=table") != std::string::npos) {
    settings += " battle.table=" + scratch.write("table.csv", varied_table());
  }
  const Rules rules = hott_rules(settings);
  const auto campaign = prepare(rules);
  check_agree(campaign->shape(), play(*campaign, 400'000), reference::PlainHott(rules).play(50'000));
}

TEST_CASE("lane play agrees with the plain simulator from a position, with absence and with doubt",
          "[release]") {
  std::string settings = GENERATE(
      "players=5 start.round=3 player.1.start.provinces=9 player.2.start.provinces=0 player.2.start.morale=2 "
      "player.3.start.morale=7 targeting=best_odds",
      "pairing=rotation seasons_per_year=4 years=2 start.round=2 targeting=weakest player.1.start.morale=5 "
      "player.2.start.provinces=1 player.3.skill=1",
      "carry_over=false break_point.rule=compared players=4 player.1.start.morale=3 player.2.start.morale=9",
      "players=7 attendance.rate=0.7 player.1.attendance=0.2 attendance.quit_rate=0.05 "
      "attendance.quit_per_loss=0.2",
      "players=5 attendance.absent=forfeit attendance.rate=0.8 attendance.quit_per_loss=0.25 "
      "provinces.start=1 "
      "start.round=1 player.1.start.losing_run=2 player.2.start.left=true",
      "players=4 battle.model=table attendance.absent=forfeit attendance.rate=0.6 "
      "attendance.quit_per_loss=0.2",
      "attendance.absent=stand_in attendance.stand_in_skill=-1 attendance.rate=0.7 "
      "attendance.quit_per_loss=0.1 "
      "player.1.skill=1 player.2.skill_doubt=1",
      // Only missed games bring some of these morales together.
      "players=2 morale.victory=1 morale.light_casualties=-4 morale.heavy_casualties=-4 "
      "winter.per_province=0 "
      "attendance.rate=0.6 attendance.absent=forfeit",
      "players=16 years=2 player.16.attendance=0.3 attendance.absent=forfeit",
      "players=3 battle.model=table player.1.skill_doubt=1.5 player.2.skill_doubt=0.5 player.2.skill=0.5");
  INFO(settings);
  const Scratch scratch;
  if (settings.find("=table") != std::string::npos)
    settings += " battle.table=" + scratch.write("table.csv", varied_table());
  const Rules rules = hott_rules(settings);
  const auto campaign = prepare(rules);
  check_agree(campaign->shape(), play(*campaign, 200'000), reference::PlainHott(rules).play(50'000));
}

TEST_CASE("lane play agrees with the plain simulator when players draw from a mix", "[release]") {
  const Rules rules = with_mix(hott_rules("players=5 provinces.start=1 player.1.targeting=best_odds"),
                               {{{{"targeting", "weakest"}}, 1}, {{{"targeting_ties", "poorest"}}, 3}});
  const auto campaign = prepare(rules);
  check_agree(campaign->shape(), play(*campaign, 400'000), reference::PlainHott(rules).play(50'000));
}

TEST_CASE("every line-up of six is equally likely") {
  std::map<LineUp, int> counts;
  watch("years=1", 250,
        [&](const hott::Season& /*season*/, int /*lane*/, const LineUp& seats) { ++counts[seats]; });
  check_even(counts, 720);
}

TEST_CASE("every seat of a large group is equally likely in every place") {
  const int players = GENERATE(8, 10, 12, 14, 16);
  std::map<std::pair<int, int>, int> counts;
  watch("years=1 players=" + std::to_string(players), 40,
        [&](const hott::Season& /*season*/, int /*lane*/, const LineUp& seats) {
          for (int place = 0; place < players; ++place) ++counts[{place, seats[place]}];
        });
  check_even(counts, players * players);
}

TEST_CASE("equal players who all pick the weakest are paired as if at random") {
  const auto weakest = prepare(hott_rules("targeting=weakest"));
  check_agree(weakest->shape(), play(*weakest, 500'000, 1), play(*prepare(hott_rules()), 500'000, 2));
}

TEST_CASE("each attacker takes the best defender still free") {
  const bool richest = GENERATE(false, true);
  std::array<std::array<int, 8>, kBlock> provinces{};
  int worse_picks = 0;
  watch(richest ? "players=8 targeting=richest" : "players=8 targeting=weakest", 5,
        [&](const hott::Season& season, int lane, const LineUp& seats) {
          const auto appeal = [&](int place) {
            return richest ? provinces[lane][seats[place]]
                           : -hott::card::Morale::of(season.cards[place][lane]);
          };
          for (int place = 4; season.round > 0 && place < 7; ++place) {
            worse_picks += appeal(place) < appeal(place + 1) ? 1 : 0;
          }
          for (int seat = 0; seat < 8; ++seat) provinces[lane][seat] = season.provinces[seat][lane];
        });
  CHECK(worse_picks == 0);
}

TEST_CASE("a rotation keeps its attackers for a year and moves the defenders along") {
  std::array<LineUp, kBlock> last;
  int new_years_unchanged = 0;
  watch("pairing=rotation seasons_per_year=4 years=2", 1,
        [&](const hott::Season& season, int lane, const LineUp& seats) {
          if (season.round > 0) std::rotate(last[lane].begin() + 3, last[lane].begin() + 4, last[lane].end());
          if (season.round % 4 != 0) REQUIRE(seats == last[lane]);
          if (season.round == 4 && seats == last[lane]) ++new_years_unchanged;
          last[lane] = seats;
        });
  CHECK(new_years_unchanged < 3);
}

TEST_CASE("dealing by dice is dealing by cards") {
  CHECK(play(*prepare(hott_rules("pairing=dice")), 1000) == play(*prepare(hott_rules()), 1000));
}

TEST_CASE("a better chance never turns the same draw into a loss") {
  const auto attackers_won = [](const std::string& edge) {
    std::vector<bool> won;
    watch("years=1 seasons_per_year=1 battle.attacker_edge=" + edge, 50,
          [&](const hott::Season& season, int lane, const LineUp& seats) {
            won.push_back(season.provinces[seats[0]][lane] == 5);
          });
    return won;
  };
  const std::vector<bool> before = attackers_won("0");
  const std::vector<bool> after = attackers_won("0.1");
  CHECK(before != after);
  CHECK(std::ranges::equal(before, after, std::less_equal()));
}

TEST_CASE("a campaign is stopped at 1000 seasons and counted", "[release]") {
  const auto rate = [](const std::string& years) {
    return estimate(play(*prepare(hott_rules("years=" + years)), 10).measure(core::cut_short_rate),
                    MeasureKind::rate)
        ->value;
  };
  CHECK(rate("500") == 0);
  CHECK(rate("501") == 1);
  const Rules longest = hott_rules(
      "years=1000 players=16 provinces.start=100 winter.per_province=24 morale.max=24 morale.min=20 "
      "morale.start=24");
  const auto campaign = prepare(longest);
  check_agree(campaign->shape(), play(*campaign, 1024), reference::PlainHott(longest).play(256));
}

TEST_CASE("results match a file of expected ones", "[.][yardstick]") {
  const char* path = std::getenv("WARGAUGE_EXPECTED");
  REQUIRE(path != nullptr);
  std::map<std::string, Tally> tallies;
  const auto usual = prepare(hott_rules());
  read_csv(path, {{"settings", "metric", "estimate", "std_error"}}, [&](CsvRow& row) {
    const std::string settings(row.text(0) == "defaults" ? "" : row.text(0));
    if (!tallies.contains(settings)) {
      tallies.emplace(settings, play(*prepare(hott_rules(settings)), 8'000'000, 1, 2));
    }
    INFO(settings << ' ' << row.text(1));
    const Estimate found =
        *estimate(tallies.at(settings).measure(measure_index(usual->shape(), std::string(row.text(1)))),
                  MeasureKind::mean);
    CHECK_THAT(found.value,
               WithinAbs(row.number(2), 4 * std::hypot(found.interval->std_error, row.number(3)) + 5e-7));
  });
  CHECK(tallies.size() > 1);
}

}  // namespace wargauge::test
