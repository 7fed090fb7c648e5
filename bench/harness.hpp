// For timing whole runs of the program. The machine's speed may drift, so every ratio is taken within one
// pass, and the median over the passes is shown.
#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace wargauge::bench {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start);

// BENCH_SCALE, or 1: the share of their usual size that workloads with no option of their own have.
double scale();

// Each benchmark program defines this, and the harness's `main` calls it.
int measure(int argc, char** argv);

struct Cost {
  double seconds;
  double peak_mb;
};

// Throws if it fails.
Cost run_shell(std::string command);

// A temporary folder.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

class Figures {
 public:
  void note(const std::string& name, double value);
  void print();

 private:
  using Figure = std::pair<std::string, std::vector<double>>;
  std::vector<Figure> figures_;
};

}  // namespace wargauge::bench
