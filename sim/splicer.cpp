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

}  // namespace

Splicer::Splicer(const Endings& endings, const History& donors, int lanes)
    : endings_(endings), donors_(donors), players_(donors.players()), lanes_(lanes) {
  const std::span<int> order = std::span(longest_first_).first(lanes);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&donors](int lane) { return std::pair(-donors.rounds[lane], lane); });
  Career last;
  for (int lane = 0; lane < lanes; ++lane) {
    for (int player = 0; player < players_; ++player)
      last.holdings[player] = donors.holdings(donors.rounds[lane] - 1, player, lane);
    ran_out_of_time_[lane] = !has_finished(last);
  }
}

bool Splicer::has_finished(const Career& career) const {
  return endings_.is_finishing_line(std::span(career.holdings).first(players_));
}

double Splicer::share_of_win(const Career& career, int player) const {
  return endings_.share_of_win(std::span(career.holdings).first(players_), player);
}

// Results are luck, so this goes without branches.
void Splicer::add_results(Career& career, const History& history, int round, int lane) const {
  for (int player = 0; player < players_; ++player) {
    const auto result = static_cast<Result>(history.at(round, player).result[lane]);
    const int follows_loss = static_cast<int>(career.latest[player] == Result::lost);
    career.after_loss += follows_loss * static_cast<int>(result != Result::idle);
    career.repeated += follows_loss * static_cast<int>(result == Result::lost);
    career.opening[player] = career.opening[player] == Result::idle ? result : career.opening[player];
    career.latest[player] = result == Result::idle ? career.latest[player] : result;
  }
}

Splicer::Career Splicer::follow(const History& real, int lane, int rounds) const {
  Career career;
  career.opening.fill(Result::idle);
  career.latest.fill(Result::idle);
  for (int round = 0; round < rounds; ++round) add_results(career, real, round, lane);
  for (int player = 0; player < players_; ++player)
    career.holdings[player] = real.holdings(rounds - 1, player, lane);
  return career;
}

// It ends at a finishing line, or when the campaign that gave its latest round ran out of time in that round.
Splicer::Career Splicer::splice(const History& real, int lane, int rounds, int stride) const {
  Career career = follow(real, lane, rounds);
  bool is_over = rounds == real.rounds[lane];
  for (int round = rounds, playing = lanes_; !is_over; ++round) {
    while (playing > 0 && donors_.rounds[longest_first_[playing - 1]] <= round) --playing;
    if (playing == 0) break;
    const int donor = longest_first_[(lane + (round - rounds + 1) * stride) % playing];
    add_results(career, donors_, round, donor);
    for (int player = 0; player < players_; ++player)
      career.holdings[player] +=
          donors_.holdings(round, player, donor) - donors_.holdings(round - 1, player, donor);
    is_over = has_finished(career) || (donors_.rounds[donor] == round + 1 && ran_out_of_time_[donor]);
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

void Splicer::score(Scores& scores) const {
  const int splices = std::max(1, 8 / players_);  // a campaign of few players holds few cases
  const double weight = 1.0 / splices;
  for (int lane = 0; lane < lanes_; ++lane) {
    score_last_standing(donors_, lane, scores);
    score_openings(follow(donors_, lane, donors_.rounds[lane]), common::placed_after_opening_win, lane, 1,
                   scores);
    for (int number = 0; number < splices; ++number) {
      const Career made_up = splice(donors_, lane, 1, 2 * number + 1);
      scores.observe_common(common::spliced_repeat_loss_rate, lane, weight * made_up.repeated,
                            weight * made_up.after_loss);
      score_openings(made_up, common::spliced_after_opening_win, lane, weight, scores);
    }
  }
}

}  // namespace wargauge
