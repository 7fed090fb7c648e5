#include "models/map/map_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "io/text.hpp"

namespace wargauge::map {
namespace {

// Letters that stand together.
struct Run {
  std::vector<std::string> letters;
  int start = 0;  // its column in the text
};

struct RunRow {
  std::vector<Run> runs;  // at least one
  InputPlace place;

  int count() const { return static_cast<int>(runs.size()); }
};

using Columns = std::vector<std::vector<int>>;  // on the map, by row and then by run

std::string text_of(const Run& run) {
  std::string text;
  for (const std::string& letter : run.letters) text += letter;
  return text;
}

// Tabs go to stops, so cells that were copied from a spreadsheet line up.
std::vector<Run> runs_in(const std::string& text) {
  constexpr int kTabStop = 8;
  std::vector<Run> runs;
  int column = 0;
  int run_end = -1;
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t first = next++;
    while (next < text.size() && (text[next] & 0xC0) == 0x80) ++next;
    std::string letter = text.substr(first, next - first);
    const int start = column;
    column = letter == "\t" ? (column / kTabStop + 1) * kTabStop : column + 1;
    if (letter == " " || letter == "\t" || letter == "\r" || letter == "\u00A0") continue;
    if (start != run_end) runs.push_back({{}, start});
    runs.back().letters.push_back(std::move(letter));
    run_end = column;
  }
  return runs;
}

void part_letters(RunRow& row) {
  const Run whole = row.runs.front();
  row.runs.clear();
  for (const std::string& letter : whole.letters) row.runs.push_back({{letter}, whole.start + row.count()});
}

void check_indents(const std::vector<DrawnRow>& rows) {
  char indent = 0;
  for (const DrawnRow& row : rows) {
    if (trim(row.text).empty() || (row.text[0] != ' ' && row.text[0] != '\t')) continue;
    if (indent != 0 && row.text[0] != indent)
      throw InputError(
          Mistake{row.place, "some rows begin with tabs and some with spaces. Use one or the other"});
    indent = row.text[0];
  }
}

// How the marks are set out in the text.
struct Spacing {
  explicit Spacing(const std::vector<RunRow>& rows, bool is_packed) {
    int widest = 0;
    for (const RunRow& row : rows) {
      left = std::min(left, row.runs.front().start);
      is_indented = is_indented || row.runs.front().start != rows.front().runs.front().start;
      for (int run = 0; run < row.count(); ++run) {
        widest = std::max(widest, static_cast<int>(row.runs[run].letters.size()));
        if (run > 0) pitch = std::min(pitch, row.runs[run].start - row.runs[run - 1].start);
      }
    }
    if (pitch == kUnknown) pitch = is_packed ? 1 : widest + 1;
    is_regular = is_packed || pitch > widest;
  }

  static constexpr int kUnknown = std::numeric_limits<int>::max();

  int left = kUnknown;
  int pitch = kUnknown;  // from one mark to the next
  bool is_indented = false;
  bool is_regular = false;  // no mark pushes the next one along
};

template <class Column>
Columns columns_by(const std::vector<RunRow>& rows, const Column& column_of) {
  Columns columns;
  for (const RunRow& row : rows) {
    columns.emplace_back();
    for (int run = 0; run < row.count(); ++run) columns.back().push_back(column_of(row, run));
  }
  return columns;
}

// Where marks line up, a blank is a gap. Otherwise they are counted.
Columns square_columns(const std::vector<RunRow>& rows, const Spacing& spacing) {
  const auto lines_up = [&spacing](const RunRow& row) {
    return std::ranges::all_of(
        row.runs, [&spacing](const Run& run) { return (run.start - spacing.left) % spacing.pitch == 0; });
  };
  if (spacing.is_regular && std::ranges::all_of(rows, lines_up)) {
    return columns_by(rows, [&spacing](const RunRow& row, int run) {
      return (row.runs[run].start - spacing.left) / spacing.pitch;
    });
  }
  for (const RunRow& row : rows) {
    if (row.count() == rows.front().count()) continue;
    throw InputError(Mistake{
        row.place,
        fmt::format("this row has {}, but the first has {}, and the rows do not line up. Write - for a gap",
                    count_of(row.count(), "mark"), rows.front().count())});
  }
  return columns_by(rows, [](const RunRow& /*row*/, int run) { return run; });
}

// The first with a hex that is not half a hex aside from those of the row above; or none.
std::optional<std::size_t> row_out_of_step(const Columns& columns) {
  for (std::size_t row = 0; row < columns.size(); ++row) {
    const auto is_astray = [&](int column) { return (column + row + columns[0][0]) % 2 != 0; };
    if (std::ranges::any_of(columns[row], is_astray)) return row;
  }
  return std::nullopt;
}

// Rows that are not indented, such as those of 2, 3 and 2 hexes, are centred.
Columns hex_columns(const std::vector<RunRow>& rows, const Spacing& spacing) {
  const int longest = std::ranges::max_element(rows, {}, &RunRow::count)->count();
  Columns centred =
      columns_by(rows, [longest](const RunRow& row, int run) { return longest - row.count() + 2 * run; });
  if (!spacing.is_indented && !row_out_of_step(centred)) return centred;
  Columns drawn = columns_by(rows, [&spacing](const RunRow& row, int run) {
    return (4 * (row.runs[run].start - spacing.left) + spacing.pitch) / (2 * spacing.pitch);
  });
  const std::optional<std::size_t> astray = row_out_of_step(drawn);
  if (!astray && spacing.is_regular) return drawn;
  throw InputError(Mistake{rows[astray.value_or(0)].place,
                           "these hexes do not line up. Space the marks evenly, and set each row half a step "
                           "aside from the one above"});
}

}  // namespace

std::vector<DrawnMark> place_marks(const std::vector<DrawnRow>& rows, Layout layout,
                                   const std::function<bool(const std::string&)>& is_mark) {
  check_indents(rows);
  std::vector<RunRow> filled;
  for (const DrawnRow& row : rows) {
    if (std::vector<Run> runs = runs_in(row.text); !runs.empty())
      filled.push_back({std::move(runs), row.place});
  }
  if (filled.empty()) return {};
  const bool is_packed = std::ranges::all_of(filled, [](const RunRow& row) { return row.count() == 1; }) &&
                         !std::ranges::all_of(filled, [&is_mark](const RunRow& row) {
                           const std::string text = text_of(row.runs.front());
                           return is_mark(text);
                         });
  if (is_packed) std::ranges::for_each(filled, part_letters);
  const Spacing spacing(filled, is_packed);
  const Columns columns =
      layout == Layout::hexes ? hex_columns(filled, spacing) : square_columns(filled, spacing);
  std::vector<DrawnMark> marks;
  for (int row = 0; row < std::ssize(filled); ++row) {
    for (int run = 0; run < filled[row].count(); ++run)
      marks.push_back({text_of(filled[row].runs[run]), filled[row].place, {columns[row][run], row}});
  }
  return marks;
}

}  // namespace wargauge::map
