#include "tests/support/toy_system.hpp"

#include <boost/random/uniform_01.hpp>
#include <cmath>

#include "io/input_error.hpp"
#include "tests/support/toy_campaign.hpp"

namespace wargauge::test {
namespace {

struct Config {
  int players, rounds, luck;
  double edge, x1, x2, x3, noise, ceiling, bonus;
  bool glad;
};

Fields<Config> toy_fields() {
  Fields<Config> fields;
  fields.whole(&Config::players, "players", 2, {2, 2}, "Players.");
  fields.whole(&Config::rounds, "rounds", 1, {1, 20}, "Battles.");
  fields.whole(&Config::luck, "luck", 0, {0, 100}, "Which dice.");
  fields.real(&Config::edge, "edge", 0.5, {0, 1}, "The first player's chance.");
  fields.real(&Config::x1, "x1", 0, {-4, 4}, "A number.");
  fields.real(&Config::x2, "x2", 0, {-4, 4}, "A number.");
  fields.real(&Config::x3, "x3", 0, {-4, 4}, "A number.");
  fields.real(&Config::noise, "noise", 0, {0, 100}, "A number.");
  fields.real(&Config::ceiling, "ceiling", 4, {-4, 4}, "The highest x1.");
  fields.choice<bool>(&Config::glad, "mood", {{"glum", false}, {"glad", true}}, "A choice.");
  fields.real(&Config::bonus, "bonus", 1, {0, 9}, "A number.").only_with("mood", "glad");
  return fields;
}

void play_toy(const Config& config, CampaignLog& log) {
  const auto draw = [&] { return boost::random::uniform_01<double>()(log.dice(config.luck)); };
  log.observe(ToyCampaign::kOwnMeasure, ishigami(config.x1, config.x2, config.x3) +
                                            (config.glad ? config.bonus : 0) +
                                            config.noise * (2 * draw() - 1));
  std::array<Standing, 2> standings;
  for (int round = 0; round < config.rounds; ++round) {
    const int winner = draw() < config.edge ? 0 : 1;
    for (Standing& standing : standings) standing.condition = standing.holdings;
    standings[winner].result = Result::won;
    standings[1 - winner].result = Result::lost;
    ++standings[winner].holdings;
    log.battle(standings[0].result);
    log.end_round(standings);
  }
}

class ToySystem final : public CampaignSystem {
 public:
  std::string name() const override { return "toy"; }
  std::shared_ptr<const Schema> schema() const override { return schema_; }
  BattleReport report_battles(const Rules& /*rules*/, const BattleQuery& /*query*/) const override {
    throw InputError("no battle model");
  }

  std::vector<Conflict> conflicts(const Rules& rules) const override {
    if (rules.value("x1") <= rules.value("ceiling")) return {};
    return {{{"x1", "ceiling"}, "x1 is above the ceiling"}};
  }

  std::unique_ptr<const Campaign> prepare(const Rules& rules) const override {
    const Config config = fields_.read(rules);
    if (config.rounds == 7) throw InputError("seven is unlucky");
    return std::make_unique<ToyCampaign>(2, [config](CampaignLog& log) { play_toy(config, log); });
  }

 private:
  Fields<Config> fields_ = toy_fields();
  std::shared_ptr<const Schema> schema_ = std::make_shared<Schema>(Schema{fields_.parameters()});
};

}  // namespace

double ishigami(double x1, double x2, double x3) {
  return std::sin(x1) + 7 * std::pow(std::sin(x2), 2) + 0.1 * std::pow(x3, 4) * std::sin(x1);
}

const Registry& toys() {
  static const Registry with_toy = [] {
    Registry registry = built_in_registry();
    registry.systems.push_back(std::make_shared<ToySystem>());
    registry.rule_files["toy"] = "system = \"toy\"";
    return registry;
  }();
  return with_toy;
}

}  // namespace wargauge::test
