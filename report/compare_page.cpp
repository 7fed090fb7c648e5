#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/figures.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "report/best.hpp"
#include "report/pages.hpp"
#include "report/parts.hpp"
#include "report/remedy.hpp"

namespace wargauge {
namespace {

// Empty, or a sentence with a space before it.
std::string omissions_in_words(const Rules& baseline, const Rules& variant) {
  const std::vector<std::string> parts = parts_left_out(baseline, variant);
  return parts.empty() ? "" : fmt::format(" It does without {}.", listed_up_to(kMostKeysShown, parts));
}

// What sets it apart from the baseline.
std::string difference_in_words(const Rules& baseline, const Rules& variant) {
  if (variant.system != baseline.system) return variant.description;
  std::vector<std::string> settings = differing_keys(baseline, variant);
  const std::string omissions = omissions_in_words(baseline, variant);
  if (settings.empty() && omissions.empty())
    return fmt::format(
        "Its rules are the same as those of {}{}.", baseline.name,
        !std::ranges::is_permutation(baseline.keys(), variant.keys()) || same_rules(baseline, variant)
            ? ""
            : ", but in another order");
  if (settings.empty()) return variant.description + omissions;
  for (std::string& key : settings) key += " = " + to_toml(variant.value(key));
  return fmt::format("{} It has {}.{}", variant.description, listed_up_to(kMostKeysShown, settings),
                     omissions);
}

std::vector<std::string> cautions_on(const std::vector<Rules>& variants, const Comparer& comparer) {
  std::set<std::string> found;
  for (const Rules& rules : variants) {
    if (rules.system != variants.front().system)
      found.insert(
          "these are different games, compared on the measures that they share; the condition after a loss "
          "is in different units for each");
    if (has_shared_position(rules)) {
      found.insert(fmt::format("{} is played from the same position as {}", rules.name,
                               std::ranges::find_if(variants, [](const Rules& one) {
                                 return has_position(one) && !has_shared_position(one);
                               })->name));
    } else if (has_position(rules) != has_position(variants.front())) {
      found.insert("some of these are campaigns under way, and others start from the opening");
    }
    for (const std::string& key : differing_keys(variants.front(), rules)) {
      if (variants.front().schema->find(key) != nullptr &&
          rules.schema->find(key)->role == ParameterRole::threshold)
        found.insert(fmt::format("the variants differ in {}, so they are not measured alike", key));
    }
  }
  std::vector<std::string> all = comparer.notes();
  all.insert(all.end(), found.begin(), found.end());
  return all;
}

std::string flips_in_words(const Robustness& robustness, std::string_view lead) {
  std::vector<std::string> flips;
  for (const Flip& flip : robustness.flips) {
    std::vector<std::string> causes;
    causes.reserve(flip.causes.size());
    for (const std::vector<std::string>& cause : flip.causes) causes.push_back(listed(cause));
    flips.push_back(fmt::format("with {}, it {}{}", fmt::join(causes, ", or with "), lead, flip.verdict));
  }
  return fmt::to_string(fmt::join(flips, "; "));
}

// Its conclusion, and a row for each measure whose verdict does not hold throughout.
void add_robustness(Section& across, const std::string& name, const std::vector<Robustness>& all) {
  const Robustness& conclusion = all.front();
  across.answers.push_back({conclusion.flips.empty()
                                ? fmt::format("Under all of them, {} {}.", name, conclusion.as_written)
                                : fmt::format("As written, {} {}. But {}.", name, conclusion.as_written,
                                              flips_in_words(conclusion, ""))});
  Table& table = across.tables.emplace_back(Table{{{"What flips for " + name, "as written", "but"}}});
  for (const Robustness& measure : std::span(all).subspan(1)) {
    if (!measure.flips.empty())
      table.rows.push_back({measure.subject, measure.as_written, flips_in_words(measure, "is ")});
  }
}

Table every_change(const Comparison& comparison) {
  const ComparedVariant& baseline = comparison.variants.front();
  std::vector<Measure> measures = baseline.shape.measures;
  std::vector<std::optional<Estimate>> estimates = baseline.results.estimates;
  for (const ComparedVariant& variant : std::span(comparison.variants).subspan(1)) {
    for (const Change& change : variant.changes) {
      if (std::ranges::count(measures, change.measure.key, &Measure::key) > 0) continue;
      measures.push_back(change.measure);
      estimates.push_back(change.before);
    }
  }
  Cells columns = {baseline.name};
  std::vector<Cells> figures(measures.size());
  for (std::size_t i = 0; i < measures.size(); ++i)
    figures[i] = {table_figure(estimates[i], measures[i].kind)};
  for (const ComparedVariant& variant : std::span(comparison.variants).subspan(1)) {
    columns.insert(columns.end(), {variant.name, ""});
    for (std::size_t i = 0; i < measures.size(); ++i) {
      const Change* change = variant.change_in(measures[i].key);
      figures[i].push_back(change != nullptr ? difference_figure(change->difference, measures[i].kind)
                                             : "not measured");
      figures[i].push_back(change != nullptr ? change->verdict_in_words() : "");
    }
  }
  Table table = measure_table(measures, columns, figures);
  table.labels = 2;
  return table;
}

Chart across_chart(std::span<const Comparison> comparisons, std::size_t variant) {
  constexpr std::size_t kMostRows = 32;
  const ComparedVariant& first = comparisons.front().variants[variant];
  const Measure measure = main_quantities(first.shape).front().measure;
  Chart chart = rate_changes(fmt::format("{}: its change in {}", first.name, named_by(measure.sentence)), {});
  chart.x = "assumptions";
  chart.scale = measure.key;
  if (comparisons.size() > kMostRows)
    chart.caption += fmt::format(" compare.csv has all {} sets.", comparisons.size());
  for (const Comparison& comparison : comparisons.first(std::min(kMostRows, comparisons.size()))) {
    const Change* change = comparison.variants[variant].change_in(measure.key);
    if (change != nullptr && change->difference)
      chart.marks.push_back(
          mark_of(comparison.departures.empty() ? "as written" : listed(comparison.departures), *change));
  }
  return chart;
}

std::string matters_in_words(const Matters& matters) {
  return fmt::format(
      "Higher or lower means that it is not luck, even allowing for how many are tested. Small or negligible "
      "means that it is within {0} point{1} for a rate, or {0}% of any other figure{2}; --matters sets "
      "that. Unclear ones need more --campaigns.",
      to_digits(100 * matters.share, 6), matters.share == 0.01 ? "" : "s",
      matters.by_measure.empty() ? "" : ", unless you gave its own limit");
}

std::vector<std::string> assumptions_of(std::span<const Comparison> comparisons) {
  std::vector<std::string> all = {baseline_in_words(comparisons.front().variants.front().shape)};
  for (const Comparison& comparison : comparisons) {
    for (const ComparedVariant& variant : comparison.variants) {
      if (std::ranges::count(all, variant.shape.assumptions) == 0) all.push_back(variant.shape.assumptions);
    }
  }
  return all;
}

}  // namespace

Page compare_page(const std::vector<Rules>& variants, const Comparer& comparer,
                  std::span<const Comparison> comparisons) {
  const Comparer::Options& options = comparer.options();
  constexpr std::size_t kMostNamed = 3;  // in the title
  const Comparison& as_written = comparisons.front();
  const ComparedVariant& baseline = as_written.variants.front();
  const std::string caption = fmt::format(
      "Under each variant is its difference from {}, in percentage points for a rate. Each ± is a 95% "
      "interval.",
      baseline.name);
  const bool are_alike = std::ranges::all_of(as_written.variants, [&baseline](const ComparedVariant& one) {
    return one.shape.setting == baseline.shape.setting;
  });
  Page page{.subtitle = (are_alike ? "" : "The first has ") +
                        played_in_words(baseline.shape, baseline.results.campaigns, options.seed,
                                        " each on the same luck"),
            .cautions = cautions_on(variants, comparer),
            .verdict = {find_best(comparisons)},
            .legend = caption + ' ' + matters_in_words(options.matters),
            .assumptions = assumptions_of(comparisons),
            .brief = side_by_side(as_written)};
  const Rules& promising = variants[most_promising(as_written)];
  page.next = {"For the whole verdict on one", "run", promising.source};
  Section differences{"The differences"};
  Section across;
  if (comparisons.size() > 1) {
    across = {.heading = fmt::format("Across {} sets of assumptions, the rules as written among them",
                                     comparisons.size()),
              .needs_heading = true};
  } else if (!baseline.assumed.empty()) {
    across.answers = {{"", {"--across names only what the rules already assume."}}};
  }
  std::vector<std::string> names;
  std::vector<TitledChanges> changes;
  for (std::size_t i = 1; i < as_written.variants.size(); ++i) {
    const ComparedVariant& variant = as_written.variants[i];
    names.push_back(variant.name);
    Answer& remedy = page.verdict.emplace_back(find_remedy(baseline, variant));
    remedy.conclusion = fmt::format("{} {}.", variant.name, remedy.conclusion);
    if (const std::string difference = difference_in_words(variants.front(), variants[i]);
        !difference.empty())
      remedy.evidence.push_back(difference);
    if (comparisons.size() > 1) add_robustness(across, variant.name, find_robustness(comparisons, i));
    changes.push_back({fmt::format("{}, less {}", variant.name, baseline.name), variant.changes});
    if (comparisons.size() > 1) across.charts.push_back(across_chart(comparisons, i));
  }
  page.subject = fmt::format("{} against {}", listed(names), baseline.name);
  if (names.size() > kMostNamed)
    page.title = fmt::format("{} against {}", count_of(std::ssize(names), "variant"), baseline.name);
  differences.charts = rate_changes(changes);
  if (changes.size() > 1)
    differences.caption = "Every variant's chart has the same scale, and the same order.";
  page.sections = {{.heading = "Side by side", .tables = {page.brief}},
                   differences,
                   across,
                   {.heading = kEveryMeasure, .tables = {every_change(as_written)}, .caption = caption}};
  return page;
}

}  // namespace wargauge
