#include "tests/release/recorded.hpp"

#include <fmt/ranges.h>

#include "io/input_file.hpp"
#include "io/text.hpp"

namespace wargauge::test {
namespace {

using CellsByRow = std::vector<Strings>;

// A quoted cell with a separator in it becomes two, in both files alike.
CellsByRow cells_in(const std::filesystem::path& file) {
  const Strings lines = split(read_input(file, 100), '\n');
  const char separator = lines.front().find(';') == std::string::npos ? ',' : ';';
  CellsByRow rows;
  for (const std::string& line : lines) rows.push_back(split_at(line, separator));
  return rows;
}

// The columns that may differ, in the results of that name.
Strings corrected_in(const std::string& name) {
  Strings columns;
  for (const std::string& line : split(read_input(std::string(kReleased) + "/corrections", 1), '\n')) {
    const Strings parts = split(line, ':');
    if (line.starts_with('#') || parts.size() != 2 || std::ranges::count(split(parts[0], ' '), name) == 0)
      continue;
    std::ranges::copy(split(parts[1], ' '), std::back_inserter(columns));
  }
  return columns;
}

// Another machine's logarithms may move the last digits.
bool is_same_cell(const std::string& then, const std::string& now) {
  if (then == now) return true;
  const std::optional<double> before = parse_number(then);
  const std::optional<double> after = parse_number(now);
  return before && after && std::abs(*after - *before) <= 1e-8 * std::abs(*before) + 1e-12;
}

bool is_same_row(const Strings& columns, const Strings& corrected, const Strings& then, const Strings& now) {
  if (now.size() < then.size()) return false;
  // A quoted cell shifts those after it.
  const std::size_t shift = then.size() - columns.size();
  for (std::size_t i = 0; i < then.size(); ++i) {
    const bool may_differ =
        then != columns && i >= shift && std::ranges::count(corrected, columns[i - shift]) > 0;
    if (!may_differ && !is_same_cell(then[i], now[i])) return false;
  }
  return true;
}

}  // namespace

void check_as_recorded(const std::string& name, const std::filesystem::path& folder) {
  const Strings corrected = corrected_in(name);
  for (const auto& file :
       std::filesystem::directory_iterator(fmt::format("{}/results/{}", kReleased, name))) {
    const CellsByRow recorded = cells_in(file.path());
    const CellsByRow written = cells_in(folder / file.path().filename());
    auto next = written.begin();
    for (const Strings& row : recorded) {
      const auto found = std::find_if(next, written.end(), [&](const Strings& now) {
        return is_same_row(recorded.front(), corrected, row, now);
      });
      INFO(file.path() << " has " << fmt::format("{}", fmt::join(row, ",")));
      CHECK((found != written.end()));
      if (found != written.end()) next = found + 1;
    }
  }
}

}  // namespace wargauge::test
