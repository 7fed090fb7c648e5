#include "models/campaigns/hott/field/provinces.hpp"

namespace wargauge::hott {

Provinces::Provinces(const FieldSetup& setup)
    : owners_(setup.towns_revolt ? static_cast<int>(setup.holdings.size()) : 1) {
  if (const int rows = setup.kinds() * owners_; rows > 1) held_.resize(rows);
}

void Provinces::deal_out(const FieldSetup& setup) {
  for (int seat = 0; seat < std::ssize(setup.holdings); ++seat) {
    for (auto& row : held_) row[seat].fill(0);
    for (int kind = 0; kind < setup.kinds(); ++kind)
      held_[row_of({kind, setup.towns_revolt ? seat : 0})][seat].fill(
          static_cast<std::int16_t>(setup.holdings[seat][kind]));
  }
}

int Provinces::held_in_all(int seat, int lane) const {
  int total = 0;
  for (const auto& row : held_) total += row[seat][lane];
  return total;
}

}  // namespace wargauge::hott
