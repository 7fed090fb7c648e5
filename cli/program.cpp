#include "cli/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "cli/commands/commands.hpp"
#include "cli/terminal/process.hpp"
#include "cli/terminal/terminal.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"
#include "sim/threads.hpp"

namespace wargauge::cli {
namespace {

void apply_environment() {
  const char* cap = std::getenv("WARGAUGE_SIMD");
  if (cap == nullptr || *cap == '\0' || cap_instruction_set(folded(cap))) return;
  throw InputError(fmt::format("WARGAUGE_SIMD must be portable, avx2 or avx512, not \"{}\"", cap));
}

int execute(Registry registry, const Arguments& arguments) {
  // The workbench reads its files afresh for each request.
  if (arguments.command != Command::serve) registry.files = read_once(registry.files);
  switch (arguments.command) {
    case Command::rules:
      show_rules(registry, arguments);
      break;
    case Command::run:
      run(registry, arguments);
      break;
    case Command::compare:
      compare(registry, arguments);
      break;
    case Command::sweep:
      return sweep(registry, arguments);
    case Command::export_sweep:
      export_sweep(registry, arguments);
      break;
    case Command::explain:
      explain(registry, arguments);
      break;
    case Command::tune:
      return tune(registry, arguments);
    case Command::exploit:
      exploit(registry, arguments);
      break;
    case Command::forecast:
      forecast(registry, arguments);
      break;
    case Command::replay:
      replay(registry, arguments);
      break;
    case Command::battle:
      show_battles(registry, arguments);
      break;
    case Command::serve:
      serve(registry, arguments);
      break;
    case Command::fit:
      fit(registry, arguments);
      break;
  }
  return 0;
}

int fail(const std::exception& error, int status) {
  // A message may quote a file, which must not be able to steer the terminal.
  std::string message = error.what();
  std::ranges::replace_if(
      message,
      [](char letter) {
        return letter != '\n' && has_control_characters({&letter, 1});
      },
      '?');
  std::fprintf(stderr, "wargauge: %s\n", message.c_str());
  return status;
}

}  // namespace

int run_program(const Registry& registry, int argc, char** argv) {
  exit_on_interrupt();
  try {
    apply_environment();
    const auto arguments = parse_arguments(registry, argc, argv);
    const int status = arguments ? execute(registry, *arguments) : 0;
    say("");  // the help may be waiting to go out
    return status;
  } catch (const InputError& error) {
    return fail(error, 2);
  } catch (const std::bad_alloc&) {
    return fail(std::runtime_error("there is not enough memory. Fewer --threads would take less"), 1);
  } catch (const std::exception& error) {
    return fail(error, 1);
  }
}

}  // namespace wargauge::cli
