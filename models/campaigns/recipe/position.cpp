#include "models/campaigns/recipe/position.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "io/text.hpp"
#include "models/campaigns/recipe/fixtures.hpp"
#include "models/campaigns/recipe/recipe.hpp"
#include "models/columns/program.hpp"
#include "models/kit/start.hpp"

namespace wargauge::recipe {
namespace {

constexpr double kMostBattles = kMaxRounds * kMaxPlayers;

Parameter position_number(const std::string& name, Range valid, const std::string& doc) {
  return {.key = kStart + name, .default_value = kNone, .doc = doc, .valid = valid, .may_be_none = true};
}

Parameter position_record(const std::string& name, Range valid, const std::string& doc) {
  Parameter record = position_number(name, valid, doc);
  record.needs_mention = true;
  return record;
}

Parameter position_list(const std::string& name, const std::string& doc) {
  return {.key = kStart + name, .kind = ValueKind::text, .default_value = "", .doc = doc, .is_list = true};
}

std::vector<Parameter> position_parameters(const std::vector<std::string>& tracks, bool has_map) {
  std::vector<Parameter> all = {
      position_record("wins", {0, kMostBattles}, "Battles that this player has won so far."),
      position_record("draws", {0, kMostBattles}, "Battles that this player has drawn so far."),
      position_record("losses", {0, kMostBattles}, "Battles that this player has lost so far."),
      position_record("streak", {-kMaxRounds, kMaxRounds},
                      "This player's wins running, or minus the losses running."),
      {"start.out", ValueKind::flag, false, "This player is out already."},
      position_list("met", R"(Whom this player has met so far, by name or seat, as in "Birch, bye, 4".)"),
      position_list("fixtures", "This player's coming opponents, in order, written in the same way.")};
  if (has_map) {
    all.push_back(position_number("land", {0, map::kMaxTerritories},
                                  "Territories that this player holds. It must agree with the map's file."));
  }
  for (const std::string& track : tracks) {
    all.push_back(position_number(
        track, {-columns::kLargest, columns::kLargest},
        fmt::format(R"(The {} that this player has now. With "none", it is as at the opening.)", track)));
    all.back().kind = ValueKind::real;
    all.back().leeway = Leeway::fractions;
  }
  return all;
}

bool has_track(const Recipe& recipe, std::string_view name) {
  return find_part(recipe.tracks, name) != nullptr;
}

class PositionReader {
 public:
  explicit PositionReader(const Recipe& recipe) : recipe_(recipe), players_(recipe.config.players) {}

  Position read() && {
    position_.played = rounds_played(recipe_.rules);
    position_.is_given = position_.played > 0;
    for (const Part& track : recipe_.tracks) read_track(track);
    position_.wins = built_in("wins");
    position_.draws = built_in("draws");
    position_.losses = built_in("losses");
    position_.streak = built_in("streak");
    position_.land = built_in("land");
    for (int seat = 0; seat < players_; ++seat) {
      read_losing_run(seat);
      read_out(seat);
    }
    check_who_is_in();
    read_fixtures(recipe_, position_);
    return std::move(position_);
  }

 private:
  void refuse(std::vector<std::string> keys, std::string message) {
    position_.conflicts.push_back({std::move(keys), std::move(message)});
  }

  Position::BySeat numbers(std::string_view name) {
    Position::BySeat given(players_);
    for (int seat = 0; seat < players_; ++seat) {
      const auto setting = recipe_.rules.settings.find(start_key(seat, name));
      if (setting != recipe_.rules.settings.end()) given[seat] = to_number(setting->second.value);
      position_.is_given = position_.is_given || given[seat].has_value();
    }
    return given;
  }

  Position::BySeat built_in(std::string_view name) {
    return has_track(recipe_, name) ? Position::BySeat(players_) : numbers(name);
  }

