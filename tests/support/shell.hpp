// The program, run as a user runs it.
#pragma once

#include "tests/support/support.hpp"

namespace wargauge::test {

// For Open MPI 4 and 5 to run three ranks on any machine, through shared memory alone. It never frees its
// memory.
constexpr const char* kMpiSettings =
    "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 "
    "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader "
    "OMPI_MCA_btl_vader_single_copy_mechanism=none ASAN_OPTIONS=detect_leaks=0";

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
