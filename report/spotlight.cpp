// Who makes one campaign show a measure, and when. Rounds count from 1.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/text.hpp"
#include "report/losing_run.hpp"
#include "report/pages.hpp"

namespace wargauge {
namespace {

class SpotlightFinder {
 public:
  SpotlightFinder(const Shape& shape, const Story& story)
      : shape_(shape), words_(shape.words), story_(story) {
    for (const Story::Frame& frame : story.frames) {
      if (!frame.standings.empty()) rounds_.push_back(&frame.standings);
    }
  }

  bool has_rounds() const { return !rounds_.empty(); }

  // It is empty if the measure singles out nobody.
  Spotlight of_measure(int measure) const {
    const SumIndex index = shape_.sums();
    if (const int of_seats = measure - index.place_of(0, 0); of_seats >= 0)
      return whole_career(of_seats / seat::kAll);
    if (measure == index.place_of(common::win_after_opening_win)) return opening(Result::won, true);
    if (measure == index.place_of(common::win_after_opening_loss)) return opening(Result::lost, true);
    switch (measure) {
      case core::spiral_rate:
        return losing_run(shape_.thresholds.spiral);
      case core::repeat_loss_rate:
      case core::condition_after_loss:
        return losing_run(2);
      case core::brittle_rate:
        return most_often(
            fmt::format("fights with {} of {} or less", words_.condition, shape_.thresholds.brittle),
            [this](const ExactStanding& one) {
              return one.result != Result::idle && one.condition <= shape_.thresholds.brittle;
            });
      case core::idle_rate:
        return most_often("has no battle",
                          [](const ExactStanding& one) { return one.result == Result::idle; });
      case core::top_after_opening_win:
        return opening(Result::won, false);
      case core::top_after_opening_loss:
        return opening(Result::lost, false);
      case core::leader_holds_rate:
        return second_half("leads at halfway, and finishes top",
                           [this](int seat) { return is_top(halfway(), seat) && is_top(last(), seat); });
      case core::comeback_rate:
        return second_half("is below average at halfway, and gets back to it", [this](int seat) {
          return is_below_average(halfway(), seat) && !is_below_average(last(), seat);
        });
      case core::lead_changes:
        return lead_changes();
      case core::final_gini:
        return first_and_last();
      case core::elimination_rate:
      case core::any_elimination_rate:
        return downfall(false);
      case core::eliminated_at_end_rate:
        return downfall(true);
      default:
        return own_cases(measure);
    }
  }

  Spotlight losing_run(int least) const {
    const std::optional<LosingRun> run = find_losing_run(rounds_, players(), least);
    if (!run) return {};
    return {{{run->seat, run->first, run->last}},
            fmt::format("{} loses {} in a row, {}.", name(run->seat), run->losses,
                        during(run->first, run->last))};
  }

 private:
  int players() const { return shape_.player_count(); }
  int last() const { return static_cast<int>(rounds_.size()); }
  int true_round(int round) const { return shape_.rounds_played + round; }
  int halfway() const { return (last() + 1) / 2; }
  const ExactStanding& at(int round, int seat) const { return (*rounds_[round - 1])[seat]; }
  const std::string& name(int seat) const { return shape_.players[seat]; }
  std::string held(int round, int seat) const { return plain_number(at(round, seat).holdings); }

  std::string during(int first, int end) const {
    return first == end ? fmt::format("in {} {}", words_.round, true_round(first))
                        : fmt::format("from {} {} to {}", words_.round, true_round(first), true_round(end));
  }

  // "in weeks 2, 5 and 6": those in which the spells end.
  std::string in_rounds(const std::vector<Spotlight::Spell>& spells) const {
    constexpr std::size_t kMostListed = 8;
    std::vector<std::string> numbers(spells.size());
    std::ranges::transform(spells, numbers.begin(), [this](const Spotlight::Spell& spell) {
      return std::to_string(true_round(spell.last));
    });
    const std::string rounds = words_.rounds.empty() ? plural(words_.round) : words_.rounds;
    return fmt::format("in {} {}", numbers.size() == 1 ? words_.round : rounds,
                       listed_up_to(kMostListed, numbers));
  }

  bool is_top(int round, int seat) const {
    return std::ranges::none_of(*rounds_[round - 1], [&](const ExactStanding& rival) {
      return exceeds(rival.holdings, at(round, seat).holdings);
    });
  }

  bool is_below_average(int round, int seat) const {
    double total = 0;
    for (const ExactStanding& one : *rounds_[round - 1]) total += one.holdings;
    return exceeds(total, players() * at(round, seat).holdings);
  }

  // The spells of whoever has most.
  std::vector<Spotlight::Spell> busiest(std::vector<Spotlight::Spell> spells) const {
    std::vector<int> counts(players());
    for (const Spotlight::Spell& spell : spells) ++counts[spell.seat];
    const auto seat = std::ranges::max_element(counts) - counts.begin();
    std::erase_if(spells, [seat](const Spotlight::Spell& spell) { return spell.seat != seat; });
    return spells;
  }

