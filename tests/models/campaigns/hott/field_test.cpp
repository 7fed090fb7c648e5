// Campaigns under the field model. The battles themselves are tested in tests/models/battle/field/.
#include <fmt/format.h>

#include <cmath>
#include <regex>

#include "experiments/load_rules.hpp"
#include "experiments/trial.hpp"
#include "models/campaigns/hott/field/tables.hpp"
#include "sim/mix.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

Rules field_rules(const std::string& settings) { return hott_rules("battle.model=field " + settings); }

std::unique_ptr<const Campaign> prepare_under(const Rules& rules, std::uint64_t seed) {
  return registry().make_preparer({seed})(rules);
}

// Of the battles that were sampled, taken as exact: attacker's wins, defender's wins and draws.
std::array<double, 3> chances_in_sample(const Rules& rules, int attacker, int defender, int kind = 0) {
  const hott::BattleCache cache({});
  const hott::FieldTables tables(hott::read_config(rules), cache);
  std::array<double, 3> chances{};
  for (const battle::Outcome& outcome :
       tables.sample->outcomes({12, 12}, tables.setup.match_up(attacker, defender, kind)))
    chances[static_cast<int>(outcome.winner)] += outcome.chance;
  return chances;
}

// The sampled battles, as a designer's own table.
std::string table_of(const Rules& rules) {
  const hott::BattleCache cache({});
  const hott::FieldTables tables(hott::read_config(rules), cache);
  const std::array winners = {"attacker", "defender", "draw"};
  const std::array generals = {"safe", "lost", "destroyed"};
  std::string text =
      "attacker_break,defender_break,weight,winner,stronghold,attacker_destroyed,attacker_lost,attacker_"
      "general,defender_destroyed,defender_lost,defender_general\n";
  for (int pair = 0; pair < 11 * 11; ++pair) {
    const battle::BreakPoints breaks{2 + pair / 11, 2 + pair % 11};
    for (const battle::Outcome& outcome : tables.sample->outcomes(breaks)) {
      text += fmt::format("{},{},{},{},{}", breaks.attacker, breaks.defender, outcome.chance,
                          winners[static_cast<int>(outcome.winner)],
                          outcome.stronghold_captured ? "captured" : "held");
      for (const battle::Losses& losses : {outcome.attacker, outcome.defender})
        text += fmt::format(",{},{},{}", losses.destroyed, losses.lost,
                            generals[static_cast<int>(losses.general)]);
      text += '\n';
    }
  }
  return text;
}

// With an error bar for the campaigns' luck alone.
Estimate given_the_battles(const Campaign& campaign, const Tally& tally, int measure) {
  Ratio ratio = tally.measure(measure);
  ratio.sampled_battles = 0;
  return *estimate(ratio, campaign.shape().measures[measure].kind);
}

