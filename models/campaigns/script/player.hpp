#pragma once

#include "models/campaigns/script/referee.hpp"

namespace wargauge::script {

// Plays a script's campaigns. Each begins from the same saved interpreter, so none can leave anything to the
// next.
class Player final : public SerialWorker {
 public:
  explicit Player(const World& world, Diary* diary = nullptr);

  // Throws InputError, with the file, the line and how to replay it.
  void play_campaign(CampaignLog& log) override;

 private:
  Retake plan_retake(const CampaignLog& log);
  void play_take(CampaignLog& log, const Retake& retake);
  void run_top_level(lua_State* lua) const;
  void run_play(lua_State* lua);

  const World& world_;
  bool is_replay_;
  lua::Sandbox sandbox_;
  Referee referee_;
  int chunk_ = LUA_NOREF;  // references in the registry
  int table_ = LUA_NOREF;
  bool top_level_rolls_ = false;  // so it is run again for each campaign
  History spare_history_;         // these two are for rehearsals
  Scores spare_scores_;
};

// Throws BrokenStory if the script fails.
std::string tell_story(const World& world, std::uint64_t seed, std::uint64_t campaign);

}  // namespace wargauge::script
