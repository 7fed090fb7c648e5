// What a run measures, and how reports speak of it.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "io/text.hpp"
#include "models/campaigns/warmaster/rules.hpp"
#include "models/campaigns/warmaster/system.hpp"
#include "models/kit/map_scorer.hpp"

namespace wargauge::warmaster {
namespace {

constexpr auto kOwnMeasures = [] {
  using enum MeasureKind;
  const auto seasons = [](const World& world) { return Possible{1, 1.0 * world.config.years * kSeasons}; };
  const auto talents = [](const World&) { return Possible{0}; };
  const auto points = [](const World& world) {
    return Possible{0, HUGE_VAL, 1.0 * world.config.starting_points()};
  };
  return std::to_array<OwnMeasure<World>>({
      {"conquest_rate", "Endings", rate, "Share of wars that end with a side conquered."},
      {"timeout_rate", "Endings", rate, "Share of wars that run out of time instead."},
      {"drawn_war_rate", "Endings", rate,
       "Share of wars that nobody wins: the sides end level, or fall together."},
      {"conquest_seasons", "Endings", mean, "Length of a war that ends in conquest, in seasons.", seasons},
      {"blue_win_rate", "Sides", rate, "Share of wars that {blue} wins, by conquest or when time is up."},
      {"red_win_rate", "Sides", rate, "Share of wars that {red} wins, by conquest or when time is up."},
      {"blue_conquest_rate", "Sides", rate, "Share of wars that {blue} wins by conquest."},
      {"red_conquest_rate", "Sides", rate, "Share of wars that {red} wins by conquest."},
      {"first_placer_win_rate", "Sides", rate,
       "Of the wars with a winner, the share won by the side that placed first."},
      {"blue_settlements", "Sides", mean, "Settlements that {blue} ends with.", on_map},
      {"red_settlements", "Sides", mean, "Settlements that {red} ends with.", on_map},
      {"blue_income", "Sides", mean, "Talents that {blue} collects in a year.", talents},
      {"red_income", "Sides", mean, "Talents that {red} collects in a year.", talents},
      {"battles", "Battles", count, "Field battles in a war."},
      {"retreats", "Battles", count, "Times in a war that an army retreats without fighting."},
      {"big_battle_rate", "Battles", rate,
       "Share of wars in which a big battle is won: one with {big_battle} points or more a side."},
      {"big_battle_decides_rate", "Battles", rate,
       "Chance that the winner of the first big battle wins the war."},
      {"big_battle_conquest_rate", "Battles", rate,
       "Chance that the winner of the first big battle wins the war by conquest."},
      {"big_upset_decides_rate", "Battles", rate,
       "Chance that the winner of the first big battle wins the war, if its side had fewer points before "
       "it."},
      {"sieges", "Sieges", count, "Sieges laid in a war."},
      {"siege_seasons", "Sieges", mean, "Seasons that a siege lasts, counting its first and its last.",
       seasons},
      {"siege_starved_rate", "Sieges", rate,
       "Of the sieges that end, the share in which the place is starved out."},
      {"siege_stormed_rate", "Sieges", rate,
       "Of the sieges that end, the share in which the place is stormed."},
      {"siege_lifted_rate", "Sieges", rate, "Of the sieges that end, the share that are broken or given up."},
      {"assault_win_rate", "Sieges", rate, "Share of battles at the walls that the besieger wins."},
      {"points_lost", "Troops", mean, "Points that both sides lose in a war, less those that recover.",
       points},
      {"battle_loss_share", "Troops", rate, "Share of all points lost that fall in battles and assaults."},
      {"march_loss_share", "Troops", rate,
       "Share of all points lost that go on the march, forced or unsupplied."},
      {"claim_loss_share", "Troops", rate, "Share of all points lost that go on claiming provinces."},
      {"winter_loss_share", "Troops", rate, "Share of all points lost that go to Winter."},
      {"retreat_loss_share", "Troops", rate, "Share of all points lost that go in retreats."},
      {"capture_loss_share", "Troops", rate,
       "Share of all points lost that go with a fallen settlement, or cut off after a defeat."},
  });
}();

consteval int own(std::string_view key) { return own_index(kOwnMeasures, key); }

class Scorer final : public MapScorer<War> {
 public:
  Scorer(const War& war, CampaignLog& log) : MapScorer(war, log) {
    heed_only({Deed::season_began, Deed::season_ended, Deed::taxed, Deed::retreated, Deed::laid_siege,
               Deed::siege_lifted, Deed::starved, Deed::stormed});
  }

  void see(const Event& event) override {
    switch (event.deed) {
      case Deed::season_began:
        return begin_round();
      case Deed::season_ended:
        return end_round();
      case Deed::taxed:
        return log_.observe(event.side == kBlue ? own("blue_income") : own("red_income"), event.amount);
      case Deed::retreated:
        return log_.add(own("retreats"), 1);
      case Deed::laid_siege:
        return log_.add(own("sieges"), 1);
      case Deed::siege_lifted:
      case Deed::starved:
      case Deed::stormed:
        return end_siege(event);
      default:
        return;
    }
  }

