#pragma once

#include "models/campaigns/script/diary.hpp"
#include "models/kit/pairings.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge::script {

// Who has come to each round of a script's campaign, how well they play, and what becomes of the games that
// they miss.
class Turnout {
 public:
  // The diary may be null.
  Turnout(const World& world, Diary* diary)
      : world_(world), diary_(diary), is_full_(world.attendance.is_full()), roll_(world.attendance) {}

  void begin(const CampaignLog& log);

  // Once the log has the round. A script does not say which is its last, so the next one's roll is called.
  void end_round(const CampaignLog& log, std::span<const ExactStanding> standings);

  // In the rounds that have ended.
  std::size_t leavers() const { return leavers_.count(); }

  bool is_here(int seat) const { return roll_.is_here(seat); }

  // Those who are away, and have no stand-in.
  SeatSet missing() const { return has_stand_ins() ? 0 : roll_.absent().to_ullong(); }
  bool misses(const Pair& game) const { return (missing() & seats_of(game)) != 0; }
  bool both_miss(const Pair& game) const { return (~missing() & seats_of(game)) == 0; }

  bool gives_byes() const { return world_.attendance.absent == Absence::bye; }
  bool has_stand_ins() const { return !is_full_ && world_.attendance.absent == Absence::stand_in; }

  // Of whoever plays for the seat in this round.
  double skill_of(int seat) const;

  // The script has a game for these. One who is `out` counts as having left only once that has happened.
  void ask_for(SeatSet seats) { resting_ &= ~SeatFlags(seats); }

  // For a game of a knock-out, which must send someone through even if it is missed.
  void insist_on(const Pair& game) { must_end_ |= seats_of(game); }

  // The attacker's result in a game that someone `misses`: idle, unless it is forfeited.
  Result give_up(const Pair& game);

  void note_played(const Pair& game, Result result);
  void note_missed(const Pair& game, Result result);

 private:
  static SeatSet seats_of(const Pair& game) { return seat_bit(game.attacker) | seat_bit(game.defender); }

  void call_roll(const CampaignLog& log);

  const World& world_;
  Diary* diary_;
  bool is_full_;
  Roll roll_;
  SkillDraw::Errors errors_{};
  SeatFlags leavers_;

  // This round.
  SeatFlags resting_;  // out, and asked for no game
  SeatSet must_end_ = 0;
  SeatSet last_missed_ = 0;  // the two sides
  int repeats_ = 0;          // of that game
};

}  // namespace wargauge::script
