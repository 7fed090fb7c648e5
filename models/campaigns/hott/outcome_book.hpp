// Every way in which a battle can end, for a diary. A long campaign fights the same few battles again and
// again, and all battles have much the same outcomes, so neither is worked out twice.
#pragma once

#include <map>
#include <unordered_map>

#include "models/campaigns/hott/tables.hpp"
#include "models/memo.hpp"

namespace wargauge::hott {

class OutcomeBook {
 public:
  struct Entry {
    battle::Outcomes outcomes;
    std::vector<Effect> effects;    // of each
    std::array<double, 3> chances;  // by Winner
  };

  // Both must outlive it. Without a model, nothing can be looked up.
  OutcomeBook(const Config& config, const battle::OutcomeModel* model) : config_(config), model_(model) {}

  std::shared_ptr<const Entry> look_up(double skill_gap, battle::BreakPoints breaks);

 private:
  Effect effect(const battle::Outcome& outcome);

  const Config& config_;
  const battle::OutcomeModel* model_;
  std::map<double, battle::Duel> duels_;  // by gap in skill, since each takes a search to set up
  Memo<std::pair<double, battle::BreakPoints>, Entry> entries_;
  std::unordered_map<std::uint64_t, Effect> effects_;
};

}  // namespace wargauge::hott
