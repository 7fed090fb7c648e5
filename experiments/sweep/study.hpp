// What to sweep: from options, or from a rule file with [sweep] and [vary] tables.
#pragma once

#include "experiments/axis.hpp"
#include "experiments/carried_files.hpp"
#include "experiments/rule_files.hpp"
#include "experiments/sweep/layout.hpp"
#include "experiments/trial.hpp"

namespace wargauge {

constexpr std::uint64_t kUsualSamples = 256;

// Each that is given overrides the study's own.
struct StudyOptions {
  std::vector<std::string> overrides;  // "KEY=VALUE"
  std::vector<AxisRequest> axes;
  std::optional<Design> design;
  std::optional<std::uint64_t> samples;
  std::optional<Effort> effort;
  std::optional<std::uint64_t> seed;
  std::vector<std::string> shown;
};

struct Study {
  // As results show them: each of its axis's kind.
  std::vector<Value> values_at(std::uint64_t point) const;

  // Gives `other`, a copy of `rules`, the point's values.
  void move_to(std::uint64_t point, Rules& other) const;

  Rules rules;  // which may have conflicts until they are moved to a point
  std::vector<Axis> axes;
  Design design;
  std::uint64_t samples;  // as Layout takes them
  Layout layout;
  Effort effort;
  std::uint64_t seed;
  std::vector<std::string> shown;  // measures for the terminal; if none, the usual ones
};

// `source` is a built-in name or a path. Throws InputError with every mistake.
Study load_study(const Registry& registry, const std::string& source, const StudyOptions& options);

// Its two halves: what the files' [sweep] and [vary] say; and the study of rules that are loaded, which
// throws any `mistakes` so far along with its own.
StudyOptions study_options_in(const std::vector<RuleFile>& files, Mistakes& mistakes);
Study make_study(const Registry& registry, Rules rules, const StudyOptions& all, Mistakes mistakes);

// A complete file that loads as the same study.
std::string write_study(const Study& study, Carry carry = Carry::as_before);

// Its [sweep] and [vary], with as much as the options say.
std::string write_study_tables(const StudyOptions& options, const Rules& rules, const std::vector<Axis>& axes,
                               FileCarrier& carrier);

// Throws InputError, naming `key`.
Design accept_design(std::string_view key, const Value& given);

// "point 7 (years=2, players=4)".
std::string describe_point(const std::vector<Factor>& factors, const Point& point);
std::string describe_point(const Study& study, std::uint64_t point);

std::vector<Factor> factors_of(const Study& study);

}  // namespace wargauge
