// The rows that hold points.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "experiments/sweep/journal_format.hpp"
#include "experiments/sweep/messages.hpp"
#include "io/input_file.hpp"
#include "io/text.hpp"

namespace wargauge::journal_format {
namespace {

std::uint64_t checksum_of_entry(const Entry& entry) {
  const std::string texts =
      fmt::format("{}:{}:{}:{}{}:{}", entry.point, entry.campaigns, entry.settings.size(), entry.settings,
                  entry.skipped.size(), entry.skipped);
  return checksum_of(
      {reinterpret_cast<const char*>(entry.numbers.data()), entry.numbers.size() * sizeof(double)},
      checksum_of(texts));
}

Entry entry_in(const Statement& row) {
  return {static_cast<std::uint64_t>(row.whole(0)), row.text(1), row.text(2),
          static_cast<std::uint64_t>(row.whole(3)), row.reals(4)};
}

bool is_as_saved(const Entry& entry, const Statement& row) {
  return static_cast<std::uint64_t>(row.whole(5)) == checksum_of_entry(entry);
}

std::string unescaped(std::string_view line) {
  std::string text;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const bool is_escape = line[at] == '\\' && at + 1 < line.size();
    at += is_escape ? 1 : 0;
    text += is_escape && line[at] == 'n' ? '\n' : line[at];
  }
  return text;
}

// Format 1 left a formula's own line breaks among those that part the settings. But the identity lists every
// formula that was tried, so the lines are joined until they make one of those.
bool regroup(std::vector<std::string>& lines, std::size_t factor, const JournalHeader& header) {
  const std::vector<Factor>& factors = header.outline.factors;
  if (lines.size() <= factors.size() || factor == factors.size()) return lines.size() == factors.size();
  if (factors[factor].kind != ValueKind::code) return regroup(lines, factor + 1, header);
  const auto fact = header.identity.find(factors[factor].key);
  if (fact == header.identity.end()) return false;
  const std::vector<std::string> tried =
      split_at(boost::algorithm::replace_first_copy(fact->second, "varied over ", ""), ',');
  for (std::vector<std::string> joined = lines;;) {
    std::vector<std::string> rest = joined;
    const bool was_tried =
        std::ranges::count(tried, joined[factor]) + std::ranges::count(tried, '"' + joined[factor] + '"') > 0;
    if (was_tried && regroup(rest, factor + 1, header)) {
      lines = rest;
      return true;
    }
    if (joined.size() == factors.size()) return false;
    joined[factor] += '\n' + joined[factor + 1];
    joined.erase(joined.begin() + static_cast<std::ptrdiff_t>(factor) + 1);
  }
}

Value value_of(ValueKind kind, const std::string& text) {
  if (kind == ValueKind::flag) return text == "true";
  if (kind != ValueKind::whole && kind != ValueKind::real) return text;
  const std::optional<double> number = parse_number(text);
  if (!number) damaged(fmt::format("\"{}\" is not a number", text));
  return kind == ValueKind::whole ? Value(static_cast<std::int64_t>(*number)) : Value(*number);
}

// With no checksum, only the impossible can be noticed: even a rate of 0 has an upper bound above it.
bool has_blank_rate(const Point& point, const SweepOutline& outline) {
  for (std::size_t i = 0; i < point.results.estimates.size(); ++i) {
    const std::optional<Estimate>& found = point.results.estimates[i];
    if (outline.measures[i].kind == MeasureKind::rate && found && found->interval &&
        found->interval->high == 0)
      return true;
  }
  return false;
}

}  // namespace

Statement select_entries(const Database& database, int format, Table table, std::string_view condition) {
  const char* checksum = format > 1 ? "checksum" : "0";
  return database.query(
      table == Table::points
          ? fmt::format("SELECT point, settings, skipped, campaigns, estimates, {} FROM points {}", checksum,
                        condition)
          : fmt::format("SELECT point, '', '', campaigns, sums, {} FROM unfinished {}", checksum, condition));
}

bool matches_checksum(const Statement& row) { return is_as_saved(entry_in(row), row); }

Entry read_entry(const Statement& row, int format) {
  Entry entry = entry_in(row);
  if (format > 1 && !is_as_saved(entry, row))
    damaged(fmt::format("point {} does not match its checksum", entry.point));
  return entry;
}

Statement insert_entries(const Database& database, Table table) {
  return database.query(table == Table::points
                            ? "INSERT OR REPLACE INTO points VALUES "
                              "((SELECT arrival FROM points WHERE point = ?1), ?1, ?2, ?3, ?4, ?5, ?6)"
                            : "INSERT OR REPLACE INTO unfinished VALUES (?1, ?4, ?5, ?6)");
}

void write_entry(Statement& insert, const Entry& entry) {
  insert
      .with(entry.point, entry.settings, entry.skipped, entry.campaigns, entry.numbers,
            checksum_of_entry(entry))
      .step();
}

std::string write_settings(const std::vector<Value>& values) {
  std::vector<std::string> lines;
  for (const Value& value : values) {
    std::string& line = lines.emplace_back(to_text(value));
    boost::algorithm::replace_all(line, "\\", "\\\\");
    boost::algorithm::replace_all(line, "\n", "\\n");
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

Point point_of(const Entry& entry, int format, const JournalHeader& header) {
  const SweepOutline& outline = header.outline;
  Point point{entry.point, {}, {entry.campaigns, estimates_from(entry.numbers)}, entry.skipped};
  std::vector<std::string> settings = split_at(entry.settings, '\n');
  if (format > 1) {
    std::ranges::transform(settings, settings.begin(), unescaped);
  } else {
    regroup(settings, 0, header);
  }
  if (point.number >= outline.points || settings.size() != outline.factors.size() ||
      point.results.estimates.size() != (point.skipped.empty() ? outline.measures.size() : 0) ||
      (format == 1 && has_blank_rate(point, outline))) {
    damaged(fmt::format("point {} does not fit the sweep", point.number));
  }
  for (std::size_t i = 0; i < settings.size(); ++i)
    point.values.push_back(value_of(outline.factors[i].kind, settings[i]));
  return point;
}

}  // namespace wargauge::journal_format
