#pragma once

#include <map>
#include <string>

#include "models/campaigns/hott/play.hpp"

namespace wargauge::hott {

// Writes up one campaign of a block, as a club would. Morale and provinces are read from the block being
// played, never worked out again.
class Diary final : public Observer {
 public:
  Diary(const Config& config, const battle::OutcomeModel& model, std::uint64_t seed, std::uint64_t campaign);

  void after_battles(const Season& season) override;
  void after_winter(const Season& season) override;

  std::string finish() &&;

 private:
  struct Army {
    int morale = 0;
    int provinces = 0;
  };

  void write_battle(const Season& season, int battle);
  const battle::Duel& duel(int attacker, int defender);
  void write_morale(const Season& season, int seat, int change, const std::string& items);
  battle::Outcome draw_detail(const Season& season, int battle, const battle::Outcomes& outcomes, int effect,
                              bool landless) const;
  const std::string& name(int seat) const { return config_.factions[seat].name; }

  const Config& config_;
  const battle::OutcomeModel& model_;
  std::uint64_t seed_;
  std::uint64_t campaign_;
  int lane_;
  std::size_t name_width_ = 0;
  std::vector<Army> armies_;              // as last written up
  std::map<double, battle::Duel> duels_;  // by gap in skill, since each takes a search to set up
  std::string text_;
};

}  // namespace wargauge::hott
