#include "analysis/fit/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace wargauge {
namespace {

// A matchup, from the side of one of its players.
struct Meeting {
  int opponent;
  double attacking;  // 1, or -1 in defence
  double advantage;
  Score score;
};
using Meetings = std::vector<std::vector<Meeting>>;

Meetings meetings_of(const GameLog& log) {
  Meetings meetings(log.players.size());
  for (const Matchup& one : log.matchups) {
    meetings[one.attacker].push_back({one.defender, 1, one.advantage, one.score});
    meetings[one.defender].push_back({one.attacker, -1, -one.advantage, one.score.reversed()});
  }
  return meetings;
}

// Those reached from `first`, and not seen before, by the meetings that `follow` accepts.
template <class Follow>
PlayerGroup reach(const Meetings& meetings, int first, std::vector<bool>& seen, const Follow& follow) {
  PlayerGroup group = {first};
  seen[first] = true;
  for (std::size_t next = 0; next < group.size(); ++next) {
    const int player = group[next];
    for (const Meeting& meeting : meetings[player]) {
      if (seen[meeting.opponent] || !follow(player, meeting)) continue;
      seen[meeting.opponent] = true;
      group.push_back(meeting.opponent);
    }
  }
  std::ranges::sort(group);
  return group;
}

}  // namespace

Schedule examine_schedule(const GameLog& log, bool with_edge) {
  // Skills that mimic the edge, and others that mimic strength, on a tree of meetings that spans each group.
  std::vector<double> as_edge(log.players.size());
  std::vector<double> as_strength(log.players.size());
  const auto mimic = [&](int player, const Meeting& meeting) {
    as_edge[meeting.opponent] = as_edge[player] - meeting.attacking;
    as_strength[meeting.opponent] = as_strength[player] - meeting.advantage;
    return true;
  };
  const Meetings meetings = meetings_of(log);
  Schedule schedule;
  std::vector<bool> seen(log.players.size());
  for (int player = 0; player < log.player_count(); ++player) {
    if (!seen[player]) schedule.groups.push_back(reach(meetings, player, seen, mimic));
  }
  std::ranges::stable_sort(schedule.groups, std::greater(), &PlayerGroup::size);

  // A term can be told from skill only by what those skills miss in the other meetings.
  const auto edge_missed = [&](const Matchup& one) {
    return 1 - as_edge[one.attacker] + as_edge[one.defender];
  };
  const auto strength_missed = [&](const Matchup& one) {
    return one.advantage - as_strength[one.attacker] + as_strength[one.defender];
  };
  const auto telling =
      std::ranges::find_if(log.matchups, [&](const Matchup& one) { return edge_missed(one) != 0; });
  schedule.edge_is_confounded = telling == log.matchups.end();
  const double as_if_edge =
      with_edge && !schedule.edge_is_confounded ? strength_missed(*telling) / edge_missed(*telling) : 0;
  schedule.strength_is_confounded = std::ranges::all_of(log.matchups, [&](const Matchup& one) {
    return std::abs(strength_missed(one) - as_if_edge * edge_missed(one)) < 1e-9;
  });
  return schedule;
}

PlayerGroup invincible_players(const GameLog& log) {
  const Meetings meetings = meetings_of(log);
  const auto all_who = [&meetings](std::int64_t Score::*result) {
    std::vector<bool> seen(meetings.size());
    reach(meetings, 0, seen, [result](int /*player*/, const Meeting& meeting) {
      return meeting.score.*result + meeting.score.draws > 0;
    });
    return seen;
  };
  // Nobody else took a game from the first player's betters, and the first player's victims took none from
  // anybody else.
  const std::vector<bool> betters = all_who(&Score::losses);
  const std::vector<bool> victims = all_who(&Score::wins);
  const bool all_are_betters = std::ranges::count(betters, false) == 0;
  PlayerGroup group;
  for (int player = 0; player < log.player_count(); ++player) {
    if (all_are_betters ? !victims[player] : betters[player]) group.push_back(player);
  }
  return group;
}

}  // namespace wargauge
