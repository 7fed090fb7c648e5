#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "io/text.hpp"
#include "models/campaigns/script/world.hpp"
#include "models/kit/factions.hpp"
#include "sim/story.hpp"

namespace wargauge::script {

// The story of one campaign: its battles and rounds, and whatever the script says.
class Diary {
 public:
  explicit Diary(const World& world) : world_(world) {}

  void say(std::string_view text) {
    constexpr std::size_t kLongestDiary = 5U << 20U;
    if (is_full_) return;
    is_full_ = bytes_ > kLongestDiary;
    for (std::string line :
         split_at(is_full_ ? "(The story is past 5 MB, so the rest is left out.)" : text, '\n')) {
      std::ranges::replace_if(
          line,
          [](char letter) {
            return has_control_characters({&letter, 1});
          },
          ' ');
      for (std::string& part :
           line.size() < kLineWidth ? std::vector{"  " + line} : wrapped_lines(line, "  ")) {
        bytes_ += part.size() + 1;
        pending_.push_back(std::move(part));
      }
    }
  }

  // Seats count from 0. There is no clash if the script settled the battle itself, and only a match has
  // scores.
  void see_battle(int attacker, int defender, Result result, const unequal::Clash* clash,
                  std::span<const double> scores) {
    const auto who = [&](int seat, unequal::Force unequal::Clash::*side) {
      return world_.config.seats[seat].name +
             (clash != nullptr ? fmt::format(" (strength {})", plain_number((clash->*side).points)) : "");
    };
    const char* ending = result == Result::won ? "wins" : "is beaten";
    const std::string score =
        scores.empty() ? "" : fmt::format(", {} to {}", plain_number(scores[0]), plain_number(scores[1]));
    say(fmt::format("{} attacks {}, and {}{}.", who(attacker, &unequal::Clash::attacker),
                    who(defender, &unequal::Clash::defender),
                    result == Result::even ? "it is a draw" : ending, score));
    last_battle_ = {attacker, defender, Story::kNone, result};
  }

  // The attacker's result is idle, unless the game is given to one of them.
  void see_missed_game(int attacker, int defender, Result result) {
    const std::string& one = world_.config.seats[attacker].name;
    const std::string& other = world_.config.seats[defender].name;
    say(fmt::format("The game between {} and {} is not played{}.", one, other,
                    result == Result::idle ? "" : ", and goes to " + (result == Result::won ? one : other)));
    last_battle_.reset();
  }

  // Of the round that has just been told, which it opens.
  void see_roll(const Roll& roll, const SeatFlags& resting) {
    const std::vector<std::string> names = names_of(world_.config.seats);
    std::vector<std::string> lines = tell_of_roll(roll, names, resting);
    if (world_.attendance.absent == Absence::stand_in && (roll.absent() & ~resting).any())
      lines.emplace_back("  A stand-in plays for anyone who is away or has left.");
    Story::Frame& frame = story_.frames.back();
    frame.lines.insert(frame.lines.begin(), lines.begin(), lines.end());
    if (lands_ == nullptr) return;
    for (auto& line : frame.map_lines) line += lines.size();
  }

  // As they are set up. It reads them again at the end of each round.
  void see_map(const Lands& lands) {
    lands_ = &lands;
    story_.map = map::story_map(world_.atlas->map());
    for (int seat = 0; seat < world_.config.players; ++seat) {
      std::vector<std::string> names;
      for (int territory = 0; territory < std::ssize(story_.map); ++territory)
        if (lands.owner(territory) == seat) names.push_back(story_.map[territory].name);
      if (!names.empty())
        say(fmt::format("{} starts with {}.", world_.config.seats[seat].name, listed(names)));
    }
    Story::Frame& start = story_.frames.emplace_back(Story::Frame{"The start"});
    start.tell_map([&] { start.lines = std::exchange(pending_, {}); });
    lands.show_in(start);
  }

