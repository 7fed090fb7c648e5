#include "models/kit/skill_doubt.hpp"

#include <algorithm>

#include "io/text.hpp"
#include "sim/dice.hpp"

namespace wargauge {
namespace {

// The sum of a draw's eight hexadecimal digits is all but normal, and takes no library's logarithm.
double standard_normal(std::uint32_t draw) {
  constexpr double kMean = 60;
  constexpr double kDeviation = 13.038404810405298;  // the root of 170
  int sum = 0;
  for (; draw != 0; draw >>= 4U) sum += static_cast<int>(draw & 15U);
  return (sum - kMean) / kDeviation;
}

}  // namespace

void offer_skill_doubt(Schema& schema) {
  if (schema.find(player_key(1, kSkillDoubt)) != nullptr) return;
  schema.per_player.push_back(Parameter{
      .key = kSkillDoubt,
      .kind = ValueKind::real,
      .default_value = 0.0,
      .doc = "How far off this player's skill may be: a standard deviation. Each campaign draws it afresh.",
      .valid = {0, 5}}.worth_trying(0, 1, 0.25)
                                  .is_assumed());
}

SkillDraw::SkillDraw(const Rules& rules) {
  const Parameter* doubt = rules.schema->find(player_key(1, kSkillDoubt));
  if (doubt == nullptr || doubt->is_chosen) return;
  for (int seat = 1; seat <= rules.players(); ++seat)
    doubts_.push_back(std::get<double>(rules.value(player_key(seat, kSkillDoubt))));
  if (std::ranges::max(doubts_) == 0) doubts_.clear();
}

SkillDraw::Errors SkillDraw::operator()(std::uint64_t seed, std::uint64_t campaign) const {
  Errors errors{};
  DiceStream dice({seed, eldest_twin(campaign), 0, purpose_of("skill: doubt")});
  for (std::size_t seat = 0; seat < doubts_.size(); ++seat)
    errors[seat] = doubts_[seat] * standard_normal(dice());
  return errors;
}

void SkillDraw::describe(Shape& shape) const {
  shape.doubts_skills = is_by_lot();
  if (!is_by_lot()) return;
  shape.splices_twins = true;
  shape.assumptions =
      std::string(trim(shape.assumptions +
                       " The players' skills are not known for sure, so each campaign draws them afresh."));
}

}  // namespace wargauge
