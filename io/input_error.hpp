#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace wargauge {

// A mistake in what the user gave us. The message names the cause, and is shown as it stands.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Collects mistakes, so that they are reported together.
class Mistakes {
 public:
  // `place` is "FILE:LINE" or an option.
  void add(const std::string& place, const std::string& message);
  // Runs `step`, and adds the InputError that it throws, if any. False if it threw.
  template <class Step>
  bool attempt(const std::string& place, const Step& step) {
    try {
      step();
      return true;
    } catch (const InputError& error) {
      add(place, error.what());
      return false;
    }
  }

  void throw_if_any() const;

 private:
  std::vector<std::string> shown_;
  std::size_t count_ = 0;
};

}  // namespace wargauge
