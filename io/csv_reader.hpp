#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/file_source.hpp"

namespace wargauge {

constexpr std::uintmax_t kLargestCsvMb = 500;

// A name that is here more than once stands for each column of that name in turn.
struct CsvColumns {
  std::vector<std::string> required;
  std::vector<std::string> optional;
};

// One row of a file. Columns are numbered as in CsvColumns: the required ones, then the optional ones.
class CsvRow {
 public:
  virtual ~CsvRow() = default;

  // Trimmed; empty for an optional column that the file lacks.
  virtual std::string_view text(std::size_t column) const = 0;

  // Takes what DecimalMarks does, and "50%" for 0.5. Throws InputError if the cell holds no number.
  virtual double number(std::size_t column) = 0;

  // On which the row begins.
  virtual int line() const { return 0; }
};

// Reads a CSV file as spreadsheets save it: separated by commas, semicolons, tabs or bars; with or without
// a byte-order mark, a title, empty rows and other columns; the header in any order and letter case.
//
// `on_row` refuses a row by throwing InputError. All refusals are reported together, with their lines.
// Returns the names of the other columns. An empty `encoding` means UTF-8.
std::vector<std::string> parse_csv(const InputFile& file, const CsvColumns& columns,
                                   const std::function<void(CsvRow&)>& on_row,
                                   const std::string& encoding = "");

// For a file whose headings are its keeper's own: those of the first row that `is_header` takes, or none.
// They are spelt as CsvColumns must have them: in lower case, with _ for a space or a hyphen.
std::vector<std::string> find_headings(const InputFile& file,
                                       const std::function<bool(const std::vector<std::string>&)>& is_header,
                                       const std::string& encoding = "");

// As parse_csv, from the disk.
std::vector<std::string> read_csv(const std::filesystem::path& path, const CsvColumns& columns,
                                  const std::function<void(CsvRow&)>& on_row,
                                  const std::string& encoding = "");

}  // namespace wargauge
