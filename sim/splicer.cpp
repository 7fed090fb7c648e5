#include "sim/splicer.hpp"

#include <algorithm>
#include <numeric>

namespace wargauge {
namespace {

void score_last_standing(const History& history, int lane, Scores& scores) {
  int left = 0;
  for (int player = 0; player < history.players(); ++player)
    left += 1 - history.at(history.rounds[lane] - 1, player).out[lane];
  if (left < history.players()) scores.observe_common(common::last_standing_rate, lane, left <= 1 ? 1 : 0);
}

// Results are luck, so this goes without branches.
void add_result(Splicer::Career& career, int player, Result result) {
  const int follows_loss = static_cast<int>(career.latest[player] == Result::lost);
  career.after_loss += follows_loss * static_cast<int>(result != Result::idle);
  career.repeated += follows_loss * static_cast<int>(result == Result::lost);
  career.opening[player] = career.opening[player] == Result::idle ? result : career.opening[player];
  career.latest[player] = result == Result::idle ? career.latest[player] : result;
}

}  // namespace

Splicer::Splicer(const Endings& endings, const History& donors, int lanes)
    : endings_(endings), donors_(donors), players_(donors.players()), lanes_(lanes) {
  const std::span<int> order = std::span(longest_first_).first(lanes);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&donors](int lane) { return std::pair(-donors.rounds[lane], lane); });
  for (int lane = 0; lane < lanes; ++lane) {
    last_holdings_[lane] = endings.last_holdings(donors, lane);
    ran_out_of_time_[lane] = !endings.is_over(last_holdings_[lane]);
  }
}

bool Splicer::is_top(const Career& career, int player) const {
  return !exceeds(std::ranges::max(std::span(career.holdings).first(players_)), career.holdings[player]);
}

Splicer::Career Splicer::follow(const History& real, int lane, int rounds) const {
  Career career;
  career.opening.fill(Result::idle);
  career.latest.fill(Result::idle);
  for (int player = 0; player < players_; ++player) {
    for (int round = 0; round < rounds; ++round)
      add_result(career, player, static_cast<Result>(real.at(round, player).result[lane]));
    career.holdings[player] = real.holdings(rounds - 1, player, lane);
  }
  if (rounds == real.rounds[lane]) career.holdings = endings_.last_holdings(real, lane);
  return career;
}

// The first from that place on, among the `playing` longest, that suits; or else that place itself.
int Splicer::next_place(int place, int playing, const auto& suits) const {
  for (int skipped = 0; skipped < playing && endings_.has_out_line(); ++skipped) {
    if (suits(longest_first_[(place + skipped) % playing])) return (place + skipped) % playing;
  }
  return place;
}

// The round comes from a campaign in which the same seats are out. Failing that, each seat's part comes from
// one that it is still in. Returns whether that campaign ran out of time in this round.
bool Splicer::add_round(Career& career, int round, int place, int playing) const {
  const auto is_out_in = [&](int donor, int player) {
    return endings_.is_out(donors_.holdings(round - 1, player, donor));
  };
  place = next_place(place, playing, [&](int donor) {
    int player = 0;
    while (player < players_ && is_out_in(donor, player) == endings_.is_out(career.holdings[player]))
      ++player;
    return player == players_;
  });
  for (int player = 0; player < players_; ++player) {
    if (endings_.is_out(career.holdings[player])) continue;
    const int donor =
        longest_first_[next_place(place, playing, [&](int one) { return !is_out_in(one, player); })];
    const double after = donors_.rounds[donor] == round + 1 ? last_holdings_[donor][player]
                                                            : donors_.holdings(round, player, donor);
    career.holdings[player] += after - donors_.holdings(round - 1, player, donor);
    add_result(career, player, static_cast<Result>(donors_.at(round, player).result[donor]));
  }
  return donors_.rounds[longest_first_[place]] == round + 1 && ran_out_of_time_[longest_first_[place]];
}

Splicer::Career Splicer::splice(const History& real, int lane, int rounds, int stride) const {
  Career career = follow(real, lane, rounds);
  bool is_over = rounds == real.rounds[lane];
  for (int round = rounds, playing = lanes_; !is_over; ++round) {
    while (playing > 0 && donors_.rounds[longest_first_[playing - 1]] <= round) --playing;
    if (playing == 0) break;
    is_over = add_round(career, round, (lane + (round - rounds + 1) * stride) % playing, playing) ||
              endings_.is_over(career.holdings);
  }
  return career;
}

// The measure after `first_measure` is that of an opening loss.
void Splicer::score_openings(const Career& career, int first_measure, int lane, double weight,
                             Scores& scores) const {
  for (int player = 0; player < players_; ++player) {
    const Result opening = career.opening[player];
    if (opening == Result::won || opening == Result::lost)
      scores.observe_common(first_measure + (opening == Result::lost ? 1 : 0), lane,
                            weight * share_of_win(career, player), weight);
  }
}

void Splicer::score_real(Scores& scores) const {
  for (int lane = 0; lane < lanes_; ++lane) {
    score_last_standing(donors_, lane, scores);
    score_openings(follow(donors_, lane, donors_.rounds[lane]), common::placed_after_opening_win, lane, 1,
                   scores);
  }
}

void Splicer::score_made_up(Scores& scores, std::optional<int> one_lane) const {
  const int splices = std::max(1, 8 / players_);  // a campaign of few players holds few cases
  const double weight = 1.0 / splices;
  for (int lane = 0; lane < lanes_; ++lane) {
    for (int number = 0; number < splices; ++number) {
      const Career made_up = splice(donors_, lane, 1, 2 * number + 1);
      scores.observe_common(common::spliced_repeat_loss_rate, one_lane.value_or(lane),
                            weight * made_up.repeated, weight * made_up.after_loss);
      score_openings(made_up, common::spliced_after_opening_win, one_lane.value_or(lane), weight, scores);
    }
  }
}

}  // namespace wargauge
