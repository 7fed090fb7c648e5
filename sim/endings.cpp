#include "sim/endings.hpp"

#include <algorithm>

namespace wargauge {
namespace {

constexpr int kManyEndings = 8;  // to draw a line by

void for_each_campaign(std::span<const PlayedBlock> blocks, const auto& visit) {
  for (const PlayedBlock& block : blocks) {
    for (int lane = 0; lane < block.lanes; ++lane) visit(block.history, lane);
  }
}

Holdings holdings_after(const History& history, int round, int lane) {
  Holdings all;
  for (int player = 0; player < history.players(); ++player)
    all[player] = history.holdings(round, player, lane);
  return all;
}

double change_over(const History& history, int round, int player, int lane) {
  return history.holdings(round, player, lane) - history.holdings(round - 1, player, lane);
}

}  // namespace

void Endings::Span::add(double amount) {
  low = std::min(low, amount);
  high = std::max(high, amount);
}

Endings::Endings(std::span<const PlayedBlock> opening) : players_(opening.front().history.players()) {
  for_each_campaign(opening, [this](const History& history, int lane) {
    longest_ = std::max<int>(longest_, history.rounds[lane]);
  });
  find_prize(opening);
  find_out_line(opening);
  find_finishing_line(opening);
  find_shares(opening);
}

// There is one if last rounds often move holdings further than any other round does.
void Endings::find_prize(std::span<const PlayedBlock> opening) {
  for_each_campaign(opening, [this](const History& history, int lane) {
    for (int round = 1; round < history.rounds[lane] - 1; ++round) {
      for (int player = 0; player < players_; ++player)
        plain_change_.add(change_over(history, round, player, lane));
    }
  });
  if (plain_change_.low > plain_change_.high) return;
  int prizes = 0;
  for_each_campaign(opening, [&](const History& history, int lane) {
    bool is_plain = true;
    for (int player = 0; player < players_ && history.rounds[lane] > 1; ++player) {
      const double change = change_over(history, history.rounds[lane] - 1, player, lane);
      is_plain = is_plain && !exceeds(change, plain_change_.high) && !exceeds(plain_change_.low, change);
    }
    prizes += is_plain ? 0 : 1;
  });
  has_prize_ = prizes >= 2 * kManyEndings;
}

// There is one if all who are out hold less than any who are not, or all hold more; and none of them plays
// on.
void Endings::find_out_line(std::span<const PlayedBlock> opening) {
  Span in;
  Span out;
  int gone = 0;
  bool any_plays_on = false;
  for_each_campaign(opening, [&](const History& history, int lane) {
    for (int player = 0; player < players_; ++player) {
      bool was_out = false;
      for (int round = 0; round < history.rounds[lane]; ++round) {
        const PlayerRound& entry = history.at(round, player);
        any_plays_on =
            any_plays_on ||
            (was_out && (entry.out[lane] == 0 || static_cast<Result>(entry.result[lane]) != Result::idle));
        was_out = entry.out[lane] != 0;
        (was_out ? out : in).add(history.holdings(round, player, lane));
      }
      gone += was_out ? 1 : 0;
    }
  });
  if (gone < kManyEndings || any_plays_on || in.low > in.high) return;
  if (exceeds(in.low, out.high)) in_play_.low = (in.low + out.high) / 2;
  if (exceeds(out.low, in.high)) in_play_.high = (in.high + out.low) / 2;
}

// A line is one that many campaigns crossed just as they ended early, and that none played on beyond.
void Endings::find_finishing_line(std::span<const PlayedBlock> opening) {
  Reaches furthest_in_play;
  furthest_in_play.fill(-HUGE_VAL);
  std::vector<Reaches> early_finishes;
  for_each_campaign(opening, [&](const History& history, int lane) {
    for (int round = 0; round < history.rounds[lane] - 1; ++round)
      std::ranges::transform(furthest_in_play, reaches_of(holdings_after(history, round, lane)),
                             furthest_in_play.begin(), std::ranges::max);
    if (history.rounds[lane] < longest_)
      early_finishes.push_back(reaches_of(with_plain_last_round(history, lane)));
  });
  std::size_t most_ended = kManyEndings - 1;
  for (std::size_t reach = 0; reach < furthest_in_play.size(); ++reach) {
    std::vector<double> beyond;
    for (const Reaches& finish : early_finishes) {
      if (exceeds(finish[reach], furthest_in_play[reach])) beyond.push_back(finish[reach]);
    }
    if (beyond.size() <= most_ended) continue;
    most_ended = beyond.size();
    reach_ = reach;
    line_ = (furthest_in_play[reach] + std::ranges::min(beyond)) / 2;
  }
}

void Endings::find_shares(std::span<const PlayedBlock> opening) {
  const auto places = static_cast<std::size_t>(players_) * players_;
  std::vector<double> wins(places);
  std::vector<double> seen(places);
  for_each_campaign(opening, [&](const History& history, int lane) {
    const Holdings last = last_holdings(history, lane);
    const Winners winners = history.winners(lane);
    for (int player = 0; player < players_; ++player) {
      const std::size_t place = place_of(last, player);
      wins[place] += share_among(winners, player);
      ++seen[place];
    }
  });

  // A place that was never seen has its plain share of the lead. Shares are rounded to a power of two, so
  // that their sums are the same in any order.
  constexpr double kParts = 1 << 20;
  for (std::size_t place = 0; place < places; ++place) {
    const double of_lead =
        place < static_cast<std::size_t>(players_) ? 1 / static_cast<double>(place + 1) : 0;
    shares_.push_back(std::round(kParts * (seen[place] > 0 ? wins[place] / seen[place] : of_lead)) / kParts);
  }
}

Endings::Reaches Endings::reaches_of(const Holdings& holdings) const {
  double most = -HUGE_VAL;
  double second = players_ == 1 ? 0 : -HUGE_VAL;
  double least = HUGE_VAL;
  for (const double held : std::span(holdings).first(players_)) {
    second = std::max(second, std::min(most, held));
    most = std::max(most, held);
    least = std::min(least, held);
  }
  return {most, most - second, -least, -second};
}

bool Endings::is_over(const Holdings& holdings) const {
  if (line_ != HUGE_VAL && reaches_of(holdings)[reach_] > line_) return true;
  if (!has_out_line()) return false;
  const auto out = std::ranges::count_if(std::span(holdings).first(players_),
                                         [this](double held) { return is_out(held); });
  return out >= std::max(1, players_ - 1);
}

// A prize is cut down to what another round could have given.
Holdings Endings::with_plain_last_round(const History& history, int lane) const {
  const int last = history.rounds[lane] - 1;
  if (!has_prize_ || last == 0) return holdings_after(history, last, lane);
  Holdings all = holdings_after(history, last - 1, lane);
  for (int player = 0; player < players_; ++player)
    all[player] +=
        std::clamp(change_over(history, last, player, lane), plain_change_.low, plain_change_.high);
  return all;
}

// Unless its last round crossed the line, that is left out whole, and the shares of the win allow for it.
Holdings Endings::last_holdings(const History& history, int lane) const {
  const int rounds = history.rounds[lane];
  const Holdings plain = with_plain_last_round(history, lane);
  if (!has_prize_ || rounds == 1 || (rounds != longest_ && is_over(plain))) return plain;
  return holdings_after(history, rounds - 2, lane);
}

// Those who are out come last, and level. Places are luck, so they are counted without branches.
std::size_t Endings::place_of(const Holdings& holdings, int player) const {
  const auto standing = [this](double held) { return is_out(held) ? -HUGE_VAL : held; };
  const double own = standing(holdings[player]);
  int ahead = 0;
  int behind = 0;
  for (const double held : std::span(holdings).first(players_)) {
    ahead += static_cast<int>(exceeds(standing(held), own));
    behind += static_cast<int>(exceeds(own, standing(held)));
  }
  return ahead * players_ + (players_ - 1 - ahead - behind);
}

}  // namespace wargauge
