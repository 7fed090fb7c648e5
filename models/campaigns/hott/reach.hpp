#pragma once

#include <set>

#include "models/campaigns/hott/bookshelf.hpp"

namespace wargauge::hott {

// The battles that a campaign may come to: those between morale values that two armies can have in the same
// season. Only these are solved, or required of a table.
struct Reach {
  int lowest_morale = kMaxMorale;  // that an army can fight with
  int highest_morale = 0;
  std::set<battle::BreakPoints> battles;
};

// Throws InputError if the model lacks any of them.
Reach find_reach(const Config& config, Bookshelf& shelf);

}  // namespace wargauge::hott
