#include "report/story_json.hpp"

#include <fmt/format.h>

#include <cctype>
#include <map>
#include <nlohmann/json.hpp>

#include "io/text.hpp"

namespace wargauge {
namespace {

using Json = nlohmann::json;

// A whole number is written without its ".0".
Json short_number(double number) {
  constexpr double kLargestExact = 1e15;
  if (std::abs(number) < kLargestExact && number == std::floor(number))
    return static_cast<std::int64_t>(number);
  return parse_number(fmt::format("{:.7g}", number)).value_or(0);
}

char letter_of(Result result) { return "ILDW"[static_cast<int>(result)]; }

// Writes each frame as its differences from the one before, so that a long campaign on a large map stays
// small.
class FrameEncoder {
 public:
  explicit FrameEncoder(std::size_t territories) : owners_(territories, Story::kNone) {}

  Json encode(const Story::Frame& frame) {
    Json encoded = {{"title", frame.title}, {"lines", Json::array()}, {"round", frame.round}};
    for (std::size_t line = 0; line < frame.lines.size(); ++line) {
      if (!frame.tells_map(line)) encoded["lines"].push_back(frame.lines[line]);
    }
    if (frame.runs_on) encoded["runs_on"] = true;
    if (!frame.standings.empty()) add_standings(frame, encoded);
    if (frame.owners.size() == owners_.size() && !owners_.empty()) {
      add_owners(frame, encoded);
      add_pieces(frame, encoded);
    }
    if (details_ > kMostDetails) {
      encoded["bare"] = true;
      return encoded;
    }
    for (const Story::Battle& battle : frame.battles)
      encoded["battles"].push_back(
          {battle.attacker, battle.defender, battle.territory, std::string(1, letter_of(battle.result))});
    details_ += frame.battles.size();
    return encoded;
  }

  // What the pieces are, but for their seats, places and sizes.
  Json sorts() const {
    constexpr std::array kRoles = {"site", "town", "city", "army", "share"};
    Json all(sorts_.size(), nullptr);
    for (const auto& [sort, number] : sorts_) {
      const auto& [kind, name, role, size_name] = sort;
      all[number] = {
          {"kind", kind}, {"name", name}, {"role", kRoles[static_cast<int>(role)]}, {"size", size_name}};
    }
    return all;
  }

 private:
  using Sort = std::tuple<std::string, std::string, Story::Piece::Role, std::string>;
  using Placed = std::array<int, 4>;  // its sort, seat, territory and size

  static constexpr std::size_t kMostDetails = 12'000;  // pieces placed and battles, at some 16 bytes each

  static void add_standings(const Story::Frame& frame, Json& encoded) {
    std::string results;
    for (const ExactStanding& standing : frame.standings) {
      const char letter = letter_of(standing.result);
      results += standing.out ? static_cast<char>(std::tolower(letter)) : letter;
      encoded["holdings"].push_back(short_number(standing.holdings));
    }
    encoded["results"] = results;
  }

  void add_owners(const Story::Frame& frame, Json& encoded) {
    for (std::size_t territory = 0, skipped = 0; territory < owners_.size(); ++territory, ++skipped) {
      if (frame.owners[territory] == owners_[territory]) continue;
      encoded["owners"].push_back(std::exchange(skipped, 0));
      encoded["owners"].push_back(owners_[territory] = frame.owners[territory]);
    }
  }

  void add_pieces(const Story::Frame& frame, Json& encoded) {
    if (details_ > kMostDetails) return;
    std::multimap<Placed, int> gone = std::exchange(standing_, {});
    for (const Story::Piece& piece : frame.pieces) {
      const int sort = sorts_
                           .try_emplace({piece.kind, piece.name, piece.role, piece.size_name},
                                        static_cast<int>(sorts_.size()))
                           .first->second;
      const Placed placed = {sort, piece.seat, piece.territory, piece.size};
      if (const auto stays = gone.find(placed); stays != gone.end()) {
        standing_.insert(gone.extract(stays));
        continue;
      }
      standing_.emplace(placed, pieces_++);
      encoded["placed"].push_back(placed);
      ++details_;
    }
    for (const auto& entry : gone) encoded["removed"].push_back(entry.second);
  }

  std::vector<int> owners_;
  std::map<Sort, int> sorts_;
  std::multimap<Placed, int> standing_;  // with the number that each was given as it was placed
  int pieces_ = 0;
  std::size_t details_ = 0;
};

Json map_json(const std::vector<Story::Territory>& map) {
  Json all = Json::array();
  for (const Story::Territory& territory : map) {
    Json& one = all.emplace_back(Json{{"name", territory.name}, {"borders", territory.borders}});
    if (territory.position) one[territory.is_hex ? "hex" : "square"] = *territory.position;
  }
  return all;
}

Json shaded_map_json(const ShadedMap& map) {
  Json shades = Json::array();
  for (const ShadedMap::Shade& shade : map.shades) {
    Json& one = shades.emplace_back(Json{{"territory", shade.territory},
                                         {"value", short_number(shade.value)},
                                         {"label", shade.label},
                                         {"text", shade.text}});
    if (shade.faint) one["faint"] = true;
    if (shade.group != Story::kNone) one["group"] = shade.group;
  }
  return {{"title", map.title},
          {"caption", map.caption},
          {"unit", map.unit},
          {"shades", std::move(shades)},
          {"range", {short_number(map.range.front()), short_number(map.range.back())}},
          {"ends", map.ends},
          {"diverges", map.diverges}};
}

Json guide_json(const StoryGuide& guide, Json sorts) {
  Json spells = Json::array();
  for (const auto& [seat, first, last] : guide.spotlight.spells)
    spells.push_back({{"seat", seat}, {"first", first}, {"last", last}});
  return {{"players", guide.players},
          {"round", guide.round},
          {"title", guide.title},
          {"ownership", guide.ownership},
          {"spotlight", {{"text", guide.spotlight.text}, {"spells", std::move(spells)}}},
          {"told", guide.told},
          {"rounds_played", guide.rounds_played},
          {"sorts", std::move(sorts)}};
}

}  // namespace

Json story_json(const Section& section) {
  const Story& story = section.story;
  FrameEncoder encoder(story.map.size());
  Json parts = {{"frames", Json::array()}, {"map", map_json(story.map)}, {"maps", Json::array()}};
  for (const Story::Frame& frame : story.frames) parts["frames"].push_back(encoder.encode(frame));
  for (const ShadedMap& map : section.maps) {
    if (!map.shades.empty()) parts["maps"].push_back(shaded_map_json(map));
  }
  if (section.guide) parts["guide"] = guide_json(*section.guide, encoder.sorts());
  if (!story.failure.empty()) parts["failure"] = story.failure;
  if (section.is_awaited) parts["awaited"] = true;
  return parts;
}

}  // namespace wargauge
