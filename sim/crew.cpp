#include "sim/crew.hpp"

#include <algorithm>

namespace wargauge {

void WorkerCrew::learn(std::string_view share) {
  auto parts = unpacked<Parts>(share);
  known_.resize(passed_ + 1);
  known_.back().resize(parts.size());
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (!parts[part].empty()) known_.back()[part] = std::move(parts[part]);
  }
}

void WorkerCrew::begin_again() {
  passed_ = 0;
  is_in_part_ = false;
}

void WorkerCrew::go_on_alone() {
  if (member_ != 0) throw Stopped();
  size_ = 1;
}

const WorkerCrew::Parts* WorkerCrew::gather(std::size_t count, const Work& work) {
  if (passed_ < known_.size()) {
    const Parts& parts = known_[passed_++];
    if (parts.size() != count) throw std::logic_error("the workers are out of step");
    if (std::ranges::count(parts, std::string()) == 0) return &parts;
    go_on_alone();
    return nullptr;
  }
  Parts own(count);
  is_in_part_ = true;  // until the next run
  try {
    for (std::size_t part = member_; part < count; part += size_) own[part] = work(part);
  } catch (const Stopped&) {
    throw;
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the part is left empty
  }
  share_ = packed(std::move(own));
  throw Stopped();
}

}  // namespace wargauge
