#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/scores.hpp"

namespace wargauge {

// Campaign K belongs to group K mod kGroups. The groups are independent samples, and every interval comes
// from how they differ. With sampled battles only whole sets of groups are independent: see sampling.hpp.
constexpr int kGroups = 256;
static_assert(kGroups % kBlock == 0);

// Whole numbers are exact up to 2^53. Past that, and for reals, the order of adding is fixed.
using GroupSums = std::array<double, kGroups>;

double total(const GroupSums& sums);

struct HopelessGames;  // see hope_table.hpp

struct Ratio {
  const GroupSums& numerator;
  const GroupSums& denominator;
  std::uint64_t campaigns;
  std::uint64_t sampled_battles = 0;
  Possible possible = {};
  Range unsure = {};  // the cases that may have been counted wrongly: too many by `low`, or too few by `high`

  // At most this many of the cases are independent.
  double independent() const {
    return static_cast<double>(sampled_battles > 0 && sampled_battles < campaigns ? sampled_battles
                                                                                  : campaigns);
  }
};

// The sums behind every measure, in constant memory.
class Tally {
 public:
  explicit Tally(SumIndex index) : index_(std::move(index)), sums_(index_.size()) {}

  // Adds the first `lanes` lanes of `scores` to the groups from `first_group` on.
  void add(const Scores& scores, int first_group, int lanes);
  void add(const Tally& other);
  void clear();

  // In place of any earlier count.
  void set_hopeless(const HopelessGames& found);

  // The kBlock groups from `first_group` on: their sums, to hand over, and to take up; and moving them here
  // from another tally.
  std::vector<double> groups_from(int first_group) const;
  void set_groups_from(int first_group, std::span<const double> numbers);
  void take_groups_from(int first_group, Tally& other);

  const SumIndex& index() const { return index_; }
  std::uint64_t campaigns() const;
  // By its place: see SumIndex.
  Ratio measure(int measure) const;
  Ratio common(int measure) const;
  Ratio of_seat(int player, int measure) const;

  // Every sum, to be stored; and back again. `restore` throws std::length_error for those of another shape.
  // It takes those of version 1.0.0, and leaves the rest as they are.
  std::vector<double> numbers() const;
  void restore(std::span<const double> numbers);

  bool operator==(const Tally& other) const { return sums_ == other.sums_; }

 private:
  void add_to(int sum, int first_group, std::span<const double> more);
  const GroupSums& campaigns_by_group() const { return sums_[SumIndex::denominator(core::rounds)]; }

  SumIndex index_;
  std::vector<GroupSums> sums_;
};

}  // namespace wargauge
