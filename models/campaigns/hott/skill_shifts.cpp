#include "models/campaigns/hott/skill_shifts.hpp"

namespace wargauge::hott {
namespace {

bool stand_ins_differ(const Attendance& attendance) {
  return attendance.absent == Absence::stand_in && attendance.stand_in_skill && !attendance.is_full();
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

}  // namespace wargauge::hott
