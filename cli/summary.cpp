#include "cli/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/figures.hpp"
#include "analysis/verdict.hpp"
#include "cli/terminal.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

constexpr std::size_t kKeyWidth = 26;
constexpr std::size_t kFigureWidth = 18;

std::string heading(std::string_view title, const std::vector<std::string>& columns) {
  std::string line = fmt::format("{:{}}", title, kKeyWidth + 2);
  for (const std::string& column : columns) line += fmt::format("{:{}}", column, kFigureWidth);
  return bold(trim(line)) + '\n';
}

std::string write_verdict(std::span<const NamedBatch> variants) {
  const Batch& rules = variants.front().batch;
  std::string text;
  for (const Finding& finding : find_verdict(rules.shape(), rules.tally(),
                                             variants.size() > 1 ? &variants[1].batch.tally() : nullptr)) {
    if (finding.conclusion.empty()) {
      text += paragraph(finding.evidence);
    } else {
      text += bold(finding.conclusion) + '\n' + paragraph(finding.evidence, "  ");
    }
  }
  return text;
}

// Each measure's sentence goes beside its figures, or under them on a narrow terminal.
std::string write_measures(std::span<const NamedBatch> variants) {
  const std::vector<Measure>& measures = variants.front().batch.shape().measures;
  const auto sentence_length = [](const Measure& measure) { return measure.sentence.size(); };
  const bool beside = 2 + kKeyWidth + variants.size() * kFigureWidth +
                          sentence_length(std::ranges::max(measures, {}, sentence_length)) <=
                      output_width();
  std::vector<std::string> columns = {"these rules", "control"};
  columns.resize(variants.size());
  std::string text;
  for (int index = 0; index < std::ssize(measures); ++index) {
    const Measure& measure = measures[index];
    if (index == 0 || measure.topic != measures[index - 1].topic) {
      text += heading(measure.topic, std::exchange(columns, {}));
    }
    std::string line = fmt::format("{:{}}", measure.key, kKeyWidth);
    for (const NamedBatch& variant : variants) {
      line += fmt::format(
          "{:{}}",
          table_figure(estimate(variant.batch.tally().measure(index), measure.kind), measure.kind) + ' ',
          kFigureWidth);
    }
    text += beside ? fmt::format("  {}{}\n", line, measure.sentence)
                   : fmt::format("  {}\n{}", trim(line), paragraph(measure.sentence, "      "));
  }
  return text;
}

std::string write_seats(const Batch& batch) {
  const Shape& shape = batch.shape();
  const std::vector<Measure> measures = seat_measures(shape.words);
  std::string text =
      heading("Players", {"finishes top", "ever " + shape.words.out, "final " + shape.words.holdings});
  for (int player = 0; player < shape.player_count(); ++player) {
    std::string line = fmt::format("{:{}.{}}", shape.players[player], kKeyWidth, kKeyWidth - 1);
    for (int index = 0; index < seat::kCount; ++index) {
      const MeasureKind kind = measures[index].kind;
      line +=
          fmt::format("{:{}}", table_figure(estimate(batch.tally().of_seat(player, index), kind), kind) + ' ',
                      kFigureWidth);
    }
    text += fmt::format("  {}\n", trim(line));
  }
  return text;
}

}  // namespace

std::string paragraph(std::string_view text, std::string_view indent) {
  constexpr std::size_t kEasyToRead = 100;
  return wrap(text, std::min(output_width(), kEasyToRead), indent);
}

std::string write_summary(std::span<const NamedBatch> variants, bool with_seats) {
  return write_verdict(variants) + '\n' + write_measures(variants) +
         (with_seats ? '\n' + write_seats(variants.front().batch) : "");
}

}  // namespace wargauge::cli
