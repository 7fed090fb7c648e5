#include "experiments/tune/search.hpp"

#include <cmath>
#include <mutex>
#include <numeric>

#include "sim/crew.hpp"

namespace wargauge {
namespace {

using Status = Attempt::Status;
using Places = std::vector<std::size_t>;

constexpr std::size_t kMostWinners = 4;

class Search {
 public:
  Search(const Registry& registry, const Edits& edits, const std::vector<Goal>& goals,
         const TuneOptions& options, const Execution& execution)
      : edits_(edits),
        goals_(goals),
        options_(options),
        execution_(execution),
        search_(registry, edits, goals, options.seed, execution),
        fresh_(registry, edits, goals, options.seed + 1, execution) {}

  int changes() const { return changes_; }

  Tuning run() {
    attempts().emplace_back();
    const std::optional<Trial> as_written = confirm(0);
    for (; changes_ <= options_.most_changes && !is_over(); ++changes_) try_all();
    if (best_) tuning_.effects = compare(*as_written, *best_);
    if (tuning_.winners.empty()) find_misses();

    return std::move(tuning_);
  }

 private:
  std::vector<Attempt>& attempts() { return tuning_.attempts; }
  bool is_over() const {
    return tuning_.winners.size() == kMostWinners || tuning_.attempts.size() >= most_attempts_;
  }

  bool includes_any(const Edit& edit, const Places& places) const {
    return std::ranges::any_of(
        places, [&](std::size_t place) { return edits_.includes(edit, tuning_.attempts[place].edit); });
  }

  void try_all() {
    const std::vector<Edit> edits = edits_.list(changes_);
    done_ = 0;
    due_ = edits.size();
    for (auto next = edits.begin(); next != edits.end() && !is_over();) {
      Places equals;  // in size
      for (const int steps = next->steps; next != edits.end() && next->steps == steps && !is_over(); ++next) {
        if (includes_any(*next, tuning_.winners)) continue;
        equals.push_back(attempts().size());
        attempts().push_back({*next});
      }
      const std::size_t done_after = done_ + equals.size();
      for_each(equals, [&](Attempt& attempt, int threads) {
        search_.screen(attempt, options_.campaigns, threads);
        report();
      });
      done_ = done_after;  // with those that others of a crew tried
      confirm_best_of(equals);
    }
  }

  template <class Job>
  void for_each(const Places& places, const Job& job) {
    const int threads = std::max(1, execution_.threads / std::max(1, static_cast<int>(places.size())));
    std::vector<Attempt> played = gather(execution_, places.size(), [&](std::size_t i) {
      Attempt attempt = attempts()[places[i]];
      job(attempt, threads);
      return attempt;
    });
    for (std::size_t i = 0; i < places.size(); ++i) {
      tuning_.campaigns_played += played[i].campaigns;
      attempts()[places[i]] = std::move(played[i]);
    }
  }

  void report() {
    const std::scoped_lock lock(progress_mutex_);
    execution_.report(++done_, due_);
  }

  void confirm_best_of(Places places) {
    std::erase_if(places, [this](std::size_t place) { return attempts()[place].status != Status::met; });
    const auto least_room = [this](std::size_t place) { return std::ranges::min(rooms(place)); };
    std::ranges::stable_sort(places, std::greater(), least_room);
    Places& winners = tuning_.winners;
    const auto earlier = std::ssize(winners);
    for (const std::size_t place : places) {
      if (winners.size() == kMostWinners) return;
      std::optional<Trial> trial = confirm(place);
      std::ranges::stable_sort(winners.begin() + earlier, winners.end(), std::greater(),
                               least_room);  // now in full
      if (!winners.empty() && winners.front() == place) best_ = std::move(trial);
    }
  }

  std::optional<Trial> confirm(std::size_t place) {
    constexpr std::size_t kFewestMore = 256;
    Attempt& attempt = attempts()[place];
    std::optional<Trial> trial = fresh_.measure(attempt, options_.campaigns, execution_.threads);
    tuning_.campaigns_played += attempt.campaigns;
    if (attempt.status != Status::met) return trial;
    attempt.status = Status::confirmed;
    // The runners-up may take as long again. Rules that need no edit have none.
    if (tuning_.winners.empty())
      most_attempts_ = place == 0 ? 0 : attempts().size() + std::max(kFewestMore, attempts().size());
    tuning_.winners.push_back(place);
    return trial;
  }

