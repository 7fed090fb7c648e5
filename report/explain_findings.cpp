#include <fmt/format.h>

#include <cmath>

#include "analysis/figures.hpp"
#include "io/text.hpp"
#include "report/findings.hpp"
#include "report/parts.hpp"

namespace wargauge {
namespace {

// "under 2 points", either way.
std::string bound_on(const Change& change) {
  const Interval& interval = *change.difference->interval;
  return fmt::format("under {:.0f} points", std::floor(100 * std::max(-interval.low, interval.high)) + 1);
}

// What the lost round leaves behind, beyond its own worth.
std::string lasting_part(const Price& price, const BadNight& night, const Shape& shape) {
  if (!price.lasting || !price.lasting->p_value) return "";
  const Change& lasting = *price.lasting;
  if (!lasting.moved() && !price.change.moved()) return "";
  if (lasting.verdict == Verdict::unclear)
    return fmt::format(" If carry-over has a part in that gap, it is {}.", bound_on(lasting));
  if (!lasting.moved())
    return fmt::format(" That is what the {} itself is worth: carry-over adds next to nothing.",
                       shape.words.round);
  return fmt::format(" Carry-over makes the loss cost {} {} than the {} itself is worth.{}",
                     size_in_points(*lasting.difference), lasting.verdict == Verdict::lower ? "more" : "less",
                     shape.words.round,
                     odds_in_words(*lasting.difference,
                                   night.has_telling_control ? price.carried->difference : std::nullopt));
}

std::string outcome_in_words(const std::string& event, const Change& change) {
  if (!change.difference) return "";
  return fmt::format("They {} {} of the time after a win, and {} after a loss.", event,
                     percent(*change.before), percent(*change.after));
}

std::string condition_in_words(const Vocabulary& words, const BadNight& night) {
  if (night.condition.empty() || !night.condition.front().change.moved()) return "";
  const Change& change = night.condition.front().change;
  return fmt::format("They begin the next {} with {} of {} on average after a win, and {} after a loss.",
                     words.round, words.condition, in_words(*change.before, MeasureKind::mean),
                     in_words(*change.after, MeasureKind::mean));
}

std::string conclude_on_price(const std::string& player, const Change& wins) {
  switch (wins.verdict) {
    case Verdict::lower:
      return fmt::format("One bad night takes {} off {}'s chance of winning the campaign.",
                         size_in_points(*wins.difference), player);
    case Verdict::higher:
      return fmt::format("Losing the first battle pays: it adds {} to {}'s chance of winning the campaign.",
                         size_in_points(*wins.difference), player);
    case Verdict::negligible:
      return fmt::format(
          "One bad night makes no difference that matters to {}'s chance of winning the campaign.", player);
    default:
      if (!wins.p_value)
        return fmt::format("There are too few campaigns to say what one bad night costs {}.", player);
      return fmt::format("If one bad night moves {}'s chance of winning the campaign, it is by {}.", player,
                         bound_on(wins));
  }
}

// A flag's description may tell of the rule, or only of what happens without it.
std::string rule_in_words(const Parameter& rule) {
  constexpr std::string_view kWithIt = "If true, ";
  std::string words = rule.title.empty() ? first_sentence(rule.doc) : rule.title;
  if (rule.title.empty() && words.starts_with(kWithIt)) words = capitalised(words.substr(kWithIt.size()));
  if (rule.title.empty() && words.starts_with("If false")) words = rule.key;
  return '"' + words + '"';
}

std::string with_unit(const Quantity& quantity, const std::optional<Estimate>& figure) {
  return quantity.figure(figure) +
         (figure && quantity.less && quantity.measure.kind == MeasureKind::rate ? " points" : "");
}

// `is_named` if the conclusion has named it.
std::string switched_off(const Ranking& ranking, const Cause& cause, bool is_named) {
  return fmt::format("Without {}, it is {}.",
                     is_named && !ranking.rival ? "that rule" : rule_in_words(cause.parameter),
                     with_unit(ranking.quantity, cause.change.after));
}

bool has_no_rules(const Ranking& ranking) {
  return std::ranges::all_of(ranking.causes, [](const Cause& cause) { return cause.parameter.assumed; });
}

std::string conclude_on_causes(const Ranking& ranking) {
  const std::string measure = named_by(ranking.quantity.measure.sentence);
  const auto rule = [&ranking](std::size_t place) { return rule_in_words(ranking.causes[place].parameter); };
  if (!ranking.as_written) return fmt::format("These rules give no cases of {} to explain.", measure);
  if (has_no_rules(ranking))
    return fmt::format("No rule here can be switched off, so none can be blamed for {}.", measure);
  const char* the = ranking.may_raise_as_much > 0 ? "Of those with a clear effect, the" : "The";
  if (ranking.rival)
    return fmt::format("{} rules {} and {}, about equally, do most to raise {}.", the, rule(*ranking.raiser),
                       rule(*ranking.rival), measure);
  if (ranking.raiser)
    return fmt::format("{} rule {} does most to raise {}.", the, rule(*ranking.raiser), measure);
  const bool is_unclear = std::ranges::any_of(ranking.causes, [](const Cause& cause) {
    return !cause.parameter.assumed && cause.change.verdict == Verdict::unclear;
  });
  const char* aside = ranking.scoring.empty() ? "" : ", the scoring aside";
  return fmt::format(fmt::runtime(is_unclear ? "No one rule clearly raises {}{}."
                                             : "No one rule raises {} by enough to matter{}."),
                     measure, aside);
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
  const Price& winning = night.price_of_winning();
  Answer answer{
      conclude_on_price(player, winning.change),
      {outcome_in_words("win it", winning.change) + lasting_part(winning, night, shape),
       condition_in_words(shape.words, night),
       outcome_in_words("win their next battle", night.price_of(Followed::next_battle_win_rate).change)}};
  if (const Change& out = night.price_of(Followed::elimination_rate).change; out.moved())
    answer.evidence.push_back(outcome_in_words("are " + shape.words.out + " at some point", out));
  if (night.forced_share < 1) {
    answer.evidence.push_back(fmt::format(
        "That leaves out {}% of campaigns, in which they had no first battle that could be forced both ways.",
        plain_number(std::max(0.1, std::round(1000 * (1 - night.forced_share)) / 10))));
  }
  answer.evidence.push_back(shape.forcing);
  if (night.is_loose) answer.evidence.insert(answer.evidence.begin(), shape.loose_forcing);
  std::erase(answer.evidence, "");
  return answer;
}

Answer find_cause(const Ranking& ranking) {
  const Quantity& quantity = ranking.quantity;
  Answer answer{conclude_on_causes(ranking)};
  if (!ranking.as_written) return answer;
  const bool has_control =
      ranking.control && ranking.control->difference && ranking.control->difference->value != 0;
  std::string& figures = answer.evidence.emplace_back(fmt::format(
      "As written it is {}{}.", with_unit(quantity, ranking.as_written),
      has_control ? fmt::format("; in the control, {}", with_unit(quantity, ranking.control->after)) : ""));
  for (const std::optional<std::size_t>& place : {ranking.raiser, ranking.rival}) {
    if (place) figures += ' ' + switched_off(ranking, ranking.causes[*place], true);
  }
  if (ranking.may_raise_as_much > 0)
    figures += fmt::format(" {} had fewer campaigns, and may do as much.",
                           count_of(ranking.may_raise_as_much, "other rule"));
  if (ranking.lowerer)
    answer.evidence.push_back(fmt::format("{} rule {} it down. {}", ranking.raiser ? "Another" : "One",
                                          ranking.may_lower_as_much > 0 ? "holds" : "does most to hold",
                                          switched_off(ranking, ranking.causes[*ranking.lowerer], false)));
  for (const std::size_t place : ranking.scoring) {
    answer.evidence.push_back(
        fmt::format("Without {} everyone ends level in {}, so it is not counted as a cause.",
                    rule_in_words(ranking.causes[place].parameter), ranking.holdings));
  }
  if (has_no_rules(ranking))
    answer.evidence.emplace_back(
        "A number of your own can be switched off if it has an off value, as in off = 0.");
  return answer;
}

}  // namespace wargauge
