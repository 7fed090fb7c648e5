// Keeps books of its own from what a war tells, and holds the war to the rules' invariants.
#pragma once

#include <map>
#include <set>

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::test::of_warmaster {

constexpr int kDeeds = static_cast<int>(warmaster::Deed::season_ended) + 1;

class Auditor : public warmaster::Watcher {
 public:
  explicit Auditor(const warmaster::War& war) : war_(war) {}

  void see(const warmaster::Event& event) override;
  void see(const warmaster::Battle& battle) override;

  std::set<std::string> faults;
  std::map<warmaster::Deed, int> deeds;
  std::set<std::string> rules_used;

 private:
  struct Account {
    int points = 0;
    int mp = 0;
  };

  void require(bool holds, const char* what);
  void open_books();
  void check_attendance(const warmaster::Event& event);
  void see_purchase(const warmaster::Event& event);
  void see_move(const warmaster::Event& event);
  void see_march(const warmaster::Event& event);
  void see_falling_back(const warmaster::Army& army);
  void audit_map();
  void audit_side(int side);
  Account& account_of(const warmaster::Army& army) { return accounts_[{army.side, army.number}]; }
  void lose(const warmaster::Event& event, warmaster::Loss cause, int price);

  const warmaster::War& war_;
  std::map<std::pair<int, int>, Account> accounts_;
  std::array<warmaster::Ledger, 2> ledgers_{};
  std::array<int, 2> talents_{};
  std::array<int, 2> troops_{};  // at the start
  int cities_ = 0;
  int towns_ = 0;
  int wild_ = 0;
};

}  // namespace wargauge::test::of_warmaster
