#include "sim/land_survey.hpp"

#include <algorithm>
#include <cmath>

#include "sim/crew.hpp"
#include "sim/land_log.hpp"

namespace wargauge {
namespace {

// Some blocks that fall in the same groups, so its sums are by lane. They are whole, and add up in any order.
struct SurveyPart {
  using Counts = std::array<std::uint32_t, kBlock>;

  struct Start {
    Counts players{};
    Counts win_parts{};
    Constant seat;
  };

  void add(const LandLog& log, const Winners& winners, int lane) {
    for (std::size_t territory = 0; territory < changes.size(); ++territory) {
      changes[territory][lane] += log.changes[territory];
      const int owner = log.first_owners[territory];
      start_of[territory].see(owner == Story::kNone ? owner : log.homes[owner]);
    }
    for (int seat = 0; seat < std::ssize(log.homes); ++seat) {
      if (std::ranges::count(log.first_owners, seat) == 0) continue;  // out already, in a campaign under way
      Start& start = starts[log.homes[seat]];
      ++start.players[lane];
      start.win_parts[lane] += static_cast<std::uint32_t>(std::rint(kWinParts * share_among(winners, seat)));
      start.seat.see(seat);
    }
  }

  friend auto members_of(SurveyPart& part) { return std::tie(part.changes, part.start_of, part.starts); }

  std::vector<Counts> changes;
  std::vector<Constant> start_of;
  std::map<int, Start> starts;
};

// The blocks that begin at `first`, and at every `stride` after it.
SurveyPart survey_blocks(const Campaign& campaign, std::uint64_t seed, std::uint64_t first,
                         std::uint64_t stride, std::uint64_t end, const Execution& execution) {
  const Shape& shape = campaign.shape();
  const std::unique_ptr<Worker> worker = campaign.make_worker();
  const std::function<void()> pulse = [&execution] { execution.check(); };
  History history(shape.player_count(), shape.max_rounds);
  Scores scores(shape.sums());
  std::vector<LandLog> logs(kBlock, LandLog(shape.player_count(), static_cast<int>(shape.map.size())));
  SurveyPart part;
  part.changes.resize(shape.map.size());
  part.start_of.resize(shape.map.size());
  for (; first < end; first += stride) {
    const auto lanes = static_cast<int>(std::min<std::uint64_t>(kBlock, end - first));
    pulse();
    scores.clear();
    worker->play({seed, first, lanes, nullptr, &pulse, logs.data()}, history, scores);
    for (int lane = 0; lane < lanes; ++lane) part.add(logs[lane], history.winners(lane), lane);
  }
  return part;
}

void add_survey_part(LandSurvey& survey, const SurveyPart& part, std::size_t first_group) {
  const auto add = [first_group](GroupSums& sums, const SurveyPart::Counts& counts) {
    for (int lane = 0; lane < kBlock; ++lane) sums[first_group + lane] += counts[lane];
  };
  for (std::size_t territory = 0; territory < part.changes.size(); ++territory) {
    add(survey.changes[territory], part.changes[territory]);
    survey.start_of[territory].see(part.start_of[territory]);
  }
  for (const auto& [home, counted] : part.starts) {
    LandSurvey::Start& start = survey.starts[home];
    add(start.players, counted.players);
    add(start.wins, counted.win_parts);
    start.seat.see(counted.seat);
  }
}

}  // namespace

LandSurvey survey_lands(const Campaign& campaign, std::uint64_t seed, std::uint64_t campaigns,
                        const Execution& execution) {
  constexpr std::size_t kQuarters = kGroups / kBlock;
  const std::size_t territories = campaign.shape().map.size();
  LandSurvey survey;
  if (territories == 0) return survey;
  survey.campaigns = std::min(campaigns, kSurveyedCampaigns);
  survey.changes.resize(territories);
  survey.start_of.resize(territories);
  for (std::uint64_t number = 0; number < survey.campaigns; ++number)
    ++survey.campaigns_by_group[number % kGroups];

  const std::size_t workers = is_shared(execution) ? execution.crew->size() : execution.threads;
  const std::size_t stride = (workers + kQuarters - 1) / kQuarters * kQuarters;  // in blocks
  const auto blocks = static_cast<std::size_t>((survey.campaigns + kBlock - 1) / kBlock);
  const std::vector<SurveyPart> parts = gather(execution, std::min(stride, blocks), [&](std::size_t part) {
    return survey_blocks(campaign, seed, part * kBlock, stride * kBlock, survey.campaigns, execution);
  });
  for (std::size_t part = 0; part < parts.size(); ++part)
    add_survey_part(survey, parts[part], part % kQuarters * kBlock);
  for (auto& entry : survey.starts) {
    for (double& wins : entry.second.wins) wins /= kWinParts;
  }
  return survey;
}

}  // namespace wargauge
