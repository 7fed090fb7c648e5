#include "models/campaigns/hott/field/brief_sample.hpp"

namespace wargauge::hott {

BriefSample::BriefSample(const field::Sample& sample, const Bands& bands)
    : per_battle(2 * sample.highest_break()), stops(std::size_t{per_battle} * sample.size()) {
  std::vector<int> classes;
  classes.reserve(sample.endings().size());
  for (const battle::Outcome& ending : sample.endings()) classes.push_back(class_number(bands, ending));

  for (std::uint32_t battle = 0; battle < sample.size(); ++battle) {
    // Each side's stops are in order already, so they need only merging.
    std::array next = {1, 1};
    const auto stop_of = [&](field::Side side) {
      return next[side] > sample.highest_break() ? ~0ULL : sample.stop(battle, side, next[side]);
    };
    for (int turn = 0; turn < 2 * sample.highest_break(); ++turn) {
      const field::Side side =
          stop_of(field::kAttacker) <= stop_of(field::kDefender) ? field::kAttacker : field::kDefender;
      stops[place(battle, side, next[side])] = static_cast<std::uint16_t>(
          turn << kClassBits | classes[stop_of(side) & field::Sample::kEndingMask]);
      ++next[side];
    }
  }
}

}  // namespace wargauge::hott
