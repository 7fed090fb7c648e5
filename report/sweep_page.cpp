#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/figures.hpp"
#include "analysis/sweep/slices.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"
#include "report/parts.hpp"
#include "report/sweep_ranking.hpp"

namespace wargauge {
namespace {

// These keep a page small, however large the sweep.
constexpr std::size_t kMostMeasures = 6;
constexpr std::size_t kMostCurves = 4;  // for each
constexpr std::size_t kMostShares = 20;

Chart shares_chart(const SweepOutline& outline, const SweepDigest& digest, int measure,
                   std::vector<std::size_t> order) {
  const std::vector<Sensitivity>& indices = digest.sensitivity[measure];
  Chart chart{Chart::Kind::intervals,
              "What it depends on",
              indices.empty()
                  ? "The share of its variation that a fitted surface cannot explain without each parameter."
                  : "The share of its variation that each parameter has a part in, with 95% intervals.",
              "parameter",
              "share of the variation",
              true};
  chart.caption += " That depends on how widely each is varied.";
  order.resize(order.size() == 1 ? 0 : std::min(order.size(), kMostShares));
  for (const std::size_t factor : order) {
    const std::string& key = outline.factors[factor].key;
    if (indices.empty()) {
      const double share = digest.surfaces[measure]->effects[factor].share;
      chart.marks.push_back({"", key, share, whole_percent(share)});
    } else {
      const auto& [alone, total] = indices[factor];
      chart.marks.push_back({"", key, total.value,
                             fmt::format("{}; alone {}", with_interval(total), whole_percent(alone.value)),
                             Mark::Band{total.low, total.high}});
    }
  }
  return chart;
}

void plan_slices(int measure, std::vector<std::size_t> order, std::size_t factors,
                 std::vector<Slice>& slices) {
  if (order.empty()) {
    order.resize(factors);
    std::iota(order.begin(), order.end(), 0);
  }
  for (std::size_t i = 0; i < std::min(order.size(), kMostCurves); ++i) slices.push_back({measure, order[i]});
  if (order.size() > 1) slices.push_back({measure, order[0], order[1]});
}

std::string plain_figure(double number, MeasureKind kind) {
  return kind == MeasureKind::rate ? to_digits(100 * number, 3) + '%' : to_digits(number, 4);
}

Chart slice_chart(const SweepOutline& outline, const Slice& slice) {
  const Measure& measure = outline.measures[slice.measure];
  const Factor& across = outline.factors[slice.across];
  const bool is_averaged =
      std::ranges::any_of(slice.cells, [](const auto& cell) { return cell.second.points > 1; });
  Chart chart = curve_of(measure, across.key);
  chart.title = "By " + across.key;
  chart.caption = is_averaged
                      ? "The average over the points, in a band from the lowest of them to the highest."
                      : "With 95% intervals.";
  if (!slice.down) chart.scale = measure.key;
  if (slice.down) {
    chart.kind = Chart::Kind::heat;
    chart.rows = outline.factors[*slice.down].key;
    chart.title += " and " + chart.rows;
    chart.caption = is_averaged ? "Each cell is the average of its points." : "";
  }
  if (slice.is_banded) chart.caption += " Nearby values are taken together.";
  // A limit that may be "none" is a choice, with no line through it.
  const auto position = [](const Factor& factor, const Value& value) {
    return factor.kind == ValueKind::choice ? Value(to_text(value)) : value;
  };
  for (const auto& [place, cell] : slice.cells) {
    Mark& mark = chart.marks.emplace_back(
        mark_of("", position(across, place.first), cell.first, figure_of(measure, cell.first)));
    if (is_averaged) {
      mark.value = cell.mean;
      mark.range = {cell.lowest, cell.highest};
      mark.text = plain_figure(cell.mean, measure.kind);
      if (!slice.down)
        mark.text += fmt::format(" (from {} to {})", plain_figure(cell.lowest, measure.kind),
                                 plain_figure(cell.highest, measure.kind));
    }
    if (!slice.down) continue;
    mark.range.reset();
    mark.row = position(outline.factors[*slice.down], place.second);
    mark.label =
        measure.kind == MeasureKind::rate ? fmt::format("{:.1f}", 100 * cell.mean) : to_digits(cell.mean, 3);
  }
  return chart;
}

Table points_table(const SweepOutline& outline, const std::vector<Point>& points,
                   const std::vector<int>& measures) {
  std::vector<Cells> rows(1);
  for (const Factor& factor : outline.factors) rows[0].push_back(factor.key);
  for (const int measure : measures) rows[0].push_back(outline.measures[measure].key);
  for (const Point& point : points) {
    Cells& row = rows.emplace_back();
    for (const Value& value : point.values) row.push_back(value_in_words(value));
    for (const int measure : measures)
      row.push_back(figure_of(outline.measures[measure], point.results.estimates[measure]));
  }
  return {.rows = rows,
          .shown = points.size() > 1 ? Table::Shown::without_charts : Table::Shown::always,
          .labels = outline.factors.size()};
}

// The points, if they are few and along one key; or else what the first measure depends on most.
Table brief_table(const SweepOutline& outline, const SweepDigest& digest, std::vector<int> measures) {
  constexpr std::size_t kMostPoints = 10;
  constexpr std::size_t kMostKeys = 4;
  if (!digest.few.empty() && digest.few.size() <= kMostPoints && outline.factors.size() == 1) {
    measures.resize(std::min<std::size_t>(measures.size(), 2));
    return points_table(outline, digest.few, measures);
  }
  if (measures.empty()) return {};
  Table shares = influence_on(outline, digest, measures.front()).shares;
  if (shares.rows.empty()) return points_table(outline, digest.few, {measures.front()});
  shares.rows.front().front() = "For " + outline.measures[measures.front()].key;
  shares.rows.resize(std::min(shares.rows.size(), kMostKeys + 1));
  return shares;
}

std::string sweep_legend(const SweepOutline& outline, const SweepDigest& digest) {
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
  return text + "The files have every measure, and --measure picks those shown here.";
}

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

std::vector<std::string> sweep_in_words(std::optional<Rules> rules, const SweepOutline& outline) {
  std::vector<std::string> keys;
  for (const Factor& factor : outline.factors) {
    keys.push_back(factor.key);
    if (rules) rules->settings.erase(factor.key);
  }
  return {rules ? rules_in_words(*rules) : outline.name, fmt::format("The sweep varies {}.", listed(keys))};
}

// A measure's sentence states its thresholds, so it holds only while they are known to be fixed.
bool are_thresholds_fixed(const SweepOutline& outline, const std::optional<Rules>& rules) {
  return rules && std::ranges::none_of(outline.factors, [&rules](const Factor& factor) {
           const Parameter* parameter = rules->schema->find(factor.key);
           return parameter != nullptr && parameter->role == ParameterRole::threshold;
         });
}

}  // namespace

Page sweep_page(const SweepOutline& outline, const SweepDigest& digest, const std::vector<std::string>& shown,
                std::optional<Rules> rules) {
  constexpr std::uint64_t kSpreadsheetRows = 1'048'576;
  const Audience audience = rules ? rules->audience : Audience::command_line;
  const bool sentences_hold = are_thresholds_fixed(outline, rules);
  Page page{.subject = outline.name,
            .title = outline.name + ", swept",
            .subtitle = progress_in_words(outline, digest),
            .assumptions = {outline.assumptions},
            .rules = sweep_in_words(std::move(rules), outline)};
  if (digest.survey.points == 0) {
    page.verdict = {{"No point has been played yet."}};
    return page;
  }
  page.legend = sweep_legend(outline, digest);
  if (digest.survey.points * outline.measures.size() >= kSpreadsheetRows)
    page.notes = {"sweep.csv has more rows than a spreadsheet holds. points.csv has just one for each point"};
  std::vector<int> measures(shown.size());
  std::ranges::transform(shown, measures.begin(),
                         [&outline](const std::string& key) { return find_measure(outline.measures, key); });
  page.sections.push_back({.tables = {points_table(outline, digest.few, measures)}});
  page.brief = brief_table(outline, digest, measures);
  if (digest.survey.points == 1) return page;
  for (const int measure : measures) {
    const Influence influence = influence_on(outline, digest, measure, audience);
    const auto& [key, topic, kind, sentence, possible] = outline.measures[measure];
    Section& section = page.sections.emplace_back(
        Section{.heading = key, .tables = {influence.shares}, .supports = page.verdict.size()});
    if (!influence.details.empty()) section.answers = {{"", influence.details}};
    page.verdict.push_back({fmt::format("{} {}.", sentences_hold ? capitalised(named_by(sentence)) : key,
                                        influence.conclusion)});
    if (sentences_hold) page.verdict.back().evidence = {"Measure: " + key};
  }
  return page;
}

void add_slices(Page& page, const SweepOutline& outline, const SweepDigest& digest,
                const std::vector<std::string>& shown, const Points& points) {
  if (digest.survey.points < 2) return;
  if (shown.size() > kMostMeasures)
    page.notes.push_back(
        fmt::format("only the first {} measures are drawn. The CSV files have them all", kMostMeasures));
  const auto charts_of = [&](int measure) -> std::vector<Chart>& {
    return std::ranges::find(page.sections, outline.measures[measure].key, &Section::heading)->charts;
  };
  std::vector<Slice> slices;
  for (const std::string& key : std::span(shown).first(std::min(shown.size(), kMostMeasures))) {
    const int measure = find_measure(outline.measures, key);
    if (!digest.survey.measures[measure].varies()) continue;
    const std::vector<std::size_t> order = influence_on(outline, digest, measure).order;
    charts_of(measure).push_back(shares_chart(outline, digest, measure, order));
    plan_slices(measure, order, outline.factors.size(), slices);
  }
  fill_slices(slices, digest.survey, points);
  for (const Slice& slice : slices) charts_of(slice.measure).push_back(slice_chart(outline, slice));
}

std::string study_in_words(const Study& study) {
  const std::string points = count_of(static_cast<std::int64_t>(study.layout.points()), "point");
  const std::array designs = {
      fmt::format("A grid of {}", points), fmt::format("A Latin hypercube of {}", points),
      fmt::format("A Sobol design of {} ({} of {})", points,
                  count_of(static_cast<std::int64_t>(study.samples), "sample"), study.axes.size() + 2)};
  const std::string effort =
      study.effort.precision
          ? fmt::format("each played until every rate is within ±{}", value_in_words(*study.effort.precision))
          : count_of(static_cast<std::int64_t>(study.effort.campaigns), "campaign") + " each";
  return fmt::format("{}, {}, seed {}.", designs[static_cast<int>(study.design)], effort, study.seed);
}

// A rate near one half takes the most campaigns to reach a precision.
bool SweepLimits::allow(const Study& study) const {
  const double precision = study.effort.precision.value_or(1);
  return study.layout.points() <= points && study.effort.campaigns <= campaigns &&
         precision * precision * static_cast<double>(campaigns) >= 1;
}

Page too_long_page(const Study& study, const SweepLimits& limits) {
  const std::string remedy = study.layout.points() > limits.points
                                 ? fmt::format(
                                       "Of these rules it plays up to {} points. Try fewer values, or sample "
                                       "fewer points: a sample is spread evenly over the values.",
                                       with_commas(limits.points))
                                 : fmt::format("Of these rules it plays up to {} campaigns at each point.",
                                               with_commas(limits.campaigns));
  return {.subtitle = study_in_words(study),
          .verdict = {{"This sweep is too long for the page.",
                       {remedy,
                        "Or download study.toml, for someone who has the command line to play in full: "
                        "wargauge sweep study.toml"}}}};
}

}  // namespace wargauge
