// The ways in which rules may be changed, and how large each is.
#pragma once

#include "experiments/axis.hpp"

namespace wargauge {

// As `make_axes`, but it refuses a threshold. Throws InputError.
std::vector<Axis> axes_to_tune(const Rules& rules, std::vector<AxisRequest> requests,
                               const std::vector<std::string>& overrides);

struct Move {
  int knob = 0;
  int option = 0;
};

struct Edit {
  std::vector<Move> moves;  // in the order of the knobs
  int steps = 0;
};

class Edits {
 public:
  // A parameter that may change, with every value but its present one.
  struct Knob {
    struct Option {
      Value value;
      int steps = 1;      // one for each value passed or reached; for anything but a number, one
      int direction = 0;  // the same for numbers on one side of the present value
    };

    std::string key;
    std::vector<Option> options;
  };

  // Throws InputError for an axis with too many values, or no new one.
  Edits(Rules rules, const std::vector<Axis>& axes);

  const Rules& rules() const { return rules_; }
  const std::vector<Knob>& knobs() const { return knobs_; }
  const std::string& key_of(Move move) const { return knobs_[move.knob].key; }
  const Value& value_of(Move move) const { return option(move).value; }

  // Of those with so many changes.
  double count(int changes) const;
  std::vector<Edit> list(int changes) const;  // the fewest steps first

  // With any number, none included.
  double count_all() const;

  Rules apply(const Edit& edit) const;

  // Whether it makes each of the other's changes, and goes at least as far.
  bool includes(const Edit& edit, const Edit& other) const;

 private:
  const Knob::Option& option(Move move) const { return knobs_[move.knob].options[move.option]; }
  void extend(Edit& edit, int first_knob, int changes, std::vector<Edit>& found) const;

  Rules rules_;
  std::vector<Knob> knobs_;
};

// "morale.victory from 2 to 3", for each move.
std::string edit_in_words(const Edits& edits, const Edit& edit);

}  // namespace wargauge
