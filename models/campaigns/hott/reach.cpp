#include "models/campaigns/hott/reach.hpp"

#include <algorithm>
#include <bitset>

#include "models/campaigns/hott/morale.hpp"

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
  Explorer(const Config& config, const battle::OutcomeModel& model)
      : config_(config), model_(model), duel_(model.duel(0)) {
    for (int number = 0; number < kClasses; ++number) {
      const auto change = [&](Role role, bool landless) {
        return aftermath(config, class_of(number), role, landless).morale_change();
      };
      changes_[number] = {change(Role::attacker, false), change(Role::defender, false),
                          change(Role::defender, true)};
    }
  }

  Reach explore() && {
    Meetings meetings;
    meet(meetings, config_.morale_start, config_.morale_start);
    for (int round = 0; round < config_.rounds(); ++round) {
      meetings = after_season(meetings, round >= config_.provinces_start);
      if (config_.winter_follows(round)) meetings = after_winter(meetings, round + 1);
      if (config_.faction_count() > 2) meetings = mingled(meetings);
    }
    model_.require(needed_);
    return std::move(reach_);
  }

 private:
  struct Changes {
    int attacker, defender, landless_defender;
  };
  struct Results {
    Meetings usual;
    Meetings if_landless;
  };

  int limited(int morale) const { return std::clamp(morale, config_.morale_min, config_.morale_max); }

  const Results& results_of(int attacker, int defender) {
    const auto [entry, is_new] = results_.try_emplace({attacker, defender});
    Results& results = entry->second;
    if (!is_new) return results;
    reach_.lowest_morale = std::min(reach_.lowest_morale, attacker);
    reach_.highest_morale = std::max(reach_.highest_morale, attacker);
    const battle::BreakPoints breaks = break_points(config_, attacker, defender);
    if (needed_.insert(breaks).second && model_.covers(breaks)) {
      reach_.battles[breaks] = class_chances(config_, duel_(breaks));
    }
    const ClassChances& chances = reach_.battles[breaks];
    for (int number = 0; number < kClasses; ++number) {
      if (chances[number] == 0) continue;
      const Changes& change = changes_[number];
      meet(results.usual, limited(attacker + change.attacker), limited(defender + change.defender));
      meet(results.if_landless, limited(attacker + change.attacker),
           limited(defender + change.landless_defender));
    }
    return results;
  }

  Meetings after_season(const Meetings& meetings, bool anyone_landless) {
    Meetings next;
    for (int attacker = 0; attacker <= kMaxMorale; ++attacker) {
      for (int defender = 0; defender <= kMaxMorale; ++defender) {
        if (!meetings[attacker][defender]) continue;
        const Results& results = results_of(attacker, defender);
        add(next, results.usual);
        if (anyone_landless) add(next, results.if_landless);
      }
    }
    return next;
  }

  Meetings after_winter(const Meetings& meetings, int seasons_played) const {
    const int fewest = std::max(0, config_.provinces_start - seasons_played);
    const int most =
        std::min(config_.provinces_start + seasons_played, config_.provinces_start * config_.faction_count());
    std::array<Morales, kMaxMorale + 1> becomes;
    for (int morale = 0; morale <= kMaxMorale; ++morale) {
      for (int provinces = fewest; provinces <= most; ++provinces) {
        becomes[morale].set(limited(morale + winter_gain(config_, provinces)));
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
  const battle::OutcomeModel& model_;
  battle::Duel duel_;
  std::array<Changes, kClasses> changes_{};
  std::map<std::pair<int, int>, Results> results_;
  std::set<battle::BreakPoints> needed_;
  Reach reach_;
};

}  // namespace

Reach find_reach(const Config& config, const battle::OutcomeModel& model) {
  return Explorer(config, model).explore();
}

}  // namespace wargauge::hott
