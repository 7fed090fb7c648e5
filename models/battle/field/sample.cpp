#include "models/battle/field/sample.hpp"

#include <algorithm>
#include <unordered_map>

namespace wargauge::field {
namespace {

// With fewer, a campaign would too often fight the very same battle twice.
constexpr std::size_t kFewestPerTable = 32;

// Battles are played a few thousand at a time, and then their endings are numbered in order.
constexpr std::size_t kBatch = 8192;

struct Stop {
  std::uint32_t bound = 0;
  battle::Outcome outcome;
};

std::uint32_t key_of(const battle::Outcome& outcome) {
  auto key = static_cast<std::uint32_t>(outcome.winner) * 2 + (outcome.stronghold_captured ? 1 : 0);
  for (const battle::Losses& losses : {outcome.attacker, outcome.defender})
    key = ((key * 32 + losses.destroyed) * 32 + losses.lost) * 4 + static_cast<std::uint32_t>(losses.general);
  return key;
}

// When a side would be beaten, at each break point from 1. If never, that is just after the battle's end.
void find_stops(const Course& course, Side side, std::span<Stop> stops) {
  std::uint32_t bound = 0;
  int break_point = 0;
  for (Stop& stop : stops) {
    ++break_point;
    while (bound < course.size() && !course[bound].is_beaten(side, break_point)) ++bound;
    stop = {bound, bound < course.size() ? course[bound].outcome(side) : course.back().outcome(std::nullopt)};
  }
}

}  // namespace

Setup setup_for(const Facts& facts, const MatchUp& match_up, const Luck& luck) {
  DiceStream dice = dice_for(luck, Purpose::armies);
  const auto army = [&](const std::optional<Army>& given) {
    const int drawn = pick(dice, static_cast<int>(facts.armies.size()));
    return given ? &*given : &facts.armies[drawn];
  };
  return {army(match_up.attacker), army(match_up.defender), &facts.battlefields[match_up.battlefield],
          pick(dice, 2) == 0 ? kNorth : -kNorth, match_up.attacker_once_owned_town};
}

Sample::Sample(const Rulebook& rules, const std::vector<MatchUp>& match_ups, std::size_t battles,
               int highest_break, const Sampling& sampling)
    : match_ups_(static_cast<std::uint32_t>(match_ups.size())),
      per_table_(static_cast<std::uint32_t>(
          std::max(kFewestPerTable, (battles - 1) / (match_ups.size() * kSets) + 1))),
      highest_break_(highest_break) {
  const auto breaks = static_cast<std::size_t>(highest_break);
  stops_.reserve(2 * breaks * size());
  std::unordered_map<std::uint32_t, std::uint32_t> numbers;  // of endings, by key
  std::vector<Stop> batch;
  for (std::size_t first = 0; first < size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, size() - first);
    batch.resize(2 * breaks * count);
    sampling.for_each(count, [&](std::size_t i) {
      const Luck luck{sampling.seed, first + i};
      const Setup setup = setup_for(rules, match_ups[match_up_of(first + i, match_ups.size())], luck);
      const Course course = play_battle(rules, setup, {highest_break, highest_break}, luck);
      for (const Side side : {kAttacker, kDefender})
        find_stops(course, side, std::span(batch).subspan((2 * i + side) * breaks, breaks));
    });
    for (const Stop& stop : batch) {
      const auto [known, is_new] = numbers.try_emplace(key_of(stop.outcome), endings_.size());
      if (is_new) endings_.push_back(stop.outcome);
      stops_.push_back(stop.bound << kEndingBits | known->second);
    }
  }
}

battle::Outcomes Sample::outcomes(battle::BreakPoints breaks, std::optional<std::size_t> match_up) const {
  std::vector<std::uint32_t> counts(endings_.size());
  const std::uint32_t stride = (match_up ? match_ups_ : 1) * kSets;
  for (auto first = static_cast<std::uint32_t>(match_up.value_or(0) * kSets); first < size();
       first += stride) {
    for (std::uint32_t set = 0; set < kSets; ++set) ++counts[ending(first + set, breaks)];
  }
  const double battles = match_up ? per_table_ * kSets : size();
  battle::Outcomes outcomes;
  for (std::size_t number = 0; number < counts.size(); ++number) {
    if (counts[number] > 0) outcomes.emplace_back(endings_[number]).chance = counts[number] / battles;
  }
  return outcomes;
}

}  // namespace wargauge::field
