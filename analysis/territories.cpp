#include "analysis/territories.hpp"

#include "analysis/difference.hpp"
#include "analysis/result_files.hpp"

namespace wargauge {
namespace {

// Its interval is stretched until all the places' would hold together 19 times in 20, as Bonferroni has it.
bool differs_from(double even, const Estimate& wins, std::size_t places) {
  if (!wins.interval) return false;
  const double arm = wins.value > even ? wins.value - wins.interval->low : wins.interval->high - wins.value;
  return std::abs(wins.value - even) > arm * stretch_for_all(wins.groups, places);
}

}  // namespace

std::vector<Estimate> changes_of_hands(const LandSurvey& survey) {
  std::vector<Estimate> all;
  all.reserve(survey.changes.size());
  for (const GroupSums& changes : survey.changes)
    all.push_back(estimate({changes, survey.campaigns_by_group, survey.campaigns}, MeasureKind::count)
                      .value_or(Estimate()));
  return all;
}

std::vector<StartingPlace> starting_places(const LandSurvey& survey, int players) {
  const auto rate = [](const GroupSums& events, const GroupSums& cases) {
    return estimate({events, cases, static_cast<std::uint64_t>(total(cases))}, MeasureKind::rate)
        .value_or(Estimate());
  };
  std::vector<StartingPlace> places;
  places.reserve(survey.starts.size());
  for (const auto& [territory, start] : survey.starts) {
    const Estimate wins = rate(start.wins, start.players);
    places.push_back({territory, start.seat.value(), rate(start.players, survey.campaigns_by_group), wins,
                      static_cast<std::uint64_t>(total(start.players)),
                      differs_from(1.0 / players, wins, survey.starts.size())});
  }
  return places;
}

std::string territories_csv(const std::string& variant, const Shape& shape, const LandSurvey& survey,
                            CsvStyle style) {
  CsvWriter csv(with_estimate_columns({"variant", "territory"}), style);
  const auto write = [&](std::size_t territory, const char* key, const Estimate& found,
                         std::uint64_t campaigns) {
    write_measure(csv.text(variant).text(shape.map[territory].name), {key}, found, campaigns);
  };
  const std::vector<Estimate> changes = changes_of_hands(survey);
  for (std::size_t territory = 0; territory < changes.size(); ++territory)
    write(territory, "changes_of_hands", changes[territory], survey.campaigns);
  for (const StartingPlace& place : starting_places(survey, shape.player_count())) {
    write(place.territory, "start_rate", place.taken, survey.campaigns);
    write(place.territory, "win_rate", place.wins, place.campaigns);
  }
  return std::move(csv).finish();
}

}  // namespace wargauge
