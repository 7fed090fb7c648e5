// Blood in the Sand: a weekly map campaign for Warmachine and Hordes, in which winners wear down and losers
// are refreshed.
//
// Each week, every faction moves one of its two armies one territory. It captures empty land, unless a
// neighbouring enemy intercepts; it must fight for occupied land. In a battle:
// 1. The sides agree on a size that both lists can reach, with no allowance for wear.
// 2. Both spend their points on repairs, and on new entries up to that size, helped by their sites. Away from
//    its own land, an army can only hire.
// 3. Both are paid: a d6 or a d3, and a point for each unit wiped out, heavy wrecked and objective.
// 4. The winner's mauled units come back short of grunts, and its wrecked heavies damaged. The loser's wear
//    is cleared, and if it was defending, it withdraws.
//
// An absentee neither moves nor intercepts. A stand-in defends; or an attack wins unfought; or none is
// allowed.
//
// The most territory wins. docs/campaigns/blood-in-the-sand.md has the rest.
#pragma once

#include "models/campaigns/blood_in_the_sand/war.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge::sand {

std::shared_ptr<const CampaignSystem> make_system();

// Its parts, which models/kit/map_system.hpp puts together.
BattleReport battle_report(const Config& config, std::uint64_t seed);
Shape make_shape(const World& world);
void score_campaign(War& war, CampaignLog& log);
Story write_diary(War& war, Luck luck);

}  // namespace wargauge::sand
