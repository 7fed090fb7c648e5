// Which of a log's players take which seats of a campaign.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/fit/game_log.hpp"
#include "sim/system.hpp"

namespace wargauge {

struct Seating {
  bool keeps_roster = false;  // the rules' own seats stay, with their armies and habits
  std::map<int, int> seats;   // from a seat, counted from 1, to a player of the log
  std::vector<int> left_out;  // those with most games first
  std::vector<std::string> notes;
};

// If the rules name any of the log's players, those keep their seats. Otherwise the players with most games
// take as many seats as the rules have room for.
Seating seat_players(const CampaignSystem& system, const Rules& base, const GameLog& log);

}  // namespace wargauge
