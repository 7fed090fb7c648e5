#include "experiments/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/input_error.hpp"

namespace wargauge {

std::optional<Rules> control_of(const Rules& rules) {
  if (rules.schema->find("carry_over") == nullptr) return std::nullopt;
  Rules control = rules;
  control.name = kControlName;
  control.settings["carry_over"] = {false, "the control"};
  return control;
}

Effort usual_effort(const Registry& registry, std::span<const Rules> variants) {
  std::uint64_t campaigns = kMaxCampaigns;
  for (const Rules& rules : variants)
    campaigns = std::min(campaigns, registry.find(rules.system)->usual_campaigns());
  return {campaigns};
}

Trial::Trial(const Registry& registry, const std::vector<Rules>& variants, const Batch::Options& options)
    : Trial(registry.make_preparer(), variants, options) {}

Trial::Trial(const Preparer& prepare, const std::vector<Rules>& variants, const Batch::Options& options) {
  for (const Rules& rules : variants) {
    if (std::ranges::count(variants, rules.name, &Rules::name) > 1) {
      throw InputError(
          fmt::format(R"(two variants would both be called "{}". Give your rules another, with name = "...")",
                      rules.name));
    }
    prepared_.push_back(prepare(rules));
    variants_.push_back({rules.name, Batch(*prepared_.back(), options)});
  }
}

void Trial::resume(std::span<const double> numbers) {
  Batch& batch = variants_.front().batch;
  Tally tally(batch.shape().sums());
  tally.restore(numbers);
  batch.resume(std::move(tally));
}

void Trial::play(const Effort& effort, const Progress& progress, const std::function<double()>& widest) {
  if (!effort.precision) return play_until(effort.campaigns, effort.campaigns, progress);
  double expected = 0;
  for (std::uint64_t stop = 0; stop < kMaxCampaigns;) {
    stop = next_checkpoint(stop);
    if (stop < campaigns()) continue;
    play_until(stop, static_cast<std::uint64_t>(expected), progress);
    const double shortfall =
        std::max(widest_rate(variants_).half_width, widest ? widest() : 0) / *effort.precision;
    if (shortfall <= 1) return;
    expected = std::min(static_cast<double>(campaigns()) * shortfall * shortfall,
                        static_cast<double>(kMaxCampaigns));
  }
}

void Trial::play_until(std::uint64_t campaigns, std::uint64_t expected, const Progress& progress) {
  std::uint64_t done = this->campaigns() * variants_.size();
  for (NamedBatch& variant : variants_) {
    variant.batch.play_until(campaigns, [&](std::uint64_t more) {
      done += more;
      if (progress) progress(done, std::max(campaigns, expected) * variants_.size());
    });
  }
}

}  // namespace wargauge
