#include "models/campaigns/recipe/diary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "io/text.hpp"
#include "models/campaigns/recipe/worker.hpp"

namespace wargauge::recipe {
namespace {

class Diary final : public Watcher {
 public:
  Diary(const RecipeWorker& worker, const Shape& shape, int lane)
      : top_(worker.top()),
        world_(top_.world),
        state_(top_.state),
        conquest_(worker.conquest()),
        absentees_(worker.absentees()),
        shape_(shape),
        lane_(lane),
        known_(world_.recipe.tracks.size() * top_.players),
        was_out_(top_.players),
        round_(shape.rounds_played) {
    if (world_.atlas) story_.map = map::story_map(world_.atlas->map());
    story_.frames.push_back(
        {round_ == 0 ? "The start" : fmt::format("After {} {}", shape.words.round, round_)});
  }

  void see_set_up() override {
    is_set_up_ = true;
    std::vector<std::string> holdings(top_.players);
    for (int seat = 0; seat < top_.players; ++seat) {
      for (const Part& track : world_.recipe.tracks) known(track, seat) = now(track, seat);
      holdings[seat] = listed(tracks_of(seat));
    }
    const bool are_alike = std::ranges::count(holdings, holdings.front()) == top_.players;
    for (int seat = 0; seat < (are_alike ? 1 : top_.players) && !holdings.front().empty(); ++seat)
      say(fmt::format("{} has {}.", are_alike ? "Everyone" : name(seat), holdings[seat]));
    if (!world_.plan.length && at(state_.length) <= kMaxRounds)
      say(fmt::format("It is set to last {}.",
                      count_of(static_cast<int>(at(state_.length)), shape_.words.round)));
    tell_who_is_out();
    for (int seat = 0; seat < top_.players; ++seat) {
      if (world_.recipe.attendance.seats[seat].has_left) say(name(seat) + " has left for good.");
    }
    tell_who_qualifies();
    if (conquest_ == nullptr) return;
    conquest_->lands(lane_).show_in(frame());
    frame().tell_map([this] {
      list_land();
      draw_owners();
    });
  }

  void see_roll() override {
    for (const std::string& line :
         tell_of_roll(absentees_->roll(lane_), shape_.players, absentees_->uncalled(lane_)))
      say(std::string(trim(line)));
  }

  void see_act(const Act& act, Phase phase) override {
    if (!is_set_up_) return;  // a position takes the place of what it did
    const bool is_of_a_move = phase == Phase::after_battle || phase == Phase::after_claim;
    for (int seat = 0; seat < top_.players; ++seat) {
      std::vector<std::string> changes;
      for (const Part& track : world_.recipe.tracks) {
        const double change = now(track, seat) - std::exchange(known(track, seat), now(track, seat));
        if (change != 0)
          changes.push_back(fmt::format("{} {}{} to {}", track.name, change > 0 ? "+" : "",
                                        plain_number(change), plain_number(now(track, seat))));
      }
      if (!changes.empty())
        say(fmt::format("{}: {}'s {}", act.part != nullptr ? act.part->name : "limits", name(seat),
                        fmt::join(changes, ", ")),
            is_of_a_move ? "    " : "  ");
    }
  }

  void see_pairs() override {
    if (absentees_ != nullptr) tell_of_cancelled_games();
    std::vector<std::string> resting;
    for (int seat = 0; seat < top_.players && top_.machine.step == 0; ++seat) {
      if (at(state_.bye, seat) > 0) say(name(seat) + " has a bye.");
      if (at(state_.active, seat) > at(state_.present, seat)) resting.push_back(name(seat));
    }
    if (!resting.empty())
      say(fmt::format("Sitting out: {}.",
                      std::ssize(resting) == top_.players ? "everyone" : listed(resting)));
    if (conquest_ == nullptr) return;
    const auto [seat, target, owner] = conquest_->last_move(lane_);
    if (seat >= 0 && target < 0) say(name(seat) + " passes.");
    if (target >= 0 && owner == map::kUnowned)
      say(fmt::format("{} takes {}, which was neutral.", name(seat), place(target)));
  }

  void see_battles() override {
    for (int seat = 0; seat < top_.players; ++seat) {
      if (at(state_.attacker, seat) == 0) continue;
      if (absentees_ != nullptr && at(state_.forfeit, seat) > 0) {
        describe_forfeit(seat, top_.enemy_of(seat, lane_));
      } else {
        describe_battle(seat, top_.enemy_of(seat, lane_));
      }
    }
  }

  void see_round() override {
    frame();
    tell_who_is_out();
  }

