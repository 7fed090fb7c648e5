// What members choose for themselves. Each one's meaning is in habits.cpp, and players.cpp acts on them.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace wargauge::total_war {

enum class Policy { frontier, capital_rush, raider, forfeit_farmer, refuser, random, shrewd };
enum class Attacks { when_able, never };
enum class Kind { by_target, battle, raid };
enum class Victim { anyone, weakest, leader };
enum class Origin { strongest, weakest };
enum class Size { usual, largest, smallest };
enum class Terms { any, even_if_possible, even_only };  // from the most easy-going
enum class Scenario { agrees, when_fair, never };
enum class Throws { never, when_leading, to_leader, always };
enum class Withdraws { to_defend, never };
enum class Penalty { capital, elsewhere };

// With their names, in that order.
std::vector<std::pair<std::string, Policy>> policies();

struct Habits {
  Policy policy;
  Attacks attacks;
  Kind kind;
  Victim picks_on;
  Origin starts_from;
  Size casual_size;
  Size challenge_size;
  Terms terms;
  Scenario scenario;
  Throws throws;
  Withdraws withdraws;
  Penalty takes_penalty;
  int least_prize;
  int guards_capital;
  int sits_on_lead;
  double consent_rate;
  double issue_rate;
  double accept_rate;
  double volunteer_rate;
};

// One faction's exceptions to the general habits.
struct OwnHabits {
  std::optional<Policy> policy;
  std::optional<Attacks> attacks;
  std::optional<Kind> kind;
  std::optional<Victim> picks_on;
  std::optional<Origin> starts_from;
  std::optional<Size> casual_size;
  std::optional<Size> challenge_size;
  std::optional<Terms> terms;
  std::optional<Scenario> scenario;
  std::optional<Throws> throws;
  std::optional<Withdraws> withdraws;
  std::optional<Penalty> takes_penalty;
  std::optional<int> least_prize;
  std::optional<int> guards_capital;
  std::optional<int> sits_on_lead;
  std::optional<double> consent_rate;
  std::optional<double> issue_rate;
  std::optional<double> accept_rate;
  std::optional<double> volunteer_rate;
};

}  // namespace wargauge::total_war
