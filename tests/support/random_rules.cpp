#include "tests/support/random_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

#include "experiments/load_rules.hpp"

namespace wargauge::test {
namespace {

std::string random_value(const Parameter& parameter, DiceStream& dice) {
  if (parameter.kind == ValueKind::flag) return pick(dice, 2) == 0 ? "false" : "true";
  if (parameter.kind == ValueKind::choice)
    return parameter.choices[pick(dice, static_cast<int>(parameter.choices.size()))];
  if (!parameter.useful) return to_text(parameter.default_value);
  if (parameter.may_be_none && pick(dice, 4) == 0) return "none";
  const auto [low, high, step] = *parameter.useful;
  return fmt::to_string(low + step * pick(dice, 1 + static_cast<int>((high - low) / step)));
}

}  // namespace

std::string random_map(int size, DiceStream& dice, const std::function<std::string(int)>& features) {
  std::vector<std::set<int>> borders(size);
  for (int added = 1; added < size + size / 2; ++added) {
    const int one = added < size ? added : 1 + pick(dice, size - 1);
    const int other = pick(dice, one);
    borders[one].insert(other);
    borders[other].insert(one);
  }
  std::string text;
  for (int number = 0; number < size; ++number) {
    text += fmt::format("[[territory]]\nname = {}\nborders = [{}]\nfeatures = [{}]\n", number,
                        fmt::join(borders[number], ","), features(number));
  }
  return text;
}

Strings random_settings(const std::string& system, DiceStream& dice) {
  const Rules usual = load_rules(registry(), system);
  Strings settings;
  for (const std::string& key : usual.keys()) {
    const std::optional<PlayerKey> player = split_player_key(key);
    if (player && player->seat > 2) continue;  // there may be no such seat
    if (pick(dice, 3) == 0) settings.push_back(key + "=" + random_value(*usual.schema->find(key), dice));
  }
  return settings;
}

}  // namespace wargauge::test
