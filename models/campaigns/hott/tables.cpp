#include "models/campaigns/hott/tables.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <span>

#include "models/battle/alias.hpp"
#include "models/campaigns/hott/morale.hpp"
#include "models/campaigns/hott/packing.hpp"
#include "models/campaigns/hott/reach.hpp"

namespace wargauge::hott {
namespace {

constexpr int kDraw = static_cast<int>(battle::Winner::draw);

std::span<const double> given(const ClassChances& chances, int winner) {
  return {chances.data() + kFirstClass[winner], chances.data() + kFirstClass[winner + 1]};
}

double total(std::span<const double> chances) { return std::accumulate(chances.begin(), chances.end(), 0.0); }

std::uint32_t pack_report(const Aftermath& after) {
  const int change = std::clamp(after.morale_change(), -kMaxMorale, kMaxMorale);
  return report::Result::pack(static_cast<int>(after.result)) | report::Provinces::pack(after.provinces + 1) |
         report::Morale::pack(change + kMaxMorale);
}

std::vector<std::uint32_t> make_reports(const Config& config) {
  std::vector<std::uint32_t> reports;
  for (int number = 0; number < kClasses; ++number) {
    for (const bool landless : {false, true}) {
      reports.push_back(pack_report(aftermath(config, class_of(number), Role::attacker, landless)) |
                        pack_report(aftermath(config, class_of(number), Role::defender, landless)) << 16U);
    }
  }
  return reports;
}

class Builder {
 public:
  Builder(const Config& config, const battle::OutcomeModel& model)
      : config_(config), model_(model), reach_(find_reach(config, model.duel(0))) {
    for (int morale = 0; morale <= kMaxMorale; ++morale) {
      if (reach_.morales[morale]) morales_.push_back(morale);
    }
  }

  Tables build() && {
    bool alike = true;
    bool targeted = false;
    for (int seat = 0; seat < config_.faction_count(); ++seat) {
      alike &= skill_gap(seat, 0) == 0 && config_.targeting_of(seat) == config_.targeting_of(0);
      targeted |= config_.targeting_of(seat) != Targeting::random;
      tables_.wealth_matters |= config_.targeting_of(seat) == Targeting::richest;
    }
    const bool draws = std::ranges::any_of(
        reach_.battles, [](const auto& battle) { return total(given(battle.second, kDraw)) > 0; });
    seats_ = alike ? 1 : config_.faction_count();
    tables_.key_bits = card::Morale::kMask | (alike ? 0 : card::Seat::kMask);
    tables_.cells_per_odds = draws ? kClasses : kFirstClass[kDraw];
    tables_.reports = make_reports(config_);

    const std::size_t keys = key(seats_ - 1, kMaxMorale, seats_ - 1, kMaxMorale) + 1;
    tables_.matchups.resize(keys);
    tables_.defender_wins_from.resize(draws ? keys : 0);
    tables_.appeal.resize(targeted ? keys : 0);
    add_matchups();
    for (int seat = 0; targeted && seat < seats_; ++seat) {
      for (const int morale : morales_) rank_targets(seat, morale);
    }
    return std::move(tables_);
  }

 private:
  struct Odds {
    Matchup matchup;
    std::uint32_t defender_wins_from = 0;
  };
  struct SeatPair {
    int attacker, defender;
  };

  // Rounded, so that 0.3 - 0.1 and 0.4 - 0.2 share their odds.
  double skill_gap(int attacker, int defender) const {
    constexpr double kSteps = 1e12;
    return std::round((config_.factions[attacker].skill - config_.factions[defender].skill) * kSteps) /
           kSteps;
  }

  std::size_t key(int attacker_seat, int attacker_morale, int defender_seat, int defender_morale) const {
    return (card::Seat::pack(attacker_seat) + attacker_morale) * (tables_.key_bits + std::size_t{1}) +
           card::Seat::pack(defender_seat) + defender_morale;
  }

