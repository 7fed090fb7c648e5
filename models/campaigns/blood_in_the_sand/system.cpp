#include "models/campaigns/blood_in_the_sand/system.hpp"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <cassert>

#include "models/campaigns/blood_in_the_sand/rules.hpp"
#include "models/kit/map_system.hpp"

namespace wargauge::sand {
namespace {

using Seats = boost::container::static_vector<int, kMaxPlayers>;

bool is_decided(const War& war) { return war.survivors < 2; }

void take_attendance(War& war) {
  call_roll(war, static_cast<std::uint32_t>(Purpose::attendance));
  for (int number = 0; number < war.rules.players; ++number) {
    Faction& faction = war.factions[number];
    faction.present = war.roll.is_here(number);
    faction.interceptions = 0;
  }
  war.watchful = ~war.roll.absent().to_ullong();
}

Seats turn_order(const War& war) {
  const int first = war.rules.turn_order == TurnOrder::rotating ? war.round : 0;
  Seats seats;
  for (int i = 0; i < war.rules.players; ++i) seats.push_back((first + i) % war.rules.players);
  DiceStream dice = war.dice(Purpose::turn_order);
  if (war.rules.turn_order == TurnOrder::random) shuffle(seats, dice);
  return seats;
}

// Moves one of the armies that are ready, as far as it will go. Returns which.
std::optional<int> march(War& war, int faction, int turn, std::bitset<kMostArmies> ready) {
  std::optional<int> marcher;
  for (int stride = 0; stride < war.rules.move_range; ++stride) {
    war.step = (faction * kMostArmies + turn) * kLongestMove + stride;
    const std::optional<Move> chosen = choose_move(war, faction, ready);
    if (!chosen) break;
    marcher = chosen->army;
    ready.reset().set(chosen->army);
    const bool fought = move(war, war.factions[faction].armies[chosen->army], chosen->destination);
    eliminate(war);
    if (fought || is_decided(war)) break;
  }
  return marcher;
}

void take_turn(War& war, int faction) {
  if (!war.factions[faction].present) return war.tell(Event{Deed::stayed_away, faction});
  std::bitset<kMostArmies> moved;
  for (int turn = 0; turn < war.rules.armies_per_turn && !is_decided(war); ++turn) {
    const std::optional<int> marcher = march(war, faction, turn, ~moved);
    if (!marcher) break;
    moved.set(*marcher);
  }
  if (moved.none()) war.tell(Event{Deed::passed, faction});
}

}  // namespace

void set_up(War& war) {
  war.lay_out();
  war.tell(Event{Deed::campaign_began});
}

void play_round(War& war) {
  war.step = 0;
  take_attendance(war);
  war.tell(Event{Deed::week_began});
  for (const int faction : turn_order(war)) {
    if (!war.factions[faction].out && !is_decided(war)) take_turn(war, faction);
  }
  assert(war.consistent());
  war.tell(Event{Deed::week_ended});
  ++war.round;
}

void eliminate(War& war) {
  if (!war.is_any_beaten) return;
  for (int number = 0; number < war.rules.players; ++number) {
    Faction& faction = war.factions[number];
    const bool finished = war.rules.elimination == Elimination::no_armies
                              ? std::ranges::none_of(faction.armies, &Army::is_alive)
                              : faction.territories == 0;
    if (faction.out || !finished) continue;
    faction.out = true;
    --war.survivors;
    for (Army& army : faction.armies) war.place(army, kNowhere);
    war.tell(Event{Deed::eliminated, number});
  }
  war.is_any_beaten = false;
}

bool is_over(const War& war) { return war.round >= war.rules.rounds || is_decided(war); }

double share_of_victory(const War& war, int faction) {
  const auto rank = [](const Faction& one) { return std::pair(!one.out, one.territories); };
  const auto best = rank(*std::ranges::max_element(war.factions, {}, rank));
  return rank(war.factions[faction]) == best
             ? 1.0 / static_cast<double>(std::ranges::count(war.factions, best, rank))
             : 0;
}

std::shared_ptr<const CampaignSystem> make_system() {
  return std::make_shared<MapCampaignSystem<War>>("blood-in-the-sand", make_schema(), read_config);
}

}  // namespace wargauge::sand
