#pragma once

#include <bit>

#include "models/campaigns/total_war/config.hpp"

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

}  // namespace wargauge::total_war
