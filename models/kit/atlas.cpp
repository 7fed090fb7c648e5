// The `map.*` parameters of recipes and scripts, and the Atlas that they make.
#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "io/text.hpp"
#include "models/kit/declarations.hpp"
#include "models/kit/lands.hpp"
#include "models/kit/named_file.hpp"

namespace wargauge {
namespace {

constexpr std::string_view kFeatureKey = "map.features.";

std::string feature_key(const std::string& name) { return fmt::format("{}{}", kFeatureKey, name); }

// What is wrong with a map of this size, on which so many territories can take a feature.
std::vector<Conflict> crowding(const AtlasConfig& config, int starting_land, int territories, int ground) {
  std::vector<Conflict> conflicts;
  if (starting_land > territories) {
    conflicts.push_back(
        {{"players", "map.start_land"},
         fmt::format("the players need {} territories, with map.start_land ({}) each, but the map has {}",
                     starting_land, config.start_land, territories)});
  }
  if (config.scattered_in_all() > ground) {
    conflicts.push_back(
        {{},
         fmt::format("map.features scatters {}, but the map has room for only {}, at one to a territory",
                     config.scattered_in_all(), ground)});
    for (const auto& feature : config.scattered) conflicts.back().keys.push_back(feature_key(feature.first));
  }
  return conflicts;
}

// For "Player 2" or "faction2": from 1.
std::optional<int> seat_number_in(const std::string& key) {
  constexpr std::size_t kLongest = 20;
  static const std::regex form(R"((?:player|faction)[ _]?(\d{1,9}))");
  std::smatch parts;
  if (key.size() > kLongest || !std::regex_match(key, parts, form)) return std::nullopt;
  return std::stoi(parts[1]);
}

// An owner is given by its name, and any other feature as a formula writes it.
std::string atlas_feature(const AtlasConfig& config, const std::vector<std::string>& players,
                          const std::string& word) {
  std::string key = name_key(word);
  if (const std::optional<int> seat = find_faction(players, word)) return name_key(players[*seat]);
  if (const std::optional<int> number = seat_number_in(key)) {
    if (*number >= 1 && *number <= std::ssize(players)) return name_key(players[*number - 1]);
    throw InputError(
        fmt::format(R"(there is no "{}": the players are numbered from 1 to {})", word, players.size()));
  }
  std::string feature = key;
  std::ranges::replace_if(
      feature, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  if (std::ranges::count(config.scattered, feature, &std::pair<std::string, int>::first) > 0) return feature;
  for (int seat = 0; seat < std::ssize(players); ++seat) {
    for (const std::string& name : {players[seat], player_name(seat), seat_name(seat)}) {
      if (!is_near_miss(key, name_key(name))) continue;
      throw InputError(fmt::format(
          R"("{}" is nearly the name of a player, "{}". If it is a feature, set {} = 0 in the rules)", word,
          name, feature_key(feature)));
    }
  }
  if (is_identifier(feature)) return feature;
  throw InputError(fmt::format(
      R"("{}" is not a player, and a feature's name takes only the letters A to Z, digits and spaces, with a letter first)",
      word));
}

map::Map atlas_map(const Rules& rules, const AtlasConfig& config, const std::vector<std::string>& players) {
  const std::vector<Conflict> conflicts = atlas_conflicts(config, static_cast<int>(players.size()));
  if (!conflicts.empty()) throw InputError(conflicts.front().message);
  if (config.file.empty())
    return config.hexes > 0 ? map::make_hexes(config.hexes) : map::make_grid(config.grid[0], config.grid[1]);
  return map::parse_map_with(*named_file(rules, "map.file"),
                             [&](const std::string& word) { return atlas_feature(config, players, word); });
}

// As `marked_lands`, but some players may have none.
std::vector<std::vector<int>> lands_of_some(const map::Map& map, const std::vector<std::string>& players,
                                            const std::string& file) {
  std::vector<std::string> owners;
  for (int territory = 0; territory < map.size(); ++territory) {
    for (const std::string& feature : map[territory].features) {
      const std::optional<int> seat = find_faction(players, feature);
      if (seat && std::ranges::count(owners, players[*seat]) == 0) owners.push_back(players[*seat]);
    }
  }
  if (owners.empty()) return {};
  const std::vector<std::vector<int>> marked = map::marked_lands(map, owners, file);
  std::vector<std::vector<int>> lands(players.size());
  for (std::size_t owner = 0; owner < owners.size(); ++owner)
    lands[std::ranges::find(players, owners[owner]) - players.begin()] = marked[owner];
  return lands;
}

}  // namespace

const Fields<AtlasConfig>& atlas_fields() {
  static const Fields<AtlasConfig> declared = [] {
    Fields<AtlasConfig> fields;
    fields.text(&AtlasConfig::file, "map.file", ValueKind::path, "Your own map, in place of hexes or a grid.")
        .up_to_mb(map::kLargestMapMb);
    fields
        .whole(&AtlasConfig::hexes, "map.hexes", 0, {0, map::kMostRings},
               "Rings of hexes round a centre: 2 make 19 hexes, and 3 make 37. With 0 there are none.")
        .only_with("map.file", "");
    for (Parameter& side : fields.list<2>(&AtlasConfig::grid, "map.grid", {0, 0}, {0, map::kMaxTerritories},
                                          "Columns and rows of a grid of squares. With 0 there is none."))
      side.only_with("map.file", "");
    fields.whole(&AtlasConfig::start_land, "map.start_land", 1, {1, map::kMaxTerritories},
                 "Territories that each player starts with, unless your map gives them out.");
    return fields;
  }();
  return declared;
}

Parameter feature_parameter(const std::string& name) {
  Parameter parameter{feature_key(name),
                      ValueKind::whole,
                      0,
                      fmt::format("Territories, drawn by lot, that have the feature {}.", name),
                      {0, map::kMaxTerritories}};
  parameter.title = name;
  return parameter.off_at(0);
}

AtlasConfig read_atlas(const Rules& rules) {
  AtlasConfig config = atlas_fields().read(rules);
  for (const Parameter& parameter : rules.schema->parameters) {
    if (!parameter.key.starts_with(kFeatureKey)) continue;
    config.scattered.emplace_back(parameter.key.substr(kFeatureKey.size()),
                                  static_cast<int>(std::get<std::int64_t>(rules.value(parameter.key))));
  }
  return config;
}

std::vector<Conflict> atlas_conflicts(const AtlasConfig& config, int players) {
  if (config.scattered.size() > Atlas::kMostFeatures) {
    return {{{feature_key(config.scattered.back().first)},
             fmt::format("a map may have {} kinds of feature", Atlas::kMostFeatures)}};
  }
  if (!config.file.empty()) return {};
  const auto [columns, rows] = config.grid;
  if ((columns > 0) != (rows > 0))
    return {{{"map.grid.1", "map.grid.2"}, "map.grid needs both its columns and its rows, as in [6, 6]"}};
  if (config.hexes > 0 && columns > 0) {
    return {{{"map.hexes", "map.grid.1", "map.grid.2"},
             "a map is either hexes or a grid. Set map.hexes to 0, or map.grid to [0, 0]"}};
  }
  if (!config.has_map()) {
    if (config.scattered_in_all() == 0) return {};
    return {{{feature_key(config.scattered.front().first)},
             "map.features needs a map. Set map.hexes, map.grid or map.file"}};
  }
  const int territories = config.hexes > 0 ? map::hexes_within(config.hexes) : columns * rows;
  std::vector<Conflict> conflicts = crowding(config, players * config.start_land, territories, territories);
  for (Conflict& conflict : conflicts) {
    if (config.hexes > 0) conflict.keys.emplace_back("map.hexes");
    if (columns > 0) conflict.keys.insert(conflict.keys.end(), {"map.grid.1", "map.grid.2"});
  }
  check_grid_size(conflicts, config.grid, map::kMaxTerritories);
  return conflicts;
}

Atlas::Atlas(const Rules& rules, const std::vector<std::string>& players) : Atlas(rules, players, false) {}

Atlas::Atlas(const Rules& rules, const std::vector<std::string>& players, bool may_be_landless)
    : config_(read_atlas(rules)),
      map_(atlas_map(rules, config_, players)),
      marked_(map_.size()),
      starts_(may_be_landless ? lands_of_some(map_, players, config_.file)
                              : map::marked_lands(map_, players, config_.file)),
      starts_are_assigned_(!starts_.empty()) {
  note_features(players);
  note_borders();
  find_ground();
  const int seats = static_cast<int>(players.size());
  Mistakes mistakes;
  for (const Conflict& conflict : crowding(config_, starts_are_assigned_ ? 0 : seats * config_.start_land,
                                           map_.size(), static_cast<int>(ground_.size())))
    mistakes.add(config_.file, conflict.message);
  mistakes.throw_if_any();
  if (!starts_are_assigned_) starts_ = map::fair_lands(map_, seats, config_.start_land);
  const std::vector<int> owners = map::owners_of(map_, starts_);
  const auto owned = std::stable_partition(ground_.begin(), ground_.end(), [&owners](int territory) {
    return owners[territory] == map::kUnowned;
  });
  neutral_ground_ = static_cast<int>(owned - ground_.begin());
}

bool Atlas::gives_everyone_land() const {
  return std::ranges::none_of(starts_, [](const std::vector<int>& land) { return land.empty(); });
}

std::string Atlas::in_words() const {
  if (!config_.file.empty()) return fmt::format("a map of {} territories", map_.size());
  if (config_.hexes > 0) return fmt::format("{} hexes", map_.size());
  return fmt::format("a grid of {} by {}", config_.grid[0], config_.grid[1]);
}

void Atlas::note_features(const std::vector<std::string>& players) {
  for (const auto& feature : config_.scattered) features_.push_back(feature.first);
  for (int territory = 0; territory < map_.size(); ++territory) {
    for (const std::string& feature : map_[territory].features) {
      if (find_faction(players, feature)) continue;
      const auto number = std::ranges::find(features_, feature) - features_.begin();
      if (number == kMostFeatures) {
        throw InputError(
            Mistake{map_[territory].origin,
                    fmt::format(R"("{}" is past the limit of {} kinds of feature)", feature, kMostFeatures)});
      }
      if (number == std::ssize(features_)) features_.push_back(feature);
      marked_[territory] |= std::uint64_t{1} << number;
    }
  }
}

void Atlas::note_borders() {
  words_ = (map_.size() + kWordBits - 1) / kWordBits;
  borders_.resize(static_cast<std::size_t>(map_.size()) * words_);
  for (int territory = 0; territory < map_.size(); ++territory) {
    for (const int next : map_.borders(territory))
      borders_[territory * words_ + next / kWordBits] |= std::uint64_t{1} << (next % kWordBits);
  }
}

// A territory that the file gives one of the scattered features gets no other.
void Atlas::find_ground() {
  for (int territory = 0; territory < map_.size(); ++territory) {
    const std::uint64_t marked = marked_[territory];
    if (marked == 0 || std::countr_zero(marked) >= std::ssize(config_.scattered))
      ground_.push_back(territory);
  }
}

}  // namespace wargauge
