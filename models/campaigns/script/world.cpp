#include "models/campaigns/script/world.hpp"

#include "io/text.hpp"
#include "models/kit/declarations.hpp"

namespace wargauge::script {
namespace {

void declare_campaign(Fields<Config>& fields) {
  fields.whole(&Config::players, "players", 2, {1, kMaxPlayers}, "Number of players: `c.players`.")
      .worth_trying(2, 8, 2);
  fields.flag(&Config::carry_over, kCarryOver, true,
              "If false, `c:battle` ignores strengths and edges, and so should the script: "
              "`c.carry_over`. This is the control.");
  fields.text(&Config::script, "script", ValueKind::path, "The Lua file that plays a campaign.")
      .has_role(ParameterRole::script_file)
      .up_to_mb(1)
      .is_fixed = true;
  fields.text(&Config::code, "code", ValueKind::code, "The Lua itself, to keep it all in one file.")
      .only_with("script", "")
      .has_role(ParameterRole::script_code)
      .is_fixed = true;
}

void declare_seat(Fields<Seat>& fields) {
  fields.text(&Seat::name, "name", ValueKind::text, "The player's name; Player 1 and so on if empty.");
  declare_skill(fields, "Added to the log-odds of winning an even `c:battle`; 0.4 makes 50% about 60%.");
}

const auto& declared() {
  static const Declarations<Config, Seat> declarations(
      {declare_campaign}, declare_seat, {.unit_points = 1},
      threshold_fields(1, kMaxAmount, "A player's condition"));
  return declarations;
}

// What the command line, the control or a sweep has changed is given again by --set.
std::string replay_command_for(const Rules& rules) {
  std::string command = "wargauge replay " + shell_word(rules.source);
  for (const auto& [key, setting] : rules.settings) {
    if (setting.line == 0) command += " --set " + shell_word(key + '=' + to_text(setting.value));
  }
  return command;
}

}  // namespace

std::shared_ptr<Schema> make_schema() { return declared().schema(); }

Config read_config(const Rules& rules) { return declared().read(rules, player_name); }

std::vector<Conflict> find_conflicts(const Config& config) {
  std::vector<Conflict> conflicts = unequal::conflicts(config.battle);
  check_names(conflicts, names_of(config.seats));
  if (config.script.empty() && config.code.empty())
    conflicts.push_back(
        {{"script", "code"},
         R"(these rules need a line such as script = "duel.lua", above any [heading]. `wargauge rules script` gives a starter)"});
  return conflicts;
}

World::World(const Rules& rules)
    : config(read_config(rules)),
      script(read_script(rules)),
      battles(unequal::make_model(config.battle)),
      replay_command(replay_command_for(rules)) {
  for (const Parameter& parameter : script.parameters)
    params.emplace_back(parameter.key, rules.value(folded(parameter.key)));
}

}  // namespace wargauge::script
