#include "models/kit/mixed_campaign.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "sim/mix.hpp"

namespace wargauge {
namespace {

class MixedCampaign final : public Campaign {
 public:
  MixedCampaign(std::unique_ptr<const Campaign> campaign, const Rules& rules)
      : campaign_(std::move(campaign)),
        shape_(campaign_->shape()),
        mix_(mix_in(rules)),
        pure_(rules_by_strategy(rules)),
        draw_(rules) {
    if (std::ranges::count_if(mix_, [](const WeightedStrategy& one) { return one.weight > 0; }) == 1) return;
    const std::string earlier = shape_.drawn_once;
    shape_.drawn_once = earlier.empty() ? "the players' strategies" : "strategies, " + earlier;
    shape_.assumptions = std::string(trim(shape_.assumptions + " Before each campaign, every " +
                                          shape_.player + " draws a strategy from the mix."));
  }

  const Shape& shape() const override { return shape_; }
  std::unique_ptr<Worker> make_worker() const override { return campaign_->make_worker(); }

  std::string narrate(std::uint64_t seed, std::uint64_t campaign) const override {
    return frame_of_draw(seed, campaign).text() + '\n' + campaign_->narrate(seed, campaign);
  }

  Story tell(std::uint64_t seed, std::uint64_t campaign) const override {
    Story story = campaign_->tell(seed, campaign);
    story.frames.insert(story.frames.begin(), frame_of_draw(seed, campaign));
    return story;
  }

 private:
  Story::Frame frame_of_draw(std::uint64_t seed, std::uint64_t campaign) const {
    const DrawnStrategies drawn = draw_(seed, campaign);
    Story::Frame frame{"The strategies that were drawn"};
    for (int seat = 0; seat < shape_.player_count(); ++seat) {
      std::vector<std::string> settings;
      for (const auto& setting : mix_[drawn[seat]].plays)
        settings.push_back(setting.first + " = " +
                           to_text(pure_[drawn[seat]].value(player_key(seat + 1, setting.first))));
      frame.lines.push_back(fmt::format("  {} plays {}.", shape_.players[seat],
                                        settings.empty() ? "as written" : "with " + listed(settings)));
    }
    return frame;
  }

  std::unique_ptr<const Campaign> campaign_;
  Shape shape_;
  std::vector<WeightedStrategy> mix_;
  std::vector<Rules> pure_;
  MixDraw draw_;
};

}  // namespace

std::unique_ptr<const Campaign> telling_of_mix(std::unique_ptr<const Campaign> campaign, const Rules& rules) {
  if (mix_in(rules).empty()) return campaign;
  return std::make_unique<MixedCampaign>(std::move(campaign), rules);
}

}  // namespace wargauge
