// What a result looks like. All words and figures are settled here; the terminal and web/ only draw them.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <array>
#include <optional>

#include "io/output_folder.hpp"
#include "report/verdict.hpp"
#include "sim/parameter.hpp"
#include "sim/story.hpp"

namespace wargauge {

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
  std::string scale;          // those of a section that name the same one are drawn to it
  std::optional<Mark> level;  // of curves: the present figure, if its x has no place on the axis
};

using Cells = std::vector<std::string>;

struct Table {
  // How a terminal lays it out.
  enum class Layout {
    columns,
    measures,  // under `topics`, with the last column as their meanings; one with no heading joins the one
               // before
    stacked,   // its rows are named by whole sentences
  };
  enum class Shown { always, without_charts, with_charts };

  std::vector<Cells> rows;  // the first is the heading; with no others, it is left out
  Shown shown = Shown::always;
  Layout layout = Layout::columns;
  std::size_t labels = 1;      // the columns to repeat, if it must be cut into parts
  Cells topics;                // this and the next have one for each row below the heading
  std::vector<double> shares;  // to draw as bars
  std::string note;
};

// The players and rounds that make a campaign show what was asked for.
struct Spotlight {
  struct Spell {
    int seat = 0;
    int first = 1;  // rounds, from 1
    int last = 1;
  };

  std::vector<Spell> spells;
  std::string text;
};

// What a browser needs, beside a story, to draw it.
struct StoryGuide {
  std::vector<std::string> players;
  std::string round;      // the word for one
  std::string title;      // of the chart of holdings
  std::string ownership;  // as a Shape has it
  Spotlight spotlight;
  std::size_t told = 0;   // the frames that have all their lines
  int rounds_played = 0;  // before its first
};

// Figures on the map of a section's story. One with no shades is left out.
struct ShadedMap {
  struct Shade {
    int territory = 0;
    double value = 0;
    std::string label;  // written on it
    std::string text;   // as in a Mark
    bool faint = false;
    int group = Story::kNone;  // territories of one group are outlined together
  };

  std::string title;
  std::string caption;
  std::string unit;
  std::vector<Shade> shades;
  Mark::Band range = {};                 // of the values that the colours cover
  std::array<std::string, 2> ends = {};  // its words, for the key
  bool diverges = false;                 // its middle is neutral
};

struct Section {
  std::string heading;
  std::vector<Answer> answers;
  std::vector<Chart> charts;
  std::vector<Table> tables;
  Story story;
  std::vector<OutputFile> files;
  std::string verbatim;
  std::string caption;  // how to read it, on a page too long for the legend to serve

  // A terminal draws it under the verdict's answer with this number, or under its heading, or bare.
  std::optional<std::size_t> supports;
  bool needs_heading = false;

  // For a browser.
  std::optional<StoryGuide> guide = {};
  std::vector<ShadedMap> maps = {};
  bool is_awaited = false;  // a later page will fill it, and until then an earlier one's may stand
};

// The one command that is most worth trying next.
struct NextStep {
  std::string purpose;  // "To find the rule behind it"
  std::string command;  // "explain"
  std::string rules;    // as the user named them
  std::string options;
};

struct Page {
  std::string subject;  // what was examined
  std::string title;    // if it is more than that
  std::string subtitle;
  std::vector<std::string> cautions;  // about what was given; this and `notes` have no full stops
  std::string preface;
  std::vector<Answer> verdict;
  std::vector<Section> sections;
  std::vector<std::string> notes;  // about what was found
  std::string legend;              // for a terminal, in place of the captions
  std::vector<std::string> assumptions;
  std::vector<std::string> rules;  // for a report's ending

  // For a terminal, where these and the verdict may stand for the whole page.
  Table brief;
  NextStep next;
};

// For web/src/page.ts. With `story_texts`, each story also comes whole, as text.
nlohmann::json page_json(const Page& page, bool story_texts = false);

}  // namespace wargauge
