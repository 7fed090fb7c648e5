#include "cli/sweep_summary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/figures.hpp"
#include "cli/layout.hpp"
#include "cli/sweep_ranking.hpp"
#include "experiments/sweep/study.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

std::string write_few(const SweepOutline& outline, const std::vector<Point>& points,
                      const std::vector<int>& measures) {
  std::vector<Cells> rows(1);
  for (const Factor& factor : outline.factors) rows[0].push_back(factor.key);
  for (const int measure : measures) rows[0].push_back(outline.measures[measure].key);
  for (const Point& point : points) {
    Cells& row = rows.emplace_back();
    for (const Value& value : point.values) row.push_back(to_text(value));
    for (const int measure : measures)
      row.push_back(table_figure(point.results.estimates[measure], outline.measures[measure].kind));
  }
  return table(rows, "", outline.factors.size());
}

std::string write_legend(const SweepOutline& outline, const SweepDigest& digest) {
  constexpr std::uint64_t kSpreadsheetRows = 1'048'576;
  std::string text = "Each ± is a 95% interval. ";
  if (outline.factors.size() > 1 &&
      std::ranges::any_of(digest.sensitivity, [](const auto& found) { return !found.empty(); })) {
    text +=
        "\"Alone\" is the share of a measure's variation that a parameter causes by itself, and \"in all\" "
        "adds what it does together with others; 95% intervals are in brackets. ";
  } else if (outline.factors.size() > 1) {
    text +=
        "A share is the part of a measure's variation that the fitted surface cannot explain without that "
        "parameter; shares overlap where parameters act together. ";
  }
  if (outline.factors.size() > 1) text += "The ranking depends on how widely each is varied. ";
  text = paragraph(text + "The files have every measure, and --measure picks those shown here.") +
         paragraph(outline.assumptions);
  if (digest.survey.points * outline.measures.size() >= kSpreadsheetRows) {
    text +=
        notes({"sweep.csv has more rows than a spreadsheet holds. points.csv has just one for each point"});
  }
  return text;
}

}  // namespace

std::string progress_in_words(const SweepOutline& outline, const SweepDigest& digest) {
  const std::uint64_t done = digest.survey.points + digest.skips.count;
  const std::string of_all = fmt::format("{} of {}", with_commas(done),
                                         count_of(static_cast<std::int64_t>(outline.points), "point"));
  std::string text = fmt::format(
      "Done: {}{}.", of_all,
      digest.skips.count == 0 ? "" : fmt::format(", with {} skipped", with_commas(digest.skips.count)));
  if (done < outline.points && digest.survey.points > 1) text += " They are spread evenly over the spans.";
  if (digest.skips.count > 0) text += " skipped.csv says why those cannot be played.";
  if (outline.design == Design::sobol && digest.skips.count > 0)
    text += " Without them there are no sensitivity indices.";
  return text;
}

std::string write_skips(const std::vector<Factor>& factors, const Skips& skips) {
  if (skips.count == 0) return "";
  std::string text = paragraph(fmt::format("Skipped, for breaking a rule: {}.",
                                           count_of(static_cast<std::int64_t>(skips.count), "point")));
  for (const Point& point : skips.first)
    text += paragraph(fmt::format("{}: {}", describe_point(factors, point), point.skipped), "  ");
  if (skips.count > skips.first.size()) text += "  and more, which skipped.csv will list\n";
  return text;
}

std::string write_findings(const SweepOutline& outline, const SweepDigest& digest,
                           const std::vector<std::string>& shown) {
  std::string text = paragraph(progress_in_words(outline, digest));
  if (digest.survey.points == 0) return text;
  std::vector<int> measures(shown.size());
  std::ranges::transform(shown, measures.begin(),
                         [&outline](const std::string& key) { return find_measure(outline.measures, key); });
  if (!digest.few.empty()) text += '\n' + write_few(outline, digest.few, measures);
  for (const int measure : digest.survey.points > 1 ? measures : std::vector<int>())
    text += '\n' + write_ranking(outline, digest, measure);
  return text + '\n' + write_legend(outline, digest);
}

}  // namespace wargauge::cli
