// The story of one campaign.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "io/text.hpp"
#include "models/campaigns/blood_in_the_sand/rules.hpp"
#include "models/campaigns/blood_in_the_sand/system.hpp"
#include "models/kit/map_diary.hpp"

namespace wargauge::sand {
namespace {

// "Faction 2's army 1".
std::string name_of(const War& war, const Army& army) {
  return fmt::format("{}'s army {}", war.rules.seats[army.faction].name, army.number);
}

// "C4", or "C4 (Farmland)".
std::string name_of(const War& war, int territory) {
  const Site site = war.territories[territory].site;
  return war.map[territory].name +
         (site == Site::none ? "" : fmt::format(" ({})", kSiteNames[static_cast<int>(site)]));
}

// "heavy", "hired large unit".
std::string name_of(const Entry& entry) {
  constexpr std::array kNames = {"heavy", "large unit", "small unit", "solo"};
  return fmt::format("{}{}", entry.hired ? "hired " : "", kNames[static_cast<int>(entry.kind)]);
}

// "heavy ×2 and solo".
std::string list_with_counts(const std::vector<std::string>& items) {
  std::vector<std::string> counted;
  for (auto item = items.begin(); item != items.end(); ++item) {
    if (std::find(items.begin(), item, *item) != item) continue;
    const auto count = std::ranges::count(items, *item);
    counted.push_back(count == 1 ? *item : fmt::format("{} ×{}", *item, count));
  }
  return listed(counted);
}

// "21.8", for thousandths of a point.
std::string in_points(int worth) { return to_digits(std::round(10.0 * worth / kPoint) / 10, 4); }

// "2F[1/2]": the owner, any site, and who stands there.
std::string square_of(const War& war, int square) {
  const Territory& land = war.territories[square];
  std::string text = land.owner == kNobody ? "." : std::to_string(land.owner + 1);
  if (land.site != Site::none) text += "GFCV"[static_cast<int>(land.site)];
  return land.occupier() == kNobody ? text : fmt::format("{}[{}]", text, land.occupier() + 1);
}

std::string list_land(const War& war, int owner) {
  std::vector<std::string> names;
  for (int territory = 0; territory < war.map.size(); ++territory) {
    if (war.territories[territory].owner == owner) names.push_back(name_of(war, territory));
  }
  if (names.empty()) return "";
  return wrap(fmt::format("{}: {}.", owner == kNobody ? "Neutral" : war.rules.seats[owner].name,
                          fmt::join(names, ", ")),
              kLineWidth, "  ");
}

std::string describe_army(const War& war, const Army& army) {
  std::vector<std::string> entries;
  for (const Entry& entry : army.pool)
    entries.push_back(name_of(entry) + (entry.wear > 0 ? fmt::format(" (-{})", entry.wear) : ""));
  return wrap(fmt::format("Army {} in {}, worth {} of {}: {}.", army.number, war.map[army.territory].name,
                          in_points(army.pool.worth()), army.pool.price(),
                          entries.empty() ? "a commander alone" : list_with_counts(entries)),
              kLineWidth, "    ");
}

// Squares and hexes are drawn if they fit a terminal. Otherwise, each faction's land is listed.
std::string describe_map(const War& war) {
  const std::string drawing = draw_ground(war, 9, [&war](int place) { return square_of(war, place); });
  if (!drawing.empty()) {
    return drawing +
           "  A number is the owner's seat, and [2] an army of seat 2. G is a Graveyard, F Farmland,\n  C a "
           "Mercenary Camp and V a Minion Village.\n";
  }
  std::string text;
  for (int owner = kNobody; owner < war.rules.players; ++owner) text += list_land(war, owner);
  return text;
}

// Each faction's nature, bank and lists.
std::string describe_factions(const War& war) {
  std::string text;
  for (int number = 0; number < war.rules.players; ++number) {
    const Faction& faction = war.factions[number];
    text += wrap(
        fmt::format("Seat {} is {}, which is {} and hires {}. It {}has {} territor{}, and {} in the bank.",
                    number + 1, war.rules.seats[number].name,
                    faction.nature == Nature::undead ? "undead" : "living",
                    faction.hires == Hirelings::minions ? "Minions" : "Mercenaries",
                    faction.out ? "is out, and " : "", faction.territories,
                    faction.territories == 1 ? "y" : "ies", faction.bank),
        kLineWidth, "  ");
    for (const Army& army : faction.armies) {
      if (army.is_alive()) text += describe_army(war, army);
    }
  }
  return text;
}

class Diary final : public MapDiary<War> {
 public:
  using MapDiary::MapDiary;

