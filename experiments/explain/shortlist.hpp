// Sharing out campaigns among more rules than can be played in full. All play the first heat; those that may
// matter most go on to the next. docs/reference/methods.md has the reasoning.
#pragma once

#include <span>

#include "analysis/comparison.hpp"

namespace wargauge {

struct Heat {
  std::size_t rules = 0;
  std::uint64_t campaigns = 0;  // that each has played by its end

  bool operator==(const Heat&) const = default;
};

// Up to three, which cost about `budget` campaigns in all, and give no rule more than `most`. There is just
// one if that is enough for every rule, or they are few. They do not depend on any result.
std::vector<Heat> plan_heats(std::size_t rules, std::uint64_t most, double budget);

// What switching a rule off has done so far.
struct Suspect {
  bool is_assumed = false;
  std::vector<std::optional<Estimate>> changes;  // by measure
};

// The places of so many that go on, in order.
std::vector<std::size_t> likeliest_to_matter(std::span<const Suspect> suspects, std::size_t count);

// Its interval and p-value then hold whichever of so many heats it was that a rule went out in.
void allow_for_heats(Change& change, std::size_t heats);

}  // namespace wargauge
