#include "models/campaigns/warmaster/system.hpp"

#include <fmt/format.h>

#include "io/text.hpp"
#include "models/battle/unequal/report.hpp"
#include "models/campaigns/warmaster/battles.hpp"
#include "models/campaigns/warmaster/diary.hpp"
#include "models/campaigns/warmaster/own_measures.hpp"
#include "models/campaigns/warmaster/parameters.hpp"
#include "models/campaigns/warmaster/play.hpp"
#include "models/campaigns/warmaster/scorer.hpp"
#include "models/campaigns/warmaster/table.hpp"
#include "models/map_system.hpp"

namespace wargauge::warmaster {
namespace {

Shape make_shape(const World& world) {
  const Config& config = world.config;
  Shape shape;
  shape.players = {config.seats[kBlue].name, config.seats[kRed].name};
  shape.max_rounds = config.years * kSeasons;
  shape.words = {"season", "fighting season", "troops (% of starting)", "provinces", "conquered"};
  shape.thresholds = config.thresholds;
  shape.measures = core_measures(shape.words, shape.thresholds);
  std::ranges::copy(own_measures(config, world.map.size()), std::back_inserter(shape.measures));
  shape.possible_holdings = Possible::between(0, world.map.size());
  // Casualties still count in the control, and steer its players, so it cannot say whether they are harsh.
  shape.highlights = {{own::big_battle_decides_rate,
                       "The loser of the first big battle goes on to lose the war {} of the time"},
                      {own::conquest_seasons, "A conquest takes {} seasons on average"}};
  shape.control =
      "The control is the same wars with the odds of every battle even. Casualties still count in it, so it "
      "shows "
      "only what the worse odds add.";
  shape.setting = fmt::format("2 sides on {}, for up to {}", map_in_words(world, "provinces"),
                              count_of(config.years, "year"));
  shape.assumptions =
      world.battles->assumptions() +
      " Assaults, the map and how the players choose are assumptions too, not the designer's rules.";
  return shape;
}

class WarWorker final : public SerialWorker {
 public:
  explicit WarWorker(const World& world) : table_(world) {}

 private:
  void play_campaign(CampaignLog& log) override {
    Scorer scorer(table_.war, log);
    table_.war.first_battle = log.first_battle();
    table_.begin(log.seed(), log.campaign(), scorer);
    while (!is_over(table_.war)) play_season(table_.war);
    scorer.finish();
  }

  Table table_;
};

// The capital's army against ever smaller ones in the field, and against each level of wall.
std::vector<unequal::Example> example_battles(const Config& config) {
  const double army = config.capital_army;
  std::vector<unequal::Example> examples;
  const auto add = [&](std::string kind, double defenders, std::optional<int> wall) {
    examples.push_back({std::move(kind), clash_of(config, {army}, {std::ceil(defenders)}, wall)});
  };
  for (const int fortieths : {40, 36, 30, 20, 10, 4, 1})
    add(fmt::format("field (terrain x{:.3g})", config.terrain_multiplier), army * fortieths / 40,
        std::nullopt);
  if (!config.assault_allowed) return examples;
  for (int wall = 1; wall <= kHighestWall; ++wall)
    add(fmt::format("assault on wall {}", wall), army / 2, wall);
  if (config.militia > 0)
    add(fmt::format("militia behind wall {}", config.capital_wall), config.militia, config.capital_wall);
  return examples;
}

BattleReport report_battles(const Config& config, std::uint64_t seed) {
  return unequal::report_examples(*unequal::make_model(config.battle), example_battles(config),
                                  !config.carry_over, seed);
}

}  // namespace

std::shared_ptr<const CampaignSystem> make_system() {
  return MapSystem<World, WarWorker>::of(
      {"warmaster", make_schema(), read_config, make_shape, tell_story, report_battles});
}

}  // namespace wargauge::warmaster
