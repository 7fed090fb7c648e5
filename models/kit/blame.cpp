#include "models/kit/blame.hpp"

#include <fmt/format.h>

#include "io/audience.hpp"
#include "io/text.hpp"

namespace wargauge {

namespace {

// What the command line, the control or a sweep has changed is given again by --set.
std::string replay_by_command(const Rules& rules, std::uint64_t seed, std::uint64_t campaign) {
  std::string command = "wargauge replay " + shell_word(rules.source);
  for (const auto& [key, setting] : rules.settings) {
    if (setting.line == 0) command += " --set " + shell_word(key + '=' + to_text(setting.value));
  }
  return fmt::format("\nTo see the campaign in which that happened:\n  {} --seed {} --campaign {}", command,
                     seed, campaign);
}

std::string replay_in_workbench(const Rules& rules, std::uint64_t seed, std::uint64_t campaign) {
  std::vector<std::string> changes;
  for (const auto& [key, setting] : rules.settings) {
    if (setting.line == 0 && rules.schema->find(key)->role != ParameterRole::script_code)
      changes.push_back(fmt::format("{} = {}", key, to_text(setting.value)));
  }
  return fmt::format("\nThat was in campaign {} of seed {}{}. To read it, give its number in Replay",
                     campaign, seed, changes.empty() ? "" : ", with " + listed(changes));
}

}  // namespace

std::string how_to_replay(const Rules& rules, std::uint64_t seed, std::uint64_t campaign, bool was_forced) {
  if (was_forced) return "\nThat was in a campaign whose first battle was forced, which cannot be replayed";
  return worded_for(rules.audience, replay_by_command(rules, seed, campaign),
                    replay_in_workbench(rules, seed, campaign));
}

}  // namespace wargauge
