#include "models/campaigns/total_war/diary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <utility>

#include "io/text.hpp"
#include "models/campaigns/total_war/board_text.hpp"
#include "models/campaigns/total_war/play.hpp"

namespace wargauge::total_war {
namespace {

// Each happening begins a paragraph, which the land that it moves then joins.
class Diary final : public Watcher {
 public:
  explicit Diary(const League& league) : league_(league) {}

  void see(const Event& event) override {
    if (event.attack != nullptr) return see_attack(event.deed, event.member, *event.attack);
    switch (event.deed) {
      case Deed::league_began:
        text_ += describe_map(league_) + '\n' + describe_factions(league_);
        return;
      case Deed::week_began:
        text_ += fmt::format("\nWeek {}\n", league_.round + 1);
        return;
      case Deed::joined:
        return say(member(event.member) + " joins the league.");
      case Deed::quit:
        return say(member(event.member) + " stops playing.");
      case Deed::lay_empty:
        return say(faction(event.faction) + " has no members, and decays.");
      case Deed::lay_idle:
        return say(faction(event.faction) + " has been idle, and decays.");
      case Deed::conquered:
        return say(
            fmt::format("{} has lost its capital, and is conquered by {}, which gains its {} share points.",
                        faction(event.faction), faction(event.conqueror), league_.live.total(event.faction)));
      case Deed::week_ended:
        say_standings();
        return end_paragraph();
      default:
        return;
    }
  }

  void see(const Game& game) override {
    std::string result = game.result == Result::won ? "beats" : "loses to";
    if (game.result == Result::even) result = "ties with";
    say(fmt::format("{} {} {}{} in a {}{}, for a stake of {}{}.", member(game.attacker), result,
                    member(game.defender),
                    game.was_tied && game.result != Result::even ? ", on points destroyed," : "",
                    game.attack.is_challenge ? "Challenge, a " : "", describe(game.attack), game.stake,
                    game.has_scenario ? " with the scenario" : ""));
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

  std::string finish() && {
    int most = 0;
    for (int number = 0; number < league_.rules.players; ++number)
      most = std::max(most, league_.live.total(number));
    std::vector<std::string> leaders;
    for (int number = 0; number < league_.rules.players; ++number) {
      if (league_.live.total(number) == most) leaders.push_back(faction(number));
    }
    const std::string ending =
        league_.survivors() == 1
            ? fmt::format("{} has conquered every rival, and wins.", leaders.front())
            : fmt::format("Time is up, and nobody has won. The most land, {} share points, is with {}.", most,
                          listed(leaders)) +
                  out_of_reach_in_words();
    return text_ + '\n' + wrap(ending, kLineWidth) + describe_map(league_) + '\n' +
           describe_factions(league_);
  }

 private:
  const std::string& faction(int number) const { return league_.rules.seats[number].name; }

  std::string member(int number) const {
    const Member& one = league_.members[number];
    return fmt::format("{} ({})", name_of(league_, number),
                       faction(one.side == kNobody ? one.army : one.side));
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
    const std::string challenge = fmt::format("{}'s Challenge to {} in {}", faction(attack.attacker),
                                              faction(attack.defender), league_.map[attack.target].name);
    switch (deed) {
      case Deed::declined:
        return say(fmt::format("{} declines {}'s {}.", who, faction(attack.attacker), describe(attack)));
      case Deed::challenged:
        return say(fmt::format("{} challenges {} to a {}.", who, faction(attack.defender), describe(attack)));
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
        return say(fmt::format("{} fails to appear for {}.", who, challenge));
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
      paragraph_ += fmt::format(" {} takes {}.", faction(taker), listed(gains));
    if (!paragraph_.empty()) text_ += wrap(std::exchange(paragraph_, ""), kLineWidth, "    ").substr(2);
    gains_.clear();
    if_no_gains_.clear();
  }

  std::string out_of_reach_in_words() const {
    std::vector<std::string> names;
    for_each_of(out_of_reach(league_), [&](int number) { names.push_back(faction(number)); });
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

  const League& league_;
  std::string text_;
  std::string paragraph_;
  std::map<int, std::vector<std::string>> gains_;  // by the faction that makes them
  std::string if_no_gains_;
};

}  // namespace

std::string tell_story(const World& world, std::uint64_t seed, std::uint64_t campaign) {
  League league(world);
  Diary diary(league);
  begin(league, {seed, campaign}, diary);
  while (!is_over(league)) play_week(league);
  return std::move(diary).finish();
}

}  // namespace wargauge::total_war
