#include "models/campaigns/hott/battle_tables.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <map>

#include "models/campaigns/hott/packing.hpp"
#include "models/campaigns/hott/position.hpp"
#include "models/kit/sifting.hpp"

namespace wargauge::hott {
namespace {

using Morales = std::uint32_t;  // a bit for each

constexpr Morales just(int morale) { return 1U << static_cast<unsigned>(morale); }

// For each morale, those that it can meet.
using Meetings = std::array<Morales, kMaxMorale + 1>;

template <class Visit>
void for_each_meeting(const Meetings& meetings, const Visit& visit) {
  for (int one = 0; one <= kMaxMorale; ++one)
    for_each_bit(meetings[one], [&](int other) { visit(one, other); });
}

void add(Meetings& meetings, const Meetings& more) {
  for (int morale = 0; morale <= kMaxMorale; ++morale) meetings[morale] |= more[morale];
}

void meet(Meetings& meetings, int one, int other) {
  meetings[one] |= just(other);
  meetings[other] |= just(one);
}

// With more than two factions, armies from different battles meet next.
Meetings mingled(Meetings meetings) {
  Morales all = 0;
  for (const Morales morales : meetings) all |= morales;
  for (Morales& morales : meetings) morales = morales != 0 ? all : 0;
  return meetings;
}

class Explorer {
 public:
  Explorer(const Config& config, BattleSolver& solver)
      : config_(config), solver_(solver), even_battles_(solver.at_gap(0, {})) {
    if (config.may_miss_games()) missed_games_.push_back({0, 0, 0});
    if (!config.may_forfeit()) return;
    for (const battle::Winner winner : {battle::Winner::attacker, battle::Winner::defender}) {
      const Effect forfeit = effect_of(config, Forfeit{winner});
      for (const int landless : {0, 1}) missed_games_.push_back(change_by(forfeit[landless], landless));
    }
  }

  Reach explore() && {
    Meetings meetings{};
    for (const auto& [attacker, defender] : first_meetings(config_)) meet(meetings, attacker, defender);
    const int fewest_provinces = config_.province_range(0).first;
    for (int round = 0; round < config_.rounds(); ++round) {
      solve_new(meetings);
      meetings = after_season(meetings, round >= fewest_provinces);
      if (config_.winter_follows(round)) meetings = after_winter(meetings, round + 1);
      if (config_.faction_count() > 2) meetings = mingled(meetings);
    }
    solver_.model().require(reach_.battles);
    return std::move(reach_);
  }

 private:
  struct Change {
    int landless, attacker, defender;
  };
  using Results = std::array<Meetings, 2>;  // by whether the defender is landless

  static Change change_by(int packed, int landless) {
    return {landless, effect::morale_change(effect::Attacker::of(packed)),
            effect::morale_change(effect::Defender::of(packed))};
  }

  int limited(int morale) const { return std::clamp(morale, config_.morale_min, config_.morale_max); }

  void solve_new(const Meetings& meetings) {
    Meetings fresh;
    for (int morale = 0; morale <= kMaxMorale; ++morale) fresh[morale] = meetings[morale] & ~met_[morale];
    add(met_, fresh);
    std::vector<battle::BreakPoints> pairs;
    for_each_meeting(fresh, [&](int attacker, int defender) {
      reach_.lowest_morale = std::min(reach_.lowest_morale, attacker);
      reach_.highest_morale = std::max(reach_.highest_morale, attacker);
      const battle::BreakPoints breaks = break_points(config_, attacker, defender);
      if (reach_.battles.insert(breaks).second && solver_.model().covers(breaks)) pairs.push_back(breaks);
    });
    solver_.solve(*even_battles_, std::move(pairs));
    for_each_meeting(fresh, [this](int attacker, int defender) { find_results(attacker, defender); });
  }

  void find_results(int attacker, int defender) {
    Results& results = results_[{attacker, defender}];
    const battle::BreakPoints breaks = break_points(config_, attacker, defender);
    if (!solver_.model().covers(breaks)) return;
    for (const Change& change : changes_in(even_battles_->at(breaks).classes))
      meet(results[change.landless], limited(attacker + change.attacker),
           limited(defender + change.defender));
  }

  // Hundreds of classes come to a few dozen changes, and many battles have the same classes.
  const std::vector<Change>& changes_in(const Classes* classes) {
    const auto [known, is_new] = changes_.try_emplace(classes, missed_games_);
    if (!is_new) return known->second;
    std::bitset<2 * (effect::kUnsettled + 1)> seen;
    for (const std::int16_t number : *classes) {
      for (const int landless : {0, 1}) {
        const int effect = solver_.effects()[number][landless];
        if (seen[2 * effect + landless]) continue;
        seen.set(2 * effect + landless);
        known->second.push_back(change_by(effect, landless));
      }
    }
    return known->second;
  }

  // Most seasons begin as an earlier one did.
  Meetings after_season(const Meetings& meetings, bool anyone_landless) {
    const auto [known, is_new] = seasons_.try_emplace({meetings, anyone_landless});
    if (!is_new) return known->second;
    Meetings next{};
    for_each_meeting(meetings, [&](int attacker, int defender) {
      const Results& results = results_.at({attacker, defender});
      add(next, results[0]);
      if (anyone_landless) add(next, results[1]);
    });
    return known->second = next;
  }

  Meetings after_winter(const Meetings& meetings, int seasons_played) const {
    const auto [fewest, most] = config_.province_range(seasons_played);
    std::array<Morales, kMaxMorale + 1> becomes{};
    for (int morale = 0; morale <= kMaxMorale; ++morale) {
      for (int provinces = fewest; meetings[morale] != 0 && provinces <= most; ++provinces)
        becomes[morale] |= just(limited(morale + winter_gain(config_, provinces, morale)));
    }
    Meetings next{};
    for (int morale = 0; morale <= kMaxMorale; ++morale) {
      Morales enemies = 0;
      for_each_bit(meetings[morale], [&](int enemy) { enemies |= becomes[enemy]; });
      for_each_bit(becomes[morale], [&](int rested) { next[rested] |= enemies; });
    }
    return next;
  }

  const Config& config_;
  BattleSolver& solver_;
  std::shared_ptr<const BattlesAtGap> even_battles_;
  Meetings met_{};
  std::map<std::pair<int, int>, Results> results_;  // of those
  std::map<const Classes*, std::vector<Change>> changes_;
  std::map<std::pair<Meetings, bool>, Meetings> seasons_;
  std::vector<Change> missed_games_;
  Reach reach_;
};

}  // namespace

Reach find_reach(const Config& config, BattleSolver& solver) { return Explorer(config, solver).explore(); }

}  // namespace wargauge::hott
