#include "sim/land_survey.hpp"

#include <algorithm>
#include <cmath>

namespace wargauge {
namespace {

template <class Sums, class Counts>
void add_by_lane(Sums& sums, const Counts& counts, int first = 0) {
  for (int lane = 0; lane < kBlock; ++lane) sums[first + lane] += counts[lane];
}

}  // namespace

std::vector<LandLog> land_logs_for(const Shape& shape) {
  std::vector<LandLog> logs;
  if (!shape.map.empty()) logs.assign(kBlock, {shape.player_count(), static_cast<int>(shape.map.size())});
  return logs;
}

void LandCounts::Pile::add(const LandLog& log, const Winners& winners, int lane) {
  ++campaigns[lane];
  changes.resize(log.changes.size());
  start_of.resize(log.changes.size());
  for (std::size_t territory = 0; territory < changes.size(); ++territory) {
    changes[territory][lane] += log.changes[territory];
    const int owner = log.first_owners[territory];
    start_of[territory].see(owner == Story::kNone ? owner : log.homes[owner]);
  }
  for (int seat = 0; seat < std::ssize(log.homes); ++seat) {
    if (std::ranges::count(log.first_owners, seat) == 0) continue;  // out already, in a campaign under way
    Start& start = starts[log.homes[seat]];
    ++start.players[lane];
    start.win_parts[lane] += static_cast<std::uint32_t>(std::rint(kWinParts * share_among(winners, seat)));
    start.seat.see(seat);
  }
}

void LandCounts::Pile::add(const Pile& other) {
  add_by_lane(campaigns, other.campaigns);
  changes.resize(other.changes.size());
  start_of.resize(other.changes.size());
  for (std::size_t territory = 0; territory < changes.size(); ++territory) {
    add_by_lane(changes[territory], other.changes[territory]);
    start_of[territory].see(other.start_of[territory]);
  }
  for (const auto& [home, counted] : other.starts) {
    Start& start = starts[home];
    add_by_lane(start.players, counted.players);
    add_by_lane(start.win_parts, counted.win_parts);
    start.seat.see(counted.seat);
  }
}

void LandCounts::Pile::add_to(LandSurvey& survey, int first_group) const {
  add_by_lane(survey.campaigns_by_group, campaigns, first_group);
  survey.changes.resize(changes.size());
  survey.start_of.resize(changes.size());
  for (std::size_t territory = 0; territory < changes.size(); ++territory) {
    add_by_lane(survey.changes[territory], changes[territory], first_group);
    survey.start_of[territory].see(start_of[territory]);
  }
  for (const auto& [home, counted] : starts) {
    LandSurvey::Start& start = survey.starts[home];
    add_by_lane(start.players, counted.players, first_group);
    for (int lane = 0; lane < kBlock; ++lane)
      start.wins[first_group + lane] = static_cast<double>(counted.win_parts[lane]) / kWinParts;
    start.seat.see(counted.seat);
  }
}

void LandCounts::add(std::span<const LandLog> logs, const History& history, std::uint64_t first, int lanes) {
  Pile& pile = by_first_group_[static_cast<int>(first % kGroups)];
  for (int lane = 0; lane < lanes; ++lane) pile.add(logs[lane], history.winners(lane), lane);
}

void LandCounts::add(const LandCounts& other) {
  for (const auto& [first_group, pile] : other.by_first_group_) by_first_group_[first_group].add(pile);
}

LandSurvey LandCounts::survey() const {
  LandSurvey survey;
  for (const auto& [first_group, pile] : by_first_group_) pile.add_to(survey, first_group);
  survey.campaigns = static_cast<std::uint64_t>(total(survey.campaigns_by_group));
  return survey;
}

}  // namespace wargauge
