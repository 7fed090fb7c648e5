// A sweep's files, and what its points add up to.
#pragma once

#include "analysis/sweep/sensitivity.hpp"
#include "analysis/sweep/surface.hpp"
#include "io/csv_writer.hpp"
#include "io/output_folder.hpp"

namespace wargauge {

inline constexpr std::array kSweepFiles = {"sweep.csv", "points.csv", "effects.csv", "sensitivity.csv",
                                           "skipped.csv"};

// Points that cannot be played: how many, and the first few.
struct Skips {
  void add(const Point& point);

  std::uint64_t count = 0;
  std::vector<Point> first;
};

struct SweepDigest {
  static constexpr std::size_t kFewPoints = 25;

  Survey survey;
  Skips skips;
  std::vector<Point> few;  // the points that were played, unless there are more than kFewPoints
  std::vector<std::optional<Surface>> surfaces;       // by measure
  std::vector<std::vector<Sensitivity>> sensitivity;  // by measure; all empty unless the design is sobol
};

// Begins the file of that name, or adds to it.
using AppendToFile = std::function<void(const std::string& name, std::string_view text)>;

// Memory does not grow with the number of points.
SweepDigest digest_sweep(const SweepOutline& outline, const Points& points, CsvStyle style,
                         const AppendToFile& append);

inline SweepDigest write_sweep_files(const SweepOutline& outline, const Points& points, CsvStyle style,
                                     PendingFiles& files) {
  return digest_sweep(outline, points, style, std::bind_front(&PendingFiles::append, &files));
}

}  // namespace wargauge
