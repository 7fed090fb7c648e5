// What happens on a campaign's map, over many campaigns.
#pragma once

#include <map>
#include <span>

#include "sim/land_log.hpp"
#include "sim/system.hpp"
#include "sim/tally.hpp"

namespace wargauge {

// Enough for a chance of winning to within a point.
constexpr std::uint64_t kSurveyedCampaigns = 16384;

// A seat or a territory, for as long as every campaign has the same one.
class Constant {
 public:
  void see(int value) { value_ = value_ == kUnseen || value_ == value ? value : Story::kNone; }
  void see(const Constant& other) {
    if (other.value_ != kUnseen) see(other.value_);
  }
  int value() const { return value_ == kUnseen ? Story::kNone : value_; }

  bool operator==(const Constant&) const = default;

 private:
  static constexpr int kUnseen = -2;

  int value_ = kUnseen;
};

// Its sums are by group, as a Tally's are.
struct LandSurvey {
  struct Start {
    GroupSums players{};  // who started there
    GroupSums wins{};     // theirs, with ties shared
    Constant seat;

    bool operator==(const Start&) const = default;
  };

  std::uint64_t campaigns = 0;
  GroupSums campaigns_by_group{};
  std::vector<GroupSums> changes;  // of hands, by territory: see LandLog
  std::map<int, Start> starts;     // by the territory that each is known by
  std::vector<Constant> start_of;  // by territory: the start that it is part of

  bool operator==(const LandSurvey&) const = default;
};

// One for each lane of a block; or none, if the Shape has no map.
std::vector<LandLog> land_logs_for(const Shape& shape);

// A LandSurvey in the making. Its sums are whole, so they add up in any order, on any threads or crew.
class LandCounts {
 public:
  // Of the block that begins with campaign `first`.
  void add(std::span<const LandLog> logs, const History& history, std::uint64_t first, int lanes);
  void add(const LandCounts& other);

  LandSurvey survey() const;

  friend auto members_of(LandCounts& counts) { return std::tie(counts.by_first_group_); }

 private:
  using Counts = std::array<std::uint32_t, kBlock>;  // by lane

  struct Start {
    Counts players{};
    Counts win_parts{};
    Constant seat;
  };

  // Blocks that fall in the same groups.
  struct Pile {
    void add(const LandLog& log, const Winners& winners, int lane);
    void add(const Pile& other);
    void add_to(LandSurvey& survey, int first_group) const;

    friend auto members_of(Pile& pile) {
      return std::tie(pile.campaigns, pile.changes, pile.start_of, pile.starts);
    }

    Counts campaigns{};
    std::vector<Counts> changes;
    std::vector<Constant> start_of;
    std::map<int, Start> starts;
  };

  std::map<int, Pile> by_first_group_;
};

}  // namespace wargauge
