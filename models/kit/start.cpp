#include "models/kit/start.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"

namespace wargauge {

bool offer_start(Schema& schema) {
  if (schema.find("start") != nullptr || schema.find(player_key(1, "start")) != nullptr) return false;
  schema.parameters.push_back({.key = kStartRound,
                               .default_value = 0,
                               .doc = "Rounds that have been played already.",
                               .valid = {0, kMaxRounds - 1},
                               .role = ParameterRole::position});
  return true;
}

int rounds_played(const Rules& rules) {
  if (rules.schema->find(kStartRound) == nullptr) return 0;
  return static_cast<int>(std::get<std::int64_t>(rules.value(kStartRound)));
}

std::optional<int> leader_at_start(const Rules& rules) {
  if (rules.schema->holdings_key.empty() || rounds_played(rules) == 0) return std::nullopt;
  std::vector<std::optional<double>> held(rules.players());
  for (int seat = 0; seat < rules.players(); ++seat)
    held[seat] = to_number(rules.value(player_key(seat + 1, rules.schema->holdings_key)));
  const auto most = std::ranges::max_element(held);
  if (!std::ranges::min(held) || std::ranges::count(held, *most) > 1) return std::nullopt;
  return static_cast<int>(most - held.begin());
}

void check_rounds_left(std::vector<Conflict>& conflicts, int played, int length, const std::string& round) {
  if (played < length) return;
  conflicts.push_back({{kStartRound},
                       fmt::format("the campaign has {}, so with {} played there is nothing left to play",
                                   count_of(length, round), played)});
}

void describe_start(int played, Shape& shape) {
  shape.rounds_played = played;
  if (played > 0) shape.setting += fmt::format(", from the end of {} {}", shape.words.round, played);
}

}  // namespace wargauge
