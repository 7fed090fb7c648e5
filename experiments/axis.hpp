// A parameter, and the values to try for it: what --vary and --across name.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "io/input_error.hpp"
#include "sim/rules.hpp"

namespace wargauge {

// An axis as the user wrote it.
struct AxisRequest {
  std::string key;
  std::string place;                // for messages
  std::optional<std::string> span;  // "a,b,c", "low..high", "low..high:step", a mixture or a TOML list
  std::vector<Value> list;          // instead of a span. With neither, the values worth trying.
  std::filesystem::path folder;     // that paths are relative to
};

// Of "KEY=VALUE", in the form in which keys are compared.
std::string key_of(std::string_view assignment);

// From "KEY=SPAN" or "KEY", given after `option`.
AxisRequest request_axis(std::string_view option, std::string_view text);

// Its values are numbered from 0. Those of a range are worked out when wanted, so a long one takes no memory.
class Axis {
 public:
  // A span of real numbers may leave out its step only if `sampled`. Throws InputError.
  Axis(const Schema& schema, const AxisRequest& request, bool sampled);

  const std::string& key() const { return key_; }
  ValueKind kind() const { return kind_; }

  std::uint64_t levels() const { return list_.empty() ? (last_ - first_) / step_ + 1 : list_.size(); }
  Value at(std::uint64_t level) const;

  // As --vary takes it, with the spacing, letter case and numbers made regular.
  std::string span() const;

  // The same, but with line breaks and the like spelled out, in a TOML list.
  std::string span_in_a_line() const;

 private:
  Axis(std::string key, ValueKind kind) : key_(std::move(key)), kind_(kind) {}

  void read_mixture(const Parameter& parameter, const std::vector<Value>& items);
  // For one that would be the range `decimal` if its commas were decimal ones.
  void read_doubtful_mixture(const Parameter& parameter, const std::vector<Value>& items,
                             const std::string& decimal);
  void read_list(const Parameter& parameter, const std::vector<Value>& given,
                 const std::filesystem::path& folder);
  void read_span(const Parameter& parameter, const std::string& span, bool sampled);
  void set_steps(double low, double high, std::optional<double> step);

  std::string key_;
  ValueKind kind_;
  std::vector<Value> list_;
  std::string mixture_;  // the list as it is written, if it has ranges in it

  // Whole numbers, to be divided by a power of ten: so 0.1..0.3:0.1 ends on just the 0.3 that a user types.
  std::int64_t first_ = 0;
  std::int64_t last_ = 0;
  std::int64_t step_ = 1;
  double scale_ = 1;
  bool stepless_ = false;  // a range of reals, taken in a million steps or more
};

// Leaves out those with mistakes. A key may not be asked for twice, nor be among the `overrides`.
std::vector<Axis> make_axes(const Schema& schema, std::span<const AxisRequest> requests,
                            const std::vector<std::string>& overrides, bool sampled, Mistakes& mistakes);

}  // namespace wargauge
