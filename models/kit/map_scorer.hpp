// Measuring a game on a map: the table of its own measures, and the watcher that writes down its rounds.
#pragma once

#include <fmt/format.h>

#include <stdexcept>

#include "models/kit/map_start.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge {

template <class World>
struct OwnMeasure {
  std::string_view key;
  std::string_view topic;
  MeasureKind kind;
  std::string_view sentence;                     // it may have {names}, which `map_shape` fills in
  Possible (*possible)(const World&) = nullptr;  // for a mean
};

// The measure's place in the Shape. A key that no row has does not compile.
template <class Rows>
consteval int own_index(const Rows& rows, std::string_view key) {
  for (int row = 0; row < std::ssize(rows); ++row) {
    if (rows[row].key == key) return core::kCount + row;
  }
  throw std::invalid_argument("no measure has this key");
}

// What is possible for a count of territories.
template <class World>
Possible on_map(const World& world) {
  return {0, 1.0 * world.map.size(), 1};
}

// `places` is what the game calls its territories.
template <class World>
std::string describe_ground(const World& world, std::string_view places) {
  return world.config.has_file() ? fmt::format("a map of {} {}", world.map.size(), places)
                                 : world.config.ground_in_words();
}

// The players and the measures, with holdings taken for territories. `length` is that of the whole campaign,
// and each of `names` is a `fmt::arg`.
template <class World, class Rows, class... Names>
Shape map_shape(const World& world, int length, const Vocabulary& words, const Rows& rows,
                const Names&... names) {
  Shape shape{names_of(world.config.seats), length - world.config.rounds_played, words,
              world.config.thresholds, core_measures(words, world.config.thresholds)};
  for (const OwnMeasure<World>& row : rows) {
    shape.measures.push_back({std::string(row.key), std::string(row.topic), row.kind,
                              fmt::format(fmt::runtime(row.sentence), names...),
                              row.possible != nullptr ? row.possible(world) : Possible()});
  }
  shape.possible_holdings = Possible::between(0, world.map.size());
  shape.map = map::story_map(world.map);
  shape.player = "faction";
  shape.in_control = "with even odds";
  shape.control_evens_odds_only = true;
  return shape;
}

// Watches one campaign, and keeps its standings. A game's scorer adds its own measures.
template <class State>
class MapScorer : public State::Watcher {
 public:
  MapScorer(const State& state, CampaignLog& log) : state_(state), log_(log) {}

 protected:
  // At the moment that the game takes for its players' condition.
  void begin_round() {
    for (int seat = 0; seat < state_.rules.players; ++seat) {
      standings_[seat].condition = state_.condition(seat);
      results_[seat] = {};
    }
  }

  // `result` is the attacker's, and so is the first of the `strengths`.
  void count_battle(int attacker, int defender, Result result, std::array<int, 2> strengths) {
    log_.battle(attacker, defender, result);
    log_.weigh_battle(result, strengths[0], strengths[1]);
    results_[attacker].add(result);
    results_[defender].add(reversed(result));
  }

  void end_round() {
    for (int seat = 0; seat < state_.rules.players; ++seat)
      standings_[seat] = {standings_[seat].condition, results_[seat].result(), state_.holdings(seat),
                          state_.is_out(seat)};
    log_.end_round(std::span(standings_).first(state_.rules.players));
  }

  const State& state_;
  CampaignLog& log_;
  std::array<Standing, kMaxPlayers> standings_{};

 private:
  std::array<RoundResult, kMaxPlayers> results_{};  // this round
};

// Plays the log's campaign under a MapScorer, whose `finish` then measures how it ended.
template <class Scorer, class State>
void score_with(State& state, CampaignLog& log) {
  Scorer scorer(state, log);
  state.first_battle = log.first_battle();
  play_campaign(state, {log.seed(), log.campaign()}, scorer, log.land_log());
  scorer.finish();
  if (state.roll.gone().any()) log.count_leavers(state.roll.gone().count());
}

}  // namespace wargauge
