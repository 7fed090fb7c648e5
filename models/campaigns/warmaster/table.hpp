#pragma once

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

// A war with its two players seated.
class Table {
 public:
  explicit Table(const World& world);

  // Sets up that campaign. The watcher must outlive its play.
  void begin(std::uint64_t seed, std::uint64_t campaign, Watcher& watcher);

  War war;

 private:
  std::array<std::unique_ptr<Player>, kSides> players_;
};

}  // namespace wargauge::warmaster
