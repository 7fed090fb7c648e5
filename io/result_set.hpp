// A folder holds the results of one command. A hidden list there names them, with their checksums, so that
// the next command can tell them from the user's own files, and from any that the user has since changed.
#pragma once

#include "io/output_folder.hpp"

namespace wargauge {

constexpr const char* kSetListName = ".wargauge-files";

struct Leftovers {
  std::vector<std::filesystem::path> needed;  // files that the command reads, which stay where they are
  std::vector<std::string> misleading;        // names that would pass for its results
  std::vector<std::string> reusable;  // names of results that people build on, so that none is removed
};

struct Cleared {
  std::vector<std::string> removed;  // the last command's, which were as it wrote them
  std::vector<std::string> moved;    // those that are reusable, and any others with a misleading name
  std::filesystem::path moved_to;
};

// Publishes `files` in place of the last command's set. Two processes that do so at once take turns.
Cleared publish_set(PendingFiles& files, const Leftovers& leftovers);

}  // namespace wargauge
