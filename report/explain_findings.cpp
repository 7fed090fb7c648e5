#include <fmt/format.h>

#include <cmath>

#include "analysis/figures.hpp"
#include "io/toml.hpp"
#include "report/findings.hpp"

namespace wargauge {
namespace {

// "4.5 points", whichever way it goes.
std::string size_of(Estimate difference) {
  if (difference.value < 0 && difference.interval)
    difference.interval = {difference.interval->std_error, -difference.interval->high,
                           -difference.interval->low};
  difference.value = std::abs(difference.value);
  return points(difference);
}

// "under 2 points", either way.
std::string bound_on(const Change& change) {
  const Interval& interval = *change.difference->interval;
  return fmt::format("under {:.0f} points", std::floor(100 * std::max(-interval.low, interval.high)) + 1);
}

// Of a rate.
std::string carry_over_in(const Price& price) {
  if (!price.carried || !price.carried->p_value) return "";
  const Change& carried = *price.carried;
  const Change& control = *price.control;
  if (!carried.moved() && !price.change.moved()) return "";
  if (carried.verdict == Verdict::unclear)
    return fmt::format(" If carry-over has a part in that gap, it is {}.", bound_on(carried));
  if (!carried.moved()) return " That is the lost battle itself: carry-over adds next to nothing.";
  if (price.change.verdict == carried.verdict && control.verdict == Verdict::negligible)
    return " That is all carry-over, or nearly.";
  if (price.change.verdict == carried.verdict && control.verdict == carried.verdict) {
    return fmt::format(" Carry-over makes {} of that gap, and the lost battle itself {}.",
                       size_of(*carried.difference), size_of(*control.difference));
  }
  return fmt::format(" Without carry-over, that would be {} and {}.", percent(*control.before),
                     percent(*control.after));
}

std::string outcome_in_words(const std::string& event, const Price& price) {
  const Change& change = price.change;
  if (!change.difference) return "";
  return fmt::format("They {} {} of the time after a win, and {} after a loss.{}", event,
                     percent(*change.before), percent(*change.after), carry_over_in(price));
}

std::string conclude_on_price(const std::string& player, const Change& top) {
  switch (top.verdict) {
    case Verdict::lower:
      return fmt::format("One bad night takes {} off {}'s chance to finish top.", size_of(*top.difference),
                         player);
    case Verdict::higher:
      return fmt::format("Losing the first battle pays: it adds {} to {}'s chance to finish top.",
                         size_of(*top.difference), player);
    case Verdict::negligible:
      return fmt::format("One bad night makes no difference that matters to {}'s chance to finish top.",
                         player);
    default:
      if (!top.p_value)
        return fmt::format("There are too few campaigns to say what one bad night costs {}.", player);
      return fmt::format("If one bad night moves {}'s chance to finish top, it is by {}.", player,
                         bound_on(top));
  }
}

std::string switched_off(const Ranking& ranking, const Cause& cause) {
  return fmt::format("With {} = {}, it is {}.", cause.parameter.key, to_toml(*cause.parameter.off),
                     ranking.quantity.figure(cause.change.after));
}

bool has_no_rules(const Ranking& ranking) {
  return std::ranges::all_of(ranking.causes, [](const Cause& cause) { return cause.parameter.assumed; });
}

std::string conclude_on_causes(const Ranking& ranking) {
  const std::string& measure = ranking.quantity.measure.key;
  const auto key = [&ranking](std::size_t place) { return ranking.causes[place].parameter.key; };
  if (!ranking.as_written) return fmt::format("These rules give no cases of {} to explain.", measure);
  if (has_no_rules(ranking)) return "These rules have nothing to switch off.";
  if (ranking.rival)
    return fmt::format("{} and {} do most to raise {}, about equally.", key(*ranking.raiser),
                       key(*ranking.rival), measure);
  if (ranking.raiser) return fmt::format("{} does most to raise {}.", key(*ranking.raiser), measure);
  const bool is_unclear = std::ranges::any_of(ranking.causes, [](const Cause& cause) {
    return !cause.parameter.assumed && cause.change.verdict == Verdict::unclear;
  });
  return fmt::format(fmt::runtime(is_unclear ? "No one rule clearly raises {}."
                                             : "No one rule raises {} by enough to matter."),
                     measure);
}

}  // namespace

Answer find_price(const Shape& shape, const BadNight& night) {
  const std::string& player = shape.players[night.seat];
  if (night.forced_share == 0) {
    return {fmt::format("One bad night cannot be priced for {}.", player),
            {fmt::format("In {} campaigns, they had no first battle that could be forced both ways.",
                         night.campaigns),
             shape.forcing}};
  }
  Answer answer{conclude_on_price(player, night.price_of(Followed::top_rate).change),
                {outcome_in_words("finish top", night.price_of(Followed::top_rate)),
                 outcome_in_words("win their next battle", night.price_of(Followed::next_battle_win_rate))}};
  if (const Price& out = night.price_of(Followed::elimination_rate); out.change.moved())
    answer.evidence.push_back(outcome_in_words("are " + shape.words.out + " at some point", out));
  if (night.forced_share < 1) {
    answer.evidence.push_back(
        fmt::format("That leaves out {:.2g}% of campaigns, in which they had no first battle that could be "
                    "forced both ways.",
                    100 * (1 - night.forced_share)));
  }
  answer.evidence.push_back(shape.forcing);
  std::erase(answer.evidence, "");
  return answer;
}

Answer find_cause(const Ranking& ranking) {
  const Quantity& quantity = ranking.quantity;
  Answer answer{conclude_on_causes(ranking), {quantity.measure.sentence}};
  if (!ranking.as_written) return answer;
  answer.evidence.push_back(fmt::format(
      "As written it is {}{}.", quantity.figure(ranking.as_written),
      ranking.control ? fmt::format(", and in the control {}", quantity.figure(ranking.control->after))
                      : ""));
  for (const std::optional<std::size_t>& place : {ranking.raiser, ranking.rival}) {
    if (place)
      answer.evidence.push_back(fmt::format("{} The rule: {}", switched_off(ranking, ranking.causes[*place]),
                                            ranking.causes[*place].parameter.doc));
  }
  if (ranking.lowerer) {
    const Cause& cause = ranking.causes[*ranking.lowerer];
    answer.evidence.push_back(
        fmt::format("{} does most to hold it down. {}", cause.parameter.key, switched_off(ranking, cause)));
  }
  if (has_no_rules(ranking))
    answer.evidence.emplace_back(
        "No rule is in play that has an off value. A script gives one with its parameter, as in off = 0.");
  return answer;
}

}  // namespace wargauge
