// The shrewd member, who works towards a capital and wastes no game on the way. A capital's shares cost no
// more than any others, and the last of them brings all of its faction's land.
#include <algorithm>

#include "models/campaigns/total_war/front.hpp"

namespace wargauge::total_war {
namespace {

// Those who still play, less the Challenges that it has been sent this week.
int spare_defenders(const League& league, int faction) {
  return std::max(0, league.active(faction) - league.factions[faction].challenged);
}

bool can_reach_capital(const League& league, int attacker, int defender) {
  const int capital = league.home_of(defender);
  const Estate& own = league.published().estate(attacker, sector_of(capital));
  return has(own.beside_held | own.held, capital);
}

// A win would take the rest of the capital, and make the attacker its conqueror.
bool would_conquer(const League& league, const Attack& attack, int prize) {
  const Board& board = league.published();
  if (board.share(attack.defender, attack.target) - prize > league.rules.fatal_share) return false;
  const int own = board.share(attack.attacker, attack.target) + prize;
  bool is_largest = true;
  for_each_of(board.present(attack.target).reset(attack.defender),
              [&](int rival) { is_largest = is_largest && board.share(rival, attack.target) <= own; });
  return is_largest || league.rules.credit == Credit::last_blow;
}

// A Battle can reach a capital, is for even stakes, and has the larger forfeit, which a faction with one
// spare defender often pays. Otherwise a Raid is the better bet, so long as it risks less.
Type better_type(const League& league, const Attack& attack, Occasion occasion) {
  const bool wants_battle = occasion.must_be_even ||
                            any_holds(can_reach_capital(league, attack.attacker, attack.defender),
                                      occasion.is_challenge && spare_defenders(league, attack.defender) <= 1);
  return wants_battle || league.rules.raid_overflow || !league.rules.battle_overflow ? Type::battle
                                                                                     : Type::raid;
}

// The enemy's capital, if that pays in full or would fall.
bool is_worth_storming(const League& league, const Habits& habits, const Front& front, Attack attack) {
  const std::optional<Target> capital = front.capital_of(attack.defender);
  if (!capital || !front.suits_occasion(*capital)) return false;
  attack.target = capital->territory;
  return capital->theirs >= std::max(front.stake(), habits.least_prize) ||
         would_conquer(league, attack, front.wager(*capital).prize);
}

// Best of all to free its own capital, and worst to risk it. Otherwise, the nearer the enemy's the better.
int position_of(const League& league, const Target& target, int own_capital, int enemy_capital) {
  const int remoteness =
      league.map.distance(enemy_capital, target.territory) + one_if(target.risks_capital) * kMostTerritories;
  return one_if(target.territory != own_capital) * -remoteness;
}

// Never where there is more to lose than to win. A casual game goes for the best bet; a Challenge, which may
// be forfeited, for the best prize. Of equal places it takes the one of which it has most, to build a Hold.
std::optional<int> best_target(const League& league, const Habits& habits, const Attack& attack,
                               Occasion occasion, std::uint32_t draw) {
  const int capital = league.home_of(attack.defender);
  const Front front(league, attack, occasion);
  if (is_worth_storming(league, habits, front, attack)) return capital;

  const int own_capital = league.home_of(attack.attacker);
  const int least_prize = habits.least_prize;
  Favourite best(draw);
  front.for_each_target(attack.defender, [&](const Target& target) {
    const Wager wager = front.wager(target);
    offer_if(all_hold(target.territory != capital, wager.edge() >= 0, front.suits_occasion(target)), best,
             target.territory,
             ranked(target.theirs >= least_prize, occasion.is_challenge ? wager.prize : wager.edge(),
                    position_of(league, target, own_capital, capital), target.own));
  });
  return best.chosen();
}

}  // namespace

int shrewd_appeal_of(const League& league, int attacker, int defender) {
  const int progress = one_if(can_reach_capital(league, attacker, defender)) *
                       (1 + league.published().share(attacker, league.home_of(defender)));
  return progress * (kMostMembers + 1) - spare_defenders(league, defender);
}

std::optional<Attack> shrewd_attack(const League& league, const Member& member, int defender,
                                    Occasion occasion, std::uint32_t draw) {
  const Habits& habits = *member.habits;
  Attack attack{Type::battle, occasion.is_challenge, member.side, defender};
  const Type first = habitual_type(habits).value_or(better_type(league, attack, occasion));
  for (const Type type : {first, first == Type::raid ? Type::battle : Type::raid}) {
    attack.type = type;
    if (const std::optional<int> target = best_target(league, habits, attack, occasion, draw)) {
      attack.target = *target;
      return attack;
    }
  }
  return std::nullopt;
}

}  // namespace wargauge::total_war
