// What a run measures, and how reports speak of it.
#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "models/campaigns/blood_in_the_sand/rules.hpp"
#include "models/campaigns/blood_in_the_sand/system.hpp"
#include "models/kit/map_scorer.hpp"

namespace wargauge::sand {
namespace {

constexpr auto kOwnMeasures = [] {
  using enum MeasureKind;
  const auto wins = [](const World&) { return Possible{1}; };
  const auto percent = [](const World&) { return Possible::between(0, 100); };
  const auto points = [](const World& world) {
    return Possible{0, HUGE_VAL, 1.0 * world.config.start_points};
  };
  return std::to_array<OwnMeasure<World>>({
      {"win_rate_run_0", "Winning runs", rate,
       "Share of battles won by an army that is on no winning run. Conceded battles are left out."},
      {"win_rate_run_1", "Winning runs", rate, "Share of battles won by an army on a run of one win."},
      {"win_rate_run_2", "Winning runs", rate, "Share of battles won by an army on a run of two wins."},
      {"win_rate_run_3", "Winning runs", rate, "Share of battles won by an army on a run of three wins."},
      {"win_rate_run_4", "Winning runs", rate,
       "Share of battles won by an army on a run of four wins or more."},
      {"winner_wins_again_rate", "Winning runs", rate,
       "Share of battles won by an army on a winning run, against one that is not."},
      {"run_length", "Winning runs", mean, "Wins in a winning run that a defeat ends.", wins},
      {"run_condition", "Winning runs", mean,
       "Worth of what an army on a winning run fields, as a percentage of its price.", percent},
      {"hireling_share_attack", "Hirelings", rate,
       "Hirelings' share of the points fielded by a moving army."},
      {"hireling_share_defence", "Hirelings", rate,
       "Hirelings' share of the points fielded by an army that defends or intercepts."},
      {"hireling_share_home", "Hirelings", rate,
       "Hirelings' share of the points fielded by an army on its own land."},
      {"hireling_share_away", "Hirelings", rate,
       "Hirelings' share of the points fielded by an army away from its own land."},
      {"hired_recruit_share_attack", "Hirelings", rate,
       "Share of the new entries' points that go on hirelings, when a moving army shops."},
      {"hired_recruit_share_defence", "Hirelings", rate,
       "Share of the new entries' points that go on hirelings, when an army shops to defend or intercept."},
      {"points_earned", "Points", mean, "Points that battles pay a faction in a campaign.", points},
      {"unspent_points", "Points", mean, "Points left in a faction's bank at the end.", points},
      {"repair_share", "Points", rate, "Share of the points spent that go on repairs."},
      {"site_points", "Points", mean, "Free points that sites give a faction in a campaign.", points},
      {"army_points", "Points", mean, "Price of a surviving army's whole list at the end.", points},
      {"battle_size", "Points", mean, "Points a side in a battle.", points},
      {"battles", "The war", count, "Battles in a campaign, interceptions included."},
      {"interceptions", "The war", count, "Interceptions in a campaign."},
      {"interceptor_win_rate", "The war", rate,
       "Share of the interceptions fought out that the interceptor wins."},
      {"thrown_rate", "The war", rate, "Share of battles that are conceded."},
      {"empty_battle_rate", "The war", rate,
       "Share of battles in which a side fields nothing but its commander."},
      {"captures", "The war", count, "Captures in a campaign, of neutral land too."},
      {"neutral_territories", "The war", mean, "Territories that are still neutral at the end.", on_map},
      {"armies_destroyed", "The war", count, "Armies that are trapped and destroyed in a campaign."},
      {"winner_territories", "Winners", mean, "Territories that the campaign's winner ends with.", on_map},
      {"winner_sites", "Winners", mean, "Sites that the campaign's winner ends with.", on_map},
      {"early_sites_win_rate", "Winners", rate,
       "Chance of winning the campaign, for a faction alone ahead in sites after {early_weeks}."},
      {"living_win_rate", "Winners", rate,
       "A living faction's chance of winning the campaign. Ties share the win."},
      {"undead_win_rate", "Winners", rate, "An undead faction's chance of winning the campaign."},
      {"first_seat_win_rate", "Winners", rate, "Chance that {first} wins the campaign."},
      {"first_seat_territories", "Winners", mean, "Territories that {first} ends with.", on_map},
      {"first_seat_points", "Winners", mean, "Points that battles pay {first} in a campaign.", points},
  });
}();

consteval int own(std::string_view key) { return own_index(kOwnMeasures, key); }

int sole_leader_in_sites(const War& war) {
  const auto most = std::ranges::max_element(war.factions, {}, &Faction::site_count);
  return std::ranges::count(war.factions, most->site_count(), &Faction::site_count) == 1
             ? static_cast<int>(most - war.factions.begin())
             : kNobody;
}

class Scorer final : public MapScorer<War> {
 public:
  using MapScorer::MapScorer;

