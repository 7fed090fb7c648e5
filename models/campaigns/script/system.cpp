#include "models/campaigns/script/system.hpp"

#include <fmt/format.h>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/battle/unequal/report.hpp"
#include "models/campaigns/script/arguments.hpp"
#include "models/campaigns/script/kit.hpp"
#include "models/campaigns/script/script_cache.hpp"
#include "models/campaigns/script/starting_state.hpp"
#include "models/kit/blame.hpp"
#include "models/kit/factions.hpp"
#include "models/kit/own_measures.hpp"
#include "models/kit/start.hpp"
#include "models/lua/values.hpp"

namespace wargauge::script {
namespace {

SumIndex sums_of(const World& world) {
  return {core::kCount + static_cast<int>(world.script.measures.size()), world.config.players};
}

// Plays a script's campaigns. Each begins from the same saved interpreter, so none can leave anything to the
// next.
class ScriptWorker final : public SerialWorker {
 public:
  ScriptWorker(const World& world, ScriptCache::Loan interpreter, Diary* diary = nullptr)
      : world_(world),
        is_replay_(diary != nullptr),
        interpreter_(std::move(interpreter)),
        sandbox_(interpreter_->sandbox),
        referee_(world, diary),
        kit_(world, referee_, diary),
        spare_history_(world.config.players, kMaxRounds),
        spare_scores_(sums_of(world)) {
    sandbox_.protect([this](lua_State* lua) {
      referee_.make_table(lua);
      kit_.add_to_table(lua);
      table_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    });
    sandbox_.save();

    DiceStream spare({});
    sandbox_.dice = [this, &spare]() -> DiceStream& {
      top_level_rolls_ = true;
      return spare;
    };
    sandbox_.protect([this](lua_State* lua) { run_top_level(lua); });
    if (!top_level_rolls_) sandbox_.save();
    sandbox_.dice = [this]() -> DiceStream& { return referee_.usual_dice(Purpose::random); };
    if (diary != nullptr) sandbox_.listener = [diary](std::string_view text) { diary->say(text); };
  }

  // Throws InputError, with the file, the line and how to replay it.
  void play_campaign(CampaignLog& log) override {
    try {
      play_once(log, plan_forcing(log));
    } catch (const lua::Failure& failure) {
      const Script& script = world_.script;
      const bool was_forced = log.first_battle().forcing() != nullptr;
      const std::string replay =
          is_replay_ ? "" : how_to_replay(world_.source, log.seed(), log.campaign(), was_forced);
      throw InputError(Mistake{
          lua::place_of(script.code, failure.line),
          failure.what() + kit_.advice_on(failure.what()) + advice_on_start(script, failure.what()) + replay,
          script.key});
    }
  }

 private:
  void run_top_level(lua_State* lua) const {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, interpreter_->chunk);
    lua_call(lua, 0, 0);
  }

  void run_play(lua_State* lua) {
    if (top_level_rolls_) run_top_level(lua);
    lua::push_global(lua, "play");
    lua_pushvalue(lua, -1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, table_);
    referee_.hand_out_strategies(lua);
    referee_.hand_out_skills(lua);
    lua_call(lua, 1, 0);
    if (const std::string omission = referee_.omission(); !omission.empty()) {
      lua_Debug function;
      lua_getinfo(lua, ">S", &function);
      throw lua::Failure(function.lastlinedefined, omission);
    }
  }

  void play_once(CampaignLog& log, const ResultForcer& forcer) {
    sandbox_.restore();
    sandbox_.renew_budget();
    referee_.begin(log, forcer);
    kit_.begin(log);
    sandbox_.protect([this](lua_State* lua) { run_play(lua); });
    referee_.finish();
  }

  ResultForcer plan_forcing(const CampaignLog& log) {
    const Forcing* forcing = log.first_battle().forcing();
    if (forcing == nullptr) return {};
    const Block block{log.seed(), log.campaign(), 1};

    return ResultForcer::plan(*forcing, [&](const ResultForcer& forcer) {
      CampaignLog trial(block, 0, spare_history_, spare_scores_);
      play_once(trial, forcer);
      return referee_.forcer();
    });
  }

