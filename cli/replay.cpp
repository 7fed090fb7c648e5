#include "cli/replay.hpp"

#include <fmt/format.h>

#include "cli/layout.hpp"
#include "cli/output.hpp"
#include "experiments/find_campaign.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge::cli {

void replay(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load_rules(registry, arguments.rules, arguments.overrides, Studies::taken);
  const std::unique_ptr<const Campaign> campaign =
      registry.make_preparer({arguments.seed, for_each_on(arguments.threads)})(rules);
  std::uint64_t number = arguments.campaign;
  std::string reason;
  if (arguments.find) {
    const int index = find_measure(campaign->shape().measures, *arguments.find);
    const Measure& measure = campaign->shape().measures[index];
    const std::optional<TellingCampaign> found = find_campaign(*campaign, arguments.seed, index);
    if (!found) {
      throw std::runtime_error(
          fmt::format("none of the first {} campaigns shows {}", with_commas(kLongestSearch), measure.key));
    }
    number = found->number;
    reason = paragraph(fmt::format(
        "Of the first {} campaigns, none is more extreme than this for {} ({}). {}",
        with_commas(found->searched), measure.key,
        measure.kind == MeasureKind::rate ? fmt::format("{} of {}", found->numerator, found->denominator)
                                          : fmt::format("{:.3g}", found->numerator / found->denominator),
        measure.sentence));
  }
  const std::string played =
      fmt::format("{}; campaign {}, seed {}.", campaign->shape().setting, number, arguments.seed);
  fmt::print("{}{}\n", heading(rules, arguments, played), reason);
  try {
    fmt::print("{}", campaign->narrate(arguments.seed, number));
  } catch (const BrokenStory& story) {
    fmt::print("{}", story.so_far);
    std::fflush(stdout);
    throw;
  }
}

}  // namespace wargauge::cli
