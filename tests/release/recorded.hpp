#pragma once

#include "tests/support/support.hpp"

namespace wargauge::test {

constexpr const char* kReleased = WARGAUGE_SOURCE "/tests/release/1.0.0";

// Each CSV file recorded under `name` must be in `folder`, with its columns first and its rows in their
// order.
void check_as_recorded(const std::string& name, const std::filesystem::path& folder);

}  // namespace wargauge::test
