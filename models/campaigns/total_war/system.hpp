// The Total War league: a drop-in Warmachine and Hordes shop league, in which many members fight for nine
// factions that own percentage shares of territories. Armies carry nothing from game to game.
//
// Each week:
// 1. People join, and drift away.
// 2. Last week's Challenges are answered and played. One that is ignored or missed is a forfeit.
// 3. Those who have come play casual games. A Battle starts next door and risks its origin; a Raid starts
//    anywhere, for half the stake. The winner takes the stake from the loser's share of the target.
// 4. New Challenges are issued.
// 5. Factions that are empty or idle decay, and the map is published. Attacks are planned on that map.
//
// A faction with nothing left of its capital is conquered, and its land and members join the conqueror.
// docs/campaigns/total-war.md has the rest.
#pragma once

#include "models/campaigns/total_war/league.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge::total_war {

std::shared_ptr<const CampaignSystem> make_system();

// Its parts, which models/kit/map_system.hpp puts together.
BattleReport battle_report(const Config& config, std::uint64_t seed);
Shape make_shape(const World& world);
void score_campaign(League& league, CampaignLog& log);
Story write_diary(League& league, Luck luck);

}  // namespace wargauge::total_war
