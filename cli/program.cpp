#include "cli/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "cli/commands.hpp"
#include "cli/interrupts.hpp"
#include "cli/terminal.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"
#include "sim/simd.hpp"

namespace wargauge::cli {
namespace {

void apply_environment() {
  const char* cap = std::getenv("WARGAUGE_SIMD");
  if (cap == nullptr || *cap == '\0' || cap_instruction_set(folded(cap))) return;
  throw InputError(fmt::format("WARGAUGE_SIMD must be portable, avx2 or avx512, not \"{}\"", cap));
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
    const auto arguments = parse_arguments(argc, argv);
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
