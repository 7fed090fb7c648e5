#include "models/campaigns/total_war/roster_file.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <set>

#include "io/csv_reader.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/factions.hpp"

namespace wargauge::total_war {
namespace {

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

}  // namespace

std::vector<SignUp> read_roster(const Config& config) {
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
  read_csv(config.members_file, {{"name", "faction"}, {"skill", "attendance", "target", "joins"}}, add,
           config.encoding);
  if (roster.empty()) throw InputError(config.members_file + ": there are no members below the header");
  return roster;
}

}  // namespace wargauge::total_war