  void add_matchups() {
    std::map<double, std::vector<SeatPair>> by_gap;
    for (int attacker = 0; attacker < seats_; ++attacker) {
      for (int defender = 0; defender < seats_; ++defender)
        by_gap[skill_gap(attacker, defender)].push_back({attacker, defender});
    }
    // Every gap is tried before any is tabled, so that an impossible one is refused at once.
    std::map<double, battle::Duel> duels;
    for (const auto& [gap, pairs] : by_gap) duels[gap] = model_.duel(gap);
    tables_.cells.reserve(by_gap.size() * reach_.battles.size() * tables_.cells_per_odds);
    for (const auto& [gap, pairs] : by_gap) {
      std::map<battle::BreakPoints, Odds> odds;
      for (const auto& [breaks, between_equals] : reach_.battles) {
        odds[breaks] =
            add_odds(breaks, gap == 0 ? between_equals : class_chances(config_, duels[gap](breaks)));
      }
      for (const SeatPair seats : pairs) enter(seats, odds);
    }
  }

  Odds add_odds(battle::BreakPoints breaks, const ClassChances& chances) {
    const std::size_t first = tables_.cells.size();
    tables_.cells.resize(first + tables_.cells_per_odds);
    for (int winner = 0; kFirstClass[winner] < static_cast<int>(tables_.cells_per_odds); ++winner) {
      const std::span<const double> weights = given(chances, winner);
      battle::fill_alias_cells(weights, kFirstClass[winner],
                               {&tables_.cells[first + kFirstClass[winner]], weights.size()});
    }
    // Written so that a result with no chance gets no draws at all.
    const double attacker = total(given(chances, 0));
    const double not_defender = attacker + total(given(chances, kDraw));
    const double all = not_defender + total(given(chances, 1));
    const auto scaled = [all](double chance) {
      return static_cast<std::uint32_t>(std::llround(chance / all * kCertain));
    };
    const auto packed = static_cast<std::uint32_t>(
        details::AttackerBreak::pack(breaks.attacker) | details::DefenderBreak::pack(breaks.defender) |
        details::Odds::pack(static_cast<int>(first / tables_.cells_per_odds)));
    return {{scaled(attacker), packed}, scaled(not_defender)};
  }

  void enter(SeatPair seats, const std::map<battle::BreakPoints, Odds>& odds) {
    for (const int attacker : morales_) {
      for (const int defender : morales_) {
        const auto found = odds.find(break_points(config_, attacker, defender));
        if (found == odds.end()) continue;
        const std::size_t at = key(seats.attacker, attacker, seats.defender, defender);
        tables_.matchups[at] = found->second.matchup;
        if (!tables_.defender_wins_from.empty())
          tables_.defender_wins_from[at] = found->second.defender_wins_from;
      }
    }
  }

  // The part of a policy that does not depend on provinces. Chances become ranks, with no chance as 0.
  void rank_targets(int seat, int morale) {
    const Targeting policy = config_.targeting_of(seat);
    std::map<std::uint32_t, std::vector<std::size_t>> by_appeal = {{0, {}}};
    for (int defender = 0; defender < seats_; ++defender) {
      for (const int defender_morale : morales_) {
        const std::size_t at = key(seat, morale, defender, defender_morale);
        if (policy == Targeting::weakest) by_appeal[kMaxMorale - defender_morale].push_back(at);
        if (policy == Targeting::best_odds) by_appeal[tables_.matchups[at].attacker_wins_below].push_back(at);
      }
    }
    std::int16_t rank = 0;
    for (const auto& [appeal, keys] : by_appeal) {
      for (const std::size_t at : keys) tables_.appeal[at] = rank;
      ++rank;
    }
  }

  const Config& config_;
  const battle::OutcomeModel& model_;
  Reach reach_;
  std::vector<int> morales_;
  int seats_ = 1;  // that keys tell apart
  Tables tables_;
};

}  // namespace

Tables make_tables(const Config& config, const battle::OutcomeModel& model) {
  return Builder(config, model).build();
}

}  // namespace wargauge::hott
