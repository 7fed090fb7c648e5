#include "experiments/sweep/validation.hpp"

#include <fmt/format.h>

#include <set>

#include "experiments/inactive.hpp"
#include "experiments/load_rules.hpp"

namespace wargauge {
namespace {

InputError sobol_refusal(const Study& study, std::uint64_t point, const std::string& reason) {
  return InputError(
      fmt::format("a sobol design needs every combination, but {} cannot be played: {}. Narrow the spans, or "
                  "use the design lhs, which skips such points",
                  describe_point(study, point), reason));
}

// For each number, the points with its lowest and highest level; for anything else, one with each level.
std::set<std::uint64_t> outermost_points(const Study& study) {
  std::vector<std::map<std::uint64_t, std::uint64_t>> point_by_level(study.axes.size());
  for (std::uint64_t point = 0; point < study.layout.points(); ++point) {
    const std::vector<std::uint64_t> levels = study.layout.at(point);
    for (std::size_t i = 0; i < levels.size(); ++i) {
      auto& kept = point_by_level[i];
      kept.try_emplace(levels[i], point);
      if (kept.size() > 2 && study.axes[i].kind() != ValueKind::choice && to_number(study.axes[i].at(0)))
        kept.erase(std::next(kept.begin()));
    }
  }
  std::set<std::uint64_t> points;
  for (const auto& kept : point_by_level) {
    for (const auto& [level, point] : kept) points.insert(point);
  }
  return points;
}

}  // namespace

Validation validate(const PointPlayer& player) {
  const Study& study = player.study();
  Validation validation;
  Rules rules = study.rules;
  study.move_to(0, rules);
  std::map<std::string, const Parameter*> never_active;
  for (const auto& setting : rules.settings) never_active[setting.first] = rules.schema->find(setting.first);

  for (std::uint64_t point = 0; point < study.layout.points(); ++point) {
    study.move_to(point, rules);
    if (const std::optional<std::string> conflict = player.conflict_in(rules)) {
      if (study.design == Design::sobol) throw sobol_refusal(study, point, *conflict);
      validation.skips.add({point, study.values_at(point), {}, *conflict});
    } else {
      std::erase_if(never_active, [&rules](const auto& setting) { return rules.is_active(*setting.second); });
    }
  }
  if (validation.skips.count == study.layout.points()) {
    throw InputError(fmt::format("no point can be played. In {}, {}", describe_point(study, 0),
                                 validation.skips.first.front().skipped));
  }
  for (const std::uint64_t point :
       study.design == Design::sobol ? outermost_points(study) : std::set<std::uint64_t>()) {
    try {
      player.prepare(point);
    } catch (const InputError& error) {
      throw sobol_refusal(study, point, error.what());
    }
  }
  validation.notes = unused_numbers(rules);
  for (const auto& setting : never_active) {
    if (!rules.is_active(*setting.second)) validation.notes.push_back(inactive_note(rules, setting.first));
  }
  return validation;
}

}  // namespace wargauge