  void see(const Event& event) override {
    if (event.deed == Deed::captured) log_.add(own("captures"), 1);
    if (event.deed == Deed::destroyed) log_.add(own("armies_destroyed"), 1);
    if (event.deed == Deed::week_began) begin_round();
    if (event.deed != Deed::week_ended) return;
    end_round();
    if (war_.round + 1 == war_.rules.early_weeks) early_leader_ = sole_leader_in_sites(war_);
  }

  void see(const Purchase& purchase) override {
    log_.observe(own("repair_share"), purchase.mended > 0 ? purchase.paid : 0, purchase.paid);
    log_.add(own("site_points"), purchase.free);
    if (purchase.mended > 0) return;
    const int price = purchase.paid + purchase.free;
    log_.observe(purchase.is_mover ? own("hired_recruit_share_attack") : own("hired_recruit_share_defence"),
                 purchase.entry.hired ? price : 0, price);
  }

  void see(const Battle& battle) override {
    for (const Combatant* side : {&battle.mover, &battle.enemy}) score_pay(*side);
    if (battle.is_forfeit) return;
    count_battle(battle.mover.army->faction, battle.enemy.army->faction, battle.mover.result,
                 {battle.mover.fielded.worth, battle.enemy.fielded.worth});
    log_.add(own("battles"), 1);
    log_.observe(own("battle_size"), battle.size);
    log_.observe_if(own("thrown_rate"), battle.is_thrown());
    log_.observe(own("hireling_share_attack"), battle.mover.fielded.hired_price, battle.mover.fielded.price);
    log_.observe(own("hireling_share_defence"), battle.enemy.fielded.hired_price, battle.enemy.fielded.price);
    log_.observe_if(own("empty_battle_rate"),
                    battle.mover.fielded.price == 0 || battle.enemy.fielded.price == 0);
    for (const Combatant* side : {&battle.mover, &battle.enemy}) score_side(*side);
    if (battle.is_interception) log_.add(own("interceptions"), 1);
    if (battle.is_thrown()) return;
    score_run(battle.mover, battle.enemy);
    score_run(battle.enemy, battle.mover);
    if (battle.is_interception)
      log_.observe_if(own("interceptor_win_rate"), battle.enemy.result == Result::won);
  }

  void finish() {
    log_.count_case({own("battles"), own("interceptions"), own("captures"), own("armies_destroyed"),
                     own("first_seat_points")});
    for (int faction = 0; faction < war_.rules.players; ++faction) score_faction(faction);
    log_.observe(own("neutral_territories"),
                 static_cast<double>(std::ranges::count(war_.territories, kNobody, &Territory::owner)));
    log_.observe(own("first_seat_win_rate"), share_of_victory(war_, 0));
    log_.observe(own("first_seat_territories"), war_.factions.front().territories);
  }

 private:
  void score_pay(const Combatant& side) {
    log_.add(own("points_earned"), side.pay);
    if (side.army->faction == 0) log_.add(own("first_seat_points"), side.pay);
  }

