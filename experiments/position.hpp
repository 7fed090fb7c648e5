// Rules that start from a campaign under way.
#pragma once

#include <optional>

#include "experiments/carried_files.hpp"
#include "experiments/standings.hpp"
#include "models/registry.hpp"

namespace wargauge {

constexpr const char* kPositionName = "position.toml";

struct PositionRequest {
  std::shared_ptr<const InputFile> standings;  // or null
  std::optional<int> played;                   // rounds
  std::string encoding = {};                   // of the standings
};

struct TakenPosition {
  Rules rules;
  std::vector<const Parameter*> given;  // the players' keys that have any setting of a position
  std::vector<std::string> cautions;  // what may make a forecast wrong; these and the next have no full stops
  std::vector<std::string> notes;     // on how the standings were read
  std::string limits;                 // the schema's `start_limits`, for this position
};

// The rules, with what the request says laid over any position that they have. Throws InputError.
TakenPosition take_up_position(const Registry& registry, Rules rules, const PositionRequest& request);

// Whether they say anything of a campaign under way.
bool has_position(const Rules& rules);

// As a rule file that every command takes.
std::string position_file(const Rules& rules, Carry carry = Carry::as_before);

// A change of rules is tried on the same campaign. So if one of these has a position, any other of its
// system that has none takes up the first such, with its players. Throws InputError if one cannot.
void share_position(const Registry& registry, std::vector<Rules>& variants);

// Whether that is how it came by its position.
bool has_shared_position(const Rules& rules);

}  // namespace wargauge