  // Limits that are formulas are checked in play.
  void read_track(const Part& track) {
    const Position::BySeat& given = position_.tracks.emplace_back(numbers(track.name));
    const Range limits = recipe_.plain_limits(track);
    for (int seat = 0; seat < players_; ++seat) {
      const std::optional<double> value = given[seat];
      if (!value || (*value >= limits.low && *value <= limits.high)) continue;
      const bool is_low = *value < limits.low;
      const std::string key = start_key(seat, track.name);
      const std::string limit = track.key(is_low ? "min" : "max");
      refuse({key, limit}, fmt::format("{} ({}) must not be {} {} ({})", key, *value,
                                       is_low ? "below" : "above", limit, recipe_.text(limit)));
    }
  }

  void read_losing_run(int seat) {
    const double run = parse_number(start_text(recipe_, seat, "losing_run")).value_or(0);
    if (run == 0) return;
    position_.is_given = true;
    const double streak = position_.streak[seat].value_or(-run);
    position_.streak[seat] = streak;
    if (streak == -run) return;
    const std::vector keys = {start_key(seat, "streak"), start_key(seat, "losing_run")};
    refuse(keys, fmt::format("{} ({}) and {} ({}) disagree: that losing run is a streak of {}", keys[0],
                             streak, keys[1], run, -run));
  }

  // Whoever has lost in a knockout is out, whether or not the position says so.
  void read_out(int seat) {
    const bool is_beaten =
        recipe_.config.pairing == Pairing::knockout && position_.losses[seat].value_or(0) > 0;
    if (!is_beaten && start_text(recipe_, seat, "out") != "true") return;
    position_.is_given = true;
    position_.out |= seat_bit(seat);
    out_keys_.push_back(start_key(seat, is_beaten ? "losses" : "out"));
  }

  void check_who_is_in() {
    const int still_in = players_ - std::popcount(position_.out);
    if (still_in < 2) {
      return refuse(out_keys_, fmt::format("by {}, {} still in, so there is nothing left to play",
                                           listed_up_to(3, out_keys_),
                                           still_in == 0 ? "nobody is" : "only one player is"));
    }
    const int rounds_left = Bracket::length(players_) - position_.played;
    if (recipe_.config.pairing != Pairing::knockout || Bracket::length(still_in) <= rounds_left) return;
    if (rounds_left <= 0) {
      return check_rounds_left(position_.conflicts, position_.played, Bracket::length(players_),
                               recipe_.config.round_word);
    }
    refuse({kStartRound, "pairing.rule"},
           fmt::format("with start.round = {}, a knockout of {} has at most {} still in, not {}. Give "
                       "start.out = true to each player who has been beaten",
                       position_.played, players_, 1U << static_cast<unsigned>(rounds_left), still_in));
  }

