// Several variants side by side, as the command `compare` plays them.

#include <fmt/format.h>

#include "experiments/compare.hpp"
#include "experiments/record.hpp"
#include "io/text.hpp"
#include "report/html.hpp"
#include "report/pages.hpp"
#include "workbench/job.hpp"

namespace wargauge::workbench {
namespace {

std::vector<Rules> variants_of(const Job& job) {
  constexpr std::size_t kMostVariants = 12;
  const std::vector<Variant>& given = job.request.variants;
  if (given.size() < 2 || given.size() > kMostVariants)
    throw InputError(fmt::format("Give from 2 to {} variants to compare.", kMostVariants));
  std::vector<Rules> variants;
  for (const Variant& variant : given) {
    const std::string label = label_in(variant);
    try {
      variants.push_back(job.load(variant).rules);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("{} cannot be played: {}", label.empty() ? variant.name : label, error.what()));
    }
    if (!label.empty()) variants.back().name = label;
  }
  number_namesakes(variants);
  share_position(job.registry, variants);
  return variants;
}

}  // namespace

void answer_compare(const Job& job) {
  const std::vector<Rules> variants = variants_of(job);
  const Comparer comparer(job.registry, variants, {}, {job.options.seed}, job.telling_progress());
  const Effort effort = usual_effort(job.registry, variants);
  const std::vector<Comparison> glimpse = comparer.play({growing_stops(effort.campaigns, 4).front()});
  if (job.is_heard()) job.send({compare_page(variants, comparer, glimpse)});

  const std::vector<Comparison> comparisons = comparer.play(effort);
  if (!job.is_heard()) return;
  Message message{compare_page(variants, comparer, comparisons)};
  message.files = comparison_files(comparisons, {}, job.csv_style());
  message.files.push_back(
      {kReportName,
       write_report(*message.page,
                    record_files(variants, "compare", play_options(job.options.seed, effort), Carry::all))});
  job.send(message);
}

}  // namespace wargauge::workbench
