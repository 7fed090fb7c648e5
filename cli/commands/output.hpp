#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/commands/arguments.hpp"
#include "io/result_set.hpp"
#include "report/html.hpp"

namespace wargauge::cli {

// Adds to a page what only a report shows, if one is wanted.
using Illustrate = std::function<void(Page&)>;

// A command's files: checked before any work, and written together after it, with their record.
class Output {
 public:
  // `options` are those that decide the results, and `names` the files to come.
  Output(const Arguments& arguments, std::span<const Rules> variants, const std::string& command,
         const std::string& options, const std::vector<std::string>& names);

  // Throws InputError if writing it would change a file that the rules are read from.
  void check_record(const std::vector<OutputFile>& record, const Rules& rules) const;

  // Files that the `axes` name are read too, so they must stay.
  void also_reads(const std::vector<Axis>& axes);
  void also_reads(const std::filesystem::path& file) { leftovers_.needed.push_back(file); }

  // Returns lines that say what was written.
  std::string write(const std::vector<OutputFile>& files, Page page, const Illustrate& illustrate = {}) const;

  const OutputFolder& folder() const { return folder_; }
  const std::vector<OutputFile>& record() const { return record_; }
  const Leftovers& leftovers() const { return leftovers_; }

 private:
  OutputFolder folder_;
  std::vector<OutputFile> record_;
  std::vector<OutputFile> whole_rules_;
  Leftovers leftovers_;
  const Arguments& arguments_;
  std::vector<std::string> rules_in_words_;
};

// The page, and then `written`. A terminal gets one screenful, unless --all was given.
std::string as_shown(const Page& page, const Arguments& arguments, const std::string& written);

struct Destination {
  const OutputFolder& folder;
  std::vector<OutputFile> record;
  const Arguments& arguments;
  Leftovers leftovers;
  std::vector<OutputFile> whole_rules = {};  // for the report, in place of the record's
};

// Adds `more`, the record and any report, and puts them all in place of the folder's earlier results. Returns
// lines that say what was done.
std::string publish(PendingFiles& files, const std::vector<OutputFile>& more, Destination to, Page page,
                    const Illustrate& illustrate = {});

}  // namespace wargauge::cli
