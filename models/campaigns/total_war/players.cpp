// The games that members agree to, and how hard they try.
#include "models/campaigns/total_war/players.hpp"

#include <algorithm>

#include "models/campaigns/total_war/rules.hpp"

namespace wargauge::total_war {
namespace {

// Alone, on the published map.
bool is_leading(const League& league, int faction) {
  const Board& board = league.published();
  for (int rival = 0; rival < league.rules.players; ++rival) {
    if (rival != faction && board.total(rival) >= board.total(faction)) return false;
  }
  return true;
}

[[gnu::flatten, gnu::noinline]] std::optional<Proposal> name_attack(const League& league, int attacker,
                                                                    int defender, DiceStream& dice) {
  const Member& member = league.members[attacker];
  const Member& opponent = league.members[defender];
  const Factions enemy = Factions().set(opponent.side);
  const Terms terms = std::max(member.habits->terms, opponent.habits->terms);
  const int guard = opponent.habits->guards_capital;
  const bool is_guarded =
      guard > 0 && league.published().share(opponent.side, league.home_of(opponent.side)) <= guard;
  if (terms != Terms::any) {
    if (const std::optional<Attack> even =
            choose_attack(league, member, enemy, {.must_be_even = true, .spares_capital = is_guarded}, dice))
      return Proposal{*even, attacker, defender};
  }
  const std::optional<Attack> attack =
      choose_attack(league, member, enemy, {.spares_capital = is_guarded}, dice);
  if (!attack) return std::nullopt;
  if (terms != Terms::even_only) return Proposal{*attack, attacker, defender};
  return Proposal{*attack, attacker, defender, opponent.habits->terms == terms ? defender : attacker};
}

// What the scenario's bonus adds to the attacker's prize, less what it adds to the risk.
int bias_of_scenario(const League& league, const Attack& attack) {
  const auto edge = [&](bool has_scenario) {
    return wager_on(league, attack, stake_of(league.rules, attack, attack.size, has_scenario)).edge();
  };
  return edge(true) - edge(false);
}

// It is the plan of the side played for, so it ends when that side is conquered.
bool would_throw(const League& league, const Member& member, int enemy) {
  const Throws throws = league.habits_of(member.side).throws;
  return throws == Throws::always || (throws == Throws::when_leading && is_leading(league, member.side)) ||
         (throws == Throws::to_leader && is_leading(league, enemy));
}

}  // namespace

void set_rates(const Config& rules, Member& member) {
  if (rules.casual && member.games_wanted > 0 && member.policy != Policy::refuser)
    member.casual_rate = member.attendance;
  if (!rules.challenges || member.habits->attacks == Attacks::never) return;
  const double wish = member.policy == Policy::forfeit_farmer ? 1 : member.habits->issue_rate;
  member.issue_rate = rules.challenges_within_attendance ? std::min(wish, member.attendance) : wish;
}

bool is_sitting_on_lead(const League& league, const Member& member) {
  return league.rules.weeks - league.round <= member.habits->sits_on_lead && member.side != kNobody &&
         is_leading(league, member.side);
}

// Members who have terms settle them before the toss, so nobody can take the attacks and refuse the defences.
std::optional<Proposal> propose_game(const League& league, int one, int other, DiceStream& dice) {
  const double reluctance = roll_fraction(dice);
  const std::array pair = {one, other};
  const int first = one_if(happens(dice, 0.5));
  std::optional<Proposal> proposal = name_attack(league, pair[first], pair[1 - first], dice);
  if (!proposal) proposal = name_attack(league, pair[1 - first], pair[first], dice);
  if (!proposal) return proposal;
  const Habits& attacker = *league.members[proposal->attacker].habits;
  const Habits& defender = *league.members[proposal->defender].habits;
  if (reluctance >= defender.consent_rate) {
    proposal->decliner = proposal->defender;
  } else if (reluctance >= attacker.consent_rate && std::max(attacker.terms, defender.terms) != Terms::any) {
    proposal->decliner = proposal->attacker;
  }
  return proposal;
}

// A refuser whose faction is too small to be challenged keeps its head down.
double challenge_rate(const League& league, const Member& member) {
  if (member.policy == Policy::refuser && member.is_active() && !is_exposed(league, member.side)) return 0;
  return member.issue_rate;
}

bool agree_on_scenario(const League& league, const Game& game) {
  const Scenario attacker = league.members[game.attacker].habits->scenario;
  const Scenario defender = league.members[game.defender].habits->scenario;
  if (attacker == Scenario::never || defender == Scenario::never) return false;
  if (attacker == Scenario::agrees && defender == Scenario::agrees) return true;
  const int bias = bias_of_scenario(league, game.attack);
  return all_hold(any_holds(bias <= 0, defender == Scenario::agrees),
                  any_holds(bias >= 0, attacker == Scenario::agrees));
}

int find_thrower(const League& league, const Game& game) {
  const bool attacker = would_throw(league, league.members[game.attacker], game.attack.defender);
  const bool defender = would_throw(league, league.members[game.defender], game.attack.attacker);
  if (attacker == defender) return kNobody;
  return attacker ? game.attacker : game.defender;
}

}  // namespace wargauge::total_war
