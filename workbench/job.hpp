// One request, and the functions that answer it. Each may throw InputError or Stopped.
#pragma once

#include "experiments/axis.hpp"
#include "io/text.hpp"
#include "sim/crew.hpp"
#include "workbench/workbench.hpp"

namespace wargauge::workbench {

struct Job {
  const Registry& registry;  // it reads each file once
  const RuleCatalogue& catalogue;
  const Options& options;
  Execution execution;
  const Request& request;
  const Send& send;

  Loaded load(const Variant& variant) const {
    Loaded loaded = catalogue.load(registry, variant);
    loaded.check_to_play();
    return loaded;
  }

  std::unique_ptr<const Campaign> prepare(const Rules& rules) const {
    execution.check();
    return registry.make_preparer(execution.sampling(options.seed))(rules);
  }

  CsvStyle csv_style() const { return request.decimal_commas ? CsvStyle::semicolon : options.csv_style; }

  // If not, what is sent is dropped, and need not be made.
  bool is_heard() const { return wargauge::is_heard(execution); }

  // The execution, with its progress sent in steps.
  Execution telling_progress() const;
};

// On one line. It may be empty.
inline std::string label_in(const Variant& variant) {
  return std::string(trim(replace_control_characters(variant.label, ' ')));
}

// They point into the rules' schema.
std::vector<Control> controls_of(const Loaded& loaded);

// The values of a key's slider or list. Throws InputError for a key that has neither.
AxisRequest values_to_try(const Loaded& loaded, const std::string& key);

UsualSweep usual_sweep(const Job& job, const Loaded& loaded);

// One file that can be used anywhere. With `keeps_notes` it is the designer's own text, where that will do.
OutputFile whole_rule_file(const Job& job, const Loaded& loaded, bool keeps_notes);

// Play is shown at so many stops, so that the first answer comes at once.
constexpr std::size_t kMostStops = 5;

void answer_play(const Job& job);
void answer_download(const Job& job);
void answer_source(const Job& job);
void answer_glossary(const Job& job);
void answer_curve(const Job& job);
void answer_replay(const Job& job);
void answer_explain(const Job& job);
void answer_tune(const Job& job);
void answer_exploit(const Job& job);
void answer_forecast(const Job& job);
void answer_compare(const Job& job);
void answer_plan(const Job& job);
void answer_sweep(const Job& job);
void answer_digest(const Job& job);

}  // namespace wargauge::workbench
