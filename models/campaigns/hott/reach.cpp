#include "models/campaigns/hott/battle_tables.hpp"

#include <algorithm>
#include <bitset>
#include <map>

#include "models/campaigns/hott/packing.hpp"
#include "models/campaigns/hott/position.hpp"

namespace wargauge::hott {
namespace {

using Morales = std::bitset<kMaxMorale + 1>;

// For each morale, those that it can meet.
using Meetings = std::array<Morales, kMaxMorale + 1>;

void add(Meetings& meetings, const Meetings& more) {
  for (int morale = 0; morale <= kMaxMorale; ++morale) meetings[morale] |= more[morale];
}

void meet(Meetings& meetings, int one, int other) {
  meetings[one].set(other);
  meetings[other].set(one);
}

// With more than two factions, armies from different battles meet next.
Meetings mingled(Meetings meetings) {
  Morales all;
  for (const Morales& morales : meetings) all |= morales;
  for (Morales& morales : meetings) morales = morales.any() ? all : Morales();
  return meetings;
}

class Explorer {
 public:
  Explorer(const Config& config, BattleSolver& solver)
      : config_(config), solver_(solver), even_battles_(solver.at_gap(0, kUsualSliceBits)) {
    if (config.may_miss_games()) missed_games_.push_back({0, 0, 0});
    if (!config.may_forfeit()) return;
    for (const battle::Winner winner : {battle::Winner::attacker, battle::Winner::defender}) {
      const Effect forfeit = effect_of(config, Forfeit{winner});
      for (const int landless : {0, 1}) missed_games_.push_back(change_by(forfeit[landless], landless));
    }
  }

  Reach explore() && {
    Meetings meetings;
    for (const auto& [attacker, defender] : first_meetings(config_)) meet(meetings, attacker, defender);
    const int fewest_provinces = config_.province_range(0).first;
    for (int round = 0; round < config_.rounds(); ++round) {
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

  const Results& results_of(int attacker, int defender) {
    const auto [entry, is_new] = results_.try_emplace({attacker, defender});
    Results& results = entry->second;
    if (!is_new) return results;
    reach_.lowest_morale = std::min(reach_.lowest_morale, attacker);
    reach_.highest_morale = std::max(reach_.highest_morale, attacker);
    const battle::BreakPoints breaks = break_points(config_, attacker, defender);
    reach_.battles.insert(breaks);
    if (!solver_.model().covers(breaks)) return results;
    const auto allow_for = [&](const std::vector<Change>& changes) {
      for (const Change& change : changes)
        meet(results[change.landless], limited(attacker + change.attacker),
             limited(defender + change.defender));
    };
    allow_for(changes_in(solver_.solve(even_battles_, breaks)->classes));
    allow_for(missed_games_);
    return results;
  }

  // Hundreds of classes come to a few dozen changes, and most battles have the same classes as the last.
  const std::vector<Change>& changes_in(const std::vector<std::int16_t>& classes) {
    if (classes == last_classes_) return last_changes_;
    last_classes_ = classes;
    last_changes_.clear();
    std::bitset<2 * (effect::kUnsettled + 1)> seen;
    for (const std::int16_t number : classes) {
      for (const int landless : {0, 1}) {
        const int effect = solver_.effects()[number][landless];
        if (seen[2 * effect + landless]) continue;
        seen.set(2 * effect + landless);
        last_changes_.push_back(change_by(effect, landless));
      }
    }
    return last_changes_;
  }

  Meetings after_season(const Meetings& meetings, bool anyone_landless) {
    Meetings next;
    for (int attacker = 0; attacker <= kMaxMorale; ++attacker) {
      for (int defender = 0; defender <= kMaxMorale; ++defender) {
        if (!meetings[attacker][defender]) continue;
        const Results& results = results_of(attacker, defender);
        add(next, results[0]);
        if (anyone_landless) add(next, results[1]);
      }
    }
    return next;
  }

  Meetings after_winter(const Meetings& meetings, int seasons_played) const {
    const auto [fewest, most] = config_.province_range(seasons_played);
    std::array<Morales, kMaxMorale + 1> becomes;
    for (int morale = 0; morale <= kMaxMorale; ++morale) {
      for (int provinces = fewest; provinces <= most; ++provinces) {
        becomes[morale].set(limited(morale + winter_gain(config_, provinces, morale)));
      }
    }
    Meetings next;
    for (int morale = 0; morale <= kMaxMorale; ++morale) {
      Morales enemies;
      for (int enemy = 0; enemy <= kMaxMorale; ++enemy) {
        enemies |= meetings[morale][enemy] ? becomes[enemy] : Morales();
      }
      for (int rested = 0; rested <= kMaxMorale; ++rested) {
        next[rested] |= becomes[morale][rested] ? enemies : Morales();
      }
    }
    return next;
  }

  const Config& config_;
  BattleSolver& solver_;
  const BattlesAtGap& even_battles_;
  std::map<std::pair<int, int>, Results> results_;
  std::vector<std::int16_t> last_classes_;
  std::vector<Change> last_changes_;
  std::vector<Change> missed_games_;
  Reach reach_;
};

}  // namespace

Reach find_reach(const Config& config, BattleSolver& solver) { return Explorer(config, solver).explore(); }

}  // namespace wargauge::hott
