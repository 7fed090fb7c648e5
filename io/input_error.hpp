// Mistakes in what the user gave us, each with its key and its place.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace wargauge {

// A line of a file; or, with no line, a whole file or an option.
struct InputPlace {
  InputPlace(std::string where = "", int number = 0) : source(std::move(where)), line(number) {}
  InputPlace(const char* where) : source(where) {}

  std::string text() const;  // "club.toml:12"

  std::string source;
  int line = 0;
};

struct Mistake {
  InputPlace place;
  std::string message;
  std::string key = {};  // of the setting that is to blame, if one is

  std::string text() const;  // the message, after any place
};

// Its `what` names the cause, and is shown as it stands.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  explicit InputError(const Mistake& mistake) : InputError({mistake}, mistake.text()) {}
  InputError(std::vector<Mistake> mistakes, const std::string& text);

  // At least one.
  std::vector<Mistake> mistakes() const { return mistakes_ ? *mistakes_ : std::vector{Mistake{{}, what()}}; }

 private:
  std::shared_ptr<const std::vector<Mistake>> mistakes_;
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
  void add(const InputPlace& place, const std::string& message, const std::string& key = "");

  // Runs `step`, and adds the InputError that it throws, if any. False if it threw.
  template <class Step>
  bool attempt(const InputPlace& place, const Step& step, const std::string& key = "") {
    try {
      step();
      return true;
    } catch (const InputError& error) {
      add(place, error.what(), key);
      return false;
    }
  }

  void throw_if_any() const;

 private:
  std::vector<Mistake> shown_;
  std::size_t count_ = 0;
};

}  // namespace wargauge
