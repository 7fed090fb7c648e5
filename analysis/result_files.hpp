#pragma once

#include <span>
#include <string>

#include "analysis/estimate.hpp"
#include "io/csv_writer.hpp"
#include "sim/batch.hpp"

namespace wargauge {

struct NamedBatch {
  std::string name;
  Batch batch;
};

// Adds the columns from `metric` to `campaigns`, which `write_measure` fills.
std::vector<std::string> with_estimate_columns(std::vector<std::string> columns);
void write_measure(CsvWriter& csv, const Measure& measure, const std::optional<Estimate>& found,
                   std::uint64_t campaigns);

// Four cells: the value, its standard error and its bounds.
CsvWriter& write_estimate(CsvWriter& csv, const std::optional<Estimate>& found);

// Settings, to the last digit.
CsvWriter& write_values(CsvWriter& csv, std::span<const Value> values);

std::string summary_csv(std::span<const NamedBatch> variants, CsvStyle style);
std::string seats_csv(std::span<const NamedBatch> variants, CsvStyle style);
std::string rounds_csv(std::span<const NamedBatch> variants, CsvStyle style);
std::string sheet_csv(const Sheet& sheet, CsvStyle style);

}  // namespace wargauge
