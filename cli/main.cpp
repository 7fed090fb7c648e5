#include "cli/program.hpp"

int main(int argc, char** argv) {
  return wargauge::cli::run_program(wargauge::built_in_registry(), argc, argv);
}