  void see_record(const History& history, int round) override {
    frame().standings = history.standings(round - 1, lane_);
    std::vector<std::string> holdings;
    holdings.reserve(top_.players);
    for (int seat = 0; seat < top_.players; ++seat) {
      holdings.push_back(fmt::format("{} has {}{}", name(seat), plain_number(at(world_.plan.holdings, seat)),
                                     was_out_[seat] ? " (" + shape_.words.out + ")" : ""));
    }
    say(fmt::format("{}: {}.", capitalised(shape_.words.holdings), fmt::join(holdings, ", ")));
    tell_who_qualifies();
    if (conquest_ == nullptr) return;
    conquest_->lands(lane_).show_in(frame());
    if (at(state_.is_done) != 0) frame().tell_map([this] { draw_owners(); });
  }

  // A round that was broken off has no standings, so it does not count as one.
  Story break_off(std::string failure) && {
    frame().round = 0;
    story_.failure = std::move(failure);
    return std::move(story_);
  }

  Story finish(const History& history) && {
    story_.winners = history.winners(lane_);
    std::vector<int> seats(top_.players);
    std::iota(seats.begin(), seats.end(), 0);
    std::ranges::stable_sort(seats, {}, [this](int seat) { return at(state_.rank, seat); });
    std::vector<std::string> winners;
    std::vector<std::string> places;
    for (const int seat : seats) {
      if (story_.winners[seat]) winners.push_back(name(seat));
      std::vector<std::string> amounts = tracks_of(seat);
      if (conquest_ != nullptr)
        amounts.insert(amounts.begin(), "land " + plain_number(at(state_.land, seat)));
      places.push_back(fmt::format("{}. {}{}{}{}", at(state_.rank, seat), name(seat),
                                   was_out_[seat] ? " (" + shape_.words.out + ")" : "",
                                   amounts.empty() ? "" : ": ", fmt::join(amounts, ", ")));
    }
    const std::string limit =
        fmt::format("It is stopped at the limit of {}. ", count_of(kMaxRounds, shape_.words.round));
    story_.frames.push_back(
        {fmt::format("{}{} {}.", history.cut_short[lane_] != 0 ? limit : "", listed_up_to(4, winners),
                     winners.size() == 1 ? "wins the campaign" : "share the win")});
    for (const std::string& line : places) say(line);
    return std::move(story_);
  }

 private:
  double at(Column column, int seat = 0) const { return top_.at(column, seat, lane_); }
  double now(const Part& track, int seat) const {
    return at(state_.tracks[&track - world_.recipe.tracks.data()], seat);
  }
  double& known(const Part& track, int seat) {
    return known_[(&track - world_.recipe.tracks.data()) * top_.players + seat];
  }
  const std::string& name(int seat) const { return shape_.players[seat]; }

  std::vector<std::string> tracks_of(int seat) const {
    std::vector<std::string> amounts(world_.recipe.tracks.size());
    std::ranges::transform(world_.recipe.tracks, amounts.begin(), [&](const Part& track) {
      return track.name + ' ' + plain_number(now(track, seat));
    });
    return amounts;
  }

  void tell_who_is_out() {
    for (int seat = 0; seat < top_.players; ++seat) {
      if (at(state_.out, seat) > 0 && !was_out_[seat])
        say(fmt::format("{} is {}.", name(seat), shape_.words.out));
      was_out_[seat] = at(state_.out, seat) > 0;
    }
  }

  void tell_who_qualifies() {
    std::vector<std::string> qualified;
    for (int seat = 0; seat < top_.players; ++seat) {
      if (at(state_.lasted, seat) == kInPlayoff) qualified.push_back(name(seat));
    }
    if (!qualified.empty() && !std::exchange(is_in_playoff_, true))
      say(listed(qualified) + (qualified.size() == 1 ? " alone goes" : " go") + " through to the play-off.");
  }

  void tell_of_cancelled_games() {
    for (const auto& [lane, pair, is_forfeited] : absentees_->missed_games()) {
      if (lane == lane_ && !is_forfeited)
        say(fmt::format("The game between {} and {} is not played.", name(pair.attacker),
                        name(pair.defender)));
    }
  }

  void describe_forfeit(int attacker, int defender) {
    const auto [winner, loser] =
        at(state_.result, attacker) > 0 ? Pair{attacker, defender} : Pair{defender, attacker};
    const int target = conquest_ != nullptr ? conquest_->last_move(lane_).target : -1;
    say(fmt::format("{} forfeits {} to {}.", name(loser), target >= 0 ? place(target) : "the game",
                    name(winner)));
  }

  // It begins the round's, if that is yet to be done.
  Story::Frame& frame() {
    if (const auto round = static_cast<int>(at(state_.round)); round > round_) {
      round_ = round;
      story_.frames.push_back({fmt::format("{} {}{}", capitalised(shape_.words.round), round,
                                           is_in_playoff_ ? ", in the play-off" : ""),
                               {},
                               round - shape_.rounds_played});
    }
    return story_.frames.back();
  }

  void say(const std::string& text, std::string_view indent = "  ") {
    constexpr std::size_t kMostLines = 100'000;
    if (++lines_ > kMostLines) return;
    const std::string shown =
        lines_ == kMostLines ? "(The story is past 100,000 lines, so the rest is left out.)" : text;
    std::vector<std::string> lines = split_at(wrap(shown, kLineWidth, indent), '\n');
    std::move(lines.begin(), lines.end() - 1, std::back_inserter(frame().lines));
  }

