// How a Hordes of the Things battle can end.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace wargauge::battle {

constexpr int kArmyPoints = 24;

enum class Winner : std::uint8_t { attacker, defender, draw };
enum class General : std::uint8_t { safe, lost, destroyed };

struct Losses {
  std::uint8_t destroyed = 0;  // army points (AP)
  std::uint8_t lost = 0;       // AP that left the field or were ensorcelled
  General general = General::safe;
};

struct Outcome {
  Winner winner = Winner::draw;
  Losses attacker;
  Losses defender;
  bool stronghold_captured = false;
  double chance = 0;
};

// The chances are positive, and add up to 1.
using Outcomes = std::vector<Outcome>;

// Indexed by Winner.
std::array<double, 3> winning_chances(const Outcomes& outcomes);

// Multiplies the odds of an attacker's win against a defender's by e^gap, and leaves the chance of a draw
// alone.
Outcomes with_skill(Outcomes outcomes, double skill_gap);

// The AP that each army can lose before it breaks.
struct BreakPoints {
  int attacker = 0;
  int defender = 0;

  auto operator<=>(const BreakPoints&) const = default;
};

// Battles between two given players.
using Duel = std::function<Outcomes(BreakPoints)>;

class OutcomeModel {
 public:
  virtual ~OutcomeModel() = default;

  // `skill_gap` is the attacker's skill less the defender's. It changes the chances, never which outcomes
  // are possible. Either this or the Duel throws InputError for a battle that the model cannot give.
  virtual Duel duel(double skill_gap) const = 0;

  // Whether the model knows this pair.
  virtual bool covers(BreakPoints /*breaks*/) const { return true; }

  // Throws InputError, naming every one of these pairs that it does not know.
  virtual void require(const std::set<BreakPoints>& /*pairs*/) const {}

  // Names the model, and says what it rests on.
  virtual std::string assumptions() const = 0;
};

}  // namespace wargauge::battle
