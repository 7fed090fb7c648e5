#include "models/campaigns/recipe/matchmaker.hpp"

#include "models/campaigns/recipe/fixtures.hpp"

namespace wargauge::recipe {

Matchmaker::Matchmaker(TableTop& top)
    : top_(top),
      state_(top.state),
      position_(top.world.recipe.position),
      pairs_everyone_(position_.fixtures.empty() && !top.world.recipe.has_absence()),
      league_so_far_(league_so_far(position_, top.players)),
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
  const bool counts_rounds = top_.world.plan.call_roll || !position_.fixtures.empty();
  if (counts_rounds && round == 0) rounds_held_.fill(0);
  pair_by_rule(round);
  if (!counts_rounds) return;
  if (!position_.fixtures.empty()) add_fixtures();
  for (int lane = 0; lane < kBlock; ++lane) rounds_held_[lane] += top_.in[lane] != 0 ? 1 : 0;
}

// A round robin's usual list, once any fixtures of the position's have been played.
void Matchmaker::pair_by_seat(int round) {
  const auto usual = [this](int held) {
    const int past_listed = held - static_cast<int>(position_.fixtures.size());
    return past_listed < 0 ? Pairs() : pair_round_robin(top_.players, position_.next_by_seat + past_listed);
  };
  if (top_.world.plan.call_roll)
    return pair_each([&](int lane, SeatOrder&) { return usual(rounds_held_[lane]); });
  const Pairs fixtures = usual(round);
  pair_each([&fixtures](int, SeatOrder&) -> const Pairs& { return fixtures; });
}

// Those whom the rule is to pair.
void Matchmaker::read_free(int lane, SeatOrder& order) const {
  top_.read_order(lane, order);
  if (pairs_everyone_) return;
  if (rounds_held_[lane] < std::ssize(position_.fixtures))
    leave_out(order, position_.fixtures[rounds_held_[lane]].covered);
  if (top_.world.config.pairing != Pairing::knockout) leave_out(order, top_.passed_over(lane));
}

// The rule has left each of their players with a bye.
void Matchmaker::add_fixtures() {
  constexpr std::uint32_t kPurpose = purpose_of("fixtures");
  top_.machine.draw(kPurpose);
  for (int lane = 0; lane < kBlock; ++lane) {
    if (rounds_held_[lane] >= std::ssize(position_.fixtures) || top_.at(state_.in_playoff, lane) > 0)
      continue;
    const Fixtures& fixtures = position_.fixtures[rounds_held_[lane]];
    SeatSet idle = fixtures.covered & top_.in[lane];
    Pairs pairs;
    for (const auto [one, other] : fixtures.pairs) {
      const SeatSet both = seat_bit(one) | seat_bit(other);
      if ((idle & both) != both) continue;
      idle &= ~both;
      pairs.push_back((top_.machine.word(one)[lane] & 1U) == 0 ? Pair{one, other} : Pair{other, one});
      top_.meet(lane, pairs.back());
      top_.at(state_.bye, one, lane) = top_.at(state_.bye, other, lane) = 0;
    }
    if (!top_.world.recipe.pairs_by_standings()) continue;
    SeatOrder byes;
    for (; idle != 0; idle &= idle - 1) byes.push_back(std::countr_zero(idle));
    leagues_[lane].remember(pairs, {byes.data(), byes.size()});
  }
}

// The bracket is drawn after any round that has fixtures.
Pairs Matchmaker::pair_knockout(int round, int lane, std::span<const int> seats) {
  if (round < position_.listed_rounds) {
    const auto games = static_cast<std::size_t>(games_to_draw(position_, top_.players));
    return pair_in_order(seats.first(std::min(seats.size(), 2 * games)));
  }
  if (round == position_.listed_rounds) brackets_[lane] = Bracket(seats);
  return brackets_[lane].next_round(top_.in[lane]);
}

void Matchmaker::pair_by_rule(int round) {
  const Pairing rule = top_.world.config.pairing;
  if (rule == Pairing::round_robin) return pair_by_seat(round);
  if (top_.world.recipe.pairs_by_standings() && round == 0) std::ranges::fill(leagues_, league_so_far_);
  top_.draw_order();
  if (rule == Pairing::challenge) return pair_by_challenge();
  if (rule == Pairing::random && top_.world.config.playoff == 0 && pairs_everyone_)
    return top_.meet_in_order();
  pair_each([&](int lane, SeatOrder& order) {
    read_free(lane, order);
    const std::span<const int> seats(order.data(), order.size());
    if (rule == Pairing::random) return pair_in_order(seats);
    if (rule == Pairing::ladder) return leagues_[lane].pair_ladder(seats);
    if (rule == Pairing::knockout) return pair_knockout(round, lane, seats);
    SeatSet defenders = 0;  // by the draws' last bits, since their first ones have settled ties
    for (int seat = 0; seat < top_.players; ++seat)
      defenders |= seat_bit(seat) * (top_.machine.word(seat)[lane] & 1U);
    return leagues_[lane].pair_swiss(seats, defenders);
  });
}

void Matchmaker::pair_by_challenge() {
  for (int lane = 0; lane < kBlock; ++lane) {
    challenges_[lane] = {};
    if (top_.at(state_.in_playoff, lane) == 0) read_free(lane, challenges_[lane].free);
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
  leave_out(seeds, top_.gone[lane]);
  seeds.resize(std::min<std::size_t>(seeds.size(), top_.world.config.playoff));
  brackets_[lane] = Bracket({seeds.data(), seeds.size()});
  for (const int seat : seeds) top_.at(state_.lasted, seat, lane) = kInPlayoff;
  top_.at(state_.in_playoff, lane) = 1;
}

void Matchmaker::pair_playoffs() {
  for (int lane = 0; lane < kBlock && top_.world.config.playoff > 0; ++lane) {
    if (top_.in[lane] == 0 || top_.at(state_.in_playoff, lane) == 0) continue;
    for (const Pair pair : brackets_[lane].next_round(top_.contenders(lane))) top_.meet(lane, pair);
  }
}

}  // namespace wargauge::recipe
