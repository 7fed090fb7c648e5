#include "models/campaigns/total_war/system.hpp"

#include <algorithm>
#include <cassert>

#include "models/campaigns/total_war/players.hpp"
#include "models/campaigns/total_war/rules.hpp"
#include "models/kit/map_system.hpp"

namespace wargauge::total_war {

void set_up(League& league) {
  league.clear();
  enrol_founders(league);
  league.tell(Event{Deed::league_began});
}

void play_round(League& league) {
  const Config& rules = league.rules;
  league.tell(Event{Deed::week_began});
  take_roll(league);
  if (rules.challenge_delay == 0) issue_challenges(league);
  resolve_challenges(league);
  play_casual_games(league);
  if (rules.challenge_delay > 0 && league.round + rules.challenge_delay < rules.weeks)
    issue_challenges(league);
  decay(league);
  conquer_fallen(league);
  if (rules.publish_every > 0 && (league.round + 1) % rules.publish_every == 0) {
    league.publish();
    league.tell(Event{Deed::published});
  }
  assert(league.consistent());
  league.tell(Event{Deed::week_ended});
  ++league.round;
}

bool is_over(const League& league) { return league.round >= league.rules.weeks || league.survivors() == 1; }

Factions out_of_reach(const League& league) {
  const Config& rules = league.rules;
  const auto has_sizes = [&league](bool is_challenge) {
    return !league.world.sizes(Type::battle, is_challenge).empty() ||
           !league.world.sizes(Type::raid, is_challenge).empty();
  };
  bool casual_games = false;
  for (int faction = 0; faction < rules.players; ++faction)
    casual_games = casual_games || (league.habits_of(faction).consent_rate > 0 && has_sizes(false));
  const bool challenges =
      has_sizes(true) && std::ranges::any_of(league.members, [&league](const Member& member) {
        return challenge_rate(league, member) > 0;
      });
  Factions safe;
  for (int number = 0; number < rules.players; ++number) {
    const Faction& faction = league.factions[number];
    const bool may_decay = rules.capitals_decay && rules.decay_per_week > 0 &&
                           (faction.members == 0 || rules.idle_enforced_rate > 0);
    safe[number] = !faction.out && !may_decay && !(challenges && is_exposed(league, number));
  }
  for (const Member& member : league.members) {
    if ((casual_games && member.casual_rate > 0) || (challenges && challenge_rate(league, member) > 0))
      safe[member.side] = false;
  }
  return safe;
}

std::shared_ptr<const CampaignSystem> make_system() {
  return std::make_shared<MapCampaignSystem<League>>("total-war", make_schema(), read_config);
}

}  // namespace wargauge::total_war
