#include "sim/block_player.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

#include "sim/scores.hpp"
#include "sim/splicer.hpp"

namespace wargauge {

BlockPlayer::BlockPlayer(const Campaign& campaign, std::uint64_t seed, const Execution& execution)
    : history_(campaign.shape().player_count(), campaign.shape().max_rounds),
      scores_(campaign.shape().sums()),
      shape_(campaign.shape()),
      seed_(seed),
      worker_(campaign.make_worker()) {
  if (execution.should_stop) check_ = [execution] { execution.check(); };
}

void BlockPlayer::play(std::uint64_t first, int count, History& history, Scores& scores, bool logs_lands) {
  if (check_) check_();
  if (logs_lands && land_logs_.empty()) land_logs_ = land_logs_for(shape_);
  worker_->play(
      {seed_, first, count, nullptr, check_ ? &check_ : nullptr, logs_lands ? land_logs_.data() : nullptr},
      history, scores);
  score_block(history, shape_.thresholds, scores);
}

const Scores& BlockPlayer::play_alone(std::uint64_t first, int count) {
  scores_.clear();
  play(first, count, history_, scores_);
  return scores_;
}

std::vector<PlayedBlock> BlockPlayer::play_opening(std::uint64_t campaigns) {
  std::vector<PlayedBlock> blocks;
  for (std::uint64_t first = 0; first < std::min<std::uint64_t>(campaigns, kGroups); first += kBlock) {
    const auto lanes = static_cast<int>(std::min<std::uint64_t>(kBlock, campaigns - first));
    History history(shape_.player_count(), shape_.max_rounds);
    scores_.clear();
    play(first, lanes, history, scores_, !shape_.map.empty());
    blocks.push_back({history.trimmed(), scores_, lanes, land_logs_});
  }
  return blocks;
}

// A block of the opening is the first of its pile, so its scores replace none.
const History& BlockPlayer::play_or_recall(std::uint64_t first, int count,
                                           std::span<const PlayedBlock> opening, bool logs_lands) {
  if (first / kBlock < opening.size()) {
    scores_ = opening[first / kBlock].scores;
    if (logs_lands) land_logs_ = opening[first / kBlock].lands;
    return opening[first / kBlock].history;
  }
  play(first, count, history_, scores_, logs_lands);
  return history_;
}

void BlockPlayer::splice(const History& history, std::uint64_t first, int lanes, const Endings& endings) {
  const Splicer splicer(endings, history, lanes);
  splicer.score_real(scores_);
  if (!shape_.splices_twins) return splicer.score_made_up(scores_);

  // A block of twins is one sample, so all that comes of it goes to one lane: the next each time round.
  Scores unwanted(shape_.sums());
  worker_->play({seed_, kFirstTwin + first, kBlock, nullptr, check_ ? &check_ : nullptr}, history_, unwanted);
  Splicer(endings, history_, kBlock).score_made_up(scores_, static_cast<int>(first / kGroups % lanes));
}

void BlockPlayer::play_range(std::uint64_t first, std::uint64_t end, Tally& tally, RoundProfile* profile,
                             const Endings* endings, std::span<const PlayedBlock> opening, HopeTable* hopes,
                             LandCounts* lands) {
  for (int group = 0; group < kGroups; group += kBlock)
    play_groups(group, first, end, tally, profile, endings, opening, hopes, lands);
}

void BlockPlayer::play_groups(int group, std::uint64_t first, std::uint64_t end, Tally& tally,
                              RoundProfile* profile, const Endings* endings,
                              std::span<const PlayedBlock> opening, HopeTable* hopes, LandCounts* lands) {
  assert(first % kGroups == 0);
  const std::uint64_t blocks_before_overflow =
      std::numeric_limits<std::uint32_t>::max() /
      Scores::campaign_limit(shape_.player_count(), shape_.max_rounds);

  const HopeSample sample{shape_.hope_stride};
  const std::uint64_t hopes_end = sample.end();
  const std::uint64_t survey_end = lands != nullptr && !shape_.map.empty() ? kSurveyedCampaigns : 0;

  // Blocks kGroups apart fall in the same groups, so their scores pile up lane by lane between tallies.
  for (std::uint64_t next = first + group; next < end;) {
    const auto lanes = static_cast<int>(std::min<std::uint64_t>(kBlock, end - next));
    std::uint64_t piled = 0;
    scores_.clear();
    do {
      const History& history = play_or_recall(next, lanes, opening, next < survey_end);
      if (next < survey_end) lands->add(land_logs_, history, next, lanes);
      if (hopes != nullptr && next < hopes_end && sample.has(next))
        hopes->add(history, lanes, scores_.win_parts(), shape_.rounds_played > 0);
      if (next < kProfiledCampaigns) {
        if (profile != nullptr) profile->add(history, lanes);
        if (endings != nullptr) splice(history, next, lanes, *endings);
      }
      next += kGroups;
    } while (++piled < blocks_before_overflow && next + kBlock <= end);
    tally.add(scores_, group, lanes);
  }
}

}  // namespace wargauge
