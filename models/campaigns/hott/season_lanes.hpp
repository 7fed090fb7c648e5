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
void winter(Season& season);

void call_roll(Season& season, const Block& block);
void tilt_dice(Season& season);  // before the fight; the field model allows for shifts in its own way
void call_off_missed_games(Season& season, int battle);  // after its fight, whose reports it replaces
void note_losing_runs(Season& season);                   // once reports are back
void mark_idle(const Season& season, History& history);  // once settled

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

// From an effect: each side's report, but for its break point.
HWY_INLINE Lanes attackers_news(Lanes effect) {
  return hn::ShiftLeft<report::Morale::kShift>(unpack<effect::Attacker>(effect)) + all(effect::kAttackerBase);
}
HWY_INLINE Lanes defenders_news(Lanes effect) {
  return hn::ShiftLeft<report::Morale::kShift>(unpack<effect::Defender>(effect));
}

// From a battle's effect, and its two break points.
HWY_INLINE void write_reports(Row& attackers, Row& defenders, int lane, Lanes effect, Lanes pair) {
  store(attackers, lane, attackers_news(effect) + unpack<breaks::Attacker>(pair));
  store(defenders, lane, defenders_news(effect) + unpack<breaks::Defender>(pair));
}

HWY_INLINE Flags was_missed(Lanes news) { return news < all(0); }

HWY_INLINE Flags was_drawn(Lanes news) {
  return (news & all(report::Fate::kMask | report::Missed::kMask)) ==
         all(report::Fate::pack(static_cast<int>(Fate::even)));
}

// The fate is a report's highest field but for the sign, so this is true of any game that was missed.
HWY_INLINE Flags fared_worse_than(Lanes news, Fate fate) {
  return news < all(report::Fate::pack(static_cast<int>(fate)));
}

}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
