#pragma once

#include <boost/container/static_vector.hpp>
#include <span>
#include <utility>

#include "sim/dice.hpp"
#include "sim/system.hpp"

namespace wargauge {

// One player's round, as History holds it.
struct Standing {
  int condition = 0;
  Result result = Result::idle;
  int holdings = 0;
  bool out = false;
};

// Where one campaign is written down as it is played.
class CampaignLog {
 public:
  CampaignLog(const Block& block, int lane, History& history, Scores& scores);

  std::uint64_t seed() const { return block_.seed; }
  std::uint64_t campaign() const { return block_.first + lane_; }

  // The round's dice for one purpose. Asking again carries on from the last roll; the round's end invalidates
  // them.
  DiceStream& dice(std::uint32_t purpose);

  // `attacker` is the attacker's result.
  void battle(Result attacker);

  void observe(int measure, double value, double cases = 1) { scores_.observe(measure, lane_, value, cases); }

  // Call before each round. At kMaxRounds it is false, and the campaign counts as cut short.
  bool may_go_on();

  // Takes a standing for each player. Throws std::out_of_range for an amount, or a round, that History cannot
  // hold.
  void end_round(std::span<const Standing> standings);

 private:
  static constexpr std::size_t kMostPurposes = 256;  // in a round

  boost::container::static_vector<std::pair<std::uint32_t, DiceStream>, kMostPurposes> streams_;
  const Block& block_;
  int lane_;
  History& history_;
  Scores& scores_;
};

// A worker for systems that play one campaign at a time, each to its own length.
class SerialWorker : public Worker {
 public:
  void play(const Block& block, History& history, Scores& scores) final;

 protected:
  // Ends at least one round, and at most the Shape's `max_rounds`.
  virtual void play_campaign(CampaignLog& log) = 0;
};

}  // namespace wargauge
