// A benchmark's options. Only options.cpp includes CLI11, which is slow to compile.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace wargauge::bench {

struct Option {
  std::string name;  // one with no dashes must be given
  std::variant<double*, std::string*> value;
  std::string help;
  std::vector<std::string> choices;
};

// Reads --passes and the `others`. It ends the program after a mistake, or the help.
void read_options(int argc, char** argv, const std::string& purpose, int& passes,
                  const std::vector<Option>& others = {});

}  // namespace wargauge::bench