  const Recipe& recipe_;
  int players_;
  Position position_;
  std::vector<std::string> out_keys_;
};

// What the pairing rule would need to know of the past.
std::string limits_of_pairing(const Recipe& recipe) {
  const Position& position = recipe.position;
  const bool knows_meetings = knows_who_has_met(recipe);
  switch (recipe.config.pairing) {
    case Pairing::round_robin:
      if (knows_meetings)
        return "The meetings that are left are played in an order of our own, unless `fixtures` gives yours. "
               "Any that do not fit before the fixtures come round again, or a set last round, are not "
               "played.";
      if (position.listed_rounds > 0)
        return "Where `fixtures` names no opponent one is found, who may be a rematch unless `met` lists "
               "each player's past opponents.";
      return "The remaining fixtures are taken by seat order, as if each round so far had been too, unless "
             "`fixtures` lists each player's coming opponents or `met` their past ones.";
    case Pairing::swiss:
      return knows_meetings ? ""
                            : "Swiss pairing may repeat an earlier game or bye, unless `met` lists each "
                              "player's past opponents.";
    case Pairing::ladder:
      return knows_meetings ? "" : "Nobody is taken to have had a bye, unless `met` lists it.";
    case Pairing::knockout:
      return "The bracket is drawn afresh among those who are not out; `fixtures` can give its next round.";
    case Pairing::map:
      return "Land comes only from the owners that a map's file names, and whoever has none there is out. "
             "With no such file, everyone has their opening land. Features that are scattered fall afresh.";
    default:
      return "";
  }
}

bool any_formula_has(const Recipe& recipe, std::string_view word) {
  return std::ranges::any_of(recipe.rules.schema->parameters, [&](const Parameter& parameter) {
    return parameter.kind == ValueKind::code &&
           folded(recipe.text(parameter.key)).find(word) != std::string::npos;
  });
}

}  // namespace

std::string start_key(int seat, std::string_view name) {
  return fmt::format("player.{}.{}{}", seat + 1, kStart, name);
}

std::string start_text(const Recipe& recipe, int seat, std::string_view name) {
  const auto setting = recipe.rules.settings.find(start_key(seat, name));
  if (setting == recipe.rules.settings.end() || has_track(recipe, name)) return "";
  const std::string text = to_text(setting->second.value);
  return folded(text) == kNone ? "" : text;
}

void offer_position(Schema& schema, const std::vector<std::string>& tracks, bool has_map) {
  if (!offer_start(schema)) return;
  for (Parameter& parameter : position_parameters(tracks, has_map)) {
    std::erase_if(schema.per_player, [&](const Parameter& other) { return other.key == parameter.key; });
    parameter.role = ParameterRole::position;
    schema.per_player.push_back(std::move(parameter));
  }
}

Position read_position(const Recipe& recipe) { return PositionReader(recipe).read(); }

Attendance attendance_of(const Recipe& recipe) {
  std::optional<Rules> without_tracks;  // where they have taken the kit's keys
  for (const auto& [name, usual] : {std::pair("left", Value(false)), {"losing_run", Value(0)}}) {
    if (!has_track(recipe, name)) continue;
    if (!without_tracks) without_tracks = recipe.rules;
    for (int seat = 0; seat < recipe.config.players; ++seat)
      without_tracks->settings[start_key(seat, name)].value = usual;
  }
  Attendance attendance = read_attendance(without_tracks ? *without_tracks : recipe.rules);
  for (int seat = 0; seat < recipe.config.players; ++seat)
    attendance.seats[seat].losing_run =
        std::max(0, -static_cast<int>(recipe.position.streak[seat].value_or(0)));
  return attendance;
}

std::string limits_of_position(const Recipe& recipe) {
  if (recipe.rules.schema->find(kStartRound) == nullptr)
    return "These rules have a choice called `start`, so they cannot be taken up part-way until it is "
           "renamed.";
  std::vector<std::string> sentences = {"Whatever the standings do not give is as at the opening.",
                                        limits_of_pairing(recipe)};
  const auto add_if = [&sentences](bool holds, std::string sentence) {
    if (holds) sentences.push_back(std::move(sentence));
  };
  const bool goes_by_seat =
      recipe.config.pairing == Pairing::round_robin && recipe.position.listed_rounds == 0;
  add_if(!knows_who_has_met(recipe) && !goes_by_seat &&
             (any_formula_has(recipe, "opponents") || any_formula_has(recipe, "met")),
         "Formulas that count meetings or opponents know of earlier games only if `met` lists them.");
  add_if(recipe.position.listed_rounds > 0 ||
             (recipe.config.pairing == Pairing::round_robin && knows_who_has_met(recipe)),
         "A lot says who attacks in fixtures that do not go by seat.");
  add_if(recipe.has(kRounds) && !to_number(recipe.rules.value(kRounds)),
         "If the length is rolled, it is rolled afresh until it leaves a round to play.");
  add_if(recipe.config.playoff > 0,
         "A play-off can be taken up as it begins, but not part-way, and `fixtures` cannot list its games.");
  add_if(recipe.has(kOut) || recipe.is_on_map() || recipe.config.pairing == Pairing::knockout,
         "Those who are out already are placed last, by the standings and not by when they went.");
  for (const char* name : {"out", "left", "met", "fixtures"}) {
    add_if(has_track(recipe, name),
           fmt::format("Here `{}` is your track of that name; rename the track to give it its usual meaning.",
                       name));
  }
  std::erase(sentences, "");
  return fmt::to_string(fmt::join(sentences, " "));
}

}  // namespace wargauge::recipe
