#include "cli/terminal/draw.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "cli/terminal/terminal.hpp"
#include "io/text.hpp"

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

// A line for each row, with no newline, and each column as wide as its widest cell.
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

// Too wide for the terminal, it is cut into parts, which each repeat the first `labels` columns.
std::string draw_columns(const std::vector<Cells>& rows, std::string_view indent, std::size_t labels) {
  const auto fits = [indent](const std::string& line) {
    return indent.size() + width_of(without_padding(line)) <= output_width();
  };
  // A name that would crowd out its figures goes above them.
  constexpr std::size_t kRoomForFigures = 24;
  const auto is_long = [](const Cells& row) {
    return width_of(row.front()) + kRoomForFigures > output_width();
  };
  std::vector<Cells> part = rows;
  for (Cells& row : part) {
    if (is_long(row)) row.front().clear();
  }
  std::size_t columns = rows.front().size();
  while (columns > labels + 1 && !std::ranges::all_of(aligned(part), fits)) {
    --columns;
    for (Cells& row : part) row.resize(columns);
  }
  std::string text;
  const std::vector<std::string> lines = aligned(part);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (is_long(rows[i])) text += wrap(rows[i].front(), output_width(), indent);
    text +=
        fmt::format("{}{}\n", indent, i == 0 ? bold(without_padding(lines[i])) : without_padding(lines[i]));
  }
  if (columns == rows.front().size()) return text;
  std::vector<Cells> rest = rows;
  for (Cells& row : rest) {
    row.resize(rows.front().size());
    row.erase(row.begin() + static_cast<std::ptrdiff_t>(labels),
              row.begin() + static_cast<std::ptrdiff_t>(columns));
  }
  return text + '\n' + draw_columns(rest, indent, labels);
}

// With the columns from `first` to before `end`. Each meaning goes beside its figures, or under them on a
// narrow terminal.
std::string draw_some_measures(const Table& table, std::size_t first, std::size_t end) {
  std::vector<Cells> rows;
  std::size_t longest = 0;
  for (const Cells& given : table.rows) {
    Cells& row = rows.emplace_back(Cells{rows.empty() ? table.topics.front() : "  " + given.front()});
    for (std::size_t i = 1; i < end; ++i) {
      if (i < table.labels || i >= first) row.push_back(given[i]);
    }
    longest = std::max(longest, given.back().size());
  }
  const std::vector<std::string> lines = aligned(rows);
  const bool beside = width_of(lines[0]) + longest <= output_width();
  std::string text = bold(without_padding(lines[0])) + '\n';
  for (std::size_t i = 0; i < table.topics.size(); ++i) {
    const std::string& meaning = table.rows[i + 1].back();
    if (i > 0 && table.topics[i] != table.topics[i - 1]) text += bold(table.topics[i]) + '\n';
    text += beside ? lines[i + 1] + meaning + '\n'
                   : without_padding(lines[i + 1]) + '\n' + paragraph(meaning, "      ");
  }
  return text;
}

// After the labels the columns come in pairs, of which it draws as many side by side as there is room for.
std::string draw_measures(const Table& table) {
  constexpr std::size_t kLabelsWidth = 46;
  constexpr std::size_t kPairWidth = 35;
  const std::size_t abreast =
      2 * std::max<std::size_t>(1, (std::max(output_width(), kLabelsWidth) - kLabelsWidth) / kPairWidth);
  const std::size_t end = table.rows.front().size() - 1;
  std::string text;
  for (std::size_t first = table.labels; first < end || text.empty(); first += abreast)
    text += (text.empty() ? "" : "\n") + draw_some_measures(table, first, std::min(first + abreast, end));
  return text;
}

std::string draw_stacked(const Table& table, std::string_view indent) {
  std::string text;
  for (const Cells& row : std::span(table.rows).subspan(1)) {
    text += paragraph(row.front(), indent);
    std::vector<Cells> figures;
    for (std::size_t i = 1; i < row.size(); ++i) figures.push_back({table.rows.front()[i], row[i]});
    for (const std::string& line : aligned(figures)) text += fmt::format("{}    {}\n", indent, trim(line));
  }
  return text;
}

std::vector<Cells> with_bars(const Table& table) {
  const double longest = output_width() >= kEasyToRead ? 20 : 0;
  std::vector<Cells> rows = table.rows;
  for (std::size_t i = 0; i < rows.size() && !table.shares.empty(); ++i)
    rows[i].emplace(rows[i].begin() + 1, i == 0 ? 0 : std::lround(longest * table.shares[i - 1]), '#');
  return rows;
}

// Evidence stands in from any conclusion, which is in bold at the margin.
std::string draw_answer(const Answer& answer, const std::string& indent = "") {
  const bool concludes = !answer.conclusion.empty();
  std::string text;
  if (concludes)
    text = indent.empty() ? bold(trim(paragraph(answer.conclusion))) + '\n'
                          : paragraph(answer.conclusion, indent);
  for (const std::string& evidence : answer.evidence)
    text += paragraph(evidence, concludes ? indent + "  " : indent);
  return text;
}

// With an empty line between those that have any text.
std::string spaced(std::vector<std::string> blocks) {
  std::erase(blocks, "");
  return fmt::to_string(fmt::join(blocks, "\n"));
}

