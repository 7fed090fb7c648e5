// Plays two variants with no command line, and prints summary.csv with two more rows, made from the tallies.
#include <exception>
#include <iostream>

#include "analysis/difference.hpp"
#include "analysis/result_files.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/trial.hpp"
#include "experiments/values.hpp"

namespace {

using namespace wargauge;

std::string play() {
  const Registry registry = built_in_registry();
  std::vector<Rules> variants = with_control(load_rules(registry, "hott", {"players=4"}));
  variants.push_back(load_rules(registry, "hott/gentle", {"players=4"}));
  Trial trial(registry, variants, {.seed = 3, .threads = 2});
  std::uint64_t reported = 0;
  trial.play({.campaigns = 20'000},
             [&reported](std::uint64_t done, std::uint64_t /*expected*/) { reported = done; });

  const Batch& usual = trial.variants().front().batch;
  const Batch& gentle = trial.variants().back().batch;
  const int index = find_measure(usual.shape().measures, "repeat_loss_rate");
  CsvWriter csv(with_estimate_columns({"variant"}), CsvStyle::comma);
  csv.drain();
  write_measure(csv.text("difference"), usual.shape().measures[index],
                difference({{1, gentle.tally().measure(index)}, {-1, usual.tally().measure(index)}}),
                reported);
  write_measure(csv.text("alone"), usual.shape().measures[index],
                estimate(usual.tally().measure(index), MeasureKind::rate), trial.campaigns());
  return summary_csv(trial.variants(), CsvStyle::comma) + csv.drain();
}

}  // namespace

int main() try { std::cout << play(); } catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
