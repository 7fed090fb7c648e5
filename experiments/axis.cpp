#include "experiments/axis.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <regex>
#include <set>

#include "experiments/values.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"

namespace wargauge {
namespace {

constexpr double kLargestExact = 1e15;
constexpr const char* kForms = "Values are written as 1,2,4 or 1..4 or 0.5..2:0.25 or 1..3,10";

bool is_toml_list(std::string_view span) {
  return trim(span).starts_with("[\"") && trim(span).ends_with(']');
}

std::string toml_list(const std::vector<Value>& values) {
  std::vector<std::string> items(values.size());
  std::ranges::transform(values, items.begin(), to_toml);
  return fmt::format("[{}]", fmt::join(items, ", "));
}

std::vector<Value> items_of(const std::string& text) {
  if (is_toml_list(text)) {
    const std::vector<TomlEntry> entries = parse_toml("values = " + text, "the list");
    if (entries.size() == 1 && !entries.front().list.empty()) return entries.front().list;
    throw InputError(R"(write the list as ["one", "two"])");
  }
  std::vector<Value> items;
  for (const std::string& item : split_at(text, ',')) {
    if (trim(item).empty()) throw InputError(fmt::format("a value is missing. {}", kForms));
    items.emplace_back(std::string(unquoted(trim(item))));
  }
  return items;
}

// In quotes, if items_of would not read it back without them.
std::string item_text(const Value& value) {
  const std::string text = to_text(value);
  return text.empty() || unquoted(trim(text)) != text ? '"' + text + '"' : text;
}

std::string usual_span(const Parameter& parameter, bool sampled) {
  if (parameter.kind == ValueKind::flag) return "false,true";
  if (parameter.kind == ValueKind::choice) return fmt::to_string(fmt::join(parameter.choices, ","));
  if (!parameter.useful) throw InputError(fmt::format("say which values to try, after an =. {}", kForms));
  const auto [low, high, step] = *parameter.useful;
  return sampled && parameter.kind == ValueKind::real ? fmt::format("{}..{}", low, high)
                                                      : fmt::format("{}..{}:{}", low, high, step);
}

// The least power of ten that makes them all whole.
double scale_for(const std::vector<double>& numbers) {
  for (int places = 0;; ++places) {
    const double scale = std::pow(10.0, places);
    if (std::ranges::any_of(numbers, [scale](double number) {
          return std::max(1.0, std::abs(number)) * scale > kLargestExact;
        })) {
      throw InputError("the numbers of a span may have at most 15 digits");
    }
    if (std::ranges::all_of(numbers,
                            [scale](double number) { return std::round(number * scale) / scale == number; }))
      return scale;
  }
}

bool is_range(const Value& item) { return to_text(item).find("..") != std::string::npos; }

// One that has leeway is varied as the plainest kind that holds the values asked for.
Parameter kind_for(Parameter parameter, const std::vector<Value>& items) {
  if (parameter.leeway == Leeway::none) return parameter;
  if (parameter.kind == ValueKind::code) parameter.kind = ValueKind::whole;
  for (const Value& item : items) {
    const std::string text = to_text(item);
    if (!is_range(item) && !parse_number(text) && parameter.leeway == Leeway::formulas) {
      parameter.kind = ValueKind::code;
      break;
    }
    if (std::ranges::count(text, '.') > (is_range(item) ? 2 : 0)) parameter.kind = ValueKind::real;
  }
  return parameter;
}

// The one range that "0,5..1,5" would be if its commas were decimal ones.
std::optional<std::string> with_decimal_points(std::string span) {
  constexpr std::size_t kLongest = 100;
  static const std::regex form(R"( *[-+]?\d+(,\d+)? *\.\. *[-+]?\d+(,\d+)? *(: *\d+(,\d+)? *)?)");
  if (span.size() > kLongest || !std::regex_match(span, form)) return std::nullopt;
  std::ranges::replace(span, ',', '.');
  return span;
}

// As the second half of "1,000" or "0,05" does.
bool begins_with_spare_zero(const Value& item) {
  const std::string text = to_text(item);
  return text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9';
}

}  // namespace

std::string key_of(std::string_view assignment) { return folded(assignment.substr(0, assignment.find('='))); }

AxisRequest request_axis(std::string_view option, std::string_view text) {
  AxisRequest request{key_of(text), fmt::format("{} {}", option, text)};
  if (const std::size_t equals = text.find('='); equals != std::string_view::npos)
    request.span = text.substr(equals + 1);
  return request;
}

Axis::Axis(const Schema& schema, const AxisRequest& request, bool sampled)
    : key_(schema.usual_key(request.key)) {
  if (key_ == "name" || key_ == "description")
    throw InputError(key_ + " is not a rule, so it cannot be varied");
  const Parameter& declared = find_parameter(schema, key_);
  if (declared.is_fixed)
    throw InputError(key_ +
                     " cannot be varied. To set two side by side, give each a rule file and use compare");
  const std::string span = request.span           ? *request.span
                           : request.list.empty() ? usual_span(declared, sampled)
                                                  : "";
  const std::vector<Value> items = request.list.empty() ? items_of(span) : request.list;
  const Parameter parameter = kind_for(declared, items);
  kind_ = parameter.kind;
  if ((!parameter.is_number() && parameter.leeway == Leeway::none) || std::ranges::none_of(items, is_range)) {
    read_list(parameter, items, request.folder);
  } else if (items.size() == 1) {
    read_span(parameter, to_text(items.front()), sampled);
  } else if (const std::optional<std::string> decimal = with_decimal_points(span)) {
    read_doubtful_mixture(parameter, items, *decimal);
  } else {
    read_mixture(parameter, items);
  }
}

void Axis::read_mixture(const Parameter& parameter, const std::vector<Value>& items) {
  constexpr std::uint64_t kMostMixed = 100'000;
  std::vector<Value> values;
  std::vector<std::string> parts;
  for (const Value& item : items) {
    if (begins_with_spare_zero(item))
      throw InputError("commas part the values, so thousands take none and decimals take a point");
    const Parameter own = kind_for(parameter, {item});
    Axis part(key_, own.kind);
    if (is_range(item)) {
      part.read_span(own, to_text(item), false);
    } else {
      part.read_list(own, {item}, {});
    }
    if (values.size() + part.levels() > kMostMixed)
      throw InputError(fmt::format("a list with ranges in it may have {} values", with_commas(kMostMixed)));
    for (std::uint64_t level = 0; level < part.levels(); ++level) values.push_back(part.at(level));
    parts.push_back(part.span());
  }
  read_list(parameter, values, {});
  // The space keeps a comma from being taken for a decimal one when this is read back.
  mixture_ = fmt::to_string(fmt::join(parts, ","));
  if (kind_ != ValueKind::whole && with_decimal_points(mixture_))
    mixture_ = fmt::to_string(fmt::join(parts, ", "));
}

void Axis::read_doubtful_mixture(const Parameter& parameter, const std::vector<Value>& items,
                                 const std::string& decimal) {
  const std::string advice =
      fmt::format("Commas part the values, and decimals take a point, as in {}", trim(decimal));
  try {
    read_mixture(parameter, items);
  } catch (const InputError& error) {
    if (parameter.kind == ValueKind::whole)
      throw InputError(
          fmt::format("{}. Commas part the values, and {} takes whole numbers", error.what(), key_));
    throw InputError(fmt::format("{}. Read as a list: {}", advice, error.what()));
  }
  if (parameter.kind == ValueKind::whole) return;
  try {
    Axis(key_, parameter.kind).read_span(parameter, decimal, true);
  } catch (const InputError&) {
    return;  // it makes sense only as a list
  }
  throw InputError(
      fmt::format("this can be read in two ways. {}. For a list, write \"{}\"", advice, mixture_));
}

void Axis::read_list(const Parameter& parameter, const std::vector<Value>& given,
                     const std::filesystem::path& folder) {
  std::set<Value> seen;
  for (const Value& item : given) {
    if (const auto* text = std::get_if<std::string>(&item);
        text != nullptr && parameter.is_number() && !parameter.may_be_none && !parse_number(*text)) {
      throw InputError(fmt::format("\"{}\" is not a number. {}", *text, kForms));
    }
    list_.push_back(accept_setting(parameter, key_, item, folder));
    if (parameter.may_be_none && !to_number(list_.back()))
      kind_ = ValueKind::choice;  // no curve runs through "none"
    if (!seen.insert(list_.back()).second) {
      throw InputError(fmt::format(
          "{} is listed twice{}", to_text(item),
          kind_ == ValueKind::real ? ". Commas part the values; write decimals with a point" : ""));
    }
  }
}

void Axis::read_span(const Parameter& parameter, const std::string& span, bool sampled) {
  const std::size_t dots = span.find("..");
  const std::vector<std::string> rest = split_at(span.substr(dots + 2), ':');
  if (span.find(',') != std::string::npos)
    throw InputError(fmt::format("a range takes no commas, and decimals take a point. {}", kForms));
  if (span.rfind("..") != dots || rest.size() > 2)
    throw InputError(fmt::format("this is not a span. {}", kForms));
  const auto end = [&](const std::string& text) {
    const std::optional<double> number = to_number(accept_value(parameter, key_, std::string(trim(text))));
    if (!number) throw InputError("a range cannot end in none. Add it after a comma, as in 1..3,none");
    return *number;
  };
  const double low = end(span.substr(0, dots));
  const double high = end(rest[0]);
  if (low > high) throw InputError(fmt::format("the lower end comes first: {}..{}", high, low));

  std::optional<double> step;
  if (kind_ == ValueKind::whole) step = 1;
  if (rest.size() == 2) {
    step = parse_number(rest[1]);
    if (!step || *step <= 0 || (kind_ == ValueKind::whole && *step != std::floor(*step))) {
      throw InputError(fmt::format("the step must be a {}number above 0, not \"{}\"",
                                   kind_ == ValueKind::whole ? "whole " : "", rest[1]));
    }
  }
  if (!step && !sampled && low < high) {
    throw InputError(fmt::format("{} is not limited to whole numbers, so this needs a step, as in {}..{}:{}",
                                 key_, low, high, to_digits((high - low) / 4, 6)));
  }
  set_steps(low, high, step);
}

void Axis::set_steps(double low, double high, std::optional<double> step) {
  constexpr double kFewestSteps = 1e6;
  stepless_ = !step;
  scale_ = scale_for({low, high, step.value_or(0)});
  while (stepless_ && low < high && (high - low) * scale_ < kFewestSteps &&
         std::max(-low, high) * scale_ * 10 <= kLargestExact)
    scale_ *= 10;
  first_ = std::llround(low * scale_);
  last_ = std::llround(high * scale_);
  step_ = step ? std::llround(*step * scale_) : 1;
  if ((last_ - first_) % step_ != 0) {
    throw InputError(fmt::format("steps of {} from {} miss {}. End on {} or {}, or change the step", *step,
                                 low, high, to_text(at(levels() - 1)), to_text(at(levels()))));
  }
}

Value Axis::at(std::uint64_t level) const {
  if (!list_.empty()) return list_[level];
  const std::int64_t scaled = first_ + static_cast<std::int64_t>(level) * step_;
  return kind_ == ValueKind::whole ? Value(scaled) : Value(static_cast<double>(scaled) / scale_);
}

std::string Axis::span() const {
  if (!mixture_.empty()) return mixture_;
  if (!list_.empty()) {
    std::vector<std::string> texts(list_.size());
    std::ranges::transform(list_, texts.begin(), item_text);
    const std::string plain = fmt::to_string(fmt::join(texts, ","));
    const bool reads_back = !is_toml_list(plain) && split_at(plain, ',').size() == list_.size();
    return reads_back ? plain : toml_list(list_);
  }
  const std::string ends = fmt::format("{}..{}", to_text(at(0)), to_text(at(levels() - 1)));
  return stepless_ || (kind_ == ValueKind::whole && step_ == 1)
             ? ends
             : fmt::format("{}:{}", ends, static_cast<double>(step_) / scale_);
}

std::string Axis::span_in_a_line() const {
  return has_control_characters(span()) ? toml_list(list_) : span();
}

std::vector<Axis> make_axes(const Schema& schema, std::span<const AxisRequest> requests,
                            const std::vector<std::string>& overrides, bool sampled, Mistakes& mistakes) {
  std::vector<Axis> axes;
  std::set<std::string> seen;
  for (const AxisRequest& request : requests) {
    mistakes.attempt(request.place, [&] {
      const std::string key = schema.usual_key(request.key);
      if (!seen.insert(key).second) throw InputError(request.key + " is varied twice");
      if (std::ranges::count(overrides, key,
                             [&schema](const std::string& one) { return schema.usual_key(key_of(one)); }) > 0)
        throw InputError(request.key + " is both varied and fixed by --set");
      axes.emplace_back(schema, request, sampled);
    });
  }
  return axes;
}

}  // namespace wargauge