  template <class Test>
  Spotlight most_often(const std::string& deed, const Test& counts) const {
    std::vector<Spotlight::Spell> spells;
    for (int round = 1; round <= last(); ++round) {
      for (int seat = 0; seat < players(); ++seat) {
        if (counts(at(round, seat))) spells.push_back({seat, round, round});
      }
    }
    if (spells.empty()) return {};
    spells = busiest(std::move(spells));
    return {spells, fmt::format("{} {} {}.", name(spells.front().seat), deed, in_rounds(spells))};
  }

  Spotlight own_cases(int measure) const {
    std::vector<Spotlight::Spell> spells;
    for (const Story::Frame& frame : story_.frames) {
      for (const Story::Case& one : frame.cases) {
        if (one.measure == measure) spells.push_back({one.seat, one.since, frame.round});
      }
    }
    if (spells.empty()) return {};
    spells = busiest(std::move(spells));
    const std::string& who = name(spells.front().seat);
    return {spells, shape_.headline && shape_.headline->measure == measure
                        ? fmt::format("{}: {}, {}.", shape_.headline->event, who, in_rounds(spells))
                        : fmt::format("{} adds to the measure {}.", who, in_rounds(spells))};
  }

  Spotlight whole_career(int seat) const {
    return {{{seat, 1, last()}},
            fmt::format("{} {}. Final {}: {}.", name(seat),
                        story_.winners[seat] ? "wins, alone or tied" : "does not win", words_.holdings,
                        held(last(), seat))};
  }

  Spotlight opening(Result result, bool must_win) const {
    for (int seat = 0; seat < players(); ++seat) {
      int first = 1;
      while (first < last() && at(first, seat).result == Result::idle) ++first;
      if (at(first, seat).result != result || !(must_win ? story_.winners[seat] : is_top(last(), seat)))
        continue;
      const char* victory = story_.winners.count() > 1 ? "share the win" : "win the campaign";
      return {{{seat, first, last()}},
              fmt::format("{} opens with a {} {}, and goes on to {}.", name(seat),
                          result == Result::won ? "win" : "loss", during(first, first),
                          must_win ? victory : "finish top")};
    }
    return {};
  }

  // Of those who pass the test, the one who gains most.
  template <class Test>
  Spotlight second_half(std::string_view deed, const Test& passes) const {
    Spotlight found;
    double most = -HUGE_VAL;
    for (int seat = 0; seat < players(); ++seat) {
      const double gain = at(last(), seat).holdings - at(halfway(), seat).holdings;
      if (gain <= most || !passes(seat)) continue;
      most = gain;
      found = {{{seat, halfway(), last()}},
               fmt::format("{} {}: {} after {} {}, and {} at the end.", name(seat), deed,
                           held(halfway(), seat), words_.round, halfway(), held(last(), seat))};
    }
    return found;
  }

  Spotlight lead_changes() const {
    std::vector<Spotlight::Spell> spells;
    int leader = Story::kNone;
    for (int round = 1; round <= last(); ++round) {
      std::vector<int> top;
      for (int seat = 0; seat < players(); ++seat) {
        if (is_top(round, seat)) top.push_back(seat);
      }
      if (top.size() != 1) continue;
      if (leader != Story::kNone && leader != top.front()) spells.push_back({top.front(), round, round});
      leader = top.front();
    }
    if (spells.empty()) return {};
    return {spells, fmt::format("The outright lead changes hands {}.", in_rounds(spells))};
  }

  Spotlight first_and_last() const {
    const std::vector<ExactStanding>& ending = *rounds_.back();
    const auto [least, most] = std::ranges::minmax_element(ending, {}, &ExactStanding::holdings);
    if (!exceeds(most->holdings, least->holdings)) return {};
    const auto top = static_cast<int>(most - ending.begin());
    const auto bottom = static_cast<int>(least - ending.begin());
    return {{{top, last(), last()}, {bottom, last(), last()}},
            fmt::format("In {}, {} ends with {} and {} with {}.", words_.holdings, name(top),
                        held(last(), top), name(bottom), held(last(), bottom))};
  }

  // Of the first to go out, from their last peak.
  Spotlight downfall(bool must_end_out) const {
    for (int round = 1; round <= last(); ++round) {
      for (int seat = 0; seat < players(); ++seat) {
        if (!at(round, seat).out || (must_end_out && !at(last(), seat).out)) continue;
        int peak = 1;
        for (int earlier = 2; earlier < round; ++earlier)
          peak = at(earlier, seat).holdings >= at(peak, seat).holdings ? earlier : peak;
        return {{{seat, peak, round}},
                fmt::format("{} is {} {}.", name(seat), words_.out, during(round, round))};
      }
    }
    return {};
  }

  const Shape& shape_;
  const Vocabulary& words_;
  const Story& story_;
  std::vector<const std::vector<ExactStanding>*> rounds_;
};

}  // namespace

Spotlight find_spotlight(const Shape& shape, const Story& story, std::optional<int> measure) {
  const SpotlightFinder finder(shape, story);
  if (!finder.has_rounds() || !story.failure.empty()) return {};
  if (Spotlight found = measure ? finder.of_measure(*measure) : Spotlight(); !found.spells.empty())
    return found;
  Spotlight run = finder.losing_run(std::max(shape.thresholds.spiral, 2));
  if (!measure) return run;
  run.text = "The measure singles out nobody here" +
             (run.spells.empty() ? "." : ", so the longest losing run is marked: " + run.text);
  return run;
}

}  // namespace wargauge
