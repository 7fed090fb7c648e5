#include "experiments/position.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "experiments/values.hpp"
#include "experiments/write_rules.hpp"
#include "io/text.hpp"
#include "models/kit/factions.hpp"
#include "models/kit/start.hpp"

namespace wargauge {
namespace {

constexpr const char* kSharedOrigin = "another variant's position";
constexpr std::size_t kMostNamed = 8;

bool is_of_position(const Rules& rules, const std::string& key) {
  const Parameter& parameter = *rules.schema->find(key);
  return parameter.role == ParameterRole::position && rules.value(key) != parameter.default_value;
}

std::string name_in_rules(const Rules& rules, int seat) {
  const std::string key = player_key(seat + 1, "name");
  return rules.schema->find(key) != nullptr ? to_text(rules.value(key)) : "";
}

// A seat with no name answers to its number.
std::optional<int> seat_called(const Rules& rules, const std::string& name) {
  for (int seat = 0; seat < rules.players(); ++seat) {
    const std::string own = name_in_rules(rules, seat);
    for (const std::string& known :
         own.empty() ? std::vector{player_name(seat), seat_name(seat)} : std::vector{own}) {
      if (name_key(known) == name_key(name)) return seat;
    }
  }
  return std::nullopt;
}

class PositionTaker {
 public:
  PositionTaker(Rules rules, const PositionRequest& request)
      : position_{std::move(rules)}, request_(request) {}

  TakenPosition take(const Registry& registry) && {
    std::optional<StandingsTable> table;
    if (request_.standings) {
      place_ = request_.standings->path.string();
      table = read_standings(*request_.standings, *rules_.schema, request_.encoding);
      check_columns(*table);
      forget_earlier_position();
      set_standings(*table, find_seats(*table));
    }
    set_round(table ? &*table : nullptr);
    check_conflicts(registry, rules_);
    for (const Parameter* parameter : position_parameters(*rules_.schema)) {
      if (std::ranges::any_of(seats(), [&](int seat) {
            return is_of_position(rules_, player_key(seat + 1, parameter->key));
          }))
        position_.given.push_back(parameter);
    }
    if (table) note_gaps(*table);
    position_.limits = registry.find(rules_.system)->schema_for(rules_)->start_limits;
    return std::move(position_);
  }

 private:
  std::vector<int> seats() const {
    std::vector<int> all(rules_.players());
    std::iota(all.begin(), all.end(), 0);
    return all;
  }

  [[noreturn]] void refuse(const std::string& message) const { throw InputError(Mistake{place_, message}); }

  std::string limits() const {
    return rules_.schema->start_limits.empty() ? "" : ". " + rules_.schema->start_limits;
  }

  // A forecast that heeded none of the table would pass for one that did.
  void check_columns(const StandingsTable& table) const {
    const auto is_position = [](const StandingsTable::Column& column) {
      return column.parameter->role == ParameterRole::position;
    };
    if (table.unused.empty() || std::ranges::any_of(table.columns, is_position)) return;
    std::vector<std::string> headings;
    for (const Parameter* parameter : position_parameters(*rules_.schema))
      headings.push_back(heading_for(*parameter));
    refuse(fmt::format(
        "these rules can start from none of its columns ({}). {}{}", listed_up_to(kMostNamed, table.unused),
        headings.empty() ? "They take no standings" : "They take " + listed(headings), limits()));
  }

  // Last week's figures and fixtures must not fill this week's gaps. Those who had left, or were out, still
  // are.
  void forget_earlier_position() {
    if (rounds_played(rules_) == 0) return;
    std::erase_if(rules_.settings, [this](const auto& setting) {
      const Parameter& parameter = *rules_.schema->find(setting.first);
      return parameter.role == ParameterRole::position && parameter.kind != ValueKind::flag &&
             setting.first != kStartRound;
    });
  }

