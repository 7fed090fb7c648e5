// What a run measures, and how reports speak of it.
#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "io/text.hpp"
#include "models/campaigns/total_war/rules.hpp"
#include "models/campaigns/total_war/system.hpp"
#include "models/kit/map_scorer.hpp"

namespace wargauge::total_war {
namespace {

double all_shares(const World& world) { return kWhole * world.map.size(); }
double homeland_shares(const World& world) { return all_shares(world) / world.config.players; }
Possible possible_holdings(const World& world) { return {0, all_shares(world), homeland_shares(world)}; }

constexpr auto kOwnMeasures = [] {
  using enum MeasureKind;
  const auto moved = [](const World& world) { return Possible{0, HUGE_VAL, homeland_shares(world)}; };
  const auto gained = [](const World& world) {
    return Possible{-all_shares(world), all_shares(world), kWhole};
  };
  const auto weeks = [](const World& world) { return Possible::between(1, world.config.weeks); };
  const auto games = [](const World&) { return Possible{0, HUGE_VAL, 1}; };
  const auto members = [](const World&) { return Possible{0, kMostMembers, 1}; };
  const auto factions = [](const World& world) { return Possible{0, 1.0 * world.config.players, 1}; };
  const auto survivors = [](const World& world) { return Possible{1, 1.0 * world.config.players}; };
  return std::to_array<OwnMeasure<World>>({
      {"conquest_rate", "Endings", rate,
       "Share of leagues that one faction wins, by conquering all the others."},
      {"conquest_impossible_rate", "Endings", rate,
       "Share of leagues that nobody could have conquered: some capital was out of reach in every week."},
      {"conquest_blocked_rate", "Endings", rate,
       "Share of leagues in which some capital is out of reach in the last week."},
      {"conquest_weeks", "Endings", mean, "Length of a league that ends in conquest, in weeks.", weeks},
      {"factions_left", "Endings", mean, "Factions that are unconquered at the end.", survivors},
      {"leader_map_share", "Endings", rate, "Share of the map that the leader ends with."},
      {"territories_held", "Endings", mean, "Territories that an unconquered faction Holds at the end.",
       on_map},
      {"battle_targets", "Endings", mean,
       "Territories in which an unconquered faction could start a Battle at the end.", on_map},
      {"games", "Games", count, "Games played in a league."},
      {"games_per_week", "Games", mean, "Games played in a week.", games},
      {"casual_game_rate", "Games", rate, "Share of games that are casual, and not Challenges."},
      {"raid_rate", "Games", rate, "Share of games that are Raids, and not Battles."},
      {"tied_game_rate", "Games", rate, "Share of games that are tied, before any tie-break."},
      {"battle_gain", "Games", mean,
       "Share points that the attacker gains by a Battle, less those that it loses. Its choice of target "
       "counts for much.",
       gained},
      {"raid_gain", "Games", mean,
       "Share points that the attacker gains by a Raid, less those that it loses.", gained},
      {"challenges", "Games", count, "Challenges issued in a league."},
      {"unanswered_rate", "Games", rate, "Share of Challenges that nobody accepts."},
      {"no_show_rate", "Games", rate, "Share of Challenges for which someone fails to appear."},
      {"land_by_games", "Land", mean, "Share points moved by games in a league. A territory is 100.", moved},
      {"land_by_forfeits", "Land", mean, "Share points moved by forfeits.", moved},
      {"land_by_decay", "Land", mean,
       "Share points moved by decay, counting any that idle neighbours pass to and fro.", moved},
      {"land_by_conquest", "Land", mean, "Share points that pass to conquerors.", moved},
      {"unplayed_land_share", "Land", rate,
       "Of the land moved by games, forfeits and decay, the share that no game moved."},
      {"active_members", "Members", mean, "Members who are still playing, in an average week.", members},
      {"sign_ups", "Members", count, "People who join after the start."},
      {"quit_rate", "Members", rate, "Share of members who stop playing."},
      {"empty_factions", "Members", mean, "Factions that start with no members.", factions},
      {"lone_faction_holdings", "Members", mean,
       "Final share points of a faction that starts with one member.", possible_holdings},
      {"pair_faction_holdings", "Members", mean,
       "Final share points of a faction that starts with two members.", possible_holdings},
      {"lone_faction_conquered_rate", "Members", rate,
       "Chance that a faction which starts with one member is conquered."},
      {"pair_faction_conquered_rate", "Members", rate,
       "Chance that a faction which starts with two members is conquered."},
      {"largest_faction_top_rate", "Leaders", rate,
       "Chance of finishing top, for a faction that starts with more members than any other."},
      {"best_member_top_rate", "Leaders", rate,
       "Chance of finishing top, for the faction of the most skilful founding member."},
      {"first_conqueror_top_rate", "Leaders", rate,
       "Chance of finishing top, for the first faction to conquer another."},
      {"empty_neighbour_top_rate", "Leaders", rate,
       "Chance of finishing top, for a faction that starts with members, beside one with none."},
      {"full_neighbours_top_rate", "Leaders", rate,
       "Chance of finishing top, for a faction whose neighbours all have members while some other has none."},
      {"corner_top_rate", "Homelands", rate,
       "Chance of finishing top from a homeland that borders two others or fewer, as a grid's corners do."},
      {"edge_top_rate", "Homelands", rate,
       "Chance of finishing top from a homeland that borders three others."},
      {"centre_top_rate", "Homelands", rate,
       "Chance of finishing top from a homeland that borders four or more."},
      {"corner_conquered_rate", "Homelands", rate, "Chance of being conquered, in a corner."},
      {"edge_conquered_rate", "Homelands", rate, "Chance of being conquered, on an edge."},
      {"centre_conquered_rate", "Homelands", rate, "Chance of being conquered, in the centre."},
      {"first_seat_top_rate", "The first faction", rate, "Chance that {first} finishes top."},
      {"first_seat_conquered_rate", "The first faction", rate, "Chance that {first} is conquered."},
      {"first_seat_holdings", "The first faction", mean, "Share points that {first} ends with.",
       possible_holdings},
  });
}();

consteval int own(std::string_view key) { return own_index(kOwnMeasures, key); }

int gain_measure(const Attack& attack) {
  return attack.type == Type::battle ? own("battle_gain") : own("raid_gain");
}

int count_held(const League& league, int faction) {
  int count = 0;
  for (int sector = 0; sector < league.world.sectors; ++sector)
    count += std::popcount(league.live.estate(faction, sector).held);
  return count;
}

int count_battle_targets(const League& league, int faction) {
  int count = 0;
  for (int sector = 0; sector < league.world.sectors; ++sector) {
    Territories targets = 0;
    for (int rival = 0; rival < league.rules.players; ++rival) {
      if (rival != faction) targets |= targets_of(league, {Type::battle, false, faction, rival}, sector);
    }
    count += std::popcount(targets);
  }
  return count;
}

// Sums of whole numbers, which are quicker to keep here than in the log, and the same when it gets them.
class Counts {
 public:
  void observe(int measure, int value, int cases = 1) {
    sums_[measure - core::kCount].value += value;
    sums_[measure - core::kCount].cases += cases;
  }
  void observe_if(int measure, bool happened) { observe(measure, one_if(happened)); }
  void add(int measure, int value) { observe(measure, value, 0); }
  void count_case(auto... measures) { (observe(measures, 0), ...); }

