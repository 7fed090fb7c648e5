// What passes between those who play a sweep's points and the coordinator, who keeps its journal.
#pragma once

#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "analysis/estimate.hpp"

namespace wargauge {

struct Job {
  std::uint64_t point = 0;
  std::vector<double> sums;  // a Tally's numbers, if it was begun before
};

struct Report {
  enum class Kind { finished, unfinished, skipped };

  std::uint64_t point = 0;
  Kind kind = Kind::finished;
  std::uint64_t campaigns = 0;
  std::vector<double> numbers;  // its estimates if finished, its Tally's if not
  std::string reason;           // for skipping it
};

// From one process's players.
struct WorkStatus {
  std::vector<Report> reports;
  std::uint64_t wanted = 0;  // more jobs
  bool idle = false;         // no report is still to come for the jobs given so far
  bool interrupted = false;
  std::string failure;
  bool failure_is_bad_input = false;
};

// The answer to a WorkStatus.
struct Assignment {
  std::vector<Job> jobs;
  bool stop = false;       // leave off, and report how far each job got
  bool dismissed = false;  // send nothing more
};

inline auto members_of(Job& job) { return std::tie(job.point, job.sums); }
inline auto members_of(Report& report) {
  return std::tie(report.point, report.kind, report.campaigns, report.numbers, report.reason);
}
inline auto members_of(WorkStatus& status) {
  return std::tie(status.reports, status.wanted, status.idle, status.interrupted, status.failure,
                  status.failure_is_bad_input);
}
inline auto members_of(Assignment& assignment) {
  return std::tie(assignment.jobs, assignment.stop, assignment.dismissed);
}

// Four for each: value, standard error, low and high. NaN stands for what is missing.
constexpr std::size_t kNumbersPerEstimate = 4;
std::vector<double> numbers_of(const std::vector<std::optional<Estimate>>& estimates);
std::vector<std::optional<Estimate>> estimates_from(std::span<const double> numbers);

// As bytes, for another process of the same program.
std::string pack(WorkStatus status);
std::string pack(Assignment assignment);
WorkStatus unpack_status(std::string_view bytes);
Assignment unpack_assignment(std::string_view bytes);

}  // namespace wargauge

#if __has_include("released/messages.hpp")  // see compat/README.md
#include "released/messages.hpp"
#endif
