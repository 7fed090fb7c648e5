#include "report/sweep_ranking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/figures.hpp"
#include "analysis/quantity.hpp"
#include "experiments/sweep/study.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

// When the points' own errors could be this much of the variation, a ranking may be of luck alone.
constexpr double kMostlyLuck = 0.25;
constexpr double kSomeLuck = 0.02;
constexpr double kPoorFit = 0.8;

// For a surface through a sample. With fewer to spare, even a wrong one fits well.
constexpr double kFewestSparePoints = 10;
constexpr std::uint64_t kPointsWantedPerKey = 20;

// A sampled range's ends lie just inside those that were typed, so they are rounded.
std::string span_of(const Effect& effect) {
  const auto* from = std::get_if<double>(&effect.from);
  const auto* to = std::get_if<double>(&effect.to);
  if (from == nullptr || to == nullptr)
    return fmt::format("{} to {}", to_text(effect.from), to_text(effect.to));
  const double unit = std::pow(10.0, std::floor(std::log10(*to - *from)) - 2);
  const auto rounded = [unit](double number) { return std::round(number / unit) * unit + 0.0; };
  return fmt::format("{} to {}", to_digits(rounded(*from), 10), to_digits(rounded(*to), 10));
}

class InfluenceJudge {
 public:
  InfluenceJudge(const SweepOutline& outline, const SweepDigest& digest, int measure, Audience audience)
      : audience_(audience),
        outline_(outline),
        measure_(outline.measures[measure]),
        variation_(digest.survey.measures[measure]),
        surface_(digest.surfaces[measure]),
        indices_(digest.sensitivity[measure]),
        few_(!digest.few.empty()),
        is_sample_(!digest.survey.is_whole_grid),
        without_cases_(digest.survey.points - variation_.points) {
    if (!variation_.varies() || variation_.noise() >= kMostlyLuck ||
        (!has_sound_surface() && indices_.empty()))
      return;
    order_.resize(outline.factors.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::greater(), [this](std::size_t factor) { return weight(factor); });
  }

  Influence influence() const {
    Influence found{conclusion(), order_};
    if (order_.size() > 1) found.shares = shares();
    if (variation_.varies() && !few_)
      found.details = {extreme("Lowest", variation_.lowest), extreme("Highest", variation_.highest)};
    if (const std::string more = cautions(); !more.empty()) found.details.push_back(more);
    return found;
  }

 private:
  bool has_sound_surface() const {
    return surface_ &&
           (!is_sample_ || (surface_->quality && surface_->quality->spare_points >= kFewestSparePoints));
  }

  double weight(std::size_t factor) const {
    return indices_.empty() ? surface_->effects[factor].share : indices_[factor].total.value;
  }

  // Those that cannot be told from the first.
  std::vector<std::string> leaders() const {
    constexpr double kClose = 0.9;
    std::vector<std::string> keys;
    for (const std::size_t factor : order_) {
      const bool close = indices_.empty() ? weight(factor) >= kClose * weight(order_[0])
                                          : indices_[factor].total.high >= indices_[order_[0]].total.low;
      if (close && weight(factor) > 0) keys.push_back(outline_.factors[factor].key);
    }
    return keys;
  }

  std::string conclusion() const {
    if (variation_.points == 0) return "has no cases at any point";
    if (!variation_.varies()) {
      const std::string figure = figure_of(measure_, variation_.lowest.estimate);
      return figure.starts_with("never") ? "is nil at every point" : "stays at " + figure;
    }
    if (variation_.noise() >= kMostlyLuck)
      return "varies little beside its error bars, so it is not ranked; more campaigns would show any "
             "small effect";
    std::string range = fmt::format("runs from {} to {}", in_words(measure_, variation_.lowest.estimate),
                                    in_words(measure_, variation_.highest.estimate));
    if (outline_.factors.size() == 1) return range;
    if (order_.empty()) return range + "; there are too few points to say why";
    return leaders().empty() ? range + "; no one parameter explains it"
                             : fmt::format("{}, and depends most on {}", range, listed(leaders()));
  }

