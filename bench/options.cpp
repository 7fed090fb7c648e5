#include "bench/options.hpp"

#include <CLI/CLI.hpp>
#include <cstdlib>

namespace wargauge::bench {

void read_options(int argc, char** argv, const std::string& purpose, int& passes,
                  const std::vector<Option>& others) {
  CLI::App app(purpose);
  app.option_defaults()->always_capture_default();
  app.add_option("--passes", passes, "Times to measure everything")->check(CLI::PositiveNumber);
  for (const Option& option : others) {
    CLI::Option* added = std::visit(
        [&](auto* value) { return app.add_option(option.name, *value, option.help); }, option.value);
    added->required(!option.name.starts_with('-'));
    if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    std::exit(app.exit(error));
  }
}

}  // namespace wargauge::bench