  // Before it happens. A script does not say where it fights, so a battle is placed by the first land that
  // then passes between its two sides.
  void see_transfer(int territory, int seat) {
    const std::string& name = world_.atlas->map()[territory].name;
    const int owner = lands_->owner(territory);
    if (last_battle_ &&
        std::minmax(owner, seat) == std::minmax(last_battle_->attacker, last_battle_->defender)) {
      last_battle_->territory = territory;
      if (!is_full_) battles_.push_back(*last_battle_);
      last_battle_.reset();
    }
    if (seat == map::kUnowned) return say(fmt::format("{} loses {}.", world_.config.seats[owner].name, name));
    say(fmt::format("{} takes {}{}.", world_.config.seats[seat].name, name,
                    owner == map::kUnowned ? "" : " from " + world_.config.seats[owner].name));
  }

  void see_round(int round, std::vector<ExactStanding> standings) {
    const Vocabulary& words = world_.script.words;
    Story::Frame& frame = story_.frames.emplace_back(
        Story::Frame{fmt::format("{} {}", capitalised(words.round), world_.rounds_played + round),
                     {},
                     round,
                     std::move(standings)});
    frame.battles = std::exchange(battles_, {});
    last_battle_.reset();
    if (lands_ != nullptr) {
      lands_->show_in(frame);
      frame.map_lines[0] = pending_.size();
      draw_owners();
      frame.map_lines[1] = pending_.size();
    }
    std::vector<std::string> holdings;
    holdings.reserve(frame.standings.size());
    for (const ExactStanding& standing : frame.standings)
      holdings.push_back(fmt::format("{} has {}{}", world_.config.seats[holdings.size()].name,
                                     plain_number(standing.holdings),
                                     standing.out ? " (" + words.out + ")" : ""));
    say(fmt::format("{}: {}.", capitalised(words.holdings), fmt::join(holdings, ", ")));
    bytes_ += frame.title.size() + (round == 1 ? 1 : 2);
    frame.lines = std::exchange(pending_, {});
  }

  Story break_off(std::string failure) && {
    add_pending();
    story_.failure = std::move(failure);
    return std::move(story_);
  }

  Story finish(bool was_cut_short, const Winners& winners) && {
    add_pending();
    story_.winners = winners;
    std::vector<std::string> names;
    for (int seat = 0; seat < world_.config.players; ++seat) {
      if (winners[seat]) names.push_back(world_.config.seats[seat].name);
    }
    const std::string limit =
        fmt::format("It is stopped at the limit of {}. ", count_of(kMaxRounds, world_.script.words.round));
    const std::vector<std::string> lines =
        wrapped_lines(fmt::format("{}{} {}.", was_cut_short ? limit : "", listed(names),
                                  names.size() == 1 ? "wins the campaign" : "share the win"),
                      "");
    story_.frames.push_back({lines.front(), {lines.begin() + 1, lines.end()}});
    return std::move(story_);
  }

 private:
  static std::vector<std::string> wrapped_lines(std::string_view paragraph, std::string_view indent) {
    std::vector<std::string> lines = split_at(wrap(paragraph, kLineWidth, indent), '\n');
    lines.pop_back();
    return lines;
  }

  void draw_owners() {
    const std::string drawing = map::draw_map(world_.atlas->map(), [this](int territory) {
      return lands_->owner(territory) == map::kUnowned ? "." : std::to_string(lands_->owner(territory) + 1);
    });
    for (const std::string& line : split_at(drawing, '\n'))
      if (!line.empty()) say(line);
  }

  // What is said after the last round goes in its frame.
  void add_pending() {
    if (pending_.empty()) return;
    if (story_.frames.empty()) {
      story_.frames.emplace_back();
    } else {
      story_.frames.back().lines.emplace_back();
    }
    std::ranges::move(pending_, std::back_inserter(story_.frames.back().lines));
  }

  const World& world_;
  const Lands* lands_ = nullptr;
  Story story_;
  std::vector<std::string> pending_;          // lines since the last round ended
  std::vector<Story::Battle> battles_;        // likewise
  std::optional<Story::Battle> last_battle_;  // until it is placed

  std::size_t bytes_ = 0;  // of the text so far
  bool is_full_ = false;
};

}  // namespace wargauge::script
