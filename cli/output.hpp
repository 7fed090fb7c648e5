#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "io/output_folder.hpp"

namespace wargauge::cli {

// A command's files: checked before any work, and written together after it, with their record.
class Output {
 public:
  // `options` are those that decide the results, and `names` the files to come.
  Output(const Arguments& arguments, std::span<const Rules> variants, const std::string& command,
         const std::string& options, const std::vector<std::string>& names);

  // Throws InputError if writing it would change a file that the rules are read from.
  void check_record(const std::vector<OutputFile>& record, const Rules& rules) const;

  // Returns lines that say what was written.
  std::string write(const std::vector<OutputFile>& files) const;

  const OutputFolder& folder() const { return folder_; }
  const std::vector<OutputFile>& record() const { return record_; }

 private:
  OutputFolder folder_;
  std::vector<OutputFile> record_;
  CsvStyle style_;
};

// The title, a line about what was played, and any notes.
std::string heading(const Rules& rules, const Arguments& arguments, const std::string& line);

// Adds the record, renames them all, and returns lines that say what was written.
std::string publish(PendingFiles& files, const OutputFolder& folder, std::vector<OutputFile> record,
                    CsvStyle style);

}  // namespace wargauge::cli
