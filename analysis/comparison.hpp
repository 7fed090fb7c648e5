// Variants against a baseline, measure by measure.
#pragma once

#include <map>
#include <span>

#include "analysis/estimate.hpp"
#include "analysis/grade.hpp"
#include "analysis/questions.hpp"
#include "analysis/result_files.hpp"

namespace wargauge {

// The least difference worth caring about.
struct Matters {
  double share = 0.01;  // of a rate, outright; of any other measure, as a share of the baseline's value
  std::map<std::string, double> by_measure;  // instead, in the measure's own units
};

enum class Verdict { unclear, negligible, lower, higher };

std::string_view name_of(Verdict verdict);

// One measure's, variant less baseline.
struct Change {
  Measure measure;
  std::optional<Estimate> before;
  std::optional<Estimate> after;
  std::optional<Estimate> difference;
  std::optional<double> p_value;

  // Set by `judge`.
  std::optional<double> p_adjusted;
  double matters = 0;
  Verdict verdict = Verdict::unclear;

  // Holm adjusts each family by itself, so that measures that are added leave the verdicts on the others as
  // they were.
  int family = 0;

  bool is_real() const { return p_adjusted && *p_adjusted < 0.05; }
  bool moved() const { return verdict == Verdict::lower || verdict == Verdict::higher; }
  bool surely_matters() const;
  std::string verdict_in_words() const;
};

struct MeasureResult {
  Measure measure;
  std::optional<Estimate> estimate;
  std::uint64_t campaigns = 0;
};

struct ComparedVariant {
  std::string name;
  Shape shape;
  Results results;
  std::vector<Value> assumed;                      // its value for each key of --across
  std::optional<Grade> harshness;                  // if it has a headline, and its control was played
  std::vector<Change> changes;                     // in each measure that the baseline has too
  std::vector<Assessment> assessments = {};        // by question
  std::vector<std::optional<Excess>> shifts = {};  // by question: it, less the baseline
  std::vector<MeasureResult> common = {};          // those of `campaign_quantities` that are not the Shape's

  // Null if it is not among them.
  const Change* change_in(std::string_view measure) const;
};

// Under one set of assumptions.
struct Comparison {
  std::vector<std::string> departures;    // from the rules as written: "battle.momentum = 0"
  std::vector<ComparedVariant> variants;  // the baseline first
  std::vector<VariantOrder> orders = {};  // by question
};

// With no changes yet.
ComparedVariant summarise_variant(std::string name, const PlayedVariant& played);

// Gives the comparison its orders, and its variants their shifts.
void order_variants(Comparison& comparison, const std::vector<PlayedVariant>& played, const Matters& matters);

// With its p-value, but not yet judged.
Change make_change(const Measure& measure, const std::optional<Estimate>& before,
                   const std::optional<Estimate>& after, const std::optional<Estimate>& difference);

// In the measures that are always reported, and any that `matters` names. If the two have the `same_rules`,
// their differences are known to be 0, not just estimated.
std::vector<Change> find_changes(const Batch& baseline, const Batch& variant, bool same_rules,
                                 const Matters& matters = {});

// In each player's chance of finishing top, keyed "top_rate:NAME". None if they have different numbers of
// players.
std::vector<Change> find_seat_changes(const Batch& baseline, const Batch& variant);

// Gives every change its verdict.
void judge(std::span<Comparison> comparisons, const Matters& matters);
void judge(const std::vector<Change*>& changes, const Matters& matters);

// After the usual columns comes one for each key in `across`.
std::string compare_csv(std::span<const Comparison> comparisons, const std::vector<std::string>& across,
                        CsvStyle style);
std::string summary_csv(std::span<const Comparison> comparisons, const std::vector<std::string>& across,
                        CsvStyle style);
std::string verdict_csv(std::span<const Comparison> comparisons, const std::vector<std::string>& across,
                        CsvStyle style);

}  // namespace wargauge

#if __has_include("released/comparison.hpp")  // see compat/README.md
#include "released/comparison.hpp"
#endif
