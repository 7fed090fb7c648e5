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
  for (int seat = 1; seat <= config_.players; ++seat)
    doubts_.push_back(std::get<double>(rules.value(player_key(seat, "skill_doubt"))));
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
    const int leavers = sums_.index.of_common(common::quit_rate);
    scores.observe_common(common::quit_rate, 0, groups[group][leavers], groups[group][leavers + 1]);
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
  set_up();
  if (strategies_.size() > 1) draw_strategies();
  story_.standings.clear();
  story_.cut_short = wanted > 1000;
  for (int round = config_.played; round < std::min(wanted, 1000); ++round) {
    const int season = round % config_.seasons_per_year;
    if (!config_.attendance.is_full()) call_roll(round > 0);
    if (season == 0 || round == config_.played || config_.pairing == hott::Pairing::cards) {
      deal();
    } else {
      std::rotate(line_up_.begin() + half, line_up_.begin() + half + 1, line_up_.end());
    }
    story_.standings.resize(story_.standings.size() + config_.players);
    for (int i = 0; i < half; ++i) meet(line_up_[i], line_up_[half + i]);
    if (season + 1 < config_.seasons_per_year || !config_.carry_over) continue;
    for (Army& army : armies_) {
      army.morale = limited(army.morale + config_.winter_flat + config_.winter_per_province * army.provinces);
    }
  }
  measure_story(story_, config_.thresholds, sums_);
  const int leavers = sums_.index.of_common(common::quit_rate);
  sums_.values[leavers] += static_cast<double>(std::ranges::count(armies_, true, &Army::has_left));
  sums_.values[leavers + 1] += config_.players;
}

void PlainHott::set_up() {
  armies_.assign(config_.factions.size(), {config_.morale_start, config_.provinces_start});
  int left_over = config_.faction_count() * config_.provinces_start;
  for (int seat = 0; seat < config_.players; ++seat) {
    Army& army = armies_[seat];
    army.morale = config_.factions[seat].start_morale.value_or(army.morale);
    army.provinces = config_.factions[seat].start_provinces.value_or(army.provinces);
    army.has_left = config_.attendance.seats[seat].has_left;
    army.losing_run = config_.attendance.seats[seat].losing_run;
    if (doubts_[seat] > 0) army.error = std::normal_distribution<>(0, doubts_[seat])(random_);
    left_over -= army.provinces;
  }
  if (config_.has_ghost()) armies_.back().provinces = std::max(0, left_over);
}

void PlainHott::call_roll(bool may_leave) {
  const Attendance& attendance = config_.attendance;
  for (int seat = 0; seat < config_.players; ++seat) {
    Army& army = armies_[seat];
    if (may_leave && happens(attendance.quit_rate + attendance.quit_per_loss * army.losing_run))
      army.has_left = true;
    army.is_away = army.has_left || !happens(attendance.seats[seat].rate.value_or(attendance.rate));
  }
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

void PlainHott::meet(int attacker, int defender) {
  const bool attacker_away = armies_[attacker].is_away;
  const bool defender_away = armies_[defender].is_away;
  if (config_.attendance.absent == Absence::stand_in || (!attacker_away && !defender_away)) {
    settle(attacker, defender, draw_ending(attacker, defender), true);
  } else if (config_.attendance.absent == Absence::forfeit && attacker_away != defender_away) {
    settle(attacker, defender, {attacker_away ? Winner::defender : Winner::attacker, 0, 0}, false);
  } else {
    for (const int seat : {attacker, defender}) record(seat, Result::idle, 0);
  }
}

// A win by the side that has lost skill stands only now and then. Otherwise they fight on, to a win.
PlainHott::Ending PlainHott::draw_ending(int attacker, int defender) {
  Odds& chances = odds(attacker, defender);
  const double shift = shift_in_skill(attacker) - shift_in_skill(defender);
  const Winner weakened = shift > 0 ? Winner::defender : Winner::attacker;
  Ending ending = chances.endings[chances.pick(random_)];
  while (shift != 0 && std::get<Winner>(ending) == weakened && !happens(std::exp(-std::abs(shift)))) {
    do {
      ending = chances.endings[chances.pick(random_)];
    } while (std::get<Winner>(ending) == Winner::draw);
  }
  return ending;
}

double PlainHott::shift_in_skill(int seat) const {
  const std::optional<double>& stand_in = config_.attendance.stand_in_skill;
  return armies_[seat].is_away && stand_in ? *stand_in - config_.factions[seat].skill : armies_[seat].error;
}

void PlainHott::settle(int attacker, int defender, const Ending& ending, bool was_played) {
  auto [winner, attacker_loss, defender_loss] = ending;
  if (winner == Winner::defender) attacker_loss += config_.failed_attack;
  if (winner == Winner::attacker && armies_[defender].provinces == 0) {
    defender_loss += config_.nothing_to_cede;
  } else if (winner == Winner::attacker) {
    --armies_[defender].provinces;
    ++armies_[attacker].provinces;
  }
  if (was_played && attacker < config_.players && defender < config_.players) {
    sums_.count_if(core::attacker_win_rate, winner == Winner::attacker);
    sums_.count_if(core::draw_rate, winner == Winner::draw);
  }
  const Result otherwise = winner == Winner::draw ? Result::even : Result::lost;
  const Result attackers = winner == Winner::attacker ? Result::won : otherwise;
  const Result defenders = winner == Winner::defender ? Result::won : otherwise;
  record(attacker, was_played ? attackers : Result::idle, break_point(attacker, defender));
  record(defender, was_played ? defenders : Result::idle, break_point(defender, attacker));
  take_result(attacker, attackers, attacker_loss);
  take_result(defender, defenders, defender_loss);
}

void PlainHott::record(int seat, Result result, int break_point) {
  if (seat >= config_.players) return;
  Army& army = armies_[seat];
  story_.standings[story_.standings.size() - config_.players + seat] = {army.morale, result, army.provinces,
                                                                        army.provinces == 0};
  if (result == Result::idle) return;
  const bool brittle = break_point <= config_.thresholds.brittle;
  if (army.beaten_while_sound) sums_.count_if(one_defeat_brittle_rate, brittle);
  sums_.count_if(low_break_rate, brittle);
  sums_.count(mean_break_point, break_point);
  army.beaten_while_sound = result == Result::lost && !brittle;
}

void PlainHott::take_result(int seat, Result result, int loss) {
  Army& army = armies_[seat];
  army.losing_run = result == Result::lost ? army.losing_run + 1 : 0;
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
