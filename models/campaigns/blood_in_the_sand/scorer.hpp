#pragma once

#include "models/campaigns/blood_in_the_sand/war.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge::sand {

// Watches one campaign, and writes down its rounds and its measures.
class Scorer final : public Watcher {
 public:
  Scorer(const War& war, CampaignLog& log) : war_(war), log_(log) {}

  void see(const Event& event) override;
  void see(const Purchase& purchase) override;
  void see(const Battle& battle) override;

  // Once the campaign is over.
  void finish();

 private:
  void end_week();
  void score_side(const Combatant& side);
  void score_run(const Combatant& side, const Combatant& other);
  void score_faction(int number);

  const War& war_;
  CampaignLog& log_;
  std::array<Standing, kMaxPlayers> standings_{};
  std::array<RoundResult, kMaxPlayers> results_{};  // this week
  int early_leader_ = kNobody;
};

}  // namespace wargauge::sand
