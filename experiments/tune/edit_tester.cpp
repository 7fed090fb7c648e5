#include "experiments/tune/edit_tester.hpp"

#include "experiments/inactive.hpp"
#include "experiments/load_rules.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

// Before the last stage, an interval is made this much longer: about 4 standard errors each way.
constexpr double kCaution = 2;

constexpr std::size_t kMostStages = 6;

}  // namespace

EditTester::EditTester(const Registry& registry, const Edits& edits, const std::vector<Goal>& goals,
                       std::uint64_t seed, const Execution& execution)
    : registry_(registry),
      edits_(edits),
      goals_(goals),
      seed_(seed),
      execution_(execution),
      prepare_(registry.make_preparer(execution.sampling(seed))) {}

void EditTester::screen(Attempt& attempt, std::uint64_t campaigns, int threads) {
  play(attempt, growing_stops(campaigns, kMostStages), threads);
}

std::optional<Trial> EditTester::measure(Attempt& attempt, std::uint64_t campaigns, int threads) {
  return play(attempt, {campaigns}, threads);
}

std::optional<Trial> EditTester::play(Attempt& attempt, const std::vector<std::uint64_t>& stops,
                                      int threads) {
  constexpr std::uint64_t kEnoughForCases =
      16;  // a measure has had its chance in this part of all the campaigns
  try {
    Trial trial = begin(attempt.edit, threads);
    for (const std::uint64_t stop : stops) {
      played_ += stop - trial.campaigns();
      trial.play({stop});
      attempt = {attempt.edit, attempt.status, seed_, stop};
      for (const Goal& goal : goals_)
        attempt.estimates.push_back(goal.quantity.in(trial.variants().front().batch.tally()));
      attempt.status =
          status_of(attempt, stop == stops.back() ? 1 : kCaution, stop >= stops.back() / kEnoughForCases);
      if (attempt.status != Attempt::Status::too_close) break;
    }
    return trial;
  } catch (const InputError& error) {
    if (attempt.edit.moves.empty()) throw;
    attempt = {.edit = attempt.edit, .obstacle = split_at(error.what(), '\n').front()};
    return std::nullopt;
  }
}

Trial EditTester::begin(const Edit& edit, int threads) const {
  const Rules rules = edits_.apply(edit);
  for (const Move move : edit.moves) {
    const std::string& key = edits_.key_of(move);
    if (!rules.is_active(*rules.schema->find(key))) throw InputError(inactive_note(rules, key));
  }
  check_conflicts(registry_, rules);
  Execution execution = execution_.quiet();
  execution.threads = threads;
  return {prepare_, {rules}, seed_, execution};
}

Attempt::Status EditTester::status_of(const Attempt& attempt, double stretch, bool needs_cases) const {
  Attempt::Status status = Attempt::Status::met;
  for (std::size_t i = 0; i < goals_.size(); ++i) {
    const std::optional<Estimate>& estimate = attempt.estimates[i];
    if (goals_[i].is_missed(estimate, stretch) || (needs_cases && !estimate)) return Attempt::Status::missed;
    if (!goals_[i].is_met(estimate, stretch)) status = Attempt::Status::too_close;
  }
  return status;
}

}  // namespace wargauge
