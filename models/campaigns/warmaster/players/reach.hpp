// Where one army can get to, and at what cost.
#pragma once

#include <optional>
#include <span>

#include "models/campaigns/warmaster/rules.hpp"

namespace wargauge::warmaster {

// A rough reckoning of a march, with no forcing.
struct Journey {
  int seasons = 0;  // after this one
  int points = 0;   // lost on the way, Winters included
};

// The ways that an army can go this season, by the fewest MP. No way leads on through an enemy.
//
// One search spreads out from the army, and each question takes it only as far as its answer needs. It always
// goes in the same order, so which of two equal ways it finds does not depend on the questions. Most ways are
// straight, and need no search.
class Reach {
 public:
  Reach(const World& world, int side);

  // The board must not change between this and any question.
  void begin(const War& war, const Army& army);

  // In the order that they were found.
  std::span<const int> provinces();

  // Those that are nearer the target than the army is, and no more steps away than it has MP.
  std::span<const int> provinces_towards(int target);

  // A quick test, which is false only if `toll` would give none.
  bool might_reach(int province, Cost deed = {}) const { return steps_[province] + deed.mp <= most_mp_; }

  // The points lost in going there and then paying `deed`, with any forced marches; none if that cannot be
  // done.
  std::optional<int> toll(int province, Cost deed = {}) {
    const int points = might_reach(province, deed) ? points_lost(province, deed) : kNoLimit;
    return points < army_->points ? std::optional(points) : std::nullopt;
  }

  // To another province; none if the army cannot pay it without a forced march.
  std::optional<Cost> unforced_cost(int province);

  // The provinces to be entered, on the way to another that is within reach.
  std::span<const int> way_to(int province);

  // To a province however far, and until `deed` is paid there.
  Journey reckon(int target, Cost deed) const;

 private:
  // A Cost as one number, which is quicker to add and compare.
  using Price = std::uint64_t;
  static constexpr Price kMp = Price{1} << 32U;
  static constexpr Price kOutOfReach = UINT64_MAX;

  static Price price_of(Cost cost) { return cost.mp * kMp + cost.points; }
  static Cost cost_of(Price price) { return {static_cast<int>(price / kMp), static_cast<int>(price % kMp)}; }

  struct Tariff {
    std::array<Price, 4> entry;  // foreign or own, then the same with an enemy there
    Price least;
    bool is_flat;  // its own land is no cheaper, and no dearer
  };

  struct Way {
    Price price = kOutOfReach;
    Price price_before = kOutOfReach;
    int before = kNowhere;
    bool queued = false;
  };

  Price entry_price(const Province& province) const {
    return tariff_->entry[(province.owner == side_ ? 1 : 0) + (province.has_enemy_of(side_) ? 2 : 0)];
  }

  // What the last step to the province costs over the least.
  Price surcharge(int province) const { return entry_price(war_->provinces[province]) - tariff_->least; }

  std::span<const int> found() const { return std::span(found_).first(count_found_); }
  int points_lost(int province, Cost deed);
  Price price_to(int province, int most_mp);
  bool goes_straight(int province);
  Price search_for(int province, Price too_dear);
  std::span<const int> searched_way_to(int province);
  void start_search();
  void search_through(std::size_t turn);

  int side_;
  std::array<Tariff, 2> tariffs_{};  // without a train, and with one

  const War* war_ = nullptr;
  const Army* army_ = nullptr;
  const Tariff* tariff_ = nullptr;
  std::span<const std::int16_t> steps_;  // from the army
  int most_mp_ = 0;

  std::vector<int> route_;  // a straight one from the front, and one that was searched for from the back
  std::vector<int> towards_;

  bool has_started_ = false;
  std::vector<Way> ways_;
  std::vector<int> found_;
  std::vector<int> queue_;  // a ring, whose size is a power of two
  std::size_t count_found_ = 0;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
};

}  // namespace wargauge::warmaster
