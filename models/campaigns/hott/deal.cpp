// The deal is a Fisher-Yates shuffle: each place in the line-up takes one of the cards not yet placed.
// Lanes pick differently, so a swap is tried against every later place, under a mask.

#define HWY_TARGET_INCLUDE "models/campaigns/hott/deal.cpp"
#include "models/campaigns/hott/season_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {
namespace {

// 2^16 / n, rounded up: lanes can multiply but not divide.
constexpr std::array<int, kMaxFactions + 1> kReciprocals = [] {
  std::array<int, kMaxFactions + 1> reciprocals{};
  for (int n = 1; n <= kMaxFactions; ++n) reciprocals[n] = ((1 << 16) + n - 1) / n;
  return reciprocals;
}();

void write_cards(Season& season) {
  const int factions = season.config.faction_count();
  for (int seat = 0; seat < factions; ++seat) {
    const Lanes identity = all(card::Seat::pack(seat));
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      const Lanes landless = only(load(season.provinces[seat], lane) == all(0), all(card::Landless::kMask));
      store(season.cards[seat], lane,
            identity | landless | hn::ShiftLeft<card::Morale::kShift>(load(season.morale[seat], lane)));
    }
  }
}

void add_wealth_to_cards(Season& season) {
  const int factions = season.config.faction_count();
  for (int seat = 0; seat < factions; ++seat) {
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      const Lanes held = load(season.provinces[seat], lane);
      Lanes poorer = all(0);
      for (int other = 0; other < factions; ++other) {
        count(poorer, load(season.provinces[other], lane) < held);
      }
      store(season.cards[seat], lane,
            load(season.cards[seat], lane) | hn::ShiftLeft<card::Wealth::kShift>(poorer));
    }
  }
}

// Those of places `first` to `end - 1`; or all of them; or all backwards, which undoes them.
enum class Swaps { some, every, undoing };

// With the number of factions known, the loops unroll and the line-up stays in registers.
template <int kFactions, Swaps kSwaps>
void swap_among(FactionRows& rows, const FactionRows& picks, int first, int end) {
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    std::array<Lanes, kFactions> line;
    for (int place = 0; place < kFactions; ++place) line[place] = load(rows[place], lane);
#pragma GCC unroll 16
    for (int turn = 0; turn < kFactions - 1; ++turn) {
      const int place = kSwaps == Swaps::undoing ? kFactions - 2 - turn : turn;
      if (kSwaps == Swaps::some && (place < first || place >= end)) continue;
      const Lanes pick = load(picks[place], lane);
      const Lanes displaced = line[place];
#pragma GCC unroll 16
      for (int later = place + 1; later < kFactions; ++later) {
        const Flags here = pick == all(later - place);
        line[place] = where(here, line[later], line[place]);
        line[later] = where(here, displaced, line[later]);
      }
    }
    for (int place = 0; place < kFactions; ++place) store(rows[place], lane, line[place]);
  }
}

template <Swaps kSwaps, int kFactions = 2>
HWY_INLINE void swap_places(const Season& season, FactionRows& rows, int first = 0, int end = 0) {
  if (season.config.faction_count() == kFactions) {
    return swap_among<kFactions, kSwaps>(rows, season.picks, first, end);
  }
  if constexpr (kFactions < kMaxFactions) swap_places<kSwaps, kFactions + 2>(season, rows, first, end);
}

// An order's digits, in the falling base of the cards left, are its places' picks.
HWY_INLINE void pick_at_random(Season& season) {
  const int factions = season.config.faction_count();
  int number = 0;
  for (const Shuffle shuffle : season.shuffles) {
    const WordRow& dice = season.dice.for_shuffle(number++);
    std::array<Lanes, kBlock / kLanes> orders;
    for (int lane = 0; lane < kBlock; lane += kLanes)
      orders[lane / kLanes] = pick_below(dice, lane, all(shuffle.orders));
    for (int place = shuffle.first_place; place < shuffle.end_place; ++place) {
      const Lanes left = all(factions - place);
      const Lanes reciprocal = all(kReciprocals[factions - place]);
      for (int lane = 0; lane < kBlock; lane += kLanes) {
        Lanes& order = orders[lane / kLanes];
        const Lanes quotient = long_product(order, reciprocal).high;
        store(season.picks[place], lane, order - quotient * left);
        order = quotient;
      }
    }
  }
}

