#include "models/campaigns/blood_in_the_sand/system.hpp"

#include <fmt/format.h>

#include "io/text.hpp"
#include "models/battle/unequal/report.hpp"
#include "models/campaigns/blood_in_the_sand/battle.hpp"
#include "models/campaigns/blood_in_the_sand/diary.hpp"
#include "models/campaigns/blood_in_the_sand/own_measures.hpp"
#include "models/campaigns/blood_in_the_sand/parameters.hpp"
#include "models/campaigns/blood_in_the_sand/play.hpp"
#include "models/campaigns/blood_in_the_sand/scorer.hpp"
#include "models/factions.hpp"
#include "models/map_system.hpp"

namespace wargauge::sand {
namespace {

std::vector<Highlight> highlights_of(const Config& config) {
  std::vector<Highlight> highlights = {
      {own::winner_wins_again_rate, "Against an army with no winning run, one on a run wins {} of the time",
       Judgement{"Too few campaigns to say whether winning wears an army down",
                 "Winning leaves an army about as strong as before",
                 "The rules pull leaders back in battle: winning wears an army down",
                 "Winning feeds on itself"}}};
  if (config.recruit) {
    highlights.insert(highlights.end(),
                      {{own::unspent_points, "A faction ends with {} points unspent"},
                       {own::hireling_share_attack, "Hirelings are {} of an attacking army"},
                       {own::hireling_share_defence, "Hirelings are {} of one that defends or intercepts"}});
  }
  if (config.casualties == Casualties::permanent)
    highlights.push_back(
        {own::empty_battle_rate, "In {} of battles, a side fields nothing but its commander"});
  return highlights;
}

Shape make_shape(const World& world) {
  const Config& config = world.config;
  Shape shape;
  shape.players = names_of(config.seats);
  shape.max_rounds = config.rounds;
  shape.words = {"week", "fighting week", "worth (% of price)", "territories", "eliminated"};
  shape.thresholds = config.thresholds;
  shape.measures = core_measures(shape.words, shape.thresholds);
  std::ranges::copy(own_measures(config, world.map.size()), std::back_inserter(shape.measures));
  shape.measures[core::condition_after_loss].possible = Possible::between(0, 100);
  shape.possible_holdings = Possible::between(0, world.map.size());
  shape.highlights = highlights_of(config);
  shape.control =
      "The control is the same campaigns with every battle's odds those of fresh and equal armies: what "
      "luck, skill and the map alone would do.";
  shape.setting = fmt::format("{} factions on {}, for {}", config.players, map_in_words(world, "territories"),
                              count_of(config.rounds, "week"));
  shape.assumptions = world.battles->assumptions() +
                      " The map, the lists, attendance and how the players choose are assumptions too, not "
                      "the designer's rules.";
  return shape;
}

class WarWorker final : public SerialWorker {
 public:
  explicit WarWorker(const World& world) : war_(world) {}

 private:
  void play_campaign(CampaignLog& log) override {
    Scorer scorer(war_, log);
    war_.first_battle = log.first_battle();
    war_.begin({log.seed(), log.campaign()}, scorer);
    while (!is_over(war_)) play_week(war_);
    scorer.finish();
  }

  War war_;
};

// Ever more worn armies against a fresh one; then what going first is worth.
std::vector<unequal::Example> example_battles(const Config& config) {
  const int fresh = config.start_points * kPoint;
  std::vector<unequal::Example> examples;
  for (const int percent : {100, 90, 80, 70, 60, 50})
    examples.push_back(
        {fmt::format("attacker at {}%", percent), {force_of(fresh * percent / 100, 0), force_of(fresh, 0)}});
  examples.push_back({"fresh, going first", {force_of(fresh, config.first_turn_logit), force_of(fresh, 0)}});
  return examples;
}

BattleReport report_battles(const Config& config, std::uint64_t seed) {
  return unequal::report_examples(*unequal::make_model(config.battle), example_battles(config),
                                  !config.carry_over, seed);
}

}  // namespace

std::shared_ptr<const CampaignSystem> make_system() {
  return MapSystem<World, WarWorker>::of(
      {"blood-in-the-sand", make_schema(), read_config, make_shape, tell_story, report_battles});
}

}  // namespace wargauge::sand
