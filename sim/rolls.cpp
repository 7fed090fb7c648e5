#include "sim/rolls.hpp"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <cmath>
#include <numeric>

namespace wargauge {
namespace {

constexpr double kNegligibleWeight = 1e-20;

// The least count at which the weights, added up from that of `count`, reach `wanted`. `rise(k)` is the
// weight of k + 1 over that of k.
template <class Rise>
int count_reaching(double wanted, int count, double weight, const Rise& rise) {
  double sum = weight;
  for (; sum < wanted; ++count) {
    weight *= rise(count);
    if (sum + weight == sum) break;  // rounding left the whole a little short
    sum += weight;
  }
  return count;
}

// For when the chance of 0 is too small to start from. Weights are taken against that of the likeliest count.
template <class Rise>
int count_around(int likeliest, double fraction, const Rise& rise) {
  double total = 1;
  double weight = 1;
  for (int count = likeliest; weight > kNegligibleWeight; ++count) {
    weight *= rise(count);
    total += weight;
  }
  int count = likeliest;
  for (weight = 1; count > 0 && weight > kNegligibleWeight; --count) {
    weight /= rise(count - 1);
    total += weight;
  }
  return count_reaching(fraction * total, count, weight, rise);
}

double whole_power(double base, int exponent) {
  double result = 1;
  for (; exponent > 0; exponent /= 2, base *= base) {
    if (exponent % 2 == 1) result *= base;
  }
  return result;
}

// What is left of the draw rolls an exploding die again, so it too takes one draw and rises with it. A draw
// runs out after at most 32 rolls.
int face_of(const DiceTerm& term, std::uint32_t draw) {
  int total = 0;
  for (;;) {
    const std::uint64_t scaled = std::uint64_t{draw} * static_cast<std::uint64_t>(term.sides);
    const int face = static_cast<int>(scaled >> 32U) + 1;
    total += face;
    if (!term.explodes || face < term.sides || face == 1) return total;
    draw = static_cast<std::uint32_t>(scaled);
  }
}

template <class Draw>
int one_die(const DiceTerm& term, Draw&& draw) {
  int value = 0;
  for (int digit = 0; digit < term.digits; ++digit) value = value * 10 + face_of(term, draw());
  return std::max(value, term.least);
}

int kept_dice(const DiceTerm& term) {
  return term.keep == 0 ? term.count : std::min(term.count, std::abs(term.keep));
}

}  // namespace

int binomial_at(double fraction, int trials, double chance) {
  constexpr int kFewTrials = 64;
  if (trials <= 0 || !(chance > 0)) return 0;
  if (chance >= 1) return trials;
  const double odds = chance / (1 - chance);
  const auto rise = [trials, odds](int count) { return odds * (trials - count) / (count + 1); };
  const double none = trials <= kFewTrials ? whole_power(1 - chance, trials) : 0;
  if (none > 1e-200) return count_reaching(fraction, 0, none, rise);
  return count_around(std::min(trials, static_cast<int>((trials + 1) * chance)), fraction, rise);
}

int poisson_at(double fraction, double mean) {
  constexpr double kSmallMean = 200;
  if (!(mean > 0)) return 0;
  const auto rise = [mean](int count) { return mean / (count + 1); };
  if (mean <= kSmallMean) return count_reaching(fraction, 0, std::exp(-mean), rise);
  return count_around(static_cast<int>(mean), fraction, rise);
}

int DiceTerm::roll(DiceStream& stream) const {
  const int kept = kept_dice(*this);
  if (kept == count) {
    int total = 0;
    for (int die = 0; die < count; ++die) total += one_die(*this, stream);
    return total;
  }
  boost::container::static_vector<int, kMostRolled> faces;
  for (int die = 0; die < count; ++die) faces.push_back(one_die(*this, stream));
  const auto split = keep < 0 ? faces.begin() + kept : faces.end() - kept;
  std::nth_element(faces.begin(), split, faces.end());
  return keep < 0 ? std::accumulate(faces.begin(), split, 0) : std::accumulate(split, faces.end(), 0);
}

int DiceTerm::lowest() const { return kept_dice(*this) * one_die(*this, DiceStream::min); }

int DiceTerm::highest() const { return kept_dice(*this) * one_die(*this, DiceStream::max); }

int Dice::roll(DiceStream& stream) const {
  int total = bonus + count;
  for (int die = 0; die < count; ++die) total += pick(stream, sides);
  for (const auto& [times, term] : others) {
    if (times == 0) break;
    total += times * term.roll(stream);
  }
  return total;
}

}  // namespace wargauge
