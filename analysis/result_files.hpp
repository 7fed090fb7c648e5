#pragma once

#include <span>
#include <string>

#include "io/csv_writer.hpp"
#include "sim/batch.hpp"

namespace wargauge {

struct NamedBatch {
  std::string name;
  Batch batch;
};

std::string summary_csv(std::span<const NamedBatch> variants, CsvStyle style);
std::string seats_csv(std::span<const NamedBatch> variants, CsvStyle style);
std::string rounds_csv(std::span<const NamedBatch> variants, CsvStyle style);
std::string sheet_csv(const Sheet& sheet, CsvStyle style);

}  // namespace wargauge
