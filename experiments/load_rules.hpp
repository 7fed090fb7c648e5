#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "experiments/rule_files.hpp"
#include "io/input_error.hpp"

namespace wargauge {

// Whether a study may be named, for the rules that it starts from.
enum class Studies { refused, taken };

// `source` is a built-in name or a path; each override is "KEY=VALUE". Throws InputError with every mistake.
Rules load_rules(const Registry& registry, const std::string& source,
                 const std::vector<std::string>& overrides = {}, Studies studies = Studies::refused);

// The same for a study, whose own tables are passed over. `open_keys` are yet to be set, so a conflict that
// involves one is let pass.
Rules load_rules(const Registry& registry, const std::vector<RuleFile>& files,
                 const std::vector<std::string>& overrides, const std::vector<std::string>& open_keys,
                 Mistakes& mistakes);

// The system's own, and settings for a seat that does not exist.
std::vector<Conflict> find_conflicts(const CampaignSystem& system, const Rules& rules);

// Throws InputError with the first of them.
void check_conflicts(const Registry& registry, const Rules& rules);

// Whether a built-in rule file gave it, and not the user.
bool is_from_built_in(const Rules& rules, const Setting& setting);

// The rule files, and those that they name, such as a battle table.
std::vector<std::filesystem::path> input_files(const Rules& rules);

// Just those that the settings name, such as a map, and that no rule file carries.
std::vector<std::filesystem::path> named_files(const Rules& rules);

}  // namespace wargauge
