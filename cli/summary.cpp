#include "cli/summary.hpp"

#include <fmt/format.h>

#include "analysis/figures.hpp"
#include "analysis/verdict.hpp"
#include "cli/layout.hpp"
#include "cli/terminal.hpp"

namespace wargauge::cli {
namespace {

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

std::string write_measures(std::span<const NamedBatch> variants) {
  const std::vector<Measure>& measures = variants.front().batch.shape().measures;
  Cells columns = {"these rules", "control"};
  columns.resize(variants.size());
  std::vector<Cells> figures(measures.size());
  for (const NamedBatch& variant : variants) {
    const Results results = results_of(measures, variant.batch.tally());
    for (std::size_t i = 0; i < measures.size(); ++i)
      figures[i].push_back(table_figure(results.estimates[i], measures[i].kind));
  }
  return measure_table(measures, columns, figures);
}

}  // namespace

std::vector<Cells> seat_rows(const Batch& batch) {
  const Shape& shape = batch.shape();
  const std::vector<Measure> measures = seat_measures(shape.words);
  std::vector<Cells> rows = {
      {"Players", "finishes top", "ever " + shape.words.out, "final " + shape.words.holdings}};
  for (int player = 0; player < shape.player_count(); ++player) {
    Cells& row = rows.emplace_back(Cells{fmt::format("  {:.25}", shape.players[player])});
    for (int index = 0; index < seat::kCount; ++index) {
      const MeasureKind kind = measures[index].kind;
      row.push_back(table_figure(estimate(batch.tally().of_seat(player, index), kind), kind));
    }
  }
  return rows;
}

std::string write_summary(std::span<const NamedBatch> variants, bool with_seats) {
  return write_verdict(variants) + '\n' + write_measures(variants) +
         (with_seats ? '\n' + table(seat_rows(variants.front().batch), "") : "");
}

}  // namespace wargauge::cli
