// The order of play. The instruction set is chosen once for each block, and the phases are called directly.
#include "models/campaigns/hott/play.hpp"

#include <bitset>
#include <cassert>

#define HWY_TARGET_INCLUDE "models/campaigns/hott/play.cpp"
#include "models/campaigns/hott/season_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {
namespace {

HWY_INLINE void roll_dice(Season& season, const Block& block) {
  const int battles = season.config.battles_per_season();
  season.dice.roll({block.seed, block.first, season.number()}, static_cast<int>(season.shuffles.size()),
                   battles, season.tables.targets.all_at_random ? 0 : battles - 1);
}

// Everyone comes, with the skills that are written, and the block asks for nothing more.
HWY_INLINE void play_plain_season(Season& season, OwnCounts& counts, const Block& block, History& history,
                                  Scores& scores) {
  roll_dice(season, block);
  deal(season);
  season.tables.field ? fight_in_the_field(season, block) : fight(season);
  count_battles(season, counts);
  if (block.first < kProfiledCampaigns) count_upsets(season, counts);
  hand_back_reports(season);
  count_break_points(season, counts, scores);
  settle(season, history);
}

void fight_from_tables(Season& season, const Block& block) {
  if (season.shifts) tilt_dice(season);
  if (may_force(season, block)) force_dice(season, block);
  fight(season);
  for (int battle = 0; season.may_miss_games && battle < season.config.battles_per_season(); ++battle)
    call_off_missed_games(season, battle);
}

HWY_NOINLINE void play_any_season(Season& season, OwnCounts& counts, const Block& block, History& history,
                                  Scores& scores) {
  if (season.roll) call_roll(season, block);
  roll_dice(season, block);
  deal(season);
  season.tables.field ? fight_in_the_field(season, block) : fight_from_tables(season, block);
  count_battles(season, counts);
  if (block.first < kProfiledCampaigns) count_upsets(season, counts);
  hand_back_reports(season);
  season.may_miss_games ? count_around_missed_games(season, counts, scores)
                        : count_break_points(season, counts, scores);
  settle(season, history);
  if (season.may_miss_games) mark_idle(season, history);
  if (season.roll) note_losing_runs(season);
  if (block.forcing != nullptr) note_next_battles(season, history, *block.forcing);
  if (block.cards != nullptr) fill_in_scorecards(season, history, block);
}

void play_block(Season& season, OwnCounts& counts, Observer* observer, const Block& block, History& history,
                Scores& scores) {
  const Config& config = season.config;
  const int rounds = config.rounds();
  const bool is_plain = !season.roll && !season.shifts && block.forcing == nullptr && block.cards == nullptr;
  set_up(season, history);
  clear_counts(config, counts);
  season.of_year = config.played % config.seasons_per_year;
  for (season.round = 0; season.round < rounds; ++season.round) {
    is_plain ? play_plain_season(season, counts, block, history, scores)
             : play_any_season(season, counts, block, history, scores);
    if (observer != nullptr) observer->after_battles(season);
    if (++season.of_year == config.seasons_per_year) {
      season.of_year = 0;
      if (config.carry_over) winter(season);
      if (observer != nullptr) observer->after_winter(season);
    }
    assert(consistent(season));
  }
  score_own_measures(config, counts, scores);
  if (block.first < kProfiledCampaigns) score_upsets(counts, scores);
}

}  // namespace
}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge::hott {

HWY_EXPORT(play_block);

Season::Season(const Config& rules, const Tables& prepared)
    : config(rules),
      tables(prepared),
      shuffles(plan_shuffles(rules.faction_count())),
      may_miss_games(rules.may_miss_games()) {
  if (tables.field) field.provinces = Provinces(config, tables.field->setup);
  if (!config.attendance.is_full()) roll.emplace(config.attendance);
  if (SkillShifts::are_needed(config)) shifts.emplace(config);
  for (int seat = 0; seat < config.faction_count(); ++seat) {
    for (int lane = 0; lane < kBlock; ++lane)
      choices.set(seat, lane, config.strategies.choices.front()[seat]);
  }
}

void Season::draw_strategies(const MixDraw& draw, const Block& block) {
  for (int lane = 0; lane < kBlock; ++lane) {
    const DrawnStrategies drawn = draw(block.seed, block.first + lane);
    for (int seat = 0; seat < config.players; ++seat)
      choices.set(seat, lane, config.strategies.choices[drawn[seat]][seat]);
  }
}

void LaneWorker::play(const Block& block, History& history, Scores& scores) {
  if (const std::optional<MixDraw>& draw = season_.config.strategies.draw)
    season_.draw_strategies(*draw, block);
  if (season_.roll) season_.roll->begin();
  if (season_.shifts) season_.shifts->draw_errors(block);
  HWY_DYNAMIC_DISPATCH(play_block)(season_, counts_, observer_, block, history, scores);
  if (season_.roll) season_.roll->score(scores);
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
      const Provinces& named = season.field.provinces;
      if (named.differ() && named.held_in_all(seat, lane) != season.provinces[seat][lane]) return false;
      provinces += season.provinces[seat][lane];
      placed.set(card::Seat::of(season.cards[seat][lane]));
    }
    if (provinces != config.total_provinces()) return false;
    if (placed.count() != config.factions.size()) return false;
  }
  return true;
}

}  // namespace wargauge::hott
#endif
