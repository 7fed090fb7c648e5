#include "tests/reference/plain_measures.hpp"

#include <algorithm>
#include <cstdlib>

namespace wargauge::reference {
namespace {

struct Table {
  int most = -1;
  int total = 0;
  int sole_leader = -1;
};

Table table_after(const Story& story, int round) {
  Table table;
  for (int player = 0; player < story.players; ++player) {
    const int held = story.at(round, player).holdings;
    if (held >= table.most) table.sole_leader = held > table.most ? player : -1;
    table.most = std::max(table.most, held);
    table.total += held;
  }
  return table;
}

// Returns the result of the player's first fought round.
Result measure_fights(const Story& story, int player, const Thresholds& thresholds, Sums& sums) {
  Result opening = Result::idle;
  int earlier_fights = 0;
  int earlier_losses_running = 0;
  for (int round = 0; round < story.rounds(); ++round) {
    const Standing& now = story.at(round, player);
    sums.count_if(core::idle_rate, now.result == Result::idle);
    if (now.result == Result::idle) continue;
    const bool lost = now.result == Result::lost;
    if (earlier_fights == 0) opening = now.result;
    sums.count_if(core::brittle_rate, now.condition <= thresholds.brittle);
    if (earlier_losses_running > 0) {
      sums.count_if(core::repeat_loss_rate, lost);
      sums.count(core::condition_after_loss, now.condition);
    }
    if (earlier_fights >= thresholds.spiral - 1) {
      sums.count_if(core::spiral_rate, lost && earlier_losses_running >= thresholds.spiral - 1);
    }
    ++earlier_fights;
    earlier_losses_running = lost ? earlier_losses_running + 1 : 0;
  }
  return opening;
}

int lead_changes(const Story& story) {
  int changes = 0;
  int leader = -1;
  for (int round = 0; round < story.rounds(); ++round) {
    const int now = table_after(story, round).sole_leader;
    if (now < 0) continue;
    if (leader >= 0 && leader != now) ++changes;
    leader = now;
  }
  return changes;
}

bool ever_out(const Story& story, int player) {
  for (int round = 0; round < story.rounds(); ++round) {
    if (story.at(round, player).out) return true;
  }
  return false;
}

int round_of_decision(const Story& story, const std::vector<int>& winners) {
  const auto leads_alone = [&](int round) {
    for (int player = 0; player < story.players; ++player) {
      if (player != winners.front() &&
          story.at(round, player).holdings >= story.at(round, winners.front()).holdings)
        return false;
    }
    return winners.size() == 1;
  };
  int first_led = story.rounds();
  while (first_led > 0 && leads_alone(first_led - 1)) --first_led;
  return std::min(first_led + 1, story.rounds());
}

}  // namespace

void measure_story(const Story& story, const Thresholds& thresholds, Sums& sums) {
  const int last = story.rounds() - 1;
  const int halfway = (story.rounds() + 1) / 2 - 1;
  const Table at_end = table_after(story, last);
  const Table at_halfway = table_after(story, halfway);
  int gaps = 0;
  bool anyone_out = false;
  for (int player = 0; player < story.players; ++player) {
    const int held = story.at(last, player).holdings;
    const int held_halfway = story.at(halfway, player).holdings;
    const bool top = held == at_end.most;
    const bool was_out = ever_out(story, player);
    const Result opening = measure_fights(story, player, thresholds, sums);
    if (opening == Result::won) sums.count_if(core::top_after_opening_win, top);
    if (opening == Result::lost) sums.count_if(core::top_after_opening_loss, top);
    if (held_halfway == at_halfway.most) sums.count_if(core::leader_holds_rate, top);
    if (held_halfway * story.players < at_halfway.total) {
      sums.count_if(core::comeback_rate, held * story.players >= at_end.total);
    }
    sums.count_if(core::elimination_rate, was_out);
    sums.count_if(core::eliminated_at_end_rate, story.at(last, player).out);
    sums.values[sums.index.of_seat(player, seat::top_rate)] += top ? 1 : 0;
    sums.values[sums.index.of_seat(player, seat::elimination_rate)] += was_out ? 1 : 0;
    sums.values[sums.index.of_seat(player, seat::final_holdings)] += held;
    for (int other = 0; other < player; ++other) gaps += std::abs(held - story.at(last, other).holdings);
    anyone_out = anyone_out || was_out;
  }
  sums.count(core::lead_changes, lead_changes(story));
  sums.count(core::final_gini, gaps, story.players * at_end.total);
  sums.count_if(core::any_elimination_rate, anyone_out);
  sums.count(core::rounds, story.rounds());
  sums.count_if(core::cut_short_rate, story.cut_short);
}

void measure_wins(const Story& story, Sums& sums) {
  std::vector<int> winners = story.named_winners;
  for (const bool may_be_out : {false, true}) {
    for (int wanted = kMaxAmount; winners.empty() && wanted >= 0; --wanted) {
      for (int player = 0; player < story.players; ++player) {
        const Standing& last = story.at(story.rounds() - 1, player);
        if (last.holdings == wanted && last.out == may_be_out) winners.push_back(player);
      }
    }
  }
  sums.values[sums.index.of_common(common::decided_round)] += round_of_decision(story, winners);
  sums.values[sums.index.of_common(common::decided_round) + 1] += 1;
  sums.values[sums.index.of_common(common::quit_rate) + 1] += story.players;

  for (int player = 0; player < story.players; ++player) {
    const double share =
        static_cast<double>(std::ranges::count(winners, player)) / static_cast<double>(winners.size());
    sums.values[sums.index.of_seat(player, seat::win_rate)] += share;
    Sums unheeded(sums.index);
    const Result opening = measure_fights(story, player, {0, 1}, unheeded);
    if (opening != Result::won && opening != Result::lost) continue;
    const int sum = sums.index.of_common(opening == Result::won ? common::win_after_opening_win
                                                                : common::win_after_opening_loss);
    sums.values[sum] += share;
    sums.values[sum + 1] += 1;
  }
}

}  // namespace wargauge::reference
