#include "experiments/tune/search.hpp"

#include <fmt/format.h>

#include "experiments/load_rules.hpp"
#include "sim/rolls.hpp"
#include "tests/support/support.hpp"
#include "tests/support/toy_system.hpp"

namespace wargauge::test {
namespace {

using Status = Attempt::Status;
using Size = std::pair<int, int>;  // changes, and steps

struct Problem {
  Problem(const std::string& name, const Strings& settings, const Strings& spans, const Strings& wanted)
      : edits(make_edits(load_rules(systems, name, settings), spans)),
        goals(read_goals(systems.make_preparer({})(edits.rules())->shape().measures, wanted)) {}

  static Edits make_edits(const Rules& rules, const Strings& spans) {
    std::vector<Axis> axes;
    for (const std::string& span : spans)
      axes.emplace_back(*rules.schema, request_axis("--vary", span), false);
    return {rules, axes};
  }

  Tuning solve(std::uint64_t campaigns, std::uint64_t seed = 1, int threads = 1) const {
    return tune(systems, edits, goals, {seed, threads, campaigns, changes_within_limit(edits, 99)});
  }

  std::string words(const Tuning& tuning, std::size_t place) const {
    return edit_in_words(edits, tuning.attempts.at(place).edit);
  }

  Registry systems = toys();
  Edits edits;
  std::vector<Goal> goals;
};

std::optional<Size> size_of_best(const Tuning& tuning) {
  if (tuning.winners.empty()) return std::nullopt;
  const Edit& best = tuning.attempts[tuning.winners.front()].edit;
  return Size(best.moves.size(), best.steps);
}

// Over every three whole numbers from -2 to 2.
std::optional<Size> smallest_where(const std::array<int, 3>& start,
                                   const std::function<bool(int, int, int)>& meets) {
  std::optional<Size> smallest;
  for (int point = 0; point < 125; ++point) {
    const std::array at = {point % 5 - 2, point / 5 % 5 - 2, point / 25 - 2};
    Size size;
    for (int i = 0; i < 3; ++i)
      size = {size.first + (at[i] != start[i] ? 1 : 0), size.second + std::abs(at[i] - start[i])};
    if (meets(at[0], at[1], at[2]) && (!smallest || size < *smallest)) smallest = size;
  }
  return smallest;
}

}  // namespace

TEST_CASE("tune finds as small an edit as brute force on an exact function", "[release]") {
  DiceStream dice({2026});
  std::map<int, int> seen;  // problems, by the changes that they need
  for (int problem = 0; problem < 60; ++problem) {
    const std::array start = {pick(dice, 5) - 2, pick(dice, 5) - 2, pick(dice, 5) - 2};
    const double low = pick(dice, 24) / 2.0 - 3.25;
    const double high = low + 0.5;
    const auto within = [&](double slack) {
      return smallest_where(start, [&](int x1, int x2, int x3) {
        return ishigami(x1, x2, x3) > low - slack && ishigami(x1, x2, x3) < high + slack;
      });
    };
    if (within(0.03) != within(-0.03)) continue;  // too close to call
    const Problem toy("toy",
                      {"noise=0.4", fmt::format("x1={}", start[0]), fmt::format("x2={}", start[1]),
                       fmt::format("x3={}", start[2])},
                      {"x1=-2..2:1", "x2=2,-1,0,1,-2", "x3=-2..2:1"},
                      {fmt::format("own>={}", low), fmt::format("own<={}", high)});
    INFO(problem);
    CHECK(size_of_best(toy.solve(2048, problem)) == within(0));
    ++seen[within(0) ? within(0)->first : -1];
  }
  for (const int changes : {-1, 0, 1, 2, 3}) CHECK(seen[changes] > 0);
}

TEST_CASE("tune agrees with playing every HOTT setting in full", "[release]") {
  const Problem hott(
      "hott", {},
      {"morale.failed_attack=-4..0", "morale.general_destroyed=-4..0", "morale.crushing_casualties=-5..-1"},
      {"one_defeat_brittle_rate<=0.03", "top_after_opening_win-top_after_opening_loss>=0.16"});
  const Preparer prepare = hott.systems.make_preparer({});
  const std::optional<Size> smallest = smallest_where({0, 0, 0}, [&](int attack, int general, int crushing) {
    const Tally tally =
        play(*prepare(hott_rules(fmt::format(
                 "morale.failed_attack={} morale.general_destroyed={} morale.crushing_casualties={}",
                 attack - 2, general - 2, crushing - 3))),
             20'000);
    return std::ranges::all_of(hott.goals,
                               [&tally](const Goal& goal) { return goal.is_met(goal.quantity.in(tally)); });
  });
  REQUIRE(smallest);
  CHECK(smallest->first > 1);
  CHECK(size_of_best(hott.solve(20'000)) == smallest);
}

TEST_CASE("the last edit of three among eight parameters is found for under 5% of the grid", "[release]") {
  std::string code = "code=measures = { { key = 'sum' } } parameters = {";
  Strings spans;
  for (const char key : std::string("abcdefgh")) {
    code += fmt::format("{{ key = '{}', default = 0 }},", key);
    spans.push_back(fmt::format("{}=0..2", key));
  }
  code +=
      "} function play(c) local p = c.params c:measure('sum', p.f + p.g + p.h + math.random()) c:end_round { "
      "holdings = { 1, 1 } } end";
  const Problem sum("script", {code, "players=2"}, spans, {"sum>=6"});
  const Tuning tuning = sum.solve(1024, 1, 2);
  CHECK(size_of_best(tuning) == Size(3, 6));
  CHECK(tuning.campaigns_played < 0.05 * 6561 * 1024);
  CHECK(tuning.attempts[1].campaigns == 256);
}

TEST_CASE("a goal that the rules only just miss is hardly ever called met", "[release]") {
  const Problem coin("toy", {"edge=0.2"}, {"edge=0.499"}, {"attacker_win_rate>=0.5"});
  int called_met = 0;
  for (int seed = 0; seed < 1200; seed += 2) called_met += coin.solve(256, seed).winners.empty() ? 0 : 1;
  CHECK(called_met <= 2);  // one look in 50 meets it by luck, which would be 12
}

TEST_CASE("runners-up are other ways, and edits that cannot be played are skipped") {
  // The toy's measure is sin(x1) + 7 sin(x2)^2, and 1 more when glad.
  const Problem toy("toy", {"ceiling=1.5"}, {"bonus=2", "x1=0..2:1", "mood", "x2=0..2:1", "rounds=7"},
                    {"own>0.5"});
  const Tuning tuning = toy.solve(256);
  Strings winners;
  for (const std::size_t place : tuning.winners) {
    winners.push_back(toy.words(tuning, place));
    CHECK(tuning.attempts[place].seed == 2);
  }
  CHECK(winners == Strings{"x2 from 0.0 to 1.0", R"(mood from "glum" to "glad")", "x1 from 0.0 to 1.0"});
  CHECK(tuning.attempts[1].status == Status::skipped);
  check_says(tuning.attempts[1].obstacle, {"bonus", "mood"});
  CHECK(std::ranges::count(tuning.attempts, "seven is unlucky", &Attempt::obstacle) == 1);
}

TEST_CASE("when nothing meets the goals, the nearest misses leave out changes that do nothing") {
  const Problem toy("toy", {}, {"x1=0..2:1", "x2=0..2:1", "luck=0..3"}, {"own>=9"});
  const Tuning tuning = toy.solve(256);
  CHECK(tuning.winners.empty());
  CHECK(tuning.attempts.size() == 36);
  CHECK(toy.words(tuning, tuning.misses.at(0)) == "x1 from 0.0 to 2.0 and x2 from 0.0 to 2.0");
  for (const std::size_t place : tuning.misses)
    CHECK(toy.words(tuning, place).find("luck") == std::string::npos);
}

TEST_CASE("steps are counted from the present value, even one that is not among those to try") {
  const Problem toy("toy", {"x1=0.5"}, {"x1=2,-1,0,1"}, {});
  std::vector<std::pair<double, int>> steps;
  for (const Edit& edit : toy.edits.list(1))
    steps.emplace_back(*to_number(toy.edits.value_of(edit.moves[0])), edit.steps);
  CHECK(steps == decltype(steps){{0, 1}, {1, 1}, {2, 2}, {-1, 2}});
}

TEST_CASE("a search too large to finish is cut to fewer changes") {
  const Problem toy("toy", {}, {"x1=-4..4:0.02", "x2=-4..4:0.02", "x3=-4..4:0.02"}, {});
  CHECK(toy.edits.count(2) == 3 * 400 * 400);
  CHECK(changes_within_limit(toy.edits, 3) == 2);
  CHECK(changes_within_limit(toy.edits, 1) == 1);
}

}  // namespace wargauge::test
