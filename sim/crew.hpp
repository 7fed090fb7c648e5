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
class Crew {
 public:
  using Parts = std::vector<std::string>;  // none is empty
  using Work = std::function<std::string(std::size_t part)>;

  Crew(int member, int size) : member_(member), size_(size) {}

  // Once the job has stopped: what the others need from this member, if that is why it did.
  std::optional<std::string> take_share() { return std::exchange(share_, {}); }
  // Any member's share, this one's included. They are followed by `begin_again`.
  void learn(std::string_view share);
  void begin_again() { passed_ = 0; }

  // Throws Stopped, unless the parts are known. What `work` throws is thrown on the next run, by every
  // member.
  const Parts& gather(std::size_t count, const Work& work);

  int size() const { return size_; }
  // Within a part, nothing is shared further.
  bool can_share() const { return size_ > 1 && !is_in_part_; }
  // What the job says now should be passed on: this is the first member, and no earlier run came so far.
  bool is_heard() const { return member_ == 0 && passed_ == known_.size(); }

 private:
  std::string work_out(std::size_t part, const Work& work);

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

// Shows `take` what `work` gives for each number below `count`, in order. The execution must be shared.
template <class Work, class Take>
void share_out(const Execution& execution, std::size_t count, const Work& work, const Take& take) {
  const Crew::Parts& parts = execution.crew->gather(count, [&](std::size_t part) {
    execution.check();
    return packed(work(part));
  });
  for (std::size_t part = 0; part < count; ++part) take(part, unpacked<decltype(work(part))>(parts[part]));
}

// The same as a list, from the execution's crew or else its threads.
template <class Work, class Result = std::invoke_result_t<Work, std::size_t>>
std::vector<Result> gather(const Execution& execution, std::size_t count, const Work& work) {
  std::vector<Result> results(count);
  const auto take = [&results](std::size_t part, Result result) { results[part] = std::move(result); };
  if (is_shared(execution) && count > 0) {
    share_out(execution, count, work, take);
  } else {
    execution.for_each()(count, [&](std::size_t part) { take(part, work(part)); });
  }
  return results;
}

}  // namespace wargauge
