#include "experiments/explain/shortlist.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/difference.hpp"

namespace wargauge {
namespace {

// The findings name the rule that most raises a measure, so those come first.
enum class Suspicion { raises = 1, lowers = 2, assumed = 3 };

// How far it may move the measure in that way; none if it is not of that kind, or nothing is known.
std::optional<double> utmost(const Suspect& suspect, std::size_t measure, Suspicion suspicion) {
  const std::optional<Estimate>& change = suspect.changes[measure];
  if (!change || !change->interval || suspect.is_assumed != (suspicion == Suspicion::assumed))
    return std::nullopt;
  const double raised = -change->interval->low;  // what falls when a rule is off was raised by it
  const double lowered = change->interval->high;
  if (suspicion == Suspicion::assumed) return std::max(raised, lowered);
  return suspicion == Suspicion::raises ? raised : lowered;
}

std::vector<std::size_t> places_up_to(std::size_t count) {
  std::vector<std::size_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  return places;
}

}  // namespace

// Each heat has an equal share of what is left. At least a third go on, and more if there is room.
std::vector<Heat> plan_heats(std::size_t rules, std::uint64_t most, double budget) {
  constexpr int kHeats = 3;
  constexpr std::size_t kFewestRules = 4;
  if (rules <= kFewestRules || static_cast<double>(rules) * static_cast<double>(most) <= budget)
    return {{rules, most}};
  std::vector<Heat> heats;
  Heat heat{rules, 0};
  for (int to_come = kHeats; to_come > 0 && heat.campaigns < most; --to_come) {
    if (!heats.empty()) {
      const auto room =
          static_cast<std::size_t>(to_come * budget / static_cast<double>(most - heat.campaigns));
      heat.rules = std::min(heat.rules, std::max({room, heat.rules / 3, kFewestRules}));
    }
    const double groups = std::round(budget / to_come / static_cast<double>(heat.rules) / kGroups);
    const std::uint64_t more =
        std::min(most - heat.campaigns, kGroups * static_cast<std::uint64_t>(std::max(1.0, groups)));
    heat.campaigns += more;
    budget = std::max(0.0, budget - static_cast<double>(more) * static_cast<double>(heat.rules));
    heats.push_back(heat);
  }
  return heats;
}

// There is a queue for each measure and suspicion, and a rule goes by its best turn in any.
std::vector<std::size_t> likeliest_to_matter(std::span<const Suspect> suspects, std::size_t count) {
  std::vector<std::size_t> turns(suspects.size(), SIZE_MAX);
  for (std::size_t measure = 0; !suspects.empty() && measure < suspects.front().changes.size(); ++measure) {
    for (const Suspicion suspicion : {Suspicion::raises, Suspicion::lowers, Suspicion::assumed}) {
      const auto reach = [&](std::size_t place) { return utmost(suspects[place], measure, suspicion); };
      std::vector<std::size_t> queue = places_up_to(suspects.size());
      std::ranges::stable_sort(queue, std::greater(), reach);
      for (std::size_t ahead = 0; ahead < queue.size() && reach(queue[ahead]); ++ahead)
        turns[queue[ahead]] =
            std::min(turns[queue[ahead]], (ahead + 1) * static_cast<std::size_t>(suspicion));
    }
  }
  std::vector<std::size_t> chosen = places_up_to(suspects.size());
  std::ranges::stable_sort(chosen, {}, [&turns](std::size_t place) { return turns[place]; });
  chosen.resize(std::min(count, chosen.size()));
  std::ranges::sort(chosen);
  return chosen;
}

// Bonferroni's way: the figures of all the heats hold together.
void allow_for_heats(Change& change, std::size_t heats) {
  if (heats == 1 || !change.p_value) return;
  change.p_value = std::min(1.0, *change.p_value * static_cast<double>(heats));
  Estimate& found = *change.difference;
  const double reach = found.half_width() * stretch_for_all(found.groups, heats);
  const double limit =
      change.measure.kind == MeasureKind::rate ? std::max(1.0, std::abs(found.value)) : HUGE_VAL;
  found.interval->low = std::max(found.value - reach, -limit);
  found.interval->high = std::min(found.value + reach, limit);
}

}  // namespace wargauge
