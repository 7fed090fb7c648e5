// The story of one league.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "io/text.hpp"
#include "models/campaigns/total_war/rules.hpp"
#include "models/campaigns/total_war/system.hpp"
#include "models/kit/map_diary.hpp"

namespace wargauge::total_war {
namespace {

// As the roster has it, or "Member 7".
std::string name_of(const League& league, int member) {
  const SignUp* listed = league.members[member].sign_up;
  return listed != nullptr ? listed->name : fmt::format("Member {}", member + 1);
}

// "3:85*".
std::string square_of(const League& league, int square) {
  const int owner = league.owner_of(square);
  const bool is_capital = std::ranges::any_of(
      league.factions, [square](const Faction& one) { return !one.out && one.capital == square; });
  return fmt::format("{}:{}{}", owner + 1, league.live.share(owner, square), is_capital ? "*" : "");
}

std::string list_shares(const League& league, int faction) {
  std::vector<std::string> shares;
  for (int territory = 0; territory < league.map.size(); ++territory) {
    const int share = league.live.share(faction, territory);
    if (share > 0) shares.push_back(fmt::format("{} of {}", share, league.map[territory].name));
  }
  return shares.empty() ? ""
                        : wrap(fmt::format("{} has {}.", league.rules.seats[faction].name, listed(shares)),
                               kLineWidth, "  ");
}

// Its skill, and whatever else sets it apart.
std::string describe_member(const Config& rules, const Member& member) {
  if (member.has_quit) return "quit";
  std::string text = fmt::format("skill {:+.1f}", member.skill);
  if (member.attendance != rules.attendance)
    text += fmt::format(", attendance {:.0f}%", 100 * member.attendance);
  if (member.policy != rules.policy) text += ", " + policies()[static_cast<int>(member.policy)].first;
  return text;
}

std::string list_members(const League& league, int faction) {
  std::vector<std::string> names;
  for (int number = 0; number < std::ssize(league.members); ++number) {
    const Member& member = league.members[number];
    if (member.side == faction)
      names.push_back(fmt::format("{} ({})", name_of(league, number), describe_member(league.rules, member)));
  }
  return names.empty() ? "It has no members" : "For it: " + listed(names);
}

// Each faction's share points, capital and members.
std::string describe_factions(const League& league) {
  std::string text;
  for (int number = 0; number < league.rules.players; ++number) {
    const Faction& faction = league.factions[number];
    const std::string state =
        faction.out
            ? "is conquered" +
                  (faction.lord == number ? "" : ", and part of " + league.rules.seats[faction.lord].name)
            : fmt::format("has {}, with {} of its capital, {}. {}", league.live.total(number),
                          league.live.share(number, faction.capital), league.map[faction.capital].name,
                          list_members(league, number));
    text += wrap(fmt::format("Seat {}, {}, {}.", number + 1, league.rules.seats[number].name, state),
                 kLineWidth, "  ");
  }
  return text;
}

// Squares and hexes are drawn if they fit a terminal, with each one's largest owner. Otherwise, all shares
// are listed.
std::string describe_map(const League& league) {
  const std::string drawing =
      draw_ground(league, 9, [&league](int place) { return square_of(league, place); });
  if (!drawing.empty()) {
    return drawing + "  3:85 means that seat 3 has the largest share, of 85. A * is a capital.\n";
  }
  std::string text;
  for (int faction = 0; faction < league.rules.players; ++faction) text += list_shares(league, faction);
  return text;
}

// Each happening begins a paragraph, which the land that it moves then joins.
class Diary final : public MapDiary<League> {
 public:
  using MapDiary::MapDiary;

  void see(const Event& event) override {
    if (event.attack != nullptr) return see_attack(event.deed, event.member, *event.attack);
    switch (event.deed) {
      case Deed::league_began:
        return describe_all("The start\n");
      case Deed::week_began:
        return begin_frame(fmt::format("Week {}\n", league_.round + 1));
      case Deed::joined:
        return say(member(event.member) + " joins the league.");
      case Deed::quit:
        return say(member(event.member) + " stops playing.");
      case Deed::lay_empty:
        return say(seat(event.faction) + " has no members, and decays.");
      case Deed::lay_idle:
        return say(seat(event.faction) + " has been idle, and decays.");
      case Deed::conquered:
        return say(
            fmt::format("{} has lost its capital, and is conquered by {}, which gains its {} share points.",
                        seat(event.faction), seat(event.conqueror), league_.live.total(event.faction)));
      case Deed::week_ended:
        say_standings();
        return end_paragraph();
      default:
        return;
    }
  }

  void see(const Game& game) override {
    frame().battles.push_back({game.attack.attacker, game.attack.defender, game.attack.target, game.result});
    std::string result = game.result == Result::won ? "beats" : "loses to";
    if (game.result == Result::even) result = "ties with";
    say(fmt::format("{}{} {} {}{}{} in a {}{}, for a stake of {}{}.",
                    game.stood_in_for.attacker ? "A stand-in for " : "", member(game.attacker), result,
                    game.stood_in_for.defender ? "a stand-in for " : "", member(game.defender),
                    game.was_tied && game.result != Result::even ? ", on points destroyed," : "",
                    game.attack.is_challenge ? "Challenge, a " : "", describe(game.attack), game.stake,
                    game.has_scenario ? " with the scenario" : ""));
    if (game.thrower != kNobody) paragraph_ += fmt::format(" {} threw it.", name_of(league_, game.thrower));
    if_no_gains_ = " Nothing moves.";
  }

