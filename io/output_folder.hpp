#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wargauge {

struct OutputFile {
  std::string name;
  std::string text;
};

// A folder that receives a set of result files whole, or not at all.
class OutputFolder {
 public:
  // Proves that the folder can be made and written, leaving no trace. Throws InputError if not.
  explicit OutputFolder(std::filesystem::path path);

  // Throws InputError unless a file called `name` can be put here without replacing one of `inputs`.
  void check_target(const std::string& name, const std::vector<std::filesystem::path>& inputs) const;

  // Whether the folder already has just this file.
  bool holds(const OutputFile& file) const;

  // Writes every file under a temporary name, and only then renames them all. If a write fails, earlier
  // files stay as they were.
  void write(const std::vector<OutputFile>& files) const;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path temporary(const std::string& name) const;

  std::filesystem::path path_;
};

}  // namespace wargauge
