// The program, run as a user runs it.
#pragma once

#include "tests/support/support.hpp"

namespace wargauge::test {

struct Ending {
  int status;
  std::string out;
  std::string err;
};

// Runs shell commands in the scratch folder, with $W as the program and $SOURCE as the checkout.
Ending shell(const Scratch& scratch, const std::string& commands);

// Returns what they print. The test fails if any of them does, or complains.
std::string succeed(const Scratch& scratch, const std::string& commands);

// Each file's name, followed by its text.
Strings contents(const Scratch& scratch, const std::string& folder);

// With single spaces for all blanks and line breaks.
std::string unwrapped(const std::string& text);

}  // namespace wargauge::test
