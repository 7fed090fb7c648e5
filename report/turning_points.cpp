#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "io/text.hpp"
#include "report/losing_run.hpp"
#include "report/pages.hpp"

namespace wargauge {
namespace {

class TurningPoints {
 public:
  TurningPoints(const Shape& shape, const Story& story)
      : shape_(shape), words_(shape.words), winners_(story.winners) {
    for (const Story::Frame& frame : story.frames) {
      if (!frame.standings.empty()) rounds_.push_back(&frame.standings);
    }
  }

  Answer answer() const {
    if (rounds_.empty() || winners_.none()) return {};
    std::vector<std::string> names;
    for (int seat = 0; seat < shape_.player_count(); ++seat) {
      if (winners_[seat]) names.push_back(shape_.players[seat]);
    }
    Answer answer{
        fmt::format("{} {}, after {}.", listed_up_to(4, names), names.size() == 1 ? "wins" : "share the win",
                    count_of(shape_.rounds_played + last() + 1, words_.round)),
        {lead(), greatest_swing(), hardest_blow(), longest_losing_run(), first_times_out()}};
    std::erase(answer.evidence, "");
    return answer;
  }

 private:
  int last() const { return static_cast<int>(rounds_.size()) - 1; }
  const ExactStanding& at(int round, int seat) const { return (*rounds_[round])[seat]; }
  std::string when(int round) const {
    return fmt::format("{} {}", words_.round, shape_.rounds_played + round + 1);
  }

  // What is first seen then may have come about before the campaign was taken up.
  bool may_be_earlier(int round) const { return round == 0 && shape_.rounds_played > 0; }

  // Over the best of the others.
  double margin(int round, int seat) const {
    double best = -HUGE_VAL;
    for (int rival = 0; rival < shape_.player_count(); ++rival)
      best = rival == seat ? best : std::max(best, at(round, rival).holdings);
    return at(round, seat).holdings - best;
  }

  std::string lead() const {
    if (winners_.count() > 1 || shape_.player_count() == 1) return "";
    int winner = 0;
    while (!winners_[winner]) ++winner;
    const std::string& name = shape_.players[winner];
    if (margin(last(), winner) <= 0)
      return fmt::format(
          "{} ends {} in {}, and wins by the campaign's own rules.", name,
          margin(last(), winner) == 0 ? "level" : plain_number(-margin(last(), winner)) + " behind",
          words_.holdings);
    int since = last();
    while (since > 0 && margin(since - 1, winner) > 0) --since;
    if (may_be_earlier(since))
      return fmt::format("{} leads in {} after {}, and after each that follows.", name, words_.holdings,
                         when(since));
    int worst = 0;
    for (int round = 0; round < since; ++round)
      worst = margin(round, winner) <= margin(worst, winner) ? round : worst;
    const std::string comeback = margin(worst, winner) < 0
                                     ? fmt::format(", having been {} behind after {}",
                                                   plain_number(-margin(worst, winner)), when(worst))
                                     : "";
    return fmt::format("{} takes the lead in {} for good in {}{}.", name, words_.holdings, when(since),
                       comeback);
  }

  // Only if one round stands out.
  std::string greatest_swing() const {
    const auto change = [this](int round, int seat) {
      return std::abs(at(round, seat).holdings - at(round - 1, seat).holdings);
    };
    std::vector<std::tuple<double, int, int>> swings;  // the largest of each round
    for (int round = 1; round <= last(); ++round) {
      int mover = 0;
      for (int seat = 1; seat < shape_.player_count(); ++seat)
        mover = change(round, seat) > change(round, mover) ? seat : mover;
      swings.emplace_back(change(round, mover), round, mover);
    }
    std::ranges::sort(swings, std::greater());
    if (swings.size() < 2 || std::get<0>(swings[0]) <= 1.25 * std::get<0>(swings[1])) return "";
    const auto [size, round, seat] = swings.front();
    return fmt::format("The greatest swing comes in {}, when {}'s {} go from {} to {}.", when(round),
                       shape_.players[seat], words_.holdings, plain_number(at(round - 1, seat).holdings),
                       plain_number(at(round, seat).holdings));
  }

  // The furthest that a lost round brings anyone's condition down, unless that is only their holdings again.
  std::string hardest_blow() const {
    double furthest = 0;
    std::string words;
    for (int round = 0; round < last(); ++round) {
      for (int seat = 0; seat < shape_.player_count(); ++seat) {
        const ExactStanding& before = at(round, seat);
        const double after = at(round + 1, seat).condition;
        if (before.result != Result::lost || after == before.holdings ||
            !(before.condition - after > furthest))
          continue;
        furthest = before.condition - after;
        words = fmt::format("The hardest defeat is {}'s in {}, which takes {} from {} to {}.",
                            shape_.players[seat], when(round), words_.condition,
                            plain_number(before.condition), plain_number(after));
      }
    }
    return words;
  }

  std::string longest_losing_run() const {
    const std::optional<LosingRun> run =
        find_losing_run(rounds_, shape_.player_count(), std::max(shape_.thresholds.spiral, 2));
    if (!run) return "";
    return fmt::format("The longest losing run is {}'s: {} in a row, from {} to {}.",
                       shape_.players[run->seat], run->losses, when(run->first - 1),
                       shape_.rounds_played + run->last);
  }

  std::string first_times_out() const {
    std::vector<std::string> times;
    Winners seen;
    for (int round = 0; round <= last(); ++round) {
      for (int seat = 0; seat < shape_.player_count(); ++seat) {
        if (!at(round, seat).out || seen[seat]) continue;
        seen[seat] = true;
        times.push_back(fmt::format("{} {}{} {}", shape_.players[seat],
                                    times.empty() ? "is " + words_.out + ' ' : "",
                                    may_be_earlier(round) ? "by" : "in", when(round)));
      }
    }
    return times.empty() ? "" : listed_up_to(4, times) + '.';
  }

  const Shape& shape_;
  const Vocabulary& words_;
  Winners winners_;
  std::vector<const std::vector<ExactStanding>*> rounds_;
};

}  // namespace

Answer turning_points(const Shape& shape, const Story& story) { return TurningPoints(shape, story).answer(); }

}  // namespace wargauge