  void see(const Battle& battle) override {
    if (battle.is_forfeit) return;
    const Result result = battle.result();
    if (battle.is_assault) log_.observe_if(own("assault_win_rate"), result == Result::won);
    if (battle.defender.army == nullptr) return;  // a side that was not there has lost no battle
    count_battle(battle.attacker.side, battle.defender.side, result,
                 {battle.attacker.fielded, battle.defender.fielded});
    if (battle.is_assault) return;
    log_.add(own("battles"), 1);
    if (big_winner_ != kNobody || result == Result::even ||
        std::min(battle.attacker.fielded, battle.defender.fielded) < war_.rules.big_battle)
      return;
    big_winner_ = battle.winner;
    const auto points_before = [this](const Combatant& one) {
      return war_.sides[one.side].points() + one.casualties - one.recovered;
    };
    const std::int64_t lead = points_before(battle.attacker) - points_before(battle.defender);
    big_upset_ = result == Result::won ? lead < 0 : lead > 0;
  }

  void finish() {
    log_.count_case({own("battles"), own("retreats"), own("sieges")});
    score_endings();
    score_losses();
  }

 private:
  void end_siege(const Event& event) {
    log_.observe(own("siege_seasons"), war_.round - war_.provinces[event.province].siege_laid + 1);
    log_.observe_if(own("siege_starved_rate"), event.deed == Deed::starved);
    log_.observe_if(own("siege_stormed_rate"), event.deed == Deed::stormed);
    log_.observe_if(own("siege_lifted_rate"), event.deed == Deed::siege_lifted);
  }

  void score_endings() {
    const int winner = leader(war_);
    const bool conquest = is_conquest(war_);
    log_.observe_if(own("conquest_rate"), conquest);
    log_.observe_if(own("timeout_rate"), !conquest);
    if (conquest) log_.observe(own("conquest_seasons"), war_.round);
    for (const int side : {kBlue, kRed}) {
      if (winner == side || winner == kNobody) log_.name_winner(side);
      log_.observe_if(side == kBlue ? own("blue_win_rate") : own("red_win_rate"), winner == side);
      log_.observe_if(side == kBlue ? own("blue_conquest_rate") : own("red_conquest_rate"),
                      winner == side && conquest);
      log_.observe(side == kBlue ? own("blue_settlements") : own("red_settlements"),
                   war_.count_settlements(side));
    }
    log_.observe_if(own("drawn_war_rate"), winner == kNobody);
    if (winner != kNobody && !war_.world.is_position)
      log_.observe_if(own("first_placer_win_rate"), winner == war_.first_to_place);
    log_.observe_if(own("big_battle_rate"), big_winner_ != kNobody);
    if (big_winner_ == kNobody) return;
    log_.observe_if(own("big_battle_decides_rate"), winner == big_winner_);
    log_.observe_if(own("big_battle_conquest_rate"), winner == big_winner_ && conquest);
    if (big_upset_) log_.observe_if(own("big_upset_decides_rate"), winner == big_winner_);
  }

  void score_losses() {
    std::array<double, kLosses> lost{};
    for (const Side& side : war_.sides) {
      for (int cause = 0; cause < kLosses; ++cause)
        lost[cause] += static_cast<double>(side.ledger.lost[cause]);
      lost[static_cast<int>(Loss::battle)] -= static_cast<double>(side.ledger.recovered);
    }
    const double total = std::reduce(lost.begin(), lost.end());
    log_.observe(own("points_lost"), total);
    for (const auto& [cause, share] :
         {std::pair(Loss::battle, own("battle_loss_share")), std::pair(Loss::march, own("march_loss_share")),
          std::pair(Loss::claim, own("claim_loss_share")), std::pair(Loss::winter, own("winter_loss_share")),
          std::pair(Loss::retreat, own("retreat_loss_share")),
          std::pair(Loss::capture, own("capture_loss_share"))})
      log_.observe(share, lost[static_cast<int>(cause)], total);
  }

  const War& war_ = state_;
  int big_winner_ = kNobody;
  bool big_upset_ = false;
};

}  // namespace

void score_campaign(War& war, CampaignLog& log) { score_with<Scorer>(war, log); }

Shape make_shape(const World& world) {
  const Config& config = world.config;
  Shape shape = map_shape(
      world, config.years * kSeasons, {"season", "", "troops (% of starting)", "provinces", "conquered"},
      kOwnMeasures, fmt::arg("blue", config.seats[kBlue].name), fmt::arg("red", config.seats[kRed].name),
      fmt::arg("big_battle", config.big_battle));
  // Casualties still count in the control, and steer its players, so it cannot say whether they are harsh.
  shape.highlights = {{own("conquest_rate"), "A war ends in conquest {} of the time"},
                      {own("big_battle_decides_rate"),
                       "The loser of the first big battle goes on to lose the war {} of the time"},
                      {own("conquest_seasons"), "A conquest takes {} seasons on average"}};
  shape.starting_place =
      "A side's starting place is its capital. Unless the map marks it, the side chooses it, knowing where "
      "the "
      "mines lie.";
  shape.player = "side";
  shape.strength = "points fielded";
  shape.drawn_once = "the map and who places first";
  shape.control =
      "The control is the same wars with the odds of every battle even. Casualties still count in it, so it "
      "shows only what the worse odds add.";
  shape.setting = fmt::format("2 sides on {}, for up to {}", describe_ground(world, "provinces"),
                              count_of(config.years, "year"));
  shape.assumptions =
      world.battles->assumptions() +
      " Assaults, the map and how the players choose are assumptions too, not the designer's rules.";
  shape.tells_seats_apart = true;  // by who wins a tie to move first
  config.turnout.describe(shape);
  describe_position(world, shape);
  return shape;
}

}  // namespace wargauge::warmaster
