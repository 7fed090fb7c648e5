// What one faction could attack with one type of game, as the published map shows it. Whatever is the same
// for every enemy is worked out once.
#pragma once

#include "models/campaigns/total_war/players.hpp"
#include "models/campaigns/total_war/rules.hpp"

namespace wargauge::total_war {

struct Target {
  int territory;
  int own;  // shares
  int theirs;
  bool risks_capital;  // it is a Battle that could start only from the attacker's capital
};

class Front {
 public:
  // The attack needs only its kind and its attacker.
  Front(const League& league, const Attack& attack, Occasion occasion)
      : league_(league),
        board_(league.published()),
        own_(board_.shares(attack.attacker)),
        stake_(league.world.top_stake(attack.type, attack.is_challenge)),
        is_covered_(overflows(league.rules, attack.type)),
        least_own_(occasion.must_be_even && !is_covered_ ? stake_ : 0),
        sectors_(league.world.sizes(attack.type, attack.is_challenge).empty() ? 0 : league.world.sectors) {
    for (int sector = 0; sector < sectors_; ++sector) {
      Reach reach = reach_of(league, attack, sector);
      if (least_own_ > 0) reach.open &= board_.estate(attack.attacker, sector).land;
      reach.closed_if_capital |= ~Territories{0} * one_if(occasion.spares_capital);
      reaches_[sector] = reach;
    }
  }

  // The legal targets, less those that the occasion surely rules out.
  template <class Visit>
  void for_each_target(int defender, const Visit& visit) const {
    const auto theirs = board_.shares(defender);
    for (int sector = 0; sector < sectors_; ++sector) {
      for_each_bit(targets(defender, sector), [&](int place) {
        const int at = sector * kSectorSize + place;
        visit(Target{at, own_[at], theirs[at], has(reaches_[sector].risks_capital, place)});
      });
    }
  }

  // If it is among those.
  std::optional<Target> capital_of(int defender) const {
    const int at = league_.home_of(defender);
    if (sectors_ == 0 || !has(targets(defender, sector_of(at)), at)) return std::nullopt;
    return Target{at, own_[at], board_.share(defender, at), has(reaches_[sector_of(at)].risks_capital, at)};
  }

  // The attacker would risk the whole stake there, or need not.
  bool suits_occasion(const Target& target) const { return target.own >= least_own_; }

  int stake() const { return stake_; }
  Wager wager(const Target& target) const { return wager_on(target.own, target.theirs, stake_, is_covered_); }

 private:
  Territories targets(int defender, int sector) const {
    return reaches_[sector].targets(board_.estate(defender, sector), only(league_.home_of(defender), sector));
  }

  const League& league_;
  const Board& board_;
  std::span<const std::int16_t> own_;
  int stake_;
  bool is_covered_;
  int least_own_;
  int sectors_;  // none if the game has no legal size
  std::array<Reach, kMostSectors> reaches_;
};

}  // namespace wargauge::total_war
