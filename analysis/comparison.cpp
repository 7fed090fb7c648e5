#include "analysis/comparison.hpp"

#include <array>
#include <cmath>

#include "analysis/difference.hpp"

namespace wargauge {
namespace {

double least_that_matters(const Change& change, const Matters& matters) {
  if (const auto own = matters.by_measure.find(change.measure.key); own != matters.by_measure.end())
    return own->second;
  return matters.share * (change.measure.kind == MeasureKind::rate ? 1 : std::abs(change.before->value));
}

Verdict verdict_on(const Change& change) {
  const Interval& interval = *change.difference->interval;
  if (interval.low >= -change.matters && interval.high <= change.matters) return Verdict::negligible;
  if (!change.is_real()) return Verdict::unclear;
  return change.difference->value > 0 ? Verdict::higher : Verdict::lower;
}

CsvWriter begin_csv(std::vector<std::string> columns, const std::vector<std::string>& across,
                    CsvStyle style) {
  columns.insert(columns.end(), across.begin(), across.end());
  return {columns, style};
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array kNames = {"unclear", "negligible", "lower", "higher"};
  return kNames[static_cast<int>(verdict)];
}

bool Change::surely_matters() const {
  return is_real() && (difference->interval->low > matters || difference->interval->high < -matters);
}

std::string Change::verdict_in_words() const {
  if (!difference) return "";
  if (verdict == Verdict::negligible && is_real()) return "real but small";
  return std::string(name_of(verdict)) + (moved() && !surely_matters() ? ", may be small" : "");
}

const Change* ComparedVariant::change_in(std::string_view measure) const {
  const auto found = std::ranges::find_if(
      changes, [measure](const Change& change) { return change.measure.key == measure; });
  return found == changes.end() ? nullptr : &*found;
}

ComparedVariant summarise_variant(std::string name, const Batch& batch, const Batch* control) {
  const Shape& shape = batch.shape();
  ComparedVariant summary{std::move(name), shape, results_of(shape.measures, batch.tally())};
  if (shape.headline && control != nullptr)
    summary.harshness = grade_harshness(*shape.headline, batch.tally(), control->tally());
  return summary;
}

Change make_change(const Measure& measure, const std::optional<Estimate>& before,
                   const std::optional<Estimate>& after, const std::optional<Estimate>& difference) {
  Change change{measure, before, after, difference};
  if (difference && difference->interval) change.p_value = p_value(*difference);
  return change;
}

std::vector<Change> find_changes(const Batch& baseline, const Batch& variant, bool same_rules) {
  const std::vector<Measure>& own = variant.shape().measures;
  std::vector<Change> changes;
  int index = 0;
  for (const Measure& measure : baseline.shape().measures) {
    const Ratio before = baseline.tally().measure(index++);
    const auto same = std::ranges::find(own, measure.key, &Measure::key);
    if (same == own.end() || same->kind != measure.kind) continue;
    const Ratio after = variant.tally().measure(static_cast<int>(same - own.begin()));
    const std::vector<Term> terms = {{1, after}, {-1, before}};
    changes.push_back(make_change(measure, estimate(before, measure.kind), estimate(after, measure.kind),
                                  same_rules ? contrast(terms) : difference(terms, measure.kind)));
  }
  return changes;
}

std::vector<Change> find_seat_changes(const Batch& baseline, const Batch& variant) {
  const Shape& shape = baseline.shape();
  std::vector<Change> changes;
  if (shape.player_count() != variant.shape().player_count()) return changes;
  for (int player = 0; player < shape.player_count(); ++player) {
    Measure measure = seat_measures(shape.words)[seat::top_rate];
    measure.key += ':' + shape.players[player];
    const Ratio before = baseline.tally().of_seat(player, seat::top_rate);
    const Ratio after = variant.tally().of_seat(player, seat::top_rate);
    changes.push_back(make_change(measure, estimate(before, measure.kind), estimate(after, measure.kind),
                                  difference({{1, after}, {-1, before}})));
  }
  return changes;
}

void judge(std::span<Comparison> comparisons, const Matters& matters) {
  std::vector<Change*> changes;
  for (Comparison& comparison : comparisons) {
    for (ComparedVariant& variant : comparison.variants) {
      for (Change& change : variant.changes) changes.push_back(&change);
    }
  }
  judge(changes, matters);
}

void judge(const std::vector<Change*>& changes, const Matters& matters) {
  std::vector<Change*> family;
  std::vector<double> p_values;
  for (Change* change : changes) {
    if (!change->p_value) continue;
    family.push_back(change);
    p_values.push_back(*change->p_value);
  }
  const std::vector<double> adjusted = holm(p_values);
  for (std::size_t i = 0; i < family.size(); ++i) {
    family[i]->p_adjusted = adjusted[i];
    family[i]->matters = least_that_matters(*family[i], matters);
    family[i]->verdict = verdict_on(*family[i]);
  }
}

std::string compare_csv(std::span<const Comparison> comparisons, const std::vector<std::string>& across,
                        CsvStyle style) {
  CsvWriter csv = begin_csv({"variant", "baseline", "metric", "difference", "std_error", "ci_low", "ci_high",
                             "p_value", "p_adjusted", "verdict"},
                            across, style);
  for (const Comparison& comparison : comparisons) {
    for (const ComparedVariant& variant : comparison.variants) {
      for (const Change& change : variant.changes) {
        csv.text(variant.name).text(comparison.variants.front().name).text(change.measure.key);
        write_estimate(csv, change.difference)
            .real(change.p_value)
            .real(change.p_adjusted)
            .text(name_of(change.verdict));
        write_values(csv, variant.assumed);
      }
    }
  }
  return std::move(csv).finish();
}

std::string summary_csv(std::span<const Comparison> comparisons, const std::vector<std::string>& across,
                        CsvStyle style) {
  CsvWriter csv = begin_csv(with_estimate_columns({"variant"}), across, style);
  for (const Comparison& comparison : comparisons) {
    for (const ComparedVariant& variant : comparison.variants) {
      for (std::size_t i = 0; i < variant.shape.measures.size(); ++i) {
        write_measure(csv.text(variant.name), variant.shape.measures[i], variant.results.estimates[i],
                      variant.results.campaigns);
        write_values(csv, variant.assumed);
      }
    }
  }
  return std::move(csv).finish();
}

}  // namespace wargauge
