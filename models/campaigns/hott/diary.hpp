#pragma once

#include <map>
#include <string>

#include "models/campaigns/hott/play.hpp"

namespace wargauge::hott {

// Writes up one campaign of a block, as a club would. Morale and provinces are read from the block being
// played, never worked out again.
class Diary final : public Observer {
 public:
  Diary(const Config& config, const Tables& tables, std::uint64_t seed, std::uint64_t campaign);

  void after_battles(const Season& season) override;
  void after_winter(const Season& season) override;

  std::string finish() &&;

 private:
  struct Army {
    int morale = 0;
    int provinces = 0;
  };

  // A battle, with what play does not keep of it.
  struct Account {
    battle::Outcomes possible;
    battle::Outcome outcome;
    std::string setting;  // a line, or nothing
  };

  Account solved_account(const Season& season, int battle, int attacker, int defender,
                         battle::BreakPoints breaks);
  Account field_account(const Season& season, int battle, int attacker, int defender,
                        battle::BreakPoints breaks) const;
  std::string holdings_of(const Season& season, int seat) const;
  void write_battle(const Season& season, int battle);
  const battle::Duel& duel(int attacker, int defender);
  void write_morale(const Season& season, int seat, int change, const std::string& items);
  battle::Outcome draw_detail(const Season& season, int battle, const battle::Outcomes& outcomes, int effect,
                              bool landless) const;
  const std::string& name(int seat) const { return config_.factions[seat].name; }

  const Config& config_;
  const Tables& tables_;
  std::uint64_t seed_;
  std::uint64_t campaign_;
  int lane_;
  std::size_t name_width_ = 0;
  std::vector<Army> armies_;              // as last written up
  std::map<double, battle::Duel> duels_;  // by gap in skill, since each takes a search to set up
  std::string text_;
};

}  // namespace wargauge::hott
