#include "analysis/fit/log_headings.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "io/text.hpp"

namespace wargauge {
namespace {

constexpr std::size_t kLongestHeading = 48;

// What tells one side's heading from the other's. The rest of the heading is its stem.
struct SideMarks {
  std::string_view first;
  std::string_view second;
  Sides sides;
  bool needs_stem = false;  // columns headed just W and L are standings, and H and A are odds
};

constexpr auto kSideMarks = std::to_array<SideMarks>({
    {"attacker", "defender", Sides::attacker},
    {"attacking", "defending", Sides::attacker},
    {"attack", "defence", Sides::attacker},
    {"attack", "defense", Sides::attacker},
    {"att", "def", Sides::attacker},
    {"challenger", "defender", Sides::attacker},
    {"challenger", "challenged", Sides::attacker},
    {"home", "away", Sides::home},
    {"home", "visitor", Sides::home},
    {"home", "visitors", Sides::home},
    {"home", "visiting", Sides::home},
    {"home", "road", Sides::home},
    {"home", "guest", Sides::home},
    {"host", "guest", Sides::home},
    {"h", "a", Sides::home, true},
    {"white", "black", Sides::white},
    {"winner", "loser", Sides::winner},
    {"winning", "losing", Sides::winner},
    {"victor", "loser", Sides::winner},
    {"victor", "defeated", Sides::winner},
    {"w", "l", Sides::winner, true},
    {"1", "2", Sides::listed},
    {"one", "two", Sides::listed},
    {"first", "second", Sides::listed},
    {"1st", "2nd", Sides::listed},
    {"a", "b", Sides::listed},
    {"i", "j", Sides::listed},
    {"red", "blue", Sides::listed},
    {"left", "right", Sides::listed},
    {"player", "opponent", Sides::reporter},
    {"player", "opp", Sides::reporter},
    {"team", "opponent", Sides::reporter},
    {"team", "opp", Sides::reporter},
    {"name", "opponent", Sides::reporter},
    {"coach", "opponent", Sides::reporter},
    {"me", "opponent", Sides::reporter},
    {"my", "opponent", Sides::reporter},
    {"my", "opp", Sides::reporter},
    {"my", "their", Sides::reporter},
    {"our", "their", Sides::reporter},
    {"your", "opponent", Sides::reporter},
    {"for", "against", Sides::reporter, true},
    {"f", "a", Sides::reporter, true},
    {"", "opponent", Sides::reporter, true},
    {"", "opponents", Sides::reporter, true},
    {"", "opposing", Sides::reporter, true},
    {"", "opp", Sides::reporter, true},
});

// Lists of words, with a space after each.
constexpr std::string_view kPersonWords =
    "player p team coach name user side fighter club general commander competitor participant opponent "
    "manager match game neutral full spieler joueur jugador ";
constexpr std::string_view kArmyWords = "army faction race deck nation country ";
constexpr std::string_view kScoreWords =
    "score scores scored goals goal g points pts vp vps td tds touchdowns runs sets games frames legs ";
constexpr std::string_view kScoreAdjectives = "total final ft fulltime victory battle ";
constexpr std::string_view kWinWords = "wins win won ";

bool is_made_of(std::string_view stem, const std::string& words) {
  if (stem.size() > kLongestHeading) return false;
  std::array<bool, kLongestHeading + 1> reached = {true};
  for (std::size_t at = 0; at < stem.size(); ++at) {
    for (std::string_view rest = words; reached[at] && !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      if (stem.substr(at).starts_with(word)) reached[at + word.size()] = true;
      rest.remove_prefix(word.size() + 1);
    }
  }
  return reached[stem.size()];
}

// Whether the stem has some of `words`, and otherwise only `fillers` and words for a person.
bool is_about(std::string_view stem, std::string_view words, std::string_view fillers = "") {
  const std::string plain = std::string(kPersonWords).append(fillers);
  return !is_made_of(stem, plain) && is_made_of(stem, std::string(plain).append(words));
}

PairedColumns::Topic topic_of_stem(std::string_view stem) {
  using Topic = PairedColumns::Topic;
  if (is_made_of(stem, std::string(kPersonWords))) return Topic::names;
  if (is_about(stem, "id ")) return Topic::ids;
  if (is_about(stem, kArmyWords)) return Topic::armies;
  if (is_about(stem, kScoreWords, kScoreAdjectives)) return Topic::scores;
  if (is_about(stem, kWinWords)) return Topic::wins;
  return is_about(stem, "strength ") ? Topic::strengths : Topic::other;
}

std::optional<ResultHeading::Topic> result_topic_of(std::string_view stem) {
  using Topic = ResultHeading::Topic;
  constexpr std::string_view kFillers = "id final overall battle is did who the of ";
  if (is_about(stem, "winner winning victor ", std::string(kFillers).append(kArmyWords)) ||
      stem == "whowon" || stem == "wonby")
    return Topic::winner;
  if (is_about(stem, "result results res outcome won win wins victory ftr wl wld wdl wlt winloss ",
               kFillers) ||
      stem == "fulltimeresult" || stem == "ftresult" || stem == "1x2")
    return Topic::result;
  if (is_about(stem, "score scoreline ft fulltime ", kFillers)) return Topic::score;
  return std::nullopt;
}

// Calls `use` with what comes before and after each place where the name has the mark.
template <class Use>
void around_each(std::string_view name, std::string_view mark, const Use& use) {
  if (name.size() > kLongestHeading) return;
  for (std::size_t at = name.find(mark); at != std::string_view::npos; at = name.find(mark, at + 1))
    use(std::string(name.substr(0, at)), std::string(name.substr(at + mark.size())));
}

// Calls `use` with each side that the name may be marked for, and the stem that is left.
template <class Use>
void for_each_marking(std::string_view name, Sides sides, const Use& use) {
  for (const SideMarks& marks : kSideMarks) {
    if (marks.sides != sides) continue;
    for (const int side : {1, 0}) {  // player_opponent is the opponent
      const std::string_view mark = side == 0 ? marks.first : marks.second;
      if (mark.empty() || (marks.needs_stem && mark.size() == 1)) continue;
      around_each(name, mark,
                  [&](const std::string& before, const std::string& after) { use(side, before + after); });
    }
  }
}

}  // namespace

std::string squashed(std::string_view heading) {
  std::string letters = folded(heading);
  std::erase_if(letters, [](unsigned char byte) {
    return byte < 0x80 && (byte < 'a' || byte > 'z') && (byte < '0' || byte > '9');
  });
  return letters;
}

std::vector<PairedColumns> paired_columns(const LogHeadings& headings,
                                          const std::optional<PairedColumns>& players) {
  std::map<std::string, std::vector<std::size_t>> places;
  for (std::size_t column = 0; column < headings.size(); ++column)
    places[squashed(headings[column])].push_back(column);
  std::erase_if(places, [](const auto& place) {
    return place.first.find_first_not_of("0123456789") == std::string::npos;
  });
  std::vector<SideMarks> all_marks(kSideMarks.begin(), kSideMarks.end());
  const std::string first = players ? squashed(headings[players->columns[0]]) : "";
  const std::string second = players ? squashed(headings[players->columns[1]]) : "";
  if (players && first != second) all_marks.push_back({first, second, players->sides, true});

  std::vector<PairedColumns> pairs;
  std::set<ColumnPair> taken;
  const auto add = [&](const PairedColumns& pair) {
    if (pair.topic != PairedColumns::Topic::other && taken.insert(pair.columns).second) pairs.push_back(pair);
  };
  for (const auto& place : places) {
    const std::vector<std::size_t>& own = place.second;
    if (own.size() == 2) add({{own[0], own[1]}, Sides::listed, topic_of_stem(place.first), true});
    for (const SideMarks& marks : all_marks) {
      around_each(place.first, marks.first, [&](const std::string& before, const std::string& after) {
        const std::string stem = before + after;
        const auto other = places.find(std::string(before).append(marks.second).append(after));
        if (other != places.end() && !(marks.needs_stem && stem.empty()))
          add({{own[0], other->second[0]}, marks.sides, topic_of_stem(stem)});
      });
    }
  }
  std::ranges::sort(pairs, {}, &PairedColumns::columns);
  return pairs;
}

std::vector<ResultHeading> result_headings(const LogHeadings& headings, Sides sides) {
  std::vector<ResultHeading> found;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    const std::string name = squashed(headings[column]);
    std::optional<ResultHeading> heading;
    for_each_marking(name, sides, [&](int side, const std::string& stem) {
      const std::optional<ResultHeading::Topic> topic = result_topic_of(stem);
      // player1_winner is yes or no, but winning_player is a name.
      if (heading || !topic || (sides == Sides::reporter && side == 0)) return;
      heading = {column, std::max(*topic, ResultHeading::Topic::result), side};
    });
    if (const auto topic = result_topic_of(name); topic && !heading) heading = {column, *topic, std::nullopt};
    if (heading) found.push_back(*heading);
  }
  std::ranges::stable_sort(found, {}, &ResultHeading::topic);
  return found;
}

std::optional<int> side_called(std::string_view word, Sides sides) {
  std::optional<int> found;
  for_each_marking(word, sides, [&](int side, const std::string& stem) {
    if (!found && is_made_of(stem, "player p team side ")) found = side;
  });
  return found;
}

bool has_standard_headings(const LogHeadings& row) {
  return std::ranges::all_of(std::array{"attacker", "defender", "winner"},
                             [&row](const char* name) { return std::ranges::count(row, name) > 0; });
}

bool heads_draws(std::string_view heading) {
  return is_about(squashed(heading), "draw draws drawn tie ties tied ", "is was a ");
}

bool heads_opponents(std::string_view heading) {
  const std::string name = squashed(heading);
  return name == "opponent" || name == "opponentname" || name == "opp" || name == "against";
}

bool heads_occasions(std::string_view heading) {
  return is_about(squashed(heading), "date round week event tournament season year ", "id number no played ");
}

}  // namespace wargauge
