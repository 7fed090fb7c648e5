#include "io/csv_reader.hpp"

#include <csv.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "io/decimal_marks.hpp"
#include "io/encoding.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

constexpr int kLastHeaderLine = 100;
constexpr std::array kSeparators = {',', ';', '\t', '|'};
using Cells = std::vector<std::string>;

bool is_blank(const Cells& cells) { return std::ranges::all_of(cells, &std::string::empty); }

// libcsv, fed a line at a time. A quoted cell may run over several lines.
class Splitter {
 public:
  explicit Splitter(char separator) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_space_func(&parser_, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
  }
  Splitter(const Splitter&) = delete;
  Splitter& operator=(const Splitter&) = delete;
  ~Splitter() { csv_free(&parser_); }

  // The row that this line completes; none while a quote is open.
  std::optional<Cells> feed(std::string line) {
    if (!open_ && trim(line).empty()) return Cells();
    if (!open_) ends_.clear();
    line_ = open_ ? line_ + 1 : 0;
    open_ = true;
    line += '\n';
    csv_parse(&parser_, line.data(), line.size(), end_cell, end_row, this);
    if (open_) return std::nullopt;
    return std::exchange(cells_, {});
  }

  bool open() const { return open_; }

  // On which of the last row's lines, from 0, this cell ended.
  int line_of(std::size_t cell) const { return ends_[std::min(cell, ends_.size() - 1)]; }

 private:
  static void end_cell(void* data, std::size_t size, void* self) {
    auto& splitter = *static_cast<Splitter*>(self);
    splitter.cells_.emplace_back(trim({static_cast<const char*>(data), size}));
    splitter.ends_.push_back(splitter.line_);
  }
  static void end_row(int /*terminator*/, void* self) { static_cast<Splitter*>(self)->open_ = false; }

  csv_parser parser_{};
  Cells cells_;
  std::vector<int> ends_;
  int line_ = 0;
  bool open_ = false;
};

// Numbered lines, ended in the Unix, Windows or old Mac way.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  bool next(std::string& line) {
    if (rest_.empty()) return false;
    line.assign(rest_.begin(),
                std::ranges::find_if(rest_, [](char letter) { return letter == '\n' || letter == '\r'; }));
    rest_.remove_prefix(line.size());
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++number_;
    return true;
  }

  int number() const { return number_; }

 private:
  std::string_view rest_;
  int number_ = 0;
};

struct Header {
  char separator = ',';
  Cells names;
  int line = 0;
};

