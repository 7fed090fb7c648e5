#include "experiments/tune/search.hpp"

#include <fmt/format.h>

#include "experiments/record.hpp"
#include "experiments/write_rules.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

const char* status_of(const Tuning& tuning, std::size_t place) {
  constexpr std::array kNames = {"skipped", "missed", "too_close", "unconfirmed", "runner_up"};
  if (!tuning.winners.empty() && place == tuning.winners.front()) return "best";
  return kNames[static_cast<int>(tuning.attempts[place].status)];
}

// Those that the summary shows, then the others.
std::vector<std::size_t> in_order(const Tuning& tuning) {
  const std::vector<std::size_t>& shown = tuning.winners.empty() ? tuning.misses : tuning.winners;
  std::vector<std::size_t> places = shown;
  for (std::size_t place = 0; place < tuning.attempts.size(); ++place) {
    if (std::ranges::count(shown, place) == 0) places.push_back(place);
  }
  return places;
}

}  // namespace

std::string tune_csv(const Edits& edits, const std::vector<Goal>& goals, const Tuning& tuning,
                     CsvStyle style) {
  std::vector<std::string> columns = {"edit",      "status",    "changes", "steps",   "goal",
                                      "estimate",  "std_error", "ci_low",  "ci_high", "met",
                                      "campaigns", "seed",      "note"};
  std::vector<Value> as_written;
  for (const Edits::Knob& knob : edits.knobs()) {
    columns.push_back(knob.key);
    as_written.push_back(edits.rules().value(knob.key));
  }
  CsvWriter csv(columns, style);
  for (const std::size_t place : in_order(tuning)) {
    const Attempt& attempt = tuning.attempts[place];
    std::vector<Value> values = as_written;
    for (const Move move : attempt.edit.moves) values[move.knob] = edits.value_of(move);
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const std::optional<Estimate> estimate =
          attempt.estimates.empty() ? std::nullopt : attempt.estimates[i];
      csv.whole(static_cast<std::int64_t>(place)).text(status_of(tuning, place));
      csv.whole(std::ssize(attempt.edit.moves)).whole(attempt.edit.steps).text(goals[i].text());
      write_estimate(csv, estimate).text(to_text(goals[i].is_met(estimate)));
      csv.whole(static_cast<std::int64_t>(attempt.campaigns))
          .text(attempt.campaigns > 0 ? std::to_string(attempt.seed) : "");
      write_values(csv.text(attempt.obstacle), values);
    }
  }
  return std::move(csv).finish();
}

std::string tuned_rules(const Edits& edits, const std::vector<Goal>& goals, const Edit& edit, Carry carry) {
  Rules rules = carry == Carry::all ? edits.apply(edit) : beside_record(edits.apply(edit));
  rules.description = edit.moves.empty() ? fmt::format("The same as {}.", rules.name)
                                         : fmt::format("Changes {}.", edit_in_words(edits, edit));
  rules.name += ", tuned";
  std::string text = fmt::format("# Found by {}, for these goals:\n",
                                 worded_for(rules.audience, "`wargauge tune`", "the workbench's Fix"));
  for (const Goal& goal : goals) text += fmt::format("#   {}\n", goal.text());
  return text + write_rules(rules, carry);
}

}  // namespace wargauge
