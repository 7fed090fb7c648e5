// A block of campaigns in play. season_lanes.hpp lists the phases that move it on.
#pragma once

#include <array>
#include <vector>

#include "models/campaigns/hott/field/provinces.hpp"
#include "models/campaigns/hott/packing.hpp"
#include "models/campaigns/hott/skill_shifts.hpp"
#include "models/campaigns/hott/tables.hpp"
#include "sim/dice.hpp"
#include "sim/first_battle.hpp"
#include "sim/history.hpp"
#include "sim/scores.hpp"

namespace wargauge::hott {

constexpr int kMaxBattles = kMaxFactions / 2;

// Purposes of dice; the later ones have the battle's number added. `kDetail` adds the exact casualties to a
// diary, and has no effect on play. The last two are the field model's.
enum Purpose : std::uint32_t {
  kSeason,
  kTargets,
  kDetail,
  kField = kDetail + kMaxBattles,
  kRematch = kField + kMaxBattles
};

// This system's own measures.
enum OwnMeasure { one_defeat_brittle_rate = core::kCount, low_break_rate, mean_break_point, kMeasures };

// One draw settles a run of places in the line-up, by picking one of their possible orders.
struct Shuffle {
  int first_place = 0;
  int end_place = 0;
  int orders = 1;
};

std::vector<Shuffle> plan_shuffles(int factions);

// A season's dice come in quads: one slot for the deal, then three for battles. Six players need one quad.
class SeasonDice {
 public:
  void roll(DiceAddress address, int shuffles, int battles, int targets) {
    address.purpose = kSeason;
    for (int quad = 0; quad < shuffles || 3 * quad < battles; ++quad) {
      roll_block(address, quad, season_[quad]);
    }
    address.purpose = kTargets;
    for (int quad = 0; 4 * quad < targets; ++quad) roll_block(address, quad, targets_[quad]);
  }

  const WordRow& for_shuffle(int shuffle) const { return season_[shuffle][0]; }
  const WordRow& for_battle(int battle) const { return season_[battle / 3][1 + battle % 3]; }
  WordRow& for_battle(int battle) { return season_[battle / 3][1 + battle % 3]; }
  const WordRow& for_target(int attacker) const { return targets_[attacker / 4][attacker % 4]; }

 private:
  std::array<QuadRows, 5> season_{};
  std::array<QuadRows, kMaxBattles / 4> targets_{};
};

using FactionRows = std::array<Row, kMaxFactions>;

// What the field model adds to a season.
struct FieldRows {
  Provinces provinces;
  std::array<WordRow, kMaxBattles> battles{};  // their numbers in the sample
};

// Each seat's Choices, campaign by campaign.
struct ChoiceRows {
  void set(int seat, int lane, const Choices& chosen) {
    targeting[seat][lane] = static_cast<std::int16_t>(chosen.targeting);
    ties[seat][lane] = static_cast<std::int16_t>(chosen.ties);
    province[seat][lane] = chosen.province;
  }

  FactionRows targeting{};
  FactionRows ties{};
  std::array<std::array<ProvinceChoice, kBlock>, kMaxFactions> province{};
};

struct Season {
  Season(const Config& rules, const Tables& prepared);

  void draw_strategies(const MixDraw& draw, const Block& block);

  // The line-up is the attackers in the order that they pick, then their targets in the same order. In a
  // rotation the defenders move along by one each season.
  int defender_place(int battle) const {
    const int battles = config.battles_per_season();
    return battles + (config.pairing == Pairing::rotation ? (battle + since_deal()) % battles : battle);
  }
  // Of a rotation, whose roles are dealt when a year begins, and when play does.
  int since_deal() const { return std::min(of_year, round); }

  // The season's true number, from 0. Its dice go by that.
  int number() const { return config.played + round; }

  Meeting meeting(int battle, int lane) const {
    return {round, card::Seat::of(cards[battle][lane]), card::Seat::of(cards[defender_place(battle)][lane])};
  }

  // The ghost never is.
  bool is_away(int seat, int lane) const { return (absent[lane] >> seat & 1) != 0; }
  bool is_missed(const Meeting& game, int lane) const {
    return may_miss_games && (is_away(game.attacker, lane) || is_away(game.defender, lane));
  }

  FactionRows morale{};     // by seat
  FactionRows provinces{};  // by seat
  FactionRows picks{};      // by place: how much further along the line-up its card came from
  FactionRows cards{};      // by place
  FactionRows reports{};    // by place after the fight, by seat once handed back
  Row absent{};             // a bit for each seat
  SeasonDice dice;
  FieldRows field;
  ChoiceRows choices;
  const Config& config;
  const Tables& tables;
  const std::vector<Shuffle> shuffles;
  const bool may_miss_games;
  std::optional<BlockRoll> roll;      // none if everyone always comes
  std::optional<SkillShifts> shifts;  // none if every battle is fought with the skills that are written
  int round = 0;                      // as History counts them
  int of_year = 0;                    // from 0
};

// Counts for the measures that a History does not hold, per campaign.
struct OwnCounts {
  FactionRows beaten_while_sound{};  // 1 if the player's last battle was a defeat with a sound break point
  Row attacker_wins{}, draws{};
  Row low_breaks{}, after_one_defeat{}, brittle_after_one_defeat{};
  Row missed_battles{}, missed_rounds{};
  // Decided battles whose gap in morale is at least small, medium and large.
  std::array<Row, 3> uneven{}, upsets{};
};

// For a block with a Forcing. The field model forces its own battles.
bool may_force(const Season& season, const Block& block);
std::optional<FirstBattle> awaited_battle(const Season& season, const Block& block, const Meeting& game,
                                          int lane);
void force_dice(Season& season, const Block& block);  // before the fight, and after any tilt
void note_next_battles(const Season& season, const History& history, Forcing& forcing);  // once settled

// For a block with Scorecards, once settled.
void fill_in_scorecards(const Season& season, const History& history, const Block& block);

}  // namespace wargauge::hott
