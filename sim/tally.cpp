#include "sim/tally.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <type_traits>

#include "sim/hope_table.hpp"
#include "sim/system.hpp"

namespace wargauge {

double total(const GroupSums& sums) { return std::accumulate(sums.begin(), sums.end(), 0.0); }

// Shares of wins are added as whole parts, so that they too are the same in any order.
void Tally::add_to(int sum, int first_group, std::span<const double> more) {
  constexpr double kLosesFractions = 0x1p52;
  double* groups = &sums_[sum][first_group];
  const auto add_some = [&](auto count) {
    RowOf<double> added;
    for (std::size_t i = 0; i < count; ++i) added[i] = groups[i] + more[i];
    if (index_.is_in_win_parts(sum)) {
      for (std::size_t i = 0; i < count; ++i)
        added[i] = (added[i] * kWinParts + kLosesFractions - kLosesFractions) / kWinParts;
    }
    std::copy_n(added.begin(), +count, groups);
  };
  // With the count known, the loops are vectorised.
  more.size() == kBlock ? add_some(std::integral_constant<std::size_t, kBlock>()) : add_some(more.size());
}

void Tally::add(const Scores& scores, int first_group, int lanes) {
  RowOf<double> totals;
  for (int sum = 0; sum < index_.size(); ++sum) {
    for (int lane = 0; lane < lanes; ++lane) totals[lane] = scores.total(sum, lane);
    add_to(sum, first_group, std::span<const double>(totals.data(), lanes));
  }
}

void Tally::add(const Tally& other) {
  for (int sum = 0; sum < index_.size(); ++sum) {
    for (int group = 0; group < kGroups; group += kBlock)
      add_to(sum, group, std::span(other.sums_[sum]).subspan(group, kBlock));
  }
}

void Tally::clear() {
  for (GroupSums& sum : sums_) sum.fill(0);
}

// A set's games are spread over its groups, and only whole sets are taken to be independent.
void Tally::set_hopeless(const HopelessGames& found) {
  constexpr int kGroupsInSet = kGroups / kSets;
  const int rate = index_.of_common(common::hopeless_rate);
  for (int group = 0; group < kGroups; ++group) {
    sums_[rate][group] = found.hopeless[group % kSets] / kGroupsInSet;
    sums_[rate + 1][group] = found.games[group % kSets] / kGroupsInSet;
  }
  sums_[index_.of_common(common::unsure_of_hope)] = {found.maybe_not};
  sums_[index_.of_common(common::unsure_of_hope) + 1] = {found.maybe_too};
}

std::vector<double> Tally::groups_from(int first_group) const {
  std::vector<double> numbers;
  numbers.reserve(sums_.size() * kBlock);
  for (const GroupSums& sum : sums_)
    numbers.insert(numbers.end(), sum.begin() + first_group, sum.begin() + first_group + kBlock);
  return numbers;
}

void Tally::set_groups_from(int first_group, std::span<const double> numbers) {
  for (std::size_t sum = 0; sum < sums_.size(); ++sum)
    std::ranges::copy(numbers.subspan(sum * kBlock, kBlock), sums_[sum].begin() + first_group);
}

void Tally::take_groups_from(int first_group, Tally& other) {
  for (int sum = 0; sum < index_.size(); ++sum) {
    const std::span<double> groups = std::span(other.sums_[sum]).subspan(first_group, kBlock);
    add_to(sum, first_group, groups);
    std::ranges::fill(groups, 0.0);
  }
}

std::vector<double> Tally::numbers() const {
  std::vector<double> numbers;
  numbers.reserve(sums_.size() * kGroups);
  for (const GroupSums& sum : sums_) numbers.insert(numbers.end(), sum.begin(), sum.end());
  return numbers;
}

void Tally::restore(std::span<const double> numbers) {
  if (numbers.size() != sums_.size() * kGroups &&
      std::ssize(numbers) != std::ptrdiff_t{index_.first_added()} * kGroups)
    throw std::length_error("the saved sums do not fit these rules");
  for (std::size_t sum = 0; sum < numbers.size() / kGroups; ++sum) {
    std::ranges::copy(numbers.subspan(sum * kGroups, kGroups), sums_[sum].begin());
  }
}

std::uint64_t Tally::campaigns() const { return static_cast<std::uint64_t>(total(campaigns_by_group())); }

Ratio Tally::common(int measure) const {
  const bool is_costly = measure >= common::hopeless_rate && measure != common::repeat_battle_loss_rate;
  Ratio ratio{sums_[index_.of_common(measure)], sums_[index_.of_common(measure) + 1],
              is_costly ? std::min(campaigns(), kProfiledCampaigns) : campaigns(), index_.sampled_battles};
  if (measure == common::quit_rate && !index_.can_anyone_leave) ratio.possible = Possible::never();
  if (measure == common::decided_round) {
    const double longest =
        std::ssize(index_.possible) > core::rounds ? index_.possible[core::rounds].high : kMaxRounds;
    ratio.possible = {index_.rounds_played + (index_.leader_at_start < 0 ? 1.0 : 0.0),
                      index_.rounds_played + longest};
  }
  if (measure == common::hopeless_rate) {
    const HopeSample sample{index_.hope_stride};
    ratio.campaigns = std::min(campaigns(), sample.end());  // that the sample is drawn from
    if (ratio.sampled_battles == 0 || ratio.sampled_battles > sample.among(campaigns()))
      ratio.sampled_battles = sample.among(campaigns());
    const int unsure = index_.of_common(common::unsure_of_hope);
    ratio.unsure = {sums_[unsure].front(), sums_[unsure + 1].front()};
  }
  return ratio;
}

Ratio Tally::measure(int measure) const {
  if (const int of_seats = measure - index_.place_of(0, 0); of_seats >= 0)
    return of_seat(of_seats / seat::kAll, of_seats % seat::kAll);
  if (measure >= index_.measures) return common(measure - index_.measures);
  return {sums_[SumIndex::numerator(measure)], sums_[SumIndex::denominator(measure)], campaigns(),
          index_.sampled_battles,
          measure < std::ssize(index_.possible) ? index_.possible[measure] : Possible{}};
}

Ratio Tally::of_seat(int player, int measure) const {
  return {sums_[index_.of_seat(player, measure)], campaigns_by_group(), campaigns(), index_.sampled_battles,
          measure == seat::final_holdings ? index_.possible_holdings : Possible{}};
}

SumIndex Shape::sums() const {
  SumIndex index{static_cast<int>(measures.size()),
                 player_count(),
                 sampled_battles,
                 {},
                 possible_holdings,
                 rounds_played,
                 can_anyone_leave,
                 leader_at_start.value_or(-1),
                 hope_stride};
  for (const Measure& measure : measures) index.possible.push_back(measure.possible);
  if (index.measures > core::rounds) {
    double& longest = index.possible[core::rounds].high;
    longest = std::min<double>(longest, max_rounds);
  }
  if (index.measures > core::cut_short_rate && max_rounds < kMaxRounds)
    index.possible[core::cut_short_rate] = Possible::never();
  return index;
}

}  // namespace wargauge
