#include "cli/serve/leash.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

using Pulse = std::function<void()>;

constexpr std::chrono::minutes kTimeLimit(2);
constexpr int kMostSamples = 256'000;

class HeldWorker final : public Worker {
 public:
  HeldWorker(std::unique_ptr<Worker> worker, const Pulse& pulse)
      : worker_(std::move(worker)), pulse_(pulse) {}

  void play(const Block& block, History& history, Scores& scores) override {
    pulse_();
    worker_->play({block.seed, block.first, block.count, block.forcing, &pulse_}, history, scores);
  }

 private:
  std::unique_ptr<Worker> worker_;
  const Pulse& pulse_;
};

class HeldCampaign final : public Campaign {
 public:
  template <class Prepare>
  HeldCampaign(const Prepare& prepare, const Rules& rules, Pulse pulse) : pulse_(std::move(pulse)) {
    if (rules.schema->find("battle.samples") != nullptr &&
        *to_number(rules.value("battle.samples")) > kMostSamples)
      throw InputError(
          fmt::format("battle.samples: the workbench's limit is {}. For more, use the command line",
                      with_commas(kMostSamples)));
    pulse_();
    campaign_ = prepare(pulse_);
  }

  const Shape& shape() const override { return campaign_->shape(); }
  std::unique_ptr<Worker> make_worker() const override {
    return std::make_unique<HeldWorker>(campaign_->make_worker(), pulse_);
  }
  std::string narrate(std::uint64_t seed, std::uint64_t campaign) const override {
    return campaign_->narrate(seed, campaign);
  }

 private:
  Pulse pulse_;
  std::unique_ptr<const Campaign> campaign_;
};

class HeldSystem final : public CampaignSystem {
 public:
  HeldSystem(const CampaignSystem& system, Stock& stock, Pulse pulse)
      : system_(system), stock_(stock), pulse_(std::move(pulse)) {}

  std::string name() const override { return system_.name(); }
  std::shared_ptr<const Schema> schema() const override { return system_.schema(); }
  std::shared_ptr<const Schema> schema_for(const Rules& rules) const override {
    return system_.schema_for(rules);
  }
  std::vector<Conflict> conflicts(const Rules& rules) const override { return system_.conflicts(rules); }
  std::uint64_t usual_campaigns() const override { return system_.usual_campaigns(); }
  BattleReport report_battles(const Rules& rules, const BattleQuery& query) const override {
    return system_.report_battles(rules, query);
  }
  std::unique_ptr<const Campaign> prepare(const Rules& rules) const override {
    return make_preparer({})(rules);
  }

  Preparer make_preparer(const Sampling& sampling) const override {
    return [this, seed = sampling.seed](const Rules& rules) {
      const auto prepare = [&](const Pulse& pulse) {
        return stock_.prepare(system_, rules, seed, files_, pulse);
      };
      return std::make_unique<HeldCampaign>(prepare, rules, pulse_);
    };
  }

 private:
  const CampaignSystem& system_;
  Stock& stock_;
  Pulse pulse_;
  mutable FileChecksums files_;
};

}  // namespace

void Leash::check() {
  constexpr std::chrono::milliseconds kBetweenLooks(2);
  const Clock::time_point now = Clock::now();
  if (now >= next_look_.load()) {
    const std::scoped_lock lock(mutex_);
    next_look_ = now + kBetweenLooks;
    has_hung_up_ = has_hung_up_ || !is_wanted_();
  }
  if (has_hung_up_) throw std::runtime_error("nobody is waiting for the answer");
  if (now - began_ > kTimeLimit)
    throw std::runtime_error(
        fmt::format("This stopped at the workbench's limit of {} minutes. Download the rule file, and use "
                    "the command line.",
                    kTimeLimit.count()));
}

Registry Leash::hold(const Registry& registry, Stock& stock) {
  Registry held{{}, registry.rule_files};
  for (const auto& system : registry.systems)
    held.systems.push_back(std::make_shared<HeldSystem>(*system, stock, [this] { check(); }));
  return held;
}

}  // namespace wargauge::cli
