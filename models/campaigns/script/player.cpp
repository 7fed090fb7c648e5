#include "models/campaigns/script/player.hpp"

#include <fmt/format.h>

#include "io/input_error.hpp"
#include "models/campaigns/script/arguments.hpp"
#include "models/campaigns/script/world.hpp"
#include "models/lua/values.hpp"

namespace wargauge::script {
namespace {

SumIndex sums_of(const World& world) {
  return {core::kCount + static_cast<int>(world.script.measures.size()), world.config.players};
}

}  // namespace

Player::Player(const World& world, Diary* diary)
    : world_(world),
      is_replay_(diary != nullptr),
      sandbox_(kMegabytes),
      referee_(world, diary),
      spare_history_(world.config.players, kMaxRounds),
      spare_scores_(sums_of(world)) {
  chunk_ = sandbox_.compile(std::get<std::string>(world.script.code.value));
  sandbox_.protect([this](lua_State* lua) {
    referee_.make_table(lua);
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
  sandbox_.dice = [this]() -> DiceStream& { return referee_.plain_dice(); };
  if (diary != nullptr) sandbox_.listener = [diary](std::string_view text) { diary->say(text); };
}

void Player::run_top_level(lua_State* lua) const {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, chunk_);
  lua_call(lua, 0, 0);
}

void Player::run_play(lua_State* lua) {
  if (top_level_rolls_) run_top_level(lua);
  lua::push_global(lua, "play");
  lua_pushvalue(lua, -1);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, table_);
  lua_call(lua, 1, 0);
  if (const char* omission = referee_.omission()) {
    lua_Debug function;
    lua_getinfo(lua, ">S", &function);
    throw lua::Failure(function.lastlinedefined, omission);
  }
}

void Player::play_take(CampaignLog& log, const Retake& retake) {
  sandbox_.restore();
  sandbox_.renew_budget();
  referee_.begin(log, retake);
  sandbox_.protect([this](lua_State* lua) { run_play(lua); });
}

Retake Player::plan_retake(const CampaignLog& log) {
  const Forcing* forcing = log.first_battle().forcing();
  if (forcing == nullptr || !world_.script.mentions("result")) return {};
  const Block block{log.seed(), log.campaign(), 1};
  const auto purpose =
      world_.script.names_battle_dice() ? std::optional(purpose_named("battle")) : std::nullopt;
  return Retake::plan(*forcing, purpose, [&](const Retake& retake) {
    CampaignLog rehearsal(block, 0, spare_history_, spare_scores_);
    play_take(rehearsal, retake);
    return referee_.retake();
  });
}

void Player::play_campaign(CampaignLog& log) {
  try {
    play_take(log, plan_retake(log));
  } catch (const lua::Failure& failure) {
    const std::string message =
        fmt::format("{}: {}", lua::place_in(world_.script.code, failure.line), failure.what());
    if (is_replay_) throw InputError(message);
    if (log.first_battle().forcing() != nullptr)
      throw InputError(message +
                       "\nThat was in a campaign whose first battle was forced, which cannot be replayed");
    throw InputError(
        fmt::format("{}\nTo see the campaign in which that happened:\n  {} --seed {} --campaign {}", message,
                    world_.replay_command, log.seed(), log.campaign()));
  }
}

std::string tell_story(const World& world, std::uint64_t seed, std::uint64_t campaign) {
  Diary diary(world);
  History history(world.config.players, kMaxRounds);
  Scores scores(sums_of(world));
  const Block block{seed, campaign, 1};
  CampaignLog log(block, 0, history, scores);
  try {
    Player(world, &diary).play_campaign(log);
  } catch (const InputError& error) {
    throw BrokenStory(error.what(), diary.so_far());
  }
  return diary.finish(history.cut_short[0] != 0);
}

}  // namespace wargauge::script