// Of the row that begins with `line`, and then takes its other lines: a heading may be wrapped.
Cells column_names(std::string line, Lines& lines, char separator) {
  Splitter splitter(separator);
  std::optional<Cells> row = splitter.feed(line);
  while (!row && lines.number() < kLastHeaderLine && lines.next(line)) row = splitter.feed(line);
  Cells names = row.value_or(Cells());
  for (std::string& name : names) {
    std::ranges::replace(name, '\n', ' ');
    name = folded(tidy_name(name));
    std::ranges::replace_if(
        name, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  }
  return names;
}

// The header is the first line that names every required column, whichever separator that takes.
Header find_header(Lines& lines, const Cells& required, const InputFile& input) {
  const std::string file = input.path.string();
  Cells fewest_missing = required;
  int nearest_line = 0;
  for (std::string line; lines.number() < kLastHeaderLine && lines.next(line);) {
    for (const char separator : kSeparators) {
      Lines rest = lines;
      Cells names = column_names(line, rest, separator);
      Cells missing = required;
      std::erase_if(missing,
                    [&names](const std::string& name) { return std::ranges::count(names, name) > 0; });
      if (missing.empty()) return {separator, std::move(names), std::exchange(lines, rest).number()};
      if (missing.size() >= fewest_missing.size()) continue;
      fewest_missing = missing;
      nearest_line = lines.number();
    }
  }
  if (nearest_line > 0) {
    throw InputError(
        Mistake{{file, nearest_line}, fmt::format("the header lacks {}", fmt::join(fewest_missing, ", "))});
  }
  throw InputError(fmt::format(
      "{}: found no header row. It needs the columns {}, so rename any headings of your own. The file "
      "must be saved as CSV; if it is not UTF-8, name its encoding {}",
      file, fmt::join(required, ", "),
      worded_for(input.audience, "with --encoding", "in the setting `encoding`")));
}

// A slip in an optional heading would quietly leave out its whole column.
void check_spelling(const Header& header, const Cells& unread, const Cells& optional,
                    const std::string& file) {
  for (const std::string& meant : optional) {
    if (std::ranges::count(header.names, meant) > 0) continue;
    const auto slip = std::ranges::find_if(unread, [&meant](const std::string& name) {
      return !has_control_characters(name) &&
             (is_near_miss(name, meant) || std::ranges::is_permutation(name, meant));
    });
    if (slip == unread.end()) continue;
    throw InputError(
        Mistake{{file, header.line},
                fmt::format("is the column {} meant to be {}? Correct its heading, or give it one less alike",
                            *slip, meant)});
  }
}

class FileRow final : public CsvRow {
 public:
  FileRow(const Header& header, const CsvColumns& columns, const std::string& file)
      : names_(columns.required), width_(header.names.size()), marks_(header.separator == ',') {
    names_.insert(names_.end(), columns.optional.begin(), columns.optional.end());
    std::map<std::string, std::size_t> mentions;
    for (const std::string& name : names_) {
      std::vector<std::size_t> places;
      for (std::size_t place = 0; place < width_; ++place) {
        if (header.names[place] == name) places.push_back(place);
      }
      if (std::ssize(places) > std::ranges::count(names_, name))
        throw InputError(fmt::format("{}: two columns are called {}", file, name));
      positions_.push_back(places.empty() ? width_ : places[std::min(mentions[name]++, places.size() - 1)]);
    }
  }

  void fill(Cells cells, int line) {
    while (cells.size() > width_ && cells.back().empty()) cells.pop_back();
    if (cells.size() > width_) {
      throw InputError(
          fmt::format("this row has {} cells, but the header has {}. Is there a decimal comma, as in 0,5, or "
                      "a comma in a note? Put such a cell in quotation marks",
                      cells.size(), width_));
    }
    cells_ = std::move(cells);
    line_ = line;
  }

  std::string_view text(std::size_t column) const override {
    return positions_[column] < cells_.size() ? cells_[positions_[column]] : std::string_view();
  }

  double number(std::size_t column) override {
    const bool is_percent = text(column).ends_with('%');
    const std::string_view digits = trim(text(column).substr(0, text(column).size() - (is_percent ? 1 : 0)));
    if (const std::optional<double> value = marks_.read(digits, line_))
      return is_percent ? *value / 100 : *value;
    throw InputError(fmt::format("{} must be a number, not \"{}\"", names_[column], text(column)));
  }

  int line() const override { return line_; }

  bool is_complete(const Cells& cells, std::size_t required) const {
    return std::all_of(
        positions_.begin(), positions_.begin() + static_cast<std::ptrdiff_t>(required),
        [&cells](std::size_t position) { return position < cells.size() && !cells[position].empty(); });
  }

  std::size_t first_position() const { return positions_[0]; }

  const DecimalMarks& marks() const { return marks_; }

  bool reads(const std::string& name) const { return std::ranges::count(names_, name) > 0; }

 private:
  Cells names_;
  std::vector<std::size_t> positions_;
  std::size_t width_;
  DecimalMarks marks_;
  Cells cells_;
  int line_ = 0;
};

// A line that was not read as a row, and is a mistake if it would make sense as one.
struct Suspect {
  int line;
  Cells cells;
  std::string mistake;
};

// A title makes no sense as a row. A line that does was left above the header, perhaps by sorting the sheet.
std::vector<Suspect> lines_above(std::string_view text, const Header& header) {
  std::vector<Suspect> found;
  Lines lines(text);
  for (std::string line; lines.next(line) && lines.number() < header.line;) {
    found.push_back(
        {lines.number(), Splitter(header.separator).feed(line).value_or(Cells()),
         fmt::format(
             "this row is above the header, on line {}. Move it below, or if it is a title, remove it",
             header.line)});
  }
  return found;
}

// A stray quotation mark, such as a ditto, makes one cell of all the rows up to the next one. `own` is the
// line that the row really has.
void add_swallowed(const Cells& lines, int first, int own, char separator, std::vector<Suspect>& suspects) {
  for (int index = 0; index < std::ssize(lines); ++index) {
    if (index == own) continue;
    std::string line = lines[index];
    std::erase(line, '"');
    suspects.push_back(
        {first + index, Splitter(separator).feed(line).value_or(Cells()),
         fmt::format("a quotation mark on line {} makes this row part of a cell. Remove the mark", first)});
  }
}

std::string text_of_sheet(const InputFile& file, const std::string& encoding) {
  if (constexpr std::array kWorkbooks = {".xlsx", ".xls", ".ods", ".numbers"};
      std::ranges::count(kWorkbooks, folded(file.path.extension().string())) > 0)
    throw InputError(file.path.string() + " is a workbook. Save its sheet as CSV UTF-8, and name that file");
  return text_of(file, encoding);
}

}  // namespace

