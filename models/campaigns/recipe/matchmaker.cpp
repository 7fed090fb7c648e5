#include "models/campaigns/recipe/matchmaker.hpp"

namespace wargauge::recipe {

Matchmaker::Matchmaker(TableTop& top)
    : top_(top),
      state_(top.state),
      chooser_(top, top.players),
      leagues_(kBlock),
      brackets_(kBlock),
      challenges_(kBlock) {}

// `pair_up(lane, order)` gives the pairs, and may use `order` as it likes.
template <class PairUp>
void Matchmaker::pair_each(const PairUp& pair_up) {
  top_.clear_battles();
  top_.machine.fill(state_.bye, 0);
  SeatOrder order;
  for (int lane = 0; lane < kBlock; ++lane) {
    if (top_.in[lane] == 0 || top_.at(state_.in_playoff, lane) > 0) continue;
    SeatSet byes = top_.in[lane];
    for (const Pair pair : pair_up(lane, order)) {
      const SeatSet both = seat_bit(pair.attacker) | seat_bit(pair.defender);
      if ((byes & both) != both) continue;  // a fixture with someone who is out
      top_.meet(lane, pair);
      byes &= ~both;
    }
    for (; byes != 0; byes &= byes - 1) top_.at(state_.bye, std::countr_zero(byes), lane) = 1;
  }
}

void Matchmaker::pair_round(int round) {
  const Pairing rule = top_.world.config.pairing;
  if (rule == Pairing::round_robin && top_.world.plan.call_roll) {
    if (round == 0) rounds_held_.fill(0);
    return pair_each(
        [this](int lane, SeatOrder&) { return pair_round_robin(top_.players, rounds_held_[lane]++); });
  }
  if (rule == Pairing::round_robin) {
    const Pairs fixtures = pair_round_robin(top_.players, round);
    return pair_each([&fixtures](int, SeatOrder&) -> const Pairs& { return fixtures; });
  }
  if (top_.world.recipe.pairs_by_standings() && round == 0) std::ranges::fill(leagues_, League());
  top_.draw_order();
  if (rule == Pairing::challenge) return pair_by_challenge();
  if (rule == Pairing::random && top_.world.config.playoff == 0) return top_.meet_in_order();
  pair_each([&](int lane, SeatOrder& order) {
    top_.read_order(lane, order);
    const std::span<const int> seats(order.data(), order.size());
    if (rule == Pairing::random) return pair_in_order(seats);
    if (rule == Pairing::ladder) return leagues_[lane].pair_ladder(seats);
    if (rule == Pairing::knockout) {
      if (round == 0) brackets_[lane] = Bracket(seats);
      return brackets_[lane].next_round(top_.in[lane]);
    }
    SeatSet defenders = 0;  // by the draws' last bits, since their first ones have settled ties
    for (int seat = 0; seat < top_.players; ++seat)
      defenders |= seat_bit(seat) * (top_.machine.word(seat)[lane] & 1U);
    return leagues_[lane].pair_swiss(seats, defenders);
  });
}

void Matchmaker::pair_by_challenge() {
  for (int lane = 0; lane < kBlock; ++lane) {
    challenges_[lane] = {};
    if (top_.at(state_.in_playoff, lane) == 0) top_.read_order(lane, challenges_[lane].free);
  }
  chooser_.draw_lots();
  for (int turn = 0; find_challengers(); ++turn) {
    top_.machine.step = turn * kStepsInTurn;
    chooser_.weigh([](const Row& seats, int, Row& links) {
      std::ranges::transform(seats, links.begin(), columns::link_to);
    });
    for (int lane = 0; lane < kBlock; ++lane) {
      auto& [free, have_chosen, pairs] = challenges_[lane];
      const auto [target, worth] = chooser_.choice(turn, lane);
      if (target < 0) continue;
      have_chosen |= seat_bit(chooser_.movers[lane]);
      if (worth <= kForbidden) continue;
      pairs.push_back({chooser_.movers[lane], target});
      for (const int seat : {chooser_.movers[lane], target}) free.erase(std::ranges::find(free, seat));
    }
  }
  top_.machine.step = 0;
  pair_each([this](int lane, SeatOrder&) -> const Pairs& { return challenges_[lane].pairs; });
}

// False if no campaign has one with anyone left to challenge.
bool Matchmaker::find_challengers() {
  bool is_any = false;
  for (int lane = 0; lane < kBlock; ++lane) {
    const Challenges& round = challenges_[lane];
    std::vector<int>& targets = chooser_.targets[lane];
    targets.clear();
    const auto next = std::ranges::find_if(
        round.free, [&round](int seat) { return (round.have_chosen & seat_bit(seat)) == 0; });
    if (next == round.free.end()) continue;
    chooser_.movers[lane] = *next;
    std::ranges::remove_copy(round.free, std::back_inserter(targets), *next);
    is_any = is_any || !targets.empty();
  }
  return is_any;
}

void Matchmaker::seed_playoff(int lane) {
  SeatOrder seeds;
  top_.read_order(lane, seeds);
  seeds.resize(std::min<std::size_t>(seeds.size(), top_.world.config.playoff));
  brackets_[lane] = Bracket({seeds.data(), seeds.size()});
  for (const int seat : seeds) top_.at(state_.lasted, seat, lane) = kInPlayoff;
  top_.at(state_.in_playoff, lane) = 1;
}

SeatSet Matchmaker::contenders(int lane) const {
  SeatSet left = 0;
  for (int seat = 0; seat < top_.players; ++seat)
    left |= top_.at(state_.lasted, seat, lane) == kInPlayoff ? seat_bit(seat) : 0;
  return left;
}

void Matchmaker::pair_playoffs() {
  for (int lane = 0; lane < kBlock && top_.world.config.playoff > 0; ++lane) {
    if (top_.in[lane] == 0 || top_.at(state_.in_playoff, lane) == 0) continue;
    for (const Pair pair : brackets_[lane].next_round(contenders(lane))) top_.meet(lane, pair);
  }
}

}  // namespace wargauge::recipe
