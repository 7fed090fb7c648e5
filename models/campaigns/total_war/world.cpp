#include "models/campaigns/total_war/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/csv_reader.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/campaigns/total_war/rules.hpp"
#include "models/kit/start.hpp"

namespace wargauge::total_war {
namespace {

void check_members(const Config& config, std::vector<Conflict>& conflicts) {
  std::vector<std::string> keys;
  for (int seat = 0; seat < config.players; ++seat) {
    if (config.seats[seat].members) keys.push_back(player_key(seat + 1, "members"));
  }
  if (!config.members_file.empty() && !keys.empty()) {
    conflicts.push_back({{keys.front(), "members.file"},
                         fmt::format("{} and members.file both say who plays. Remove one", keys.front())});
  } else if (config.starting_members() > kMostMembers) {
    keys.emplace_back("members.count");
    conflicts.push_back(
        {keys, fmt::format(
                   "members.count and the factions' own members add up to {}, which is over the limit of {}",
                   config.starting_members(), kMostMembers)});
  }
}

enum Column { kName, kFaction, kSkill, kAttendance, kTarget, kJoins };

int faction_in(const CsvRow& row, const std::vector<std::string>& names) {
  const std::string word(row.text(kFaction));
  if (const std::optional<int> seat = find_faction(names, word)) return *seat;
  if (const std::optional<int> seat = find_faction(names, "faction " + word)) return *seat;
  throw InputError(
      fmt::format(R"(no faction is called "{}". They are {}; to name them, give each a [[player]] table)",
                  word, listed(names)));
}

std::optional<double> number_in(CsvRow& row, Column column, const char* heading, Range valid,
                                const char* advice = "") {
  if (row.text(column).empty()) return std::nullopt;
  const double number = row.number(column);
  if (number >= valid.low && number <= valid.high) return number;
  throw InputError(fmt::format("{} must be from {} to {}, not {}{}", heading, valid.low, valid.high,
                               row.text(column), advice));
}

std::optional<double> skill_in(CsvRow& row) {
  constexpr const char* kAdvice = ". An average member has 0, and one who beats them 60% of the time has 0.4";
  if (row.text(kSkill).ends_with('%')) throw InputError(fmt::format("skill is not a percentage{}", kAdvice));
  return number_in(row, kSkill, "skill", {-5, 5}, kAdvice);
}

std::optional<Policy> policy_in(const CsvRow& row) {
  if (row.text(kTarget).empty()) return std::nullopt;
  std::string wanted = folded(row.text(kTarget));
  std::ranges::replace_if(
      wanted, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  std::vector<std::string> names;
  for (const auto& [name, policy] : policies()) {
    if (name == wanted) return policy;
    names.push_back(name);
  }
  throw InputError(fmt::format(R"(target must be {}, not "{}")", listed(names, "or"), row.text(kTarget)));
}

int round_in(CsvRow& row, const Config& config) {
  const double week = number_in(row, kJoins, "joins", {1, kMaxRounds}).value_or(1);
  if (week != std::floor(week))
    throw InputError(fmt::format("joins must be the number of a week, not {}", row.text(kJoins)));
  if (week > 1 && !config.late_join)
    throw InputError(fmt::format("this member joins in week {}, but members.late_join is false", week));
  return static_cast<int>(week) - 1;
}

// An organiser's list of the league's real members; docs/campaigns/total-war.md has the format. Throws
// InputError with every mistake and its line.
std::vector<SignUp> parse_roster(const InputFile& file, const Config& config) {
  const std::vector<std::string> factions = names_of(config.seats);
  std::vector<SignUp> roster;
  std::set<std::string> seen;
  const auto add = [&](CsvRow& row) {
    const std::string name(row.text(kName));
    if (name.empty() || has_control_characters(name))
      throw InputError("a name must be one line of text, and not empty");
    if (!seen.insert(name_key(name)).second)
      throw InputError(fmt::format(R"("{}" is listed twice. If they are two people, add an initial)", name));
    if (seen.size() == kMostMembers + 1)
      throw InputError(fmt::format("this member is past the limit of {}", kMostMembers));
    roster.push_back(
        {name, faction_in(row, factions), round_in(row, config), skill_in(row),
         number_in(row, kAttendance, "attendance", {0, 1}, ". Write half the weeks as 0.5 or 50%"),
         policy_in(row)});
  };
  parse_csv(file, {{"name", "faction"}, {"skill", "attendance", "target", "joins"}}, add, config.encoding);
  if (roster.empty()) throw InputError(Mistake{file.path.string(), "there are no members below the header"});
  return roster;
}

std::vector<int> legal_sizes(const Config& rules, int least, int most) {
  std::vector<int> sizes;
  for (int i = 0; i < kSizes; ++i) {
    if (rules.sizes[i] >= least && rules.sizes[i] <= most)
      sizes.insert(sizes.end(), rules.size_weights[i], rules.sizes[i]);
  }
  std::ranges::sort(sizes);
  return sizes;
}

// For a casual game, and for a Challenge.
std::array<std::vector<int>, 2> sizes_within(const Config& rules, int least, int most) {
  return {legal_sizes(rules, least, most),
          legal_sizes(rules, least, std::min(most, rules.challenge_max_points))};
}

std::vector<Territories> borders_of(const map::Map& map, int sectors) {
  std::vector<Territories> borders(map.size() * sectors);
  for (int territory = 0; territory < map.size(); ++territory) {
    for (const int next : map.borders(territory))
      put(borders[territory * sectors + sector_of(next)], next, true);
  }
  return borders;
}

}  // namespace

int Config::starting_members() const {
  int count =
      std::ranges::all_of(seats, [](const Seat& seat) { return seat.members.has_value(); }) ? 0 : members;
  for (const Seat& seat : seats) count += seat.members.value_or(0);
  return count;
}

std::vector<Conflict> find_conflicts(const Config& config) {
  std::vector<Conflict> conflicts = unequal::conflicts(config.battle);
  check_names(conflicts, names_of(config.seats));
  check_members(config, conflicts);
  check_rounds_left(conflicts, config.rounds_played, config.weeks, "week");
  check_order(conflicts, "battle.min_points", config.battle_min_points, "battle.max_points",
              config.battle_max_points);
  check_order(conflicts, "raid.min_points", config.raid_min_points, "raid.max_points",
              config.raid_max_points);
  if (std::ranges::count(config.size_weights, 0) == kSizes)
    conflicts.push_back(
        {{"game.size_weights.1", "game.size_weights.2", "game.size_weights.3", "game.size_weights.4"},
         "game.size_weights must not all be 0"});
  if (config.has_file()) return conflicts;
  config.check_size(conflicts, kMostTerritories);
  if (config.players > config.territories()) {
    conflicts.push_back({config.keys_with({"players"}), fmt::format("{} players need a capital each, but {}",
                                                                    config.players, config.size_in_words())});
  }
  return conflicts;
}

World::World(const Rules& rules)
    : MapWorld(rules, read_config, map_features),
      homelands(divide(config, map)),
      sectors(sector_of(map.size() - 1) + 1),
      chance_of_no_newcomer(std::exp(-config.joins_per_week)),
      borders_(borders_of(map, sectors)),
      sizes_{sizes_within(config, config.battle_min_points, config.battle_max_points),
             sizes_within(config, config.raid_min_points, config.raid_max_points)} {
  if (const auto file = named_file(rules, "members.file")) roster = parse_roster(*file, config);
  for (const int least :
       {1, config.min_defender_share, config.raid_origin_share, config.other_territory_share, config.hold}) {
    for (int share = least; share <= kWhole; ++share) ++bands_[share];
  }
  for (const Type type : {Type::battle, Type::raid}) {
    for (const bool is_challenge : {false, true}) {
      const std::vector<int>& legal = sizes(type, is_challenge);
      const int size = legal.empty() ? 0 : legal.back();
      top_stakes_[static_cast<int>(type)][is_challenge ? 1 : 0] =
          std::min(config.hold, stake_of(config, {.type = type, .size = size}, size, true));
    }
  }
}

}  // namespace wargauge::total_war
