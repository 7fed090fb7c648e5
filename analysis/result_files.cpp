#include "analysis/result_files.hpp"

#include <fmt/format.h>

#include "analysis/quantity.hpp"
#include "analysis/rounds.hpp"

namespace wargauge {
namespace {

void write_ratio(CsvWriter& csv, const Measure& measure, const Ratio& ratio) {
  write_measure(csv, measure, estimate(ratio, measure.kind), ratio.campaigns);
}

}  // namespace

std::vector<std::string> with_estimate_columns(std::vector<std::string> columns) {
  columns.insert(columns.end(), {"metric", "estimate", "std_error", "ci_low", "ci_high", "campaigns"});
  return columns;
}

void write_measure(CsvWriter& csv, const Measure& measure, const std::optional<Estimate>& found,
                   std::uint64_t campaigns) {
  write_estimate(csv.text(measure.key), found).whole(static_cast<std::int64_t>(campaigns));
}

CsvWriter& write_estimate(CsvWriter& csv, const std::optional<Estimate>& found) {
  csv.real(found ? std::optional(found->value) : std::nullopt);
  for (const auto part : {&Interval::std_error, &Interval::low, &Interval::high}) {
    csv.real(found && found->interval ? std::optional(*found->interval.*part) : std::nullopt);
  }
  return csv;
}

CsvWriter& write_values(CsvWriter& csv, std::span<const Value> values) {
  for (const Value& value : values) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
      csv.whole(*whole);
    } else if (const auto* real = std::get_if<double>(&value)) {
      csv.exact(*real);
    } else {
      csv.text(to_text(value));
    }
  }
  return csv;
}

std::string summary_csv(std::span<const NamedBatch> variants, CsvStyle style) {
  CsvWriter csv(with_estimate_columns({"variant"}), style);
  for (const auto& [name, batch] : variants) {
    for (const Quantity& quantity : campaign_quantities(batch.shape()))
      write_measure(csv.text(name), quantity.measure, quantity.in(batch.tally()),
                    batch.tally().measure(quantity.index).campaigns);
  }
  return std::move(csv).finish();
}

std::string seats_csv(std::span<const NamedBatch> variants, CsvStyle style) {
  CsvWriter csv(with_estimate_columns({"variant", "seat", "player"}), style);
  for (const auto& [name, batch] : variants) {
    const std::vector<Measure> measures = seat_measures(batch.shape().words);
    for (int player = 0; player < batch.shape().player_count(); ++player) {
      for (int index = 0; index < seat::kAll; ++index) {
        csv.text(name).whole(player + 1).text(batch.shape().players[player]);
        write_ratio(csv, measures[index], batch.tally().of_seat(player, index));
      }
    }
  }
  return std::move(csv).finish();
}

std::string rounds_csv(std::span<const NamedBatch> variants, CsvStyle style) {
  std::vector<std::string> columns = {"variant", "round", "campaigns"};
  for (const std::string amount : {"condition", "holdings"}) {
    columns.insert(columns.end(), {amount + "_mean", amount + "_std_error"});
    for (const int percentile : kPercentiles) columns.push_back(fmt::format("{}_p{:02}", amount, percentile));
  }
  columns.insert(columns.end(), {"never_out_share", "never_out_std_error"});

  CsvWriter csv(columns, style);
  for (const auto& [name, batch] : variants) {
    int number = batch.shape().rounds_played;
    for (const RoundSummary& round :
         summarise_rounds(batch.profile(), batch.shape().player_count(), batch.shape().sampled_battles > 0)) {
      csv.text(name).whole(++number).whole(static_cast<std::int64_t>(round.campaigns));
      for (const Spread& spread : {round.condition, round.holdings}) {
        const auto if_known = [&spread](std::optional<double> figure) {
          return spread.is_known ? figure : std::nullopt;
        };
        csv.real(if_known(spread.average.mean)).real(if_known(spread.average.std_error));
        for (const double amount : spread.amounts) csv.real(if_known(amount));
      }
      csv.real(round.never_out.mean).real(round.never_out.std_error);
    }
  }
  return std::move(csv).finish();
}

std::string sheet_csv(const Sheet& sheet, CsvStyle style) {
  CsvWriter csv(sheet.columns, style);
  sheet.rows([&csv](std::span<const Value> row) {
    for (const Value& cell : row) {
      const auto* real = std::get_if<double>(&cell);
      real != nullptr ? csv.real(*real) : write_values(csv, {&cell, 1});
    }
  });
  return std::move(csv).finish();
}

}  // namespace wargauge
