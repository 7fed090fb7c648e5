// The files that come with a request. A page is not told of folders, so they are known by their names alone.
#pragma once

#include "io/file_source.hpp"
#include "workbench/protocol.hpp"

namespace wargauge::workbench {

// A path stands for the file of that name, in any letter case. Failing that it may be one that `served`
// gives, which is null for any other.
FileSource opened_source(Files given, FileSource served);

// Those that can be played: the rule files and scripts that are not maps, and that no other one names as its
// script or the like. Any that another extends comes later, and last any that does not say what it extends.
std::vector<std::string> rule_files_among(const Files& files);

}  // namespace wargauge::workbench