void look_up_odds(const Season& season, int place, int factions, FactionRows& odds) {
  const TargetTable& table = season.tables.targets;
  const Row& attacker = season.cards[place - factions / 2];
  const Words bits = word(table.card_bits);
  std::array<WordRow, kMaxFactions> positions;
  for (int lane = 0; lane < kBlock; lane += kWordLanes) {
    const Words first = (load_words(attacker, lane) & bits) * (bits + word(1));
    for (int free = place; free < factions; ++free) {
      store(positions[free], lane, first + (load_words(season.cards[free], lane) & bits));
    }
  }
  for (int free = place; free < factions; ++free) look_up(table.odds.data(), positions[free], odds[free]);
}

// The choice of whichever seat each card is.
HWY_INLINE Lanes choice_of(Lanes cards, const FactionRows& by_seat, int lane, int factions) {
  Lanes choice = all(0);
  for (int seat = 0; seat < factions; ++seat)
    choice = where(has<card::Seat>(cards, seat), load(by_seat[seat], lane), choice);
  return choice;
}

// By a policy that needs only the defender's card; 0 by any other. It fits a card's morale.
HWY_INLINE Lanes appeal_of(Lanes defender, Lanes policy) {
  const Lanes morale = unpack<card::Morale>(defender);
  const Lanes wealth = unpack<card::Wealth>(defender);
  return only(policy == all(Targeting::weakest), all(kMaxMorale) - morale) |
         only(policy == all(Targeting::strongest), morale) | only(policy == all(Targeting::richest), wealth) |
         only(policy == all(Targeting::poorest), all(kMaxFactions) - wealth);
}

// How much the attacker whose turn it is wants each of the defenders still free.
void rate_targets(const Season& season, int place, int factions, FactionRows& appeal) {
  const TargetTable& table = season.tables.targets;
  const bool has_odds = !table.odds.empty();
  if (has_odds) look_up_odds(season, place, factions, appeal);
  for (int lane = 0; !table.odds_alone && lane < kBlock; lane += kLanes) {
    const Lanes attacker = load(season.cards[place - factions / 2], lane);
    const Lanes policy = choice_of(attacker, season.choices.targeting, lane, factions);
    const Lanes ties = choice_of(attacker, season.choices.ties, lane, factions);
    for (int free = place; free < factions; ++free) {
      const Lanes defender = load(season.cards[free], lane);
      Lanes first = appeal_of(defender, policy);
      if (has_odds) first = where(policy == all(Targeting::best_odds), load(appeal[free], lane), first);
      store(appeal[free], lane, first * all(card::Morale::kLargest + 1) + appeal_of(defender, ties));
    }
  }
}

// The most appealing defender, with ties at random.
void pick_target(Season& season, int place, int factions) {
  FactionRows appeal;
  rate_targets(season, place, factions, appeal);
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    Lanes most = all(0);
    Lanes ties = all(0);
    for (int free = place; free < factions; ++free) most = hn::Max(most, load(appeal[free], lane));
    for (int free = place; free < factions; ++free) count(ties, load(appeal[free], lane) == most);
    const Lanes ties_to_pass = pick_below(season.dice.for_target(place - factions / 2), lane, ties);
    Lanes ties_seen = all(0);
    Lanes steps = all(0);
    for (int free = place; free < factions; ++free) {
      count(ties_seen, load(appeal[free], lane) == most);
      count(steps, ties_seen < ties_to_pass + all(1));
    }
    store(season.picks[place], lane, steps);
  }
}

}  // namespace

void deal(Season& season) {
  const Config& config = season.config;
  const int factions = config.faction_count();
  const bool afresh = config.pairing == Pairing::cards || season.since_deal() == 0;
  const int targets_from = afresh && !season.tables.targets.all_at_random ? factions / 2 : factions;
  write_cards(season);
  if (afresh && season.tables.targets.wealth_matters) add_wealth_to_cards(season);
  if (afresh) pick_at_random(season);
  if (targets_from == factions) return swap_places<Swaps::every>(season, season.cards);
  swap_places<Swaps::some>(season, season.cards, 0, targets_from);
  for (int place = targets_from; place < factions - 1; ++place) {
    pick_target(season, place, factions);
    swap_places<Swaps::some>(season, season.cards, place, place + 1);
  }
}

void hand_back_reports(Season& season) { swap_places<Swaps::undoing>(season, season.reports); }

}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge::hott {

std::vector<Shuffle> plan_shuffles(int factions) {
  // Few enough that a 32-bit draw gives each its fair share to a millionth, and that reciprocals divide
  // exactly.
  constexpr int kMostOrders = 4096;
  std::vector<Shuffle> shuffles(1);
  for (int place = 0; place < factions - 1; ++place) {
    if (shuffles.back().orders * (factions - place) > kMostOrders) shuffles.push_back({place});
    shuffles.back().orders *= factions - place;
    shuffles.back().end_place = place + 1;
  }
  return shuffles;
}

}  // namespace wargauge::hott
#endif
