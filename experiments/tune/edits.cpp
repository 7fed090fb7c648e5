#include "experiments/tune/edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/text.hpp"
#include "io/toml.hpp"

namespace wargauge {
namespace {

constexpr std::uint64_t kMostValues = 1000;

// No limit is one step beyond the highest.
double position(const Value& value) { return to_number(value).value_or(HUGE_VAL); }

Edits::Knob make_knob(const Rules& rules, const Axis& axis) {
  if (axis.levels() > kMostValues)
    throw InputError(fmt::format("{} values are over the limit of {}. Take larger steps",
                                 with_commas(axis.levels()), with_commas(kMostValues)));
  const Value& present = rules.value(axis.key());
  Edits::Knob knob{axis.key()};
  for (std::uint64_t level = 0; level < axis.levels(); ++level) {
    const bool is_present =
        axis.at(level) == present || (to_number(present) && to_number(axis.at(level)) == to_number(present));
    if (!is_present) knob.options.push_back({axis.at(level), 1, static_cast<int>(level)});
  }
  if (knob.options.empty())
    throw InputError(fmt::format("it is {} already. Give other values to try", to_toml(present)));
  if (!rules.schema->find(axis.key())->is_number()) return knob;
  for (Edits::Knob::Option& option : knob.options)
    option.direction = position(option.value) < position(present) ? -1 : 1;
  for (Edits::Knob::Option& option : knob.options) {
    option.steps =
        static_cast<int>(std::ranges::count_if(knob.options, [&option](const Edits::Knob::Option& other) {
          return other.direction == option.direction &&
                 option.direction * position(other.value) <= option.direction * position(option.value);
        }));
  }
  return knob;
}

}  // namespace

std::vector<Axis> axes_to_tune(const Rules& rules, std::vector<AxisRequest> requests,
                               const std::vector<std::string>& overrides) {
  Mistakes mistakes;
  std::erase_if(requests, [&](const AxisRequest& request) {
    const Parameter* parameter = rules.schema->find(request.key);
    if (parameter == nullptr || parameter->role != ParameterRole::threshold) return false;
    mistakes.add(request.place,
                 "this only says how play is measured, so changing it would move the goalposts. Choose its "
                 "value " +
                     worded_for(rules.audience, "with --set", "among the controls"));
    return true;
  });
  std::vector<Axis> axes = make_axes(*rules.schema, requests, overrides, false, mistakes);
  mistakes.throw_if_any();
  return axes;
}

Edits::Edits(Rules rules, const std::vector<Axis>& axes) : rules_(std::move(rules)) {
  Mistakes mistakes;
  for (const Axis& axis : axes)
    mistakes.attempt(worded_for(rules_.audience, "--vary ", "") + axis.key(),
                     [&] { knobs_.push_back(make_knob(rules_, axis)); });
  mistakes.throw_if_any();
}

double Edits::count(int changes) const {
  std::vector<double> ways(changes + 1);
  ways[0] = 1;
  for (const Knob& knob : knobs_) {
    for (int made = changes; made > 0; --made)
      ways[made] += ways[made - 1] * static_cast<double>(knob.options.size());
  }
  return ways[changes];
}

double Edits::count_all() const {
  double all = 1;
  for (const Knob& knob : knobs_) all *= static_cast<double>(knob.options.size() + 1);
  return all;
}

std::vector<Edit> Edits::list(int changes) const {
  std::vector<Edit> found;
  Edit edit;
  extend(edit, 0, changes, found);
  std::ranges::stable_sort(found, {}, &Edit::steps);
  return found;
}

void Edits::extend(Edit& edit, int first_knob, int changes, std::vector<Edit>& found) const {
  if (changes == 0) return found.push_back(edit);
  for (int knob = first_knob; knob + changes <= std::ssize(knobs_); ++knob) {
    for (Move move{knob, 0}; move.option < std::ssize(knobs_[knob].options); ++move.option) {
      edit.moves.push_back(move);
      edit.steps += option(move).steps;
      extend(edit, knob + 1, changes - 1, found);
      edit.steps -= option(move).steps;
      edit.moves.pop_back();
    }
  }
}

Rules Edits::apply(const Edit& edit) const {
  Rules rules = rules_;
  for (const Move move : edit.moves)
    rules.settings[key_of(move)] = {value_of(move), worded_for(rules.audience, "--vary", "the edit")};
  return rules;
}

bool Edits::includes(const Edit& edit, const Edit& other) const {
  return std::ranges::all_of(other.moves, [&](Move theirs) {
    const auto ours = std::ranges::find(edit.moves, theirs.knob, &Move::knob);
    return ours != edit.moves.end() && option(*ours).direction == option(theirs).direction &&
           option(*ours).steps >= option(theirs).steps;
  });
}

std::string edit_in_words(const Edits& edits, const Edit& edit) {
  std::vector<std::string> moves;
  moves.reserve(edit.moves.size());
  for (const Move move : edit.moves) {
    const std::string& key = edits.key_of(move);
    moves.push_back(fmt::format("{} from {} to {}", key, to_toml(edits.rules().value(key)),
                                to_toml(edits.value_of(move))));
  }
  return listed(moves);
}

}  // namespace wargauge
