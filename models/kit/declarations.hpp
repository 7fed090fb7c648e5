// Declaring the parameters that several systems have, and checking that their settings go together.
#pragma once

#include <array>

#include "models/battle/unequal/config.hpp"
#include "models/kit/factions.hpp"
#include "sim/measures.hpp"

namespace wargauge {

// The parameters of a system whose armies differ in size. Its `Config` has `battle`, `thresholds` and
// `seats`.
template <class Config, class Seat>
class Declarations {
 public:
  Declarations(std::initializer_list<void (*)(Fields<Config>&)> topics, void (*declare_seat)(Fields<Seat>&),
               const unequal::Config& usual_battles, Fields<Thresholds> thresholds)
      : battle_(unequal::fields(usual_battles)), thresholds_(std::move(thresholds)) {
    for (const auto declare : topics) declare(campaign_);
    declare_seat(seat_);
  }

  std::shared_ptr<Schema> schema() const { return schema_of(seat_, campaign_, battle_, thresholds_); }

  // `usual_name` is for a seat, from 0, that the rules do not name.
  Config read(const Rules& rules, std::string (*usual_name)(int seat)) const {
    Config config = campaign_.read(rules);
    config.battle = battle_.read(rules);
    config.thresholds = thresholds_.read(rules);
    config.seats = read_seats(seat_, rules, usual_name);
    return config;
  }

 private:
  Fields<Config> campaign_;
  Fields<Seat> seat_;
  Fields<unequal::Config> battle_;
  Fields<Thresholds> thresholds_;
};

void check_order(std::vector<Conflict>& conflicts, const std::string& low_key, int low,
                 const std::string& high_key, int high);

// No two players share a name.
void check_names(std::vector<Conflict>& conflicts, const std::vector<std::string>& names);

// Of `map.grid`.
void check_grid_size(std::vector<Conflict>& conflicts, std::array<int, 2> grid, int most_territories);

}  // namespace wargauge
