// This process: its cores and its signals.
#pragma once

#include <filesystem>
#include <functional>

namespace wargauge::cli {

// The `cores` that this process may run on, or fewer if its container has a quota of processor time. oneTBB
// counts only the former. `groups` is where Linux shows the container's control group.
int usable_cores(int cores, const std::filesystem::path& groups = "/sys/fs/cgroup");

constexpr int kInterrupted = 130;

// Makes Ctrl-C and its like end the program at once, with that status.
void exit_on_interrupt();

// From now on Ctrl-C only sets `stop_wanted`, until it is pressed again.
void stop_gently_on_interrupt();
bool stop_wanted();

// Lets `step` finish before any such exit, so that files are never left half written.
void without_interruption(const std::function<void()>& step);

}  // namespace wargauge::cli
