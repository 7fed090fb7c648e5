// The search for the smallest edit that meets the goals. docs/guide/balancing.md has the method.
#pragma once

#include "experiments/carried_files.hpp"
#include "experiments/tune/edit_tester.hpp"

namespace wargauge {

constexpr double kMostEdits = 500'000;

struct TuneOptions {
  std::uint64_t seed = 1;  // the search's; the next one confirms
  int threads = 1;         // unless an Execution is given
  std::uint64_t campaigns = 0;
  int most_changes = 0;
};

struct Tuning {
  std::vector<Attempt> attempts;      // the smallest first, so the first is the rules as written
  std::vector<std::size_t> winners;   // places among them: the best, then the runners-up
  std::vector<std::size_t> misses;    // the nearest, if there is no winner
  std::optional<Comparison> effects;  // of the best, unless it changes nothing
  std::uint64_t campaigns_played = 0;
};

// As many as are wanted, or as keep the edits within kMostEdits.
int changes_within_limit(const Edits& edits, int wanted);

// Its progress is in edits, and begins again with each number of changes.
Tuning search_edits(const Registry& registry, const Edits& edits, const std::vector<Goal>& goals,
                    const TuneOptions& options, const Execution& execution);

// Told how many changes are now being tried, and the share of such edits that are done.
using TuneProgress = std::function<void(int changes, double share)>;

Tuning tune(const Registry& registry, const Edits& edits, const std::vector<Goal>& goals,
            const TuneOptions& options, const TuneProgress& progress = {});

// docs/reference/commands.md describes the columns.
std::string tune_csv(const Edits& edits, const std::vector<Goal>& goals, const Tuning& tuning,
                     CsvStyle style);

// A complete rule file.
std::string tuned_rules(const Edits& edits, const std::vector<Goal>& goals, const Edit& edit,
                        Carry carry = Carry::as_before);

}  // namespace wargauge
