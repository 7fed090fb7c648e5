#include "tests/support/support.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "experiments/load_rules.hpp"
#include "io/input_error.hpp"
#include "io/input_file.hpp"
#include "sim/threads.hpp"

namespace wargauge::test {
namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string pattern = (fs::temp_directory_path() / "wargauge-XXXXXX").string();
  REQUIRE(mkdtemp(pattern.data()) != nullptr);
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& text) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << text;
  return path(name);
}

std::string Scratch::read(const std::string& name) const { return read_input(folder_ / name, 100); }

Strings Scratch::list(const std::string& name) const {
  Strings names;
  for (const auto& entry : fs::directory_iterator(folder_ / name)) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

std::string read_source(const std::string& path) { return read_input(fs::path(WARGAUGE_SOURCE) / path, 1); }

Strings split(const std::string& text, char separator) {
  Strings parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  FAIL("the input was accepted");
  return "";
}

void check_says(const std::string& text, const Strings& parts) {
  for (const std::string& part : parts) {
    INFO("looking for \"" << part << "\" in:\n" << text);
    CHECK(text.find(part) != std::string::npos);
  }
}

void check_near(const std::optional<Estimate>& found, double exact, double errors) {
  REQUIRE(found);
  CHECK_THAT(found->value, WithinAbs(exact, errors * found->interval->std_error + 1e-12));
}

void on_every_instruction_set(const std::function<void()>& action) {
  for (const char* cap : {"portable", "avx2", "avx512"}) {
    REQUIRE(cap_instruction_set(cap));
    INFO("with " << instruction_set());
    action();
  }
}

const Registry& registry() {
  static const Registry built_in = built_in_registry();
  return built_in;
}

Rules hott_rules(const std::string& settings) { return load_rules(registry(), "hott", split(settings, ' ')); }

std::unique_ptr<const Campaign> prepare(const Rules& rules) {
  return registry().find(rules.system)->prepare(rules);
}

Tally play(const Campaign& campaign, std::uint64_t campaigns, std::uint64_t seed, int threads) {
  Batch batch(campaign, {seed, threads, false});
  batch.play_until(campaigns);
  return batch.tally();
}

std::uint64_t sample_for(const CampaignSystem& system, std::uint64_t if_quick, std::uint64_t if_slow) {
  return system.usual_campaigns() < 1'000'000 ? if_slow : if_quick;
}

int measure_index(const Shape& shape, const std::string& key) {
  const auto found = std::ranges::find(shape.measures, key, &Measure::key);
  REQUIRE(found != shape.measures.end());
  return static_cast<int>(found - shape.measures.begin());
}

Measured::Measured(const std::string& name, const std::string& settings, std::uint64_t campaigns)
    : campaign_(prepare(load_rules(registry(), name, split(settings, ' ')))),
      tally_(play(*campaign_, campaigns)) {}

std::optional<Estimate> Measured::estimate_of(const std::string& key) const {
  const int index = measure_index(campaign_->shape(), key);
  return estimate(tally_.measure(index), campaign_->shape().measures[index].kind);
}

double Measured::operator[](const std::string& key) const {
  const std::optional<Estimate> found = estimate_of(key);
  REQUIRE(found);
  return found->value;
}

std::string varied_table() {
  std::string text =
      "attacker_break,defender_break,weight,winner,attacker_destroyed,defender_destroyed,attacker_general,"
      "defender_general,stronghold,attacker_lost,defender_lost\n";
  for (int attacker = 1; attacker <= 24; ++attacker) {
    for (int defender = 1; defender <= 24; ++defender) {
      text += fmt::format(
          "{0},{1},{0},attacker,3,{1},safe,safe,held,5,0\n"
          "{0},{1},1,attacker,0,2,safe,destroyed,captured,0,0\n"
          "{0},{1},{1},defender,{0},0,lost,safe,held,4,0\n"
          "{0},{1},4,draw,7,9,destroyed,lost,held,2,3\n",
          attacker, defender);
    }
  }
  return text;
}

}  // namespace wargauge::test
