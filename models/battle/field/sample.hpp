// Battles played beforehand, for campaigns to draw on. Each is kept as the bound in which either army would
// be beaten at each break point, so that its outcome at any pair is the earlier of two look-ups.
#pragma once

#include "models/battle/field/play.hpp"
#include "sim/sampling.hpp"

namespace wargauge::field {

struct MatchUp {
  std::optional<Army> attacker;  // none: a list drawn at random for each battle
  std::optional<Army> defender;
  int battlefield = 0;
  bool attacker_once_owned_town = false;

  bool operator==(const MatchUp&) const = default;
};

// Who fights a numbered battle, and from which edge of the table. It points into the facts and the match-up.
Setup setup_for(const Facts& facts, const MatchUp& match_up, const Luck& luck);

// Battles are numbered through the sets, then the match-ups, then again and again. So a larger sample begins
// with the battles of a smaller one.
inline std::size_t match_up_of(std::uint64_t battle, std::size_t match_ups) {
  return battle / kSets % match_ups;
}

class Sample {
 public:
  // Plays about `battles` in all, until an army is beaten at `highest_break`.
  Sample(const Rulebook& rules, const std::vector<MatchUp>& match_ups, std::size_t battles, int highest_break,
         const Sampling& sampling);

  std::uint32_t size() const { return per_table_ * match_ups_ * kSets; }
  std::uint32_t match_ups() const { return match_ups_; }
  std::uint32_t per_table() const { return per_table_; }
  int highest_break() const { return highest_break_; }

  // One of a match-up's battles in a set, by a 32-bit draw.
  std::uint32_t draw(std::uint32_t match_up, std::uint32_t set, std::uint32_t die) const {
    const auto turn = static_cast<std::uint32_t>(std::uint64_t{die} * per_table_ >> 32U);
    return (turn * match_ups_ + match_up) * kSets + set;
  }

  // Its place among the endings.
  std::uint32_t ending(std::uint32_t battle, battle::BreakPoints breaks) const {
    return std::min(stop(battle, kAttacker, breaks.attacker), stop(battle, kDefender, breaks.defender)) &
           kEndingMask;
  }

  // The bound in which a side would be beaten, above an ending's number.
  std::uint32_t stop(std::uint32_t battle, Side side, int break_point) const {
    return stops_[(std::size_t{battle} * 2 + side) * highest_break_ + break_point - 1];
  }
  static constexpr std::uint32_t kEndingBits = 24;
  static constexpr std::uint32_t kEndingMask = (1U << kEndingBits) - 1;

  // Every way in which a battle ended, without chances.
  const std::vector<battle::Outcome>& endings() const { return endings_; }

  // Over all the sets; without a match-up, over all of those too.
  battle::Outcomes outcomes(battle::BreakPoints breaks,
                            std::optional<std::size_t> match_up = std::nullopt) const;

 private:
  std::uint32_t match_ups_;
  std::uint32_t per_table_;  // battles of one match-up in one set
  int highest_break_;
  std::vector<std::uint32_t> stops_;  // by battle, then side, then break point
  std::vector<battle::Outcome> endings_;
};

}  // namespace wargauge::field
