#include "models/kit/blame.hpp"

#include <fmt/format.h>

#include "io/text.hpp"

namespace wargauge {

// What the command line, the control or a sweep has changed is given again by --set.
std::string how_to_replay(const Rules& rules, std::uint64_t seed, std::uint64_t campaign, bool was_forced) {
  if (was_forced) return "\nThat was in a campaign whose first battle was forced, which cannot be replayed";
  std::string command = "wargauge replay " + shell_word(rules.source);
  for (const auto& [key, setting] : rules.settings) {
    if (setting.line == 0) command += " --set " + shell_word(key + '=' + to_text(setting.value));
  }
  return fmt::format("\nTo see the campaign in which that happened:\n  {} --seed {} --campaign {}", command,
                     seed, campaign);
}

}  // namespace wargauge
