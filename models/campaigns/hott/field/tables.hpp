// What campaigns look up under the field model.
#pragma once

#include <set>

#include "models/battle/field/sample.hpp"
#include "models/campaigns/hott/battle_cache.hpp"
#include "models/campaigns/hott/config.hpp"
#include "sim/system.hpp"

namespace wargauge::hott {

struct Muster {
  // Throws InputError for an army or a terrain that the facts do not allow.
  Muster(const Config& config, const field::Facts& facts);

  // A kind of province is a place in `battlefields`.
  std::uint32_t match_up(int attacker, int defender, int kind) const {
    return numbers[(kind * kMaxFactions + attacker) * kMaxFactions + defender];
  }
  int kinds() const { return static_cast<int>(battlefields.size()); }

  std::vector<std::optional<field::Army>> armies;  // by seat; none for any army
  std::vector<int> battlefields;                   // first `battle.terrain`, where the landless fight
  std::vector<std::vector<int>> holdings;          // provinces at the start, by seat and then kind
  std::vector<field::MatchUp> match_ups;           // each different one
  std::vector<std::uint32_t> numbers;              // of match-ups
};

// Adds each army or terrain that is unknown or illegal, whichever battle model is in use.
void check_muster(std::vector<Conflict>& conflicts, const Config& config);

// Samples of battles, shared by the variants that agree on the armies, the ground and the rules of battle.
class FieldLibrary {
 public:
  explicit FieldLibrary(Sampling sampling) : sampling_(std::move(sampling)) {}

  std::shared_ptr<const field::Facts> facts(const Config& config);
  std::shared_ptr<const field::Sample> sample(const Config& config, const Muster& muster);

  // What the players believe of the match-ups. It is a sample of its own, the same under every seed: chosen
  // by the battles that are then fought, a match-up would look better than it is.
  std::shared_ptr<const field::Sample> experience(const Config& config, const Muster& muster);

 private:
  using Key = std::tuple<field::Config, std::vector<field::MatchUp>, int, std::uint64_t>;

  std::shared_ptr<const field::Sample> play(const Config& config, const Muster& muster, int battles,
                                            std::uint64_t seed);

  Sampling sampling_;
  Memo<std::string, field::Facts> facts_;
  Memo<Key, field::Sample> samples_;
};

// Names the model, and says what it rests on.
std::string field_assumptions(std::uint32_t battles);

struct FieldTables {
  FieldTables(const Config& config, FieldLibrary& library);

  static int pair_of(int attacker, int defender) { return attacker * kMaxFactions + defender; }

  // As the players judge it, on a scale of 2^32, over all the kinds of province.
  std::uint64_t winning_chance(int attacker, int defender, battle::BreakPoints pair) const;

  std::shared_ptr<const field::Facts> facts;
  Muster muster;
  std::shared_ptr<const field::Sample> sample;
  std::array<std::array<battle::BreakPoints, kMaxMorale + 1>, kMaxMorale + 1>
      breaks{};     // by the two morale values
  Effects effects;  // by ending

  // By pair of seats. A win for the less skilled stands if a draw is at most `stands`; or it is fought again.
  struct Upset {
    battle::Winner winner = battle::Winner::draw;
    std::uint32_t stands = ~0U;
  };
  std::vector<Upset> upsets;  // empty if skills are equal

  std::vector<std::vector<int>>
      preferences;  // by pair of seats: kinds of province, the attacker's best first

 private:
  using Chances = std::array<double, 3>;

  void weigh_skills(const Config& config);
  void gain_experience(const Config& config, const field::Sample& experience);
  double chance_on(int kind, int attacker, int defender, battle::BreakPoints pair) const;

  std::vector<double> skills_;
  std::map<battle::BreakPoints, std::vector<Chances>> believed_;  // by match-up
};

// Answers `battle` for the field model. The odds are given for each pair of the `listed` break points.
BattleReport report_field(const Config& config, const std::set<int>& listed, const BattleQuery& query);

}  // namespace wargauge::hott
