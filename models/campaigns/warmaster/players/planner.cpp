#include "models/campaigns/warmaster/players/planner.hpp"

#include "models/campaigns/warmaster/players/defence.hpp"
#include "models/campaigns/warmaster/players/offence.hpp"

namespace wargauge::warmaster {
namespace {

Plan first_of(const Outlook& view, std::initializer_list<Idea (*)(const Outlook&)> ideas) {
  for (const auto think : ideas) {
    if (const Idea idea = think(view)) return *idea;
  }
  return go_home(view);
}

}  // namespace

Plan make_plan(const War& war, const Army& army, const Doctrine& doctrine, Reach& reach) {
  Outlook view{war, army, doctrine, reach};
  if (army.inside) return {should_sally(view) ? Aim::sally : Aim::hold, army.province};
  if (army.is_raider) return first_of(view, {keep_siege, pin, raid});
  view.quarters = find_quarters(view);
  if (!doctrine.goes_abroad)
    return first_of(view, {finish_siege, relieve, keep_siege, attack, guard, pounce, join});
  if (!doctrine.looks_back)
    return first_of(view, {keep_siege, attack, pounce, claim_land, advance, relieve, join});
  return first_of(view, {finish_siege, relieve, keep_siege, attack, guard, pounce, claim_land, join, advance,
                         go_to_the_front});
}

}  // namespace wargauge::warmaster
