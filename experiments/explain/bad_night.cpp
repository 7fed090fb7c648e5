#include "experiments/explain/bad_night.hpp"

#include <fmt/format.h>

#include <cmath>

#include "analysis/difference.hpp"
#include "analysis/quantity.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

enum Arm { kWon, kLost, kControlWon, kControlLost };

Trial make_trial(const ExplainSetup& setup, int seat) {
  std::vector<Rules> arms(2, setup.rules);
  if (setup.control) arms.insert(arms.end(), 2, *setup.control);
  for (std::size_t arm = 0; arm < arms.size(); ++arm) arms[arm].name = std::to_string(arm);
  const auto prepare = [&setup, seat](const Rules& rules) {
    return follow(setup.prepare(rules), seat, std::stoi(rules.name) % 2 == kWon ? Result::won : Result::lost);
  };
  return {prepare, arms, setup.options.seed, setup.execution.quiet()};
}

Price price_in(const Trial& trial, int index, int rounds_later = 0) {
  const auto tally = [&trial](Arm arm) -> const Tally& { return trial.variants()[arm].batch.tally(); };
  const Quantity quantity{trial.variants().front().batch.shape().measures[index], index};
  Price price{.change = quantity.change(tally(kWon), tally(kLost)), .rounds_later = rounds_later};
  if (trial.variants().size() <= kControlWon) return price;
  price.control = quantity.change(tally(kControlWon), tally(kControlLost));
  const std::vector<Term> terms = {{1, tally(kLost).measure(index)},
                                   {-1, tally(kWon).measure(index)},
                                   {-1, tally(kControlLost).measure(index)},
                                   {1, tally(kControlWon).measure(index)}};
  price.carried = make_change(quantity.measure, price.control->difference, price.change.difference,
                              difference(terms, quantity.measure.kind));
  return price;
}

double forced_share(const Trial& trial, const Followed& followed) {
  const Ratio forced =
      trial.variants().front().batch.tally().measure(followed.outcome(Followed::forced_rate));
  return total(forced.numerator) / total(forced.denominator);
}

void judge_prices(BadNight& night) {
  std::vector<Change*> family;
  Matters matters;
  for (std::vector<Price>* prices : {&night.outcomes, &night.condition, &night.holdings}) {
    for (Price& price : *prices) {
      family.push_back(&price.change);
      if (price.control) family.insert(family.end(), {&*price.control, &*price.carried});
      // A difference of differences is small or large beside the amount itself.
      if (price.change.measure.kind != MeasureKind::rate && price.change.before)
        matters.by_measure.emplace(price.change.measure.key,
                                   matters.share * std::abs(price.change.before->value));
    }
  }
  judge(family, matters);
}

}  // namespace

int find_player(const Shape& shape, std::string_view given) {
  for (int seat = 0; seat < shape.player_count(); ++seat) {
    if (name_key(shape.players[seat]) == name_key(given)) return seat;
  }
  for (int seat = 0; seat < shape.player_count(); ++seat) {
    if (trim(given) == std::to_string(seat + 1)) return seat;
  }
  throw InputError(fmt::format(R"(--player must be a seat from 1 to {}, or a name: {}; not "{}")",
                               shape.player_count(), listed(shape.players, "or"), given));
}

BadNight price_bad_night(const ExplainSetup& setup, int seat, const Effort& effort,
                         const Trial::Progress& progress) {
  const Followed followed(setup.shape);
  Trial trial = make_trial(setup, seat);
  // Battles that cannot be forced are the slowest, so a few campaigns show first whether any can.
  constexpr std::uint64_t kPilot = 4 * kGroups;
  trial.play({effort.precision ? kPilot : std::min(kPilot, effort.campaigns)});
  if (forced_share(trial, followed) > 0) trial.play(effort, setup.execution.telling(progress).progress);

  BadNight night{seat, trial.campaigns(), forced_share(trial, followed)};
  if (night.forced_share == 0) return night;
  for (const NamedBatch& arm : trial.variants()) {
    const Estimate rounds = *contrast({{1, arm.batch.tally().measure(core::rounds)}});
    night.lengths_vary = night.lengths_vary || rounds.value != std::floor(rounds.value);
  }
  for (int outcome = Followed::next_battle_win_rate; outcome < Followed::kOutcomes; ++outcome)
    night.outcomes.push_back(price_in(trial, followed.outcome(outcome)));
  for (int later = 1; later <= followed.horizon; ++later) {
    Price condition = price_in(trial, followed.condition(later), later);
    if (!condition.change.difference) break;
    night.condition.push_back(std::move(condition));
    night.holdings.push_back(price_in(trial, followed.holdings(later), later));
  }
  judge_prices(night);
  return night;
}

}  // namespace wargauge
