#pragma once

#include <bitset>
#include <boost/container/static_vector.hpp>
#include <span>
#include <utility>

#include "sim/first_battle.hpp"
#include "sim/land_log.hpp"
#include "sim/system.hpp"

namespace wargauge {

// A player's round, by the balance of its battles so far.
class RoundResult {
 public:
  void add(Result battle) {
    fought_ = true;
    balance_ += static_cast<int>(battle) - static_cast<int>(Result::even);
  }

  Result result() const {
    if (balance_ != 0) return balance_ > 0 ? Result::won : Result::lost;
    return fought_ ? Result::even : Result::idle;
  }

 private:
  int balance_ = 0;
  bool fought_ = false;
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

  // Until the round ends, `dice` gives spare dice: other ones for each `set`, from 0 to 60,000. That is for
  // every purpose, unless one is named.
  void use_spare_dice(int set, std::optional<std::uint32_t> purpose);

  FirstBattle first_battle() const { return {block_, lane_}; }

  // Null, unless the map is being surveyed.
  LandLog* land_log() const { return block_.lands != nullptr ? block_.lands + lane_ : nullptr; }

  // Null, unless it is for a forecast. The games come by way of `first_battle`.
  Scorecard* scorecard() const { return block_.cards != nullptr ? block_.cards + lane_ : nullptr; }

  // Those that have ended.
  int rounds() const { return history_.rounds[lane_]; }

  // Of a round that has ended, from 0.
  std::vector<ExactStanding> standings(int round) const { return history_.standings(round, lane_); }
  Winners winners() const { return history_.winners(lane_); }

  // `attacker` is the attacker's result.
  void battle(Result attacker);
  void battle(int attacker, int defender, Result result);

  // For the measures of how often the weaker side wins.
  void weigh_battle(Result attacker, double attacker_strength, double defender_strength);

  // If the system does not go by the usual rule (see History). All who are named share the win.
  void name_winner(int seat);

  void observe(int measure, double value, double cases = 1) { scores_.observe(measure, lane_, value, cases); }

  // Once the campaign has ended: how many players have left it for good.
  void count_leavers(std::size_t players) {
    scores_.observe_common(common::quit_rate, lane_, static_cast<double>(players), 0);
  }

  void observe_if(int measure, bool happened) { observe(measure, happened ? 1 : 0); }

  // For a total that builds up in play: `add` to it, and count each campaign or player that it is a total of.
  void add(int measure, double value) { observe(measure, value, 0); }
  void count_case(std::initializer_list<int> measures) {
    for (const int measure : measures) observe(measure, 0);
  }

  // Call before each round. At kMaxRounds it is false, and the campaign counts as cut short.
  bool may_go_on();

  // Takes a standing for each player. Throws std::out_of_range for an amount, or a round, that History cannot
  // hold.
  void end_round(std::span<const Standing> standings);

  // The same for any amounts. A system uses the one or the other.
  void end_exact_round(std::span<const ExactStanding> standings);

 private:
  static constexpr std::size_t kMostPurposes = 256;  // in a round

  DiceStream fresh_dice(std::uint32_t purpose) const;
  int close_round();  // returns its number

  boost::container::static_vector<std::pair<std::uint32_t, DiceStream>, kMostPurposes> streams_;
  std::optional<int> spare_set_;
  std::optional<std::uint32_t> spare_purpose_;
  std::bitset<kMaxPlayers> lost_last_battle_;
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

// A prepared campaign whose workers and stories are all made from one `World`.
template <class World, class WorldWorker>
class SerialCampaign final : public Campaign {
 public:
  using Narrator = std::string (*)(const World&, std::uint64_t seed, std::uint64_t campaign);

  SerialCampaign(World world, Shape (*make_shape)(const World&), Narrator narrator)
      : world_(std::move(world)), shape_(make_shape(world_)), narrator_(narrator) {}

  const Shape& shape() const override { return shape_; }
  std::unique_ptr<Worker> make_worker() const override { return std::make_unique<WorldWorker>(world_); }
  std::string narrate(std::uint64_t seed, std::uint64_t campaign) const override {
    return narrator_(world_, seed, campaign);
  }

 private:
  World world_;
  Shape shape_;
  Narrator narrator_;
};

}  // namespace wargauge
