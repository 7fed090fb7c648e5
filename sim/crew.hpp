// Sharing work between members that have no memory in common and cannot wait, as a web page's workers.
//
// Every member runs the same job. At a call of `gather`, each works out its share of the parts and stops. The
// shares are carried to all of them, and they run the job again from its beginning: this time that call gives
// every part, and they go on to the next. So a job must make the same calls whenever it is run, and do little
// between them.
#pragma once

#include <optional>

#include "sim/execution.hpp"
#include "sim/packing.hpp"

namespace wargauge {

// As one member sees it, for one job.
class WorkerCrew {
 public:
  using Parts = std::vector<std::string>;  // an empty one has not been worked out
  using Work = std::function<std::string(std::size_t part)>;

  WorkerCrew(int member, int size) : member_(member), size_(size) {}

  // Once the job has stopped: what the others need from this member, if that is why it did.
  std::optional<std::string> take_share() { return std::exchange(share_, {}); }
  // Any member's share, this one's included. They are followed by `begin_again`.
  void learn(std::string_view share);
  void begin_again();

  // Throws Stopped, unless the parts are known. If any failed, it gives null and goes on alone: the work is
  // then to be done in the usual way, and so fails as it usually would.
  const Parts* gather(std::size_t count, const Work& work);

  // The first member does the rest of the job, with no more runs. The others throw Stopped.
  void go_on_alone();

  int size() const { return size_; }
  // Within a part, nothing is shared further.
  bool can_share() const { return size_ > 1 && !is_in_part_; }
  // What the job says now should be passed on: this is the first member, and no earlier run came so far.
  bool is_heard() const { return member_ == 0 && passed_ == known_.size(); }

 private:
  int member_;
  int size_;
  std::vector<Parts> known_;  // by call
  std::size_t passed_ = 0;    // calls, in this run
  bool is_in_part_ = false;
  std::optional<std::string> share_;
};

inline bool is_shared(const Execution& execution) {
  return execution.crew != nullptr && execution.crew->can_share();
}
inline bool is_heard(const Execution& execution) {
  return execution.crew == nullptr || execution.crew->is_heard();
}

// Shows `take` what `work` gives for each number below `count`, in order, by way of the execution's crew.
// False if that is not to be had, and the caller must do the work.
template <class Work, class Take>
bool share_out(const Execution& execution, std::size_t count, const Work& work, const Take& take) {
  if (!is_shared(execution) || count == 0) return false;
  const WorkerCrew::Parts* parts = execution.crew->gather(count, [&](std::size_t part) {
    execution.check();
    return packed(work(part));
  });
  for (std::size_t part = 0; parts != nullptr && part < count; ++part)
    take(part, unpacked<decltype(work(part))>((*parts)[part]));
  return parts != nullptr;
}

// The same as a list, from the execution's crew or else its threads.
template <class Work, class Result = std::invoke_result_t<Work, std::size_t>>
std::vector<Result> gather(const Execution& execution, std::size_t count, const Work& work) {
  std::vector<Result> results(count);
  const auto take = [&results](std::size_t part, Result result) { results[part] = std::move(result); };
  if (!share_out(execution, count, work, take))
    execution.for_each()(count, [&](std::size_t part) { take(part, work(part)); });
  return results;
}

}  // namespace wargauge
