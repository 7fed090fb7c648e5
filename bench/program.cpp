// Times whole runs of the program beside the plain simulator. The machine's speed may drift, so every ratio
// is taken within one pass, and the median over the passes is shown.
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <map>

#include "experiments/load_rules.hpp"
#include "io/input_file.hpp"
#include "sim/simd.hpp"
#include "tests/reference/plain_hott.hpp"

namespace wargauge {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

struct Cost {
  double seconds;
  double peak_mb;
};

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

class Bench {
 public:
  Bench() { std::filesystem::create_directories(folder_); }
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;
  ~Bench() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  Cost run(double campaigns, const std::string& options, const std::string& simd = "avx512") const {
    return run_shell(fmt::format(
        "WARGAUGE_SIMD={} exec '{}' run hott --no-control --campaigns {} {} --out '{}' >/dev/null", simd,
        WARGAUGE_PROGRAM, campaigns, options, folder_));
  }

  void pass(double campaigns, const std::string& baseline) {
    const auto rate = [&](double count, const std::string& options, const std::string& simd = "avx512") {
      return count / run(count, options, simd).seconds;
    };
    std::map<std::string, double> rivals = {{"the plain simulator", plain_rate()}};
    if (!baseline.empty()) rivals["the baseline"] = baseline_rate(baseline);
    const double one = rate(campaigns, "--threads 1");
    const double two = rate(campaigns, "--threads 2");
    const double avx2 = rate(campaigns, "--threads 1", "avx2");
    const double portable = rate(campaigns / 10, "--threads 1", "portable");
    const double start_up = run(1, "--threads 1").seconds;
    note("One thread, million campaigns a second", one / 1e6);
    note("Two threads, times one", two / one);
    note("Eight players, share of the default's speed", rate(campaigns, "--threads 1 --set players=8") / one);
    note("best_odds, share of the default's speed",
         rate(campaigns, "--threads 1 --set targeting=best_odds") / one);
    note("Start-up, milliseconds", start_up * 1000);
    for (const auto& [rival, rival_rate] : rivals) {
      note(fmt::format("Speed of {}, million campaigns a second", rival), rival_rate / 1e6);
      note(fmt::format("One thread, times {}", rival), one / rival_rate);
      note(fmt::format("  capped at avx2, times {}", rival), avx2 / rival_rate);
      note(fmt::format("  capped at portable, times {}", rival), portable / rival_rate);
      note(fmt::format("Start-up, in thousands of campaigns of {}", rival), start_up * rival_rate / 1000);
    }
  }

  void print() {
    fmt::print("{:62}{:>8}{:>8}{:>8}\n", fmt::format("Instruction set: {}", instruction_set()), "median",
               "least", "most");
    for (auto& [name, values] : figures_) {
      std::ranges::sort(values);
      fmt::print("{:62}{:8.2f}{:8.2f}{:8.2f}\n", name, values[values.size() / 2], values.front(),
                 values.back());
    }
  }

 private:
  static double plain_rate() {
    constexpr std::uint64_t kCampaigns = 1'000'000;
    reference::PlainHott plain(load_rules(built_in_registry(), "hott"));
    plain.play(kCampaigns / 10);  // it solves battles as it meets them
    const Clock::time_point start = Clock::now();
    plain.play(kCampaigns);
    return kCampaigns / seconds_since(start);
  }

  double baseline_rate(const std::string& baseline) const {
    run_shell(
        fmt::format("'{0}' battle hott --table --out '{1}' >/dev/null && '{2}' '{1}/table.csv' "
                    "campaigns=2000000 >/dev/null 2>'{1}/rate'",
                    WARGAUGE_PROGRAM, folder_, baseline));
    return std::stod(read_input(folder_ + "/rate", 1));
  }

  void note(const std::string& name, double value) {
    const auto found = std::ranges::find(figures_, name, &Figure::first);
    (found == figures_.end() ? figures_.emplace_back(name, std::vector<double>()) : *found)
        .second.push_back(value);
  }

  using Figure = std::pair<std::string, std::vector<double>>;
  std::string folder_ = std::filesystem::temp_directory_path() / fmt::format("wargauge-bench-{}", getpid());
  std::vector<Figure> figures_;
};

int measure(int argc, char** argv) {
  double campaigns = 1e8;
  int passes = 5;
  std::string baseline;
  CLI::App app("Times whole runs of wargauge.");
  app.add_option("--campaigns", campaigns, "Campaigns in each timed run")->capture_default_str();
  app.add_option("--passes", passes, "Times to measure everything")
      ->capture_default_str()
      ->check(CLI::PositiveNumber);
  app.add_option(
      "--baseline", baseline,
      "Another simulator: run as PROGRAM TABLE.csv campaigns=N, it prints its rate on standard error");
  CLI11_PARSE(app, argc, argv);

  Bench bench;
  // First, because a child's peak includes this process's own size when it started.
  const double small = bench.run(campaigns / 100, "").peak_mb;
  const double large = bench.run(campaigns * 10, "").peak_mb;
  for (int pass = 0; pass < passes; ++pass) bench.pass(campaigns, baseline);
  bench.print();
  fmt::print("Peak memory: {:.1f} MB at {:g} campaigns, {:.1f} MB at {:g}\n", small, campaigns / 100, large,
             campaigns * 10);
  return 0;
}

}  // namespace
}  // namespace wargauge

int main(int argc, char** argv) {
  try {
    return wargauge::measure(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