  void write_to(CampaignLog& log) const {
    for (int measure = core::kCount; const Sum& sum : sums_)
      log.observe(measure++, static_cast<double>(sum.value), static_cast<double>(sum.cases));
  }

 private:
  struct Sum {
    std::int64_t value = 0;
    std::int64_t cases = 0;
  };

  std::array<Sum, kOwnMeasures.size()> sums_;
};

class Scorer final : public MapScorer<League> {
 public:
  using MapScorer::MapScorer;

  void see(const Event& event) override {
    switch (event.deed) {
      case Deed::league_began:
        return note_founders();
      case Deed::roll_taken:
        return begin_week();
      case Deed::week_ended:
        return end_round();
      case Deed::quit:
        roll_has_changed_ = true;
        return;
      case Deed::joined:
        roll_has_changed_ = true;
        return counts_.add(own("sign_ups"), 1);
      case Deed::challenged:
        counts_.add(own("challenges"), 1);
        return counts_.count_case(own("unanswered_rate"), own("no_show_rate"));
      case Deed::unanswered:
        return counts_.add(own("unanswered_rate"), 1);
      case Deed::defender_absent:
      case Deed::challenger_absent:
      case Deed::both_absent:
        return counts_.add(own("no_show_rate"), 1);
      case Deed::conquered:
        roll_has_changed_ = true;
        if (first_conqueror_ == kNobody) first_conqueror_ = event.conqueror;
        safe_now_[event.conqueror] = safe_throughout_[event.conqueror] = false;
        return;
      default:
        return;
    }
  }

