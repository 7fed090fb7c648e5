#include "models/campaigns/warmaster/table.hpp"

#include "models/campaigns/warmaster/players/commander.hpp"
#include "models/campaigns/warmaster/players/random_player.hpp"
#include "models/campaigns/warmaster/setup.hpp"

namespace wargauge::warmaster {

Table::Table(const World& world) : war(world) {
  for (const int side : {kBlue, kRed}) {
    players_[side] = world.config.strategy_of(side) == Strategy::random ? make_random_player(side)
                                                                        : make_commander(world, side);
    war.players[side] = players_[side].get();
  }
}

void Table::begin(std::uint64_t seed, std::uint64_t campaign, Watcher& watcher) {
  war.watcher = &watcher;
  war.clear(seed, campaign);
  set_up(war);
}

}  // namespace wargauge::warmaster
