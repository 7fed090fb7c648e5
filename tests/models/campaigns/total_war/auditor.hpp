#pragma once

#include <map>
#include <set>

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

constexpr int kDeeds = static_cast<int>(Deed::week_ended) + 1;

// Keeps its own maps of a league, and checks the game against them and against the rules' invariants.
class Auditor : public Watcher {
 public:
  explicit Auditor(const League& league) : league_(league), rules_(league.rules) {}

  void see(const Event& event) override;
  void see(const Game& game) override;
  void see(const Transfer& transfer) override;

  std::set<std::string> faults;  // what should have held
  std::set<std::string> rules_used;
  std::set<Deed> deeds;

 private:
  using Shares = std::vector<std::vector<int>>;  // by faction and territory

  void expect(bool holds, const char* invariant);
  void note(bool used, const char* rule);
  void read_map();
  void check_legal(const Attack& attack);
  void check_habits(const Game& game);
  void check_challenge(int challenger, const Attack& attack);
  void check_conquest(int fallen, int conqueror);
  void check_game_transfer(const Transfer& transfer);
  void check_decay(const Transfer& transfer);
  void check_week();

  const League& league_;
  const Config& rules_;
  Shares live_;
  Shares published_;
  Game game_;
  int moved_ = 0;  // by that game
  std::set<int> fallen_;
  std::map<int, int> last_played_;  // by member

  // This week.
  std::map<int, int> issued_;    // by member
  std::map<int, int> received_;  // by faction, less any that were volunteered for
  std::map<int, int> quotas_;
  std::map<int, int> casual_games_;  // by member
  std::set<int> challengers_;        // who played
  std::set<int> defenders_;
};

}  // namespace wargauge::total_war
