// The watcher that writes a game on a map into a Story, a frame at a time.
#pragma once

#include <sstream>

#include "io/text.hpp"
#include "models/kit/map_state.hpp"
#include "sim/story.hpp"

namespace wargauge {

// Empty if the map cannot be drawn in a terminal. The squares of a plain grid are `width` wide.
template <class State>
std::string draw_ground(const State& state, int width,
                        const std::function<std::string(int territory)>& text) {
  if (!state.rules.is_grid()) return map::draw_map(state.map, text);
  return width * state.rules.grid[0] < static_cast<int>(kLineWidth)
             ? map::draw_grid(state.rules.grid, width, text)
             : "";
}

// A game's diary adds the words, and says what stands on the map.
template <class State>
class MapDiary : public State::Watcher {
 public:
  explicit MapDiary(State& state) : state_(state) {}

  // Plays the campaign. The story has no standings, which are the scorer's.
  Story tell(Luck luck) && {
    play_campaign(state_, luck, *this);
    write_ending();
    end_frame();
    story_.map = map::story_map(state_.map);
    return std::move(story_);
  }

  // Its first line is the title. Any earlier frame ends here.
  void begin_frame(const std::string& text) {
    if (!story_.frames.empty()) end_frame();
    const std::size_t title_end = text.find('\n');
    story_.frames.push_back({text.substr(0, title_end)});
    write(text.substr(title_end + 1));
  }

 protected:
  using Role = Story::Piece::Role;

  // One that runs on, and whose title is yet to be given.
  void begin_part() {
    begin_frame("\n");
    frame().runs_on = true;
  }

  // Whole lines, each with its line break.
  void write(const std::string& text) {
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines().push_back(line);
  }

  // The same, for lines that a drawing of the map takes the place of.
  void write_map(const std::string& text) {
    frame().tell_map([&] { write(text); });
  }

  // Who has just left, and who else is away but for those in `untold`.
  void write_roll(const SeatFlags& untold) {
    for (const std::string& line : tell_of_roll(state_.roll, names_of(state_.rules.seats), untold))
      write(wrap(trim(line), kLineWidth, "  "));
  }

  Story::Frame& frame() { return story_.frames.back(); }
  std::vector<std::string>& lines() { return frame().lines; }
  const std::string& seat(int number) const { return state_.rules.seats[number].name; }

  State& state_;

 private:
  virtual void write_ending() = 0;
  virtual std::vector<Story::Piece> pieces() const = 0;

  void end_frame() {
    if (state_.rounds_here() > rounds_told_) frame().round = rounds_told_ = state_.rounds_here();
    for (int place = 0; place < state_.map.size(); ++place) frame().owners.push_back(state_.owner_of(place));
    frame().pieces = pieces();
  }

  Story story_;
  int rounds_told_ = 0;
};

}  // namespace wargauge
