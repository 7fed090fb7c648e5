#include "tests/reference/plain_hott.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/mix.hpp"

namespace wargauge::reference {
namespace {

using battle::General;
using battle::Winner;
using hott::Targeting;

enum { one_defeat_brittle_rate = core::kCount, low_break_rate, mean_break_point, kMeasures };

}  // namespace

PlainHott::PlainHott(const Rules& rules)
    : config_(hott::read_config(rules)),
      model_(battle::make_model(config_.battle, config_.table_file.get())),
      odds_(config_.factions.size() * config_.factions.size() * 25 * 25),
      line_up_(config_.factions.size()),
      story_{config_.players},
      sums_({kMeasures, config_.players}) {
  std::iota(line_up_.begin(), line_up_.end(), 0);
  std::vector<double> weights;
  for (const WeightedStrategy& strategy : mix_in(rules)) weights.push_back(strategy.weight);
  mix_ = {weights.begin(), weights.end()};
  for (const Rules& pure : rules_by_strategy(rules)) strategies_.push_back(hott::read_config(pure).factions);
}

Tally PlainHott::play(std::uint64_t campaigns) {
  std::vector<std::vector<double>> groups(kGroups, std::vector<double>(sums_.values.size()));
  for (std::uint64_t campaign = 0; campaign < campaigns; ++campaign) {
    sums_.values.swap(groups[campaign % kGroups]);
    play_campaign();
    sums_.values.swap(groups[campaign % kGroups]);
  }
  Tally tally(sums_.index);
  Scores scores(sums_.index);
  for (int group = 0; group < kGroups; ++group) {
    scores.clear();
    for (int measure = 0; measure < kMeasures; ++measure) {
      scores.observe(measure, 0, groups[group][SumIndex::numerator(measure)],
                     groups[group][SumIndex::denominator(measure)]);
    }
    for (int player = 0; player < config_.players; ++player) {
      for (const seat::Index measure : {seat::top_rate, seat::elimination_rate, seat::final_holdings}) {
        scores.of_seat(player, measure)[0] =
            static_cast<std::uint32_t>(groups[group][sums_.index.of_seat(player, measure)]);
      }
    }
    tally.add(scores, group, 1);
  }
  return tally;
}

void PlainHott::play_campaign() {
  const int half = config_.faction_count() / 2;
  const int wanted = config_.years * config_.seasons_per_year;
  armies_.assign(config_.factions.size(), {config_.morale_start, config_.provinces_start});
  if (strategies_.size() > 1) draw_strategies();
  story_.standings.clear();
  story_.cut_short = wanted > 1000;
  for (int round = 0; round < std::min(wanted, 1000); ++round) {
    const int season = round % config_.seasons_per_year;
    if (season == 0 || config_.pairing == hott::Pairing::cards) {
      deal();
    } else {
      std::rotate(line_up_.begin() + half, line_up_.begin() + half + 1, line_up_.end());
    }
    story_.standings.resize(story_.standings.size() + config_.players);
    for (int i = 0; i < half; ++i) fight(line_up_[i], line_up_[half + i]);
    if (season + 1 < config_.seasons_per_year || !config_.carry_over) continue;
    for (Army& army : armies_) {
      army.morale = limited(army.morale + config_.winter_flat + config_.winter_per_province * army.provinces);
    }
  }
  measure_story(story_, config_.thresholds, sums_);
}

void PlainHott::draw_strategies() {
  for (int seat = 0; seat < config_.players; ++seat)
    config_.factions[seat] = strategies_[mix_(random_)][seat];
}

void PlainHott::deal() {
  const int half = config_.faction_count() / 2;
  std::shuffle(line_up_.begin(), line_up_.end(), random_);
  for (int i = 0; i < half; ++i) {
    const int attacker = line_up_[i];
    const Targeting policy = config_.factions[attacker].own_targeting.value_or(config_.targeting);
    const Targeting ties = config_.factions[attacker].own_ties.value_or(config_.targeting_ties);
    if (policy == Targeting::random && ties == Targeting::random) continue;
    const auto first_free = line_up_.begin() + half + i;
    std::iter_swap(first_free, std::ranges::max_element(first_free, line_up_.end(), {}, [&](int defender) {
                     return std::pair(appeal(policy, attacker, defender), appeal(ties, attacker, defender));
                   }));
    std::shuffle(first_free + 1, line_up_.end(), random_);
  }
}

double PlainHott::appeal(Targeting policy, int attacker, int defender) {
  if (policy == Targeting::random) return 0;
  if (policy == Targeting::strongest) return armies_[defender].morale;
  if (policy == Targeting::poorest) return -armies_[defender].provinces;
  if (policy == Targeting::weakest) return -armies_[defender].morale;
  if (policy == Targeting::richest) return armies_[defender].provinces;
  return armies_[defender].provinces > 0 ? odds(attacker, defender).attacker_wins : 0;
}

void PlainHott::fight(int attacker, int defender) {
  const int attacker_break = break_point(attacker, defender);
  const int defender_break = break_point(defender, attacker);
  Odds& chances = odds(attacker, defender);
  auto [winner, attacker_loss, defender_loss] = chances.endings[chances.pick(random_)];
  if (winner == Winner::defender) attacker_loss += config_.failed_attack;
  if (winner == Winner::attacker && armies_[defender].provinces == 0) {
    defender_loss += config_.nothing_to_cede;
  } else if (winner == Winner::attacker) {
    --armies_[defender].provinces;
    ++armies_[attacker].provinces;
  }
  if (attacker < config_.players && defender < config_.players) {
    sums_.count_if(core::attacker_win_rate, winner == Winner::attacker);
    sums_.count_if(core::draw_rate, winner == Winner::draw);
  }
  const Result otherwise = winner == Winner::draw ? Result::even : Result::lost;
  record(attacker, winner == Winner::attacker ? Result::won : otherwise, attacker_break, attacker_loss);
  record(defender, winner == Winner::defender ? Result::won : otherwise, defender_break, defender_loss);
}

void PlainHott::record(int seat, Result result, int break_point, int loss) {
  Army& army = armies_[seat];
  if (seat < config_.players) {
    const bool brittle = break_point <= config_.thresholds.brittle;
    story_.standings[story_.standings.size() - config_.players + seat] = {army.morale, result, army.provinces,
                                                                          army.provinces == 0};
    if (army.beaten_while_sound) sums_.count_if(one_defeat_brittle_rate, brittle);
    sums_.count_if(low_break_rate, brittle);
    sums_.count(mean_break_point, break_point);
    army.beaten_while_sound = result == Result::lost && !brittle;
  }
  const auto scaled = static_cast<int>(std::floor(0.500001 - loss * config_.loss_scale));
  if (config_.carry_over) {
    army.morale = limited(army.morale - scaled + (result == Result::won ? config_.victory : 0));
  }
}

int PlainHott::break_point(int seat, int enemy) const {
  const int own = armies_[seat].morale;
  const int other = armies_[enemy].morale;
  if (config_.break_rule == hott::BreakRule::morale) return own;
  if (own > other) return config_.break_higher;
  if (own < other) return own > other * config_.far_lower_at ? config_.break_lower : config_.break_far_lower;
  return own > config_.level_low_at ? config_.break_level : config_.break_level_low;
}

int PlainHott::loss_from(const battle::Losses& losses) const {
  const int points =
      config_.bands_count == hott::BandsCount::destroyed ? losses.destroyed : losses.destroyed + losses.lost;
  int loss = 0;
  if (points >= config_.light_from) loss = config_.light_casualties;
  if (points >= config_.heavy_from) loss = config_.heavy_casualties;
  if (points >= config_.crushing_from) loss = config_.crushing_casualties;
  if (losses.general == General::lost) loss += config_.general_lost;
  if (losses.general == General::destroyed) loss += config_.general_destroyed;
  return loss;
}

PlainHott::Odds& PlainHott::odds(int attacker, int defender) {
  const battle::BreakPoints breaks{break_point(attacker, defender), break_point(defender, attacker)};
  Odds*& known =
      odds_[((attacker * config_.factions.size() + defender) * 25 + breaks.attacker) * 25 + breaks.defender];
  if (known != nullptr) return *known;
  const double gap = config_.factions[attacker].skill - config_.factions[defender].skill;
  known = &solved_[{gap, breaks.attacker, breaks.defender}];
  if (!known->endings.empty()) return *known;

  std::map<Ending, double> chances;
  for (const battle::Outcome& outcome : model_->duel(gap)(breaks)) {
    const int stronghold = outcome.stronghold_captured ? config_.stronghold_captured : 0;
    chances[{outcome.winner, loss_from(outcome.attacker), loss_from(outcome.defender) + stronghold}] +=
        outcome.chance;
    if (outcome.winner == Winner::attacker) known->attacker_wins += outcome.chance;
  }
  std::vector<double> weights;
  for (const auto& [ending, chance] : chances) {
    known->endings.push_back(ending);
    weights.push_back(chance);
  }
  known->pick = {weights.begin(), weights.end()};
  return *known;
}

int PlainHott::limited(int morale) const {
  return std::clamp(morale, config_.morale_min, config_.morale_max);
}

}  // namespace wargauge::reference
