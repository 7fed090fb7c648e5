// The story of one campaign, as frames that can be read, stepped through or drawn.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/history.hpp"

namespace wargauge {

struct Story {
  static constexpr int kNone = -1;  // for a seat or a territory

  struct Territory {
    std::string name;
    std::vector<int> borders;
    std::optional<std::array<int, 2>> position;  // its column and row, on a grid
    bool is_hex = false;                         // then its column counts half hexes
  };

  struct Piece {
    // How it is drawn. A site is known by its name, and has no seat. A share's size is a percentage of a
    // territory that several seats have parts of.
    enum class Role { site, town, city, army, share };

    std::string kind;  // in the game's own words: "army", "city"
    std::string name;
    int seat = kNone;
    int territory = kNone;
    int size = 0;
    Role role = Role::site;
    std::string size_name = {};  // "points", "wall"; empty if it has no size
  };

  struct Battle {
    int attacker = kNone;
    int defender = kNone;
    int territory = kNone;
    Result result = Result::even;  // the attacker's
  };

  // A player adds to one of the system's own measures, in this frame's round.
  struct Case {
    int measure = 0;
    int seat = kNone;
    int since = 0;  // the round in which it began
  };

  // One step. All but its words are as things stand at its end.
  struct Frame {
    std::string title;  // the first line of its text
    std::vector<std::string> lines;
    int round = 0;  // from 1; or 0 if it is not a round, as a legend or the set-up is not
    std::vector<ExactStanding> standings;  // by seat, for a round: just as the measures saw it
    std::vector<int> owners;               // a seat for each territory
    std::vector<Piece> pieces;
    bool runs_on = false;  // it is read together with the one before, as a season is with its year
    std::vector<Battle> battles = {};  // of this step, where they have a place on the map
    std::vector<Case> cases = {};
    std::array<std::size_t, 2> map_lines = {};  // the first of those that only tell the map, and their end

    // The lines that `write` adds say nothing that a drawing of the map would not. Once to a frame.
    template <class Write>
    void tell_map(const Write& write) {
      map_lines[0] = lines.size();
      write();
      map_lines[1] = lines.size();
    }
    bool tells_map(std::size_t line) const { return line >= map_lines[0] && line < map_lines[1]; }

    std::string text() const;
  };

  // The frames' texts, with an empty line before each that does not run on.
  std::string text() const;

  std::vector<Territory> map;  // empty if there is none
  std::vector<Frame> frames;
  Winners winners;      // none if it ends early, or the system tells only text
  std::string failure;  // why it ends early, if it does
};

// For a system that tells only text. A frame begins at the margin, after an empty line.
Story story_in_text(const std::string& text);

}  // namespace wargauge
