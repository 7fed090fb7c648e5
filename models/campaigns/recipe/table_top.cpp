#include "models/campaigns/recipe/table_top.hpp"

#include <fmt/format.h>

#include "models/campaigns/recipe/seating.hpp"
#include "models/kit/factions.hpp"
#include "models/kit/named_file.hpp"

namespace wargauge::recipe {
namespace {

std::optional<Atlas> atlas_for(const Recipe& recipe) {
  if (!recipe.is_on_map()) return std::nullopt;
  return std::optional<Atlas>(std::in_place, recipe.rules, names_of(recipe.config.seats),
                              recipe.position.played > 0 || recipe.position.out != 0);
}

// A count of territories cannot say which they are, so it can only be checked.
std::vector<Conflict> conflicts_over_land(const Recipe& recipe, const Atlas& atlas) {
  for (int seat = 0; seat < recipe.config.players; ++seat) {
    const int held = (recipe.position.out & seat_bit(seat)) != 0 ? 0 : atlas.opening_land(seat);
    const double given = recipe.position.land[seat].value_or(held);
    if (given == held) continue;
    const std::string key = start_key(seat, "land");
    return {
        {{key},
         fmt::format("{} is {}, but on the map {} holds {}. A count cannot say which territories are whose: "
                     "name each one's owner in a map's file, and give that as map.file",
                     key, given, recipe.config.seats[seat].name, held)}};
  }
  return {};
}

}  // namespace

World::World(const Rules& rules)
    : recipe(rules),
      atlas(atlas_for(recipe)),
      plan(recipe, atlas ? atlas->features() : std::vector<std::string>(), true) {
  Mistakes mistakes;
  std::vector<Conflict> conflicts = plan.conflicts;
  if (atlas) std::ranges::copy(conflicts_over_land(recipe, *atlas), std::back_inserter(conflicts));
  for (const auto& [keys, message] : conflicts)
    mistakes.add(
        rules.settings.contains(keys.front()) ? place_of(rules.settings.at(keys.front())) : rules.name,
        message, keys.front());
  mistakes.throw_if_any();
  if (config.battle.model != unequal::ModelKind::odds) battles = unequal::make_model(config.battle);
}

int World::max_rounds() const {
  return std::min(kMaxRounds, plan.length.value_or(kMaxRounds) +
                                  (config.playoff > 0 ? Bracket::length(config.playoff) : 0)) -
         recipe.position.played;
}

TableTop::TableTop(const World& its_world)
    : world(its_world),
      state(world.plan.state),
      players(world.config.players),
      machine(world.plan.layout),
      places_(players),
      has_byes_(players % 2 == 1 || world.plan.can_go_out || world.plan.call_roll) {
  if (world.plan.uses("met")) machine.meetings.resize(static_cast<std::size_t>(players) * players);
}

void TableTop::begin(const Block& block, int first_lane) {
  machine.address = {block.seed, block.first};
  machine.step = 0;
  for (const Column column : state.carried) machine.fill(column, 0);
  for (columns::Reals& times : machine.meetings) times.fill(0);
  const std::vector<int>& met = world.recipe.position.meetings;
  for (std::size_t two = 0; two < met.size() && counts_meetings(); ++two)
    machine.meetings[two].fill(met[two]);
  machine.fill(state.lasted, kStillIn);
  for (int lane = 0; lane < kBlock; ++lane) {
    const bool is_played = lane >= first_lane && lane < block.count;
    at(state.running, lane) = is_played ? 1 : 0;
    in[lane] = is_played ? ~SeatSet{0} >> static_cast<unsigned>(kMaxPlayers - players) : 0;
    playing[lane] = static_cast<std::int16_t>(is_played ? players : 0);
  }
  for (int seat = 0; seat < players; ++seat) machine.row(state.active, seat) = machine.row(state.running);
  for (int lane = 0; lane < kBlock && world.draw_strategies.is_by_lot(); ++lane) {
    const DrawnStrategies drawn = world.draw_strategies(block.seed, block.first + lane);
    for (int seat = 0; seat < players; ++seat) at(state.strategy, seat, lane) = drawn[seat];
  }
  if (world.recipe.draw_skills.is_by_lot()) draw_skills(block);
}

void TableTop::draw_skills(const Block& block) {
  for (int lane = 0; lane < kBlock; ++lane) {
    const SkillDraw::Errors errors = world.recipe.draw_skills(block.seed, block.first + lane);
    for (int seat = 0; seat < players; ++seat)
      at(state.skill, seat, lane) = world.config.seats[seat].skill + errors[seat];
  }
}

SeatSet TableTop::contenders(int lane) const {
  SeatSet left = 0;
  for (int seat = 0; seat < players; ++seat)
    left |= at(state.lasted, seat, lane) == kInPlayoff ? seat_bit(seat) : 0;
  return left;
}

void TableTop::find_who_is_in(Column test) {
  in.fill(0);
  for (int seat = 0; seat < players; ++seat) {
    const columns::Reals& is_in = machine.row(test, seat);
    for (int lane = 0; lane < kBlock; ++lane) in[lane] |= is_in[lane] > 0 ? seat_bit(seat) : 0;
  }
  std::ranges::transform(in, playing.begin(), [](SeatSet seats) { return std::popcount(seats); });
}

void TableTop::draw_order() {
  constexpr std::uint32_t kPurpose = purpose_of("pairing");
  const Column* levels = world.plan.can_go_out ? &state.out : nullptr;
  if (world.plan.call_roll) {
    levels = &state.level;
  } else if (world.recipe.pairs_by_standings()) {
    machine.run(world.plan.rank);
    levels = &state.rank;
  }
  machine.draw(kPurpose);
  find_places(machine, levels, places_);
}

void TableTop::draw_seeds() {
  constexpr std::uint32_t kPurpose = purpose_of("seeding");
  machine.run(world.plan.rank);
  machine.draw(kPurpose);
  find_places(machine, &state.rank, places_);
}

void TableTop::meet_in_order() { pair_by_place(machine, state, places_, playing, has_byes_); }

void TableTop::count_meetings() {
  for (int seat = 0; seat < players && counts_meetings(); ++seat) {
    for (int lane = 0; lane < kBlock; ++lane) {
      double& times = machine.meetings[seat * players + enemy_of(seat, lane)][lane];
      at(state.met, seat, lane) = times;
      times += at(state.fighting, seat, lane);
    }
  }
}

void TableTop::clear_battles() {
  machine.fill(state.fighting, 0);
  machine.fill(state.attacker, 0);
  for (int seat = 0; seat < players; ++seat) machine.links[kEnemy][seat].fill(columns::link_to(seat));
}

}  // namespace wargauge::recipe
