#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "analysis/estimate.hpp"
#include "models/registry.hpp"
#include "sim/batch.hpp"

namespace wargauge::test {

using Catch::Matchers::WithinAbs;
using Strings = std::vector<std::string>;

// A folder that lasts as long as the test.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(const std::string& name = "") const { return (folder_ / name).string(); }
  std::string write(const std::string& name, const std::string& text) const;  // returns the path
  std::string read(const std::string& name) const;
  Strings list(const std::string& name = "") const;

 private:
  std::filesystem::path folder_;
};

std::string read_source(const std::string& path);
Strings split(const std::string& text, char separator);

// The message of the InputError that `action` throws; the test fails if it throws none.
std::string refusal(const std::function<void()>& action);

void check_says(const std::string& text, const Strings& parts);

// Within `errors` standard errors of an exact answer.
void check_near(const std::optional<Estimate>& found, double exact, double errors = 4.5);

// Runs `action` under each cap on the instruction set.
void on_every_instruction_set(const std::function<void()>& action);

// Calls of operator new by this thread so far.
std::size_t allocations();

const Registry& registry();
Rules hott_rules(const std::string& settings = "");  // "players=4 years=1"
std::unique_ptr<const Campaign> prepare(const Rules& rules);
Tally play(const Campaign& campaign, std::uint64_t campaigns, std::uint64_t seed = 1, int threads = 1);

// How many campaigns to play: those on a map cost a thousand times more.
std::uint64_t sample_for(const CampaignSystem& system, std::uint64_t if_quick, std::uint64_t if_slow);

int measure_index(const Shape& shape, const std::string& key);

// The measures of a built-in, under settings such as "players=4 years=1".
class Measured {
 public:
  Measured(const std::string& name, const std::string& settings, std::uint64_t campaigns);

  std::optional<Estimate> estimate_of(const std::string& key) const;
  double operator[](const std::string& key) const;

 private:
  std::unique_ptr<const Campaign> campaign_;
  Tally tally_;
};

// A table for all break points, with draws, AP lost but not destroyed, and odds that depend on both.
std::string varied_table();

}  // namespace wargauge::test
