#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "report/pages.hpp"
#include "report/parts.hpp"

namespace wargauge {
namespace {

// 2 is 2.0.
bool is_same_value(const Value& one, const Value& other) {
  return one == other || (to_number(one) && to_number(one) == to_number(other));
}

// Where the present value stands among those that were played.
enum class Present { on_the_curve, off_the_axis, not_played };

Present place_present(const Trial& trial, const std::string& key, const Value& now) {
  const auto is_now = [&](const Rules& rules) { return is_same_value(rules.value(key), now); };
  if (std::ranges::none_of(trial.rules(), is_now)) return Present::not_played;
  const bool others_are_numbers = std::ranges::all_of(
      trial.rules(), [&](const Rules& rules) { return is_now(rules) || to_number(rules.value(key)); });
  return !to_number(now) && others_are_numbers && trial.rules().size() > 1 ? Present::off_the_axis
                                                                           : Present::on_the_curve;
}

std::string present_in_words(Present present, const Value& now) {
  const std::string opening = "It is now " + value_in_words(now);
  if (present == Present::on_the_curve) return opening + '.';
  if (present == Present::not_played) return opening + ", which is not among the values that were played.";
  return opening +
         R"(, which has no place among these numbers. The dashed line marked "now" is what it gives.)";
}

}  // namespace

Page curve_page(const Trial& trial, const std::string& key, const Value& now,
                const std::vector<Quantity>& quantities) {
  const Parameter& parameter = *trial.rules().front().schema->find(key);
  const Present present = place_present(trial, key, now);
  Page page{.subtitle = fmt::format("{} campaigns at each value, on the same luck, with 95% intervals. The "
                                    "other rules stay as they are.",
                                    with_commas(trial.campaigns())),
            .verdict = {{key, {parameter.doc, present_in_words(present, now)}}},
            .sections = {{}}};
  for (const Quantity& quantity : quantities) {
    Chart& chart = page.sections.front().charts.emplace_back(curve_of(quantity.measure, key));
    if (parameter.role == ParameterRole::threshold) chart.caption.clear();
    if (to_number(now)) chart.marker = now;
    for (std::size_t i = 0; i < trial.variants().size(); ++i) {
      const Value& value = trial.rules()[i].value(key);
      const Tally& tally = trial.variants()[i].batch.tally();
      const bool has_its_seat = quantity.index < tally.index().place_of(tally.index().players, 0);
      const std::optional<Estimate> found = has_its_seat ? quantity.in(tally) : std::nullopt;
      const bool is_now = is_same_value(value, now);
      if (!found && is_now) chart.caption += " It has no cases at the present value.";
      if (!found) continue;
      const Mark mark = mark_of("", value, *found, quantity.figure(found));
      if (is_now && present == Present::off_the_axis) {
        chart.level = mark;
      } else {
        chart.marks.push_back(mark);
        if (is_now) chart.marker = value;
      }
    }
  }
  return page;
}

}  // namespace wargauge