  // By line. If the rules name nobody, the rows are the seats.
  std::vector<int> find_seats(const StandingsTable& table) {
    std::vector<int> found;
    std::vector<std::string> strangers;
    for (const StandingsTable::Line& line : table.lines) {
      const std::optional<int> seat = seat_called(rules_, line.name);
      seat ? found.push_back(*seat) : strangers.push_back(line.name);
    }
    std::vector<std::string> missing;
    bool names_anyone = false;
    for (const int seat : seats()) {
      const std::string name = name_in_rules(rules_, seat);
      names_anyone = names_anyone || !name.empty();
      if (std::ranges::count(found, seat) == 0) missing.push_back(name.empty() ? player_name(seat) : name);
    }
    if (strangers.empty() && missing.empty()) return found;
    if (!names_anyone) return seat_in_order(table);
    const std::string unseated = strangers.empty() ? ""
                                                   : fmt::format("the rules have no player called {}",
                                                                 listed_up_to(kMostNamed, strangers));
    const std::string unlisted =
        missing.empty() ? "" : fmt::format("there is no row for {}", listed_up_to(kMostNamed, missing));
    refuse(fmt::format("{}{}{}. The table must have the same players as the rules, even any who have left",
                       unseated, strangers.empty() || missing.empty() ? "" : ", and ", unlisted));
  }

  std::vector<int> seat_in_order(const StandingsTable& table) {
    const auto count = static_cast<std::int64_t>(table.lines.size());
    const Parameter& players = *rules_.schema->find("players");
    if (static_cast<double>(count) < players.valid.low || static_cast<double>(count) > players.valid.high)
      refuse(fmt::format("it has {}, and for these rules their number must be {}", count_of(count, "player"),
                         players.allowed()));
    if (count != rules_.players())
      note(fmt::format("the rules are written for {}, and are played here with the table's {}",
                       count_of(rules_.players(), "player"), count));
    rules_.settings["players"] = {count, place_};
    for (const int seat : seats()) {
      const std::string key = player_key(seat + 1, "name");
      if (const Parameter* name = rules_.schema->find(key))
        rules_.settings[key] = {accept_value(*name, "a player's name", table.lines[seat].name), place_};
    }
    return seats();
  }

  void set_standings(const StandingsTable& table, const std::vector<int>& seat_of) {
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      const Parameter& parameter = *table.columns[column].parameter;
      std::vector<std::string> unknown;
      for (std::size_t line = 0; line < table.lines.size(); ++line) {
        const std::string key = player_key(seat_of[line] + 1, parameter.key);
        if (const std::optional<Value>& value = table.lines[line].values[column]) {
          rules_.settings[key] = {*value, place_};
        } else if (parameter.role == ParameterRole::position) {
          rules_.settings.erase(key);
          if (parameter.is_number()) unknown.push_back(table.lines[line].name);
        }
      }
      if (!unknown.empty())
        caution(fmt::format("the column {} is empty for {}, so there it is taken to be as at the opening",
                            table.columns[column].heading, listed_up_to(kMostNamed, unknown)));
    }
  }

  void set_round(const StandingsTable* table) {
    const std::string advice = worded_for(rules_.audience, "with --played", "under Rounds played");
    std::optional<int> played = request_.played;
    if (!played && table != nullptr)
      played = std::ranges::max(table->lines, {}, &StandingsTable::Line::games).games;
    const Parameter* round = rules_.schema->find(kStartRound);
    if (round == nullptr && played > 0)
      throw InputError("these rules cannot start from a later round" + limits());
    if (round == nullptr) return;
    if (played) {
      const std::string origin =
          request_.played ? worded_for(rules_.audience, "--played", "Rounds played") : place_;
      rules_.settings[kStartRound] = {accept_value(*round, "the rounds played", std::int64_t{*played}),
                                      origin};
    }
    if (played && !request_.played) {
      note(fmt::format("going by {}, {} been played. If that is wrong, give the number {}",
                       table->games_source, count_of(*played, "round") + (played == 1 ? " has" : " have"),
                       advice));
    } else if (!played && table != nullptr) {
      const int known = rounds_played(rules_);
      caution(
          fmt::format("the table does not say how many rounds have been played, so it is taken to be {}. "
                      "Give the number {}",
                      known == 0 ? "none" : fmt::format("{}, as the rules have it", known), advice));
    }
  }

  bool may_be_read(const Parameter& parameter) const {
    const std::string name = heading_for(parameter);
    return !parameter.needs_mention ||
           std::ranges::any_of(rules_.schema->parameters, [&](const Parameter& one) {
             return one.leeway == Leeway::formulas &&
                    folded(to_text(rules_.value(one.key))).find(name) != std::string::npos;
           });
  }