  void see(const Game& game) override {
    last_game_ = game.attack;
    count_battle(game.attack.attacker, game.attack.defender, game.result,
                 {league_.holdings(game.attack.attacker), league_.holdings(game.attack.defender)});
    counts_.add(own("games"), 1);
    counts_.add(own("games_per_week"), 1);
    counts_.observe_if(own("casual_game_rate"), !game.attack.is_challenge);
    counts_.observe_if(own("raid_rate"), game.attack.type == Type::raid);
    counts_.observe_if(own("tied_game_rate"), game.was_tied);
    counts_.count_case(gain_measure(game.attack));
  }

  void see(const Transfer& transfer) override {
    if (transfer.cause == Cause::conquest) return counts_.add(own("land_by_conquest"), transfer.amount);
    if (transfer.cause == Cause::decay) counts_.add(own("land_by_decay"), transfer.amount);
    if (transfer.cause == Cause::forfeit) counts_.add(own("land_by_forfeits"), transfer.amount);
    const bool by_game = transfer.cause == Cause::game;
    counts_.observe(own("unplayed_land_share"), by_game ? 0 : transfer.amount, transfer.amount);
    if (!by_game) return;
    counts_.add(own("land_by_games"), transfer.amount);
    counts_.add(gain_measure(last_game_),
                (2 * one_if(transfer.to == last_game_.attacker) - 1) * transfer.amount);
  }

  void finish() {
    counts_.write_to(log_);
    log_.count_case({own("games"), own("challenges"), own("land_by_games"), own("land_by_forfeits"),
                     own("land_by_decay"), own("land_by_conquest"), own("sign_ups"), own("empty_factions")});
    score_ending();
    const int most = std::ranges::max_element(standings_, {}, &Standing::holdings)->holdings;
    log_.observe(own("leader_map_share"), most, kWhole * league_.map.size());
    for (int number = 0; number < league_.rules.players; ++number) {
      if (number == 0) score_first_seat(standings_[number].holdings == most);
      if (league_.world.homelands.all[league_.factions[number].homeland].territories.empty()) continue;
      score_faction(number, standings_[number].holdings == most);
      score_company(number, standings_[number].holdings == most);
    }
    for (const Member& member : league_.members) log_.observe_if(own("quit_rate"), member.has_quit);
  }

 private:
  void note_founders() {
    safe_throughout_.set();
    for (const Faction& faction : league_.factions) founders_[faction.homeland] = faction.members;
    const auto best = std::ranges::max_element(league_.members, {}, &Member::skill);
    if (best != league_.members.end() &&
        std::ranges::count(league_.members, best->skill, &Member::skill) == 1)
      best_members_army_ = best->army;
  }

  void begin_week() {
    if (std::exchange(roll_has_changed_, false)) safe_now_ = out_of_reach(league_);
    assert(safe_now_ == out_of_reach(league_));
    safe_throughout_ &= safe_now_;
    log_.count_case({own("games_per_week"), own("active_members")});
    int active = 0;
    for (int faction = 0; faction < league_.rules.players; ++faction) active += league_.active(faction);
    log_.add(own("active_members"), active);
    begin_round();
  }

  void score_ending() {
    const bool is_conquest = league_.survivors() == 1;
    log_.observe_if(own("conquest_rate"), is_conquest);
    log_.observe_if(own("conquest_impossible_rate"), !is_conquest && safe_throughout_.any());
    log_.observe_if(own("conquest_blocked_rate"), !is_conquest && safe_now_.any());
    if (is_conquest) log_.observe(own("conquest_weeks"), league_.round);
    log_.observe(own("factions_left"), league_.survivors());
  }

  void score_faction(int number, bool is_top) {
    const Faction& faction = league_.factions[number];
    if (!faction.out) {
      log_.observe(own("territories_held"), count_held(league_, number));
      log_.observe(own("battle_targets"), count_battle_targets(league_, number));
    }
    const auto borders = std::ssize(league_.world.homelands.all[faction.homeland].neighbours);
    const auto by_position = [borders](int corner, int edge, int centre) {
      if (borders <= 2) return corner;
      return borders == 3 ? edge : centre;
    };
    log_.observe_if(by_position(own("corner_top_rate"), own("edge_top_rate"), own("centre_top_rate")),
                    is_top);
    log_.observe_if(
        by_position(own("corner_conquered_rate"), own("edge_conquered_rate"), own("centre_conquered_rate")),
        faction.out);
    if (number == best_members_army_) log_.observe_if(own("best_member_top_rate"), is_top);
    if (number == first_conqueror_) log_.observe_if(own("first_conqueror_top_rate"), is_top);
  }

