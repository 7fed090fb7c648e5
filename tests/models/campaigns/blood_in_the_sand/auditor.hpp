#pragma once

#include <map>
#include <set>

#include "models/campaigns/blood_in_the_sand/war.hpp"

namespace wargauge::sand {

constexpr int kDeeds = static_cast<int>(Deed::week_ended) + 1;

// Keeps its own books of a campaign, and checks the game against them and against the rules' invariants.
class Auditor : public Watcher {
 public:
  explicit Auditor(const War& war) : war_(war), banks_(war.rules.players), neutral_(war.map.size()) {}

  void see(const Event& event) override;
  void see(const Purchase& purchase) override;
  void see(const Battle& battle) override;

  std::set<std::string> faults;  // what should have held
  std::set<std::string> rules_used;
  std::set<Deed> deeds;

 private:
  void expect(bool holds, const char* invariant);
  void note(bool used, const char* rule);
  void check_board();
  void check_lists();
  void check_choices(const Purchase& purchase);
  void check_size(const Battle& battle, const Combatant& side);
  void check_muster(const Battle& battle, const Combatant& side);
  void check_pay(const Combatant& side, const Combatant& other);
  void note_losses(const Combatant& side);

  const War& war_;
  std::vector<std::int64_t> banks_;
  std::ptrdiff_t neutral_;
  int field_ = kNowhere;  // of the battle in hand

  std::map<const Army*, int> prices_;
  std::set<const Army*> last_lost_;
  std::set<const Army*> buyers_;  // of new entries, for the battle in hand
};

}  // namespace wargauge::sand
