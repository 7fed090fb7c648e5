#include "analysis/comparison.hpp"

#include <array>
#include <cmath>

#include "analysis/difference.hpp"
#include "analysis/quantity.hpp"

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

ComparedVariant summarise_variant(std::string name, const PlayedVariant& played) {
  const Shape& shape = played.shape;
  ComparedVariant summary{std::move(name), shape, results_of(shape.measures, played.rules)};
  summary.assessments = assess(played);
  if (shape.headline && played.control != nullptr)
    summary.harshness = summary.assessments.front().grade.value_or(Grade());
  for (const Quantity& quantity : campaign_quantities(shape)) {
    if (quantity.index >= std::ssize(shape.measures))
      summary.common.push_back(
          {quantity.measure, quantity.in(played.rules), played.rules.measure(quantity.index).campaigns});
  }
  return summary;
}

void order_variants(Comparison& comparison, const std::vector<PlayedVariant>& played,
                    const Matters& matters) {
  for (const Question question : kQuestions) {
    std::vector<Assessment> answers;
    answers.reserve(played.size());
    for (const ComparedVariant& variant : comparison.variants)
      answers.push_back(variant.assessments[static_cast<int>(question)]);
    const std::optional<Quantity> quantity = quantity_for(question, played.front().shape);
    const auto own = matters.by_measure.find(quantity ? quantity->measure.key : "");
    comparison.orders.push_back(
        order_variants(played, answers, own != matters.by_measure.end() ? own->second : matters.share));
    for (std::size_t i = 0; i < played.size(); ++i)
      comparison.variants[i].shifts.push_back(comparison.orders.back().gaps[i].front());
  }
}

Change make_change(const Measure& measure, const std::optional<Estimate>& before,
                   const std::optional<Estimate>& after, const std::optional<Estimate>& difference) {
  Change change{measure, before, after, difference};
  if (difference && difference->interval) change.p_value = p_value(*difference);
  return change;
}

std::vector<Change> find_changes(const Batch& baseline, const Batch& variant, bool same_rules,
                                 const Matters& matters) {
  const std::vector<Quantity> own = all_quantities(variant.shape());
  std::vector<Change> changes;
  for (const Quantity& before : all_quantities(baseline.shape())) {
    const Measure& measure = before.measure;
    if (!is_always_reported(measure) && !matters.by_measure.contains(measure.key)) continue;
    const auto after =
        std::ranges::find_if(own, [&measure](const Quantity& one) { return one.measure.key == measure.key; });
    if (after == own.end() || after->measure.kind != measure.kind) continue;
    const std::vector<Term> terms = after->terms_of_change(before, baseline.tally(), variant.tally());
    changes.push_back(make_change(measure, before.in(baseline.tally()), after->in(variant.tally()),
                                  same_rules ? contrast(terms) : difference(terms, measure.kind)));
    changes.back().family = before.index < std::ssize(baseline.shape().measures) ? 0 : 1;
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
  std::map<int, std::vector<Change*>> families;
  for (Change* change : changes) {
    if (change->p_value) families[change->family].push_back(change);
  }
  for (const auto& [number, family] : families) {
    std::vector<double> p_values(family.size());
    std::ranges::transform(family, p_values.begin(), [](const Change* change) { return *change->p_value; });
    const std::vector<double> adjusted = holm(p_values);
    for (std::size_t i = 0; i < family.size(); ++i) {
      family[i]->p_adjusted = adjusted[i];
      family[i]->matters = least_that_matters(*family[i], matters);
      family[i]->verdict = verdict_on(*family[i]);
    }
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
      for (const auto& [measure, found, campaigns] : variant.common) {
        write_measure(csv.text(variant.name), measure, found, campaigns);
        write_values(csv, variant.assumed);
      }
    }
  }
  return std::move(csv).finish();
}

std::string verdict_csv(std::span<const Comparison> comparisons, const std::vector<std::string>& across,
                        CsvStyle style) {
  CsvWriter csv = begin_csv({"variant", "question", "judgement", "estimate", "baseline", "ci_low", "ci_high"},
                            across, style);
  for (const Comparison& comparison : comparisons) {
    for (const ComparedVariant& variant : comparison.variants) {
      for (const Assessment& found : variant.assessments) {
        csv.text(variant.name).text(name_of(found.question)).text(found.judgement());
        for (const std::optional<Estimate>& figure : {found.estimate, found.baseline})
          csv.real(figure ? std::optional(figure->value) : std::nullopt);
        for (const auto end : {&Interval::low, &Interval::high})
          csv.real(found.excess && found.excess->interval ? std::optional(*found.excess->interval.*end)
                                                          : std::nullopt);
        write_values(csv, variant.assumed);
      }
    }
  }
  return std::move(csv).finish();
}

}  // namespace wargauge
