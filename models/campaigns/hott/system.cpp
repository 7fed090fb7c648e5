#include "models/campaigns/hott/system.hpp"

#include <fmt/format.h>

#include <set>

#include "io/text.hpp"
#include "models/campaigns/hott/formulas.hpp"
#include "models/campaigns/hott/play.hpp"
#include "models/campaigns/hott/position.hpp"
#include "models/kit/start.hpp"

namespace wargauge::hott {
namespace {

void state_what_is_possible(const Config& config, Shape& shape) {
  const auto exactly = [](double amount) { return Possible{amount, amount}; };
  shape.possible_holdings = {0, 1.0 * config.total_provinces()};
  shape.measures[core::rounds].possible = exactly(config.rounds());
  shape.measures[core::condition_after_loss].possible = {1.0 * config.morale_min, 1.0 * config.morale_max};
  const auto rule_out = [&shape](int measure, bool cannot_happen) {
    if (cannot_happen) shape.measures[measure].possible = Possible::never();
  };
  const int brittle = config.thresholds.brittle;
  rule_out(core::idle_rate, !config.may_miss_games());
  rule_out(core::draw_rate, config.battle.model == battle::ModelKind::attrition);
  rule_out(core::brittle_rate, config.morale_min > brittle);
  if (config.carry_over) return;
  std::set<int> morales;
  std::set<int> breaks;
  for (const auto& [own, other] : first_meetings(config)) {
    morales.insert(own);
    breaks.insert(break_points(config, own, other).attacker);
  }
  const auto among = [](const std::set<int>& amounts) {
    return Possible{1.0 * *amounts.begin(), 1.0 * *amounts.rbegin()};
  };
  shape.measures[core::condition_after_loss].possible = among(morales);
  shape.measures[mean_break_point].possible = among(breaks);
  rule_out(core::brittle_rate, *morales.begin() > brittle);
  rule_out(low_break_rate, *breaks.begin() > brittle);
  rule_out(one_defeat_brittle_rate, *breaks.begin() > brittle || *breaks.rbegin() <= brittle);
}

Shape make_shape(const Config& config, const Tables& tables) {
  constexpr int kPlayerRoundsPerGrain = 150'000;
  const int brittle = config.thresholds.brittle;
  Shape shape;
  for (int seat = 0; seat < config.players; ++seat) shape.players.push_back(config.factions[seat].name);
  shape.max_rounds = config.rounds();
  shape.words = {"season", "", "morale", "provinces", "landless"};
  shape.thresholds = config.thresholds;
  shape.control = "The control is the same campaigns with morale that never changes.";
  shape.in_control = "with morale fixed";
  shape.measures = core_measures(shape.words, shape.thresholds);
  shape.measures.resize(kMeasures);
  shape.measures[one_defeat_brittle_rate] = {
      "one_defeat_brittle_rate", "Break points", MeasureKind::rate,
      fmt::format("How often one defeat takes a break point from above {0} to {0} or less.", brittle)};
  shape.measures[low_break_rate] = {
      "low_break_rate", "Break points", MeasureKind::rate,
      fmt::format("How often an army fights with a break point of {} or less.", brittle)};
  shape.measures[mean_break_point] = {"mean_break_point",
                                      "Break points",
                                      MeasureKind::mean,
                                      "Average AP that an army can lose before it breaks.",
                                      {1, battle::kArmyPoints}};
  state_what_is_possible(config, shape);
  shape.headline = {
      "The morale rules", one_defeat_brittle_rate,
      fmt::format(
          "One defeat sends a sound army into its next battle brittle (with a break point of {} or less)",
          brittle),
      "One defeat makes an army brittle"};
  shape.setting = fmt::format("{}{}, {} of {}", count_of(config.players, "player"),
                              config.has_ghost() ? " and a ghost" : "", count_of(config.years, "year"),
                              count_of(config.seasons_per_year, "season"));
  if (tables.field) {
    shape.sampled_battles = tables.field->sample->size();
    shape.sample_key = "battle.samples";
  }
  shape.assumptions =
      tables.field ? field_assumptions(tables.field->sample->size()) : tables.model->assumptions();
  shape.hope_stride = 16;
  describe_start(config.played, shape);
  config.attendance.describe(shape);
  if (config.skill_draw) config.skill_draw->describe(shape);
  shape.grain = kPlayerRoundsPerGrain / (config.faction_count() * config.rounds());
  return shape;
}

class PreparedCampaign final : public Campaign {
 public:
  PreparedCampaign(const Rules& rules, const BattleCache& cache)
      : config_(prepare_config(rules)), tables_(config_, cache), shape_(make_shape(config_, tables_)) {
    shape_.leader_at_start = leader_at_start(rules);
  }

  const Shape& shape() const override { return shape_; }

  std::unique_ptr<Worker> make_worker() const override {
    return std::make_unique<LaneWorker>(config_, tables_);
  }

  std::string narrate(std::uint64_t seed, std::uint64_t campaign) const override {
    return tell(seed, campaign).text();
  }

  Story tell(std::uint64_t seed, std::uint64_t campaign) const override {
    return tell_story(config_, tables_, shape_.sums(), seed, campaign);
  }

 private:
  Config config_;
  Tables tables_;
  Shape shape_;
};

class System final : public CampaignSystem {
 public:
  std::string name() const override { return "hott"; }

  std::shared_ptr<const Schema> schema() const override { return schema_; }

  std::vector<Conflict> conflicts(const Rules& rules) const override {
    return find_conflicts(read_config(rules));
  }

  std::unique_ptr<const Campaign> prepare(const Rules& rules) const override {
    return make_preparer({})(rules);
  }

  Preparer make_preparer(const Sampling& sampling) const override {
    return [cache = BattleCache(sampling)](const Rules& rules) {
      return std::make_unique<PreparedCampaign>(rules, cache);
    };
  }

  std::vector<BattleTopic> battle_topics() const override {
    using enum BattleTopic::Kind;
    const Requirement on_a_board{"battle.model", "field"};
    const char* advice =
        "battles that are played out on a board. Use hott/field, or add --set battle.model=field to HOTT "
        "rules";
    return {
        {"narrate", story, "Field model: instead, tell battle N on a board (default 0)", on_a_board, advice},
        {"worth", results, "Field model: instead, say what each troop type is worth for its cost", on_a_board,
         advice},
        {"house", results, "Field model: instead, say what each house rule does to the odds", on_a_board,
         advice},
        {"facts", listing,
         "Field model: instead, print the built-in troop types, army lists and battlefields"}};
  }

  // Lists every morale value as a break point under either rule, so that one table serves both.
  BattleReport report_battles(const Rules& rules, const BattleQuery& query) const override {
    if (query.subject == "facts") return {std::string(field::built_in_facts())};
    const Config config = prepare_config(rules);
    std::set<int> listed;
    for (int morale = config.morale_min; morale <= config.morale_max; ++morale) {
      listed.insert(morale);
      for (int other = config.morale_min; other <= config.morale_max; ++other) {
        listed.insert(break_points(config, morale, other).attacker);
      }
    }
    if (config.in_the_field()) return report_field(config, listed, query);
    return battle::report_outcomes(*battle::make_model(config.battle, config.table_file.get()), listed,
                                   break_points(config, config.morale_start, config.morale_start));
  }

 private:
  std::shared_ptr<const Schema> schema_ = make_schema();
};

}  // namespace

std::shared_ptr<const CampaignSystem> make_system() { return std::make_shared<System>(); }

}  // namespace wargauge::hott
