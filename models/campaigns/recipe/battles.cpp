#include "models/campaigns/recipe/battles.hpp"

namespace wargauge::recipe {

constexpr std::uint32_t kBattleDice = purpose_of("battle");

Battles::Battles(TableTop& top)
    : top_(top),
      state_(top.state),
      outcome_{state_.result, state_.casualties, state_.scored},
      kept_(outcome_.size() * top.players) {}

void Battles::fight(const Block& block) {
  const BattlePlan& plan = top_.world.plan.battle;
  if (top_.world.battles && block.pulse != nullptr) (*block.pulse)();
  decide();
  // Forcing sees only one player's battles, so it is kept from the cards.
  if (block.forcing != nullptr) force({block.seed, block.first, block.count, block.forcing});
  if (block.cards != nullptr) fill_cards(block);
  count_results(top_.machine, state_);
  top_.machine.run(plan.count);
  if (block.first < kProfiledCampaigns) top_.machine.run(plan.count_upsets);
}

void Battles::decide() {
  const BattlePlan& plan = top_.world.plan.battle;
  top_.machine.run(plan.fight);
  if (top_.world.battles) {
    fight_one_at_a_time();
  } else if (!plan.odds.is_decided || !plan.odds.losses.empty()) {
    top_.machine.draw(kBattleDice);
    fight_by_odds(top_.machine, state_, plan.odds);
  }
  top_.machine.run(plan.toss_coin);
}

void Battles::fight_one_at_a_time() {
  const Column strength = top_.world.plan.battle.odds.strength;
  for (const Column column : outcome_) top_.machine.fill(column, 0);
  for (int seat = 0; seat < top_.players; ++seat) {
    for (int lane = 0; lane < kBlock; ++lane) {
      if (top_.at(state_.attacker, seat, lane) == 0) continue;
      const int enemy = top_.enemy_of(seat, lane);
      const double edge = std::clamp(top_.at(state_.edge, seat, lane) - top_.at(state_.edge, enemy, lane),
                                     -kCertain, kCertain);
      const unequal::Clash clash = {{.points = top_.at(strength, seat, lane), .skill = edge},
                                    {.points = top_.at(strength, enemy, lane)}};
      DiceStream dice = top_.machine.stream(kBattleDice, seat, lane);
      const unequal::Outcome outcome =
          top_.world.battles->fight_with(top_.world.config.carry_over, clash, dice);
      top_.at(state_.result, seat, lane) =
          static_cast<int>(outcome.attacker) - static_cast<int>(Result::even);
      top_.at(state_.result, enemy, lane) =
          static_cast<int>(Result::even) - static_cast<int>(outcome.attacker);
      top_.at(state_.casualties, seat, lane) = outcome.attacker_loss;
      top_.at(state_.casualties, enemy, lane) = outcome.defender_loss;
    }
  }
}

int Battles::round_in_history() const {
  return top_.machine.address.round - 1 - top_.world.recipe.position.played;
}

void Battles::fill_cards(const Block& block) const {
  for (int lane = 0; lane < block.count; ++lane) {
    for (int seat = 0; seat < top_.players; ++seat) {
      if (top_.at(state_.attacker, seat, lane) > 0)
        block.cards[lane].games.push_back(
            {round_in_history(), seat, top_.enemy_of(seat, lane), top_.result_of(seat, lane)});
    }
  }
}

// Visits each number of one battle's outcome, with its place in `kept_`.
template <class Visit>
void Battles::for_each_part(int seat, int lane, const Visit& visit) {
  std::size_t part = 0;
  for (std::size_t column = 0; column < outcome_.size(); ++column) {
    for (const int side : {seat, top_.enemy_of(seat, lane)})
      visit(part++, top_.at(outcome_[column], side, lane), kept_[column * top_.players + side][lane]);
  }
}

// The lanes in which this battle is to be forced. The others that have one are told of it.
std::bitset<kBlock> Battles::find_awaited(const Block& block) const {
  const int seat = block.forcing->seat;
  std::bitset<kBlock> awaited;
  for (int lane = 0; lane < block.count; ++lane) {
    if (top_.at(state_.fighting, seat, lane) == 0) continue;
    awaited[lane] = block.forcing->round[lane] == Forcing::kPending;
    if (!awaited[lane])
      FirstBattle(block, lane)
          .see({round_in_history(), seat, top_.enemy_of(seat, lane)}, top_.result_of(seat, lane));
  }
  return awaited;
}

// As FirstBattle does for one campaign: all the battles are fought again on spare dice, until the player has
// both won and lost in every lane that awaits it.
void Battles::force(const Block& block) {
  constexpr int kMostTries = 256;
  const Forcing& forcing = *block.forcing;
  const int seat = forcing.seat;
  const int round = top_.machine.address.round;
  const std::bitset<kBlock> awaited = find_awaited(block);
  if (awaited.none()) return;

  for (std::size_t row = 0; row < kept_.size(); ++row)
    kept_[row] = top_.machine.row(outcome_[row / top_.players], static_cast<int>(row % top_.players));
  std::array<Ending, kBlock> wanted{};
  std::bitset<kBlock> saw_wanted, saw_other;
  for (int tries = 0; tries < kMostTries && (awaited & ~(saw_wanted & saw_other)).any(); ++tries) {
    top_.machine.address.round = kSpareRounds + tries;
    if (tries > 0) decide();
    for (int lane = 0; lane < block.count; ++lane) {
      if (!awaited[lane]) continue;
      if (top_.result_of(seat, lane) == reversed(forcing.wanted)) saw_other.set(lane);
      if (top_.result_of(seat, lane) != forcing.wanted || saw_wanted[lane]) continue;
      saw_wanted.set(lane);
      for_each_part(seat, lane, [&](std::size_t part, double now, double&) { wanted[lane][part] = now; });
    }
  }
  top_.machine.address.round = round;

  for (int lane = 0; lane < block.count; ++lane) {
    if (saw_wanted[lane] && saw_other[lane]) {
      for_each_part(seat, lane, [&](std::size_t part, double, double& kept) { kept = wanted[lane][part]; });
      FirstBattle(block, lane).note_forced(round_in_history());
    } else if (awaited[lane]) {
      FirstBattle(block, lane).see({round_in_history(), seat, top_.enemy_of(seat, lane)}, Result::even);
    }
  }
  for (std::size_t row = 0; row < kept_.size(); ++row)
    top_.machine.row(outcome_[row / top_.players], static_cast<int>(row % top_.players)) = kept_[row];
}

}  // namespace wargauge::recipe
