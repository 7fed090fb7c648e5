#include "models/campaigns/recipe/score_report.hpp"

#include <fmt/format.h>

#include "io/text.hpp"
#include "models/campaigns/recipe/worker.hpp"

namespace wargauge::recipe {
namespace {

constexpr std::array kFigures = {"attacker_win_rate", "draw_rate", "defender_win_rate", "attacker_score",
                                 "defender_score"};

// One battle from each campaign, so that they are independent.
class FirstScores final : public Watcher {
 public:
  explicit FirstScores(const TableTop& top) : top_(top) {}

  void see_set_up() override { is_seen_.reset(); }

  void see_battles() override {
    for (int lane = 0; lane < kBlock; ++lane) {
      const int seat = (lane + static_cast<int>(top_.machine.address.campaign / kBlock)) % top_.players;
      if (is_seen_[lane] || top_.at(top_.state.fighting, seat, lane) == 0) continue;
      is_seen_.set(lane);
      const int attacker = top_.at(top_.state.attacker, seat, lane) > 0 ? seat : top_.enemy_of(seat, lane);
      const double own = top_.at(top_.state.scored, attacker, lane);
      const double other = top_.at(top_.state.scored, top_.enemy_of(attacker, lane), lane);
      const double won = exceeds(own, other) ? 1 : 0;
      const double lost = exceeds(other, own) ? 1 : 0;
      add({won, 1 - won - lost, lost, own, other});
    }
  }

  double mean(std::size_t figure) const { return sums_[figure] / battles; }
  double std_error(std::size_t figure) const {
    return std::sqrt(std::max(0.0, squares_[figure] / battles - mean(figure) * mean(figure)) / (battles - 1));
  }

  int battles = 0;

 private:
  using Figures = std::array<double, kFigures.size()>;

  void add(const Figures& figures) {
    ++battles;
    for (std::size_t i = 0; i < figures.size(); ++i) {
      sums_[i] += figures[i];
      squares_[i] += figures[i] * figures[i];
    }
  }

  const TableTop& top_;
  std::bitset<kBlock> is_seen_;
  Figures sums_{};
  Figures squares_{};
};

}  // namespace

BattleReport report_scores(const World& world, std::uint64_t seed) {
  constexpr std::uint64_t kCampaigns = 40'000;
  RecipeWorker worker(world);
  FirstScores found(worker.top());
  worker.watch_with(found);
  History history(world.config.players, world.max_rounds());
  Scores scores(world.sums());
  for (std::uint64_t first = 0; first < kCampaigns; first += kBlock)
    worker.play({seed, first}, history, scores);
  if (found.battles < 2) return {"Hardly anyone fights a battle under these rules.\n"};

  Sheet sheet{"battle.csv", {"battle"}};
  std::vector<Value> row = {"first"};
  for (std::size_t i = 0; i < kFigures.size(); ++i) {
    sheet.columns.insert(sheet.columns.end(), {kFigures[i], std::string(kFigures[i]) + "_std_error"});
    row.insert(row.end(), {found.mean(i), found.std_error(i)});
  }
  sheet.rows = each_of({row});
  return {
      wrap(fmt::format(
               "Battles go to the side that rolls the higher battle.score. In a player's first battle, the "
               "attacker's "
               "is higher {:.1f}% of the time, and the defender's {:.1f}%; {:.1f}% are level. The attacker "
               "scores {:.2f} on average, "
               "and the defender {:.2f}. That is from {} battles, so the chances are good to ±{:.1f} points.",
               100 * found.mean(0), 100 * found.mean(2), 100 * found.mean(1), found.mean(3), found.mean(4),
               with_commas(found.battles), std::ceil(1000 / std::sqrt(found.battles)) / 10),
           80),
      {sheet},
      {},
      "",
      "First battles, between the players as these rules have them."};
}

}  // namespace wargauge::recipe
