#pragma once

#include <functional>

namespace wargauge::cli {

// Makes Ctrl-C and its like end the program at once, with status 130.
void exit_on_interrupt();

// Lets `step` finish before any such exit, so that files are never left half written.
void without_interruption(const std::function<void()>& step);

}  // namespace wargauge::cli
