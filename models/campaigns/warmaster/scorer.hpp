#pragma once

#include "models/campaigns/warmaster/war.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge::warmaster {

// Watches one war, and writes down its rounds and its measures.
class Scorer final : public Watcher {
 public:
  Scorer(const War& war, CampaignLog& log) : war_(war), log_(log) {}

  void see(const Event& event) override;
  void see(const Battle& battle) override;

  // Once the war is over.
  void finish();

 private:
  void end_siege(const Event& event);
  void score_endings();
  void score_losses();

  const War& war_;
  CampaignLog& log_;
  std::array<Standing, kSides> standings_{};
  std::array<RoundResult, kSides> results_{};  // this season
  int battles_ = 0;
  int retreats_ = 0;
  int sieges_ = 0;
  int big_winner_ = kNobody;
  bool big_upset_ = false;
};

}  // namespace wargauge::warmaster
