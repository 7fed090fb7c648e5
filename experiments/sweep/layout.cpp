#include "experiments/sweep/layout.hpp"

#include <fmt/format.h>

#include <bit>
#include <bitset>
#include <boost/random/sobol.hpp>
#include <cmath>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "sim/dice.hpp"

namespace wargauge {
namespace {

std::uint64_t count_points(Design design, const std::vector<std::uint64_t>& levels, std::uint64_t samples,
                           Audience audience) {
  double points = design == Design::grid ? 1 : static_cast<double>(samples);
  if (design == Design::sobol) points *= static_cast<double>(levels.size() + 2);
  for (const std::uint64_t count : levels) points *= design == Design::grid ? static_cast<double>(count) : 1;
  if (points <= kMostPoints) return static_cast<std::uint64_t>(points);
  constexpr double kCountable = 1e15;
  throw InputError(fmt::format(
      "this sweep has {} points, over the limit of {}. {}",
      points < kCountable ? with_commas(static_cast<std::uint64_t>(points)) : to_digits(points, 2),
      with_commas(kMostPoints),
      design == Design::grid ? "Take longer steps, or a sample of the grid " +
                                   worded_for(audience, "(--design lhs --points 1000)",
                                              R"((give a number under "Points to sample"))")
                             : "Ask for fewer points"));
}

// Each level takes an equal part of the way from 0 to 1.
std::uint64_t level_at(std::uint64_t part, double parts, std::uint64_t levels) {
  return static_cast<std::uint64_t>((static_cast<double>(part) + 0.5) / parts * static_cast<double>(levels));
}

}  // namespace

Layout::Layout(Design design, std::vector<std::uint64_t> levels, std::uint64_t samples, std::uint64_t seed,
               Audience audience)
    : design_(design), levels_(std::move(levels)), points_(count_points(design, levels_, samples, audience)) {
  constexpr std::size_t kCandidatesPerParameter = 16;
  const std::size_t count = levels_.size();
  dimensions_.resize(design == Design::sobol ? kCandidatesPerParameter * (count + 1) : count);
  // Boost goes in Gray-code order and leaves out the origin, so its point 2^(j+1) - 2 is direction number j.
  boost::random::sobol_engine<std::uint32_t, kBits> sobol(dimensions_.size());
  for (int bit = 0; bit < kBits - 1; ++bit) {
    sobol.seed((2U << bit) - 2);
    for (Dimension& dimension : dimensions_) dimension.directions[bit] = sobol();
  }
  if (design == Design::sobol) pair_dimensions();
  DiceStream dice({seed, kMaxCampaigns});  // a campaign that is never played
  for (Dimension& dimension : dimensions_) dimension.shift = dice();
}

// Two dimensions of the sequence can move in step for dozens of samples. If they were a parameter's A and B,
// it would never be seen to change.
void Layout::pair_dimensions() {
  const std::size_t count = levels_.size();
  for (std::size_t i = 0; i < count; ++i) {
    const auto place = dimensions_.begin() + static_cast<std::ptrdiff_t>(count + i);
    const auto partner = std::find_if(place, dimensions_.end(), [&](const Dimension& other) {
      return dimensions_[i].meets_every_quarter_of(other);
    });
    if (partner == dimensions_.end()) throw std::length_error("too many keys for a sobol design");
    std::rotate(place, partner, partner + 1);
  }
  dimensions_.resize(2 * count);
}

// Within the first 16 samples.
bool Layout::Dimension::meets_every_quarter_of(const Dimension& other) const {
  std::bitset<16> met;
  for (std::uint64_t index = 0; index < met.size(); ++index)
    met.set((at(index) >> (kBits - 2)) * 4 + (other.at(index) >> (kBits - 2)));
  return met.all();
}

std::uint32_t Layout::Dimension::at(std::uint64_t index) const {
  std::uint32_t place = shift;
  for (; index != 0; index &= index - 1) place ^= directions[std::countr_zero(index)];
  return place;
}

// How many of the first `count` lie below `place`. They fall into runs of 2^m, each of which has one point in
// every 2^m-th of the range, always at the same offset.
std::uint64_t Layout::Dimension::rank_among(std::uint64_t count, std::uint32_t place) const {
  std::uint64_t rank = 0;
  for (; count != 0; count &= count - 1) {
    const std::uint64_t stride = std::uint64_t{1} << (kBits - std::countr_zero(count));
    rank += place / stride + (at(count & (count - 1)) % stride < place % stride ? 1 : 0);
  }
  return rank;
}

std::uint64_t Layout::level(std::size_t parameter, std::size_t dimension, std::uint64_t index) const {
  const std::uint32_t place = dimensions_[dimension].at(index);
  // Ranks in place of positions make a Latin hypercube of any size.
  return design_ == Design::lhs ? level_at(dimensions_[dimension].rank_among(points_, place),
                                           static_cast<double>(points_), levels_[parameter])
                                : level_at(place, std::ldexp(1.0, kBits), levels_[parameter]);
}

std::vector<std::uint64_t> Layout::at(std::uint64_t point) const {
  const std::size_t count = levels_.size();
  std::vector<std::uint64_t> levels(count);
  for (std::size_t i = count; i-- > 0;) {
    if (design_ == Design::grid) {
      levels[i] = point % levels_[i];
      point /= levels_[i];
    } else if (design_ == Design::lhs) {
      levels[i] = level(i, i, point);
    } else {
      const std::uint64_t place = point % (count + 2);
      levels[i] = level(i, place == 1 || place == 2 + i ? count + i : i, point / (count + 2));
    }
  }
  return levels;
}

std::uint64_t Layout::grid_cell(std::uint64_t index) const {
  std::uint64_t cell = 0;
  for (std::size_t i = 0; i < levels_.size(); ++i) cell = cell * levels_[i] + level(i, i, index);
  return cell;
}

// A grid's cells are taken as the sequence first lands in them. The last few could take it very long to find.
std::optional<std::uint64_t> Layout::Order::next() {
  constexpr std::uint64_t kMostDrawsPerPoint = 8;
  if (count_ == layout_->points_) return std::nullopt;
  if (layout_->design_ != Design::grid) return count_++;
  std::uint64_t cell = 0;
  do {
    cell = draws_ < kMostDrawsPerPoint * layout_->points_ ? layout_->grid_cell(draws_++) : first_left_++;
  } while (given_[cell]);
  given_[cell] = true;
  ++count_;
  return cell;
}

}  // namespace wargauge
