#pragma once

#include <filesystem>

namespace wargauge::cli {

// The `cores` that this process may run on, or fewer if its container has a quota of processor time. oneTBB
// counts only the former. `groups` is where Linux shows the container's control group.
int usable_cores(int cores, const std::filesystem::path& groups = "/sys/fs/cgroup");

}  // namespace wargauge::cli
