#include "models/campaigns/recipe/system.hpp"

#include <fmt/format.h>

#include "io/text.hpp"
#include "models/battle/unequal/report.hpp"
#include "models/campaigns/recipe/diary.hpp"
#include "models/campaigns/recipe/names.hpp"
#include "models/campaigns/recipe/notes.hpp"
#include "models/campaigns/recipe/score_report.hpp"
#include "models/campaigns/recipe/worker.hpp"
#include "models/kit/factions.hpp"
#include "models/kit/own_measures.hpp"
#include "models/kit/start.hpp"

namespace wargauge::recipe {
namespace {

// A formula that is just a name is called by it.
std::string word_for(const std::string& given, const std::string& formula, const std::string& otherwise) {
  if (!given.empty()) return given;
  const std::string first = folded(split_at(formula, ',').front());
  return is_identifier(first) ? name_in_words(first) : otherwise;
}

Vocabulary words_of(const Recipe& recipe) {
  const Config& config = recipe.config;
  const std::string holdings = word_for(config.holdings_word, recipe.text(kRankBy), "points");
  return {config.round_word,
          "",
          word_for(config.condition_word, recipe.text(kCondition),
                   recipe.has(kCondition) ? "condition" : holdings),
          holdings,
          config.out_word,
          plural(config.round_word)};
}

std::string setting_of(const World& world) {
  std::string setting = count_of(world.config.players, "player");
  if (world.plan.length) setting += ", " + count_of(*world.plan.length, world.config.round_word);
  if (world.config.playoff > 0) setting += fmt::format(" and a play-off of {}", world.config.playoff);
  return world.atlas ? setting + ", on " + world.atlas->in_words() : setting;
}

void describe_battles(const World& world, Shape& shape) {
  const Recipe& recipe = world.recipe;
  shape.in_control = "with even odds";
  shape.control_evens_odds_only = true;
  if (recipe.has(kScore)) {
    shape.control =
        "The control is the same campaigns with each battle's two scores dealt to its sides by a coin.";
    shape.assumptions = "Battles go to the side that rolls the higher battle.score.";
    return;
  }
  shape.control =
      "The control is the same campaigns with every battle fought at the odds of equal strengths, and with "
      "no edge.";
  unequal::Config untabled = world.config.battle;
  untabled.loss_sd = 0;
  shape.assumptions = unequal::make_model(untabled)->assumptions();
  if (recipe.has(kStrength)) shape.strength = word_for("", recipe.text(kStrength), "strength");
}

Shape make_shape(const World& world) {
  const Recipe& recipe = world.recipe;
  Shape shape;
  shape.players = names_of(world.config.seats);
  shape.max_rounds = world.max_rounds();
  shape.words = words_of(recipe);
  shape.thresholds = world.config.thresholds;
  shape.measures = core_measures(shape.words, shape.thresholds);
  for (std::size_t number = 0; number < recipe.measures.size(); ++number) {
    const Part& measure = recipe.measures[number];
    add_own_measure(shape,
                    {measure.name, kOwnTopic, world.plan.measure_kinds[number],
                     as_sentence(recipe.has(measure.key("doc")) ? recipe.text(measure.key("doc"))
                                                                : capitalised(name_in_words(measure.name)))});
  }
  shape.setting = setting_of(world);
  // A survey of the map goes by where each player starts.
  if (world.atlas && world.atlas->gives_everyone_land()) shape.map = map::story_map(world.atlas->map());
  shape.possible_holdings = shape.measures[core::condition_after_loss].possible = {};
  if (!world.plan.can_go_out) {
    for (const int measure :
         {core::elimination_rate, core::eliminated_at_end_rate, core::any_elimination_rate})
      shape.measures[measure].possible = Possible::never();
  }
  shape.drawn_once = world.plan.rolls_at_start ? "what is rolled at the start" : "";
  if (world.atlas && !recipe.atlas.scattered.empty()) shape.drawn_once = "where the map's features lie";
  shape.tells_seats_apart = world.plan.uses(kSeatInPlay);
  shape.grain = world.atlas || world.battles ? 1 : 256;
  describe_battles(world, shape);
  describe_start(recipe.position.played, shape);
  shape.leader_at_start = leader_at_start(recipe.rules);
  recipe.attendance.describe(shape);
  recipe.draw_skills.describe(shape);
  return shape;
}

class PreparedRecipe final : public Campaign {
 public:
  explicit PreparedRecipe(const Rules& rules) : world_(rules), shape_(make_shape(world_)) {}