  void score_side(const Combatant& side) {
    const Army& army = *side.army;
    log_.observe(side.at_home ? own("hireling_share_home") : own("hireling_share_away"),
                 side.fielded.hired_price, side.fielded.price);
    if (army.run > 0 && side.result == Result::lost) log_.observe(own("run_length"), army.run);
  }

  void score_run(const Combatant& side, const Combatant& other) {
    constexpr std::array kByRun = {own("win_rate_run_0"), own("win_rate_run_1"), own("win_rate_run_2"),
                                   own("win_rate_run_3"), own("win_rate_run_4")};
    const int run = side.army->run;
    log_.observe_if(run < std::ssize(kByRun) ? kByRun[run] : kByRun.back(), side.result == Result::won);
    if (run == 0) return;
    if (other.army->run == 0) log_.observe_if(own("winner_wins_again_rate"), side.result == Result::won);
    log_.observe(own("run_condition"), 100.0 * side.fielded.worth / kPoint, side.fielded.price);
  }

  void score_faction(int number) {
    const Faction& faction = war_.factions[number];
    const double victory = share_of_victory(war_, number);
    log_.count_case({own("points_earned"), own("site_points")});
    log_.observe(own("unspent_points"), static_cast<double>(faction.bank));
    for (const Army& army : faction.armies) {
      if (army.is_alive()) log_.observe(own("army_points"), army.pool.price());
    }
    log_.observe(own("winner_territories"), victory * faction.territories, victory);
    log_.observe(own("winner_sites"), victory * faction.site_count(), victory);
    log_.observe(faction.nature == Nature::undead ? own("undead_win_rate") : own("living_win_rate"), victory);
    if (number == early_leader_) log_.observe(own("early_sites_win_rate"), victory);
  }

  const War& war_ = state_;
  int early_leader_ = kNobody;
};

std::vector<Highlight> highlights_of(const Config& config) {
  std::vector<Highlight> highlights = {
      {own("winner_wins_again_rate"), "Against an army with no winning run, one on a run wins {} of the time",
       Judgement{"Too few campaigns to say whether winning wears an army down",
                 "Winning leaves an army about as strong as before", "Winning wears an army down",
                 "Winning feeds on itself"}},
      {own("battles"), "A campaign has {} battles"}};
  if (config.recruit) {
    highlights.insert(highlights.end(),
                      {{own("unspent_points"), "A faction ends with {} points unspent"},
                       {own("hireling_share_attack"), "Hirelings are {} of an attacking army"},
                       {own("hireling_share_defence"), "Hirelings are {} of a defending one"}});
  }
  if (config.casualties == Casualties::permanent)
    highlights.push_back(
        {own("empty_battle_rate"), "In {} of the battles, a side fields nothing but its commander"});
  return highlights;
}

}  // namespace

void score_campaign(War& war, CampaignLog& log) { score_with<Scorer>(war, log); }

Shape make_shape(const World& world) {
  const Config& config = world.config;
  Shape shape =
      map_shape(world, config.rounds, {"week", "", "worth (% of price)", "territories", "eliminated"},
                kOwnMeasures, fmt::arg("first", config.seats.front().name),
                fmt::arg("early_weeks", count_of(config.early_weeks, "week")));
  shape.measures[core::condition_after_loss].possible = Possible::between(0, 100);
  shape.highlights = highlights_of(config);
  shape.strength = "worth fielded";
  shape.drawn_once = "where the sites lie";
  shape.control =
      "The control is the same campaigns with every battle's odds those of fresh and equal armies.";
  shape.setting = fmt::format("{} factions on {}, for {}", config.players,
                              describe_ground(world, "territories"), count_of(config.rounds, "week"));
  shape.assumptions = world.battles->assumptions() +
                      " The map, the lists, attendance and how the players choose are assumptions too, not "
                      "the designer's rules.";
  config.turnout.describe(shape);
  describe_position(world, shape);
  return shape;
}

}  // namespace wargauge::sand
