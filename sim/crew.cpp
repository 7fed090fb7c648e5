#include "sim/crew.hpp"

#include <memory>

namespace wargauge {

void Crew::learn(std::string_view share) {
  auto parts = unpacked<Parts>(share);
  known_.resize(passed_ + 1);
  known_.back().resize(parts.size());
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (!parts[part].empty()) known_.back()[part] = std::move(parts[part]);
  }
}

std::string Crew::work_out(std::size_t part, const Work& work) {
  is_in_part_ = true;
  const std::unique_ptr<bool, void (*)(bool*)> leaving(&is_in_part_, [](bool* is_in) { *is_in = false; });
  return work(part);
}

const Crew::Parts& Crew::gather(std::size_t count, const Work& work) {
  if (passed_ < known_.size()) {
    Parts& parts = known_[passed_++];
    if (parts.size() != count) throw std::logic_error("the workers are out of step");
    for (std::size_t part = 0; part < count; ++part) {
      if (parts[part].empty()) parts[part] = work_out(part, work);
    }
    return parts;
  }
  Parts own(count);
  try {
    for (std::size_t part = member_; part < count; part += size_) own[part] = work_out(part, work);
  } catch (const Stopped&) {
    throw;
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the part is left out, for all to try
  }
  share_ = packed(std::move(own));
  throw Stopped();
}

}  // namespace wargauge
