#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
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

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Moves those of the files that exist to a new folder among them, `why`-1 or the next number, and returns it.
std::filesystem::path move_aside(const std::filesystem::path& folder, const std::vector<std::string>& names,
                                 const std::string& why);

// A hidden name in a folder, which is made if need be. Any file of that name goes when this does; or, if the
// process is killed, when results are next written there.
class TemporaryFile {
 public:
  TemporaryFile(const std::filesystem::path& folder, const std::string& name);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Files written under temporary names, and renamed only once all are complete. If a write fails, earlier
// files stay as they were.
class PendingFiles {
 public:
  // Makes the folder, and clears away the temporary files of a process that was killed.
  explicit PendingFiles(const OutputFolder& folder);
  PendingFiles(const PendingFiles&) = delete;
  PendingFiles& operator=(const PendingFiles&) = delete;
  ~PendingFiles();

  // Begins the file, or adds to it.
  void append(const std::string& name, std::string_view text);

  void publish();

  const std::vector<std::string>& names() const { return names_; }
  const std::map<std::string, std::uint32_t>& checksums() const { return checksums_; }
  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
  std::vector<std::string> names_;
  std::map<std::string, std::uint32_t> checksums_;
};

}  // namespace wargauge