  // By goal, in units that can be set side by side: a rate's own, and otherwise a share of the figure's size.
  std::vector<double> rooms(std::size_t place) const {
    std::vector<double> found;
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      const std::optional<Estimate>& as_written = tuning_.attempts.front().estimates[i];
      const double size = std::max(std::abs(goals_[i].target), as_written ? std::abs(as_written->value) : 0);
      const double unit = goals_[i].quantity.measure.kind == MeasureKind::rate || size == 0 ? 1 : size;
      const std::optional<Estimate>& estimate = tuning_.attempts[place].estimates[i];
      found.push_back(estimate ? goals_[i].room(estimate->value) / unit : -HUGE_VAL);
    }
    return found;
  }

  // Each step counts a little against an edit, so that changes which do nothing are left out.
  double shortfall(std::size_t place) const {
    constexpr double kCostOfStep = 0.0005;
    double sum = kCostOfStep * tuning_.attempts[place].edit.steps;
    for (const double room : rooms(place)) sum -= std::min(room, 0.0);
    return sum;
  }

  Places nearest(const Places& places, std::size_t count) const {
    std::vector<std::pair<double, std::size_t>> ranked;
    for (const std::size_t place : places) {
      if (tuning_.attempts[place].status != Status::skipped) ranked.emplace_back(shortfall(place), place);
    }
    std::ranges::sort(ranked);
    Places kept;
    for (const auto& [distance, place] : ranked) {
      if (kept.size() < count && !includes_any(tuning_.attempts[place].edit, kept)) kept.push_back(place);
    }
    return kept;
  }

  // Most were dropped on few campaigns, so the nearest are looked at again before they are chosen.
  void find_misses() {
    constexpr std::size_t kShortList = 32;
    Places all(attempts().size() - 1);
    std::iota(all.begin(), all.end(), 1);
    const Places short_list = nearest(all, kShortList);
    const std::uint64_t closer = options_.campaigns / kShortList;
    Places unsure = short_list;
    std::erase_if(unsure, [&](std::size_t place) { return attempts()[place].campaigns >= closer; });
    for_each(unsure, [&](Attempt& attempt, int threads) { search_.measure(attempt, closer, threads); });
    const Places shown = nearest(short_list, kMostWinners);
    for_each(shown,
             [&](Attempt& attempt, int threads) { fresh_.measure(attempt, options_.campaigns, threads); });
    for (const std::size_t place : short_list) {  // each has failed once already
      if (attempts()[place].status == Status::met) attempts()[place].status = Status::too_close;
    }
    tuning_.misses = nearest(shown, kMostWinners);
    std::erase_if(tuning_.misses, [this](std::size_t place) {
      return attempts()[place].status == Status::missed && shortfall(place) >= shortfall(0);
    });
  }

  Comparison compare(const Trial& as_written, const Trial& tuned) const {
    const std::string& name = edits_.rules().name;
    const Batch& before = as_written.variants().front().batch;
    const Batch& after = tuned.variants().front().batch;
    Comparison comparison{
        {},
        {summarise_variant(name, as_written.played()), summarise_variant(name + ", tuned", tuned.played())}};
    std::vector<Change>& changes = comparison.variants.back().changes;
    changes = find_changes(before, after, false);
    std::ranges::copy(find_seat_changes(before, after), std::back_inserter(changes));
    judge(std::span(&comparison, 1), {});
    return comparison;
  }

  const Edits& edits_;
  const std::vector<Goal>& goals_;
  const TuneOptions& options_;
  const Execution& execution_;
  EditTester search_;
  EditTester fresh_;
  Tuning tuning_;
  std::optional<Trial> best_;
  std::size_t most_attempts_ = SIZE_MAX;
  int changes_ = 1;  // in the edits that are being tried
  std::mutex progress_mutex_;
  std::size_t done_ = 0;  // of those
  std::size_t due_ = 0;
};

}  // namespace

int changes_within_limit(const Edits& edits, int wanted) {
  wanted = std::min(wanted, static_cast<int>(edits.knobs().size()));
  int changes = 1;
  for (double count = edits.count(1); changes < wanted && count + edits.count(changes + 1) <= kMostEdits;)
    count += edits.count(++changes);
  return changes;
}

Tuning search_edits(const Registry& registry, const Edits& edits, const std::vector<Goal>& goals,
                    const TuneOptions& options, const Execution& execution) {
  return Search(registry, edits, goals, options, execution).run();
}

Tuning tune(const Registry& registry, const Edits& edits, const std::vector<Goal>& goals,
            const TuneOptions& options, const TuneProgress& progress) {
  Execution execution(options.threads);
  Search search(registry, edits, goals, options, execution);
  execution.progress = [&](std::uint64_t done, std::uint64_t due) {
    if (progress) progress(search.changes(), static_cast<double>(done) / static_cast<double>(due));
  };
  return search.run();
}

}  // namespace wargauge
