// A curve, a replay, a cause and a fix.

#include <fmt/format.h>

#include "analysis/figures.hpp"
#include "cli/report/marks.hpp"
#include "cli/report/pages.hpp"
#include "cli/report/story.hpp"
#include "cli/serve/controls.hpp"
#include "cli/serve/job.hpp"
#include "experiments/find_campaign.hpp"
#include "experiments/inactive.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

// At most about so many, and the present one.
std::vector<Value> values_on_curve(const Axis& axis, const Value& now) {
  constexpr std::uint64_t kMostValues = 20;
  std::vector<Value> values;
  for (std::uint64_t level = 0; level < axis.levels(); level += 1 + (axis.levels() - 1) / kMostValues)
    values.push_back(axis.at(level));
  if (!to_number(now)) return values;
  if (std::ranges::count(values, now) == 0) values.push_back(now);
  std::ranges::sort(values);
  return values;
}

// Of the values that can be played. Each is prepared just once, since the stock may not hold them all.
Trial trial_on_curve(const Job& job, const Rules& rules, const Axis& axis, std::vector<std::string>& notes) {
  std::vector<Rules> variants;
  const auto prepared = std::make_shared<std::map<std::string, std::unique_ptr<const Campaign>>>();
  for (const Value& value : values_on_curve(axis, rules.value(axis.key()))) {
    Rules variant = rules;
    variant.name = to_text(value);
    variant.settings[axis.key()] = {value, axis.key()};
    try {
      check_conflicts(job.registry, variant);
      (*prepared)[variant.name] = job.registry.make_preparer(job.options().sampling())(variant);
      variants.push_back(std::move(variant));
    } catch (const InputError& error) {
      notes.push_back(fmt::format("{} is left out: {}", variant.name, error.what()));
    }
  }
  if (variants.empty()) throw InputError(notes.front());
  return {[prepared](const Rules& variant) { return std::move(prepared->at(variant.name)); }, variants,
          job.options()};
}

Chart curve_in(const Trial& trial, const std::string& key, int index, const Value& now) {
  const Measure& measure = trial.variants().front().batch.shape().measures[index];
  Chart chart = curve_of(measure, key);
  if (key.starts_with("measure.")) chart.caption.clear();  // it states a threshold
  for (std::size_t i = 0; i < trial.variants().size(); ++i) {
    const Value& value = trial.rules()[i].value(key);
    if (const std::optional<Estimate> found =
            estimate(trial.variants()[i].batch.tally().measure(index), measure.kind)) {
      chart.marks.push_back(mark_of("", value, *found, table_figure(found, measure.kind)));
      if (value == now) chart.marker = now;
    }
  }
  return chart;
}

// Tells of each fiftieth of the work.
auto progress_of(const Job& job) {
  return [&job, told = 0.0](double share) mutable {
    if (std::abs(share - told) >= 0.02) job.send({.share = told = share});
  };
}

}  // namespace

void answer_curve(const Job& job) {
  const Loaded loaded = job.load(job.request.rules);
  const Rules& rules = loaded.rules;
  const std::string& key = job.request.key;
  const Axis axis(*rules.schema, values_to_try(loaded, key), false);
  const Parameter& parameter = *rules.schema->find(key);
  Page page{.verdict = {{key, {parameter.doc}}}};
  if (!rules.is_active(parameter)) page.notes.push_back(inactive_note(rules, key));
  Trial trial = trial_on_curve(job, rules, axis, page.notes);
  const Shape& shape = trial.variants().front().batch.shape();
  const std::vector<int> measures = job.request.measure.empty()
                                        ? main_measures(shape)
                                        : std::vector{find_measure(shape.measures, job.request.measure)};
  const std::vector<std::uint64_t> stops =
      growing_stops(usual_effort(job.registry, {&rules, 1}).campaigns / 4, kMostStops - 1);
  double done = 0;
  for (const std::uint64_t stop : stops) {
    trial.play({stop});
    page.subtitle = fmt::format(
        "{} campaigns at each value, on the same luck, with 95% intervals. The other rules stay as they are.",
        with_commas(stop));
    page.sections = {{}};
    for (const int measure : measures)
      page.sections.front().charts.push_back(curve_in(trial, key, measure, rules.value(key)));
    job.send({page, ++done / static_cast<double>(stops.size())});
  }
}

void answer_replay(const Job& job) {
  const std::uint64_t seed = job.arguments.seed;
  if (job.request.campaign >= kMaxCampaigns)
    throw InputError(fmt::format("a campaign's number must be under {}", with_commas(kMaxCampaigns)));
  const std::unique_ptr<const Campaign> campaign =
      job.registry.make_preparer(job.options().sampling())(job.load(job.request.rules).rules);
  const Telling telling =
      job.request.measure.empty()
          ? Telling{job.request.campaign,
                    fmt::format("This is campaign {}. Change a rule to see it played again on the same luck.",
                                job.request.campaign)}
          : find_telling(*campaign, seed, find_measure(campaign->shape().measures, job.request.measure),
                         kShortestSearch);
  Section section = story_section(*campaign, seed, telling.number, telling.introduction);
  section.heading.clear();
  job.send({.page = Page{.sections = {section}}, .campaign = telling.number});
}

void answer_explain(const Job& job) {
  const Stage stage(job.registry, job.load(job.request.rules).rules, job.arguments.seed,
                    job.arguments.threads);
  const Quantity quantity = job.request.measure.empty()
                                ? usual_quantity(stage)
                                : find_quantity(stage.shape.measures, job.request.measure);
  const std::vector<std::uint64_t> stops = growing_stops(stage.usual_effort().campaigns, 3);
  auto tell = progress_of(job);
  for (const std::uint64_t stop : {stops.front(), stops.back()}) {
    const Blame blame =
        rank_causes(stage, {quantity}, {stop}, [&tell](std::uint64_t done, std::uint64_t expected) {
          tell(static_cast<double>(done) / static_cast<double>(expected));
        });
    job.send({explain_page(stage, price_bad_night(stage, 0, {stop}), blame)});
  }
}

void answer_tune(const Job& job) {
  constexpr int kMostChanges = 3;
  constexpr std::size_t kMostGoals = 10;
  const Request& request = job.request;
  const Loaded loaded = job.load(job.request.rules);
  if (request.goals.empty() || request.goals.size() > kMostGoals)
    throw InputError(fmt::format("Give from 1 to {} goals.", kMostGoals));
  if (request.vary.empty()) throw InputError("Tick at least one rule that may change.");
  std::vector<AxisRequest> wanted;
  wanted.reserve(request.vary.size());
  for (const std::string& key : request.vary) wanted.push_back(values_to_try(loaded, key));
  const Edits edits(loaded.rules, axes_to_tune(loaded.rules, wanted, {}));
  const Shape shape = job.registry.make_preparer(job.options().sampling())(loaded.rules)->shape();
  const std::vector<Goal> goals = read_goals(shape.measures, request.goals);
  const TuneOptions options{job.arguments.seed, job.arguments.threads,
                            usual_effort(job.registry, {&loaded.rules, 1}).campaigns,
                            changes_within_limit(edits, kMostChanges)};
  auto tell = progress_of(job);
  const Tuning tuning =
      tune(job.registry, edits, goals, options, [&tell](int /*changes*/, double share) { tell(share); });
  Message message{tune_page(shape, edits, goals, options, tuning)};
  for (const Move move : tuning.attempts[tuning.winners.empty() ? 0 : tuning.winners.front()].edit.moves)
    message.edit[edits.key_of(move)] = to_text(edits.value_of(move));
  job.send(message);
}

}  // namespace wargauge::cli
