// Files that travel inside a rule file, as [[file]] tables, and are read as if they lay beside it.
#pragma once

#include <map>

#include "experiments/rule_files.hpp"

namespace wargauge {

bool is_of_carried_file(const TomlEntry& entry);

// `others`, with the files that these carry. One that hides another, with other contents, has a hint that
// says so.
FileSource with_carried_files(const std::vector<RuleFile>& files, FileSource others, Mistakes& mistakes);

// Which of the files that some rules name are written into their rule file. The others keep their paths.
enum class Carry { as_before, all };

// Gathers those files while a rule file is written.
class FileCarrier {
 public:
  explicit FileCarrier(Carry carry) : carry_(carry) {}

  // What to write for a value of that parameter.
  std::string take(const Rules& rules, const Parameter& parameter, const std::string& path);
  // The same for all their settings. With Carry::all, a script becomes their code.
  Rules take(Rules rules);

  // Under that name; or under one like it, which is returned, if another file has it.
  std::string add(const std::filesystem::path& name, const InputFile& file);

  // To end the rule file. One that is too large, or was not read, has a note in place of its table.
  std::string text() const;

 private:
  Carry carry_;
  std::map<std::string, std::optional<std::string>> files_;  // contents, by name
};

}  // namespace wargauge
