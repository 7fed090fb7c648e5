#include "models/map/homelands.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <tuple>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/kit/factions.hpp"

namespace wargauge::map {
namespace {

// `rank` is asked of every free territory. Of those that tie, the first is taken.
template <class Rank>
int best_free(const std::vector<int>& owners, const Rank& rank) {
  int best = kUnowned;
  for (int territory = 0; territory < std::ssize(owners); ++territory) {
    if (owners[territory] == kUnowned && (best == kUnowned || rank(territory) > rank(best))) best = territory;
  }
  return best;
}

}  // namespace

std::vector<std::vector<int>> marked_lands(const Map& map, const std::vector<std::string>& names,
                                           const std::string& file) {
  std::vector<std::vector<int>> lands = marked_owners(map, names);
  if (std::ranges::all_of(lands, [](const std::vector<int>& land) { return land.empty(); })) return {};
  check_all_have_land(lands, names, file);
  return lands;
}

std::vector<std::vector<int>> marked_owners(const Map& map, const std::vector<std::string>& names) {
  std::vector<std::vector<int>> lands(names.size());
  Mistakes mistakes;
  for (int territory = 0; territory < map.size(); ++territory) {
    int owners = 0;
    for (const std::string& feature : map[territory].features) {
      const std::optional<int> seat = find_faction(names, feature);
      if (!seat) continue;
      lands[*seat].push_back(territory);
      if (++owners == 2)
        mistakes.add(map[territory].origin,
                     fmt::format(R"("{}" can have only one owner)", map[territory].name));
    }
  }
  mistakes.throw_if_any();
  return lands;
}

void check_all_have_land(const std::vector<std::vector<int>>& lands, const std::vector<std::string>& names,
                         const std::string& file, const std::string& advice) {
  std::vector<std::string> landless;
  for (std::size_t seat = 0; seat < names.size(); ++seat) {
    if (lands[seat].empty()) landless.push_back(names[seat]);
  }
  if (landless.empty()) return;
  throw InputError(Mistake{
      file,
      fmt::format("the map gives no land to {}. Give some to each of the {} factions, or change players{}",
                  listed(landless, "or"), names.size(), advice)});
}

std::vector<std::vector<int>> spread_homes(const Map& map, int factions, const std::vector<int>& first) {
  std::vector<std::vector<int>> lands;
  const auto room = [&](int territory) {
    if (lands.empty()) return std::pair(map.remoteness(territory), 0);
    std::pair nearest_and_total(Map::kNoWay, 0);
    for (const std::vector<int>& land : lands) {
      nearest_and_total.first = std::min(nearest_and_total.first, map.distance(territory, land.front()));
      nearest_and_total.second += map.distance(territory, land.front());
    }
    return nearest_and_total;
  };
  for (int seat = 0; seat < factions; ++seat)
    lands.push_back({seat < std::ssize(first) ? first[seat] : best_free(owners_of(map, lands), room)});
  return lands;
}

void grow_lands(const Map& map, std::vector<std::vector<int>>& lands, int most, HemmedIn hemmed_in) {
  std::vector<int> owners = owners_of(map, lands);
  for (int size = 1; size < most; ++size) {
    for (int seat = 0; seat < std::ssize(lands); ++seat) {
      const auto joins = [&](int territory) {
        return std::ranges::any_of(map.borders(territory), [&](int other) { return owners[other] == seat; });
      };
      const int next = best_free(owners, [&](int territory) {
        return std::pair(joins(territory), -map.distance(lands[seat].front(), territory));
      });
      if (next == kUnowned) return;
      if (!joins(next) && hemmed_in == HemmedIn::passes) continue;
      owners[next] = seat;
      lands[seat].push_back(next);
    }
  }
}

std::vector<int> owners_of(const Map& map, const std::vector<std::vector<int>>& lands) {
  std::vector<int> owners(map.size(), kUnowned);
  for (int seat = 0; seat < std::ssize(lands); ++seat) {
    for (const int territory : lands[seat]) owners[territory] = seat;
  }
  return owners;
}

}  // namespace wargauge::map
