#include "experiments/explain/causes.hpp"

namespace wargauge {
namespace {

struct Label {
  const char* part;
  std::string subject;
  std::optional<Value> off;
  int rounds_later = 0;
};

std::optional<double> value_of(const std::optional<Estimate>& estimate) {
  return estimate ? std::optional(estimate->value) : std::nullopt;
}

void write_row(CsvWriter& csv, const Label& label, const Change& change) {
  csv.text(label.part).text(label.subject);
  write_values(csv, std::array{label.off.value_or("")}).text(change.measure.key);
  csv.real(label.rounds_later > 0 ? std::optional<double>(label.rounds_later) : std::nullopt);
  csv.real(value_of(change.before)).real(value_of(change.after));
  write_estimate(csv, change.difference).real(change.p_adjusted).text(name_of(change.verdict));
}

}  // namespace

std::string explain_csv(const Shape& shape, const BadNight& night, const Blame& blame, CsvStyle style) {
  CsvWriter csv({"part", "subject", "off", "metric", "rounds_later", "before", "after", "difference",
                 "std_error", "ci_low", "ci_high", "p_adjusted", "verdict"},
                style);
  const std::string& player = shape.players[night.seat];
  for (const std::vector<Price>* prices : {&night.outcomes, &night.condition, &night.holdings}) {
    for (const Price& price : *prices) {
      write_row(csv, {"bad_night", player, {}, price.rounds_later}, price.change);
      if (price.control)
        write_row(csv, {"bad_night_control", player, {}, price.rounds_later}, *price.control);
      if (price.lasting) write_row(csv, {"carry_over", player, {}, price.rounds_later}, *price.lasting);
      if (night.has_telling_control)
        write_row(csv, {"through_odds", player, {}, price.rounds_later}, *price.carried);
    }
  }
  for (const Ranking& ranking : blame.rankings) {
    for (const auto& [parameter, as_written, change] : ranking.causes)
      write_row(csv, {parameter.assumed ? "assumption" : "rule", parameter.key, parameter.off}, change);
    if (ranking.control) write_row(csv, {"control", kCarryOver, false}, *ranking.control);
  }
  return std::move(csv).finish();
}

}  // namespace wargauge
