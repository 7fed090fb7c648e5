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

// Nothing at all carries over in it, so there is no need to splice.
bool is_control_enough(const ExplainSetup& setup) {
  return setup.control && !setup.shape.control_evens_odds_only;
}

Trial make_trial(const ExplainSetup& setup, int seat, std::uint64_t campaigns) {
  std::vector<Rules> arms(2, setup.rules);
  if (setup.control) arms.insert(arms.end(), 2, *setup.control);
  for (std::size_t arm = 0; arm < arms.size(); ++arm) arms[arm].name = std::to_string(arm);
  std::optional<Endings> endings;
  if (!is_control_enough(setup)) {
    const auto campaign = setup.prepare(setup.rules);
    endings.emplace(BlockPlayer(*campaign, setup.options.seed, setup.execution).play_opening(campaigns));
  }
  const auto prepare = [&setup, seat, endings](const Rules& rules) {
    const int arm = std::stoi(rules.name);
    return follow(setup.prepare(rules), seat, arm % 2 == kWon ? Result::won : Result::lost,
                  arm < kControlWon ? endings : std::nullopt);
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

// What the loss does to `whole`, less what it does to `own`, which is the round's own part in that.
void add_lasting(Price& price, const Trial& trial, int whole, std::optional<int> own) {
  const Change found = Quantity{price.change.measure, whole, own}.change(
      trial.variants()[kWon].batch.tally(), trial.variants()[kLost].batch.tally());
  if (!found.difference || !price.change.difference) return;
  price.lasting =
      make_change(found.measure, Estimate{price.change.difference->value - found.difference->value},
                  price.change.difference, found.difference);
  price.lasting->family = 1;
}

void add_outcomes(BadNight& night, const Trial& trial, const Followed& followed) {
  for (int outcome = Followed::next_battle_win_rate; outcome < Followed::kOutcomes; ++outcome)
    night.outcomes.push_back(price_in(trial, followed.outcome(outcome)));
  Price& winning = night.outcomes.emplace_back(price_in(trial, followed.more(Followed::win_rate)));
  winning.change.family = 1;
  if (winning.control) winning.control->family = winning.carried->family = 1;
}

// Made-up campaigns need have nobody out, so elimination has no such part.
void add_lasting_parts(BadNight& night, const Trial& trial, const Followed& followed) {
  const auto add_to_outcome = [&](Followed::Outcome outcome, std::optional<int> own) {
    add_lasting(night.outcomes[outcome - 1], trial, followed.outcome(outcome), own);
  };
  add_to_outcome(Followed::next_battle_win_rate, std::nullopt);
  add_lasting(night.outcomes[Followed::top_rate - 1], trial, followed.more(Followed::placed_top_rate),
              followed.more(Followed::spliced_top_rate));
  if (!night.holdings.empty()) add_to_outcome(Followed::final_holdings, followed.holdings(1));
  add_lasting(night.outcomes.back(), trial, followed.more(Followed::placed_win_rate),
              followed.more(Followed::spliced_win_rate));
  for (Price& price : night.condition)
    add_lasting(price, trial, followed.condition(price.rounds_later), std::nullopt);
  for (Price& price : night.holdings)
    add_lasting(price, trial, followed.holdings(price.rounds_later), followed.holdings(1));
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
      if (price.lasting) family.push_back(&*price.lasting);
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
  Trial trial = make_trial(setup, seat, effort.precision ? kGroups : effort.campaigns);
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
  const Tally& won = trial.variants()[kWon].batch.tally();
  night.is_loose = total(won.measure(followed.more(Followed::loose_rate)).numerator) > 0;
  night.has_telling_control = setup.control && !is_control_enough(setup) &&
                              !play_alike(won, trial.variants()[kControlWon].batch.tally());
  add_outcomes(night, trial, followed);
  for (int later = 1; later <= followed.horizon; ++later) {
    Price condition = price_in(trial, followed.condition(later), later);
    if (!condition.change.difference) break;
    night.condition.push_back(std::move(condition));
    night.holdings.push_back(price_in(trial, followed.holdings(later), later));
  }
  if (!is_control_enough(setup)) add_lasting_parts(night, trial, followed);
  judge_prices(night);
  for (std::vector<Price>* prices : {&night.outcomes, &night.condition, &night.holdings}) {
    for (Price& price : *prices) price.lasting = is_control_enough(setup) ? price.carried : price.lasting;
  }
  return night;
}

}  // namespace wargauge
