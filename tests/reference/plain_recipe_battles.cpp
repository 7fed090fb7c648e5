#include "tests/reference/plain_recipe_battles.hpp"

#include <algorithm>
#include <cmath>

namespace wargauge::reference::plain {
namespace {

constexpr int kLossSteps = 512;

// The models want some points, so an army of none has next to none.
unequal::Force force_of(const Position& at, const View& side) {
  const Recipe& recipe = at.recipe;
  const double strength = recipe.strength ? Position::amount(at.value(*recipe.strength, side)) : 1;
  if (exceeds(0, strength)) throw Failure("a strength below 0");
  const double edge = recipe.edge ? at.value(*recipe.edge, side) : 0;
  return {.points = std::max(strength, 1e-9), .skill = at.skill(side) + (recipe.carry_over ? edge : 0)};
}

}  // namespace

PlainBattles::PlainBattles(const unequal::Config& config) : config_(config) {
  if (config.model == unequal::ModelKind::lanchester) {
    lanchester_ = unequal::make_lanchester(config);
    return;
  }
  for (const auto& [result, mean] : {std::pair(Result::won, config.winner_loss),
                                     {Result::lost, config.loser_loss},
                                     {Result::even, (config.winner_loss + config.loser_loss) / 2}})
    loss_shares_[result] = unequal::loss_quantiles(mean, config.loss_sd, kLossSteps);
}

PlainBattles::Fortunes PlainBattles::fight(const Position& at, const View& attacker,
                                           const View& defender) const {
  Fortunes fortunes = at.recipe.score ? by_scores(at, attacker, defender) : by_model(at, attacker, defender);
  if (fortunes[0].result == Result::even && (at.is_playoff || at.recipe.pairing == "knockout")) {
    at.reached.insert("a coin");
    fortunes[0].result =
        at.dice.fraction(purpose_named("coin"), attacker.self) < 0.5 ? Result::won : Result::lost;
    fortunes[1].result = reversed(fortunes[0].result);
  }
  return fortunes;
}

PlainBattles::Fortunes PlainBattles::by_scores(const Position& at, const View& attacker,
                                               const View& defender) const {
  double first = Position::amount(at.value(*at.recipe.score, attacker));
  double second = Position::amount(at.value(*at.recipe.score, defender));
  if (!at.recipe.carry_over && at.dice.fraction(purpose_named("dealing"), attacker.self) < 0.5)
    std::swap(first, second);
  Result result = Result::even;
  if (exceeds(first, second)) result = Result::won;
  if (exceeds(second, first)) result = Result::lost;
  return {{{result, loss(at, attacker, result), first},
           {reversed(result), loss(at, defender, reversed(result)), second}}};
}

PlainBattles::Fortunes PlainBattles::by_model(const Position& at, const View& attacker,
                                              const View& defender) const {
  const unequal::Clash clash = {force_of(at, attacker), force_of(at, defender)};
  unequal::Outcome outcome;
  if (lanchester_) {
    DiceStream dice = at.dice.stream(purpose_named("battle"), attacker.self);
    outcome = lanchester_->fight_with(at.recipe.carry_over, clash, dice);
  } else {
    const double ratio = at.recipe.carry_over ? clash.attacker.points / clash.defender.points : 1;
    const double log_odds = config_.attacker_edge + clash.attacker.skill - clash.defender.skill +
                            config_.strength_exponent * std::log(ratio);
    const double winning = (1 - config_.draw_rate) / (1 + std::exp(-log_odds));
    const double fraction = at.dice.for_result(attacker.self, defender.self);
    Result result = Result::lost;
    if (fraction < winning + config_.draw_rate) result = Result::even;
    if (fraction < winning) result = Result::won;
    outcome = unequal::with_harm_limited(
        {result, loss(at, attacker, result), loss(at, defender, reversed(result))}, clash);
  }
  return {{{outcome.attacker, outcome.attacker_loss}, {reversed(outcome.attacker), outcome.defender_loss}}};
}

double PlainBattles::loss(const Position& at, const View& side, Result result) const {
  const std::vector<double>& shares = loss_shares_.at(result);
  const double place = at.dice.for_casualties(side.self) * kLossSteps;
  const auto step = static_cast<int>(place);
  return std::lerp(shares[step], shares[step + 1], place - step);
}

}  // namespace wargauge::reference::plain
