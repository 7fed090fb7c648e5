// How one side chooses to play. Each choice's meaning and default are in doctrine.cpp.
#pragma once

#include "sim/rules.hpp"

namespace wargauge::warmaster {

constexpr int kHighestWall = 4;

enum class Strategy { balanced, rush, expand, turtle, harass, random };
enum class Ventures { anywhere, neutral, home };
enum class Targets { nearest, weakest };
enum class MarchingOrder { largest, smallest };

struct Doctrine {
  Strategy strategy;

  double fight_ratio, attack_margin, assault_ratio;
  bool wary;

  Ventures ventures;
  Targets targets;
  int land_worth, endgame;

  bool looks_back, winter_quarters;
  int garrison;

  MarchingOrder moves_first;
  int raiders, raider_points;

  bool buys_train;
  double train_lead;
  int walls_first, hoard;

  bool invades() const { return ventures == Ventures::anywhere; }
  bool goes_abroad() const { return ventures != Ventures::home; }
};

// Adds each choice twice: as `policy.KEY` for both sides, and as one side's own `KEY`.
void add_choices(Schema& schema);

// A side's own setting comes first, then whatever its strategy changes, and then the policy.
Doctrine read_doctrine(const Rules& rules, int side);

}  // namespace wargauge::warmaster
