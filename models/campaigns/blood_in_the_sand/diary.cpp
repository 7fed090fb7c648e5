#include "models/campaigns/blood_in_the_sand/diary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text.hpp"
#include "models/campaigns/blood_in_the_sand/board_text.hpp"
#include "models/campaigns/blood_in_the_sand/play.hpp"

namespace wargauge::sand {
namespace {

class Diary final : public Watcher {
 public:
  explicit Diary(const War& war) : war_(war) {}

  void see(const Event& event) override {
    if (event.army != nullptr) return see_army(event.deed, *event.army, event.territory);
    if (event.deed == Deed::campaign_began) text_ += describe_map(war_) + '\n' + describe_factions(war_);
    if (event.deed == Deed::week_began) text_ += fmt::format("\nWeek {}\n", war_.round + 1);
    if (event.deed == Deed::stayed_away) say(faction(event.faction) + " stays away.");
    if (event.deed == Deed::passed) say(faction(event.faction) + " passes.");
    if (event.deed == Deed::eliminated) say(faction(event.faction) + " is out of the campaign.");
    if (event.deed == Deed::week_ended) say_standings();
  }

  void see(const Purchase& purchase) override {
    const Entry& entry = purchase.entry;
    const std::string what =
        purchase.mended > 0
            ? fmt::format("restores {} to a", count_of(purchase.mended, entry.is_unit() ? "grunt" : "row"))
            : "buys a";
    detail(fmt::format("{} {} {} for {}{}.", faction(purchase.army->faction), what, name_of(entry),
                       purchase.paid,
                       purchase.free > 0 ? fmt::format(", with {} free from sites", purchase.free) : ""));
  }

  void see(const Battle& battle) override {
    const std::string& mover = faction(battle.mover.army->faction);
    const std::string& enemy = faction(battle.enemy.army->faction);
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
      detail(fmt::format("{} has {}. It {}rolls {} and earns {}.", faction(side->army->faction),
                         losses_of(*side), side->has_objective ? "takes the objective, " : "", side->roll,
                         side->pay));
    }
    battle_step_ = war_.step;
  }

  std::string finish() && {
    std::vector<std::string> winners;
    for (int number = 0; number < war_.rules.players; ++number) {
      if (share_of_victory(war_, number) > 0) winners.push_back(faction(number));
    }
    return text_ + '\n' +
           wrap(fmt::format("{} {} after {}.", listed(winners),
                            winners.size() == 1 ? "wins the campaign" : "share the win",
                            count_of(war_.round, "week")),
                kLineWidth) +
           describe_map(war_) + '\n' + describe_factions(war_);
  }

 private:
  const std::string& faction(int number) const { return war_.rules.seats[number].name; }

  void say(const std::string& sentence) { text_ += wrap(sentence, kLineWidth, "  "); }

  void detail(const std::string& sentence) { text_ += wrap(sentence, kLineWidth, "    "); }

  void see_army(Deed deed, const Army& army, int territory) {
    const std::string who = name_of(war_, army);
    const std::string where = name_of(war_, territory);
    const std::string worth =
        fmt::format("worth {} of {}", in_points(war_.roster.worth(army.pool)), war_.roster.price(army.pool));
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
        name_of(war_, territory), owner == army.faction || owner == kNobody ? "" : " from " + faction(owner));
    text_ += wrap(sentence, kLineWidth, war_.step == battle_step_ ? "    " : "  ");
    withdrawing_ = false;
  }

  std::string line_up(const Combatant& side) const {
    std::vector<std::string> notes;
    if (side.at_home) notes.emplace_back("at home");
    if (side.army->run > 0) notes.push_back(fmt::format("on a run of {}", side.army->run));
    return fmt::format("{}'s {}{}", faction(side.army->faction), in_points(side.strength),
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
      standings.push_back(fmt::format("{} has {}", faction(number), war_.factions[number].territories));
    say(fmt::format("Territories: {}.", fmt::join(standings, ", ")));
    battle_step_.reset();
  }

  const War& war_;
  std::string text_;
  std::optional<int> battle_step_;  // this week's latest move to bring a battle
  bool withdrawing_ = false;
};

}  // namespace

std::string tell_story(const World& world, std::uint64_t seed, std::uint64_t campaign) {
  War war(world);
  Diary diary(war);
  war.begin({seed, campaign}, diary);
  while (!is_over(war)) play_week(war);
  return std::move(diary).finish();
}

}  // namespace wargauge::sand
