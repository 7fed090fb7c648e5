// What a report or the workbench shows. All words and figures are settled here; web/src/page.ts only draws
// them.
#pragma once

#include <array>
#include <optional>

#include "analysis/answer.hpp"
#include "io/output_folder.hpp"
#include "sim/parameter.hpp"

namespace wargauge::cli {

struct Mark {
  using Band = std::array<double, 2>;

  std::string series;
  Value x;
  double value = 0;
  std::string text;  // the value as it should be read, with its error
  std::optional<Band> range;
  std::optional<Band> core;  // the inner band of a fan
  std::optional<Value> row;  // of a heat map
  std::string label;         // written in a cell; for a bar, what its name means
  bool faint = false;        // it may be luck, or too small to matter
};

// One with no marks is left out.
struct Chart {
  enum class Kind { fan, curves, bars, intervals, heat };

  Kind kind = Kind::curves;
  std::string title;
  std::string caption;
  std::string x;         // this and the next two name the axes
  std::string unit;      // of the values: "points" for a difference of rates
  bool percent = false;  // they are shown times 100
  std::string rows;
  std::optional<Value> marker;  // an x to point out
  std::vector<Mark> marks;
};

struct Table {
  std::string title;
  std::vector<std::vector<std::string>> rows;  // the first is the heading
};

struct Section {
  std::string heading;
  std::vector<Answer> answers;
  std::vector<Chart> charts;
  std::vector<Table> tables;
  std::string story;  // a diary, to be stepped through
  std::vector<OutputFile> files;
  std::string verbatim;
};

struct Page {
  std::string title;
  std::string subtitle;
  std::vector<Answer> verdict;
  std::vector<std::string> notes;
  std::vector<Section> sections;
  std::vector<std::string> assumptions;  // this and the next are for a report's ending
  std::vector<std::string> rules;
};

std::string page_json(const Page& page);

}  // namespace wargauge::cli
