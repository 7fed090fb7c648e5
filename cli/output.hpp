#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "io/output_folder.hpp"

namespace wargauge::cli {

// A command's files: checked before any work, and written together after it, with their record.
class Output {
 public:
  // `options` are those that decide the results, and `names` the files to come.
  Output(const Arguments& arguments, const Rules& rules, const std::string& command, std::string options,
         const std::vector<std::string>& names);

  // Returns lines that say what was written.
  std::string write(std::vector<OutputFile> files) const;

 private:
  OutputFolder folder_;
  std::vector<OutputFile> record_;
};

}  // namespace wargauge::cli
