// What the conformance suite must know of one system, from tests/models/campaigns/NAME/conformance.toml.
// Each member is a key or a table of that file. In a setting, $SOURCE is the checkout, and $VARIED_TABLE is a
// file that holds `varied_table()`.
#pragma once

#include <algorithm>
#include <map>

#include "io/toml.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

struct ConformanceCases {
  Strings quick;                                   // settings that every built-in is played with
  Strings too_slow_at_most;                        // parameters that are not played at their upper limit
  Strings may_be_negative;                         // measures
  std::map<std::string, std::uint64_t> signature;  // by built-in
  std::map<std::string, Strings> in_play;          // by parameter: settings under which it has a part in play
  std::map<std::string, Strings>
      to_try;  // by parameter: values that change play, where its limits will not do
  // For any other parameter, by how its requirement "KEY=VALUE" begins: settings to go with that.
  std::map<std::string, Strings> with_requirement;
};

inline ConformanceCases cases_of(const CampaignSystem& system) {
  std::string folder = system.name();
  std::ranges::replace(folder, '-', '_');
  const std::string file = "tests/models/campaigns/" + folder + "/conformance.toml";
  if (!std::filesystem::exists(WARGAUGE_SOURCE "/" + file))
    FAIL("the system " << system.name() << " needs " << file << ", with at least its signatures");

  ConformanceCases cases;
  for (const TomlEntry& entry : parse_toml(read_source(file), file)) {
    const std::string name = entry.key.substr(0, entry.key.find('.'));
    const std::string key = entry.key.substr(entry.key.find('.') + 1);
    Strings list;
    for (const TomlScalar& item : entry.list) list.push_back(std::get<std::string>(item));
    if (name == "quick") {
      cases.quick = list;
    } else if (name == "too_slow_at_most") {
      cases.too_slow_at_most = list;
    } else if (name == "may_be_negative") {
      cases.may_be_negative = list;
    } else if (name == "signature") {
      cases.signature[key] = std::get<std::int64_t>(entry.value.value());
    } else if (name == "in_play" && system.schema()->find(key) != nullptr) {
      cases.in_play[key] = list;
    } else if (name == "to_try") {
      cases.to_try[key] = list;
    } else if (name == "with_requirement") {
      cases.with_requirement[key] = list;
    } else {
      FAIL(file << ':' << entry.line << ": unknown key " << entry.key);
    }
  }
  return cases;
}

}  // namespace wargauge::test
