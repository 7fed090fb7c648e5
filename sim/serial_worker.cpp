#include "sim/serial_worker.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>

namespace wargauge {
namespace {

void write(PlayerRound& entry, int lane, const Standing& standing) {
  entry.condition[lane] = static_cast<std::int16_t>(standing.condition);
  entry.result[lane] = static_cast<std::int16_t>(standing.result);
  entry.holdings[lane] = static_cast<std::int16_t>(standing.holdings);
  entry.out[lane] = standing.out ? 1 : 0;
}

void idle_until(int longest, History& history, int lane) {
  for (int player = 0; player < history.players(); ++player) {
    const PlayerRound& last = history.at(history.rounds[lane] - 1, player);
    const Standing idle{0, Result::idle, last.holdings[lane], last.out[lane] != 0};
    for (int round = history.rounds[lane]; round < longest; ++round) {
      write(history.at(round, player), lane, idle);
    }
  }
}

}  // namespace

CampaignLog::CampaignLog(const Block& block, int lane, History& history, Scores& scores)
    : block_(block), lane_(lane), history_(history), scores_(scores) {
  history.rounds[lane] = 0;
  history.cut_short[lane] = 0;
}

DiceStream& CampaignLog::dice(std::uint32_t purpose) {
  for (auto& [used_for, stream] : streams_) {
    if (used_for == purpose) return stream;
  }
  if (streams_.size() == kMostPurposes) throw std::out_of_range("a round's dice may have up to 256 purposes");
  return streams_.emplace_back(purpose, fresh_dice(purpose)).second;
}

DiceStream CampaignLog::fresh_dice(std::uint32_t purpose) const {
  const bool is_spare = spare_set_ && spare_purpose_.value_or(purpose) == purpose;
  return DiceStream({seed(), campaign(), is_spare ? kSpareRounds + 1 + *spare_set_ : rounds(), purpose});
}

void CampaignLog::use_spare_dice(int set, std::optional<std::uint32_t> purpose) {
  spare_set_ = set;
  spare_purpose_ = purpose;
  for (auto& [used_for, stream] : streams_) {
    if (purpose.value_or(used_for) == used_for) stream = fresh_dice(used_for);
  }
}

void CampaignLog::battle(Result attacker) {
  observe_if(core::attacker_win_rate, attacker == Result::won);
  observe_if(core::draw_rate, attacker == Result::even);
}

bool CampaignLog::may_go_on() {
  if (history_.rounds[lane_] < kMaxRounds) return true;
  history_.cut_short[lane_] = 1;
  return false;
}

void CampaignLog::end_round(std::span<const Standing> standings) {
  assert(std::ssize(standings) == history_.players());
  if (history_.rounds[lane_] == history_.max_rounds()) {
    throw std::out_of_range("a campaign went past its last round");
  }
  streams_.clear();
  const int round = history_.rounds[lane_]++;
  spare_set_.reset();
  for (int player = 0; player < history_.players(); ++player) {
    const Standing& standing = standings[player];
    const auto [least, most] = std::minmax(standing.condition, standing.holdings);
    if (least < 0 || most > kMaxAmount) {
      throw std::out_of_range("holdings and condition must be from 0 to 32,767");
    }
    write(history_.at(round, player), lane_, standing);
  }
}

void SerialWorker::play(const Block& block, History& history, Scores& scores) {
  for (int lane = 0; lane < block.count; ++lane) {
    if (block.pulse != nullptr) (*block.pulse)();
    CampaignLog log(block, lane, history, scores);
    play_campaign(log);
    if (history.rounds[lane] == 0) throw std::logic_error("a campaign ended before its first round");
  }
  for (int lane = block.count; lane < kBlock; ++lane) {
    history.rounds[lane] = 1;
    for (int player = 0; player < history.players(); ++player) write(history.at(0, player), lane, {});
  }
  const int longest = *std::ranges::max_element(history.rounds);
  for (int lane = 0; lane < kBlock; ++lane) idle_until(longest, history, lane);
}

}  // namespace wargauge
