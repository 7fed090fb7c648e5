#include "models/battle/model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "io/csv_reader.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge::battle {
namespace {

enum Column {
  attacker_break,
  defender_break,
  weight,
  winner,
  attacker_destroyed,
  defender_destroyed,
  attacker_general,
  defender_general,
  stronghold,
  attacker_lost,  // optional from here on
  defender_lost
};
constexpr std::array kColumns = {"attacker_break",   "defender_break",     "weight",
                                 "winner",           "attacker_destroyed", "defender_destroyed",
                                 "attacker_general", "defender_general",   "stronghold",
                                 "attacker_lost",    "defender_lost"};
constexpr std::array kWinners = {"attacker", "defender", "draw"};
constexpr std::array kGenerals = {"safe", "lost", "destroyed"};
constexpr std::array kStrongholds = {"held", "captured"};

// More than an army has, because hordes come back to be destroyed again.
constexpr int kMostPoints = 100;

int whole(CsvRow& row, Column column, int low, int high) {
  const double number = row.number(column);
  if (number == std::floor(number) && number >= low && number <= high) return static_cast<int>(number);
  throw InputError(fmt::format("{} must be a whole number from {} to {}, not {}", kColumns[column], low, high,
                               row.text(column)));
}

template <class Meaning, class Names>
Meaning named(const CsvRow& row, Column column, const Names& names) {
  const auto found = std::find(names.begin(), names.end(), folded(row.text(column)));
  if (found != names.end()) return static_cast<Meaning>(found - names.begin());
  throw InputError(fmt::format("{} must be one of {}, not \"{}\"", kColumns[column], fmt::join(names, ", "),
                               row.text(column)));
}

Losses read_losses(CsvRow& row, Column destroyed, Column lost, Column general) {
  return {static_cast<std::uint8_t>(whole(row, destroyed, 0, kMostPoints)),
          static_cast<std::uint8_t>(row.text(lost).empty() ? 0 : whole(row, lost, 0, kMostPoints)),
          named<General>(row, general, kGenerals)};
}

Outcome read_outcome(CsvRow& row) {
  constexpr double kHeaviest = 1e18;
  const Outcome outcome{named<Winner>(row, winner, kWinners),
                        read_losses(row, attacker_destroyed, attacker_lost, attacker_general),
                        read_losses(row, defender_destroyed, defender_lost, defender_general),
                        named<bool>(row, stronghold, kStrongholds), row.number(weight)};
  if (outcome.chance < 0 || outcome.chance > kHeaviest) {
    throw InputError(fmt::format("weight must be from 0 to {}, not {}", kHeaviest, row.text(weight)));
  }
  if (outcome.stronghold_captured && outcome.winner != Winner::attacker) {
    throw InputError("the stronghold is captured, so the winner must be the attacker");
  }
  return outcome;
}

class OutcomeTable final : public OutcomeModel, public std::enable_shared_from_this<OutcomeTable> {
 public:
  OutcomeTable(const InputFile& file, const std::string& encoding) : path_(file.path) {
    const CsvColumns columns{{kColumns.begin(), kColumns.begin() + attacker_lost},
                             {kColumns.begin() + attacker_lost, kColumns.end()}};
    const auto add = [this](CsvRow& row) {
      const BreakPoints breaks{whole(row, attacker_break, 1, kArmyPoints),
                               whole(row, defender_break, 1, kArmyPoints)};
      const Outcome outcome = read_outcome(row);
      if (outcome.chance > 0) outcomes_[breaks].push_back(outcome);
    };
    parse_csv(file, columns, add, encoding);
    if (outcomes_.empty())
      throw InputError(Mistake{path_.string(), "no row below the header has a weight above 0"});
    for (auto& [breaks, outcomes] : outcomes_) {
      const auto [attacker, defender, draw] = winning_chances(outcomes);
      for (Outcome& outcome : outcomes) outcome.chance /= attacker + defender + draw;
    }
  }

  Duel duel(double skill_gap) const override {
    return [table = shared_from_this(), skill_gap](BreakPoints breaks) {
      table->require({breaks});
      return with_skill(table->outcomes_.at(breaks), skill_gap);
    };
  }

  bool covers(BreakPoints breaks) const override { return outcomes_.contains(breaks); }

  void require(const std::set<BreakPoints>& pairs) const override {
    std::vector<std::string> missing;
    for (const BreakPoints breaks : pairs) {
      if (!covers(breaks)) missing.push_back(fmt::format("({},{})", breaks.attacker, breaks.defender));
    }
    if (missing.empty()) return;
    constexpr std::size_t kMostShown = 24;
    if (missing.size() > kMostShown + 1) {
      missing[kMostShown] = fmt::format("and {} more", missing.size() - kMostShown);
      missing.resize(kMostShown + 1);
    }
    throw InputError(
        Mistake{path_.string(),
                fmt::format("these rules may reach break points that have no row with a weight above 0. As "
                            "(attacker_break,defender_break): {}",
                            fmt::join(missing, " ")),
                "battle.table"});
  }

  std::string assumptions() const override {
    return fmt::format(
        "Battles come from the table in {}, taken as exact: the error bars leave out any doubt about it.",
        path_.filename().string());
  }

 private:
  std::filesystem::path path_;
  std::map<BreakPoints, Outcomes> outcomes_;
};

std::array<Value, kColumns.size()> row_of(BreakPoints breaks, const Outcome& outcome) {
  const auto name = [](const auto& names, auto meaning) {
    return std::string(names[static_cast<int>(meaning)]);
  };
  return {breaks.attacker,
          breaks.defender,
          outcome.chance,
          name(kWinners, outcome.winner),
          outcome.attacker.destroyed,
          outcome.defender.destroyed,
          name(kGenerals, outcome.attacker.general),
          name(kGenerals, outcome.defender.general),
          name(kStrongholds, outcome.stronghold_captured),
          outcome.attacker.lost,
          outcome.defender.lost};
}

}  // namespace

std::shared_ptr<const OutcomeModel> parse_outcome_table(const InputFile& file, const std::string& encoding) {
  return std::make_shared<OutcomeTable>(file, encoding);
}

Sheet outcome_sheet(Duel duel, std::vector<BreakPoints> pairs) {
  const auto rows = [duel = std::move(duel), pairs = std::move(pairs)](const Sheet::RowSink& sink) {
    constexpr double kLeastChance = 1e-9;
    for (const BreakPoints breaks : pairs) {
      for (const Outcome& outcome : duel(breaks)) {
        if (outcome.chance >= kLeastChance) sink(row_of(breaks, outcome));
      }
    }
  };
  return {"table.csv", {kColumns.begin(), kColumns.end()}, rows};
}

}  // namespace wargauge::battle
