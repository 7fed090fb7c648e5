// Recipes that a test writes out in full.
#pragma once

#include "experiments/load_rules.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

// The text follows the line that names the system.
inline Rules load_recipe(const std::string& text, const Strings& settings = {}) {
  const Scratch scratch;
  return load_rules(registry(), scratch.write("mine.toml", "system = \"recipe\"\n" + text), settings);
}

class PlayedRecipe {
 public:
  explicit PlayedRecipe(const std::string& text, std::uint64_t campaigns = 20'000,
                        const Strings& settings = {})
      : campaign_(prepare(load_recipe(text, settings))), tally_(play(*campaign_, campaigns)) {}

  std::optional<Estimate> operator()(const std::string& key) const {
    const int index = measure_index(campaign_->shape(), key);
    return estimate(tally_.measure(index), campaign_->shape().measures[index].kind);
  }
  double operator[](const std::string& key) const { return (*this)(key).value().value; }

  // Seats count from 1.
  std::optional<Estimate> win_rate(int seat) const {
    return estimate(tally_.of_seat(seat - 1, seat::win_rate), MeasureKind::rate);
  }
  const Tally& tally() const { return tally_; }

 private:
  std::unique_ptr<const Campaign> campaign_;
  Tally tally_;
};

}  // namespace wargauge::test
