#pragma once

#include "analysis/comparison.hpp"
#include "experiments/axis.hpp"
#include "experiments/trial.hpp"
#include "io/output_folder.hpp"

namespace wargauge {

constexpr std::uint64_t kMostAssumptions = 1000;  // sets of them, in one comparison

// As `load_rules`, for each source. Names that would be the same are told apart.
std::vector<Rules> load_variants(const Registry& registry, const std::vector<std::string>& sources,
                                 const std::vector<std::string>& overrides);

// A second "club" becomes "club (2)".
void number_namesakes(std::vector<Rules>& variants);

std::vector<OutputFile> comparison_files(std::span<const Comparison> comparisons,
                                         const std::vector<std::string>& across, CsvStyle style);

// The keys whose values differ, among those that both have; and those of the other's own parts that the one
// lacks.
std::vector<std::string> differing_keys(const Rules& one, const Rules& other);

// The one's own parts that the other does without, such as "rules.help", or the lines that it leaves out of
// them.
std::vector<std::string> parts_left_out(const Rules& one, const Rules& other);

bool same_rules(const Rules& one, const Rules& other);

// The first variant's, with the [custom] numbers of them all.
Schema schema_to_vary(const std::vector<Rules>& variants);

// Variants against the first, on shared luck: as written, and then under every combination of the values
// `across`, with each of those keys also left as written.
class Comparer {
 public:
  struct Options {
    std::uint64_t seed = 1;
    int threads = 1;       // unless an Execution is given
    bool controls = true;  // to judge harshness and elimination by
    Matters matters;
  };

  // Throws InputError for whatever cannot be played. The registry must outlive it.
  Comparer(const Registry& registry, std::vector<Rules> variants, std::vector<Axis> across, Options options,
           Execution execution);
  Comparer(const Registry& registry, std::vector<Rules> variants, std::vector<Axis> across,
           const Options& options)
      : Comparer(registry, std::move(variants), std::move(across), options, options.threads) {}

  // Judged, with the rules as written first.
  std::vector<Comparison> play(const Effort& effort, const Trial::Progress& progress = {}) const;

  // For each key, set or in `across`, that never has a part in play; and each that hides a difference between
  // the variants.
  std::vector<std::string> notes() const;

  const Options& options() const { return options_; }  // with seats named by number

 private:
  struct Scenario {
    std::vector<std::string> departures;
    std::vector<Rules> variants;
    std::vector<bool> has_control = {};  // by variant
  };

  void add_scenarios(const Axis& axis);
  void check(const Registry& registry);
  Comparison play(const Scenario& scenario, const Effort& effort, const Trial::Progress& progress) const;

  Preparer prepare_;
  std::vector<Axis> across_;
  Options options_;
  Execution execution_;
  std::vector<Scenario> scenarios_;
};

}  // namespace wargauge

#if __has_include("released/compare.hpp")  // see compat/README.md
#include "released/compare.hpp"
#endif
