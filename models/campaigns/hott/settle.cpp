// Provinces and morale after the battles, and in winter.

#define HWY_TARGET_INCLUDE "models/campaigns/hott/settle.cpp"
#include "models/campaigns/hott/season_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {
namespace {

void settle_lanes(Season& season, History& history) {
  const int factions = season.config.faction_count();
  const int players = season.config.players;
  const Lanes least = all(season.config.morale_min);
  const Lanes most = all(season.config.morale_max);
  PlayerRound ghost;
  for (int seat = 0; seat < factions; ++seat) {
    PlayerRound& record = seat < players ? history.at(season.round, seat) : ghost;
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      const Lanes news = load(season.reports[seat], lane);
      const Lanes morale = load(season.morale[seat], lane);
      const Lanes provinces = load(season.provinces[seat], lane) + unpack<report::Provinces>(news) - all(1);
      store(season.morale[seat], lane,
            hn::Clamp(morale + unpack<report::Morale>(news) - all(kMaxMorale), least, most));
      store(season.provinces[seat], lane, provinces);

      store(record.condition, lane, morale);
      store(record.result, lane, unpack<report::Result>(news));
      store(record.holdings, lane, provinces);
      store(record.out, lane, only(provinces == all(0), all(1)));
    }
  }
}

void winter_lanes(Season& season) {
  const Config& config = season.config;
  const int factions = config.faction_count();
  const Lanes least = all(config.morale_min);
  const Lanes most = all(config.morale_max);
  const Lanes flat = all(config.winter_flat);
  const Lanes per_province = all(config.winter_per_province);
  for (int seat = 0; seat < factions; ++seat) {
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      const Lanes gain = flat + per_province * load(season.provinces[seat], lane);
      store(season.morale[seat], lane, hn::Clamp(load(season.morale[seat], lane) + gain, least, most));
    }
  }
}

}  // namespace
}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge::hott {

HWY_EXPORT(settle_lanes);
HWY_EXPORT(winter_lanes);

void settle(Season& season, History& history) { HWY_DYNAMIC_DISPATCH(settle_lanes)(season, history); }
void winter(Season& season) { HWY_DYNAMIC_DISPATCH(winter_lanes)(season); }

}  // namespace wargauge::hott
#endif