  // Of the measure. The surface is no more exact than two digits.
  std::string amount(double size) const {
    const bool rate = measure_.kind == MeasureKind::rate;
    const double shown = std::abs(rate ? 100 * size : size);
    const int places = shown >= 10 ? 0 : shown >= 1 ? 1 : shown >= 0.1 || rate ? 2 : 3;
    return fmt::format("{:.{}f}{}", shown, places, rate ? " points" : "");
  }

  Table shares() const {
    Table table{{indices_.empty() ? Cells{"Parameter", "Share"} : Cells{"Parameter", "In all", "Alone"}},
                Table::Shown::without_charts};
    std::vector<Cells>& rows = table.rows;
    if (surface_) rows[0].insert(rows[0].end(), {"Going from", "typically"});
    for (const std::size_t factor : order_) {
      Cells& row = rows.emplace_back(Cells{outline_.factors[factor].key});
      table.shares.push_back(weight(factor));
      if (indices_.empty()) {
        row.push_back(whole_percent(weight(factor)));
      } else {
        row.insert(row.end(),
                   {with_interval(indices_[factor].total), with_interval(indices_[factor].first_order)});
      }
      if (!surface_) continue;
      const Effect& effect = surface_->effects[factor];
      row.push_back(span_of(effect));
      row.push_back(weight(factor) == 0 ? "nothing clear"
                                        : fmt::format("{} {}", effect.change < 0 ? "takes off" : "adds",
                                                      amount(effect.change)));
    }
    return table;
  }

  std::string extreme(std::string_view label, const Variation::Extreme& found) const {
    return fmt::format("{}: {} at {}.", label, figure_of(measure_, found.estimate),
                       describe_point(outline_.factors, found.point));
  }

  std::string cautions() const {
    std::string text;
    if (order_.size() > 1 && surface_ && surface_->quality) {
      text += fmt::format(
          "The fitted surface explains {:.0f}% of the variation, and typically misses by {}. ",
          std::floor(100 * surface_->quality->r_squared), amount(surface_->quality->typical_miss));
      if (surface_->quality->r_squared < kPoorFit) {
        text += indices_.empty() ? "That is a poor fit, so the ranking is rough; " +
                                       worded_for(audience_, "--design sobol needs no surface. ",
                                                  "the command line has a design that needs no surface. ")
                                 : "That is a poor fit, so the last column is rough. ";
      }
    } else if (order_.size() > 1 && surface_) {
      text += "There are too few points to check how well the surface fits. ";
    }
    if (order_.size() > 1 && is_sample_ && variation_.points < kPointsWantedPerKey * order_.size())
      text += "With so few points for each parameter, the order is rough. ";
    if (!order_.empty() && variation_.noise() >= kSomeLuck) {
      text += fmt::format("Up to {} of the variation may be luck; more campaigns would lessen it. ",
                          whole_percent(variation_.noise()));
    }
    if (variation_.points > 0 && without_cases_ > 0)
      text +=
          fmt::format("It has no cases at {}.", count_of(static_cast<std::int64_t>(without_cases_), "point"));
    return text;
  }

  Audience audience_;
  const SweepOutline& outline_;
  const Measure& measure_;
  const Variation& variation_;
  const std::optional<Surface>& surface_;
  const std::vector<Sensitivity>& indices_;
  bool few_;
  bool is_sample_;
  std::uint64_t without_cases_;
  std::vector<std::size_t> order_;  // of factors, the weightiest first; empty if they cannot be ranked
};

}  // namespace

std::string whole_percent(double share) {
  return share > 0 && share < 0.005 ? "<1%" : fmt::format("{:.0f}%", 100 * share);
}

std::string with_interval(const Share& share) {
  return fmt::format("{} ({:.0f} to {:.0f})", whole_percent(share.value), std::floor(100 * share.low),
                     std::ceil(100 * share.high));
}

Influence influence_on(const SweepOutline& outline, const SweepDigest& digest, int measure,
                       Audience audience) {
  return InfluenceJudge(outline, digest, measure, audience).influence();
}

}  // namespace wargauge
