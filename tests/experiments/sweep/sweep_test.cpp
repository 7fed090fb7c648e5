#include "experiments/sweep/sweep.hpp"

#include <cmath>

#include "analysis/quantity.hpp"
#include "experiments/load_rules.hpp"
#include "tests/support/support.hpp"
#include "tests/support/toy_system.hpp"

namespace wargauge::test {

namespace {

Study study_of(const std::string& rules, const std::string& spans, StudyOptions options) {
  for (const std::string& span : split(spans, ' ')) options.axes.push_back(request_axis("--vary", span));
  return load_study(toys(), rules, options);
}

struct Found {
  std::vector<Point> points;
  SweepDigest digest;
};

Found sweep_all(const Study& study) {
  const Scratch scratch;
  Sweep sweep(toys(), study);
  sweep.open(scratch.path(), {}, false);
  Cluster alone;
  REQUIRE(sweep.play(2, alone, [](Sweep::Progress) { return true; }));
  PendingFiles files{OutputFolder(scratch.path())};
  Found found{{}, write_sweep_files(sweep.pilot().outline, sweep.journal().points(), CsvStyle::comma, files)};
  sweep.journal().points()([&found](const Point& point) { found.points.push_back(point); });
  return found;
}

void check_equals_run(const Study& study, const std::string& rules, const Point& point) {
  Strings settings;
  for (const Value& value : point.values)
    settings.push_back(study.axes[settings.size()].key() + '=' + to_text(value));
  Trial run(toys(), {load_rules(toys(), rules, settings)}, {study.seed, 1});
  run.play(study.effort);
  const Batch& batch = run.variants()[0].batch;
  INFO(describe_point(study, point.number));
  CHECK(point.results.campaigns == run.campaigns());
  const auto same = [](double one, double other) {
    return one == other || (std::isnan(one) && std::isnan(other));
  };
  // A point has the seats that any point has.
  std::vector<std::optional<Estimate>> expected;
  for (const Quantity& quantity : all_quantities(batch.shape()))
    expected.push_back(quantity.in(batch.tally()));
  REQUIRE(point.results.estimates.size() >= expected.size());
  expected.resize(point.results.estimates.size());
  CHECK(std::ranges::equal(numbers_of(point.results.estimates), numbers_of(expected), same));
}

}  // namespace

TEST_CASE("each point equals a plain run of its settings", "[release]") {
  const Effort effort = GENERATE(Effort{3001}, Effort{0, 0.02});
  const Study study = study_of("hott",
                               "morale.failed_attack=-3..0 morale.heavy_from=7..8 battle.momentum=0,0.1 "
                               "players=3..7 break_point.rule player.1.skill=0,0.3",
                               {.design = Design::lhs, .samples = 12, .effort = effort, .seed = 7});
  const Found found = sweep_all(study);
  REQUIRE(found.points.size() == 12);
  for (const Point& point : found.points) check_equals_run(study, "hott", point);
}

TEST_CASE("a sweep that is stopped within a point takes it up where it left off", "[release]") {
  const Effort effort = GENERATE(Effort{2'000'001}, Effort{0, 0.0008});
  const Study study = study_of("toy", "noise=1", {.effort = effort});
  const Scratch scratch;
  Cluster alone;
  std::uint64_t saved = 0;
  for (bool complete = false; !complete;) {
    Sweep sweep(toys(), study);
    sweep.open(scratch.path(), {}, false);
    int looks = 0;
    complete = sweep.play(saved % 3 == 0 ? 1 : 2, alone, [&looks](Sweep::Progress) { return ++looks < 4; });
    for (const auto& [point, campaigns] : sweep.journal().unfinished()) {
      REQUIRE(campaigns >= saved);
      saved = campaigns;
    }
  }
  CHECK(saved > 0);
  Journal::open(scratch.path(kJournalName))->points()([&study](const Point& point) {
    check_equals_run(study, "toy", point);
  });
}

TEST_CASE("a sweep plays on while another program holds its journal") {
  const Study study = study_of("toy", "luck=0..99", {.effort = Effort{10}});
  const Scratch scratch;
  Sweep sweep(toys(), study);
  sweep.open(scratch.path(), {}, false);
  Database reader(scratch.path(kJournalName), false, {});
  reader.execute("BEGIN; SELECT * FROM points");
  Cluster alone;
  double done_while_held = 0;
  CHECK(sweep.play(1, alone, [&](Sweep::Progress now) {
    if (now.held_up) {
      done_while_held = now.done;
      reader.execute("COMMIT");
    }
    return true;
  }));
  CHECK(done_while_held == 100);
  CHECK(reader.whole("SELECT count(*) FROM points") == 100);
}

TEST_CASE("a sweep minds its files' contents and not their dates") {
  const Scratch scratch;
  const std::string table = scratch.write("t.csv", varied_table());
  Identity identity(study_of("hott", "years=1,2", {{"battle.model=table", "battle.table=" + table}}));
  const auto age = [&table](int hours) {
    std::filesystem::last_write_time(table,
                                     std::filesystem::last_write_time(table) - std::chrono::hours(hours));
  };
  age(1);
  CHECK_NOTHROW(identity.check_files());
  scratch.write("t.csv", varied_table() + "\n");
  age(2);
  CHECK_THROWS_WITH(identity.check_files(),
                    table + " was changed during the sweep, which needs it as it was");
  std::filesystem::remove(table);
  CHECK_THROWS_WITH(identity.check_files(),
                    table + " was removed during the sweep, which needs it as it was");
}

TEST_CASE("a sobol sweep finds the indices of Ishigami's function", "[release]") {
  const std::string span = "=-3.141593..3.141593";
  const Found found = sweep_all(study_of("toy", "x1" + span + " x2" + span + " x3" + span,
                                         {.design = Design::sobol, .samples = 2048, .effort = Effort{2}}));
  CHECK(found.points.size() == 2048 * 5);
  const std::array first = {0.3139, 0.4424, 0.0};
  const std::array total = {0.5576, 0.4424, 0.2437};
  for (std::size_t i = 0; i < 3; ++i) {
    const Sensitivity index = found.digest.sensitivity[core::kCount].at(i);
    for (const auto& [share, exact] :
         {std::pair(index.first_order, first[i]), std::pair(index.total, total[i])}) {
      CHECK_THAT(share.value, WithinAbs(exact, 0.015));
      CHECK(share.low <= exact);
      CHECK(share.high >= exact);
      CHECK(share.high - share.low < 0.16);
    }
  }
  CHECK(found.digest.sensitivity[core::rounds].empty());
}

TEST_CASE("sensitivity intervals allow for the points' own errors", "[release]") {
  // Each `luck` has the same true value, so all that it seems to do is noise.
  const Found found =
      sweep_all(study_of("toy", "x2=0..1 luck=0..100", {{"noise=5"}, {}, Design::sobol, 256, Effort{32}}));
  const Sensitivity luck = found.digest.sensitivity[core::kCount].at(1);
  CHECK(luck.total.value > 0.03);
  CHECK(luck.total.low == 0);
}

TEST_CASE("points that cannot be played are skipped and sobol refuses them") {
  const Study study =
      study_of("toy", "x1=0,1,2 rounds=6,7", {{"ceiling=1", "bonus=2"}, {}, {}, {}, Effort{10}});
  const Validation validation = Sweep(toys(), study).validation();
  CHECK(validation.skips.count == 2);
  check_says(validation.notes.at(0), {"bonus is inactive"});
  Strings reasons;
  for (const Point& point : sweep_all(study).points) reasons.push_back(point.skipped);
  CHECK(reasons == Strings{"", "seven is unlucky", "", "seven is unlucky", "x1 is above the ceiling",
                           "x1 is above the ceiling"});

  const auto refused = [](const std::string& spans, Design design) {
    return refusal([&] { Sweep(toys(), study_of("toy", spans, {{"ceiling=1"}, {}, design})); });
  };
  check_says(refused("x1=0..2 x2=0..1", Design::sobol), {"sobol", "above the ceiling", "lhs"});
  check_says(refused("rounds=5..7 x2=0..1", Design::sobol), {"sobol", "unlucky"});
  check_says(refused("x1=2,3", Design::grid), {"no point can be played"});
}

}  // namespace wargauge::test
