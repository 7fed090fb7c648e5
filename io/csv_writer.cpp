#include "io/csv_writer.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"

namespace wargauge {

CsvWriter::CsvWriter(const std::vector<std::string>& columns, CsvStyle style)
    : style_(style), columns_(columns.size()) {
  for (const std::string& column : columns) text(column);
}

CsvWriter& CsvWriter::text(std::string_view text) {
  std::string content(text);
  if (trim(text).find_first_of("=+-@") == 0) content.insert(0, "'");
  if (content.find_first_of(",;\"\t\r\n") == std::string::npos) return cell(content);
  std::string quoted(csv_write(nullptr, 0, content.data(), content.size()), '\0');
  csv_write(quoted.data(), quoted.size(), content.data(), content.size());
  return cell(quoted);
}

CsvWriter& CsvWriter::whole(std::int64_t number) { return cell(fmt::to_string(number)); }

CsvWriter& CsvWriter::real(std::optional<double> number) {
  return number ? decimal(fmt::format("{:.10g}", *number)) : cell("");
}

CsvWriter& CsvWriter::exact(double number) { return decimal(fmt::to_string(number)); }

CsvWriter& CsvWriter::decimal(std::string digits) {
  if (style_ == CsvStyle::semicolon) std::ranges::replace(digits, '.', ',');
  return cell(digits);
}

CsvWriter& CsvWriter::cell(std::string_view content) {
  const char separator = style_ == CsvStyle::comma ? ',' : ';';
  text_ += content;
  text_ += ++cells_ % columns_ == 0 ? '\n' : separator;
  return *this;
}

}  // namespace wargauge
