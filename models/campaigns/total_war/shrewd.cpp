// The shrewd member, who works towards a capital and wastes no game on the way. A capital's shares cost no
// more than any others, and the last of them brings all of its faction's land.
#include <algorithm>

#include "models/campaigns/total_war/players.hpp"
#include "models/campaigns/total_war/rules.hpp"
#include "models/kit/favourite.hpp"

namespace wargauge::total_war {
namespace {

// Those who still play, less the Challenges that it has been sent this week.
int spare_defenders(const Faction& faction) { return std::max(0, faction.active - faction.challenged); }

bool can_reach_capital(const Realm& own, const Realm& theirs) {
  return own.beside_held.contains(theirs.capital) || own.held.contains(theirs.capital);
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
  const Board& board = league.published();
  const bool wants_battle = occasion.must_be_even ||
                            can_reach_capital(board.realm(attack.attacker), board.realm(attack.defender)) ||
                            (occasion.is_challenge && spare_defenders(league.factions[attack.defender]) <= 1);
  return wants_battle || league.rules.raid_overflow || !league.rules.battle_overflow ? Type::battle
                                                                                     : Type::raid;
}

// The enemy's capital, if that pays in full or would fall.
bool is_worth_storming(const League& league, const Habits& habits, const Attack& attack, Occasion occasion) {
  const int stake = league.world.top_stake(attack.type, attack.is_challenge);
  const Wager wager = wager_on(league, attack, stake);
  if (occasion.must_be_even && wager.risk < stake) return false;
  return league.published().share(attack.defender, attack.target) >= std::max(stake, habits.least_prize) ||
         would_conquer(league, attack, wager.prize);
}

// Best of all to free its own capital, and worst to risk it. Otherwise, the nearer the enemy's the better.
int position_of(const League& league, const Attack& attack) {
  if (attack.target == league.home_of(attack.attacker)) return 0;
  return -league.map.distance(league.home_of(attack.defender), attack.target) -
         (risks_capital(league, attack) ? kMostTerritories : 0);
}

// Never where there is more to lose than to win. A casual game goes for the best bet; a Challenge, which may
// be forfeited, for the best prize. Of equal places it takes the one of which it has most, to build a Hold.
std::optional<int> best_target(const League& league, const Habits& habits, Attack attack, Occasion occasion,
                               std::uint32_t draw) {
  const Board& board = league.published();
  const int capital = league.factions[attack.defender].capital;
  const Territories targets = open_targets(league, attack, occasion);
  attack.target = capital;
  if (targets.contains(capital) && is_worth_storming(league, habits, attack, occasion)) return capital;

  const int stake = league.world.top_stake(attack.type, attack.is_challenge);
  Favourite best(draw);
  (targets - Territories::only(capital)).for_each([&](int target) {
    attack.target = target;
    const Wager wager = wager_on(league, attack, stake);
    if (wager.edge() < 0 || (occasion.must_be_even && wager.risk < stake)) return;
    best.offer(target, ranked(board.share(attack.defender, target) >= habits.least_prize,
                              occasion.is_challenge ? wager.prize : wager.edge(), position_of(league, attack),
                              board.share(attack.attacker, target)));
  });
  return best.chosen();
}

}  // namespace

int shrewd_appeal_of(const League& league, int attacker, int defender) {
  const Board& board = league.published();
  const Realm& theirs = board.realm(defender);
  const int progress =
      can_reach_capital(board.realm(attacker), theirs) ? 1 + board.share(attacker, theirs.capital) : 0;
  return progress * (kMostMembers + 1) - spare_defenders(league.factions[defender]);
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
