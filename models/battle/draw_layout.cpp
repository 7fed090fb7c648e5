#include "models/battle/draw_layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

#define HWY_TARGET_INCLUDE "models/battle/draw_layout.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::battle::HWY_NAMESPACE {
namespace {

using namespace wargauge::HWY_NAMESPACE;

void divide_in_lanes(std::span<double> numbers, double divisor) {
  for (; numbers.size() >= kRealLanes; numbers = numbers.subspan(kRealLanes))
    hn::StoreU(hn::LoadU(RealTag(), numbers.data()) / real(divisor), RealTag(), numbers.data());
  for (double& number : numbers) number /= divisor;
}

}  // namespace
}  // namespace wargauge::battle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge::battle {

HWY_EXPORT(divide_in_lanes);

namespace {

constexpr double kDraws = 0x1p32;

template <class Choices>
double total_weight(const Choices& choices) {
  double total = 0;
  for (const auto& choice : choices) total += choice.weight;
  return total;
}

// One at a time, dividing would take much of a layout's time.
void divide(std::span<double> numbers, double divisor) {
  HWY_DYNAMIC_DISPATCH(divide_in_lanes)(numbers, divisor);
}

template <class Choices>
void divide_weights(const Choices& choices, double divisor, std::vector<double>& quotients) {
  quotients.resize(std::max(quotients.size(), choices.size()));
  for (std::size_t i = 0; i < choices.size(); ++i) quotients[i] = choices[i].weight;
  divide(std::span(quotients).first(choices.size()), divisor);
}

int run_at(const Remainder& remainder, std::uint32_t draw) {
  return (draw >= remainder.run_ends[0] ? 1 : 0) + (draw >= remainder.run_ends[1] ? 1 : 0);
}

// Any stretch of draws, times 2^32 over the golden ratio, spreads evenly over all 32-bit numbers. So the draw
// that picked the run can pick within it too: one of `count` in the high half, and a fraction in the low.
std::uint64_t spread_over(std::uint64_t count, std::uint32_t draw) {
  constexpr std::uint32_t kSpread = 0x9E3779B9;
  const std::uint32_t spread = draw * kSpread;
  return spread * count;
}

}  // namespace

DrawLayout DrawPlanner::lay_out(const Runs& runs, int slice_bits, RoughRemainder* rough) {
  DrawLayout layout{std::vector<Slice>(std::size_t{1} << slice_bits)};
  const double draws_per_slice = kDraws / static_cast<double>(layout.slices.size());
  const std::array totals = {total_weight(runs[0]), total_weight(runs[1]), total_weight(runs[2])};
  if (rough != nullptr) {
    for (std::size_t run = 0; run < runs.size(); ++run)
      rough->run_starts[run + 1] = static_cast<std::uint16_t>(rough->run_starts[run] + runs[run].size());
    rough->ends.resize(rough->run_starts.back());
  }
  double so_far = 0;
  double start = 0;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    so_far += totals[run];
    layout.remainder.run_ends[run] = std::llround(so_far / (totals[0] + totals[1] + totals[2]) * kDraws);
    const double end = static_cast<double>(layout.remainder.run_ends[run]) / draws_per_slice;
    if (end == start) continue;
    weigh(runs[run], totals[run], end - start);
    sort_heaviest_first(end - start);
    lay_run(start, end, layout.slices);
    std::erase_if(shares_, [](const Share& share) { return share.weight <= 0; });
    // Rounding a split can still send a stray draw to a run that has nothing left.
    if (shares_.empty()) weigh(runs[run], 1, 1);
    if (rough != nullptr) {
      round_off(std::span(rough->ends).subspan(rough->run_starts[run], runs[run].size()));
    } else {
      layout.remainder.slices[run].resize(shares_.size());
      alias(shares_, layout.remainder.slices[run].data());
    }
    start = end;
  }
  return layout;
}

void DrawPlanner::weigh(std::span<const Choice> choices, double total, double slices) {
  divide_weights(choices, total, weights_);
  shares_.resize(choices.size());
  for (std::size_t i = 0; i < choices.size(); ++i)
    shares_[i] = {weights_[i] * slices, choices[i].outcome, static_cast<std::uint16_t>(i)};
}

// Equals keep their order. Comparing is slow, since its branches cannot be foreseen; so the shares are first
// dealt into bins by their top bits, which leaves few out of place.
void DrawPlanner::sort_heaviest_first(double most) {
  constexpr std::size_t kBins = 256;
  constexpr unsigned kFineBits = 49;  // which leaves eight bins to each halving
  if (shares_.size() > 2 * kBins) {
    std::ranges::stable_sort(shares_, std::greater(), &Share::weight);
    return;
  }
  const auto bin_of = [top = std::bit_cast<std::uint64_t>(most)](const Share& share) {
    return std::min<std::uint64_t>((top - std::bit_cast<std::uint64_t>(share.weight)) >> kFineBits,
                                   kBins - 1);
  };
  std::array<std::uint32_t, kBins> places{};
  for (const Share& share : shares_) ++places[bin_of(share)];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  spare_.resize(shares_.size());
  for (const Share& share : shares_) spare_[places[bin_of(share)]++] = share;
  for (std::size_t next = 0; next < spare_.size(); ++next) {
    std::size_t place = next;
    for (; place > 0 && shares_[place - 1].weight < spare_[next].weight; --place)
      shares_[place] = shares_[place - 1];
    shares_[place] = spare_[next];
  }
}

