#include "models/campaigns/recipe/absentees.hpp"

namespace wargauge::recipe {

Absentees::Absentees(TableTop& top)
    : top_(top), state_(top.state), attendance_(top.world.recipe.attendance), roll_(attendance_) {
  missed_.reserve(static_cast<std::size_t>(kBlock) * top.players);
}

void Absentees::begin() {
  roll_.begin();
  if (attendance_.absent != Absence::stand_in) top_.gone.fill(roll_[0].gone().to_ullong());
}

void Absentees::call_roll(const Block& block, int round) {
  for (int lane = 0; lane < kBlock; ++lane)
    uncalled_[lane] =
        ~(top_.at(state_.in_playoff, lane) > 0 ? top_.contenders(lane) & top_.in[lane] : top_.in[lane]);
  roll_.call(block, round - 1, uncalled_, &top_.playing);
  top_.machine.fill(state_.absent, 0);
  top_.machine.fill(state_.defaulted, 0);
  for (int lane = 0; lane < kBlock; ++lane) {
    const SeatSet away = (roll_[lane].absent() & (roll_[lane].gone() | ~uncalled_[lane])).to_ullong();
    for (SeatSet rest = away; rest != 0; rest &= rest - 1)
      top_.at(state_.absent, std::countr_zero(rest), lane) = 1;
    if (attendance_.absent == Absence::stand_in) continue;
    top_.missing[lane] = away;
    top_.gone[lane] = roll_[lane].gone().to_ullong();
  }
}

void Absentees::part(int lane, Pair pair) {
  for (const int seat : {pair.attacker, pair.defender}) {
    top_.machine.links[kEnemy][seat][lane] = columns::link_to(seat);
    top_.at(state_.attacker, seat, lane) = top_.at(state_.fighting, seat, lane) = 0;
  }
}

// Nobody goes through a round of a knockout or a play-off by missing it.
void Absentees::miss_game(int lane, int absentee) {
  const int enemy = top_.enemy_of(absentee, lane);
  const Pair pair =
      top_.at(state_.attacker, absentee, lane) > 0 ? Pair{absentee, enemy} : Pair{enemy, absentee};
  const bool is_enemy_here = (top_.missing[lane] & seat_bit(enemy)) == 0;
  const bool is_sudden_death =
      top_.world.config.pairing == Pairing::knockout || top_.at(state_.in_playoff, lane) > 0;
  const bool is_forfeited = is_enemy_here && (is_sudden_death || attendance_.absent == Absence::forfeit);
  missed_.push_back({lane, pair, is_forfeited});
  if (is_sudden_death) {
    top_.at(state_.defaulted, absentee, lane) = 1;
    if (!is_enemy_here) top_.at(state_.defaulted, enemy, lane) = 1;
  }
  if (is_forfeited) return;
  part(lane, pair);
  if (is_enemy_here) top_.at(state_.bye, enemy, lane) = 1;
}

void Absentees::cancel_games() {
  missed_.clear();
  for (int lane = 0; lane < kBlock; ++lane) {
    for (SeatSet rest = top_.missing[lane]; rest != 0; rest &= rest - 1) {
      const int seat = std::countr_zero(rest);
      if (top_.at(state_.fighting, seat, lane) > 0) miss_game(lane, seat);
      if ((top_.passed_over(lane) & seat_bit(seat)) != 0) top_.at(state_.bye, seat, lane) = 0;
    }
  }
}

void Absentees::set_forfeits_aside() {
  top_.machine.fill(state_.forfeit, 0);
  for (const MissedGame& game : missed_) {
    if (game.is_forfeited) part(game.lane, game.pair);
  }
}

void Absentees::award_forfeits() {
  if (std::ranges::none_of(missed_, &MissedGame::is_forfeited)) return;
  for (const auto& [lane, pair, is_forfeited] : missed_) {
    if (!is_forfeited) continue;
    top_.meet(lane, pair);
    for (const int seat : {pair.attacker, pair.defender}) {
      const bool is_away = (top_.missing[lane] & seat_bit(seat)) != 0;
      top_.at(state_.forfeit, seat, lane) = 1;
      top_.at(state_.result, seat, lane) = is_away ? -1 : 1;
      top_.at(is_away ? state_.lost : state_.won, seat, lane) = 1;
      top_.at(state_.casualties, seat, lane) = top_.at(state_.scored, seat, lane) = 0;
    }
  }
  top_.machine.run(top_.world.plan.battle.count_forfeits);
}

void Absentees::note_results() {
  for (int seat = 0; seat < top_.players && attendance_.quit_per_loss > 0; ++seat) {
    for (int lane = 0; lane < kBlock; ++lane) {
      if (top_.at(state_.fighting, seat, lane) > 0) roll_[lane].note(seat, top_.result_of(seat, lane));
    }
  }
}

// One player can go on alone where there are forfeits to be had from those who have left.
bool Absentees::end_deserted() {
  const Pairing rule = top_.world.config.pairing;
  const int fewest =
      attendance_.absent == Absence::forfeit && (rule == Pairing::map || rule == Pairing::round_robin) ? 1
                                                                                                       : 2;
  bool is_any = false;
  for (int lane = 0; lane < kBlock; ++lane) {
    if (top_.in[lane] == 0 || top_.at(state_.length, lane) <= kMaxRounds ||
        std::popcount(top_.in[lane] & ~top_.gone[lane]) >= fewest)
      continue;
    top_.at(state_.is_done, lane) = 1;
    is_any = true;
  }
  return is_any;
}

}  // namespace wargauge::recipe
