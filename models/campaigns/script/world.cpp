#include "models/campaigns/script/world.hpp"

#include "io/text.hpp"

namespace wargauge::script {
namespace {

// What the command line, the control or a sweep has changed is given again by --set.
std::string replay_command_for(const Rules& rules) {
  std::string command = "wargauge replay " + shell_word(rules.source);
  for (const auto& [key, setting] : rules.settings) {
    if (setting.line == 0) command += " --set " + shell_word(key + '=' + to_text(setting.value));
  }
  return command;
}

}  // namespace

World::World(const Rules& rules)
    : config(read_config(rules)),
      script(read_script(rules)),
      battles(unequal::make_model(config.battle)),
      replay_command(replay_command_for(rules)) {
  for (const Parameter& parameter : script.parameters)
    params.emplace_back(parameter.key, rules.value(folded(parameter.key)));
}

}  // namespace wargauge::script
