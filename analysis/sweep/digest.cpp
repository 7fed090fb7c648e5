#include "analysis/sweep/digest.hpp"

#include "analysis/result_files.hpp"

namespace wargauge {
namespace {

std::vector<std::string> point_columns(const SweepOutline& outline, const std::vector<std::string>& more) {
  std::vector<std::string> columns = {"point"};
  for (const Factor& factor : outline.factors) columns.push_back(factor.key);
  columns.insert(columns.end(), more.begin(), more.end());
  return columns;
}

CsvWriter& write_point(CsvWriter& csv, const Point& point) {
  return write_values(csv.whole(static_cast<std::int64_t>(point.number)), point.values);
}

// The files with a row or more for each point.
SweepDigest write_points(const SweepOutline& outline, const Points& points, CsvStyle style,
                         const AppendToFile& append) {
  std::vector<std::string> keys(outline.measures.size());
  std::ranges::transform(outline.measures, keys.begin(), &Measure::key);
  CsvWriter tall(with_estimate_columns(point_columns(outline, {})), style);
  CsvWriter wide(point_columns(outline, keys), style);
  CsvWriter skipped(point_columns(outline, {"reason"}), style);
  SweepDigest digest{Survey(outline)};
  const auto drain = [&] {
    append("sweep.csv", tall.drain());
    append("points.csv", wide.drain());
    if (digest.skips.count > 0) append("skipped.csv", skipped.drain());
  };

  points([&](const Point& point) {
    constexpr std::uint64_t kPointsPerWrite = 64;
    if ((digest.survey.points + digest.skips.count) % kPointsPerWrite == 0) drain();
    if (!point.skipped.empty()) {
      write_point(skipped, point).text(point.skipped);
      return digest.skips.add(point);
    }
    write_point(wide, point);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const std::optional<Estimate>& estimate = point.results.estimates[i];
      write_measure(write_point(tall, point), outline.measures[i], estimate, point.results.campaigns);
      wide.real(estimate ? std::optional(estimate->value) : std::nullopt);
    }
    digest.survey.add(point);
    if (digest.survey.points <= SweepDigest::kFewPoints) digest.few.push_back(point);
  });
  drain();
  if (digest.survey.points > SweepDigest::kFewPoints) digest.few.clear();
  return digest;
}

std::string effects_csv(const SweepOutline& outline, const SweepDigest& digest, CsvStyle style) {
  CsvWriter csv({"metric", "parameter", "share", "from", "to", "change", "r_squared", "typical_miss"}, style);
  for (std::size_t i = 0; i < outline.measures.size(); ++i) {
    const std::optional<Surface>& surface = digest.surfaces[i];
    for (std::size_t factor = 0; factor < outline.factors.size() && surface; ++factor) {
      const Effect& effect = surface->effects[factor];
      csv.text(outline.measures[i].key).text(outline.factors[factor].key).real(effect.share);
      write_values(csv, std::array{effect.from, effect.to}).real(effect.change);
      for (const auto part : {&Surface::Quality::r_squared, &Surface::Quality::typical_miss}) {
        csv.real(surface->quality ? std::optional(*surface->quality.*part) : std::nullopt);
      }
    }
  }
  return std::move(csv).finish();
}

std::string sensitivity_csv(const SweepOutline& outline, const SweepDigest& digest, CsvStyle style) {
  CsvWriter csv(
      {"metric", "parameter", "first_order", "first_low", "first_high", "total", "total_low", "total_high"},
      style);
  for (std::size_t i = 0; i < outline.measures.size(); ++i) {
    const std::vector<Sensitivity>& found = digest.sensitivity[i];
    for (std::size_t factor = 0; factor < outline.factors.size(); ++factor) {
      csv.text(outline.measures[i].key).text(outline.factors[factor].key);
      for (const auto order : {&Sensitivity::first_order, &Sensitivity::total}) {
        for (const auto part : {&Share::value, &Share::low, &Share::high}) {
          csv.real(found.empty() ? std::nullopt : std::optional(found[factor].*order.*part));
        }
      }
    }
  }
  return std::move(csv).finish();
}

}  // namespace

void Skips::add(const Point& point) {
  constexpr std::uint64_t kMostKept = 5;
  if (++count <= kMostKept) first.push_back(point);
}

SweepDigest digest_sweep(const SweepOutline& outline, const Points& points, CsvStyle style,
                         const AppendToFile& append) {
  SweepDigest digest = write_points(outline, points, style, append);
  const Points played = [&points](const std::function<void(const Point&)>& visit) {
    points([&visit](const Point& point) {
      if (point.skipped.empty()) visit(point);
    });
  };
  digest.survey.is_whole_grid =
      outline.design == Design::grid && digest.survey.points + digest.skips.count == outline.points;
  digest.surfaces = fit_surfaces(digest.survey, played);
  append("effects.csv", effects_csv(outline, digest, style));
  digest.sensitivity.resize(outline.measures.size());
  if (outline.design == Design::sobol) {
    // With some points out of bounds, the rest are no fair sample.
    if (digest.skips.count == 0) digest.sensitivity = find_sensitivity(digest.survey, played);
    append("sensitivity.csv", sensitivity_csv(outline, digest, style));
  }
  return digest;
}

}  // namespace wargauge
