#include "io/input_error.hpp"

#include <fmt/format.h>

namespace wargauge {

std::string InputPlace::text() const { return line > 0 ? fmt::format("{}:{}", source, line) : source; }

std::string Mistake::text() const { return place.source.empty() ? message : place.text() + ": " + message; }

InputError::InputError(std::vector<Mistake> mistakes, const std::string& text)
    : std::runtime_error(text), mistakes_(std::make_shared<std::vector<Mistake>>(std::move(mistakes))) {}

void Mistakes::add(const InputPlace& place, const std::string& message, const std::string& key) {
  constexpr std::size_t kMostShown = 50;
  if (++count_ <= kMostShown) shown_.push_back({place, message, key});
}

void Mistakes::throw_if_any() const {
  if (count_ == 0) return;
  if (count_ == 1) throw InputError(shown_.front());
  std::string text = fmt::format("{} mistakes:", count_);
  for (const Mistake& mistake : shown_) text += "\n  " + mistake.text();
  if (count_ > shown_.size()) text += fmt::format("\n  and {} more", count_ - shown_.size());
  throw InputError(shown_, text);
}

}  // namespace wargauge
