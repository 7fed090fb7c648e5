// Small scripts for tests.
#pragma once

#include "experiments/load_rules.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

inline Measured measure_script(const std::string& code, const std::string& settings,
                               std::uint64_t campaigns) {
  const Scratch scratch;
  return {scratch.write("test.lua", code), settings, campaigns};
}

inline Rules rules_with_code(const std::string& code, const std::string& settings) {
  Strings overrides = split(settings, ' ');
  overrides.push_back("code=" + code);
  return load_rules(registry(), "script", overrides);
}

// The body of `play` is on line 3, and it has the measures `x` and `share`, and the parameter `stake`.
inline std::string script_of(const std::string& body) {
  return "parameters = {{key = 'stake', default = 3}} measures = {{key = 'x'}, {key = 'share', kind = "
         "'rate'}}\nfunction play(c)\n" +
         body + "\nend\n";
}

inline std::string error_of(const std::string& code, const std::string& settings = "") {
  return refusal([&] { measure_script(code, settings, 1); });
}

}  // namespace wargauge::test
