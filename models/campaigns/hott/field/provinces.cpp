#include "models/campaigns/hott/field/provinces.hpp"

#include <algorithm>

namespace wargauge::hott {

Provinces::Provinces(const Config& config, const FieldSetup& setup)
    : owners_(setup.towns_revolt ? static_cast<int>(setup.holdings.size()) : 1) {
  if (const int rows = setup.kinds() * owners_; rows > 1) held_.resize(rows);
  if (differ()) share_out(config, setup);
}

// Whoever has fewer than at the opening has lost those of which they had most, and whoever has more has taken
// them. Any beyond those are like the taker's own.
void Provinces::share_out(const Config& config, const FieldSetup& setup) {
  const auto commonest = [](const std::vector<int>& rows) {
    return static_cast<int>(std::ranges::max_element(rows) - rows.begin());
  };
  const auto own_row = [&](int seat, int kind) { return row_of({kind, setup.towns_revolt ? seat : 0}); };
  at_start_.assign(config.factions.size(), std::vector<int>(held_.size()));
  std::vector<int> lost;
  for (int seat = 0; seat < config.faction_count(); ++seat) {
    std::vector<int>& rows = at_start_[seat];
    for (int kind = 0; kind < setup.kinds(); ++kind) rows[own_row(seat, kind)] = setup.holdings[seat][kind];
    for (int has = config.provinces_start; has > config.factions[seat].provinces; --has)
      --rows[lost.emplace_back(commonest(rows))];
  }
  auto next = lost.begin();
  for (int seat = 0; seat < config.faction_count(); ++seat) {
    for (int has = config.provinces_start; has < config.factions[seat].provinces; ++has)
      ++at_start_[seat][next != lost.end() ? *next++ : own_row(seat, commonest(setup.holdings[seat]))];
  }
}

void Provinces::deal_out() {
  for (std::size_t seat = 0; seat < at_start_.size(); ++seat) {
    for (std::size_t row = 0; row < held_.size(); ++row)
      held_[row][seat].fill(static_cast<std::int16_t>(at_start_[seat][row]));
  }
}

int Provinces::held_in_all(int seat, int lane) const {
  int total = 0;
  for (const auto& row : held_) total += row[seat][lane];
  return total;
}

}  // namespace wargauge::hott
