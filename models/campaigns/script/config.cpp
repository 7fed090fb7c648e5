#include "models/campaigns/script/config.hpp"

#include "models/conflicts.hpp"

namespace wargauge::script {
namespace {

struct Declarations {
  Declarations() {
    campaign.whole(&Config::players, "players", 2, {1, kMaxPlayers}, "Number of players: `c.players`.")
        .worth_trying(2, 8, 2);
    campaign.flag(&Config::carry_over, "carry_over", true,
                  "If false, `c:battle` ignores strengths and edges, and so should the script: "
                  "`c.carry_over`. This is the control.");
    campaign.text(&Config::script, "script", ValueKind::path, "The Lua file that plays a campaign.")
        .is_fixed = true;
    campaign.text(&Config::code, "code", ValueKind::code, "The Lua itself, to keep it all in one file.")
        .only_with("script", "")
        .is_fixed = true;

    seat.text(&Seat::name, "name", ValueKind::text, "The player's name; Player 1 and so on if empty.");
    seat.real(&Seat::skill, "skill", 0, {-5, 5},
              "Added to the log-odds of winning an even `c:battle`; 0.4 makes 50% about 60%.")
        .worth_trying(-1, 1, 0.5)
        .off_at(0.0)
        .is_assumed();
  }

  Fields<Config> campaign;
  Fields<Seat> seat;
  Fields<unequal::Config> battle = unequal::fields({.unit_points = 1});
  Fields<Thresholds> thresholds = threshold_fields(1, kMaxAmount, "A player's condition");
};

const Declarations& declared() {
  static const Declarations declarations;
  return declarations;
}

}  // namespace

std::shared_ptr<Schema> make_schema() {
  return schema_of(declared().seat, declared().campaign, declared().battle, declared().thresholds);
}

Config read_config(const Rules& rules) {
  Config config = declared().campaign.read(rules);
  config.battle = declared().battle.read(rules);
  config.thresholds = declared().thresholds.read(rules);
  config.seats = read_seats(declared().seat, rules, "Player");
  return config;
}

std::vector<Conflict> find_conflicts(const Config& config) {
  std::vector<Conflict> conflicts = unequal::conflicts(config.battle);
  check_names(conflicts, names_of(config.seats));
  if (config.script.empty() && config.code.empty())
    conflicts.push_back(
        {{"script", "code"},
         R"(these rules need a line such as script = "duel.lua", above any [heading]. `wargauge rules script` gives a starter)"});
  return conflicts;
}

}  // namespace wargauge::script