  std::vector<std::string> features_of(int territory) const {
    std::vector<std::string> found;
    for (int feature = 0; feature < std::ssize(world_.atlas->features()); ++feature) {
      if (conquest_->lands(lane_).has(territory, feature)) found.push_back(world_.atlas->features()[feature]);
    }
    return found;
  }

  std::string place(int territory) const {
    const std::vector<std::string> features = features_of(territory);
    return story_.map[territory].name + (features.empty() ? "" : " (" + listed(features) + ')');
  }

  void list_land() {
    const Lands& lands = conquest_->lands(lane_);
    for (int seat = map::kUnowned; seat < top_.players; ++seat) {
      std::vector<std::string> places;
      for (int territory = 0; territory < std::ssize(story_.map); ++territory) {
        if (lands.owner(territory) == seat && (seat != map::kUnowned || !features_of(territory).empty()))
          places.push_back(place(territory));
      }
      if (!places.empty())
        say(fmt::format("{} holds {}.", seat == map::kUnowned ? "Nobody" : name(seat), listed(places)));
    }
  }

  void draw_owners() {
    const Lands& lands = conquest_->lands(lane_);
    const std::string drawing = map::draw_map(world_.atlas->map(), [&](int territory) {
      return lands.owner(territory) == map::kUnowned ? "." : std::to_string(lands.owner(territory) + 1);
    });
    if (drawing.empty()) return;
    say("The map, with each owner's seat:");
    const std::vector<std::string> lines = split_at(drawing, '\n');
    std::copy(lines.begin(), lines.end() - 1, std::back_inserter(frame().lines));
  }

  std::string side(int seat) const {
    const bool has_strength = world_.recipe.has(kStrength) && !world_.recipe.has(kScore);
    const bool has_stand_in = absentees_ != nullptr && at(state_.absent, seat) > 0;
    return name(seat) + (has_stand_in ? "'s stand-in" : "") +
           (has_strength
                ? fmt::format(" (strength {})", plain_number(at(world_.plan.battle.odds.strength, seat)))
                : "");
  }

  void describe_battle(int attacker, int defender) {
    const Recipe& recipe = world_.recipe;
    const int target = conquest_ != nullptr ? conquest_->last_move(lane_).target : -1;
    const double result = at(state_.result, attacker);
    if (target >= 0) {
      const Result decided = result > 0 ? Result::won : Result::lost;
      frame().battles.push_back({attacker, defender, target, result == 0 ? Result::even : decided});
    }
    const char* verb = result > 0 ? "wins" : "is beaten";
    std::string text =
        fmt::format("{} attacks {}{}, and {}", side(attacker), side(defender),
                    target >= 0 ? " in " + place(target) : "", result == 0 ? "it is a draw" : verb);
    if (recipe.has(kScore)) {
      const double own = at(state_.scored, attacker);
      const double other = at(state_.scored, defender);
      const bool is_by_coin = result != 0 && !exceeds(own, other) && !exceeds(other, own);
      text += fmt::format("{} {} to {}", is_by_coin ? " by a coin, at" : ",", plain_number(own),
                          plain_number(other));
    }
    if (world_.plan.uses("casualties"))
      text += fmt::format("; losses {:.0f}% and {:.0f}%", 100 * at(state_.casualties, attacker),
                          100 * at(state_.casualties, defender));
    if (target >= 0 && world_.plan.capture)
      text += fmt::format(". {} {} it", name(at(state_.captures, attacker) > 0 ? attacker : defender),
                          at(state_.captures, attacker) > 0 ? "takes" : "keeps");
    say(text + '.');
  }

  const TableTop& top_;
  const World& world_;
  const State& state_;
  const Conquest* conquest_;    // null if there is no map
  const Absentees* absentees_;  // null if everyone always comes
  const Shape& shape_;
  int lane_;
  Story story_;
  std::vector<double> known_;  // by track and then by seat, as last told
  std::vector<bool> was_out_;
  bool is_in_playoff_ = false;
  bool is_set_up_ = false;
  int round_;  // of the last frame
  std::size_t lines_ = 0;
};

}  // namespace

Story tell_campaign(const World& world, const Shape& shape, std::uint64_t seed, std::uint64_t campaign) {
  const auto lane = static_cast<int>(campaign % kBlock);
  RecipeWorker worker(world);
  Diary diary(worker, shape, lane);
  worker.watch_with(diary);
  History history(shape.player_count(), shape.max_rounds);
  Scores scores(shape.sums());
  try {
    worker.replay({seed, campaign - lane, lane + 1}, history, scores);
  } catch (const InputError& error) {
    return std::move(diary).break_off(error.what());
  }
  return std::move(diary).finish(history);
}

}  // namespace wargauge::recipe
