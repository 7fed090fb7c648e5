#include "experiments/explain/causes.hpp"

namespace wargauge {
namespace {

struct Label {
  const char* part;
  std::string subject;
  std::optional<Value> off;
  std::uint64_t campaigns = 0;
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
  csv.whole(static_cast<std::int64_t>(label.campaigns));
}

}  // namespace

std::string explain_csv(const Shape& shape, const BadNight& night, const Blame& blame, CsvStyle style) {
  CsvWriter csv({"part", "subject", "off", "metric", "rounds_later", "before", "after", "difference",
                 "std_error", "ci_low", "ci_high", "p_adjusted", "verdict", "campaigns"},
                style);
  const std::string& player = shape.players[night.seat];
  for (const std::vector<Price>* prices : {&night.outcomes, &night.condition, &night.holdings}) {
    for (const Price& price : *prices) {
      const auto write = [&](const char* part, const Change& change) {
        write_row(csv, {part, player, {}, night.campaigns, price.rounds_later}, change);
      };
      write("bad_night", price.change);
      if (price.control) write("bad_night_control", *price.control);
      if (price.lasting) write("carry_over", *price.lasting);
      if (night.has_telling_control) write("through_odds", *price.carried);
    }
  }
  for (const Ranking& ranking : blame.rankings) {
    for (const Cause& cause : ranking.causes) {
      const Parameter& rule = cause.parameter;
      write_row(csv, {rule.assumed ? "assumption" : "rule", rule.key, rule.off, ranking.campaigns_of(cause)},
                cause.change);
    }
    if (ranking.control) write_row(csv, {"control", kCarryOver, false, blame.campaigns}, *ranking.control);
  }
  return std::move(csv).finish();
}

}  // namespace wargauge
