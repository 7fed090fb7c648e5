// When a run to a given precision stops: on the width of its intervals, at fixed checkpoints, and never on
// what the estimates say.
#pragma once

#include <span>
#include <string>

#include "analysis/result_files.hpp"

namespace wargauge {

// A rate near one half takes the limit of 10^12 campaigns to reach this half-width.
constexpr double kFinestPrecision = 1e-6;

// From 4,096, in steps of a quarter of the last power of two.
std::uint64_t next_checkpoint(std::uint64_t campaigns);

// Up to `most` stops on the way to `campaigns`, for a look at the results. Each is a quarter of the next.
std::vector<std::uint64_t> growing_stops(std::uint64_t campaigns, std::size_t most);

struct WidestRate {
  std::string variant;
  std::string measure;
  double half_width = 0;
  std::string sentence = {};  // the measure's
};

// Among the rates of summary.csv and seats.csv. Those that have no cases, or come from the first campaigns
// only, are passed over.
WidestRate widest_rate(std::span<const NamedBatch> variants);

}  // namespace wargauge
