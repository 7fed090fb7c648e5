#include "experiments/sweep/study.hpp"

#include "experiments/load_rules.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

constexpr const char* kStudy = R"(extends = "hott/gentle"
years = 2
[sweep]
design = "LHS"
points = 40
campaigns = 1e4
seed = 9
measures = ["spiral_rate"]
[vary]
winter.flat = "0..4"
"battle.momentum" = "0..0.2"
players = [3, 8]
)";

Strings spans(const Study& study) {
  Strings all;
  for (const Axis& axis : study.axes) all.push_back(axis.key() + '=' + axis.span());
  return all;
}

}  // namespace

TEST_CASE("a study is a rule file with a sweep in it") {
  const Scratch scratch;
  const Study study = load_study(registry(), scratch.write("night.toml", kStudy), {});
  CHECK(spans(study) == Strings{"winter.flat=0..4", "battle.momentum=0..0.2", "players=3,8"});
  CHECK(study.rules.value("morale.loss_scale") == Value(0.5));
  CHECK(study.rules.value("years") == Value(std::int64_t{2}));
  CHECK(study.design == Design::lhs);
  CHECK(study.layout.points() == 40);
  CHECK(study.effort.campaigns == 10'000);
  CHECK(study.seed == 9);
  CHECK(study.shown == Strings{"spiral_rate"});
  check_says(refusal([&] { load_rules(registry(), scratch.path("night.toml")); }),
             {"night.toml:4", "wargauge sweep"});
}

TEST_CASE("options override a study") {
  const Scratch scratch;
  const StudyOptions options{
      {"battle.momentum=0"},
      {request_axis("--vary", "years=1,2"), request_axis("--vary", "winter.flat=1..3")},
      Design::grid,
      std::nullopt,
      Effort{5},
      2};
  const Study study = load_study(registry(), scratch.write("night.toml", kStudy), options);
  CHECK(spans(study) == Strings{"winter.flat=1..3", "players=3,8", "years=1,2"});
  CHECK(study.layout.points() == 12);
  CHECK(study.effort.campaigns == 5);
  CHECK(study.seed == 2);
}

TEST_CASE("a study can fix a key that the study it extends varies") {
  const Scratch scratch;
  scratch.write("night.toml", kStudy);
  const Study study =
      load_study(registry(), scratch.write("ours.toml", "extends = \"night.toml\"\nplayers = 5"), {});
  CHECK(spans(study) == Strings{"winter.flat=0..4", "battle.momentum=0..0.2"});
  CHECK(study.rules.value("players") == Value(std::int64_t{5}));
}

TEST_CASE("a study's mistakes are reported together with their lines") {
  const Scratch scratch;
  const std::string path = scratch.write("bad.toml",
                                         "extends = \"hott\"\nyeras = 2\n[sweep]\ndesign = \"random\"\npoint "
                                         "= 3\n[vary]\nplayers = \"1..4\"\nyears = []\n");
  check_says(
      refusal([&] { load_study(registry(), path, {}); }),
      {"bad.toml:2", "bad.toml:4", "bad.toml:5", "sweep.points", "bad.toml:7", "from 2 to 16", "bad.toml:8"});
}

}  // namespace wargauge::test