  void score_first_seat(bool is_top) {
    log_.observe_if(own("first_seat_top_rate"), is_top);
    log_.observe_if(own("first_seat_conquered_rate"), league_.is_out(0));
    log_.observe(own("first_seat_holdings"), league_.holdings(0));
  }

  // What came of the members that it and its neighbours began with.
  void score_company(int number, bool is_top) {
    const Faction& faction = league_.factions[number];
    const std::span<const int> all = std::span(founders_).first(league_.rules.players);
    const int founders = all[faction.homeland];
    log_.add(own("empty_factions"), founders == 0 ? 1 : 0);
    if (founders == 0) return;
    if (founders <= 2) {
      log_.observe(founders == 1 ? own("lone_faction_holdings") : own("pair_faction_holdings"),
                   league_.live.total(number));
      log_.observe_if(founders == 1 ? own("lone_faction_conquered_rate") : own("pair_faction_conquered_rate"),
                      faction.out);
    }
    if (std::ranges::count_if(all, [founders](int other) { return other >= founders; }) == 1)
      log_.observe_if(own("largest_faction_top_rate"), is_top);
    if (std::ranges::count(all, 0) == 0) return;
    const bool beside_empty = std::ranges::any_of(league_.world.homelands.all[faction.homeland].neighbours,
                                                  [all](int homeland) { return all[homeland] == 0; });
    log_.observe_if(beside_empty ? own("empty_neighbour_top_rate") : own("full_neighbours_top_rate"), is_top);
  }

  const League& league_ = state_;
  Counts counts_;
  Attack last_game_;
  bool roll_has_changed_ = true;  // nothing else can bring a capital into reach, or take it out
  Factions safe_now_;
  Factions safe_throughout_;
  std::array<int, kMaxPlayers> founders_{};  // by homeland
  int best_members_army_ = kNobody;
  int first_conqueror_ = kNobody;
};

// So that a column which was misspelt, and so not read, does not go unnoticed.
std::string describe_roster(const World& world) {
  if (world.config.members_file.empty()) return "";
  const auto count = [&world](auto is_given) { return std::ranges::count_if(world.roster, is_given); };
  return fmt::format(
      " Of the roster's members, {} have a skill, {} an attendance and {} a target of their own, and {} "
      "join late.",
      count([](const SignUp& one) { return one.skill.has_value(); }),
      count([](const SignUp& one) { return one.attendance.has_value(); }),
      count([](const SignUp& one) { return one.policy.has_value(); }),
      count([](const SignUp& one) { return one.round > 0; }));
}

}  // namespace

void score_campaign(League& league, CampaignLog& log) { score_with<Scorer>(league, log); }

Shape make_shape(const World& world) {
  const Config& config = world.config;
  Shape shape =
      map_shape(world, config.weeks, {"week", "", "share of own capital", "share points", "conquered"},
                kOwnMeasures, fmt::arg("first", config.seats.front().name));
  shape.measures[core::condition_after_loss].possible = Possible::between(0, kWhole);
  shape.possible_holdings = possible_holdings(world);
  shape.highlights = {{own("conquest_rate"), "One faction conquers all the others in {} of the leagues"},
                      {own("conquest_impossible_rate"),
                       "Conquering all the others is impossible throughout in {} of the leagues"},
                      {own("unplayed_land_share"),
                       "Forfeits and decay move {} of the land that changes hands short of conquest"}};
  shape.ownership = "A territory's owner is whoever has most of it.";
  shape.starting_place = "A starting place is known by its capital.";
  shape.strength = "land";
  shape.drawn_once = "headcounts, skills and homelands";
  shape.no_control =
      "This league has no control: land never changes a game's odds, so there are none to even.";
  const auto members = config.members_file.empty()
                           ? config.starting_members()
                           : std::ranges::count_if(world.roster, [&config](const SignUp& one) {
                               return one.is_founder(config);
                             });
  shape.setting =
      fmt::format("{} factions and {} on {}, for up to {}", config.players, count_of(members, "member"),
                  describe_ground(world, "territories"), count_of(config.weeks, "week"));
  shape.assumptions =
      fmt::format(
          "Games use the {} model between armies of one size, so only skill tilts them. The map, who joins, "
          "comes and quits, and how members choose are assumptions, not the designer's rules.",
          config.battle.model == unequal::ModelKind::odds ? "odds" : "lanchester") +
      describe_roster(world);
  shape.own_quit_rate = own("quit_rate");
  shape.can_anyone_leave = config.turnout.can_anyone_leave();
  describe_position(world, shape);
  return shape;
}

}  // namespace wargauge::total_war
