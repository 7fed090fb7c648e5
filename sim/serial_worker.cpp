#include "sim/serial_worker.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <stdexcept>
#include <utility>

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

// 1 or 0, from a table: GCC would convert a bool by a branch, and no result of a battle can be guessed.
double count_of_case(bool happened) {
  static constexpr std::array kCounts = {0.0, 1.0};
  return kCounts[static_cast<int>(happened)];
}

}  // namespace

CampaignLog::CampaignLog(const Block& block, int lane, History& history, Scores& scores)
    : block_(block), lane_(lane), history_(history), scores_(scores) {
  history.rounds[lane] = 0;
  history.cut_short[lane] = 0;
  history.names_winners[lane] = 0;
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
  observe(core::attacker_win_rate, count_of_case(attacker == Result::won));
  observe_if(core::draw_rate, attacker == Result::even);
}

void CampaignLog::battle(int attacker, int defender, Result result) {
  battle(result);
  std::uint64_t losers = lost_last_battle_.to_ullong();
  const auto note = [&](int seat, bool lost) {
    const std::uint64_t lost_before = losers >> seat & 1U;
    const auto lost_now = static_cast<std::uint64_t>(lost);
    scores_.observe_common(common::repeat_battle_loss_rate, lane_,
                           count_of_case((lost_before & lost_now) != 0), count_of_case(lost_before != 0));
    losers ^= (lost_before ^ lost_now) << seat;
  };
  note(attacker, result == Result::lost);
  note(defender, result == Result::won);
  lost_last_battle_ = losers;
}

void CampaignLog::weigh_battle(Result attacker, double attacker_strength, double defender_strength) {
  const double gap = std::abs(attacker_strength - defender_strength);
  if (campaign() >= kProfiledCampaigns || attacker == Result::even || !(gap > 0)) return;
  const double scale = std::max(std::abs(attacker_strength), std::abs(defender_strength));
  const int size =
      static_cast<int>(kSmallGapParts * gap > scale) + static_cast<int>(kLargeGapParts * gap > scale);
  const double upset = count_of_case((attacker == Result::won) == (attacker_strength < defender_strength));
  scores_.observe_common(common::underdog_win_rate, lane_, upset);
  scores_.observe_common(common::underdog_small_gap_rate + size, lane_, upset);
}

void CampaignLog::name_winner(int seat) {
  if (std::exchange(history_.names_winners[lane_], 1) == 0) {
    for (Row& named : history_.named_winners) named[lane_] = 0;
  }
  history_.named_winners.at(seat)[lane_] = 1;
}

bool CampaignLog::may_go_on() {
  if (history_.rounds[lane_] < kMaxRounds) return true;
  history_.cut_short[lane_] = 1;
  return false;
}

int CampaignLog::close_round() {
  if (history_.rounds[lane_] == history_.max_rounds()) {
    throw std::out_of_range("a campaign went past its last round");
  }
  streams_.clear();
  spare_set_.reset();
  return history_.rounds[lane_]++;
}

void CampaignLog::end_exact_round(std::span<const ExactStanding> standings) {
  assert(std::ssize(standings) == history_.players());
  history_.write_exactly(close_round(), lane_, standings);
}

void CampaignLog::end_round(std::span<const Standing> standings) {
  assert(std::ssize(standings) == history_.players());
  const int round = close_round();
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
    static constexpr std::array<ExactStanding, kMaxPlayers> kNothing{};
    history.rounds[lane] = 1;
    if (history.is_exact()) history.write_exactly(0, lane, std::span(kNothing).first(history.players()));
    for (int player = 0; player < history.players(); ++player) write(history.at(0, player), lane, {});
  }
  const int longest = *std::ranges::max_element(history.rounds);
  for (int lane = 0; lane < kBlock; ++lane) idle_until(longest, history, lane);
}

}  // namespace wargauge
