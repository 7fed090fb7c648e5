#include "models/campaigns/hott/battle_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/input_error.hpp"
#include "models/campaigns/hott/packing.hpp"

namespace wargauge::hott {
namespace {

// Tables that would grow huge have fewer slices. If that comes of many gaps in skill, each of which keeps its
// own solved battles too, they have fewer still, and rough remainders.
Fineness fineness_for(std::size_t gaps, std::size_t matchups_per_gap) {
  constexpr std::size_t kMostBytes = 32U << 20U;
  constexpr int kFewestBits = 4;
  constexpr std::size_t kFewGaps = 32;
  int bits = Fineness().slice_bits;
  while (bits > kFewestBits && (gaps * matchups_per_gap << bits) * sizeof(Cell) > kMostBytes) --bits;
  if (gaps <= kFewGaps || bits == Fineness().slice_bits) return {bits};
  return {std::max(bits - 1, kFewestBits), true};
}

class Builder {
 public:
  Builder(const Config& config, const BattleCache& cache)
      : config_(config), solver_(config, cache), reach_(find_reach(config, solver_)) {
    tables_.lowest_morale = reach_.lowest_morale;
    tables_.morales = reach_.highest_morale - reach_.lowest_morale + 1;
  }

  BattleTables build() && {
    const std::vector<double> gaps = number_skill_gaps();
    const Fineness fineness = fineness_for(gaps.size(), matchups_per_gap());
    tables_.slice_bits = fineness.slice_bits;
    // Every gap is tried before any is tabled, so that an impossible one is refused at once.
    tables_.gaps.reserve(gaps.size());
    for (const double gap : gaps) tables_.gaps.push_back(at_gap(gap, fineness));
    for (const auto& battles : tables_.gaps)
      solver_.solve(*battles, {reach_.battles.begin(), reach_.battles.end()});

    tables_.effects = solver_.effects();
    packed_.reserve(tables_.effects.size() + 1);
    packed_.push_back({effect::kUnsettled, effect::kUnsettled});
    packed_.insert(packed_.end(), tables_.effects.begin(), tables_.effects.end());
    tables_.cells.resize(gaps.size() * matchups_per_gap() << tables_.slice_bits);
    tables_.solved.reserve(gaps.size() * matchups_per_gap() / 2);
    for (const auto& battles : tables_.gaps) add_matchups(*battles);
    return std::move(tables_);
  }

 private:
  std::size_t matchups_per_gap() const { return std::size_t{2} * tables_.morales * tables_.morales; }

  std::shared_ptr<const BattlesAtGap> at_gap(double gap, Fineness fineness) {
    try {
      return solver_.at_gap(gap, fineness);
    } catch (const InputError& error) {
      const auto [worst, best] = std::ranges::minmax(config_.factions, {}, &Faction::skill);
      Mistake mistake = error.mistakes().front();
      mistake.message = fmt::format("{} has skill {} and {} has {}, but {}", best.name, best.skill,
                                    worst.name, worst.skill, mistake.message);
      throw InputError(mistake);
    }
  }

  // The distinct gaps. They are rounded, so that 0.3 - 0.1 and 0.4 - 0.2 are one.
  std::vector<double> number_skill_gaps() {
    constexpr double kSteps = 1e12;
    std::vector<double> gaps;
    tables_.first_matchup.resize(std::size_t{kMaxFactions} * kMaxFactions);
    for (int attacker = 0; attacker < config_.faction_count(); ++attacker) {
      for (int defender = 0; defender < config_.faction_count(); ++defender) {
        const double gap =
            std::round((config_.factions[attacker].skill - config_.factions[defender].skill) * kSteps) /
            kSteps;
        const auto number = static_cast<std::size_t>(std::ranges::find(gaps, gap) - gaps.begin());
        if (number == gaps.size()) gaps.push_back(gap);
        tables_.first_matchup[kMaxFactions * attacker + defender] =
            static_cast<std::uint32_t>(number * matchups_per_gap());
      }
    }
    if (gaps.size() == 1) tables_.first_matchup.clear();
    return gaps;
  }

  void add_matchups(const BattlesAtGap& battles) {
    for (int attacker = reach_.lowest_morale; attacker <= reach_.highest_morale; ++attacker) {
      for (int defender = reach_.lowest_morale; defender <= reach_.highest_morale; ++defender) {
        const battle::BreakPoints pair = break_points(config_, attacker, defender);
        Cell* cells = &tables_.cells[2 * tables_.solved.size() << tables_.slice_bits];
        const bool in_reach = reach_.battles.contains(pair);
        tables_.solved.push_back(in_reach ? &battles.at(pair) : nullptr);
        if (in_reach) fill(cells, battles.at(pair).layout.slices, pair);
      }
    }
  }

  // The cells of two match-ups: against a defender with land, then one without.
  void fill(Cell* cells, const std::vector<battle::Slice>& slices, battle::BreakPoints pair) const {
    const std::uint32_t break_bits =
        breaks::Attacker::pack(pair.attacker) | breaks::Defender::pack(pair.defender);
    Cell* landless = cells + slices.size();
    for (const battle::Slice& slice : slices) {
      const std::uint32_t split = (slice.split & ~breaks::kMask) | break_bits;
      const Effect below = packed_[slice.below - battle::kUnsettled];
      const Effect above = packed_[slice.above - battle::kUnsettled];
      *cells++ = {split, below[0] | std::uint32_t{above[0]} << 16U};
      *landless++ = {split, below[1] | std::uint32_t{above[1]} << 16U};
    }
  }

  const Config& config_;
  BattleSolver solver_;
  Reach reach_;
  BattleTables tables_;
  Effects packed_;  // by class, counting from battle::kUnsettled
};

}  // namespace

BattleTables make_battle_tables(const Config& config, const BattleCache& cache) {
  return Builder(config, cache).build();
}

}  // namespace wargauge::hott
