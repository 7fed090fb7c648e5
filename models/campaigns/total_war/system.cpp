#include "models/campaigns/total_war/system.hpp"

#include <fmt/format.h>

#include "io/text.hpp"
#include "models/battle/unequal/report.hpp"
#include "models/campaigns/total_war/diary.hpp"
#include "models/campaigns/total_war/games.hpp"
#include "models/campaigns/total_war/own_measures.hpp"
#include "models/campaigns/total_war/parameters.hpp"
#include "models/campaigns/total_war/play.hpp"
#include "models/campaigns/total_war/scorer.hpp"
#include "models/factions.hpp"
#include "models/map_system.hpp"

namespace wargauge::total_war {
namespace {

// So that a column which was misspelt, and so not read, does not go unnoticed.
std::string describe_roster(const World& world) {
  if (world.config.members_file.empty()) return "";
  const auto count = [&world](auto is_given) { return std::ranges::count_if(world.roster, is_given); };
  return fmt::format(
      " Of the roster's members, {} have a skill, {} an attendance and {} a target of their own, and {} join "
      "late.",
      count([](const SignUp& one) { return one.skill.has_value(); }),
      count([](const SignUp& one) { return one.attendance.has_value(); }),
      count([](const SignUp& one) { return one.policy.has_value(); }),
      count([](const SignUp& one) { return one.round > 0; }));
}

Shape make_shape(const World& world) {
  const Config& config = world.config;
  Shape shape;
  shape.players = names_of(config.seats);
  shape.max_rounds = config.weeks;
  shape.words = {"week", "playing week", "share of own capital", "share points", "conquered"};
  shape.thresholds = config.thresholds;
  shape.measures = core_measures(shape.words, shape.thresholds);
  std::ranges::copy(own_measures(config, world.map.size()), std::back_inserter(shape.measures));
  shape.measures[core::condition_after_loss].possible = Possible::between(0, kWhole);
  shape.possible_holdings = {0, 1.0 * kWhole * world.map.size(),
                             1.0 * kWhole * world.map.size() / config.players};
  shape.highlights = {{own::conquest_rate, "One faction conquers all the others in {} of leagues"},
                      {own::conquest_impossible_rate, "That is impossible throughout in {} of leagues"},
                      {own::unplayed_land_share,
                       "Forfeits and decay move {} of the land that changes hands short of conquest"}};
  shape.no_control =
      "This league has no control: armies carry nothing between games, and land never changes a game's odds, "
      "so there is nothing to switch off. Streaks and leaders come from luck, skill and headcount, so they "
      "are stated and not judged. In the common measures, a player is a faction, and a battle is any game.";
  const auto members = config.members_file.empty() ? config.starting_members()
                                                   : std::ranges::count(world.roster, 0, &SignUp::round);
  shape.setting =
      fmt::format("{} factions and {} on {}, for up to {}", config.players, count_of(members, "member"),
                  map_in_words(world, "territories"), count_of(config.weeks, "week"));
  shape.assumptions =
      fmt::format(
          "Games use the {} model between armies of one size, so only skill tilts them. The map, who joins, "
          "comes and quits, and how members choose are assumptions, not the designer's rules.",
          config.battle.model == unequal::ModelKind::odds ? "odds" : "lanchester") +
      describe_roster(world);
  return shape;
}

class LeagueWorker final : public SerialWorker {
 public:
  explicit LeagueWorker(const World& world) : league_(world) {}

 private:
  void play_campaign(CampaignLog& log) override {
    Scorer scorer(league_, log);
    league_.first_battle = log.first_battle();
    begin(league_, {log.seed(), log.campaign()}, scorer);
    while (!is_over(league_)) play_week(league_);
    scorer.finish();
  }

  League league_;
};

// Each size of game between equals; then what skill is worth. Ties are shown before the tie-break.
std::vector<unequal::Example> example_games(const Config& config) {
  std::vector<unequal::Example> examples;
  examples.reserve(config.sizes.size());
  for (const int size : config.sizes)
    examples.push_back({"equal skill", {force_of(size, 0), force_of(size, 0)}});
  const int size = config.sizes[std::ranges::max_element(config.size_weights) - config.size_weights.begin()];
  for (const double lead : {0.5, 1.0, 2.0})
    examples.push_back(
        {fmt::format("attacker's skill +{}", lead), {force_of(size, lead), force_of(size, 0)}});
  return examples;
}

BattleReport report_battles(const Config& config, std::uint64_t seed) {
  BattleReport report =
      unequal::report_examples(*unequal::make_model(config.battle), example_games(config), false, seed);
  if (config.tiebreak == Tiebreak::points_destroyed)
    report.text += "A game that neither wins then goes to whoever destroyed more points.\n";
  return report;
}

}  // namespace

std::shared_ptr<const CampaignSystem> make_system() {
  return MapSystem<World, LeagueWorker>::of(
      {"total-war", make_schema(), read_config, make_shape, tell_story, report_battles});
}

}  // namespace wargauge::total_war
