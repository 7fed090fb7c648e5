// The deal is a Fisher-Yates shuffle: each place in the line-up takes one of the cards not yet placed.
// Lanes pick differently, so a swap is tried against every later place, under a mask.

#define HWY_TARGET_INCLUDE "models/campaigns/hott/deal.cpp"
#include "models/campaigns/hott/season_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {
namespace {

void write_cards(Season& season) {
  const int factions = season.config.faction_count();
  for (int seat = 0; seat < factions; ++seat) {
    const int policy = static_cast<int>(season.config.targeting_of(seat));
    const Lanes identity = all(card::Seat::pack(seat) | card::Policy::pack(policy));
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      const Lanes landless = only(load(season.provinces[seat], lane) == all(0), all(card::Landless::kMask));
      store(season.cards[seat], lane, identity | landless | load(season.morale[seat], lane));
    }
  }
}

void add_wealth_to_cards(Season& season) {
  const int factions = season.config.faction_count();
  for (int seat = 0; seat < factions; ++seat) {
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      const Lanes held = load(season.provinces[seat], lane);
      Lanes poorer = all(0);
      for (int other = 0; other < factions; ++other)
        count(poorer, load(season.provinces[other], lane) < held);
      store(season.cards[seat], lane,
            load(season.cards[seat], lane) | hn::ShiftLeft<card::Wealth::kShift>(poorer));
    }
  }
}

// Doing it twice undoes it.
HWY_INLINE void swap_with_pick(FactionRows& rows, const Row& picks, int place, int factions) {
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    const Lanes displaced = load(rows[place], lane);
    Lanes steps_left = load(picks, lane);
    Lanes picked = displaced;
    for (int later = place + 1; later < factions; ++later) {
      steps_left -= all(1);
      const Flags here = steps_left == all(0);
      const Lanes candidate = load(rows[later], lane);
      picked = where(here, candidate, picked);
      store(rows[later], lane, where(here, displaced, candidate));
    }
    store(rows[place], lane, picked);
  }
}

HWY_INLINE void draw_pick(Season& season, int place, int lane, Words choices) {
  WordRow& dice = season.dice.for_place(place);
  Words draw = load(dice, lane);
  store(season.picks[place], lane, pick_below(draw, choices));
  store(dice, lane, draw);
}

HWY_INLINE void pick_anyone(Season& season, int place, int factions) {
  for (int lane = 0; lane < kBlock; lane += kWordLanes)
    draw_pick(season, place, lane, word(factions - place));
}

// How much the attacker whose turn it is wants each of the defenders still free.
void rate_targets(const Season& season, int place, FactionRows& appeal) {
  const int factions = season.config.faction_count();
  const Row& attacker = season.cards[place - factions / 2];
  std::array<WordRow, kMaxFactions> keys;
  for (int free = place; free < factions; ++free)
    make_keys(season.tables, attacker, season.cards[free], keys[free]);
  for (int free = place; free < factions; ++free)
    look_up(season.tables.appeal.data(), keys[free], appeal[free]);
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    const Flags wants_richest = has<card::Policy>(load(attacker, lane), Targeting::richest);
    const Flags wants_province = has<card::Policy>(load(attacker, lane), Targeting::best_odds);
    for (int free = place; free < factions; ++free) {
      const Lanes defender = load(season.cards[free], lane);
      const Lanes rating = where(wants_richest, unpack<card::Wealth>(defender), load(appeal[free], lane));
      store(appeal[free], lane, where(wants_province & has<card::Landless>(defender, true), all(0), rating));
    }
  }
}

// The most appealing defender, with ties at random.
void pick_target(Season& season, int place, int factions) {
  FactionRows appeal;
  Row best;
  Row tied;
  rate_targets(season, place, appeal);
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    Lanes most = all(0);
    Lanes ties = all(0);
    for (int free = place; free < factions; ++free) most = hn::Max(most, load(appeal[free], lane));
    for (int free = place; free < factions; ++free) count(ties, load(appeal[free], lane) == most);
    store(best, lane, most);
    store(tied, lane, ties);
  }
  for (int lane = 0; lane < kBlock; lane += kWordLanes)
    draw_pick(season, place, lane, load_words(tied, lane));
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    const Lanes ties_to_pass = load(season.picks[place], lane);
    Lanes ties_seen = all(0);
    Lanes steps = all(0);
    for (int free = place; free < factions; ++free) {
      count(ties_seen, load(appeal[free], lane) == load(best, lane));
      count(steps, ties_seen < ties_to_pass + all(1));
    }
    store(season.picks[place], lane, steps);
  }
}

void deal_lanes(Season& season) {
  const Config& config = season.config;
  const int factions = config.faction_count();
  const bool afresh = config.pairing == Pairing::cards || season.round % config.seasons_per_year == 0;
  const int first_targeted = season.tables.appeal.empty() ? factions : factions / 2;
  write_cards(season);
  if (afresh && season.tables.wealth_matters) add_wealth_to_cards(season);
  for (int place = 0; afresh && place < std::min(first_targeted, factions - 1); ++place)
    pick_anyone(season, place, factions);
  for (int place = 0; place < factions - 1; ++place) {
    if (afresh && place >= first_targeted) pick_target(season, place, factions);
    swap_with_pick(season.cards, season.picks[place], place, factions);
  }
}

void hand_back_lanes(Season& season) {
  const int factions = season.config.faction_count();
  for (int place = factions - 2; place >= 0; --place)
    swap_with_pick(season.reports, season.picks[place], place, factions);
}

}  // namespace
}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge::hott {

HWY_EXPORT(deal_lanes);
HWY_EXPORT(hand_back_lanes);

void deal(Season& season) { HWY_DYNAMIC_DISPATCH(deal_lanes)(season); }
void hand_back_reports(Season& season) { HWY_DYNAMIC_DISPATCH(hand_back_lanes)(season); }

SeasonDice::SeasonDice(int factions) {
  // One 32-bit draw settles at most this many orders, so each is within a millionth of its fair share.
  constexpr int kMostOrders = 4096;
  int orders = 1;
  int quad = 0;
  for (int place = 0; place < factions - 1; ++place) {
    orders *= factions - place;
    if (orders > kMostOrders) {
      orders = factions - place;
      ++quad;
    }
    quad_of_place_[place] = quad;
  }
  quads_ = 1 + std::max(quad, (factions / 2 - 1) / 3);
}

}  // namespace wargauge::hott
#endif
