// The Warmaster province campaign: two sides on a map, with taxes, marches, sieges, and battles whose
// casualties last.
//
// A year begins with the Administration: settlements and mines pay Talents, which buy troops, walls, horses
// and a Supply Train. Then, in each of four seasons:
// 1. Armies get their movement points. If it is Winter, those outside a settlement lose troops.
// 2. The sides roll, and take turns to move an army. Foreign land is slow and costly without the train.
//    An army may claim a province, lay a siege or assault. One whose province is entered fights, shelters
//    or retreats.
// 3. Battles are fought, in the order that contact was made. Only the winner recovers any casualties.
// 4. Besieged settlements whose food has run out surrender.
//
// An absentee gives no orders, unless a stand-in plays. An attack on them wins unfought, or is not allowed.
//
// A side with no settlement is conquered. docs/campaigns/warmaster.md has the rest.
#pragma once

#include "models/campaigns/warmaster/war.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge::warmaster {

std::shared_ptr<const CampaignSystem> make_system();

// Its parts, which models/kit/map_system.hpp puts together.
BattleReport battle_report(const Config& config, std::uint64_t seed);
Shape make_shape(const World& world);
void score_campaign(War& war, CampaignLog& log);
Story write_diary(War& war, Luck luck);

}  // namespace wargauge::warmaster
