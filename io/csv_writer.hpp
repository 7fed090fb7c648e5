#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wargauge {

// `semicolon` goes with decimal commas, as spreadsheets in much of Europe expect.
enum class CsvStyle { comma, semicolon };

// Builds a CSV file cell by cell, starting a new row whenever one is full.
class CsvWriter {
 public:
  CsvWriter(const std::vector<std::string>& columns, CsvStyle style);

  // Text that a spreadsheet would take for a formula gets an apostrophe in front.
  CsvWriter& text(std::string_view text);
  CsvWriter& whole(std::int64_t number);
  // Ten significant digits, or an empty cell.
  CsvWriter& real(std::optional<double> number);

  // With as many digits as it takes to read it back unchanged.
  CsvWriter& exact(double number);

  // The text so far, which is then forgotten: for a file too large to hold.
  std::string drain() { return std::exchange(text_, {}); }

  std::string finish() && { return std::move(text_); }

 private:
  CsvWriter& decimal(std::string digits);
  CsvWriter& cell(std::string_view content);

  CsvStyle style_;
  std::size_t columns_;
  std::size_t cells_ = 0;
  std::string text_;
};

}  // namespace wargauge
