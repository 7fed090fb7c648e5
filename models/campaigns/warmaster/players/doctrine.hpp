#pragma once

#include "models/campaigns/warmaster/config.hpp"

namespace wargauge::warmaster {

// How the strategies other than `random` differ. The defaults are those of `balanced`.
struct Doctrine {
  bool goes_abroad = true;  // otherwise it buys no train, and fights only for what it began with
  bool looks_back = true;   // it guards its settlements, claims mines, and keeps a reserve at home
  int land_worth = 0;       // the points that it would give for any province
  int walls_first = 0;
  int raiders = 0;
};

inline Doctrine doctrine_of(Strategy strategy) {
  switch (strategy) {
    case Strategy::rush:
      return {.looks_back = false};
    case Strategy::expand:
      return {.land_worth = 250};
    case Strategy::turtle:
      return {.goes_abroad = false, .walls_first = 2};
    case Strategy::harass:
      return {.raiders = 2};
    default:
      return {};
  }
}

}  // namespace wargauge::warmaster