  const Shape& shape() const override { return shape_; }
  std::unique_ptr<Worker> make_worker() const override { return std::make_unique<RecipeWorker>(world_); }

  std::string narrate(std::uint64_t seed, std::uint64_t campaign) const override {
    const Story story = tell(seed, campaign);
    if (!story.failure.empty()) throw BrokenStory(story.failure, story.text());
    return story.text();
  }

  Story tell(std::uint64_t seed, std::uint64_t campaign) const override {
    return tell_campaign(world_, shape_, seed, campaign);
  }

 private:
  World world_;
  Shape shape_;
};

class System final : public CampaignSystem {
 public:
  std::string name() const override { return "recipe"; }
  std::shared_ptr<const Schema> schema() const override { return schema_; }
  std::shared_ptr<const Schema> schema_for(const Rules& rules) const override {
    auto schema = std::make_shared<Schema>(*rules.schema);
    const Recipe recipe(rules);
    schema->start_limits = limits_of_position(recipe);
    const std::string key = kStart + folded(recipe.text(kRankBy));
    if (schema->find(player_key(1, key)) != nullptr && !recipe.is_on_map()) schema->holdings_key = key;
    return schema;
  }

  std::shared_ptr<const Schema> schema_declared_by(std::span<const Entry> entries) const override {
    std::shared_ptr<Schema> schema = make_schema(entries);
    schema->notes = notes_on;
    return schema;
  }

  // The features of a map's file are checked when it is read.
  std::vector<Conflict> conflicts(const Rules& rules) const override {
    const Recipe recipe(rules);
    std::vector<Conflict> conflicts = find_conflicts(recipe);
    std::optional<std::vector<std::string>> features;
    if (recipe.atlas.file.empty()) {
      features.emplace();
      for (const auto& [feature, count] : recipe.atlas.scattered) features->push_back(feature);
    }
    std::ranges::copy(Plan(recipe, features, false).conflicts, std::back_inserter(conflicts));
    return conflicts;
  }

  std::unique_ptr<const Campaign> prepare(const Rules& rules) const override {
    return std::make_unique<PreparedRecipe>(rules);
  }

  BattleReport report_battles(const Rules& rules, const BattleQuery& query) const override {
    const Recipe recipe(rules);
    if (recipe.has(kScore)) return report_scores(World(rules), query.sampling.seed);
    return unequal::report_shrinking_army(recipe.config.battle, !recipe.config.carry_over,
                                          query.sampling.seed);
  }

  Glossary glossary() const override {
    Glossary all{{}, name_glossary()};
    std::ranges::copy(function_glossary(), std::back_inserter(all.words));
    for (const char* key : {"custom.{0}", "choices.{0}", "tracks.{0}", "formulas.{0}", "tables.{0}.columns",
                            "rules.{0}.add.{0}", "rules.{0}.set.{0}", "rules.{0}.let.{0}",
                            "measures.{0}.value", "map.features.{0}"})
      all.specimen.push_back({fmt::format(fmt::runtime(key), kAnyName)});
    return all;
  }

 private:
  std::shared_ptr<const Schema> schema_ = schema_declared_by({});
};

}  // namespace

std::shared_ptr<const CampaignSystem> make_system() { return std::make_shared<System>(); }

}  // namespace wargauge::recipe
