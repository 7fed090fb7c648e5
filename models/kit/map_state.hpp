// What every game on a map has: its settings, the world that they make, one campaign's state, and the loop
// that plays it.
#pragma once

#include "models/kit/attendance.hpp"
#include "models/kit/declarations.hpp"
#include "models/kit/named_file.hpp"
#include "models/kit/skill_doubt.hpp"
#include "models/map/map.hpp"
#include "sim/first_battle.hpp"
#include "sim/land_log.hpp"
#include "sim/mix.hpp"

namespace wargauge {

// A game's config adds its rules, and its `seats`.
struct MapConfig {
  int players;
  std::string map_file;
  int hexes;  // rings round a centre
  std::array<int, 2> grid;
  unequal::Config battle;
  Thresholds thresholds;
  int rounds_played = 0;
  Attendance turnout = {};  // it has no seats in a game whose people are not its seats

  // A file takes the place of hexes, and hexes that of the grid.
  bool has_file() const { return !map_file.empty(); }
  bool is_hexes() const { return !has_file() && hexes > 0; }
  bool is_grid() const { return !has_file() && hexes == 0; }

  // The rest are for hexes or a grid.
  int territories() const { return is_hexes() ? map::hexes_within(hexes) : grid[0] * grid[1]; }
  std::string ground_in_words() const;  // "a grid of 6 by 6", "a map of 19 hexes"
  std::string size_in_words() const;    // "map.grid is 6 by 6", "map.hexes makes 19"

  // The keys that give the map its size, and then `others`.
  std::vector<std::string> keys_with(std::initializer_list<std::string> others) const;

  // Adds a conflict if it has more territories than that.
  void check_size(std::vector<Conflict>& conflicts, int most) const;
};

// `doc` is that of `map.file`; the rest are for the sides of `map.grid`.
template <class Config>
void declare_map_or_grid(Fields<Config>& fields, std::string doc, std::array<int, 2> usual, Range valid,
                         Span useful) {
  fields.text(&Config::map_file, "map.file", ValueKind::path, std::move(doc)).up_to_mb(map::kLargestMapMb);
  fields
      .whole(&Config::hexes, "map.hexes", 0, {0, map::kMostRings},
             "Rings of hexes round a centre, in place of the grid: 3 make 37 hexes. With 0, the map is the "
             "grid.")
      .worth_trying(3, 5)
      .only_with("map.file", "");
  for (Parameter& side :
       fields.template list<2>(&Config::grid, "map.grid", usual, valid, "Columns and rows of the grid."))
    side.worth_trying(useful.low, useful.high, useful.step).only_with("map.hexes", 0);
}

// All that is the same in every campaign.
template <class Config>
struct MapWorld {
  // `features` gives those that a map file may have. Throws InputError for a mistake in that file.
  MapWorld(const Rules& rules, Config (*read)(const Rules&),
           std::vector<std::string> (*features)(const Config&))
      : config(read(rules)),
        map(config.is_grid()    ? map::make_grid(config.grid[0], config.grid[1])
            : config.is_hexes() ? map::make_hexes(config.hexes)
                                : map::parse_map(*named_file(rules, "map.file"), features(config))),
        battles(unequal::make_model(config.battle)),
        draw_strategies(rules),
        draw_skills(rules),
        calls_roll(!config.turnout.seats.empty() && !config.turnout.is_full()) {
    if (mix_in(rules).empty()) {
      seats_by_strategy = {config.seats};
    } else {
      for (const Rules& pure : rules_by_strategy(rules)) seats_by_strategy.push_back(read(pure).seats);
    }
  }

  Config config;
  map::Map map;
  std::shared_ptr<const unequal::Model> battles;
  MixDraw draw_strategies;
  SkillDraw draw_skills;
  bool calls_roll;
  std::vector<decltype(Config::seats)> seats_by_strategy;
};

// One campaign, in memory that is reserved once. A game's state adds its pieces, and gives each seat's
// `condition`, `holdings`, `is_out` and `home_of`, and the `owner_of` each territory.
template <class GameWorld, class GameWatcher>
struct MapState {
  using World = GameWorld;
  using Config = decltype(World::config);
  using Watcher = GameWatcher;  // is told all that happens: the scorer in a run, and the diary in a replay

  explicit MapState(const World& setting)
      : world(setting), rules(setting.config), map(setting.map), roll(rules.turnout) {}

  // This round's dice. `index` tells apart the many uses of one purpose.
  template <class Purpose>
  DiceStream dice(Purpose purpose, int index = 0) const {
    return luck.dice(round, purpose, index);
  }

  // The seat's settings, with the strategy that it has drawn. Every choice is read from here.
  const auto& choices_of(int seat) const { return world.seats_by_strategy[strategies[seat]][seat]; }

  // Those that have ended since the campaign was taken up, by which History and a Story count.
  int rounds_here() const { return round - rules.rounds_played; }
  Meeting meeting(int attacker, int defender) const { return {rounds_here(), attacker, defender}; }

  // Of whoever plays for the seat in this round.
  double skill_of(int seat) const {
    const double own = rules.seats[seat].skill + skill_errors[seat];
    return is_away(seat, Absence::stand_in) ? rules.turnout.stand_in_skill.value_or(own) : own;
  }

  // Whether the seat's player is absent, and the rules make that of it.
  bool is_away(int seat, Absence as) const { return !roll.is_here(seat) && rules.turnout.absent == as; }

  // For the losing runs by which players leave. `result` is the attacker's.
  void note_game(int attacker, int defender, Result result) {
    if (!world.calls_roll) return;
    roll.note(attacker, result);
    roll.note(defender, reversed(result));
  }

  template <class Happening>
  void tell(const Happening& happening) const {
    watcher->see(happening);
  }

  const World& world;
  const Config& rules;
  const map::Map& map;
  int round = 0;  // those that have ended, with any before the campaign was taken up
  Luck luck;
  Watcher* watcher = nullptr;
  FirstBattle first_battle;
  DrawnStrategies strategies{};
  SkillDraw::Errors skill_errors{};
  Roll roll;
};

template <class State>
SeatFlags seats_that_are_out(const State& state) {
  SeatFlags out;
  for (int seat = 0; seat < state.rules.players; ++seat) out[seat] = state.is_out(seat);
  return out;
}

// A round begins with this, in a game whose people are its seats.
template <class State>
void call_roll(State& state, std::uint32_t coming = Roll::kComing) {
  if (state.world.calls_roll) state.roll.call(state.luck, state.round, seats_that_are_out(state), coming);
}

// The watcher must outlive the campaign's play.
template <class State>
void begin_campaign(State& state, Luck luck, typename State::Watcher& watcher) {
  state.round = state.rules.rounds_played;
  state.luck = luck;
  state.watcher = &watcher;
  state.strategies = state.world.draw_strategies(luck.seed, luck.campaign);
  if (state.world.draw_skills.is_by_lot())
    state.skill_errors = state.world.draw_skills(luck.seed, luck.campaign);
  state.roll.begin();
  set_up(state);
}

// Runs and replays both play by this. `set_up`, `is_over` and `play_round` are the game's own.
template <class State>
void play_campaign(State& state, Luck luck, typename State::Watcher& watcher, LandLog* lands = nullptr) {
  const auto owner_of = [&state](int territory) { return state.owner_of(territory); };
  begin_campaign(state, luck, watcher);
  if (lands != nullptr) lands->begin(owner_of, [&state](int seat) { return state.home_of(seat); });
  while (!is_over(state)) {
    play_round(state);
    if (lands != nullptr) lands->end_round(owner_of);
  }
}

}  // namespace wargauge
