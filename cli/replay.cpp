#include "cli/replay.hpp"

#include <fmt/format.h>

#include "cli/layout.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "experiments/find_campaign.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

std::unique_ptr<const Campaign> prepare_to_replay(const Registry& registry, const Rules& rules,
                                                  const Arguments& arguments) {
  ProgressBar bar;
  return registry.make_preparer({arguments.seed, bar.counting_battles(for_each_on(arguments.threads))})(
      rules);
}

std::optional<TellingCampaign> search_with_progress(const Campaign& campaign, int measure,
                                                    const Arguments& arguments) {
  auto time_to_explain = std::chrono::steady_clock::now() + std::chrono::seconds(3);
  ProgressBar bar("Looking");
  const auto show = [&](std::uint64_t searched) {
    if (searched <= kShortestSearch) return;
    if (std::chrono::steady_clock::now() > time_to_explain) {
      time_to_explain = std::chrono::steady_clock::time_point::max();
      bar.interject(paragraph(fmt::format(
          "None of the first {} campaigns shows {}, so the search goes on, up to {}. Ctrl-C stops it.",
          with_commas(kShortestSearch), campaign.shape().measures[measure].key,
          with_commas(kLongestSearch))));
    }
    bar.show(static_cast<double>(searched) / kLongestSearch);
  };
  return search_campaigns(campaign, measure, {arguments.seed, kLongestSearch, arguments.threads, show});
}

}  // namespace

void replay(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load_rules(registry, arguments.rules, arguments.overrides, Studies::taken);
  const std::unique_ptr<const Campaign> campaign = prepare_to_replay(registry, rules, arguments);
  std::uint64_t number = arguments.campaign;
  std::string reason;
  if (arguments.find) {
    const int index = find_measure(campaign->shape().measures, *arguments.find);
    const Measure& measure = campaign->shape().measures[index];
    const std::optional<TellingCampaign> found = search_with_progress(*campaign, index, arguments);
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
  say(fmt::format("{}{}\n", heading(rules, arguments, played), reason));
  try {
    say(campaign->narrate(arguments.seed, number));
  } catch (const BrokenStory& story) {
    say(story.so_far);
    throw;
  }
}

}  // namespace wargauge::cli