  void see(const Transfer& transfer) override {
    if (transfer.cause == Cause::conquest) return;
    std::string gain = fmt::format("{} in {}", transfer.amount, league_.map[transfer.territory].name);
    if (transfer.territory == league_.factions[transfer.from].capital)
      gain +=
          fmt::format(" (leaving {} of the capital)", league_.live.share(transfer.from, transfer.territory));
    gains_[transfer.to].push_back(gain);
  }

 private:
  void write_ending() override {
    int most = 0;
    for (int number = 0; number < league_.rules.players; ++number)
      most = std::max(most, league_.live.total(number));
    std::vector<std::string> leaders;
    for (int number = 0; number < league_.rules.players; ++number) {
      if (league_.live.total(number) == most) leaders.push_back(seat(number));
    }
    const std::string ending = league_.survivors() == 1
                                   ? fmt::format("{} has conquered every rival, and wins.", leaders.front())
                                   : fmt::format(
                                         "Time is up with no conquest, so the most land counts as the win: "
                                         "{} share points, held by {}.",
                                         most, listed(leaders)) +
                                         out_of_reach_in_words();
    describe_all(wrap(ending, kLineWidth));
  }

  void describe_all(const std::string& heading) {
    begin_frame(heading);
    write_map(describe_map(league_) + '\n');
    write(describe_factions(league_));
  }

  std::vector<Story::Piece> pieces() const override {
    std::vector<Story::Piece> all;
    for (int number = 0; number < league_.rules.players; ++number) {
      if (!league_.is_out(number))
        all.push_back({"capital", seat(number), number, league_.factions[number].capital,
                       league_.condition(number), Role::city, "share"});
    }
    for (int at = 0; at < league_.map.size(); ++at) {
      if (league_.live.present(at).count() < 2) continue;
      for_each_of(league_.live.present(at), [&](int number) {
        all.push_back({"share", seat(number), number, at, league_.live.share(number, at), Role::share});
      });
    }
    return all;
  }

  std::string member(int number) const {
    const Member& one = league_.members[number];
    return fmt::format("{} ({})", name_of(league_, number), seat(one.side == kNobody ? one.army : one.side));
  }

  // "35-point Battle from A1 into B1".
  std::string describe(const Attack& attack) const {
    const std::string& target = league_.map[attack.target].name;
    return fmt::format("{}-point {} {}", attack.size, attack.type == Type::battle ? "Battle" : "Raid",
                       attack.origin == attack.target
                           ? "within " + target
                           : fmt::format("from {} into {}", league_.map[attack.origin].name, target));
  }

  void see_attack(Deed deed, int number, const Attack& attack) {
    const std::string who = member(number);
    const std::string challenge = fmt::format("{}'s Challenge to {} in {}", seat(attack.attacker),
                                              seat(attack.defender), league_.map[attack.target].name);
    switch (deed) {
      case Deed::declined:
        if (league_.members[number].side == attack.attacker)
          return say(fmt::format("{} cannot agree on a game with {}.", who, seat(attack.defender)));
        return say(fmt::format("{} declines {}'s {}.", who, seat(attack.attacker), describe(attack)));
      case Deed::challenged:
        return say(fmt::format("{} challenges {} to a {}.", who, seat(attack.defender), describe(attack)));
      case Deed::volunteered:
        paragraph_ += fmt::format(" That is past its quota, but {} volunteers.", who);
        return;
      case Deed::withdrawn:
        return say(
            fmt::format("{} withdraws {}, {}.", who, challenge,
                        league_.members[number].has_quit ? "having stopped playing" : "so as to defend"));
      case Deed::voided:
        return say(challenge + " is void, since one of them is conquered.");
      case Deed::unanswered:
        return say(fmt::format("Nobody accepts {}.", challenge));
      case Deed::defender_absent:
      case Deed::challenger_absent:
        return say(fmt::format("{} fails to appear for {}{}.", who, challenge,
                               league_.rules.absent == Absence::bye ? ", which is dropped" : ""));
      case Deed::both_absent:
        return say(fmt::format("Neither side appears for {}.", challenge));
      case Deed::excused:
        paragraph_ += " The organiser excuses it.";
        return;
      default:
        return;
    }
  }

  void say(std::string sentence) {
    end_paragraph();
    paragraph_ = std::move(sentence);
  }

  // Its later lines are indented further.
  void end_paragraph() {
    if (gains_.empty()) paragraph_ += if_no_gains_;
    for (const auto& [taker, gains] : gains_)
      paragraph_ += fmt::format(" {} takes {}.", seat(taker), listed(gains));
    if (!paragraph_.empty()) write(wrap(std::exchange(paragraph_, ""), kLineWidth, "    ").substr(2));
    gains_.clear();
    if_no_gains_.clear();
  }

  std::string out_of_reach_in_words() const {
    std::vector<std::string> names;
    for_each_of(out_of_reach(league_), [&](int number) { names.push_back(seat(number)); });
    return names.empty() ? ""
                         : fmt::format(" No rule could now touch the capital of {}.", listed(names, "or"));
  }

  void say_standings() {
    std::vector<std::string> totals;
    totals.reserve(league_.rules.players);
    for (int number = 0; number < league_.rules.players; ++number)
      totals.push_back(league_.factions[number].out ? "out" : std::to_string(league_.live.total(number)));
    say(fmt::format("Share points by seat: {}.", fmt::join(totals, ", ")));
  }

  const League& league_ = state_;
  std::string paragraph_;
  std::map<int, std::vector<std::string>> gains_;  // by the faction that makes them
  std::string if_no_gains_;
};

}  // namespace

Story write_diary(League& league, Luck luck) { return Diary(league).tell(luck); }

}  // namespace wargauge::total_war
