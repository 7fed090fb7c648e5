#include "bench/harness.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "sim/threads.hpp"

namespace wargauge::bench {

double scale() {
  const char* given = std::getenv("BENCH_SCALE");
  return given == nullptr ? 1 : std::stod(given);
}

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

Cost run_shell(std::string command) {
  std::string shell = "sh";
  std::string flag = "-c";
  const std::array<char*, 4> words = {shell.data(), flag.data(), command.data(), nullptr};
  const Clock::time_point start = Clock::now();
  pid_t child = 0;
  int status = 0;
  rusage usage{};
  if (posix_spawnp(&child, "sh", nullptr, nullptr, words.data(), environ) != 0 ||
      wait4(child, &status, 0, &usage) < 0 || status != 0) {
    throw std::runtime_error("this failed: " + command);
  }
  return {seconds_since(start), static_cast<double>(usage.ru_maxrss) / 1024};
}

Folder::Folder()
    : path_(std::filesystem::temp_directory_path() / fmt::format("wargauge-bench-{}", getpid())) {
  std::filesystem::create_directories(path_);
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void Figures::note(const std::string& name, double value) {
  const auto found = std::ranges::find(figures_, name, &Figure::first);
  (found == figures_.end() ? figures_.emplace_back(name, std::vector<double>()) : *found)
      .second.push_back(value);
}

void Figures::print() {
  fmt::print("{:62}{:>8}{:>8}{:>8}\n", fmt::format("Instruction set: {}", instruction_set()), "median",
             "least", "most");
  for (auto& [name, values] : figures_) {
    std::ranges::sort(values);
    fmt::print("{:62}{:8.2f}{:8.2f}{:8.2f}\n", name, values[values.size() / 2], values.front(),
               values.back());
  }
}

}  // namespace wargauge::bench

int main(int argc, char** argv) {
  try {
    return wargauge::bench::measure(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
