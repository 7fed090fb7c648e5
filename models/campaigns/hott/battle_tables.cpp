#include "models/campaigns/hott/battle_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/input_error.hpp"
#include "models/campaigns/hott/morale.hpp"
#include "models/campaigns/hott/packing.hpp"
#include "models/campaigns/hott/reach.hpp"

namespace wargauge::hott {
namespace {

int report_of(const Aftermath& after) {
  const int change = std::clamp(after.morale_change(), -kMaxMorale, kMaxMorale);
  return report::Morale::pack(change + kMaxMorale) |
         report::Fate::pack(static_cast<int>(after.result) + after.provinces);
}

std::uint16_t pack_effect(const Config& config, int number, bool landless) {
  return static_cast<std::uint16_t>(
      effect::of(report_of(aftermath(config, class_of(number), Role::attacker, landless)),
                 report_of(aftermath(config, class_of(number), Role::defender, landless))));
}

battle::Runs runs_of(const ClassChances& chances) {
  constexpr std::array<int, 3> kRunOfWinner = {0, 2, 1};
  battle::Runs runs;
  for (std::int16_t number = 0; number < kClasses; ++number) {
    if (chances[number] > 0) {
      runs[kRunOfWinner[static_cast<int>(class_of(number).winner)]].push_back({number, chances[number]});
    }
  }
  return runs;
}

// As many slices as pay for themselves, or fewer if the tables would grow huge.
int slice_bits_for(std::size_t matchups) {
  constexpr std::size_t kMostBytes = 32U << 20U;
  constexpr int kFewestBits = 4;
  int bits = 7;
  while (bits > kFewestBits && (matchups << bits) * sizeof(Cell) > kMostBytes) --bits;
  return bits;
}

class Builder {
 public:
  Builder(const Config& config, const battle::OutcomeModel& model)
      : config_(config), model_(model), reach_(find_reach(config, model)) {
    tables_.lowest_morale = reach_.lowest_morale;
    tables_.morales = reach_.highest_morale - reach_.lowest_morale + 1;
    for (int number = 0; number < kClasses; ++number) {
      tables_.effects.push_back({pack_effect(config, number, false), pack_effect(config, number, true)});
    }
  }

  BattleTables build() && {
    const std::vector<double> gaps = number_skill_gaps();
    // Every gap is tried before any is tabled, so that an impossible one is refused at once.
    std::vector<battle::Duel> duels;
    duels.reserve(gaps.size());
    for (const double gap : gaps) duels.push_back(duel_at(gap));

    tables_.slice_bits = slice_bits_for(gaps.size() * matchups_per_gap());
    tables_.cells.reserve(gaps.size() * matchups_per_gap() << tables_.slice_bits);
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      Layouts layouts;
      for (const auto& [pair, between_equals] : reach_.battles) {
        battle::DrawLayout layout = battle::lay_out_draws(
            runs_of(gaps[i] == 0 ? between_equals : class_chances(config_, duels[i](pair))),
            tables_.slice_bits);
        layouts[pair] = {std::move(layout.slices), static_cast<std::uint32_t>(tables_.remainders.size())};
        tables_.remainders.push_back(std::move(layout.remainder));
      }
      add_matchups(layouts);
    }
    return std::move(tables_);
  }

 private:
  struct Layout {
    std::vector<battle::Slice> slices;
    std::uint32_t remainder = 0;
  };
  using Layouts = std::map<battle::BreakPoints, Layout>;

  std::size_t matchups_per_gap() const { return std::size_t{2} * tables_.morales * tables_.morales; }

  battle::Duel duel_at(double gap) const {
    try {
      return model_.duel(gap);
    } catch (const InputError& error) {
      const auto [worst, best] = std::ranges::minmax(config_.factions, {}, &Faction::skill);
      throw InputError(fmt::format("{} has skill {} and {} has {}, but {}", best.name, best.skill, worst.name,
                                   worst.skill, error.what()));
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

  void add_matchups(const Layouts& layouts) {
    const Layout never_read{std::vector<battle::Slice>(std::size_t{1} << tables_.slice_bits)};
    for (int attacker = reach_.lowest_morale; attacker <= reach_.highest_morale; ++attacker) {
      for (int defender = reach_.lowest_morale; defender <= reach_.highest_morale; ++defender) {
        const battle::BreakPoints pair = break_points(config_, attacker, defender);
        const Layout& layout = layouts.contains(pair) ? layouts.at(pair) : never_read;
        tables_.remainder_of.push_back(layout.remainder);
        for (const bool landless : {false, true}) {
          for (const battle::Slice& slice : layout.slices) {
            tables_.cells.push_back(cell_of(slice, pair, landless));
          }
        }
      }
    }
  }

  Cell cell_of(const battle::Slice& slice, battle::BreakPoints pair, bool landless) const {
    const auto effect_of = [&](int number) -> std::uint32_t {
      return number == battle::kUnsettled ? effect::kUnsettled : tables_.effects[number][landless ? 1 : 0];
    };
    return {(slice.split & ~breaks::kMask) | breaks::Attacker::pack(pair.attacker) |
                breaks::Defender::pack(pair.defender),
            effect_of(slice.below) | effect_of(slice.above) << 16U};
  }

  const Config& config_;
  const battle::OutcomeModel& model_;
  Reach reach_;
  BattleTables tables_;
};

}  // namespace

int BattleTables::matchup(int attacker_seat, int attacker_morale, int defender_seat, int defender_morale,
                          bool landless) const {
  const int first = first_matchup.empty()
                        ? 0
                        : static_cast<int>(first_matchup[kMaxFactions * attacker_seat + defender_seat]);
  return first + 2 * ((attacker_morale - lowest_morale) * morales + defender_morale - lowest_morale) +
         (landless ? 1 : 0);
}

BattleTables make_battle_tables(const Config& config, const battle::OutcomeModel& model) {
  return Builder(config, model).build();
}

}  // namespace wargauge::hott
