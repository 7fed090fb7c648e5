#include "models/campaigns/hott/reach.hpp"

#include <algorithm>
#include <bitset>

#include "models/campaigns/hott/morale.hpp"

namespace wargauge::hott {
namespace {

using Morales = std::bitset<kMaxMorale + 1>;

class Explorer {
 public:
  Explorer(const Config& config, const battle::Duel& duel) : config_(config), duel_(duel) {
    for (int number = 0; number < kClasses; ++number) {
      const auto change = [&](Role role, bool landless) {
        return aftermath(config, class_of(number), role, landless).morale_change();
      };
      changes_[number] = {change(Role::attacker, false), change(Role::defender, false),
                          change(Role::defender, true)};
    }
  }

  Reach explore() && {
    Morales morales;
    morales.set(config_.morale_start);
    for (int round = 0; round < config_.rounds(); ++round) {
      morales = after_season(morales, round >= config_.provinces_start);
      if (config_.winter_follows(round)) morales = after_winter(morales, round + 1);
    }
    return std::move(reach_);
  }

 private:
  struct Changes {
    int attacker, defender, landless_defender;
  };
  struct Results {
    Morales usual;
    Morales if_landless;
  };

  int limited(int morale) const { return std::clamp(morale, config_.morale_min, config_.morale_max); }

  const Results& results_of(int attacker, int defender) {
    Results& results = results_[attacker][defender];
    if (results.usual.any()) return results;
    reach_.lowest_morale = std::min(reach_.lowest_morale, attacker);
    reach_.highest_morale = std::max(reach_.highest_morale, attacker);
    const battle::BreakPoints breaks = break_points(config_, attacker, defender);
    if (!reach_.battles.contains(breaks)) reach_.battles[breaks] = class_chances(config_, duel_(breaks));
    const ClassChances& chances = reach_.battles[breaks];
    for (int number = 0; number < kClasses; ++number) {
      if (chances[number] == 0) continue;
      results.usual.set(limited(attacker + changes_[number].attacker));
      results.usual.set(limited(defender + changes_[number].defender));
      results.if_landless.set(limited(defender + changes_[number].landless_defender));
    }
    return results;
  }

  Morales after_season(Morales morales, bool anyone_landless) {
    Morales next;
    for (int attacker = 0; attacker <= kMaxMorale; ++attacker) {
      for (int defender = 0; morales[attacker] && defender <= kMaxMorale; ++defender) {
        if (!morales[defender]) continue;
        const Results& results = results_of(attacker, defender);
        next |= anyone_landless ? results.usual | results.if_landless : results.usual;
      }
    }
    return next;
  }

  Morales after_winter(Morales morales, int seasons_played) const {
    const int fewest = std::max(0, config_.provinces_start - seasons_played);
    const int most =
        std::min(config_.provinces_start + seasons_played, config_.provinces_start * config_.faction_count());
    Morales next;
    for (int morale = 0; morale <= kMaxMorale; ++morale) {
      for (int provinces = fewest; morales[morale] && provinces <= most; ++provinces) {
        next.set(limited(morale + winter_gain(config_, provinces)));
      }
    }
    return next;
  }

  const Config& config_;
  const battle::Duel& duel_;
  std::array<Changes, kClasses> changes_{};
  std::array<std::array<Results, kMaxMorale + 1>, kMaxMorale + 1> results_;
  Reach reach_;
};

}  // namespace

Reach find_reach(const Config& config, const battle::Duel& between_equals) {
  return Explorer(config, between_equals).explore();
}

}  // namespace wargauge::hott