  const World& world_;
  bool is_replay_;
  ScriptCache::Loan interpreter_;
  lua::Sandbox& sandbox_;
  Referee referee_;
  Kit kit_;
  int table_ = LUA_NOREF;         // its reference in the registry
  bool top_level_rolls_ = false;  // so it is run again for each campaign
  History spare_history_;         // these two are for trial runs
  Scores spare_scores_;
};

Shape make_shape(const World& world) {
  const Script& script = world.script;
  Shape shape;
  shape.players = names_of(world.config.seats);
  shape.words = script.words;
  shape.thresholds = world.config.thresholds;
  shape.measures = core_measures(shape.words, shape.thresholds);
  for (Measure measure : script.measures) {
    measure.key = folded(measure.key);
    if (measure.key == "quit_rate") shape.own_quit_rate = static_cast<int>(shape.measures.size());
    add_own_measure(shape, std::move(measure));
  }
  shape.setting = count_of(world.config.players, "player");
  if (world.atlas) {
    shape.setting += ", " + world.atlas->in_words();
    shape.map = map::story_map(world.atlas->map());
    shape.starting_place = "A starting place is the land that is dealt out before the script begins.";
  }
  shape.possible_holdings = shape.measures[core::condition_after_loss].possible = {};
  shape.in_control = "with even odds";
  shape.control_evens_odds_only = true;
  shape.drawn_once = "any rolled armies";
  if (shape.words.condition == Script().words.condition)
    shape.strength = "condition (" + shape.words.holdings + ", if the script gives none)";
  shape.control =
      "The control is the same campaigns with c.carry_over false, and with c:battle giving the odds of equal "
      "strengths.";
  shape.assumptions = world.battles->assumptions() +
                      " That is for c:battle, and has no part in battles that the script settles itself.";
  shape.loose_forcing =
      R"(To force a c:result, everything rolled since the last battle, shuffle or round was rolled again. If that includes any set-up, these figures are wrong: roll the battle's dice just before it, and name them as in c:roll("d6", "battle").)";
  world.attendance.describe(shape);
  world.draw_skills.describe(shape);
  describe_start(world.rounds_played, shape);
  return shape;
}

class PreparedScript final : public Campaign {
 public:
  PreparedScript(const Rules& rules, std::shared_ptr<ScriptCache> cache)
      : cache_(std::move(cache)),
        script_(cache_->script(rules)),
        world_(rules, *script_),
        shape_(make_shape(world_)) {}

  const Shape& shape() const override { return shape_; }
  std::unique_ptr<Worker> make_worker() const override {
    return std::make_unique<ScriptWorker>(world_, cache_->lend(script_));
  }

  std::string narrate(std::uint64_t seed, std::uint64_t campaign) const override {
    const Story story = tell(seed, campaign);
    if (!story.failure.empty()) throw BrokenStory(story.failure, story.text());
    return story.text();
  }

  Story tell(std::uint64_t seed, std::uint64_t campaign) const override {
    Diary diary(world_);
    History history(world_.config.players, kMaxRounds);
    Scores scores(sums_of(world_));
    const Block block{seed, campaign, 1};
    CampaignLog log(block, 0, history, scores);
    try {
      ScriptWorker(world_, cache_->lend(script_), &diary).play_campaign(log);
    } catch (const InputError& error) {
      return std::move(diary).break_off(error.what());
    }
    return std::move(diary).finish(history.cut_short[0] != 0, log.winners());
  }

 private:
  std::shared_ptr<ScriptCache> cache_;
  std::shared_ptr<const Script> script_;
  World world_;
  Shape shape_;
};

class System final : public CampaignSystem {
 public:
  std::string name() const override { return "script"; }
  std::shared_ptr<const Schema> schema() const override { return schema_; }
  std::vector<Conflict> conflicts(const Rules& rules) const override { return find_conflicts(rules); }
  std::uint64_t usual_campaigns() const override { return 100'000; }

  std::shared_ptr<const Schema> schema_declared_by(std::span<const Entry> entries) const override {
    const std::shared_ptr<Schema> schema = make_schema();
    for (const Entry& entry : entries) {
      const std::string name =
          entry.key.starts_with(kFeatureKeys) ? entry.key.substr(kFeatureKeys.size()) : "";
      if (is_identifier(name) && schema->find(entry.key) == nullptr)
        schema->parameters.push_back(feature_parameter(name));
    }
    return schema;
  }

  std::shared_ptr<const Schema> schema_for(const Rules& rules) const override {
    const bool has_none = to_text(rules.value("script")).empty() && to_text(rules.value("code")).empty();
    return has_none ? schema_ : schema_with(read_script(rules), *rules.schema);
  }

  std::unique_ptr<const Campaign> prepare(const Rules& rules) const override {
    return make_preparer({})(rules);
  }

  Preparer make_preparer(const Sampling& /*sampling*/) const override {
    return [cache = std::make_shared<ScriptCache>()](const Rules& rules) {
      return std::make_unique<PreparedScript>(rules, cache);
    };
  }

  BattleReport report_battles(const Rules& rules, const BattleQuery& query) const override {
    const Config config = read_config(rules);
    return unequal::report_shrinking_army(config.battle, !config.carry_over, query.sampling.seed);
  }

 private:
  std::shared_ptr<const Schema> schema_ = make_schema();
};

}  // namespace

std::shared_ptr<const CampaignSystem> make_system() { return std::make_shared<System>(); }

}  // namespace wargauge::script
