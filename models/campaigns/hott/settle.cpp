// Provinces and morale at the start, after the battles, and in winter.

#include "models/campaigns/hott/formulas.hpp"

#define HWY_TARGET_INCLUDE "models/campaigns/hott/settle.cpp"
#include "models/campaigns/hott/season_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {
namespace {

void winter_by_formula(Season& season) {
  const Config& config = season.config;
  const std::int16_t* rested = config.formulas->rested_morale().data();
  for (int seat = 0; seat < config.faction_count(); ++seat) {
    Row places;
    for (int lane = 0; lane < kBlock; lane += kLanes)
      store(places, lane,
            load(season.provinces[seat], lane) * all(Formulas::kWinterRow) + load(season.morale[seat], lane));
    Row& morale = season.morale[seat];
#pragma GCC unroll 16
    for (int lane = 0; lane < kBlock; ++lane) morale[lane] = rested[static_cast<std::uint16_t>(places[lane])];
  }
}

}  // namespace

void set_up(Season& season, History& history) {
  const Config& config = season.config;
  for (int seat = 0; seat < config.faction_count(); ++seat) {
    fill(season.morale[seat], config.factions[seat].morale);
    fill(season.provinces[seat], config.factions[seat].provinces);
  }
  if (season.field.provinces.differ()) season.field.provinces.deal_out();
  fill(history.rounds, config.rounds());
  fill(history.cut_short, config.cut_short() ? 1 : 0);
}

void settle(Season& season, History& history) {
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
      const Lanes fate = unpack<report::Fate>(news);
      const Lanes result = hn::Clamp(fate, all(Result::lost), all(Result::won));
      const Lanes provinces = load(season.provinces[seat], lane) + fate - result;
      store(season.morale[seat], lane,
            hn::Clamp(morale + unpack<report::Morale>(news) - all(kMaxMorale), least, most));
      store(season.provinces[seat], lane, provinces);

      store(record.condition, lane, morale);
      store(record.result, lane, result);
      store(record.holdings, lane, provinces);
      store(record.out, lane, only(provinces == all(0), all(1)));
    }
  }
}

void winter(Season& season) {
  const Config& config = season.config;
  if (!config.winter_formula.empty()) return winter_by_formula(season);
  const int factions = config.faction_count();
  const Lanes least = all(config.morale_min);
  const Lanes most = all(config.morale_max);
  const Lanes flat = all(config.winter_flat);
  const Lanes per_province = all(config.winter_per_province);
  const Lanes plenty = all(2 * kMaxMorale);  // more provinces could add nothing, and might pass 16 bits
  for (int seat = 0; seat < factions; ++seat) {
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      const Lanes gain = flat + per_province * hn::Min(load(season.provinces[seat], lane), plenty);
      store(season.morale[seat], lane, hn::Clamp(load(season.morale[seat], lane) + gain, least, most));
    }
  }
}

}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
