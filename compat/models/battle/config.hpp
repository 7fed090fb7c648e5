#pragma once

#include "io/csv_reader.hpp"
#include "models/battle/model.hpp"

namespace wargauge::battle {

inline std::shared_ptr<const OutcomeModel> make_model(const Config& config) {
  if (config.model != ModelKind::table) return make_attrition(config);
  return make_model(config, file_on_disk(config.table, kLargestCsvMb).get());
}

inline std::shared_ptr<const OutcomeModel> read_outcome_table(const std::filesystem::path& path,
                                                              const std::string& encoding = "") {
  return parse_outcome_table(*file_on_disk(path, kLargestCsvMb), encoding);
}

}  // namespace wargauge::battle
