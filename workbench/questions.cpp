// A curve, a replay, a cause, a fix and a trick.

#include <fmt/format.h>

#include "experiments/inactive.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"
#include "workbench/job.hpp"

namespace wargauge::workbench {
namespace {

// At most about so many, and the present one, which comes last if it is no number.
std::vector<Value> values_on_curve(const Axis& axis, const Value& now) {
  constexpr std::uint64_t kMostValues = 20;
  std::vector<Value> values;
  for (std::uint64_t level = 0; level < axis.levels(); level += 1 + (axis.levels() - 1) / kMostValues)
    values.push_back(axis.at(level));
  const auto is_now = [&now](const Value& value) {
    return to_number(now) ? to_number(value) == to_number(now) : to_text(value) == to_text(now);
  };
  if (std::ranges::none_of(values, is_now)) values.push_back(now);
  if (to_number(now)) std::ranges::sort(values, {}, to_number);
  return values;
}

// The rules at each value of a key. One that cannot be played is left out, with a note.
class Curve {
 public:
  Curve(const Job& job, const Rules& rules, const Axis& axis) : job_(job) {
    if (!rules.is_active(*rules.schema->find(axis.key()))) notes.push_back(inactive_note(rules, axis.key()));
    for (const Value& value : values_on_curve(axis, rules.value(axis.key()))) {
      Rules& variant = variants_.emplace_back(rules);
      variant.name = to_text(value);
      variant.settings[axis.key()] = {value, axis.key()};
    }
    begin(0);
  }

  const Trial& trial() const { return *trial_; }

  void play(std::uint64_t campaigns) {
    try {
      trial_->play({campaigns});
    } catch (const InputError&) {
      begin(campaigns);
      trial_->play({campaigns});
    }
  }

  std::vector<std::string> notes;

 private:
  // With those that get through so many campaigns. Each is prepared just once for it, since not all that work
  // may be kept.
  void begin(std::uint64_t campaigns) {
    const auto prepared = std::make_shared<std::map<std::string, std::unique_ptr<const Campaign>>>();
    std::erase_if(variants_, [&](const Rules& variant) {
      try {
        check_conflicts(job_.registry, variant);
        if (campaigns > 0)
          Trial(job_.registry, {variant}, job_.options.seed, job_.execution).play({campaigns});
        (*prepared)[variant.name] = job_.prepare(variant);
        return false;
      } catch (const InputError& error) {
        notes.push_back(fmt::format("{} is left out: {}", variant.name, error.what()));
        return true;
      }
    });
    if (variants_.empty()) throw InputError(notes.back());
    trial_.emplace([prepared](const Rules& variant) { return std::move(prepared->at(variant.name)); },
                   variants_, job_.options.seed, job_.execution);
  }

  const Job& job_;
  std::vector<Rules> variants_;
  std::optional<Trial> trial_;
};

}  // namespace

void answer_curve(const Job& job) {
  const Loaded loaded = job.load(job.request.rules);
  const Rules& rules = loaded.rules;
  const std::string& key = job.request.key;
  Curve curve(job, rules, Axis(*rules.schema, values_to_try(loaded, key), false));

  const Shape& fullest = std::ranges::max_element(curve.trial().variants(), {}, [](const NamedBatch& one) {
                           return one.batch.shape().player_count();
                         })->batch.shape();
  const std::vector<Quantity> measures =
      job.request.measure.empty() ? main_quantities(fullest)
                                  : std::vector{find_quantity(all_quantities(fullest), job.request.measure)};
  const std::vector<std::uint64_t> stops =
      growing_stops(usual_effort(job.registry, {&rules, 1}).campaigns / 4, kMostStops - 1);
  double done = 0;
  for (const std::uint64_t stop : stops) {
    curve.play(stop);
    ++done;
    if (!job.is_heard()) continue;
    Page page = curve_page(curve.trial(), key, rules.value(key), measures);
    page.cautions.insert(page.cautions.begin(), curve.notes.begin(), curve.notes.end());
    job.send({page, done / static_cast<double>(stops.size())});
  }
}

void answer_replay(const Job& job) {
  const std::uint64_t seed = job.options.seed;
  if (job.request.campaign >= kMaxCampaigns)
    throw InputError(fmt::format("a campaign's number must be under {}", with_commas(kMaxCampaigns)));
  const std::unique_ptr<const Campaign> campaign = job.prepare(job.load(job.request.rules).rules);
  const ChosenCampaign chosen =
      job.request.measure.empty()
          ? chosen_by_number(job.request.campaign)
          : choose_campaign(*campaign, seed,
                            find_quantity(all_quantities(campaign->shape()), job.request.measure),
                            kShortestSearch, job.execution);
  job.send({.page = Page{.sections = {story_section(*campaign, seed, chosen, job.execution)}},
            .campaign = chosen.number});
}

void answer_explain(const Job& job) {
  const ExplainSetup setup(job.registry, job.load(job.request.rules).rules, job.options.seed,
                           job.telling_progress());
  const std::vector<Quantity> quantities =
      job.request.measure.empty()
          ? usual_quantities(setup)
          : std::vector{find_quantity(all_quantities(setup.shape), job.request.measure)};
  const std::vector<std::uint64_t> stops = growing_stops(setup.usual_effort().campaigns, 3);
  for (const std::uint64_t stop : {stops.front(), stops.back()}) {
    const Blame blame = setup.usually_shortlists() ? shortlist_causes(setup, quantities, stop)
                                                   : rank_causes(setup, quantities, {stop});
    const BadNight night = price_bad_night(setup, 0, {stop});
    if (job.is_heard()) job.send({explain_page(setup, night, blame)});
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
  const Shape shape = job.prepare(loaded.rules)->shape();
  const std::vector<Goal> goals = read_goals(all_quantities(shape), request.goals, job.registry.audience);
  const TuneOptions options{job.options.seed, job.execution.threads,
                            usual_effort(job.registry, {&loaded.rules, 1}).campaigns,
                            changes_within_limit(edits, kMostChanges)};
  const Tuning tuning = search_edits(job.registry, edits, goals, options, job.telling_progress());
  Message message{tune_page(shape, edits, goals, options, tuning)};
  for (const Move move : tuning.attempts[tuning.winners.empty() ? 0 : tuning.winners.front()].edit.moves)
    message.edit[edits.key_of(move)] = to_text(edits.value_of(move));
  job.send(message);
}

void answer_exploit(const Job& job) {
  const Rules rules = job.load(job.request.rules).rules;
  const std::vector<TriedChoice> choices = choices_to_try(rules, {});
  ExploitOptions options{job.options.seed, usual_effort(job.registry, {&rules, 1}).campaigns};
  if (job.request.campaigns > 0) options.campaigns = std::min(options.campaigns, job.request.campaigns);
  if (job.request.is_quick) options.campaigns = 1 + options.campaigns / 10;
  if (!job.request.player.empty()) options.player = job.request.player;
  const Exploits exploits = find_exploits(job.registry, rules, choices, options, job.telling_progress());
  if (job.is_heard()) job.send({exploit_page(rules, choices, options, exploits)});
}

}  // namespace wargauge::workbench
