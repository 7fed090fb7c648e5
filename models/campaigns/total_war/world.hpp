// All that is the same in every league: the map, the homelands and the roster.
#pragma once

#include <bit>

#include "models/campaigns/total_war/config.hpp"
#include "models/map/homelands.hpp"

namespace wargauge::total_war {

// A set of territories.
class Territories {
 public:
  // Made from a table: a set that has just been changed by the word is slow to read whole.
  static const Territories& only(int territory);

  bool empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words_) any |= word;
    return any == 0;
  }

  constexpr void set(int territory, bool is_in) {
    std::uint64_t& word = words_[territory / kBits];
    word = (word & ~bit(territory)) | (is_in ? bit(territory) : 0);
  }

  bool contains(int territory) const { return (words_[territory / kBits] & bit(territory)) != 0; }

  int count() const {
    int count = 0;
    for_each([&count](int) { ++count; });
    return count;
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    std::uint64_t later = 0;
    for (int i = 1; i < kWords; ++i) later |= words_[i];
    const int words = later == 0 ? 1 : kWords;  // most maps fit in one
    for (int i = 0; i < words; ++i) {
      for (std::uint64_t left = words_[i]; left != 0; left &= left - 1)
        visit(i * kBits + std::countr_zero(left));
    }
  }

  friend Territories operator-(Territories one, const Territories& other) {
    for (int i = 0; i < kWords; ++i) one.words_[i] &= ~other.words_[i];
    return one;
  }

  friend Territories operator&(Territories one, const Territories& other) {
    for (int i = 0; i < kWords; ++i) one.words_[i] &= other.words_[i];
    return one;
  }

  friend Territories operator|(Territories one, const Territories& other) {
    for (int i = 0; i < kWords; ++i) one.words_[i] |= other.words_[i];
    return one;
  }

 private:
  static constexpr int kBits = 64;
  static constexpr int kWords = kMostTerritories / kBits + 1;

  static constexpr std::uint64_t bit(int territory) {
    return std::uint64_t{1} << static_cast<unsigned>(territory) % kBits;
  }

  std::array<std::uint64_t, kWords> words_{};
};

inline const Territories& Territories::only(int territory) {
  static constexpr auto kEach = [] {
    std::array<Territories, kMostTerritories> each;
    for (int one = 0; one < kMostTerritories; ++one) each[one].set(one, true);
    return each;
  }();
  return kEach[territory];
}

// A faction's land at the start. It has none if it was conquered before the league was taken up.
struct Homeland {
  std::vector<int> territories;
  int capital = 0;
  std::vector<int> neighbours;  // the homelands that it borders
};

struct Homelands {
  std::vector<Homeland> all;
  bool are_assigned = false;  // the map says whose each is
};

// Those that the organiser's map may have.
std::vector<std::string> map_features(const Config& config);

// As the map marks them; or equal blocks of a grid, if it divides so; or grown from the map's capitals, or
// from some that lie far apart. Throws InputError for a map that does not suit the league.
Homelands divide(const Config& config, const map::Map& map);

// A row of the roster. What it leaves unset is drawn, or follows the faction's settings.
struct SignUp {
  std::string name;
  int faction = 0;
  int round = 0;  // from 0
  std::optional<double> skill;
  std::optional<double> attendance;
  std::optional<Policy> policy;

  // The member has joined by the time that play begins.
  bool is_founder(const Config& rules) const { return round == 0 || round < rules.rounds_played; }
};

enum class Type : std::uint8_t { battle, raid };

class World : public MapWorld<Config> {
 public:
  // Throws InputError for a mistake in the map or the roster.
  explicit World(const Rules& rules);

  // The legal sizes of such a game, from the smallest, each as many times as its weight.
  const std::vector<int>& sizes(Type type, bool is_challenge) const {
    return sizes_[static_cast<int>(type)][is_challenge ? 1 : 0];
  }

  // What members reckon with before a game's size and scenario are settled: the most that it could be worth,
  // up to a Hold.
  int top_stake(Type type, bool is_challenge) const {
    return top_stakes_[static_cast<int>(type)][is_challenge ? 1 : 0];
  }

  Homelands homelands;
  std::vector<Territories> borders;  // the map's, as sets
  std::vector<SignUp> roster;

 private:
  std::array<std::array<std::vector<int>, 2>, 2> sizes_;
  std::array<std::array<int, 2>, 2> top_stakes_{};
};

}  // namespace wargauge::total_war
