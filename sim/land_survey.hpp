// What happens on a campaign's map, over many campaigns. They are played again for it, so a batch pays
// nothing.
#pragma once

#include <map>

#include "sim/execution.hpp"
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

// Of the first `campaigns`, up to kSurveyedCampaigns; or of none, if the Shape has no map. It does not depend
// on the threads or the crew.
LandSurvey survey_lands(const Campaign& campaign, std::uint64_t seed, std::uint64_t campaigns,
                        const Execution& execution);

}  // namespace wargauge
