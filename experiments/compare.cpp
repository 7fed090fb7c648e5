#include "experiments/compare.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "experiments/inactive.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/position.hpp"
#include "experiments/values.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/kit/named_file.hpp"

namespace wargauge {
namespace {

// A [custom] number, or a recipe's own rule, belongs to the variants that declare it, and the others go on
// without it.
bool is_foreign(const Rules& rules, const std::string& key) {
  return (key.starts_with(kCustom) || rules.schema->may_declare(key)) &&
         rules.schema->find(rules.schema->usual_key(key)) == nullptr;
}

// In the workbench, two versions of a file have one name.
bool is_same_setting(const Rules& one, const Rules& other, const std::string& key) {
  if (one.value(key) != other.value(key)) return false;
  const Parameter& parameter = *one.schema->find(key);
  if (parameter.kind != ValueKind::path || !one.is_active(parameter)) return true;
  const std::shared_ptr<const InputFile> file = named_file(one, key);
  return file == nullptr || file->checksum == named_file(other, key)->checksum;
}

std::vector<Rules> load_each(const Registry& registry, const std::vector<std::string>& sources,
                             const std::function<std::vector<std::string>(std::size_t)>& overrides_for) {
  std::vector<Rules> variants;
  std::vector<std::string> texts;
  std::vector<Mistake> mistakes;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    try {
      variants.push_back(load_rules(registry, sources[i], overrides_for(i)));
    } catch (const InputError& error) {  // a mistake in --set is the same for them all
      if (std::ranges::count(texts, std::string(error.what())) > 0) continue;
      texts.emplace_back(error.what());
      std::ranges::copy(error.mistakes(), std::back_inserter(mistakes));
    }
  }
  if (!texts.empty()) throw InputError(mistakes, fmt::to_string(fmt::join(texts, "\n")));
  return variants;
}

std::vector<Rules> load_with_own_numbers(const Registry& registry, const std::vector<std::string>& sources,
                                         const std::vector<std::string>& overrides) {
  const auto without = [&overrides](const auto& is_left_out) {
    std::vector<std::string> kept = overrides;
    std::erase_if(kept, [&](const std::string& assignment) { return is_left_out(key_of(assignment)); });
    return kept;
  };
  const std::vector<Rules> plain = load_each(registry, sources, [&](std::size_t) {
    return without([&registry](const std::string& key) {
      return std::ranges::any_of(registry.systems,
                                 [&key](const auto& system) { return system->schema()->may_declare(key); });
    });
  });
  return load_each(registry, sources, [&](std::size_t i) {
    return without([&](const std::string& key) {
      return is_foreign(plain[i], key) &&
             !std::ranges::all_of(plain, [&key](const Rules& rules) { return is_foreign(rules, key); });
    });
  });
}

double widest_rate_difference(std::span<const NamedBatch> variants) {
  double widest = 0;
  for (const NamedBatch& variant : variants.subspan(1)) {
    for (const Change& change : find_changes(variants.front().batch, variant.batch, false)) {
      if (change.measure.kind == MeasureKind::rate && change.p_value && change.family == 0)
        widest = std::max(widest, change.difference->half_width());
    }
  }
  return widest;
}

}  // namespace

std::vector<Rules> load_variants(const Registry& registry, const std::vector<std::string>& sources,
                                 const std::vector<std::string>& overrides) {
  std::vector<Rules> variants = load_with_own_numbers(registry, sources, overrides);
  std::vector<std::string> names(variants.size());
  std::ranges::transform(variants, names.begin(), &Rules::name);
  for (std::size_t i = 0; i < variants.size(); ++i) {
    if (std::ranges::count(names, names[i]) > 1) variants[i].name = sources[i];
  }
  number_namesakes(variants);
  share_position(registry, variants);
  return variants;
}

void number_namesakes(std::vector<Rules>& variants) {
  std::set<std::string> taken;
  for (Rules& variant : variants) {
    const std::string name = variant.name;
    for (int copy = 2; !taken.insert(variant.name).second; ++copy)
      variant.name = fmt::format("{} ({})", name, copy);
  }
}

std::vector<OutputFile> comparison_files(std::span<const Comparison> comparisons,
                                         const std::vector<std::string>& across, CsvStyle style) {
  return {{"compare.csv", compare_csv(comparisons, across, style)},
          {"summary.csv", summary_csv(comparisons, across, style)},
          {"verdict.csv", verdict_csv(comparisons, across, style)}};
}

