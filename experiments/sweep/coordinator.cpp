#include "experiments/sweep/coordinator.hpp"

namespace wargauge {

Coordinator::Coordinator(const Study& study, Identity& identity, Journal& journal, std::vector<bool> done,
                         double campaigns)
    : study_(study),
      identity_(identity),
      journal_(journal),
      order_(study.layout),
      done_before_(std::move(done)),
      done_(std::ranges::count(done_before_, true)),
      unfinished_(journal.unfinished()),
      campaigns_(campaigns) {}

Assignment Coordinator::answer(WorkStatus status) {
  for (Report& report : status.reports) take(std::move(report));
  if (!status.failure.empty()) {
    fail(status.failure_is_bad_input ? std::make_exception_ptr(InputError(status.failure))
                                     : std::make_exception_ptr(std::runtime_error(status.failure)));
  }
  if (status.interrupted) stop();
  Assignment assignment{next_jobs(stopping_ ? 0 : status.wanted), stopping_};
  assignment.dismissed = status.idle && assignment.jobs.empty();
  return assignment;
}

void Coordinator::take(Report report) {
  if (unfinished_.erase(report.point) > 0) {
    std::erase_if(unsaved_, [&report](const Report& earlier) { return earlier.point == report.point; });
  }
  if (report.kind == Report::Kind::unfinished) {
    unfinished_[report.point] = report.campaigns;
  } else {
    ++done_;
  }
  unsaved_.push_back(std::move(report));
}

std::vector<Job> Coordinator::next_jobs(std::uint64_t count) {
  std::vector<Job> jobs;
  while (jobs.size() < count) {
    const std::optional<std::uint64_t> point = order_.next();
    if (!point) break;
    if (!done_before_[*point])
      jobs.push_back(
          {*point, unfinished_.contains(*point) ? journal_.sums_of(*point) : std::vector<double>()});
  }
  return jobs;
}

double Coordinator::points_done() const {
  constexpr double kNearly = 0.99;
  auto done = static_cast<double>(done_);
  for (const auto& [point, campaigns] : unfinished_)
    done += std::min(kNearly, static_cast<double>(campaigns) / campaigns_);
  return done;
}

// Once stopping, it saves at once: a launcher's polite signal is soon followed by a fatal one.
void Coordinator::save_if_due() {
  constexpr std::chrono::seconds kMostAtRisk(1);
  constexpr std::size_t kMostUnsaved = 1000;
  const bool urgent = !held_since_ && (stopping_ || unsaved_.size() >= kMostUnsaved);
  if (urgent || Clock::now() - tried_at_ >= kMostAtRisk) save();
}

bool Coordinator::save() {
  if (unsaved_.empty()) return true;
  try {
    identity_.check_files();
    if (journal_.save(unsaved_, study_)) unsaved_.clear();
  } catch (const std::exception&) {
    unsaved_.clear();
    fail(std::current_exception());
  }
  tried_at_ = Clock::now();
  held_since_ = unsaved_.empty() ? std::nullopt : std::optional(held_since_.value_or(tried_at_));
  return unsaved_.empty();
}

bool Coordinator::is_held_up() const {
  return held_since_ && tried_at_ - *held_since_ >= std::chrono::seconds(2);
}

void Coordinator::fail(const std::exception_ptr& failure) {
  if (!failure_) failure_ = failure;
  stop();
}

bool Coordinator::finish() const {
  if (failure_) std::rethrow_exception(failure_);
  return done_ == done_before_.size();
}

}  // namespace wargauge
