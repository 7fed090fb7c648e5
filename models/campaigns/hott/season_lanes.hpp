// The phases of play, and operations on cards and reports. Like sim/lanes.hpp, this is included once per
// instruction set.

#include "models/campaigns/hott/packing.hpp"
#include "models/campaigns/hott/season.hpp"
#include "sim/lanes.hpp"

#if defined(WARGAUGE_HOTT_LANES_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef WARGAUGE_HOTT_LANES_TOGGLE
#undef WARGAUGE_HOTT_LANES_TOGGLE
#else
#define WARGAUGE_HOTT_LANES_TOGGLE
#endif

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {

using namespace wargauge::HWY_NAMESPACE;

void set_up(Season& season, History& history);
void deal(Season& season);
void fight(Season& season);
void fight_in_the_field(Season& season, const Block& block);
void hand_back_reports(Season& season);
void settle(Season& season, History& history);
void mark_idle(const Season& season, History& history);  // those whose games were missed, once settled
void winter(Season& season);

void clear_counts(const Config& config, OwnCounts& counts);
void count_battles(const Season& season, OwnCounts& counts);                       // after the fight
void count_upsets(const Season& season, OwnCounts& counts);                        // likewise
void count_break_points(const Season& season, OwnCounts& counts, Scores& scores);  // once reports are back
void count_around_missed_games(const Season& season, OwnCounts& counts, Scores& scores);  // instead
void score_upsets(const OwnCounts& counts, Scores& scores);
void score_own_measures(const Config& config, const OwnCounts& counts, Scores& scores);

template <class Part>
HWY_INLINE Lanes unpack(Lanes packed) {
  return hn::ShiftRight<Part::kShift>(packed) & all(Part::kLargest);
}

template <class Part>
HWY_INLINE Words unpack(Words packed) {
  return hn::ShiftRight<Part::kShift>(packed) & word(Part::kLargest);
}

template <class Part, class Meaning>
HWY_INLINE Flags has(Lanes packed, Meaning value) {
  return (packed & all(Part::kMask)) == all(Part::pack(static_cast<int>(value)));
}

// From a battle's effect, and its two break points.
HWY_INLINE void write_reports(Row& attackers, Row& defenders, int lane, Lanes effect, Lanes pair) {
  store(attackers, lane,
        hn::ShiftLeft<report::Morale::kShift>(unpack<effect::Attacker>(effect)) + all(effect::kAttackerBase) +
            unpack<breaks::Attacker>(pair));
  store(defenders, lane,
        hn::ShiftLeft<report::Morale::kShift>(unpack<effect::Defender>(effect)) +
            unpack<breaks::Defender>(pair));
}

HWY_INLINE Flags was_missed(Lanes news) { return news < all(0); }

// The fate is a report's highest field but for the sign, so this is true of any game that was missed.
HWY_INLINE Flags fared_worse_than(Lanes news, Fate fate) {
  return news < all(report::Fate::pack(static_cast<int>(fate)));
}

}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
