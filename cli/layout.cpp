#include "cli/layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/terminal.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"

namespace wargauge::cli {
namespace {

constexpr std::size_t kEasyToRead = 100;

std::string without_padding(const std::string& line) {
  return line.substr(0, line.find_last_not_of(' ') + 1);
}

// In a terminal's columns, which fmt counts when it pads.
std::size_t width_of(const std::string& text) {
  const std::size_t wider = text.size() + 1;
  const std::size_t padding = fmt::formatted_size("{:{}}", text, wider) - text.size();
  return wider - padding;
}

// A formula may have line breaks and tabs.
std::vector<Cells> each_in_a_line(std::vector<Cells> rows) {
  for (Cells& row : rows) {
    for (std::string& cell : row) cell = replace_control_characters(cell, ' ');
  }
  return rows;
}

}  // namespace

std::string paragraph(std::string_view text, std::string_view indent) {
  return wrap(text, std::min(output_width(), kEasyToRead), indent);
}

std::string paragraphs(const std::vector<std::string>& texts) {
  std::string all;
  for (const std::string& text : texts) all += paragraph(text);
  return all;
}

std::string title(const std::string& name, const std::vector<std::string>& overrides) {
  return bold(overrides.empty() ? name : fmt::format("{} with {}", name, fmt::join(overrides, ", "))) + '\n';
}

std::string rules_in_words(const Rules& rules) {
  constexpr std::size_t kMostShown = 12;
  constexpr std::size_t kLongest = 60;
  std::vector<std::string> changes;
  for (const auto& [key, setting] : rules.settings) {
    const Parameter& parameter = *rules.schema->find(key);
    if (setting.value == parameter.default_value || parameter.is_fixed) continue;
    const bool is_brief = parameter.kind != ValueKind::path && to_text(setting.value).size() <= kLongest;
    changes.push_back(is_brief ? fmt::format("{} = {}", key, to_toml(setting.value)) : "its own " + key);
  }
  return fmt::format("{}: {}{}It has {}.", rules.name, rules.description,
                     rules.description.empty() ? "" : " ",
                     changes.empty() ? "the usual settings" : listed_up_to(kMostShown, changes));
}

std::string played_in_words(const Shape& shape, std::uint64_t campaigns, std::uint64_t seed,
                            std::string_view of_what) {
  return fmt::format("{}; {}{}, seed {}.", shape.setting,
                     count_of(static_cast<std::int64_t>(campaigns), "campaign"), of_what, seed);
}

std::string notes(const std::vector<std::string>& texts) {
  std::string text;
  for (const std::string& note : texts) text += paragraph(fmt::format("Note: {}.", note));
  return text;
}

std::string write_answer(const Answer& answer) {
  std::string text = bold(trim(paragraph(answer.conclusion))) + '\n';
  for (const std::string& evidence : answer.evidence) text += paragraph(evidence, "  ");
  return text;
}

std::vector<std::string> aligned(const std::vector<Cells>& rows) {
  const std::vector<Cells> plain = each_in_a_line(rows);
  const std::size_t gap = output_width() < kEasyToRead ? 2 : 3;
  std::vector<std::size_t> widths;
  for (const Cells& row : plain) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]) + gap);
  }
  std::vector<std::string> lines;
  for (const Cells& row : plain) {
    std::string& line = lines.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:{}}", row[i], widths[i]);
  }
  return lines;
}

std::string table(const std::vector<Cells>& rows, std::string_view indent, std::size_t labels) {
  const auto fits = [indent](const std::string& line) {
    return indent.size() + width_of(without_padding(line)) <= output_width();
  };
  std::vector<Cells> part = rows;
  std::size_t columns = rows.front().size();
  while (columns > labels + 1 && !std::ranges::all_of(aligned(part), fits)) {
    --columns;
    for (Cells& row : part) row.resize(columns);
  }
  std::string text;
  for (const std::string& line : aligned(part)) {
    text += fmt::format("{}{}\n", indent, text.empty() ? bold(without_padding(line)) : without_padding(line));
  }
  if (columns == rows.front().size()) return text;
  std::vector<Cells> rest = rows;
  for (Cells& row : rest) {
    row.resize(rows.front().size());
    row.erase(row.begin() + static_cast<std::ptrdiff_t>(labels),
              row.begin() + static_cast<std::ptrdiff_t>(columns));
  }
  return text + '\n' + table(rest, indent, labels);
}

// Each measure's sentence goes beside its figures, or under them on a narrow terminal.
std::string measure_table(const std::vector<Measure>& measures, const Cells& columns,
                          const std::vector<Cells>& figures) {
  std::vector<Cells> rows = {columns};
  rows.insert(rows.end(), figures.begin(), figures.end());
  rows[0].insert(rows[0].begin(), measures.front().topic);
  std::size_t longest = 0;
  for (std::size_t i = 0; i < measures.size(); ++i) {
    rows[i + 1].insert(rows[i + 1].begin(), "  " + measures[i].key);
    longest = std::max(longest, measures[i].sentence.size());
  }
  const std::vector<std::string> lines = aligned(rows);
  const bool beside = width_of(lines[0]) + longest <= output_width();
  std::string text = bold(without_padding(lines[0])) + '\n';
  for (std::size_t i = 0; i < measures.size(); ++i) {
    if (i > 0 && measures[i].topic != measures[i - 1].topic) text += bold(measures[i].topic) + '\n';
    text += beside ? lines[i + 1] + measures[i].sentence + '\n'
                   : without_padding(lines[i + 1]) + '\n' + paragraph(measures[i].sentence, "      ");
  }
  return text;
}

}  // namespace wargauge::cli
