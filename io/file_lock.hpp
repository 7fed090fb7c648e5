#pragma once

#include <filesystem>
#include <string>

namespace wargauge {

// Keeps other processes that ask for the same lock out. The system lets go of it however this one ends.
class FileLock {
 public:
  // Makes the file if need be. Throws InputError, saying who is using `what`, if the lock is taken.
  FileLock(const std::filesystem::path& path, const std::string& what);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int file_;
};

}  // namespace wargauge
