#include "models/campaigns/hott/skill_shifts.hpp"

#include <algorithm>

#include "models/campaigns/hott/season.hpp"

namespace wargauge::hott {
namespace {

bool stand_ins_differ(const Attendance& attendance) {
  return attendance.absent == Absence::stand_in && attendance.stand_in_skill && !attendance.is_full();
}

// The draws are cut into wins, drawn battles and losses at the boosted odds. The die keeps its place within
// its run, in the table's own run for that result. So a greater boost never turns a win into a loss.
std::uint32_t tilted(std::uint32_t die, const battle::Remainder& odds, double boost) {
  constexpr double kAllDraws = 0x1p32;
  const auto end_of = [&odds](int run) {
    return static_cast<double>(static_cast<std::int64_t>(odds.run_ends[run]));
  };
  const std::array<double, 4> usual = {0, end_of(0), end_of(1), kAllDraws};
  const double wins = usual[1];
  const double losses = kAllDraws - usual[2];
  if (wins == 0 || losses == 0) return die;
  const double gained = (wins + losses) * wins * boost / (wins * boost + losses) - wins;
  const std::array<double, 4> boosted = {0, usual[1] + gained, usual[2] + gained, kAllDraws};
  const double place = die + 0.5;
  const int run = static_cast<int>(place >= boosted[1]) + static_cast<int>(place >= boosted[2]);
  const double share = (place - boosted[run]) / (boosted[run + 1] - boosted[run]);
  return static_cast<std::uint32_t>(
      std::min(usual[run] + share * (usual[run + 1] - usual[run]), usual[run + 1] - 1));
}

}  // namespace

// Taylor's series for a small part of the power, squared up again.
double portable_exp(double power) {
  constexpr int kSquarings = 10;
  const double part = power / (1 << kSquarings);
  double sum = 1.0 / 720;
  for (const double term : {1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1.0, 1.0}) sum = sum * part + term;
  for (int i = 0; i < kSquarings; ++i) sum *= sum;
  return sum;
}

bool SkillShifts::are_needed(const Config& config) {
  return config.skill_draw || stand_ins_differ(config.attendance);
}

SkillShifts::SkillShifts(const Config& config) : config_(config), errors_(config.factions.size()) {
  for (const Faction& faction : config.factions) {
    written_.push_back(portable_exp(faction.skill));
    if (stand_ins_differ(config.attendance))
      stand_ins_.push_back(portable_exp(*config.attendance.stand_in_skill - faction.skill));
  }
  for (RowOf<double>& row : errors_) row.fill(1);
  at_table_ = errors_;
}

void SkillShifts::draw_errors(const Block& block) {
  if (!config_.skill_draw) return;
  for (int lane = 0; lane < kBlock; ++lane) {
    const SkillDraw::Errors errors = (*config_.skill_draw)(block.seed, block.first + lane);
    for (int seat = 0; seat < config_.players; ++seat) errors_[seat][lane] = errors[seat];
  }
  for (int seat = 0; seat < config_.players; ++seat) {
    for (double& error : errors_[seat]) error = portable_exp(error);
    at_table_[seat] = errors_[seat];
  }
}

void SkillShifts::seat_stand_ins(const BlockRoll& roll) {
  for (int seat = 0; !stand_ins_.empty() && seat < config_.players; ++seat) {
    for (int lane = 0; lane < kBlock; ++lane)
      at_table_[seat][lane] = roll[lane].is_here(seat) ? errors_[seat][lane] : stand_ins_[seat];
  }
}

void tilt_dice(Season& season) {
  const BattleTables& tables = season.tables.battles;
  for (int battle = 0; battle < season.config.battles_per_season(); ++battle) {
    WordRow& dice = season.dice.for_battle(battle);
    const Row& attackers = season.cards[battle];
    const Row& defenders = season.cards[season.defender_place(battle)];
    for (int lane = 0; lane < kBlock; ++lane) {
      const double boost =
          season.shifts->boost(card::Seat::of(attackers[lane]), card::Seat::of(defenders[lane]), lane);
      if (boost != 1)
        dice[lane] = tilted(dice[lane], tables.odds_of(attackers[lane], defenders[lane]), boost);
    }
  }
}

}  // namespace wargauge::hott
