#include "sim/mix.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/dice.hpp"

namespace wargauge {

std::string strategy_text(const PlayerStrategy& strategy) {
  std::string text;
  for (const auto& [key, value] : strategy) text += (text.empty() ? "" : ";") + key + '=' + to_text(value);
  return text;
}

std::vector<WeightedStrategy> mix_in(const Rules& rules) {
  std::vector<WeightedStrategy> mix;
  for (const auto& [key, setting] : rules.settings) {
    const std::optional<MixKey> found = split_mix_key(key);
    if (!found) continue;
    if (std::ssize(mix) < found->strategy) mix.resize(found->strategy);
    WeightedStrategy& strategy = mix[found->strategy - 1];
    if (found->choice.empty()) strategy.weight = std::get<double>(setting.value);
    if (!found->choice.empty()) strategy.plays[found->choice] = setting.value;
  }
  return mix;
}

Rules with_mix(Rules rules, const std::vector<WeightedStrategy>& mix) {
  std::erase_if(rules.settings, [](const auto& setting) { return split_mix_key(setting.first).has_value(); });
  for (int number = 1; number <= std::ssize(mix); ++number) {
    const auto& [plays, weight] = mix[number - 1];
    rules.settings[mix_key(number)] = {weight, "the mix"};
    for (const auto& [choice, value] : plays) rules.settings[mix_key(number, choice)] = {value, "the mix"};
  }
  return rules;
}

std::vector<Rules> rules_by_strategy(const Rules& rules) {
  const std::vector<WeightedStrategy> mix = mix_in(rules);
  if (mix.empty()) return {rules};
  std::vector<Rules> all(mix.size(), with_mix(rules, {}));
  for (int number = 1; number <= std::ssize(mix); ++number) {
    for (const auto& [choice, value] : mix[number - 1].plays) {
      for (int seat = 1; seat <= rules.players(); ++seat)
        all[number - 1].settings.try_emplace(player_key(seat, choice),
                                             rules.settings.at(mix_key(number, choice)));
    }
  }
  return all;
}

MixDraw::MixDraw(const Rules& rules) : players_(rules.players()) {
  const std::vector<WeightedStrategy> mix = mix_in(rules);
  const double total = std::accumulate(mix.begin(), mix.end(), 0.0,
                                       [](double sum, const auto& one) { return sum + one.weight; });
  double below = 0;
  for (std::size_t i = 0; i + 1 < mix.size(); ++i) {
    below += mix[i].weight;
    limits_.push_back(static_cast<std::uint64_t>(std::ldexp(below / total, 32)));
  }
}

DrawnStrategies MixDraw::operator()(std::uint64_t seed, std::uint64_t campaign) const {
  constexpr int kBeforePlay = 0xFFFF;  // a round that no campaign reaches
  DrawnStrategies drawn{};
  if (!is_by_lot()) return drawn;
  DiceStream dice({seed, campaign, kBeforePlay, purpose_of("the mix")});
  for (int seat = 0; seat < players_; ++seat) {
    const std::uint64_t draw = dice();
    drawn[seat] = static_cast<std::uint8_t>(
        std::ranges::count_if(limits_, [draw](std::uint64_t limit) { return draw >= limit; }));
  }
  return drawn;
}

}  // namespace wargauge
