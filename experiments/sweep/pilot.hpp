#pragma once

#include "experiments/sweep/point_player.hpp"

namespace wargauge {

// What a short trial of a sweep's first few points shows.
struct Pilot {
  SweepOutline outline;

  // A checksum of where those points lie and what they gave. It changes if the engine would now play
  // otherwise.
  std::string signature;

  // For a point, on one thread; rough.
  double campaigns = 0;
  double seconds_preparing = 0;
  double seconds_playing = 0;
};

// Throws InputError if none of the first points can be prepared, or the study would show an unknown measure.
Pilot run_pilot(const PointPlayer& player);

// From just the first point that can be prepared, so its assumptions may be only that one's.
SweepOutline quick_outline(const PointPlayer& player);

}  // namespace wargauge

#if __has_include("released/pilot.hpp")  // see compat/README.md
#include "released/pilot.hpp"
#endif
