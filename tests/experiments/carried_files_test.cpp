#include "experiments/carried_files.hpp"

#include "experiments/inactive.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/sweep/study.hpp"
#include "experiments/write_rules.hpp"
#include "models/kit/named_file.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

Registry with_only(const std::map<std::filesystem::path, std::string>& files) {
  Registry systems = registry();
  systems.files = files_in_memory(files);
  return systems;
}

constexpr const char* kNamesATable = "extends = \"hott\"\nbattle.table = \"tables/odds.csv\"";

std::string whole_with_table(const std::string& bytes) {
  const Registry home = with_only({{"/home/a.toml", kNamesATable}, {"/home/tables/odds.csv", bytes}});
  return write_rules(load_rules(home, "/home/a.toml"), Carry::all);
}

}  // namespace

TEST_CASE("a carried file arrives byte for byte, and goes on with whatever is written of its rules") {
  const std::string bytes =
      GENERATE(as<std::string>(), "", "a,b\n1,2\n", "\nfirst line empty\r\n", "ends '''\nin a quote'",
               "\xEF\xBB\xBFmarked\n", "M\xF6rk\n\\", std::string("\xFF\xFEz\0\n\0", 6));
  std::string text = whole_with_table(bytes);
  for (int move = 0; move < 2; ++move) {
    CHECK(text.find(move == 0 ? "/home" : "/away") == std::string::npos);
    const Rules rules = load_rules(with_only({{"/away/b.toml", text}}), "/away/b.toml");
    CHECK(named_file(rules, "battle.table")->bytes() == bytes);
    CHECK(named_files(rules).empty());
    text = write_rules(rules);
  }
}

TEST_CASE("a carried file is played, with a note if another lies beside it") {
  const std::string text =
      "system = \"script\"\nscript = \"s.lua\"\n[[file]]\nname = \"s.lua\"\ntext = \"function "
      "play(c) end\"";
  for (const std::string beside : {"function play(c) end", "-- an older one"}) {
    const Rules rules =
        load_rules(with_only({{"/away/b.toml", text}, {"/away/s.lua", beside}}), "/away/b.toml");
    CHECK(named_file(rules, "script")->bytes() == "function play(c) end");
    CHECK(inactive_settings(rules).size() == (beside.starts_with("--") ? 1 : 0));
  }
}

TEST_CASE("a file that is too large to carry is asked for, and a table with no contents is refused") {
  check_says(whole_with_table(std::string(1'000'000, 'x')), {"# Keep \"odds.csv\" beside this file"});
  const Registry systems = with_only({{"c.toml", "extends = \"hott\"\n[[file]]\nname = \"a\""}});
  check_says(refusal([&] { load_rules(systems, "c.toml"); }), {"c.toml:2: each [[file]] needs"});
}

TEST_CASE("a line under [vary] that has a mistake is written out as it was") {
  const Rules rules = hott_rules();
  FileCarrier carrier(Carry::all);
  CHECK(write_study_tables({.axes = {{"yeers", "", "1..3"}, {"a.10+", "", std::nullopt, {1, 2}}}}, rules, {},
                           carrier) == "\n[vary]\nyeers = \"1..3\"\na.\"10+\" = [1, 2]\n");
}

TEST_CASE("a study carries the files that it varies, two of one name included") {
  const Registry home =
      with_only({{"/home/s.toml", "extends = \"hott\"\n[vary]\nbattle.table = [\"a/t.csv\", \"b/t.csv\"]"},
                 {"/home/a/t.csv", "one"},
                 {"/home/b/t.csv", "two"}});
  const std::string text = write_study(load_study(home, "/home/s.toml", {}), Carry::all);
  const Study study = load_study(with_only({{"/away/s.toml", text}}), "/away/s.toml", {});
  Rules rules = study.rules;
  for (const auto& [point, bytes] : {std::pair(0, "one"), {1, "two"}}) {
    study.move_to(point, rules);
    CHECK(named_file(rules, "battle.table")->bytes() == bytes);
  }
}

}  // namespace wargauge::test
