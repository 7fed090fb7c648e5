#pragma once

#include "experiments/trial.hpp"

namespace wargauge {

// What both halves of `explain` play on.
struct Stage {
  // Throws InputError if the rules cannot be played. The registry must outlive it.
  Stage(const Registry& systems, Rules as_written, std::uint64_t seed, int threads)
      : registry(systems),
        rules(std::move(as_written)),
        options{seed, threads, false},
        prepare(registry.make_preparer(options.sampling())),
        shape(prepare(rules)->shape()),
        control(shape.no_control.empty() ? control_of(rules) : std::nullopt) {}

  // There are many variants, and shared luck makes their differences sharp.
  Effort usual_effort() const { return {registry.find(rules.system)->usual_campaigns() / 5}; }

  const Registry& registry;
  Rules rules;
  Batch::Options options;
  Preparer prepare;
  Shape shape;
  std::optional<Rules> control;  // none if it would tell us nothing
};

}  // namespace wargauge
