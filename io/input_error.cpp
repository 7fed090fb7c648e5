#include "io/input_error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace wargauge {

void Mistakes::add(const std::string& place, const std::string& message) {
  constexpr std::size_t kMostShown = 50;
  if (++count_ <= kMostShown) shown_.push_back(place + ": " + message);
}

void Mistakes::throw_if_any() const {
  if (count_ == 0) return;
  if (count_ == 1) throw InputError(shown_.front());
  const std::string rest =
      count_ > shown_.size() ? fmt::format("\n  and {} more", count_ - shown_.size()) : "";
  throw InputError(fmt::format("{} mistakes:\n  {}{}", count_, fmt::join(shown_, "\n  "), rest));
}

}  // namespace wargauge