  void see(const Event& event) override {
    if (event.army != nullptr) return see_army(event.deed, *event.army, event.territory);
    if (event.deed == Deed::campaign_began) describe_all("The start\n");
    if (event.deed == Deed::week_began) begin_week();
    if (event.deed == Deed::stayed_away && !war_.roll.gone()[event.faction])
      say(seat(event.faction) + (war_.is_away(event.faction, Absence::bye)
                                     ? " stays away, and cannot be attacked."
                                     : " stays away."));
    if (event.deed == Deed::passed) say(seat(event.faction) + " passes.");
    if (event.deed == Deed::eliminated) say(seat(event.faction) + " is out of the campaign.");
    if (event.deed == Deed::week_ended) say_standings();
  }

  void see(const Purchase& purchase) override {
    const Entry& entry = purchase.entry;
    const std::string what =
        purchase.mended > 0
            ? fmt::format("restores {} to a", count_of(purchase.mended, entry.is_unit() ? "grunt" : "row"))
            : "buys a";
    detail(fmt::format("{} {} {} for {}{}.", seat(purchase.army->faction), what, name_of(entry),
                       purchase.paid,
                       purchase.free > 0 ? fmt::format(", with {} free from sites", purchase.free) : ""));
  }

  void see(const Battle& battle) override {
    const std::string& mover = seat(battle.mover.army->faction);
    const std::string& enemy = seat(battle.enemy.army->faction);
    battle_step_ = war_.step;
    if (battle.is_forfeit)
      return detail(fmt::format("{} is not there, and forfeits. {} earns {}, and {} earns {}.", enemy, mover,
                                battle.mover.pay, enemy, battle.enemy.pay));
    if (!war_.roll.is_here(battle.enemy.army->faction))
      detail(fmt::format("A stand-in defends for {}.", enemy));
    frame().battles.push_back(
        {battle.mover.army->faction, battle.enemy.army->faction, battle.territory, battle.mover.result});
    if (battle.is_thrown()) {
      detail((battle.mover.concedes ? mover : enemy) + " concedes.");
    } else {
      const Result result = battle.mover.result;
      detail(fmt::format(
          "A battle of {} points: {} against {}. {} goes first. {}.", battle.size, line_up(battle.mover),
          line_up(battle.enemy), battle.mover.goes_first ? mover : enemy,
          result == Result::even ? "It is a draw" : (result == Result::won ? mover : enemy) + " wins"));
    }
    for (const Combatant* side : {&battle.mover, &battle.enemy}) {
      detail(fmt::format("{} has {}. It {}rolls {} and earns {}.", seat(side->army->faction),
                         losses_of(*side), side->has_objective ? "takes the objective, " : "", side->roll,
                         side->pay));
    }
  }

 private:
  // Those who are only away are told of at their turns.
  void begin_week() {
    begin_frame(fmt::format("Week {}\n", war_.round + 1));
    write_roll(~SeatFlags());
  }

  void write_ending() override {
    std::vector<std::string> winners;
    for (int number = 0; number < war_.rules.players; ++number) {
      if (share_of_victory(war_, number) > 0) winners.push_back(seat(number));
    }
    describe_all(wrap(fmt::format("{} {} after {}.", listed(winners),
                                  winners.size() == 1 ? "wins the campaign" : "share the win",
                                  count_of(war_.round, "week")),
                      kLineWidth));
  }

  void describe_all(const std::string& heading) {
    begin_frame(heading);
    write_map(describe_map(war_) + '\n');
    write(describe_factions(war_));
  }

