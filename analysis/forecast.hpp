// Each player's chance of each place, and what hangs on the games that are known to be coming.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/estimate.hpp"
#include "io/csv_writer.hpp"
#include "sim/outlook.hpp"

namespace wargauge {

struct ComingGame {
  // The chance of winning the campaign, once the game has gone each way. None if it never does.
  struct Stakes {
    int seat = 0;
    std::optional<Estimate> if_one_wins;
    std::optional<Estimate> if_other_wins;

    double swing() const;
  };

  int round = 0;  // its true number, from 1
  int one = 0;    // seats
  int other = 0;
  double shift = 0;  // how much of the whole chance of winning its result moves between players, on average
  std::vector<Stakes> stakes = {};  // the greatest first
};

struct Forecast {
  const Estimate& wins(int seat) const { return chances[seat].front(); }
  double average_place(int seat) const;  // from 1

  // Under which a player has no real hope.
  double hopeless_line() const;
  // Two games' shifts that are no further apart than this may differ by luck.
  double shift_margin() const;

  std::uint64_t campaigns = 0;
  std::vector<std::vector<Estimate>> chances;  // by seat, and by place from 0
  std::vector<int> order;                      // of the seats: the likeliest winner first
  std::vector<ComingGame> games;               // in order of play
};

Forecast make_forecast(const Shape& shape, const Outlook& outlook);

std::string forecast_csv(const Shape& shape, const Forecast& forecast, CsvStyle style);

}  // namespace wargauge
