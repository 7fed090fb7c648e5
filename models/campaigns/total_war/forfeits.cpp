#include "models/campaigns/total_war/forfeits.hpp"

#include <cmath>

#include "models/campaigns/total_war/attacks.hpp"
#include "models/campaigns/total_war/conquest.hpp"
#include "models/favourite.hpp"

namespace wargauge::total_war {
namespace {

// The defender takes the capital first, if it may; then where it is itself strongest.
void take_anywhere(League& league, int from, int to, int owed, DiceStream& dice) {
  const int capital = league.factions[from].capital;
  if (league.rules.forfeit_takes_capital) owed -= league.take({Cause::forfeit, from, to, capital, owed});
  while (owed > 0) {
    Favourite best(dice());
    for (int territory = 0; territory < league.map.size(); ++territory) {
      if (territory != capital && league.live.share(from, territory) > 0)
        best.offer(territory, league.live.share(to, territory));
    }
    const std::optional<int> territory = best.chosen();
    if (!territory) return;
    owed -= league.take({Cause::forfeit, from, to, *territory, owed});
  }
}

int stakes_for(const Config& rules, Deed why) {
  if (why == Deed::unanswered) return rules.forfeit_unanswered;
  return why == Deed::defender_absent ? rules.forfeit_defender_absent : rules.forfeit_challenger_absent;
}

}  // namespace

void forfeit(League& league, const Challenge& challenge, Deed why, DiceStream& dice) {
  const Config& rules = league.rules;
  const Attack& attack = challenge.attack;
  const int member = why == Deed::defender_absent ? challenge.defender : challenge.challenger;
  league.tell(Event{why, member, &attack});

  const bool has_scenario = happens(dice, rules.scenario_rate) && rules.forfeit_includes_bonus;
  int owed = stakes_for(rules, why) * stake_of(rules, attack, attack.size, has_scenario);
  if (why != Deed::unanswered && happens(dice, rules.excused_rate)) {
    owed = static_cast<int>(std::lround(owed * rules.excused_multiplier));
    league.tell(Event{Deed::excused, member, &attack});
  }
  if (why == Deed::challenger_absent) {
    take_anywhere(league, attack.attacker, attack.defender, owed, dice);
  } else {
    league.take({Cause::forfeit, attack.defender, attack.attacker, attack.target, owed});
  }
  if (rules.check == Check::immediate) conquer_fallen(league);
}

}  // namespace wargauge::total_war
