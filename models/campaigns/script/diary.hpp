#pragma once

#include <span>

#include "models/campaigns/script/world.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge::script {

// The story of one campaign: its battles and rounds, and whatever the script says.
class Diary {
 public:
  explicit Diary(const World& world) : world_(world) {}

  void say(std::string_view text);

  // Seats count from 0. There is no clash if the script settled the battle itself.
  void see_battle(int attacker, int defender, Result result, const unequal::Clash* clash);
  void see_round(int round, std::span<const Standing> standings);

  std::string so_far() const { return text_ + (pending_.empty() ? "" : "\n" + pending_); }
  std::string finish(bool was_cut_short) const;

 private:
  const World& world_;
  std::string text_;
  std::string pending_;  // since the last round ended
  std::vector<Standing> last_;
  bool is_full_ = false;
};

}  // namespace wargauge::script
