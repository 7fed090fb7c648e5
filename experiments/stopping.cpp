#include "experiments/stopping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "analysis/estimate.hpp"
#include "analysis/quantity.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

void keep_if_wider(WidestRate& widest, const std::string& variant, const Measure& measure, const Ratio& ratio,
                   const std::string& whose) {
  if (measure.kind != MeasureKind::rate) return;
  const std::optional<Estimate> found = estimate(ratio, measure.kind);
  if (!found) return;
  const double half_width = found->interval ? found->half_width() : 1;
  if (half_width > widest.half_width)
    widest = {variant, measure.key + whose, half_width,
              first_sentence(measure.sentence) + (whose.empty() ? "" : ", that" + whose)};
}

}  // namespace

std::uint64_t next_checkpoint(std::uint64_t campaigns) {
  constexpr std::uint64_t kFirst = 4096;
  return campaigns < kFirst ? kFirst : std::min(campaigns + std::bit_floor(campaigns) / 4, kMaxCampaigns);
}

std::vector<std::uint64_t> growing_stops(std::uint64_t campaigns, std::size_t most) {
  std::vector<std::uint64_t> stops = {campaigns};
  while (stops.size() < most && stops.front() >= std::uint64_t{4} * kGroups)
    stops.insert(stops.begin(), stops.front() / 4 / kGroups * kGroups);
  return stops;
}

WidestRate widest_rate(std::span<const NamedBatch> variants) {
  WidestRate widest;
  for (const NamedBatch& variant : variants) {
    const Shape& shape = variant.batch.shape();
    const Tally& tally = variant.batch.tally();
    for (const Quantity& quantity : campaign_quantities(shape)) {
      if (quantity.index < tally.index().place_of(common::hopeless_rate) && !quantity.less)
        keep_if_wider(widest, variant.name, quantity.measure, tally.measure(quantity.index), "");
    }
    const std::vector<Measure> of_seats = seat_measures(shape.words);
    for (int player = 0; player < shape.player_count(); ++player) {
      for (int index = 0; index < seat::kAll; ++index) {
        keep_if_wider(widest, variant.name, of_seats[index], tally.of_seat(player, index),
                      fmt::format(" of seat {}", player + 1));
      }
    }
  }
  return widest;
}

}  // namespace wargauge