  void note_gaps(const StandingsTable& table) {
    std::vector<std::string> unknown;
    for (const Parameter* parameter : position_parameters(*rules_.schema)) {
      if (parameter->is_number() && parameter->default_value == Value(kNone) &&
          std::ranges::count(position_.given, parameter) == 0 && may_be_read(*parameter))
        unknown.push_back(heading_for(*parameter));
    }
    if (!unknown.empty())
      caution(fmt::format("the table has no column for {}, so {} taken to be as at the opening",
                          listed(unknown, "or"), unknown.size() == 1 ? "that is" : "those are"));
    if (!table.unused.empty())
      note(fmt::format("these rules make no use of the {} {}",
                       table.unused.size() == 1 ? "column" : "columns", listed(table.unused)));
    if (!table.skipped.empty())
      caution(fmt::format("{} {} not taken for a player", listed(table.skipped),
                          table.skipped.size() == 1 ? "is" : "are"));
    std::vector<std::string> behind;
    for (const StandingsTable::Line& line : table.lines) {
      if (line.games && *line.games < rounds_played(rules_))
        behind.push_back(fmt::format("{} ({})", line.name, *line.games));
    }
    if (!behind.empty())
      caution(
          fmt::format("by {}, {} {} had fewer games than the {} played. The forecast gives no games in hand",
                      table.games_source, listed_up_to(kMostNamed, behind),
                      behind.size() == 1 ? "has" : "have", count_of(rounds_played(rules_), "round")));
    for (const auto& [heading, parameter] : table.columns) {
      if (parameter->key == rules_.schema->holdings_key && heading != heading_for(*parameter))
        note(fmt::format("the column {} is read as {}", heading, heading_for(*parameter)));
    }
  }

  void caution(std::string text) { position_.cautions.push_back(std::move(text)); }
  void note(std::string text) { position_.notes.push_back(std::move(text)); }

  TakenPosition position_;
  Rules& rules_ = position_.rules;
  const PositionRequest& request_;
  std::string place_;
};

// Its own players' settings stay, unless it has none.
void copy_position(const Rules& from, Rules& to) {
  const bool has_players = to.has_roster();
  if (has_players && to.players() != from.players())
    throw InputError(fmt::format("it has {}, not {}", count_of(to.players(), "player"), from.players()));
  to.settings["players"] = {from.value("players"), kSharedOrigin};
  for (const auto& [key, setting] : from.settings) {
    const std::optional<PlayerKey> own = split_player_key(key);
    const bool is_position = is_of_position(from, key);
    const Parameter* parameter = to.schema->find(key);
    if (is_position && parameter == nullptr)
      throw InputError(fmt::format("it has no {}", own ? own->key : key));
    if (parameter == nullptr || (!is_position && (!own || to.settings.contains(key)))) continue;
    if (own && own->key != "name" && !is_position && has_players) continue;
    to.settings[key] = {accept_value(*parameter, key, setting.value), kSharedOrigin};
  }
  for (int seat = 0; seat < from.players(); ++seat) {
    if (name_key(name_in_rules(from, seat)) != name_key(name_in_rules(to, seat)))
      throw InputError(fmt::format("its player {} is {}", seat + 1, name_in_rules(to, seat)));
  }
}

}  // namespace

TakenPosition take_up_position(const Registry& registry, Rules rules, const PositionRequest& request) {
  return PositionTaker(std::move(rules), request).take(registry);
}

bool has_position(const Rules& rules) {
  return std::ranges::any_of(rules.settings,
                             [&rules](const auto& setting) { return is_of_position(rules, setting.first); });
}

std::string position_file(const Rules& rules, Carry carry) {
  Rules position = carry == Carry::all ? rules : beside_record(rules);
  const std::string ending = ", under way";
  if (!position.name.ends_with(ending)) position.name += ending;
  return write_rules(position, carry);
}

void share_position(const Registry& registry, std::vector<Rules>& variants) {
  const auto found = std::ranges::find_if(variants, has_position);
  if (found == variants.end()) return;
  const Rules& first = *found;
  for (Rules& rules : variants) {
    if (has_position(rules) || rules.system != first.system) continue;
    try {
      copy_position(first, rules);
      check_conflicts(registry, rules);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("{} is a campaign under way, and {} cannot start from the same position: {}",
                      first.name, rules.name, error.what()));
    }
  }
}

bool has_shared_position(const Rules& rules) {
  return std::ranges::any_of(rules.settings,
                             [](const auto& setting) { return setting.second.origin == kSharedOrigin; });
}

}  // namespace wargauge
