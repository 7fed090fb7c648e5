#include "experiments/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/input_error.hpp"
#include "sim/crew.hpp"

namespace wargauge {

namespace {

// As each batch's `play_until`, but among a crew. False if it has not been done.
bool play_in_parts(std::vector<NamedBatch>& variants, std::uint64_t campaigns, const Execution& execution,
                   const Batch::Progress& progress) {
  if (!is_shared(execution) || campaigns <= variants.front().batch.tally().campaigns()) return false;
  // Every member keeps the sums of every stop, for which a long curve of many players leaves no room.
  constexpr std::size_t kMostBytes = 24'000'000;
  std::size_t bytes = 0;
  for (const NamedBatch& variant : variants)
    bytes += variant.batch.tally().index().size() * sizeof(GroupSums);
  if (bytes > kMostBytes) execution.crew->go_on_alone();

  // Members take turns, and each must play the opening of any variant that it has a part of. So in a short
  // run one keeps to few variants; and in a long run it has some of each, which evens out their costs.
  const std::size_t count = variants.size();
  const bool is_short = campaigns < 8ULL * kGroups;
  const auto batch_at = [&](std::size_t turn) -> Batch& {
    return variants[is_short ? turn % count : turn / Batch::kParts].batch;
  };
  const auto part_at = [&](std::size_t turn) {
    return static_cast<int>(is_short ? turn / count : turn % Batch::kParts);
  };
  const auto if_all_keep_pace = [&](std::uint64_t more) { progress(more * execution.crew->size()); };
  return share_out(
      execution, count * Batch::kParts,
      [&](std::size_t turn) { return batch_at(turn).play_part(part_at(turn), campaigns, if_all_keep_pace); },
      [&](std::size_t turn, const Batch::Part& part) { batch_at(turn).add_part(part_at(turn), part); });
}

}  // namespace

std::vector<int> seat_kinds(const Rules& rules) {
  std::map<std::vector<Value>, int> known;
  std::vector<int> kinds;
  for (int seat = 1; seat <= rules.players(); ++seat) {
    std::vector<Value> settings;
    for (const Parameter& parameter : rules.schema->per_player) {
      if (parameter.key != "name" && rules.is_active(parameter))
        settings.push_back(rules.value(player_key(seat, parameter.key)));
    }
    kinds.push_back(known.emplace(std::move(settings), seat).first->second);
  }
  return kinds;
}

std::optional<Rules> control_of(const Rules& rules) {
  if (rules.schema->find(kCarryOver) == nullptr) return std::nullopt;
  Rules control = rules;
  control.name = kControlName;
  control.settings[kCarryOver] = {false, "the control"};
  return control;
}

std::string why_no_control(const Rules& rules, const Shape& shape) {
  return shape.no_control.empty() && !control_of(rules) ? "This system has no control." : shape.no_control;
}

std::vector<Rules> with_control(const Rules& rules) {
  const std::optional<Rules> control = control_of(rules);
  return control ? std::vector{rules, *control} : std::vector{rules};
}

Effort usual_effort(const Registry& registry, std::span<const Rules> variants) {
  std::uint64_t campaigns = kMaxCampaigns;
  for (const Rules& rules : variants)
    campaigns = std::min(campaigns, registry.find(rules.system)->usual_campaigns());
  return {campaigns};
}

Trial::Trial(Preparer prepare, const std::vector<Rules>& variants, std::uint64_t seed, Execution execution,
             Depth depth)
    : prepare_(std::move(prepare)),
      rules_(variants),
      seed_(seed),
      execution_(std::move(execution)),
      depth_(depth) {
  for (const Rules& rules : variants) {
    if (std::ranges::count(variants, rules.name, &Rules::name) > 1) {
      throw InputError(
          fmt::format(R"(two variants would both be called "{}". Give your rules another, with name = "...")",
                      rules.name));
    }
    execution_.check();
    prepared_.push_back(prepare_(rules));
    variants_.push_back({rules.name, Batch(*prepared_.back(), seed_, execution_, depth_)});
  }
}

PlayedVariant Trial::played(std::size_t variant, std::optional<std::size_t> control) const {
  const Batch& batch = variants_[variant].batch;
  std::vector<int> kinds = seat_kinds(rules_[variant]);
  kinds.resize(batch.shape().players.size());
  return {batch.shape(), batch.tally(), control ? &variants_[*control].batch.tally() : nullptr,
          std::move(kinds)};
}

void Trial::resume(std::span<const double> numbers) {
  Batch& batch = variants_.front().batch;
  Tally tally(batch.shape().sums());
  tally.restore(numbers);
  batch.resume(std::move(tally));
}

void Trial::play(const Effort& effort, const Progress& progress, const std::function<double()>& widest) {
  const Execution execution = execution_.telling(progress);
  if (!effort.precision) return play_until(effort.campaigns, effort.campaigns, execution);
  double expected = 0;
  for (std::uint64_t stop = 0; stop < kMaxCampaigns;) {
    stop = next_checkpoint(stop);
    if (stop < campaigns()) continue;
    play_until(stop, static_cast<std::uint64_t>(expected), execution);
    const double shortfall =
        std::max(widest_rate(variants_).half_width, widest ? widest() : 0) / *effort.precision;
    if (shortfall <= 1) return;
    expected = std::min(static_cast<double>(campaigns()) * shortfall * shortfall,
                        static_cast<double>(kMaxCampaigns));
    if (!has_worn_out_samples()) continue;
    if (!grow_samples(shortfall * shortfall)) return;
    stop = 0;
  }
}

void Trial::keep_only(const std::function<bool(const std::string&)>& is_kept) {
  for (std::ptrdiff_t i = std::ssize(variants_) - 1; i >= 0; --i) {
    if (is_kept(variants_[i].name)) continue;
    variants_.erase(variants_.begin() + i);
    prepared_.erase(prepared_.begin() + i);
    rules_.erase(rules_.begin() + i);
  }
}

// By now nearly all the error that is left is the battles' own.
bool Trial::has_worn_out_samples() const {
  constexpr std::uint64_t kCampaignsPerBattle = 16;
  std::uint64_t most = 0;
  for (const auto& campaign : prepared_) most = std::max(most, campaign->shape().sampled_battles);
  return most > 0 && campaigns() >= kCampaignsPerBattle * most;
}

bool Trial::grow_samples(double times) {
  constexpr double kMostAtOnce = 64;
  // By a power of two, so that the points of a sweep often come to the same sample.
  const double factor = std::exp2(std::ceil(std::log2(std::clamp(times, 2.0, kMostAtOnce))));
  bool has_grown = false;
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    const Shape& shape = prepared_[i]->shape();
    if (shape.sampled_battles == 0) continue;
    const double most = rules_[i].schema->find(shape.sample_key)->valid.high;
    const double asked = *to_number(rules_[i].value(shape.sample_key));
    if (asked == most) continue;
    const double wanted =
        std::min(factor * std::max(asked, static_cast<double>(shape.sampled_battles)), most);
    rules_[i].settings[shape.sample_key] = {static_cast<std::int64_t>(wanted), "--precision"};
    prepared_[i] = prepare_(rules_[i]);
    has_grown = true;
  }
  if (has_grown) begin_again();
  return has_grown;
}

void Trial::begin_again() {
  for (std::size_t i = 0; i < rules_.size(); ++i)
    variants_[i].batch = Batch(*prepared_[i], seed_, execution_, depth_);
}

void Trial::play_until(std::uint64_t campaigns, std::uint64_t expected, const Execution& execution) {
  // A batch plays on only from a whole number of groups.
  if (campaigns > this->campaigns() && this->campaigns() % kGroups != 0) begin_again();
  std::uint64_t done = this->campaigns() * variants_.size();
  const auto advance = [&](std::uint64_t more) {
    done = std::min(done + more, campaigns * variants_.size());
    execution.report(done, std::max(campaigns, expected) * variants_.size());
  };
  if (play_in_parts(variants_, campaigns, execution, advance)) return;
  for (NamedBatch& variant : variants_) variant.batch.play_until(campaigns, advance);
}

}  // namespace wargauge
