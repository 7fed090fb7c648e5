// One player's first battle, forced to a win or to a loss. It is fought again on spare dice until it ends
// that way, so the outcome is one of the model's own, given its winner; and all other dice stay as they were.
#pragma once

#include <optional>

#include "sim/dice.hpp"
#include "sim/history.hpp"
#include "sim/scorecard.hpp"

namespace wargauge {

// Dice of this round and later ones are spare: no campaign is so long.
constexpr int kSpareRounds = kMaxRounds + 2;

// What a block of campaigns is asked for, and what came of it.
struct Forcing {
  static constexpr std::int16_t kPending = -1;
  static constexpr std::int16_t kForegone = -2;  // it could go only one way, so it was left alone

  Forcing(int player, Result result) : seat(player), wanted(result) { round.fill(kPending); }

  int seat;
  Result wanted;      // won or lost
  Row round;          // of the forced battle, or one of the above
  Row next_battle{};  // the player's Result in the one after it
  Row is_loose{};     // 1 where more than the battle's own dice may have been rolled again
};

struct Meeting {
  int round = 0;
  int attacker = 0;  // seats
  int defender = 0;

  bool involves(int seat) const { return seat == attacker || seat == defender; }

  // From the attacker's.
  Result result_for(int seat, Result result) const { return seat == attacker ? result : reversed(result); }
};

// One campaign's part of a Forcing. Every battle passes through `decide` or `see`, and so on to any
// Scorecard.
class FirstBattle {
 public:
  FirstBattle() = default;  // it forces nothing
  FirstBattle(const Block& block, int lane)
      : forcing_(block.forcing),
        seed_(block.seed),
        campaign_(block.first + lane),
        lane_(lane),
        cards_(block.cards) {}

  // `fight(dice)` gives an outcome, whose `attacker` is the attacker's Result.
  template <class Fight>
  auto decide(const Meeting& meeting, DiceStream& dice, const Fight& fight) const {
    return decide_again(meeting, fight(dice), fight);
  }

  // The same, for one that has been fought with its own dice already.
  template <class Outcome, class Fight>
  Outcome decide_again(const Meeting& meeting, const Outcome& usual, const Fight& fight) const {
    if (is_awaited(meeting)) {
      if (const std::optional<Outcome> forced = force(meeting, usual, fight)) return *forced;
    }
    see(meeting, usual.attacker);
    return usual;
  }

  // For a battle that cannot be fought again.
  void see(const Meeting& meeting, Result attacker) const {
    if (cards_ != nullptr)
      cards_[lane_].games.push_back({meeting.round, meeting.attacker, meeting.defender, attacker});
    if (forcing_ == nullptr || !meeting.involves(forcing_->seat)) return;
    if (forcing_->round[lane_] == Forcing::kPending) {
      forcing_->round[lane_] = Forcing::kForegone;
    } else if (forcing_->next_battle[lane_] == static_cast<std::int16_t>(Result::idle)) {
      forcing_->next_battle[lane_] = static_cast<std::int16_t>(meeting.result_for(forcing_->seat, attacker));
    }
  }

  // For a system that has forced it by its own means.
  void note_forced(int round, bool is_loose = false) const {
    forcing_->round[lane_] = static_cast<std::int16_t>(round);
    forcing_->is_loose[lane_] = is_loose ? 1 : 0;
  }

  const Forcing* forcing() const { return forcing_; }

 private:
  static constexpr int kMostTries = 1000;

  bool is_awaited(const Meeting& meeting) const {
    return forcing_ != nullptr && meeting.involves(forcing_->seat) &&
           forcing_->round[lane_] == Forcing::kPending;
  }

  // It must see both a win and a loss, so that whichever is wanted, the same campaigns are forced.
  template <class Outcome, class Fight>
  std::optional<Outcome> force(const Meeting& meeting, Outcome outcome, const Fight& fight) const {
    DiceStream spare({seed_, campaign_, kSpareRounds});
    std::optional<Outcome> wanted;
    bool saw_other = false;
    for (int tries = 0; tries < kMostTries; ++tries, outcome = fight(spare)) {
      const Result result = meeting.result_for(forcing_->seat, outcome.attacker);
      if (result == forcing_->wanted && !wanted) wanted = outcome;
      saw_other = saw_other || result == reversed(forcing_->wanted);
      if (wanted && saw_other) {
        note_forced(meeting.round);
        return wanted;
      }
    }
    return std::nullopt;
  }

  Forcing* forcing_ = nullptr;
  std::uint64_t seed_ = 0;
  std::uint64_t campaign_ = 0;
  int lane_ = 0;
  Scorecard* cards_ = nullptr;
};

}  // namespace wargauge
