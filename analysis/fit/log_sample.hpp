// The header of a log, and enough of its rows to judge what its columns hold.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/fit/log_headings.hpp"
#include "io/file_source.hpp"

namespace wargauge {

using SampleRow = std::vector<std::string>;  // by column, as `name_key` leaves them

// Without any that are empty. Throws InputError if no row could be a header.
LogHeadings headings_of_log(const InputFile& file, const std::string& encoding, const LogColumns& given);

std::vector<SampleRow> sample_of_log(const InputFile& file, const std::string& encoding,
                                     const LogHeadings& headings);

// Whatever the letter case and punctuation.
std::optional<std::size_t> column_headed(const LogHeadings& headings, std::string_view name,
                                         std::size_t from = 0);

}  // namespace wargauge
