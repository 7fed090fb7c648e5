// What the workbench asks and is told. web/src/workbench/api.ts is the other side of it.
#pragma once

#include <map>

#include "experiments/sweep/messages.hpp"
#include "io/csv_writer.hpp"
#include "io/input_error.hpp"
#include "report/page.hpp"
#include "sim/system.hpp"

namespace wargauge::workbench {

using Settings = std::map<std::string, std::string>;  // as typed
using Files = std::map<std::string, std::string>;     // bytes, by name

struct Variant {
  std::string name;  // one that is offered, one of `files`, or that of the file whose text this is
  std::optional<std::string> text;
  Settings settings;
  std::string edition;  // of its files, when it was pinned or shown
  Files files;          // that were opened
  std::string label;    // what a comparison calls it
};

struct Request {
  std::string question;  // one of `questions()`
  Variant rules;
  std::optional<Variant> baseline;
  std::string key;
  std::string measure;
  std::string file;
  std::uint64_t campaign = 0;
  std::uint64_t campaigns = 0;
  std::vector<std::string> vary;
  std::vector<std::string> goals;
  std::vector<Variant> variants;
  bool decimal_commas = false;  // in CSV files
  std::uint64_t sample = 0;     // a sweep's points; or 0 for every combination
  std::uint64_t from = 0;       // how many of them have been played
  std::uint64_t each = 0;       // how many more to play, for each thread or worker
  std::vector<Report> played;
  std::string assumptions;    // as its plan gave them
  bool is_unhurried = false;  // the user has chosen to wait past the usual time limit
  std::string player;         // a name or a seat
  bool is_quick = false;      // a search is to have a tenth of its usual campaigns
  std::string standings;      // a table, as it was pasted
  std::optional<std::uint64_t> rounds_played;
};

// Throws InputError.
Request read_request(const std::string& question, const std::string& json);

struct Control {
  const Parameter* parameter;
  std::string key;
  Value value;
  Value original;  // before any of the workbench's settings
  std::optional<Span> slider;
  std::string inactive;                   // why, if it is
  std::optional<Span> worth_trying = {};  // the slider's span, in steps that need not reach the original
};

// What a page calls it, in words; and as much of its doc as that leaves to say.
std::pair<std::string, std::string> label_of(const Parameter& parameter);

struct Reading {
  std::string key;
  std::string sentence;
  bool is_rate = false;
  std::optional<double> value;
};

// What a sweep of some rules starts from. They may be a study, and so say for themselves.
struct UsualSweep {
  std::vector<std::string> vary;  // as KEY=SPAN
  std::uint64_t sample = 0;
  std::uint64_t campaigns = 0;  // or 0, for a study that asks for a precision
};

struct Plan {
  std::uint64_t points = 0;
  std::string signature;  // points may be kept only while this stays the same
  std::string assumptions;
};

// A reply is any number of these, each a line of JSON with only the parts that it has.
struct Message {
  std::optional<Page> page;
  std::optional<double> share;  // of the work that is done
  std::optional<std::uint64_t> campaigns;
  std::optional<std::uint64_t> campaign;
  std::vector<Reading> measures;
  std::vector<Control> parameters;
  std::vector<Mistake> mistakes;                             // one with a key is shown beside that control
  std::vector<std::pair<std::string, std::string>> offered;  // names and descriptions
  Settings edit;
  std::optional<OutputFile> file;
  std::string edition;            // of the baseline's files
  std::vector<OutputFile> files;  // that go with the page
  std::optional<Variant> rules;   // with the files that they need, and no others
  std::optional<UsualSweep> usual_sweep;
  std::optional<Plan> plan;
  std::vector<Report> played;
  std::vector<Mistake> places;      // the same mistakes one by one, with their files, lines and keys
  std::vector<std::string> served;  // those of the offers that the user named
  std::string system;               // of the parameters
  std::vector<Glossary::Word> words;
};

std::string write_message(const Message& message);

}  // namespace wargauge::workbench
