
#include <fmt/format.h>
#include <fmt/ranges.h>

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
std::optional<Span> span_for(const Parameter& parameter, const Value& original) {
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

// With the original on a step, so that it can be regained: by finer steps, or if that would take too many, by
// moving them along.
std::optional<Span> slider_over(std::optional<Span> span, const Value& original) {
  constexpr int kMostSteps = 200;
  const std::optional<double> now = to_number(original);
  if (!span || !now) return span;
  const auto [low, high, step] = *span;
  const double along = tidied((*now - low) / step);
  for (int parts = 1;
       *now >= low && *now <= high && (parts == 1 || (high - low) / step * parts <= kMostSteps); ++parts) {
    const double finer = tidied(step / parts);
    const bool is_round =
        tidied(finer * parts) == step &&
        (std::holds_alternative<double>(original) || step != std::floor(step) || finer == std::floor(finer));
    if (is_round && tidied(along * parts) == std::round(along * parts)) return Span{low, high, finer};
  }
  const auto steps_to = [&](double end) { return std::max(0.0, std::floor(tidied(end / step))); };
  const Span moved{tidied(*now - step * steps_to(*now - low)), tidied(*now + step * steps_to(high - *now)),
                   step};
  return moved.low < moved.high ? std::optional(moved) : std::nullopt;
}

// Such as "The same for the loser" or "If false, nothing happens", which name nothing by themselves.
bool leans_on_others(const std::string& sentence) {
  constexpr std::array kOpenings = {"If ",   "The same",        "Its ",     "Their ",   "It ",
                                    "They ", "One of your own", "How near", "How they", "How much those"};
  return std::ranges::any_of(kOpenings,
                             [&sentence](const char* opening) { return sentence.starts_with(opening); });
}

}  // namespace

std::pair<std::string, std::string> label_of(const Parameter& parameter) {
  constexpr std::size_t kLongest = 64;
  const std::string sentence = first_sentence(parameter.doc);
  // A choice's clauses are its options, of which the first would pass for a fact.
  const std::size_t clause = parameter.kind == ValueKind::choice ? std::string::npos : sentence.find("; ");
  const std::string opening = sentence.substr(0, std::min(clause, sentence.find(": ")));
  if (!opening.empty() && opening.size() <= kLongest && !leans_on_others(opening) &&
      opening.find('`') == std::string::npos) {
    const std::string item = parameter.key.substr(without_item(parameter.key).size());
    const std::string rest(
        trim(std::string_view(parameter.doc).substr(std::min(opening.size() + 1, parameter.doc.size()))));
    return {item.empty() ? opening : fmt::format("{} (number {})", opening, item.substr(1)),
            capitalised(rest)};
  }
  std::vector<std::string> words = split_at(name_in_words(parameter.key), '.');
  if (parameter.key.starts_with(kCustom)) words.erase(words.begin());
  const std::string name =
      words.size() > 1 ? fmt::format("{}: {}", words.front(), fmt::join(words.begin() + 1, words.end(), " "))
                       : words.front();
  return {capitalised(name), parameter.doc};
}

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
    const std::optional<Span> span = span_for(parameter, original);
    controls.push_back(
        {&parameter, key, rules.value(key), original, slider_over(span, original),
         rules.is_active(parameter) ? "" : capitalised("inactive: " + why_inactive(rules, key)), span});
  }
  return controls;
}

AxisRequest values_to_try(const Loaded& loaded, const std::string& key) {
  const Parameter& parameter = find_parameter(*loaded.rules.schema, key);
  if (parameter.kind == ValueKind::flag || parameter.kind == ValueKind::choice) return {key, key};
  const std::optional<Span> span = span_for(parameter, loaded.original.value(key));
  if (!span) throw InputError(key + " has no values worth trying");
  return {key, key, fmt::format("{}..{}:{}", span->low, span->high, span->step)};
}

}  // namespace wargauge::workbench
