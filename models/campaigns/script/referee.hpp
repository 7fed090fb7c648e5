#pragma once

#include <map>
#include <vector>

#include "models/campaigns/script/diary.hpp"
#include "models/campaigns/script/result_forcer.hpp"
#include "models/campaigns/script/turnout.hpp"
#include "models/lua/sandbox.hpp"

namespace wargauge::script {

// The dice for each of the functions of `c`, unless the script names others.
enum class Purpose : std::uint32_t {
  random,
  roll,
  chance,
  pick,
  shuffle,
  battle,
  standings,
  playoff,
  best,
  poisson,
  binomial,
  map
};

// In the table on top of the stack. `result` is the attacker's.
void set_winner_and_loser(lua_State* lua, int attacker, int defender, Result result);

// The `c` that a script is given: it rolls the dice, fights the battles, and writes down what happens.
class Referee {
 public:
  static constexpr const char* kWithoutColon = R"(call the functions of c with a colon, as in c:roll("d6"))";

  // The diary may be null.
  Referee(const World& world, Diary* diary)
      : world_(world), diary_(diary), players_(world.config.players), turnout_(world, diary) {
    battles_.reserve(kMaxPlayers);
  }

  // Leaves `c` on the stack.
  void make_table(lua_State* lua);

  // Those of the map, which are noted at each round's end if the log asks.
  void watch(const Lands& lands) { lands_ = &lands; }

  void begin(CampaignLog& log, const ResultForcer& forcer);
  void hand_out_strategies(lua_State* lua) const;  // to the `c` that is on top of the stack
  void hand_out_skills(lua_State* lua) const;      // likewise
  const ResultForcer& forcer() const { return forcer_; }
  Turnout& turnout() { return turnout_; }

  void name_winner(int seat);
  // The finishing order: by seat, how many are ahead.
  void place(const SeatOrder& players_ahead) { players_ahead_ = players_ahead; }

  // What the script has left unrecorded or at odds, in words; or nothing.
  std::string omission() const;

  // Once play has ended or been stopped.
  void finish();

  DiceStream& usual_dice(Purpose purpose) { return log_->dice(static_cast<std::uint32_t>(purpose)); }
  DiceStream& dice_for(lua_State* lua, int argument, Purpose usual);

  // After anything is drawn by lot; see ResultForcer.
  void pass_step() { forcer_.pass_step(*log_); }

  // For a battle: whether play must stop instead; who the first two arguments name; and a result that the
  // script has settled, with any scores.
  bool must_stop() const;
  std::pair<int, int> opponents(lua_State* lua) const;
  void settle(int attacker, int defender, Result result, std::span<const double> scores = {});

 private:
  struct Fought {
    int attacker;
    int defender;
    Result result;
  };

  int battle(lua_State* lua);
  int result(lua_State* lua);
  int end_round(lua_State* lua);
  int measure(lua_State* lua);
  int roll(lua_State* lua);
  int chance(lua_State* lua);
  int pick(lua_State* lua);
  int shuffle(lua_State* lua);
  int say(lua_State* lua);

  void set_choices(lua_State* lua) const;
  int round_in_play() const { return world_.rounds_played + log_->rounds() + 1; }
  Winners first_placed() const;
  int miss_battle(lua_State* lua, const Pair& game);
  double skill_in_play(int seat) const;
  unequal::Clash read_clash(lua_State* lua, int attacker, int defender) const;
  void record(int attacker, int defender, Result result, const unequal::Clash* clash,
              std::span<const double> scores = {});

  const World& world_;
  Diary* diary_;
  int players_;
  Turnout turnout_;
  Winners named_;
  SeatOrder players_ahead_;  // empty, unless the script gives the places
  CampaignLog* log_ = nullptr;
  const Lands* lands_ = nullptr;
  ResultForcer forcer_;
  DrawnStrategies strategies_{};
  std::array<ExactStanding, kMaxPlayers> standings_{};
  std::array<RoundResult, kMaxPlayers> results_{};
  std::vector<Fought> battles_;  // this round
  std::map<std::string, Dice, std::less<>> known_dice_;
};

}  // namespace wargauge::script
