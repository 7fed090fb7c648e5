#pragma once

#include "models/battle/unequal/config.hpp"
#include "models/factions.hpp"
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

}  // namespace wargauge