void check_attacker_wins(const Rules& rules, double exact) {
  const auto campaign = prepare(rules);
  check_near(given_the_battles(*campaign, play(*campaign, 64'000), core::attacker_win_rate), exact);
}

const std::string kOneBattle = "players=2 years=1 carry_over=false battle.samples=1 ";

}  // namespace

TEST_CASE("field campaigns agree with the table model, given the same battles", "[release]") {
  const Scratch scratch;
  const std::string settings =
      GENERATE("morale.bands_count=all_losses", "break_point.rule=compared player.1.skill=0.7");
  scratch.write("table.csv", table_of(field_rules("battle.samples=8192")));
  const auto field = prepare(field_rules("battle.samples=8192 " + settings));
  const auto table =
      prepare(hott_rules("battle.model=table battle.table=" + scratch.path("table.csv") + " " + settings));
  const Tally drawn = play(*field, 50'000);
  const Tally looked_up = play(*table, 50'000, 2);
  for (int measure = 0; measure < std::ssize(field->shape().measures); ++measure) {
    INFO(settings << ": " << field->shape().measures[measure].key);
    const Estimate one = given_the_battles(*field, drawn, measure);
    const Estimate other = given_the_battles(*table, looked_up, measure);
    CHECK_THAT(
        one.value,
        WithinAbs(other.value, 4.5 * std::hypot(one.interval->std_error, other.interval->std_error) + 1e-12));
  }
}

TEST_CASE("each player fights with its own army, and skill multiplies its odds", "[release]") {
  const std::string armies = kOneBattle + "player.1.army=hoplites player.2.army=wood-elves battle.bounds=12 ";
  const auto first = chances_in_sample(field_rules(armies), 0, 1);
  const auto second = chances_in_sample(field_rules(armies), 1, 0);
  REQUIRE(first[2] > 0.1);  // draws, which skill must leave alone
  const double skill = GENERATE(0.0, 1.0);
  const auto wins = [](const std::array<double, 3>& chances, double gap) {
    return (1 - chances[2]) / (1 + chances[1] / chances[0] * std::exp(-gap));
  };
  const auto campaign = prepare(field_rules(armies + fmt::format("player.1.skill={}", skill)));
  const Tally tally = play(*campaign, 64'000);
  // Each set of 32 battles has odds of its own, so skill does not quite commute with pooling them.
  CHECK_THAT(given_the_battles(*campaign, tally, core::attacker_win_rate).value,
             WithinAbs((wins(first, skill) + wins(second, -skill)) / 2, 0.01));
  CHECK_THAT(given_the_battles(*campaign, tally, core::draw_rate).value,
             WithinAbs((first[2] + second[2]) / 2, 0.006));
}

TEST_CASE("a battle is fought on the ground of the province that the attacker names", "[release]") {
  const std::string settings = kOneBattle +
                               "seasons_per_year=1 pairing=rotation battle.bounds=10 "
                               "battle.army=horse-archers provinces.terrain=plain,fens,fens,fens";
  const double on_plain = chances_in_sample(field_rules(settings), 0, 1, 1)[0];
  const double in_fens = chances_in_sample(field_rules(settings), 0, 1, 2)[0];
  REQUIRE(on_plain > in_fens + 0.08);
  check_attacker_wins(field_rules(settings + " provinces.choice=random"), 0.25 * on_plain + 0.75 * in_fens);
  check_attacker_wins(field_rules(settings + " provinces.choice=best_odds"), on_plain);
  check_attacker_wins(field_rules(settings + " player.1.provinces.choice=random"),
                      0.625 * on_plain + 0.375 * in_fens);
  check_attacker_wins(with_mix(field_rules(settings + " provinces.choice=random"),
                               {{{{"provinces.choice", "best_odds"}}, 2}, {{}, 1}}),
                      0.75 * on_plain + 0.25 * in_fens);
}

TEST_CASE("provinces keep their terrain as they change hands") {
  const std::string towns = GENERATE("", " house.built_up_area=true provinces.revolt=true");
  const std::string diary =
      prepare(field_rules("battle.samples=1 provinces.terrain=forest,steppe player.1.terrain=coast" + towns))
          ->narrate(1, 5);
  const std::regex holding(R"((\d+) (forest|steppe|coast))");
  int seasons = 0;
  for (const std::string& line : split(diary, '\n')) {
    if (!line.starts_with("  Provinces:")) continue;
    std::map<std::string, int> held;
    for (std::sregex_iterator next(line.begin(), line.end(), holding), end; next != end; ++next)
      held[(*next)[2]] += std::stoi((*next)[1]);
    CHECK(held == std::map<std::string, int>{{"coast", 4}, {"forest", 10}, {"steppe", 10}});
    ++seasons;
  }
  CHECK(seasons == 6);
}

TEST_CASE("intervals under the field model cover the truth, which the campaigns' own luck would not",
          "[release]") {
  // The truth is taken to be the mean of all the runs, each of which has battles of its own.
  constexpr int kSeeds = 100;
  const Rules rules = field_rules("battle.samples=1 battle.bounds=24");
  const std::array<std::string, 3> keys = {"attacker_win_rate", "one_defeat_brittle_rate",
                                           "mean_break_point"};
  std::array<std::vector<Estimate>, 3> whole;
  std::array<std::vector<Estimate>, 3> partial;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    const auto campaign = prepare_under(rules, seed);
    const Tally tally = play(*campaign, 4096, seed);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const int measure = measure_index(campaign->shape(), keys[i]);
      whole[i].push_back(*estimate(tally.measure(measure), campaign->shape().measures[measure].kind));
      partial[i].push_back(given_the_battles(*campaign, tally, measure));
    }
  }
  const auto covering = [](const std::vector<Estimate>& runs) {
    double truth = 0;
    for (const Estimate& run : runs) truth += run.value / kSeeds;
    return std::ranges::count_if(runs, [truth](const Estimate& run) {
      return run.interval->low <= truth && truth <= run.interval->high;
    });
  };
  for (std::size_t i = 0; i < keys.size(); ++i) {
    INFO(keys[i]);
    CHECK(covering(whole[i]) >= 89);
    CHECK(covering(partial[i]) <= 50);
  }
}

TEST_CASE("a precision is reached by playing more field battles") {
  Trial trial(registry(), {field_rules("battle.samples=1")}, {1, 1, false});
  trial.play({.precision = 0.02});
  const Batch& batch = trial.variants().front().batch;
  CHECK(batch.shape().sampled_battles > 1024);
  CHECK(estimate(batch.tally().measure(core::attacker_win_rate), MeasureKind::rate)->half_width() <= 0.02);
}

TEST_CASE("an illegal army or unknown terrain is refused where it is set") {
  check_says(refusal([] {
               load_rules(registry(), "hott/field", {"player.2.army=hero general, 3 heroes, 4 spears"});
             }),
             {"player.2.army", "at most 12 AP", "spends 16"});
  check_says(refusal([] { field_rules("battle.army=elves"); }), {"battle.army", "wood-elves"});
  check_says(refusal([] { field_rules("provinces.terrain=forest,moon"); }),
             {"provinces.terrain", "moon", "steppe"});
}

TEST_CASE("each topic of battle is answered, and its charts name columns that it has", "[release]") {
  const CampaignSystem& system = *registry().find("hott");
  const Rules rules = field_rules("battle.samples=1 battle.bounds=4");
  Strings subjects = {""};
  for (const BattleTopic& topic : system.battle_topics()) subjects.push_back(topic.name);
  REQUIRE(subjects == Strings{"", "narrate", "worth", "house", "facts"});
  Strings titles;
  for (const std::string& subject : subjects) {
    const BattleReport report = system.report_battles(rules, {.subject = subject});
    CHECK(report.hint.empty() != subject.empty());
    for (const Sheet& sheet : report.sheets) {
      for (const SheetChart& chart : sheet.charts) {
        titles.push_back(chart.title);
        Strings named = chart.x.columns;
        named.push_back(chart.value);
        if (!chart.std_error.empty()) named.push_back(chart.std_error);
        if (chart.rows) named.push_back(chart.rows->columns.front());
        if (chart.only) named.push_back(chart.only->key);
        for (const std::string& column : named) CHECK(std::ranges::count(sheet.columns, column) == 1);
      }
    }
  }
  CHECK(titles == Strings{"By break point", "By army on arable ground", "By the book", "With house rules",
                          "By house rule"});
  CHECK(system.report_battles(rules, {.topic = BattleQuery::Topic::story}).text ==
        system.report_battles(rules, {.subject = "narrate"}).text);
  CHECK(system.report_battles(hott_rules(), {.subject = "facts"}).text == field::built_in_facts());
}

}  // namespace wargauge::test
