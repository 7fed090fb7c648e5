#include <fmt/format.h>

#include "io/text.hpp"
#include "report/findings.hpp"

namespace wargauge {
namespace {

using Status = Attempt::Status;

Answer advise_on_failure(const Edits& edits, const TuneOptions& options, const Tuning& tuning) {
  const bool is_close = std::ranges::count(tuning.attempts, Status::too_close, &Attempt::status) > 0;
  Answer answer{is_close ? "No edit is sure to meet the goals." : "No edit meets the goals."};
  if (is_close) answer.evidence.emplace_back("It is too close to call: more campaigns may settle it.");
  answer.evidence.emplace_back("Ease a goal, or let more parameters change, or let them go further.");
  if (options.most_changes < std::ssize(edits.knobs()))
    answer.evidence.push_back(
        fmt::format("Only edits of up to {} were tried.", count_of(options.most_changes, "change")));
  return answer;
}

void note_close_calls(const Edits& edits, const Tuning& tuning, std::vector<std::string>& notes) {
  if (tuning.winners.empty()) return;
  const auto size = [](const Attempt& attempt) {
    return std::pair(attempt.edit.moves.size(), attempt.edit.steps);
  };
  const auto close = std::ranges::find(tuning.attempts, Status::too_close, &Attempt::status);
  if (close == tuning.attempts.end() || size(*close) >= size(tuning.attempts[tuning.winners.front()])) return;
  notes.push_back(
      fmt::format("{} may meet the goals too, but it is too close to call; more campaigns may settle it",
                  close->edit.moves.empty() ? "the rules as written"
                                            : "a smaller edit, " + edit_in_words(edits, close->edit) + ","));
}

void note_skipped(const Edits& edits, const Tuning& tuning, std::vector<std::string>& notes) {
  const auto count = std::ranges::count(tuning.attempts, Status::skipped, &Attempt::status);
  if (count == 0) return;
  const Attempt& first = *std::ranges::find(tuning.attempts, Status::skipped, &Attempt::status);
  notes.push_back(fmt::format("{} {} skipped, such as {}: {}", count_of(count, "edit"),
                              count == 1 ? "was" : "were", edit_in_words(edits, first.edit), first.obstacle));
}

}  // namespace

Answer find_advice(const Edits& edits, const TuneOptions& options, const Tuning& tuning) {
  if (tuning.winners.empty()) return advise_on_failure(edits, options, tuning);
  const Edit& best = tuning.attempts[tuning.winners.front()].edit;
  if (best.moves.empty()) return {"The rules meet the goals already. Change nothing."};
  Answer answer{fmt::format("Change {}.", edit_in_words(edits, best))};
  for (const Move move : best.moves)
    answer.evidence.push_back(
        fmt::format("{}: {}", edits.key_of(move), edits.rules().schema->find(edits.key_of(move))->doc));
  answer.evidence.push_back(
      fmt::format("It is the smallest edit that surely meets the goals: {}, moved {}{}.",
                  count_of(std::ssize(best.moves), "parameter"), count_of(best.steps, "step"),
                  best.moves.size() > 1 ? " in all" : ""));
  return answer;
}

std::string attempt_in_words(const Edits& edits, const Attempt& attempt) {
  return fmt::format("Change {} ({}).{}", edit_in_words(edits, attempt.edit),
                     count_of(attempt.edit.steps, "step"),
                     attempt.status == Status::too_close
                         ? " Too close to call: it must meet the goals both in the search and here."
                         : "");
}

std::vector<std::string> notes_on(const Edits& edits, const Tuning& tuning) {
  std::vector<std::string> notes;
  for (const Edits::Knob& knob : edits.knobs()) {
    if (edits.rules().schema->find(knob.key)->assumed)
      notes.push_back(knob.key +
                      " is an assumption about battles or players, which a rulebook cannot change");
  }
  note_close_calls(edits, tuning, notes);
  note_skipped(edits, tuning, notes);
  return notes;
}

std::string cost_in_words(const Edits& edits, const TuneOptions& options, const Tuning& tuning) {
  const double all = edits.count_all();
  return fmt::format(
      "It tried {} of the {} settings and played {} campaigns: {}% of playing them all in full.",
      with_commas(tuning.attempts.size()),
      all < 1e15 ? with_commas(static_cast<std::uint64_t>(all)) : to_digits(all, 2),
      with_commas(tuning.campaigns_played),
      to_digits(
          100 * static_cast<double>(tuning.campaigns_played) / all / static_cast<double>(options.campaigns),
          3));
}

}  // namespace wargauge
