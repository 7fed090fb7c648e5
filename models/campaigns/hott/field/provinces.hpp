// Who holds which provinces in a block of campaigns, where it matters which: they differ in terrain, or their
// towns may revolt for their first owners.
#pragma once

#include <array>
#include <vector>

#include "models/campaigns/hott/field/tables.hpp"
#include "sim/block.hpp"

namespace wargauge::hott {

struct Province {
  int kind = 0;
  int first_owner = 0;  // kept only if towns may revolt
};

class Provinces {
 public:
  Provinces() = default;
  Provinces(const Config& config, const FieldSetup& setup);

  // If not, nothing is kept.
  bool differ() const { return !held_.empty(); }

  void deal_out();

  int held(int seat, int lane, Province province) const { return held_[row_of(province)][seat][lane]; }
  int held_of_kind(int seat, int lane, int kind) const {
    int total = 0;
    for (int owner = 0; owner < owners_; ++owner) total += held(seat, lane, {kind, owner});
    return total;
  }
  int held_in_all(int seat, int lane) const;

  // Counts the seat's provinces from 0, beginning with those of `first_kind`.
  Province nth(int seat, int lane, int number, int first_kind = 0) const {
    int row = row_of({first_kind, 0});
    for (; number >= held_[row][seat][lane]; ++row) number -= held_[row][seat][lane];
    return {row / owners_, row % owners_};
  }

  void hand_over(Province province, int from, int to, int lane) {
    --held_[row_of(province)][from][lane];
    ++held_[row_of(province)][to][lane];
  }

 private:
  int row_of(Province province) const { return province.kind * owners_ + province.first_owner; }

  void share_out(const Config& config, const FieldSetup& setup);

  int owners_ = 1;
  std::vector<std::vector<int>> at_start_;           // by seat, then as the rows below
  std::vector<std::array<Row, kMaxFactions>> held_;  // by kind and first owner, then seat
};

}  // namespace wargauge::hott
