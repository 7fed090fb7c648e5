
#include <fmt/format.h>

#include <cmath>

#include "experiments/inactive.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"
#include "workbench/job.hpp"

namespace wargauge::workbench {
namespace {

// The values worth trying, stretched to reach the original. A designer's own number may go from 0 to twice
// that.
std::optional<Span> slider_for(const Parameter& parameter, const Value& original) {
  const double now = to_number(original).value_or(parameter.useful ? parameter.useful->high : 0);
  Span span;
  if (parameter.useful) {
    span = *parameter.useful;
  } else if (parameter.is_number() && (parameter.key.starts_with(kCustom) || parameter.in_script)) {
    span = span_about(now, parameter.kind == ValueKind::whole);
  } else {
    return std::nullopt;
  }
  const double below = std::ceil(tidied(std::max(0.0, span.low - now) / span.step));
  const double steps = std::ceil(tidied((std::max(span.high, now) - span.low) / span.step));
  const auto at = [&span](double step) { return tidied(span.low + step * span.step); };
  const double first = std::max(-below, std::ceil(tidied((parameter.valid.low - span.low) / span.step)));
  const double last = std::min(steps, std::floor(tidied((parameter.valid.high - span.low) / span.step)));
  return first < last ? std::optional(Span{at(first), at(last), span.step}) : std::nullopt;
}

}  // namespace

std::vector<Control> controls_of(const Loaded& loaded) {
  const Rules& rules = loaded.rules;
  std::vector<Control> controls;
  for (const std::string& key : rules.keys()) {
    const Parameter& parameter = *rules.schema->find(key);
    // A page can name no file, nor give code to rules that have it in a file.
    const Value original = loaded.original.value(key);
    if ((parameter.kind == ValueKind::path || parameter.is_fixed) && original == Value("")) continue;
    if (parameter.role == ParameterRole::remark ||
        (parameter.leeway == Leeway::formulas && original == Value("")))
      continue;
    controls.push_back(
        {&parameter, key, rules.value(key), original, slider_for(parameter, original),
         rules.is_active(parameter) ? "" : capitalised("inactive: " + why_inactive(rules, key))});
  }
  return controls;
}

AxisRequest values_to_try(const Loaded& loaded, const std::string& key) {
  const Parameter& parameter = find_parameter(*loaded.rules.schema, key);
  if (parameter.kind == ValueKind::flag || parameter.kind == ValueKind::choice) return {key, key};
  const std::optional<Span> span = slider_for(parameter, loaded.original.value(key));
  if (!span) throw InputError(key + " has no values worth trying");
  return {key, key, fmt::format("{}..{}:{}", span->low, span->high, span->step)};
}

}  // namespace wargauge::workbench