  std::vector<Story::Piece> pieces() const override {
    std::vector<Story::Piece> all;
    for (int at = 0; at < war_.map.size(); ++at) {
      const Site site = war_.territories[at].site;
      if (site != Site::none) all.push_back({"site", kSiteNames[static_cast<int>(site)], kNobody, at});
    }
    for (const Faction& faction : war_.factions) {
      for (const Army& army : faction.armies) {
        if (army.is_alive())
          all.push_back({"army", name_of(war_, army), army.faction, army.territory, army.pool.price(),
                         Role::army, "points"});
      }
    }
    return all;
  }

  void say(const std::string& sentence) { write(wrap(sentence, kLineWidth, "  ")); }

  void detail(const std::string& sentence) { write(wrap(sentence, kLineWidth, "    ")); }

  void see_army(Deed deed, const Army& army, int territory) {
    const std::string who = name_of(war_, army);
    const std::string where = name_of(war_, territory);
    const std::string worth = fmt::format("worth {} of {}", in_points(army.pool.worth()), army.pool.price());
    switch (deed) {
      case Deed::moved:
        return see_move(army, territory);
      case Deed::attacked:
        return say(
            fmt::format("{} attacks {} in {}.", who, name_of(war_, war_.defender_of(territory)), where));
      case Deed::set_out:
        return say(fmt::format("{} sets out for {}.", who, where));
      case Deed::intercepted:
        return detail(fmt::format("{} intercepts it from {}.", who, war_.map[army.territory].name));
      case Deed::worn:
        return detail(fmt::format("{} is now {}.", who, worth));
      case Deed::refreshed:
        return detail(fmt::format("{} is refreshed, and {}.", who, worth));
      case Deed::withdrew:
      case Deed::regrouped:
        withdrawing_ = true;
        return detail(fmt::format("{} {} {}.", who,
                                  deed == Deed::withdrew ? "withdraws to" : "is trapped, and regroups in",
                                  where));
      case Deed::destroyed:
        return detail(who + " is trapped, and destroyed.");
      case Deed::captured:
        if (withdrawing_) detail(fmt::format("It captures {}.", war_.map[territory].name));
        return;
      default:
        return;
    }
  }

  // The territory has not changed hands yet.
  void see_move(const Army& army, int territory) {
    const int owner = war_.territories[territory].owner;
    const std::string sentence = fmt::format(
        "{} {} {}{}.", name_of(war_, army), owner == army.faction ? "moves to" : "takes",
        name_of(war_, territory), owner == army.faction || owner == kNobody ? "" : " from " + seat(owner));
    write(wrap(sentence, kLineWidth, war_.step == battle_step_ ? "    " : "  "));
    withdrawing_ = false;
  }

  std::string line_up(const Combatant& side) const {
    std::vector<std::string> notes;
    if (side.at_home) notes.emplace_back("at home");
    if (side.army->run > 0) notes.push_back(fmt::format("on a run of {}", side.army->run));
    return fmt::format("{}'s {}{}", seat(side.army->faction), in_points(side.fielded.strength),
                       notes.empty() ? "" : fmt::format(" ({})", fmt::join(notes, ", ")));
  }

  std::string losses_of(const Combatant& side) const {
    std::vector<std::string> losses;
    if (side.lost_commander) losses.emplace_back("commander");
    for (const Entry& entry : side.army->pool) {
      if (entry.dead == 0) continue;
      losses.push_back(war_.roster.is_destroyed(entry)
                           ? name_of(entry)
                           : fmt::format("{} of a unit of {}", entry.dead, war_.roster.models(entry)));
    }
    return losses.empty() ? "no casualties" : "casualties: " + list_with_counts(losses);
  }

  void say_standings() {
    std::vector<std::string> standings;
    standings.reserve(war_.rules.players);
    for (int number = 0; number < war_.rules.players; ++number)
      standings.push_back(fmt::format("{} has {}", seat(number), war_.factions[number].territories));
    say(fmt::format("Territories: {}.", fmt::join(standings, ", ")));
    battle_step_.reset();
  }

  const War& war_ = state_;
  std::optional<int> battle_step_;  // this week's latest move to bring a battle
  bool withdrawing_ = false;
};

}  // namespace

Story write_diary(War& war, Luck luck) { return Diary(war).tell(luck); }

}  // namespace wargauge::sand