// Lays the shares over the slices from `start` to `end`, and leaves what is left of them for the remainder.
void DrawPlanner::lay_run(double start, double end, std::vector<Slice>& slices) {
  const auto split_at = [](double place) {
    return static_cast<std::uint32_t>((place - std::floor(place)) * kDraws);
  };
  // Part of a slice goes to the commonest choice, if it has that much.
  const auto claim = [&commonest = shares_.front()](double part) {
    if (commonest.weight < part) return kUnsettled;
    commonest.weight -= part;
    return commonest.outcome;
  };
  const double first_whole = std::ceil(start);
  const double end_whole = std::floor(end);
  if (first_whole > end_whole) return;
  if (Slice& shared = slices[static_cast<std::size_t>(start)];
      start < first_whole && shared.split == split_at(start)) {
    shared.above = claim(first_whole - start);
  }
  if (end > end_whole) slices[static_cast<std::size_t>(end_whole)] = {split_at(end), claim(end - end_whole)};
  const auto whole = static_cast<std::size_t>(end_whole - first_whole);
  if (whole == 0) return;

  // The whole slices hold the commonest choices, and one that stands for all the others.
  const double share_in_whole = std::min(1.0, static_cast<double>(whole) / total_weight(shares_));
  const std::span commonest = std::span(shares_).first(std::min(whole - 1, shares_.size()));
  spare_.assign(commonest.begin(), commonest.end());
  spare_.resize(whole);
  spare_.back().weight = total_weight(std::span(shares_).subspan(commonest.size()));
  for (Share& share : commonest) share.weight *= 1 - share_in_whole;
  alias(spare_, &slices[static_cast<std::size_t>(first_whole)]);
}

// A slice for each share, which a heavier share tops up.
void DrawPlanner::alias(std::span<const Share> shares, Slice* slices) {
  divide_weights(shares, total_weight(shares) / static_cast<double>(shares.size()), weights_);
  light_.resize(std::max(light_.size(), shares.size()));
  heavy_.resize(light_.size());
  std::size_t lights = 0;
  std::size_t heavies = 0;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    slices[i] = {0, shares[i].outcome, shares[i].outcome};
    light_[lights] = heavy_[heavies] = static_cast<std::uint16_t>(i);
    lights += weights_[i] < 1 ? 1 : 0;
    heavies = i + 1 - lights;
  }
  while (lights > 0 && heavies > 0) {
    const std::uint16_t giver = heavy_[--heavies];
    const std::int16_t outcome = shares[giver].outcome;
    double left = weights_[giver];
    while (lights > 0 && left >= 1) {
      const std::size_t taker = light_[--lights];
      slices[taker].split = static_cast<std::uint32_t>(weights_[taker] * kDraws);
      slices[taker].above = outcome;
      left -= 1 - weights_[taker];
    }
    weights_[giver] = left;
    if (left < 1) light_[lights++] = giver;
  }
}

void DrawPlanner::round_off(std::span<std::uint16_t> ends) {
  weights_.assign(ends.size(), 0);
  for (const Share& share : shares_) weights_[share.place] = share.weight;
  std::partial_sum(weights_.begin(), weights_.end(), weights_.begin());
  divide(weights_, weights_.back());
  for (std::size_t place = 0; place < ends.size(); ++place)
    ends[place] = static_cast<std::uint16_t>(weights_[place] * RoughRemainder::kParts);
}

DrawLayout lay_out_draws(const Runs& runs, int slice_bits) { return DrawPlanner().lay_out(runs, slice_bits); }

int Remainder::settle(std::uint32_t draw) const {
  const std::vector<Slice>& run = slices[run_at(*this, draw)];
  const std::uint64_t place = spread_over(run.size(), draw);
  const Slice& slice = run[place >> 32U];
  return static_cast<std::uint32_t>(place) < slice.split ? slice.below : slice.above;
}

std::size_t RoughRemainder::settle(const Remainder& remainder, std::uint32_t draw) const {
  const int run = run_at(remainder, draw);
  return std::upper_bound(ends.begin() + run_starts[run], ends.begin() + run_starts[run + 1],
                          spread_over(kParts, draw) >> 32U) -
         ends.begin();
}

}  // namespace wargauge::battle
#endif
