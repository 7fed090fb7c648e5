#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/questions.hpp"
#include "experiments/stopping.hpp"
#include "models/registry.hpp"

namespace wargauge {

constexpr const char* kControlName = "control";

// Seats are meant to be equal unless the rules give them different settings, names aside. Each seat's kind is
// the number, from 1, of the first that is like it.
std::vector<int> seat_kinds(const Rules& rules);

// The same rules with nothing carried over from one battle to the next; none if the system has no control.
std::optional<Rules> control_of(const Rules& rules);

// Why results cannot be judged against a control; empty if they can. A system that has no kCarryOver need not
// say.
std::string why_no_control(const Rules& rules, const Shape& shape);

// The rules, and then their control if they have one.
std::vector<Rules> with_control(const Rules& rules);

// How long to play: exactly `campaigns`, unless there is a `precision`.
struct Effort {
  std::uint64_t campaigns = 0;
  std::optional<double> precision;  // the half-width wanted of every rate's interval
};

// That of the slowest of their systems.
Effort usual_effort(const Registry& registry, std::span<const Rules> variants);

// Variants played on shared luck: the same seed, and the same campaigns.
class Trial {
 public:
  // Of campaigns, over all variants.
  using Progress = Execution::Progress;

  // Prepares every variant, so that whatever is wrong with one is thrown before any play.
  Trial(Preparer prepare, const std::vector<Rules>& variants, std::uint64_t seed, Execution execution,
        Depth depth = Depth::measures);
  Trial(const Registry& registry, const std::vector<Rules>& variants, std::uint64_t seed,
        const Execution& execution, Depth depth = Depth::measures)
      : Trial(registry.make_preparer(execution.sampling(seed)), variants, seed, execution, depth) {}
  Trial(Preparer prepare, const std::vector<Rules>& variants, const Batch::Options& options)
      : Trial(std::move(prepare), variants, options.seed, options.threads, options.depth()) {}
  Trial(const Registry& registry, const std::vector<Rules>& variants, const Batch::Options& options)
      : Trial(registry, variants, options.seed, options.threads, options.depth()) {}

  // As Batch::resume, for a trial of one variant. `play` must then be given the same effort as before.
  void resume(std::span<const double> numbers);

  // With a precision, `widest` may give one more half-width that has to come within it. Samples of
  // battles then grow as they must. Any `progress` is told in place of the execution's.
  void play(const Effort& effort, const Progress& progress = {}, const std::function<double()>& widest = {});

  // The others are dropped, and play no more.
  void keep_only(const std::function<bool(const std::string& name)>& is_kept);

  const std::vector<NamedBatch>& variants() const { return variants_; }
  const std::vector<Rules>& rules() const { return rules_; }  // with any sample as it has grown
  const Preparer& preparer() const { return prepare_; }       // which has kept what they have in common
  std::uint64_t campaigns() const { return variants_.front().batch.tally().campaigns(); }

  // That variant, with the one that is its control, if any.
  PlayedVariant played(std::size_t variant, std::optional<std::size_t> control) const;

  // For a trial of some rules, and then any control.
  PlayedVariant played() const { return played(0, variants_.size() > 1 ? std::optional(1) : std::nullopt); }

 private:
  void play_until(std::uint64_t campaigns, std::uint64_t expected, const Execution& execution);
  bool has_worn_out_samples() const;
  // Every variant then starts again. False if the samples are at their limit.
  bool grow_samples(double times);
  void begin_again();

  Preparer prepare_;
  std::vector<Rules> rules_;
  std::uint64_t seed_;
  Execution execution_;
  Depth depth_;
  std::vector<std::unique_ptr<const Campaign>> prepared_;
  std::vector<NamedBatch> variants_;
};

}  // namespace wargauge
