// A second HOTT, written plainly from docs/campaigns/hott.md: one campaign at a time, with <random>. It
// shares only the parameters and the battle model with the product.
#pragma once

#include <map>
#include <random>
#include <tuple>

#include "models/campaigns/hott/config.hpp"
#include "sim/tally.hpp"
#include "tests/reference/plain_measures.hpp"

namespace wargauge::reference {

class PlainHott {
 public:
  explicit PlainHott(const Rules& rules);

  Tally play(std::uint64_t campaigns);

 private:
  struct Army {
    int morale = 0;
    int provinces = 0;
    bool beaten_while_sound = false;
    bool has_left = false;
    bool is_away = false;
    int losing_run = 0;
    double error = 0;  // in its skill
  };
  // The winner, then the attacker's and defender's morale losses.
  using Ending = std::tuple<battle::Winner, int, int>;
  struct Odds {
    std::vector<Ending> endings;
    std::discrete_distribution<std::size_t> pick;
    double attacker_wins = 0;
  };

  void play_campaign();
  void set_up();
  void call_roll(bool may_leave);
  void deal();
  void draw_strategies();
  double appeal(hott::Targeting policy, int attacker, int defender);
  void meet(int attacker, int defender);
  Ending draw_ending(int attacker, int defender);
  double shift_in_skill(int seat) const;
  void settle(int attacker, int defender, const Ending& ending, bool was_played);
  void record(int seat, Result result, int break_point);
  void take_result(int seat, Result result, int loss);
  bool happens(double chance) { return std::uniform_real_distribution<>()(random_) < chance; }
  int break_point(int seat, int enemy) const;
  int loss_from(const battle::Losses& losses) const;
  Odds& odds(int attacker, int defender);
  int limited(int morale) const;

  hott::Config config_;
  std::shared_ptr<const battle::OutcomeModel> model_;
  std::map<std::tuple<double, int, int>, Odds> solved_;
  std::vector<Odds*> odds_;                             // by both seats and both break points
  std::vector<std::vector<hott::Faction>> strategies_;  // the factions, if all drew each one
  std::discrete_distribution<std::size_t> mix_;
  std::vector<double> doubts_;  // by seat
  std::mt19937_64 random_;
  std::vector<Army> armies_;
  std::vector<int> line_up_;
  Story story_;
  Sums sums_;
};

}  // namespace wargauge::reference
