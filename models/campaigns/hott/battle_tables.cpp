#include "models/campaigns/hott/battle_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/input_error.hpp"
#include "models/campaigns/hott/packing.hpp"

namespace wargauge::hott {
namespace {

// Fewer slices than usual, if the tables would grow huge.
int slice_bits_for(std::size_t matchups) {
  constexpr std::size_t kMostBytes = 32U << 20U;
  constexpr int kFewestBits = 4;
  int bits = kUsualSliceBits;
  while (bits > kFewestBits && (matchups << bits) * sizeof(Cell) > kMostBytes) --bits;
  return bits;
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
    tables_.slice_bits = slice_bits_for(gaps.size() * matchups_per_gap());
    // Every gap is tried before any is tabled, so that an impossible one is refused at once.
    std::vector<const BattlesAtGap*> by_gap;
    by_gap.reserve(gaps.size());
    for (const double gap : gaps) by_gap.push_back(&at_gap(gap));

    tables_.cells.resize(gaps.size() * matchups_per_gap() << tables_.slice_bits);
    for (const BattlesAtGap* battles : by_gap) add_matchups(*battles);
    tables_.effects = solver_.effects();
    return std::move(tables_);
  }

 private:
  std::size_t matchups_per_gap() const { return std::size_t{2} * tables_.morales * tables_.morales; }

  const BattlesAtGap& at_gap(double gap) {
    try {
      return solver_.at_gap(gap, tables_.slice_bits);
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
        const auto& solved = tables_.solved.emplace_back(
            reach_.battles.contains(pair) ? solver_.solve(battles, pair) : nullptr);
        if (solved) fill(cells, solved->layout.slices, pair);
      }
    }
  }

  // The cells of two match-ups: against a defender with land, then one without.
  void fill(Cell* cells, const std::vector<battle::Slice>& slices, battle::BreakPoints pair) const {
    const std::uint32_t break_bits =
        breaks::Attacker::pack(pair.attacker) | breaks::Defender::pack(pair.defender);
    for (const int landless : {0, 1}) {
      const auto packed = [&](int number) -> std::uint32_t {
        return number == battle::kUnsettled ? effect::kUnsettled : solver_.effects()[number][landless];
      };
      for (const battle::Slice& slice : slices) {
        *cells++ = {(slice.split & ~breaks::kMask) | break_bits, packed(slice.below) | packed(slice.above)
                                                                                           << 16U};
      }
    }
  }

  const Config& config_;
  BattleSolver solver_;
  Reach reach_;
  BattleTables tables_;
};

}  // namespace

BattleTables make_battle_tables(const Config& config, const BattleCache& cache) {
  return Builder(config, cache).build();
}

}  // namespace wargauge::hott
