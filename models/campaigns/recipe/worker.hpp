#pragma once

#include "models/campaigns/recipe/absentees.hpp"
#include "models/campaigns/recipe/battles.hpp"
#include "models/campaigns/recipe/conquest.hpp"
#include "models/campaigns/recipe/matchmaker.hpp"

namespace wargauge::recipe {

// Is told of each step just after it is taken, and reads what it likes from the table top.
class Watcher {
 public:
  virtual ~Watcher() = default;

  virtual void see_set_up() {}  // before the rules at `start`; in a campaign under way, once it is taken up
  virtual void see_roll() {}    // if anyone can be away
  virtual void see_act(const Act& /*act*/, Phase /*phase*/) {}  // if it concerned anyone
  virtual void see_pairs() {}
  virtual void see_battles() {}
  virtual void see_round() {}  // before any playing of `end`
  virtual void see_record(const History& /*history*/, int /*round*/) {}
};

// The order of play, for a block of campaigns side by side.
class RecipeWorker final : public Worker {
 public:
  explicit RecipeWorker(const World& world);

  // Throws InputError, with the formula, the round and how to replay it.
  void play(const Block& block, History& history, Scores& scores) override;

  // The block's last campaign alone.
  void replay(const Block& block, History& history, Scores& scores);

  void watch_with(Watcher& watcher) { watcher_ = &watcher; }
  const TableTop& top() const { return top_; }
  const Conquest* conquest() const { return conquest_ ? &*conquest_ : nullptr; }
  const Absentees* absentees() const { return absentees_ ? &*absentees_ : nullptr; }

 private:
  void play_from(int first_lane, const Block& block, History& history, Scores& scores);
  void set_up();
  void settle_length();
  void take_up();
  void play_round(const Block& block, int round, History& history);
  void play_phase(Phase phase);
  void repeat(const Act& act, Phase phase);
  void play_battles(const Block& block, int round);
  void fight(const Block& block);
  bool find_endings(int round, History& history);
  void end_campaigns(const Block& block, int round, History& history);
  void fill_places(Scorecard& card, int lane) const;
  void record(int round, History& history);
  Mistake mistake_for(const columns::Fault& fault) const;

  const Plan& plan_;
  const State& state_;
  int played_;  // rounds, before the History's first
  TableTop top_;
  Matchmaker matchmaker_;
  std::optional<Conquest> conquest_;
  std::optional<Absentees> absentees_;
  Battles battles_;
  Watcher nobody_;
  Watcher* watcher_ = &nobody_;
};

}  // namespace wargauge::recipe
