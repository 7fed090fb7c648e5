#include "tests/reference/plain_recipe_pairing.hpp"

#include <algorithm>

namespace wargauge::reference::plain {
namespace {

constexpr double kNotAllowed = -HUGE_VAL;

SeatSet set_of(const std::vector<int>& seats) {
  SeatSet set = 0;
  for (const int seat : seats) set |= seat_bit(seat);
  return set;
}

}  // namespace

const std::vector<int>& Pairer::call_roll() {
  present_ = at_.still_in();
  if (at_.recipe.takes_part && !at_.is_playoff) {
    if (std::erase_if(present_, [this](int seat) { return !at_.holds(*at_.recipe.takes_part, {seat}); }) > 0)
      at_.reached.insert("sitting out of " + at_.recipe.pairing);
  }
  return present_;
}

bool Pairer::is_passed_over(int seat) const {
  return at_.recipe.attendance.absent == Absence::bye ? at_.is_missing(seat) : at_.is_gone(seat);
}

Pairs Pairer::pair_round() {
  Pairs fixtures = at_.is_playoff ? bracket_.next_round(set_of(contenders())) : pair_by_rule();
  const auto is_present = [this](int seat) { return std::ranges::count(present_, seat) > 0; };
  for (int seat = 0; seat < at_.recipe.players; ++seat)
    at_.players[seat].has["bye"] = !at_.is_playoff && is_present(seat) && !is_passed_over(seat) ? 1 : 0;
  if (at_.is_playoff) {
    at_.reached.insert("a play-off after " + at_.recipe.pairing);
    return fixtures;
  }
  Pairs pairs;
  for (const Pair pair : fixtures) {
    if (!is_present(pair.attacker) || !is_present(pair.defender)) continue;
    if (at_.recipe.attendance.absent == Absence::bye && at_.recipe.pairing != "knockout" &&
        (at_.is_missing(pair.attacker) || at_.is_missing(pair.defender)))
      continue;
    at_.players[pair.attacker].has["bye"] = at_.players[pair.defender].has["bye"] = 0;
    pairs.push_back(pair);
  }
  if (2 * pairs.size() < present_.size()) at_.reached.insert("a bye in " + at_.recipe.pairing);
  return pairs;
}

Pairs Pairer::pair_by_rule() {
  const std::string& rule = at_.recipe.pairing;
  const std::uint32_t lots = purpose_named("pairing");
  if (present_.empty()) return {};
  std::vector<int> free = present_;
  if (rule != "knockout") std::erase_if(free, [this](int seat) { return is_passed_over(seat); });
  const std::vector<int> by_lot = at_.dice.shuffled(lots, free);
  if (rule == "random") return pair_in_order(by_lot);
  if (rule == "round_robin") return pair_round_robin(at_.recipe.players, rounds_held_++);
  if (rule == "ladder") return league_.pair_ladder(by_standing("pairing", free));
  if (rule == "challenge") return pair_by_challenge(by_lot);
  if (rule == "knockout") {
    if (at_.dice.round == 1) bracket_ = Bracket(by_lot);
    return bracket_.next_round(set_of(by_lot));
  }
  std::vector<int> defenders = by_lot;
  std::erase_if(defenders, [&](int seat) { return at_.dice.word(lots, seat) % 2 == 0; });
  return league_.pair_swiss(by_standing("pairing", free), set_of(defenders));
}

Pairs Pairer::pair_by_challenge(std::vector<int> free) {
  Pairs pairs;
  const std::vector<int> order = free;
  int turn = 0;
  for (const int seat : order) {
    if (free.size() < 2 || std::ranges::count(free, seat) == 0) continue;
    std::vector<View> options;
    for (const int other : free) {
      if (other != seat) options.push_back({seat, other});
    }
    const auto [chosen, worth] = favourite(turn++, options);
    if (worth == kNotAllowed) {
      at_.reached.insert("nobody to challenge");
      continue;
    }
    pairs.push_back({chosen.self, chosen.enemy});
    std::erase(free, chosen.self);
    std::erase(free, chosen.enemy);
  }
  return pairs;
}

std::optional<View> Pairer::pick_territory(int turn, int seat) {
  std::vector<View> options;
  const map::Map& map = at_.atlas->map();
  for (int territory = 0; territory < map.size(); ++territory) {
    const int owner = at_.lands->owner(territory);
    const auto is_own = [&](int next) { return at_.lands->owner(next) == seat; };
    if (owner != map::kUnowned && at_.recipe.attendance.absent == Absence::bye && at_.is_missing(owner))
      continue;
    if (owner != seat && std::ranges::any_of(map.borders(territory), is_own))
      options.push_back({seat, owner == map::kUnowned ? kNobody : owner, territory});
  }
  if (options.empty()) return std::nullopt;
  const auto [option, worth] = favourite(turn, options);
  if (worth != kNotAllowed && !exceeds(0, worth)) return option;
  at_.reached.insert("a pass");
  return std::nullopt;
}

// The options take their dice as if they were seats, a table's worth at each step.
Pairer::Favourite Pairer::favourite(int turn, std::vector<View> options) {
  const int seats = at_.recipe.players;
  std::vector<Favourite> best;
  for (int place = 0; place < std::ssize(options); ++place) {
    View view = options[place];
    view.roller = place % seats;
    at_.dice.step = turn * RecipeDice::kStepsInTurn + 1 + place / seats;
    if (at_.recipe.allow && !at_.holds(*at_.recipe.allow, view)) continue;
    best.push_back(
        {options[place], at_.recipe.prefer ? Position::amount(at_.value(*at_.recipe.prefer, view)) : 0});
  }
  at_.dice.step = 0;
  if (best.empty()) return {{}, kNotAllowed};
  const double highest = std::ranges::max(best, {}, &Favourite::worth).worth;
  std::erase_if(best, [highest](const Favourite& one) { return exceeds(highest, one.worth); });
  return best[at_.dice.pick(purpose_named("targets"), turn, std::ssize(best))];
}

std::vector<int> Pairer::by_standing(const std::string& lots, const std::vector<int>& seats) const {
  const std::vector<int> ranks = at_.ranks();
  const std::vector<int> by_lot = at_.dice.shuffled(purpose_named(lots), seats);
  std::vector<int> order;
  for (int rank = 1; rank <= at_.recipe.players; ++rank)
    std::ranges::copy_if(by_lot, std::back_inserter(order), [&](int seat) { return ranks[seat] == rank; });
  return order;
}

void Pairer::seed_playoff() {
  std::vector<int> seeds = by_standing("seeding", at_.still_in());
  std::erase_if(seeds, [this](int seat) { return at_.is_gone(seat); });
  if (std::ssize(seeds) > at_.recipe.playoff) seeds.resize(at_.recipe.playoff);
  for (const int seat : seeds) at_.players[seat].is_in_playoff = true;
  bracket_ = Bracket(seeds);
  at_.is_playoff = true;
}

std::vector<int> Pairer::contenders() const {
  std::vector<int> seats = at_.still_in();
  std::erase_if(seats,
                [this](int seat) { return !at_.players[seat].is_in_playoff || at_.players[seat].beaten_in; });
  return seats;
}

}  // namespace wargauge::reference::plain
