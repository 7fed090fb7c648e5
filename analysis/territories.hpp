// A survey of the map as estimates, and as a file.
#pragma once

#include "analysis/estimate.hpp"
#include "io/csv_writer.hpp"
#include "sim/land_survey.hpp"

namespace wargauge {

// For each territory, the times in a campaign that it changes hands.
std::vector<Estimate> changes_of_hands(const LandSurvey& survey);

struct StartingPlace {
  int territory = 0;            // that it is known by
  int seat = Story::kNone;      // if no other ever starts there
  Estimate taken;               // the share of campaigns in which anyone starts there
  Estimate wins;                // the chance of winning from there, with ties shared
  std::uint64_t campaigns = 0;  // that are behind that

  // Its chance differs from an even share by more than luck, allowing for the number of places.
  bool stands_out = false;
};

// In the map's order.
std::vector<StartingPlace> starting_places(const LandSurvey& survey, int players);

std::string territories_csv(const std::string& variant, const Shape& shape, const LandSurvey& survey,
                            CsvStyle style);

}  // namespace wargauge