Cells find_headings(const InputFile& file, const std::function<bool(const Cells&)>& is_header,
                    const std::string& encoding) {
  const std::string text = text_of_sheet(file, encoding);
  Lines lines(text);
  Cells found;
  for (std::string line; found.empty() && lines.number() < kLastHeaderLine && lines.next(line);) {
    for (const char separator : kSeparators) {
      Lines rest = lines;
      if (Cells names = column_names(line, rest, separator); names.size() > found.size() && is_header(names))
        found = std::move(names);
    }
  }
  return found;
}

Cells read_csv(const std::filesystem::path& path, const CsvColumns& columns,
               const std::function<void(CsvRow&)>& on_row, const std::string& encoding) {
  return parse_csv(*file_on_disk(path, kLargestCsvMb), columns, on_row, encoding);
}

Cells parse_csv(const InputFile& file, const CsvColumns& columns, const std::function<void(CsvRow&)>& on_row,
                const std::string& encoding) {
  const std::filesystem::path& path = file.path;
  const auto place = [&path](int line) { return InputPlace(path.string(), line); };
  const std::string text = text_of_sheet(file, encoding);
  Lines lines(text);
  const Header header = find_header(lines, columns.required, file);
  FileRow row(header, columns, path.string());
  Cells unread = header.names;
  std::erase_if(unread, [&row](const std::string& name) { return name.empty() || row.reads(name); });
  check_spelling(header, unread, columns.optional, path.string());

  Mistakes mistakes;
  const auto read_row = [&](Cells cells, int line, Mistakes& refusals) {
    try {
      row.fill(std::move(cells), line);
      on_row(row);
      return true;
    } catch (const InputError& error) {
      refusals.add(place(line), error.what());
      return false;
    }
  };
  std::vector<Suspect> suspects = lines_above(text, header);
  Splitter splitter(header.separator);
  int first_line = 0;
  Cells row_lines;
  for (std::string line; lines.next(line);) {
    if (!splitter.open()) {
      first_line = lines.number();
      row_lines.clear();
    }
    row_lines.push_back(line);
    std::optional<Cells> cells = splitter.feed(line);
    if (!cells || is_blank(*cells)) continue;
    if (row_lines.size() > 1)
      add_swallowed(row_lines, first_line, splitter.line_of(row.first_position()), header.separator,
                    suspects);
    read_row(std::move(*cells), first_line, mistakes);
  }
  if (splitter.open()) mistakes.add(place(first_line), "a quotation mark opened here is never closed");
  if (const auto doubt = row.marks().doubt()) mistakes.add(place(doubt->line), doubt->message);
  for (const Suspect& suspect : suspects) {
    Mistakes expected;
    if (row.is_complete(suspect.cells, columns.required.size()) &&
        read_row(suspect.cells, suspect.line, expected))
      mistakes.add(place(suspect.line), suspect.mistake);
  }
  mistakes.throw_if_any();
  return unread;
}

}  // namespace wargauge
