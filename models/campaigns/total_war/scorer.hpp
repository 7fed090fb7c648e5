#pragma once

#include "models/campaigns/total_war/league.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge::total_war {

// Watches one league, and writes down its rounds and its measures.
class Scorer final : public Watcher {
 public:
  Scorer(const League& league, CampaignLog& log) : league_(league), log_(log) {}

  void see(const Event& event) override;
  void see(const Game& game) override;
  void see(const Transfer& transfer) override;

  // Once the league is over.
  void finish();

 private:
  void note_founders();
  void begin_week();
  void end_week();
  void score_ending();
  void score_faction(int number, bool is_top);
  void score_company(int number, bool is_top);

  const League& league_;
  CampaignLog& log_;
  std::array<Standing, kMaxPlayers> standings_{};
  std::array<RoundResult, kMaxPlayers> results_{};  // this week
  Attack last_game_;
  Factions safe_now_;
  Factions safe_throughout_;
  std::array<int, kMaxPlayers> founders_{};  // by homeland
  int best_members_army_ = kNobody;
  int first_conqueror_ = kNobody;
};

}  // namespace wargauge::total_war
