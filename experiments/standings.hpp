// A table of standings, as an organiser keeps it: a row for each player, and a column for each thing that is
// known.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/file_source.hpp"
#include "sim/parameter.hpp"

namespace wargauge {

struct StandingsTable {
  struct Column {
    std::string heading;
    const Parameter* parameter;  // one of a player's, in the schema
  };
  struct Line {
    std::string name;
    std::vector<std::optional<Value>> values;  // by column; none for an empty cell
    std::optional<int> games = {};             // that the player has had, if the table tells
  };

  std::vector<Column> columns;
  std::vector<Line> lines;
  std::vector<std::string> unused;   // headings
  std::vector<std::string> skipped;  // rows that are no player's, such as a total
  std::string games_source;          // the columns that tell of games
};

// The players' keys that say how a campaign stands.
std::vector<const Parameter*> position_parameters(const Schema& schema);

// "morale", for start.morale.
std::string heading_for(const Parameter& parameter);

// An empty `encoding` means UTF-8. Throws InputError.
StandingsTable read_standings(const InputFile& file, const Schema& schema, const std::string& encoding);

}  // namespace wargauge
