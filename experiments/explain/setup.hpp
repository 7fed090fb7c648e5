#pragma once

#include "experiments/trial.hpp"

namespace wargauge {

// What both halves of `explain` play on.
struct ExplainSetup {
  // Throws InputError if the rules cannot be played. The registry must outlive it.
  ExplainSetup(const Registry& systems, Rules as_written, std::uint64_t seed, const Execution& given)
      : registry(systems),
        rules(std::move(as_written)),
        options{seed, given.threads, false},
        execution(given),
        prepare(registry.make_preparer(execution.sampling(seed))),
        shape(prepare(rules)->shape()),
        control(why_no_control(rules, shape).empty() ? control_of(rules) : std::nullopt) {}

  // There are many variants, and shared luck makes their differences sharp.
  Effort usual_effort() const { return {registry.find(rules.system)->usual_campaigns() / 5}; }

  // Campaigns on a map are slow, and their rules are many.
  bool usually_shortlists() const { return !shape.map.empty(); }

  const Registry& registry;
  Rules rules;
  Batch::Options options;
  Execution execution;
  Preparer prepare;
  Shape shape;
  std::optional<Rules> control;  // none if it would tell us nothing
};

}  // namespace wargauge

#if __has_include("released/stage.hpp")  // see compat/README.md
#include "released/stage.hpp"
#endif
