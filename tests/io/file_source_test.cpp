#include <set>

#include "io/file_source.hpp"

#include "experiments/load_rules.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("files in memory are found by any spelling of their path, within the limit") {
  const FileSource files =
      files_in_memory({{"club/map.toml", "land"}, {"large", std::string((1U << 20U) + 1, 'x')}});
  CHECK(files("club/old/../map.toml", 1)->bytes() == "land");
  CHECK(files(std::filesystem::absolute("club/map.toml"), 1)->bytes() == "land");
  CHECK(files("map.toml", 1)->is_absent);
  check_says(refusal([&] { files("map.toml", 1)->bytes(); }),
             {"cannot read map.toml", "not among the files"});
  check_says(refusal([&] { files("large", 1)->bytes(); }), {"over the limit of 1 MB"});
  CHECK(files("large", 2)->contents.has_value());
}

TEST_CASE("rules keep the files that they were loaded with") {
  const Scratch scratch;
  const auto write_odds = [&scratch](const std::string& winner) {
    scratch.write("odds.csv",
                  "attacker_break,defender_break,weight,winner,attacker_destroyed,defender_destroyed,"
                  "attacker_general,defender_general,stronghold\n12,12,1," +
                      winner + ",0,0,safe,safe,held\n");
  };
  const auto attacker_wins = [](const Rules& rules) {
    return estimate(play(*prepare(rules), 64).measure(core::attacker_win_rate), MeasureKind::rate)->value;
  };
  const std::string file = scratch.write(
      "club.toml", "extends = 'hott'\nmorale.min = 12\nbattle = { model = 'table', table = 'odds.csv' }");
  write_odds("attacker");
  const Rules before = load_rules(registry(), file);
  write_odds("defender");
  const Rules after = load_rules(registry(), file);
  std::filesystem::remove(scratch.path("odds.csv"));
  CHECK(attacker_wins(before) == 1);
  CHECK(attacker_wins(after) == 0);
  check_says(refusal([&] { prepare(load_rules(registry(), file)); }), {"cannot read", "odds.csv"});
}

TEST_CASE("each mistake in a rule file has its key and its place") {
  Registry systems = registry();
  systems.files = files_in_memory(
      {{"a: b.toml", "extends = 'hott'\nyears = 0\n[morale]\nmin = 11\nmax = 10\nstart = 10"}});
  std::vector<Mistake> found;
  try {
    load_rules(systems, "a: b.toml", {"players=many"});
  } catch (const InputError& error) {
    found = error.mistakes();
  }
  std::set<std::tuple<std::string, std::string, int>> places;
  for (const Mistake& mistake : found) places.emplace(mistake.key, mistake.place.source, mistake.place.line);
  CHECK(places == decltype(places){{"years", "a: b.toml", 2},
                                   {"players", "--set players=many", 0},
                                   {"morale.start", "a: b.toml", 6}});
  CHECK(found.at(0).message.starts_with("years must be a whole number"));
}

}  // namespace wargauge::test