std::string draw_section(const Section& section, const std::vector<Answer>& verdict) {
  const std::string indent = section.supports || section.needs_heading ? "  " : "";
  std::vector<std::string> blocks = {section.supports ? draw_answer(verdict[*section.supports]) : ""};
  for (const Table& table : section.tables) blocks.push_back(draw(table, indent));
  std::string text = section.answers.empty() ? spaced(blocks) : fmt::to_string(fmt::join(blocks, ""));
  for (const Answer& answer : section.answers) text += draw_answer(answer, indent);
  return (section.needs_heading ? bold(section.heading) + '\n' : "") + text + section.story.text() +
         section.verbatim;
}

// The answers that no section draws. Long ones stand apart.
std::string draw_verdict(const Page& page) {
  std::vector<std::string> answers;
  bool any_long = false;
  for (std::size_t i = 0; i < page.verdict.size(); ++i) {
    if (std::ranges::count(page.sections, std::optional(i), &Section::supports) > 0) continue;
    answers.push_back(draw_answer(page.verdict[i]));
    any_long = any_long || page.verdict[i].evidence.size() > 1;
  }
  return fmt::to_string(fmt::join(answers, any_long ? "\n" : ""));
}

std::string draw_heading(const Page& page, const std::vector<std::string>& overrides) {
  return (page.subject.empty() ? "" : title(page.subject, overrides)) + wrap(page.subtitle, output_width()) +
         notes(page.cautions);
}

// A command that is too long for a line is continued as a shell would have it.
std::string draw_next(const NextStep& next, const std::vector<std::string>& overrides) {
  if (next.command.empty()) return "";
  std::vector<std::string> parts = {shell_word(next.rules)};
  for (const std::string& assignment : overrides) parts.push_back("--set " + shell_word(assignment));
  if (!next.options.empty()) parts.push_back(next.options);
  std::string text = fmt::format("{}:\n", next.purpose);
  std::string line = "  wargauge " + next.command;
  for (const std::string& part : parts) {
    if (line.size() + part.size() + 3 > output_width()) text += std::exchange(line, "   ") + " \\\n";
    line += ' ' + part;
  }
  return text + line + '\n';
}

std::size_t lines_in(const std::string& text) { return std::ranges::count(text, '\n'); }

}  // namespace

std::string paragraph(std::string_view text, std::string_view indent) {
  return wrap(text, std::min(output_width(), kEasyToRead), indent);
}

std::string title(const std::string& name, const std::vector<std::string>& overrides) {
  const std::string text =
      overrides.empty() ? name : fmt::format("{} with {}", name, fmt::join(overrides, ", "));
  return bold(text.size() > output_width() ? trim(wrap(text, output_width())) : text) + '\n';
}

std::string notes(const std::vector<std::string>& texts) {
  std::string text;
  for (const std::string& note : texts) text += paragraph(fmt::format("Note: {}.", note));
  return text;
}

std::string draw(const Table& table, std::string_view indent) {
  if (table.shown == Table::Shown::with_charts) return "";
  std::string note = table.note.empty() ? "" : paragraph(table.note, indent);
  if (table.rows.size() < 2) return note;
  if (table.layout == Table::Layout::measures) return draw_measures(table) + note;
  if (table.layout == Table::Layout::stacked) return draw_stacked(table, indent) + note;
  return draw_columns(with_bars(table), indent, table.labels) + note;
}

std::string draw(const Page& page, const std::vector<std::string>& overrides) {
  const auto if_any = [](const std::string& text) { return text.empty() ? "" : paragraph(text); };
  std::vector<std::string> blocks = {draw_heading(page, overrides), if_any(page.preface), draw_verdict(page)};
  for (const Section& section : page.sections) blocks.push_back(draw_section(section, page.verdict));
  std::string& ending = blocks.emplace_back(notes(page.notes) + if_any(page.legend));
  for (const std::string& assumption : page.assumptions) ending += if_any(assumption);
  ending += draw_next(page.next, overrides);
  return spaced(blocks);
}

// Evidence is added a paragraph at a time, wherever it fits: for the gravest answers first, then for those
// that have no conclusion, and every answer's first before any second.
std::string draw_briefly(const Page& page, const std::vector<std::string>& overrides,
                         const std::string& ending, std::size_t height) {
  std::vector<Answer> shown;
  shown.reserve(page.verdict.size());
  for (const Answer& answer : page.verdict) shown.push_back({answer.conclusion});
  std::string figures = draw(page.brief);
  const auto screen = [&] {
    std::string verdict;
    for (const Answer& answer : shown) verdict += draw_answer(answer);
    return spaced({draw_heading(page, overrides), verdict, figures,
                   notes(page.notes) + draw_next(page.next, overrides) +
                       paragraph("Add --all to see everything here.") + ending});
  };
  if (lines_in(screen()) >= height) figures.clear();
  std::vector<std::size_t> order(shown.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&page](std::size_t i) {
    return std::pair(page.verdict[i].gravity, page.verdict[i].conclusion.empty());
  });
  // Evidence of a plain fault comes before the table.
  if (!order.empty() && page.verdict[order.front()].gravity > 0 &&
      !page.verdict[order.front()].evidence.empty()) {
    shown[order.front()].evidence = {page.verdict[order.front()].evidence.front()};
    if (lines_in(screen()) >= height) figures.clear();
    shown[order.front()].evidence.clear();
  }
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const std::size_t i : order) {
      std::vector<std::string>& evidence = shown[i].evidence;
      if (evidence.size() == page.verdict[i].evidence.size()) continue;
      evidence.push_back(page.verdict[i].evidence[evidence.size()]);
      if (lines_in(screen()) < height) {
        has_grown = true;
      } else {
        evidence.pop_back();
      }
    }
  }
  return screen();
}

}  // namespace wargauge::cli
