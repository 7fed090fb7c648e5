// In 1.0.0, a system on a map brought its own worker and narrator. See models/kit/map_system.hpp.
#pragma once

#include <fmt/format.h>

#include "models/battle/unequal/config.hpp"
#include "models/battle/unequal/report.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge {

// `places` is what the system calls its territories.
template <class World>
std::string map_in_words(const World& world, std::string_view places) {
  return world.is_grid() ? fmt::format("a grid of {} by {}", world.config.grid[0], world.config.grid[1])
                         : fmt::format("a map of {} {}", world.map.size(), places);
}

// A system that is played on a map, one campaign at a time. Its `World` is made from a config, which it keeps
// as `config`, and for which there is a `find_conflicts`.
template <class World, class WorldWorker>
class MapSystem final : public CampaignSystem {
 public:
  using Config = decltype(World::config);
  using Prepared = SerialCampaign<World, WorldWorker>;

  struct Parts {
    std::string name;
    std::shared_ptr<const Schema> schema;
    Config (*read_config)(const Rules&);
    Shape (*make_shape)(const World&);
    typename Prepared::Narrator tell_story;
    BattleReport (*report_battles)(const Config&, std::uint64_t seed);
  };

  static std::shared_ptr<const CampaignSystem> of(Parts parts) {
    return std::make_shared<MapSystem>(std::move(parts));
  }

  explicit MapSystem(Parts parts) : parts_(std::move(parts)) {}

  std::string name() const override { return parts_.name; }
  std::shared_ptr<const Schema> schema() const override { return parts_.schema; }
  std::uint64_t usual_campaigns() const override { return 100'000; }

  std::vector<Conflict> conflicts(const Rules& rules) const override {
    return find_conflicts(parts_.read_config(rules));
  }

  std::unique_ptr<const Campaign> prepare(const Rules& rules) const override {
    return std::make_unique<Prepared>(World(parts_.read_config(rules)), parts_.make_shape, parts_.tell_story);
  }

  BattleReport report_battles(const Rules& rules, const BattleQuery& query) const override {
    return parts_.report_battles(parts_.read_config(rules), query.sampling.seed);
  }

 private:
  Parts parts_;
};

}  // namespace wargauge
