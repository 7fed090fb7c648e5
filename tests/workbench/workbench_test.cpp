#include "workbench/workbench.hpp"

#include <atomic>

#include "analysis/result_files.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/trial.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

using workbench::Workbench;

workbench::Message last_message(const Workbench& bench, const workbench::Request& request) {
  workbench::Message last;
  REQUIRE(bench.answer(request, {}, [&last](const workbench::Message& message) { last = message; }));
  return last;
}

}  // namespace

TEST_CASE("the workbench plays files from memory as the disk's, and reads each once for a request") {
  const auto [folder, names] = GENERATE(table<std::string, Strings>(
      {{"experiments/leagues/", {"shop.toml", "shop-map.toml", "shop-members.csv"}},
       {"experiments/scripts/", {"tug-of-war.toml", "tug-of-war.lua"}}}));
  std::map<std::filesystem::path, std::string> files;
  for (const std::string& name : names) files["/nowhere/" + name] = read_source(folder + name);
  std::map<std::filesystem::path, int> reads;
  Registry systems = registry();
  systems.files = [&reads, memory = files_in_memory(files)](const std::filesystem::path& path,
                                                            std::uintmax_t limit) {
    ++reads[path];
    return memory(path, limit);
  };
  const workbench::Variant rules{"/nowhere/" + names.front()};
  const Workbench bench(systems, {rules.name});
  reads.clear();
  const workbench::Message message =
      last_message(bench, {.question = "download", .rules = rules, .file = "csv", .campaigns = 20});

  Trial trial(registry(), with_control(load_rules(registry(), WARGAUGE_SOURCE "/" + folder + names.front())),
              {});
  trial.play({20});
  CHECK(message.file.value().text == summary_csv(trial.variants(), CsvStyle::comma));
  CHECK(reads.size() == names.size());
  for (const auto& [path, count] : reads) CHECK(count == 1);
}

TEST_CASE("the workbench puts a mistake beside a control only if that setting has it") {
  using Said = std::vector<std::pair<std::string, std::string>>;
  const Workbench bench(registry(), {});
  const auto mistakes_in = [&bench](const workbench::Variant& rules) {
    Said said;
    for (const Mistake& mistake : last_message(bench, {"play", rules}).mistakes)
      said.emplace_back(mistake.key, mistake.text().substr(0, 12));
    return said;
  };
  CHECK(mistakes_in({"hott", {}, {{"years", "0"}}}) == Said{{"years", "years must b"}});
  CHECK(mistakes_in({"hott/field", {}, {{"battle.samples", "300000"}}}) ==
        Said{{"battle.samples", "the workbenc"}});
  CHECK(mistakes_in({"script", {}, {{"code", "function play(c)\n  error('code: odd')\nend"}}}).at(0).first ==
        "code");
  CHECK(mistakes_in({"script", {}, {{"code", "\nfunction (c"}}}).at(0).second.starts_with("line 2: "));
  // The file's own mistake, though the file has the name of a setting.
  CHECK(mistakes_in({"a.toml", "extends = 'hott'\nyears = 0", {{"years", "2"}}}) ==
        Said{{"", "a.toml:2: ye"}});
  CHECK(mistakes_in({"years", "years = = 1", {{"years", "2"}}}).at(0).first.empty());
}

TEST_CASE("rules that are past the workbench's limit can still be downloaded") {
  const Workbench bench(registry(), {});
  const workbench::Variant large{"hott/field", {}, {{"battle.samples", "300000"}}};
  check_says(last_message(bench, {.question = "download", .rules = large, .file = "rules"}).file.value().text,
             {"samples = 300000"});
  check_says(
      last_message(bench, {.question = "download", .rules = large, .file = "csv"}).mistakes.at(0).message,
      {"limit is 256,000"});
}

TEST_CASE("every question that plays can be stopped") {
  const Workbench bench(registry(), {});
  for (const std::string& question : workbench::questions()) {
    if (std::ranges::count(Strings{"offered", "open", "pack", "source", "glossary", "digest"}, question) > 0)
      continue;
    CAPTURE(question);
    const workbench::Request request{.question = question,
                                     .rules = {"warmaster"},
                                     .key = "carry_over",
                                     .measure = "spiral_rate",
                                     .file = "csv",
                                     .vary = {"carry_over"},
                                     .goals = {"spiral_rate<1%"},
                                     .variants = {{"warmaster"}, {"warmaster/open-books"}}};
    std::atomic<int> asked = 0;
    const Execution impatient(2, [&asked] { return ++asked > 50; });
    std::size_t mistakes = 0;
    const auto count = [&mistakes](const workbench::Message& message) {
      mistakes += message.mistakes.size();
    };
    CHECK_FALSE(bench.answer(request, impatient, count));
    CHECK(mistakes == 0);
    CHECK(asked < 100);
  }
}

TEST_CASE("a replay from the workbench has frames to draw") {
  const Story story =
      last_message(Workbench(registry(), {}), {"replay", {"warmaster"}}).page.value().sections.at(0).story;
  CHECK(story.text() == prepare(load_rules(registry(), "warmaster"))->narrate(1, 0));
  const auto first = std::ranges::find(story.frames, 1, &Story::Frame::round);
  REQUIRE(first != story.frames.end());
  CHECK(story.map.size() == 36);
  CHECK(first->owners.size() == 36);
  CHECK(first->standings.size() == 2);
  CHECK_FALSE(first->pieces.empty());
}

}  // namespace wargauge::test