std::vector<std::string> differing_keys(const Rules& one, const Rules& other) {
  std::vector<std::string> keys = other.keys();
  std::erase_if(keys, [&](const std::string& key) {
    if (is_foreign(one, key)) return !other.settings.contains(key);
    return one.schema->find(key) == nullptr || is_same_setting(one, other, key);
  });
  return keys;
}

std::vector<std::string> parts_left_out(const Rules& one, const Rules& other) {
  std::vector<std::string> parts;
  const std::vector<std::string> kept = other.keys();
  for (const auto& [key, setting] : one.settings) {
    if (other.schema->own_sections.empty() || !is_foreign(other, key)) continue;
    const std::string part = key.substr(0, key.find('.', key.find('.') + 1));
    const bool has_part =
        std::ranges::any_of(kept, [&part](const std::string& own) { return own.starts_with(part + '.'); });
    if (has_part || std::ranges::count(parts, part) == 0) parts.push_back(has_part ? key : part);
  }
  return parts;
}

bool same_rules(const Rules& one, const Rules& other) {
  return one.system == other.system && one.keys() == other.keys() && differing_keys(one, other).empty();
}

Schema schema_to_vary(const std::vector<Rules>& variants) {
  Schema schema = *variants.front().schema;
  for (const Rules& rules : variants) {
    for (const Parameter& parameter : rules.schema->parameters) {
      if (rules.schema->may_declare(parameter.key) && schema.find(parameter.key) == nullptr)
        schema.parameters.push_back(parameter);
    }
  }
  return schema;
}

Comparer::Comparer(const Registry& registry, std::vector<Rules> variants, std::vector<Axis> across,
                   Options options, Execution execution)
    : prepare_(registry.make_preparer(execution.sampling(options.seed))),
      across_(std::move(across)),
      options_(std::move(options)),
      execution_(std::move(execution)),
      scenarios_{{{}, std::move(variants)}} {
  for (const Axis& axis : across_) add_scenarios(axis);
  check(registry);
}

void Comparer::add_scenarios(const Axis& axis) {
  const std::size_t so_far = scenarios_.size();
  for (std::uint64_t level = 0; level < axis.levels(); ++level) {
    const auto has_already = [&](const Rules& rules) {
      if (is_foreign(rules, axis.key())) return true;
      // The variants may be of different systems.
      try {
        return accept_value(find_parameter(*rules.schema, axis.key()), axis.key(), axis.at(level)) ==
               rules.value(axis.key());
      } catch (const InputError& error) {
        throw InputError(fmt::format("--across, for {}: {}", rules.name, error.what()));
      }
    };
    if (std::ranges::count_if(scenarios_.front().variants, has_already) ==
        std::ssize(scenarios_.front().variants))
      continue;
    if (scenarios_.size() + so_far > kMostAssumptions) {
      throw InputError(
          fmt::format("--across makes more than the limit of {} sets of assumptions. For so many, use sweep",
                      with_commas(kMostAssumptions)));
    }
    for (std::size_t i = 0; i < so_far; ++i) {
      Scenario scenario = scenarios_[i];
      scenario.departures.push_back(fmt::format("{} = {}", axis.key(), to_text(axis.at(level))));
      for (Rules& rules : scenario.variants) {
        if (!is_foreign(rules, axis.key()))
          rules.settings[axis.key()] = {
              accept_value(*rules.schema->find(axis.key()), axis.key(), axis.at(level)), "--across"};
      }
      scenarios_.push_back(std::move(scenario));
    }
  }
}

void Comparer::check(const Registry& registry) {
  Mistakes mistakes;
  std::vector<Measure> measures;
  for (Scenario& scenario : scenarios_) {
    for (const Rules& rules : scenario.variants) {
      mistakes.attempt(scenario.departures.empty()
                           ? rules.name
                           : fmt::format("{} with {}", rules.name, listed(scenario.departures)),
                       [&] {
                         check_conflicts(registry, rules);
                         const std::unique_ptr<const Campaign> campaign = prepare_(rules);
                         if (measures.empty()) measures = measures_of(all_quantities(campaign->shape()));
                         scenario.has_control.push_back(options_.controls &&
                                                        why_no_control(rules, campaign->shape()).empty());
                       });
    }
    if (scenario.departures.empty()) mistakes.throw_if_any();  // the others would only repeat them
  }
  for (const auto& own : std::exchange(options_.matters.by_measure, {})) {
    mistakes.attempt("--matters", [&] {
      const Measure& measure = measures[find_measure(measures, own.first)];
      if (measure.kind == MeasureKind::rate && own.second >= 1)
        throw InputError(own.first + " runs from 0 to 1, so write 2 points as 0.02");
      options_.matters.by_measure[measure.key] = own.second;
    });
  }
  mistakes.throw_if_any();
}

