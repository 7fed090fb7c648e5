#include "experiments/sweep/pilot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <set>

#include "experiments/values.hpp"
#include "io/input_file.hpp"

namespace wargauge {
namespace {

// A change to either moves every signature, and so stops every journal from resuming.
constexpr std::size_t kPilotPoints = 8;
constexpr std::uint64_t kSignedCampaigns = 1024;

template <class Step>
double seconds_for(const Step& step) {
  const auto start = std::chrono::steady_clock::now();
  step();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// With every seat that any point has. Those come last, so a point with fewer has the first of them.
std::vector<Measure> measures_swept(const Study& study, Shape shape) {
  const auto varied = std::ranges::find(study.axes, "players", &Axis::key);
  for (std::uint64_t level = 0; varied != study.axes.end() && level < varied->levels(); ++level) {
    while (shape.player_count() < to_number(varied->at(level)))
      shape.players.push_back(fmt::format("seat {}", shape.player_count() + 1));
  }
  return measures_of(all_quantities(shape));
}

std::vector<std::string> shown_measures(const Study& study, const Shape& shape) {
  const std::vector<Measure> measures = measures_swept(study, shape);
  std::vector<std::string> keys;
  keys.reserve(study.shown.size());
  for (const std::string& name : study.shown) keys.push_back(measures[find_measure(measures, name)].key);
  if (!keys.empty()) return keys;
  for (const Quantity& quantity : main_quantities(shape)) keys.push_back(quantity.measure.key);
  return keys;
}

// A precision takes most campaigns for a rate near one half, with one case in each.
double campaigns_for(const Effort& effort) {
  return effort.precision
             ? std::max(static_cast<double>(next_checkpoint(0)), 1 / (*effort.precision * *effort.precision))
             : static_cast<double>(effort.campaigns);
}

class PilotRun {
 public:
  explicit PilotRun(const PointPlayer& player) : player_(player), study_(player.study()) {
    pilot_.campaigns = campaigns_for(study_.effort);
  }

  Pilot run(std::size_t points) && {
    constexpr std::size_t kMostRefusals = 64;
    std::vector<std::string> refusals;
    Rules rules = study_.rules;
    Layout::Order order(study_.layout);
    for (auto point = order.next(); point && preparing_.size() < points && refusals.size() < kMostRefusals;
         point = order.next()) {
      study_.move_to(*point, rules);
      if (player_.conflict_in(rules)) continue;
      std::optional<Trial> trial;
      try {
        preparing_.push_back(seconds_for([&] { trial.emplace(player_.prepare(*point)); }));
      } catch (const InputError& error) {
        refusals.push_back(fmt::format("{} cannot be played, nor can any other that was tried: {}",
                                       describe_point(study_, *point), error.what()));
        continue;
      }
      try_out(*point, *trial);
    }
    if (preparing_.empty()) throw InputError(refusals.empty() ? "no point can be played" : refusals.front());
    pilot_.outline.assumptions = fmt::to_string(fmt::join(assumptions_, " "));
    pilot_.signature = fmt::format("{:08x}", checksum_);
    pilot_.seconds_playing /= static_cast<double>(preparing_.size());
    std::ranges::sort(preparing_);  // the first few do work that the rest reuse
    pilot_.seconds_preparing = preparing_[(preparing_.size() - 1) / 2];
    return std::move(pilot_);
  }

 private:
  void try_out(std::uint64_t point, Trial& trial) {
    const Batch& batch = trial.variants().front().batch;
    const Shape& shape = batch.shape();
    if (preparing_.size() == 1) {
      pilot_.outline = {study_.rules.name,
                        "",
                        study_.design,
                        study_.layout.points(),
                        factors_of(study_),
                        measures_swept(study_, shape),
                        shown_measures(study_, shape)};
    }
    assumptions_.insert(shape.assumptions);

    const auto wanted = static_cast<std::uint64_t>(pilot_.campaigns);
    std::uint64_t timed = std::min(wanted, kSignedCampaigns);
    double seconds = seconds_for([&] { trial.play({timed}); });
    std::vector<std::optional<Estimate>> estimates(shape.measures.size());
    for (int i = 0; i < std::ssize(estimates); ++i)
      estimates[i] = plain_estimate(batch.tally().measure(i), shape.measures[i].kind);
    std::string found = fmt::format("{} {:.10g}", point, fmt::join(numbers_of(estimates), " "));
    for (const Value& value : study_.values_at(point)) found += ' ' + to_text(value);
    checksum_ = checksum_of(found, checksum_);

    // So few are over too soon to time, for a fast system.
    constexpr std::uint64_t kGrainsTimed = 4;
    if (const std::uint64_t stop = std::min(wanted, kGrainsTimed * shape.grain); stop > 2 * timed) {
      timed = stop - timed;
      seconds = seconds_for([&] { trial.play({stop}); });
    }
    pilot_.seconds_playing += seconds * pilot_.campaigns / static_cast<double>(timed);
  }

  const PointPlayer& player_;
  const Study& study_;
  Pilot pilot_;
  std::vector<double> preparing_;  // seconds, for each point tried
  std::set<std::string> assumptions_;
  std::uint32_t checksum_ = 0;
};

}  // namespace

Pilot run_pilot(const PointPlayer& player) { return PilotRun(player).run(kPilotPoints); }

SweepOutline quick_outline(const PointPlayer& player) { return PilotRun(player).run(1).outline; }

}  // namespace wargauge
