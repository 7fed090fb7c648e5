#include "models/campaigns/warmaster/scorer.hpp"

#include <algorithm>
#include <numeric>

#include "models/campaigns/warmaster/own_measures.hpp"
#include "models/campaigns/warmaster/play.hpp"

namespace wargauge::warmaster {
namespace {

Result result_of(int balance) {
  if (balance == 0) return Result::even;
  return balance > 0 ? Result::won : Result::lost;
}

int balance_for(int side, const Battle& battle) {
  if (battle.winner == kNobody) return 0;
  return battle.winner == side ? 1 : -1;
}

}  // namespace

void Scorer::see(const Event& event) {
  switch (event.deed) {
    case Deed::season_began:
      results_ = {};
      for (const int side : {kBlue, kRed}) {
        const std::int64_t start = war_.rules.starting_points();
        standings_[side].condition = static_cast<int>(
            std::min<std::int64_t>(kMaxAmount, (100 * war_.sides[side].points() + start / 2) / start));
      }
      return;
    case Deed::season_ended:
      for (const int side : {kBlue, kRed}) {
        standings_[side].result = results_[side].result();
        standings_[side].holdings = war_.sides[side].provinces;
        standings_[side].out = war_.sides[side].out;
      }
      return log_.end_round(standings_);
    case Deed::taxed:
      return log_.observe(own::blue_income + event.side, event.amount);
    case Deed::retreated:
      ++retreats_;
      return;
    case Deed::laid_siege:
      ++sieges_;
      return;
    case Deed::siege_lifted:
    case Deed::starved:
    case Deed::stormed:
      return end_siege(event);
    default:
      return;
  }
}

void Scorer::see(const Battle& battle) {
  const int balance = balance_for(battle.attacker.side, battle);
  if (battle.is_assault) log_.observe_if(own::assault_win_rate, balance > 0);
  if (battle.defender.army == nullptr) return;  // a side that was not there has lost no battle
  log_.battle(result_of(balance));
  for (const int side : {kBlue, kRed}) results_[side].add(result_of(balance_for(side, battle)));
  if (battle.is_assault) return;
  ++battles_;
  if (big_winner_ != kNobody || balance == 0 ||
      std::min(battle.attacker.fielded, battle.defender.fielded) < war_.rules.big_battle)
    return;
  big_winner_ = battle.winner;
  const auto points_before = [this](const Combatant& one) {
    return war_.sides[one.side].points() + one.casualties - one.recovered;
  };
  big_upset_ = balance * (points_before(battle.attacker) - points_before(battle.defender)) < 0;
}

void Scorer::end_siege(const Event& event) {
  log_.observe(own::siege_seasons, war_.round - war_.provinces[event.province].siege_laid + 1);
  log_.observe_if(own::siege_starved_rate, event.deed == Deed::starved);
  log_.observe_if(own::siege_stormed_rate, event.deed == Deed::stormed);
  log_.observe_if(own::siege_lifted_rate, event.deed == Deed::siege_lifted);
}

void Scorer::finish() {
  log_.observe(own::battles, battles_);
  log_.observe(own::retreats, retreats_);
  log_.observe(own::sieges, sieges_);
  score_endings();
  score_losses();
}

void Scorer::score_endings() {
  const int winner = leader(war_);
  const bool conquest = is_conquest(war_);
  log_.observe_if(own::conquest_rate, conquest);
  log_.observe_if(own::timeout_rate, !conquest);
  if (conquest) log_.observe(own::conquest_seasons, war_.round);
  for (const int side : {kBlue, kRed}) {
    log_.observe_if(own::blue_win_rate + side, winner == side);
    log_.observe_if(own::blue_conquest_rate + side, winner == side && conquest);
    log_.observe(own::blue_settlements + side, war_.count_settlements(side));
  }
  log_.observe_if(own::drawn_war_rate, winner == kNobody);
  if (winner != kNobody) log_.observe_if(own::first_placer_win_rate, winner == war_.first_to_place);
  log_.observe_if(own::big_battle_rate, big_winner_ != kNobody);
  if (big_winner_ == kNobody) return;
  log_.observe_if(own::big_battle_decides_rate, winner == big_winner_);
  log_.observe_if(own::big_battle_conquest_rate, winner == big_winner_ && conquest);
  if (big_upset_) log_.observe_if(own::big_upset_decides_rate, winner == big_winner_);
}

void Scorer::score_losses() {
  std::array<double, kLosses> lost{};
  for (const Side& side : war_.sides) {
    for (int cause = 0; cause < kLosses; ++cause) lost[cause] += static_cast<double>(side.ledger.lost[cause]);
    lost[static_cast<int>(Loss::battle)] -= static_cast<double>(side.ledger.recovered);
  }
  const double total = std::reduce(lost.begin(), lost.end());
  log_.observe(own::points_lost, total);
  for (int cause = 0; cause < kLosses; ++cause)
    log_.observe(own::battle_loss_share + cause, lost[cause], total);
}

}  // namespace wargauge::warmaster