std::vector<std::string> Comparer::notes() const {
  std::vector<std::string> notes;
  const std::vector<Rules>& as_written = scenarios_.front().variants;
  for (const Axis& axis : across_) {
    if (std::ranges::any_of(as_written,
                            [&axis](const Rules& rules) { return is_foreign(rules, axis.key()); }) ||
        axis.key().starts_with(kCustom))
      continue;
    const Parameter& parameter = *as_written.front().schema->find(axis.key());
    const auto plays_it = [&parameter](const Scenario& scenario) {
      return std::ranges::any_of(scenario.variants,
                                 [&parameter](const Rules& rules) { return rules.is_active(parameter); });
    };
    if (std::ranges::none_of(scenarios_, plays_it))
      notes.push_back(inactive_note(as_written.front(), axis.key()));
    if (std::ranges::any_of(as_written, [&](const Rules& rules) {
          return rules.value(axis.key()) != as_written.front().value(axis.key());
        })) {
      notes.push_back(
          fmt::format("the variants differ in {}, but --across gives them all the same value", axis.key()));
    }
  }
  for (std::size_t i = 0; i < as_written.size(); ++i) {
    for (const std::string& note : inactive_settings(as_written[i])) {
      const auto holds = [&](const Scenario& scenario) {
        return std::ranges::count(inactive_settings(scenario.variants[i]), note) > 0;
      };
      if (std::ranges::all_of(scenarios_, holds))
        notes.push_back(fmt::format("in {}, {}", as_written[i].name, note));
    }
  }
  return notes;
}

std::vector<Comparison> Comparer::play(const Effort& effort, const Trial::Progress& progress) const {
  const Execution execution = execution_.telling(progress);
  std::vector<Comparison> comparisons;
  comparisons.reserve(scenarios_.size());
  for (const Scenario& scenario : scenarios_) {
    comparisons.push_back(play(scenario, effort, [&](std::uint64_t done, std::uint64_t expected) {
      execution.report(comparisons.size() * expected + done, scenarios_.size() * expected);
    }));
  }
  judge(comparisons, options_.matters);
  return comparisons;
}

Comparison Comparer::play(const Scenario& scenario, const Effort& effort,
                          const Trial::Progress& progress) const {
  const std::size_t count = scenario.variants.size();
  std::vector<Rules> played = scenario.variants;
  std::vector<std::optional<std::size_t>> controls(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (!scenario.has_control[i]) continue;
    controls[i] = played.size();
    played.push_back(*control_of(scenario.variants[i]));
  }
  for (std::size_t i = 0; i < played.size(); ++i) played[i].name = std::to_string(i);
  Trial trial(prepare_, played, options_.seed, execution_, Depth::verdict);
  const std::span<const NamedBatch> batches = trial.variants();
  trial.play(effort, progress, [&] { return widest_rate_difference(batches.first(count)); });

  Comparison comparison{scenario.departures};
  std::vector<PlayedVariant> results;
  for (std::size_t i = 0; i < count; ++i) {
    const Rules& rules = scenario.variants[i];
    const Batch& batch = batches[i].batch;
    ComparedVariant variant =
        summarise_variant(rules.name, results.emplace_back(trial.played(i, controls[i])));
    for (const Axis& axis : across_) {
      const auto owner = std::ranges::find_if(
          scenario.variants, [&axis](const Rules& one) { return !is_foreign(one, axis.key()); });
      variant.assumed.push_back((is_foreign(rules, axis.key()) ? *owner : rules).value(axis.key()));
    }
    if (i > 0)
      variant.changes = find_changes(batches.front().batch, batch,
                                     same_rules(scenario.variants.front(), rules), options_.matters);
    comparison.variants.push_back(std::move(variant));
  }
  order_variants(comparison, results, options_.matters);
  return comparison;
}

}  // namespace wargauge
