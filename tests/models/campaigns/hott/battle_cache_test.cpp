#include <atomic>
#include <thread>

#include "io/file_source.hpp"
#include "models/campaigns/hott/battle_cache.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

// The file that they name is on no disk.
Rules rules_in_memory(const std::string& settings, const std::string& key, const std::string& contents) {
  Rules rules = hott_rules(settings);
  rules.settings[key] = {"/memory/file", key};
  rules.inputs = files_in_memory({{"/memory/file", contents}});
  return rules;
}

Rules with_facts(const std::string& facts) {
  return rules_in_memory("battle.model=field battle.samples=1", "battle.facts", facts);
}

Rules with_table(const std::string& table) {
  return rules_in_memory("battle.model=table battle.table=t.csv", "battle.table", table);
}

// Preparers that share their work, and count how often they sample.
struct SharedPreparers {
  std::string story(const Rules& rules, std::uint64_t seed = 1) {
    const ForEach counting = [this](std::size_t count, const auto& job) {
      ++samplings;
      for (std::size_t number = 0; number < count; ++number) job(number);
    };
    return registry().find("hott")->make_preparer({seed, counting, kept_bytes, kept})(rules)->narrate(1, 0);
  }

  std::size_t kept_bytes = Sampling().kept_bytes;
  std::shared_ptr<PreparedWork> kept = std::make_shared<PreparedWork>();
  std::atomic<int> samplings = 0;
};

}  // namespace

TEST_CASE("the same path with other contents gives other battles") {
  std::string lopsided =
      "attacker_break,defender_break,weight,winner,attacker_destroyed,defender_destroyed,attacker_general,"
      "defender_general,stronghold\n";
  for (int pair = 0; pair < 12 * 12; ++pair)
    lopsided += std::to_string(1 + pair / 12) + ',' + std::to_string(1 + pair % 12) +
                ",1,attacker,0,9,safe,safe,held\n";
  const auto [before, after] = GENERATE(false, true)
                                   ? std::pair(with_table(varied_table()), with_table(lopsided))
                                   : std::pair(with_facts(""), with_facts("combat.general = -6"));
  SharedPreparers shared;
  const std::string first = shared.story(before);
  CHECK(shared.story(after) != first);
  CHECK(shared.story(after) == prepare(after)->narrate(1, 0));
  CHECK(shared.story(before) == first);
}

TEST_CASE("preparers that share their work sample once for each seed") {
  SharedPreparers shared;
  const Rules rules = with_facts("");
  std::string seen_by_other;
  std::thread other([&] { seen_by_other = shared.story(rules); });
  const std::string story = shared.story(rules);
  other.join();
  CHECK(seen_by_other == story);
  CHECK(shared.story(with_facts("")) == story);
  CHECK(shared.samplings == 1);
  CHECK(shared.story(rules, 2) != story);
  CHECK(shared.samplings == 2);
}

TEST_CASE("a preparer that is stopped leaves nothing half made") {
  SharedPreparers shared;
  const Rules rules = with_facts("");
  const ForEach stopping = [](std::size_t /*count*/, const auto& job) {
    job(0);
    throw std::runtime_error("stopped");
  };
  const Preparer stopped =
      registry().find("hott")->make_preparer({1, stopping, shared.kept_bytes, shared.kept});
  CHECK_THROWS_WITH(stopped(rules), "stopped");
  CHECK(shared.story(rules) == prepare(rules)->narrate(1, 0));
  CHECK(shared.samplings == 1);
  CHECK_NOTHROW(stopped(rules));
}

TEST_CASE("what is kept of a file's earlier contents is let go") {
  const hott::BattleCache cache({.kept_bytes = varied_table().size()});
  const hott::Config first = hott::read_config(with_table(varied_table()));
  const std::weak_ptr<const battle::OutcomeModel> table = cache.model(first);
  const auto battles = cache.battles_at(first, 0, {});
  CHECK_FALSE(table.expired());
  for (const char* more : {"\n", "\n\n"}) cache.model(hott::read_config(with_table(varied_table() + more)));
  CHECK(table.expired());
}

}  // namespace wargauge::test
