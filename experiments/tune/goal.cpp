#include "experiments/tune/goal.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "experiments/values.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

// The least and the most room that the interval leaves.
std::pair<double, double> rooms(const Goal& goal, const Estimate& estimate, double stretch) {
  const auto room_at = [&](double end) {
    return goal.room(stretch == 1 ? end : estimate.value + stretch * (end - estimate.value));
  };
  return std::minmax({room_at(estimate.interval->low), room_at(estimate.interval->high)});
}

double read_target(const Quantity& quantity, std::string_view text) {
  const bool is_rate = quantity.measure.kind == MeasureKind::rate;
  const bool is_percent = text.ends_with('%');
  if (is_percent && !is_rate)
    throw InputError(quantity.measure.key + " is not a rate, so its target takes no %");
  const std::string digits(text.substr(0, text.size() - (is_percent ? 1 : 0)));
  const double number =
      std::get<double>(accept_value({.kind = ValueKind::real, .valid = {-1e9, 1e9}}, "the target", digits));
  if (is_rate && number > 100) throw InputError("a rate cannot be over 100%");
  if (is_rate && !is_percent && number > 1)
    throw InputError(
        fmt::format("a rate runs from 0 to 1, so write {} or {}%", to_digits(number / 100, 6), number));
  return is_percent ? *parse_number(fmt::format("{:.12g}", number / 100)) : number;
}

void check_reach(const Goal& goal) {
  if (goal.quantity.less || goal.quantity.measure.kind == MeasureKind::mean) return;
  if (goal.is_ceiling && goal.target <= 0)
    throw InputError(
        "no number of campaigns can show that something never happens. Ask for it to be rare, as in <=0.001");
  if (!goal.is_ceiling && goal.quantity.measure.kind == MeasureKind::rate && goal.target >= 1)
    throw InputError(
        "no number of campaigns can show that something always happens. Ask for nearly that, as in >=0.999");
}

Goal read_goal(const std::vector<Quantity>& quantities, std::string text, Audience audience) {
  for (const auto& [typed, plain] :
       {std::pair("≤", "<="), {"≥", ">="}, {"=<", "<="}, {"=>", ">="}, {" points", "%"}})
    boost::algorithm::replace_all(text, typed, plain);
  const std::size_t sign = text.find_first_of("<>");
  if (sign == std::string::npos)
    throw InputError("a goal needs <= or >=, " +
                     worded_for(audience,
                                "and quotes to keep them from the shell, as in --goal 'spiral_rate<=0.13'",
                                "as in spiral_rate<=0.13"));
  if (text.find_last_of("<>") != sign) throw InputError("a goal has one limit. For a range, give two goals");
  Goal goal{find_quantity(quantities, text.substr(0, sign)), text[sign] == '<',
            text.substr(sign + 1, 1) != "="};
  goal.target =
      read_target(goal.quantity, trim(std::string_view(text).substr(sign + (goal.is_strict ? 1 : 2))));
  check_reach(goal);
  return goal;
}

void check_against(const std::vector<Goal>& others, const Goal& goal) {
  for (const Goal& other : others) {
    if (other.quantity.measure.key == goal.quantity.measure.key && other.is_ceiling != goal.is_ceiling &&
        goal.room(other.target) <= 0)
      throw InputError(fmt::format("no interval can meet both this and {}", other.text()));
  }
}

}  // namespace

bool Goal::is_met(const std::optional<Estimate>& estimate, double stretch) const {
  if (!estimate || !estimate->interval) return false;
  const double least = rooms(*this, *estimate, stretch).first;
  return is_strict ? least > 0 : least >= 0;
}

bool Goal::is_missed(const std::optional<Estimate>& estimate, double stretch) const {
  if (!estimate || !estimate->interval) return false;
  const double most = rooms(*this, *estimate, stretch).second;
  return is_strict ? most <= 0 : most < 0;
}

std::string Goal::text() const {
  return fmt::format("{}{}{}{}", quantity.measure.key, is_ceiling ? '<' : '>', is_strict ? "" : "=", target);
}

std::string Goal::in_words() const {
  const char* strict = is_ceiling ? "under" : "over";
  const char* loose = is_ceiling ? "at most" : "at least";
  return fmt::format("{} {}", is_strict ? strict : loose, quantity.amount(target));
}

std::vector<Goal> read_goals(const std::vector<Quantity>& quantities, const std::vector<std::string>& texts,
                             Audience audience) {
  std::vector<Goal> goals;
  Mistakes mistakes;
  for (const std::string& text : texts) {
    mistakes.attempt(worded_for(audience, "--goal ", "The goal ") + text, [&] {
      const Goal goal = read_goal(quantities, text, audience);
      check_against(goals, goal);
      goals.push_back(goal);
    });
  }
  mistakes.throw_if_any();
  return goals;
}

}  // namespace wargauge
