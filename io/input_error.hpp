#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace wargauge {

// A mistake in what the user gave us. The message names the cause, and is shown as it stands.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// One that came to light part way through a replay.
class BrokenStory : public InputError {
 public:
  BrokenStory(const std::string& message, std::string told) : InputError(message), so_far(std::move(told)) {}

  std::string so_far;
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
