#include "models/campaigns/hott/play.hpp"

#include <bitset>
#include <cassert>

#include "models/campaigns/hott/packing.hpp"

namespace wargauge::hott {

void LaneWorker::play(const Block& block, History& history, Scores& scores) {
  const Config& config = season_.config;
  const int rounds = config.rounds();
  set_up(season_, history);
  clear_counts(config, counts_);
  for (season_.round = 0; season_.round < rounds; ++season_.round) {
    play_season(block, history, scores);
    if (observer_ != nullptr) observer_->after_battles(season_);
    if (config.winter_follows(season_.round)) {
      if (config.carry_over) winter(season_);
      if (observer_ != nullptr) observer_->after_winter(season_);
    }
    assert(consistent(season_));
  }
  score_own_measures(config, counts_, scores);
}

void LaneWorker::play_season(const Block& block, History& history, Scores& scores) {
  const int battles = season_.config.battles_per_season();
  season_.dice.roll({block.seed, block.first, season_.round}, static_cast<int>(season_.shuffles.size()),
                    battles, season_.tables.targets.all_at_random() ? 0 : battles - 1);
  deal(season_);
  if (block.forcing != nullptr && season_.round == 0 && !season_.tables.field) force_dice(season_, block);
  season_.tables.field ? fight_in_the_field(season_, block) : fight(season_);
  count_battles(season_, counts_);
  hand_back_reports(season_);
  count_break_points(season_, counts_, scores);
  settle(season_, history);
  if (block.forcing != nullptr) note_next_battles(season_, history, *block.forcing);
}

bool consistent(const Season& season) {
  const Config& config = season.config;
  for (int lane = 0; lane < kBlock; ++lane) {
    std::bitset<kMaxFactions> placed;
    int provinces = 0;
    for (int seat = 0; seat < config.faction_count(); ++seat) {
      const int morale = season.morale[seat][lane];
      if (morale < config.morale_min || morale > config.morale_max || season.provinces[seat][lane] < 0) {
        return false;
      }
      int by_kind = 0;
      for (const FactionRows& kind : season.field.provinces) by_kind += kind[seat][lane];
      if (!season.field.provinces.empty() && by_kind != season.provinces[seat][lane]) return false;
      provinces += season.provinces[seat][lane];
      placed.set(card::Seat::of(season.cards[seat][lane]));
    }
    if (provinces != config.faction_count() * config.provinces_start) return false;
    if (placed.count() != config.factions.size()) return false;
  }
  return true;
}

}  // namespace wargauge::hott
