#include <fmt/format.h>

#include <algorithm>

#include "analysis/figures.hpp"
#include "experiments/inactive.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"
#include "report/parts.hpp"
#include "report/way_ranges.hpp"

namespace wargauge {
namespace {

Table every_measure(std::span<const NamedBatch> variants) {
  const std::vector<Quantity> quantities = campaign_quantities(variants.front().batch.shape());
  Cells columns;
  std::vector<Cells> figures(quantities.size());
  for (const auto& [name, batch] : variants) {
    columns.push_back(name);
    const std::vector<Quantity> own = campaign_quantities(batch.shape());
    for (std::size_t i = 0; i < quantities.size(); ++i)
      figures[i].push_back(own[i].figure(own[i].in(batch.tally())));
  }
  return measure_table(measures_of(quantities), columns, figures);
}

std::vector<Cells> seat_rows(const Batch& batch) {
  const Shape& shape = batch.shape();
  const std::vector<Measure> measures = seat_measures(shape.words);
  std::vector<Cells> rows = {{capitalised(plural(shape.player)), "wins", "finishes top",
                              "ever " + shape.words.out, "final " + shape.words.holdings}};
  for (int player = 0; player < shape.player_count(); ++player) {
    Cells& row = rows.emplace_back(Cells{"  " + shape.players[player]});
    for (const int index : {seat::win_rate, seat::top_rate, seat::elimination_rate, seat::final_holdings}) {
      const MeasureKind kind = measures[index].kind;
      row.push_back(table_figure(estimate(batch.tally().of_seat(player, index), kind), kind));
    }
  }
  return rows;
}

// Each question's figure, beside its baseline.
Table main_figures(const PlayedVariant& variant, const std::vector<Assessment>& assessments) {
  const Shape& shape = variant.shape;
  Table table{{{"Main figures", "these rules", "baseline"}}};
  const auto add = [&](Question question, const std::string& label, std::string_view where) {
    const Assessment& found = assessments[static_cast<int>(question)];
    const bool is_moot = found.obstacle == Assessment::Obstacle::by_design ||
                         (question == Question::elimination && found.estimate && found.estimate->value == 0);
    if (!found.estimate || is_moot) return;
    const auto brief = [question](const Estimate& figure) {
      return is_of_wins(question) ? points(figure) : percent_or_never(figure);
    };
    const bool has_baseline = found.baseline && found.baseline->interval;
    table.rows.push_back({label, brief(*found.estimate),
                          has_baseline ? fmt::format("{} {}", brief(*found.baseline), where) : ""});
  };
  const bool is_at_end = assessments[static_cast<int>(Question::elimination)].counts_players_out_at_end();
  if (shape.headline)
    add(Question::harshness, shape.headline->label.empty() ? "Harshness" : shape.headline->label,
        shape.in_control);
  add(Question::spiral, fmt::format("Loses again after a lost {}", shape.words.round), "by luck and skill");
  add(Question::snowball, "An opening win is worth", "by luck and skill");
  add(Question::elimination,
      is_at_end ? fmt::format("{} that end {}", capitalised(plural(shape.player)), shape.words.out)
                : "Someone is ever " + shape.words.out,
      shape.in_control);
  if (const Assessment& seats = assessments[static_cast<int>(Question::seats)];
      seats.is_worse_than_baseline())
    table.rows.push_back(
        {"The best seat leads the worst by", points(*seats.estimate), "0 if they are equal"});
  if (const std::optional<Estimate> upsets =
          estimate(variant.rules.common(common::underdog_win_rate), MeasureKind::rate))
    table.rows.push_back({"The weaker side wins a battle", percent(*upsets), "50% is an even chance"});
  return table;
}

// It follows up the gravest finding.
NextStep next_after_run(const Trial& trial, const std::vector<Assessment>& assessments) {
  const Rules& rules = trial.rules().front();
  const Shape& shape = trial.variants().front().batch.shape();
  const auto gravity = [](const Assessment& found) {
    return found.grade && !is_symptom(found.question) ? static_cast<int>(found.grade->excess) : -1;
  };
  const Assessment& gravest = *std::ranges::max_element(assessments, {}, gravity);
  if (!gravest.is_worse_than_baseline() &&
      std::ranges::count(assessments, static_cast<int>(Excess::unclear), gravity) > 0)
    return {"To settle what is unclear", "run", rules.source,
            fmt::format("--campaigns {}",
                        std::clamp<std::uint64_t>(10 * trial.campaigns(), 20'000, kMaxCampaigns))};

  if (!gravest.is_worse_than_baseline() || !has_rule_to_switch_off(rules))
    return {"To read one campaign", "replay", rules.source};
  const std::optional<Quantity> quantity = quantity_for(gravest.question, shape);
  std::string measure = quantity ? quantity->measure.key : fmt::format("win_rate@{}", gravest.best_seat + 1);
  if (gravest.question == Question::elimination) measure = shape.measures[gravest.measure].key;
  return {"To find which rule is to blame", "explain", rules.source,
          gravest.question == Question::harshness ? "" : "--measure " + measure};
}

Section excess_section(const Batch& batch, const Batch& control) {
  Comparison comparison{{}, {{.changes = find_changes(control, batch, false)}}};
  judge(std::span(&comparison, 1), {});
  return {.heading = "What the odds of battle add",

          .charts = {rate_changes("These rules, less the control", comparison.variants.front().changes)},
          .caption = batch.shape().control};
}

std::string run_legend(const PlayedVariant& variant) {
  return fmt::format(
      "Each ± is a 95% interval. What is \"never seen\" may still happen, but more rarely than these "
      "campaigns could show.{}",
      variant.control != nullptr ? ' ' + variant.shape.control : "");
}

std::string precision_in_words(const Trial& trial, double wanted) {
  const Shape& shape = trial.variants().front().batch.shape();
  const WidestRate widest = widest_rate(trial.variants());
  return fmt::format(
      "{} ±{}. The slowest to settle was {} in {}, at ±{}.",
      widest.half_width <= wanted
          ? "Every rate with any cases, but for hopeless games and those of the weaker side, is within"
      : shape.sampled_battles > 0 ? "The limit on " + shape.sample_key + " came before"
                                  : "The limit on campaigns came before",
      value_in_words(wanted), named_by(widest.sentence), widest.variant, to_digits(widest.half_width, 2));
}

}  // namespace

Page run_page(const Trial& trial, std::optional<double> precision, const Batch* baseline,
              std::span<const PlayedWay> ways) {
  const Rules& rules = trial.rules().front();
  const Batch& batch = trial.variants().front().batch;
  const Batch* control = trial.variants().size() > 1 ? &trial.variants()[1].batch : nullptr;
  const Shape& shape = batch.shape();
  const PlayedVariant played = trial.played();
  const std::vector<Assessment> assessments = assess(played);
  const WayRanges ranges(played, assessments, ways);
  Page page{.subject = rules.name,
            .subtitle = played_in_words(shape, trial.campaigns(), batch.seed()),
            .cautions = inactive_settings(rules),
            .verdict = verdict_in_words(played, assessments, ranges),
            .legend = run_legend(played),
            .assumptions = {baseline_in_words(shape), shape.assumptions},
            .brief = main_figures(played, assessments),
            .next = next_after_run(trial, assessments)};
  if (const std::string reason = why_no_control(rules, shape); !reason.empty())
    page.assumptions.push_back(reason);
  if (played.control != nullptr && !played.has_telling_control())
    page.assumptions.emplace_back(
        "The control plays just as these rules do, so it shows nothing of what the odds of battle add.");
  if (precision) page.assumptions.push_back(precision_in_words(trial, *precision));

  std::vector<NamedBatch> series = {{"these rules", batch}};
  if (control != nullptr) series.push_back({kControlName, *control});
  const Table table = every_measure(series);
  if (baseline != nullptr) series.insert(series.begin() + 1, {"baseline", *baseline});
  page.sections.push_back(rounds_section(series));
  if (played.has_telling_control()) page.sections.push_back(excess_section(batch, *control));
  page.sections.push_back(
      {.heading = kEveryMeasure, .tables = {table}, .caption = "Each ± is a 95% interval."});
  if (!ways.empty()) page.sections.push_back(ranges.section());
  if (rules.has_roster() || assessments[static_cast<int>(Question::seats)].is_worse_than_baseline())
    page.sections.push_back({.heading = "The players", .tables = {{seat_rows(batch)}}});
  return page;
}

void add_story(Page& page, const Batch& batch, const Execution& execution) {
  const Shape& shape = batch.shape();
  const Quantity quantity = quantity_for(Question::harshness, shape)
                                .value_or(Quantity{shape.measures[core::spiral_rate], core::spiral_rate});
  const ChosenCampaign chosen =
      choose_campaign(batch.campaign(), batch.seed(), quantity,
                      std::min(batch.tally().campaigns(), kShortestSearch), execution);
  const auto place = std::ranges::find(page.sections, kEveryMeasure, &Section::heading);
  page.sections.insert(place, story_section(batch.campaign(), batch.seed(), chosen, execution))->heading =
      "One campaign";
}

}  // namespace wargauge
