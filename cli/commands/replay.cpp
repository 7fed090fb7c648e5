#include <fmt/format.h>

#include <chrono>

#include "cli/commands/commands.hpp"
#include "cli/terminal/draw.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"

namespace wargauge::cli {
namespace {

std::unique_ptr<const Campaign> prepare_to_replay(const Registry& registry, const Rules& rules,
                                                  const Arguments& arguments) {
  ProgressBar bar;
  return registry.make_preparer({arguments.seed, bar.counting_battles(for_each_on(arguments.threads))})(
      rules);
}

ChosenCampaign search_with_progress(const Campaign& campaign, const Arguments& arguments) {
  const std::vector<Quantity> quantities = all_quantities(campaign.shape());
  const Quantity& quantity = quantities[find_measure(measures_of(quantities), *arguments.find)];
  const Measure& measure = quantity.measure;
  auto time_to_explain = std::chrono::steady_clock::now() + std::chrono::seconds(3);
  ProgressBar bar("Looking");
  const auto show = [&](std::uint64_t searched, std::uint64_t most) {
    if (searched <= kShortestSearch) return;
    if (std::chrono::steady_clock::now() > time_to_explain) {
      time_to_explain = std::chrono::steady_clock::time_point::max();
      bar.interject(paragraph(fmt::format(
          "None of the first {} campaigns shows {}, so the search goes on, up to {}. Ctrl-C stops it.",
          with_commas(kShortestSearch), measure.key, with_commas(most))));
    }
    bar.show(static_cast<double>(searched) / static_cast<double>(most));
  };
  const std::optional<TellingCampaign> found = search_campaigns(
      campaign, arguments.seed, quantity.index, kLongestSearch, {arguments.threads, {}, show});
  if (found) return chosen_for(measure, *found);
  throw std::runtime_error(
      fmt::format("none of the first {} campaigns shows {}", with_commas(kLongestSearch), measure.key));
}

}  // namespace

void replay(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load_rules(registry, arguments.rules, arguments.overrides, Studies::taken);
  const std::unique_ptr<const Campaign> campaign = prepare_to_replay(registry, rules, arguments);
  const Page page = replay_page(
      rules, *campaign, arguments.seed,
      arguments.find ? search_with_progress(*campaign, arguments) : ChosenCampaign{arguments.campaign});
  say(draw(page, arguments.overrides));
  if (const std::string& failure = page.sections.front().story.failure; !failure.empty())
    throw InputError(failure);
}

}  // namespace wargauge::cli
