#include "cli/compare_summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/figures.hpp"
#include "analysis/remedy.hpp"
#include "cli/layout.hpp"
#include "cli/terminal.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

std::string write_flips(const Robustness& robustness, std::string_view lead) {
  std::vector<std::string> flips;
  for (const Flip& flip : robustness.flips) {
    std::vector<std::string> causes;
    causes.reserve(flip.causes.size());
    for (const std::vector<std::string>& cause : flip.causes) causes.push_back(listed(cause));
    flips.push_back(fmt::format("with {}, it {}{}", fmt::join(causes, ", or with "), lead, flip.verdict));
  }
  return fmt::to_string(fmt::join(flips, "; "));
}

Answer robustness_in_words(const std::string& name, const std::vector<Robustness>& all) {
  const Robustness& conclusion = all.front();
  Answer answer{conclusion.flips.empty()
                    ? fmt::format("Under all of them, {} {}.", name, conclusion.as_written)
                    : fmt::format("As written, {} {}. But {}.", name, conclusion.as_written,
                                  write_flips(conclusion, ""))};
  std::map<std::string, std::vector<std::string>> holding;   // by verdict
  std::map<std::string, std::vector<std::string>> flipping;  // by what is said of them
  for (const Robustness& measure : std::span(all).subspan(1)) {
    if (measure.flips.empty()) {
      holding[measure.as_written].push_back(measure.subject);
    } else {
      flipping[fmt::format("{} as written, but {}", measure.as_written, write_flips(measure, "is "))]
          .push_back(measure.subject);
    }
  }
  for (const auto& [verdict, measures] : holding)
    answer.evidence.push_back(fmt::format("Always {}: {}.", verdict, fmt::join(measures, ", ")));
  for (const auto& [story, measures] : flipping)
    answer.evidence.push_back(fmt::format("Flips: {}. It is {}.", fmt::join(measures, ", "), story));
  return answer;
}

std::string write_changes(const Contender& baseline, std::span<const Contender> variants) {
  const std::vector<Measure>& measures = baseline.shape.measures;
  Cells columns = {baseline.name};
  std::vector<Cells> figures(measures.size());
  for (std::size_t i = 0; i < measures.size(); ++i)
    figures[i] = {table_figure(baseline.results.estimates[i], measures[i].kind)};
  for (const Contender& variant : variants) {
    columns.insert(columns.end(), {variant.name, ""});
    for (std::size_t i = 0; i < measures.size(); ++i) {
      const Change* change = variant.change_in(measures[i].key);
      figures[i].push_back(change != nullptr ? difference_figure(change->difference, measures[i].kind)
                                             : "not measured");
      figures[i].push_back(change != nullptr ? change->verdict_in_words() : "");
    }
  }
  return measure_table(measures, columns, figures);
}

}  // namespace

std::vector<Answer> remedies_of(const Comparison& comparison, const std::vector<std::string>& descriptions) {
  std::vector<Answer> answers;
  for (std::size_t i = 1; i < comparison.variants.size(); ++i) {
    Answer& answer = answers.emplace_back(find_remedy(comparison.variants.front(), comparison.variants[i]));
    answer.conclusion = fmt::format("{} {}.", comparison.variants[i].name, answer.conclusion);
    if (!descriptions[i - 1].empty()) answer.evidence.insert(answer.evidence.begin(), descriptions[i - 1]);
  }
  return answers;
}

std::vector<Answer> robustness_of(std::span<const Comparison> comparisons) {
  std::vector<Answer> answers;
  for (std::size_t i = 1; i < comparisons.front().variants.size(); ++i)
    answers.push_back(
        robustness_in_words(comparisons.front().variants[i].name, find_robustness(comparisons, i)));
  return answers;
}

std::string write_remedies(const Comparison& comparison, const std::vector<std::string>& descriptions) {
  std::string text;
  for (const Answer& answer : remedies_of(comparison, descriptions)) text += write_answer(answer) + '\n';
  return text;
}

std::string write_robustness(std::span<const Comparison> comparisons) {
  if (comparisons.size() == 1) return paragraph("--across names only what the rules already assume.") + '\n';
  std::string text = bold(fmt::format("Across {} sets of assumptions, the rules as written among them",
                                      comparisons.size())) +
                     '\n';
  for (const Answer& answer : robustness_of(comparisons)) {
    text += paragraph(answer.conclusion, "  ");
    for (const std::string& evidence : answer.evidence) text += paragraph(evidence, "    ");
  }
  return text + '\n';
}

std::string write_changes(const Comparison& comparison) {
  constexpr std::size_t kFirstColumns = 46;
  constexpr std::size_t kVariantColumns = 35;
  const std::size_t abreast =
      std::max<std::size_t>(1, (std::max(output_width(), kFirstColumns) - kFirstColumns) / kVariantColumns);
  std::vector<std::string> tables;
  for (auto left = std::span(comparison.variants).subspan(1); !left.empty();) {
    const std::size_t count = std::min(abreast, left.size());
    tables.push_back(write_changes(comparison.variants.front(), left.first(count)));
    left = left.subspan(count);
  }
  return fmt::to_string(fmt::join(tables, "\n"));
}

std::string write_legend(std::span<const Comparison> comparisons, const Matters& matters) {
  std::string text = paragraph(fmt::format(
      "Under each variant is its difference from {}, in percentage points for a rate. "
      "Each ± is a 95% interval. "
      "Higher or lower means that it is not luck, even allowing for how many are "
      "tested. Small or negligible means "
      "that it is within {:g} point{} for a rate, or {:g}% of any other figure{}; "
      "--matters sets that. Unclear "
      "ones need more --campaigns.",
      comparisons.front().variants.front().name, 100 * matters.share, matters.share == 0.01 ? "" : "s",
      100 * matters.share, matters.by_measure.empty() ? "" : ", unless you gave its own limit"));
  for (const std::string& assumptions : assumptions_of(comparisons)) text += paragraph(assumptions);
  return text;
}

std::vector<std::string> assumptions_of(std::span<const Comparison> comparisons) {
  std::vector<std::string> all;
  for (const Comparison& comparison : comparisons) {
    for (const Contender& variant : comparison.variants) {
      if (std::ranges::count(all, variant.shape.assumptions) == 0) all.push_back(variant.shape.assumptions);
    }
  }
  return all;
}

}  // namespace wargauge::cli
