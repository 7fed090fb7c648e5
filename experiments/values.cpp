#include "experiments/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "sim/rolls.hpp"

namespace wargauge {
namespace {

std::optional<Value> as_flag(const Value& given) {
  if (std::holds_alternative<bool>(given)) return given;
  const auto* text = std::get_if<std::string>(&given);
  if (text == nullptr || (folded(*text) != "true" && folded(*text) != "false")) return std::nullopt;
  return folded(*text) == "true";
}

std::optional<double> number_in(const Value& given) {
  const auto* text = std::get_if<std::string>(&given);
  return text != nullptr ? parse_number(*text) : to_number(given);
}

// "100.000" is a hundred thousand in much of the world.
bool like_thousands(const Value& given) {
  const auto* text = std::get_if<std::string>(&given);
  return text != nullptr && (text->ends_with(".000") || text->ends_with(",000"));
}

// As a spreadsheet takes it: "=50"; and "10%", where a number may be a share.
std::optional<double> number_as_typed(const Parameter& parameter, const Value& given) {
  const auto* typed = std::get_if<std::string>(&given);
  if (typed == nullptr) return to_number(given);
  std::string_view text = trim(*typed);
  if (text.starts_with('=')) text.remove_prefix(1);
  const bool may_be_share =
      parameter.leeway != Leeway::none || (parameter.kind == ValueKind::real && parameter.valid.high <= 1);
  if (!text.ends_with('%') || !may_be_share) return parse_number(text);
  const std::optional<double> percentage = parse_number(text.substr(0, text.size() - 1));
  return percentage ? std::optional(tidied(*percentage / 100)) : std::nullopt;
}

std::optional<Value> as_number(const Parameter& parameter, const Value& given) {
  if (parameter.may_be_none && folded(to_text(given)) == kNone) return std::string(kNone);
  const std::optional<double> number = number_as_typed(parameter, given);
  if (!number || std::isnan(*number) || *number < parameter.valid.low || *number > parameter.valid.high) {
    return std::nullopt;
  }
  if (parameter.leeway != Leeway::none)
    return like_thousands(given) ? std::nullopt : std::optional(plainest(*number));
  if (parameter.kind == ValueKind::real) return *number;
  if (*number != std::floor(*number) || like_thousands(given)) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

std::optional<Value> as_dice(const Value& given) {
  const std::string text = to_text(given);
  if (!parse_dice(text)) return std::nullopt;
  return std::string(trim(text));
}

std::optional<Value> as_text(const Parameter& parameter, const Value& given) {
  if (parameter.kind == ValueKind::choice && std::holds_alternative<bool>(given) &&
      std::ranges::count(parameter.choices, to_text(given)) > 0)
    return to_text(given);
  if (parameter.kind == ValueKind::code) return trim(to_text(given)).empty() ? "" : to_text(given);
  if (parameter.kind == ValueKind::dice) return as_dice(given);
  const auto* text = std::get_if<std::string>(&given);
  if (text == nullptr || has_control_characters(*text)) return std::nullopt;
  if (parameter.kind != ValueKind::choice) return std::string(trim(*text));
  if (std::ranges::count(parameter.choices, folded(*text)) == 0) return std::nullopt;
  return folded(*text);
}

// What a formula says is for its system to judge.
std::optional<Value> as_number_or_formula(const Parameter& parameter, const Value& given) {
  if (std::holds_alternative<double>(given) || number_in(given)) return as_number(parameter, given);
  return std::string(trim(to_text(given)));
}

std::optional<Value> as_its_kind(const Parameter& parameter, const Value& given) {
  if (parameter.leeway == Leeway::formulas) return as_number_or_formula(parameter, given);
  if (parameter.kind == ValueKind::flag) return as_flag(given);
  return parameter.is_number() ? as_number(parameter, given) : as_text(parameter, given);
}

std::string advice(const Parameter& parameter, const Value& given) {
  const auto* text = std::get_if<std::string>(&given);
  if (parameter.kind == ValueKind::dice) {
    const std::string why = why_not_dice(to_text(given));
    return why.empty() ? why : ". " + why;
  }
  if ((parameter.kind == ValueKind::whole || parameter.leeway != Leeway::none) && like_thousands(given)) {
    return ". Write it with no commas or points, as in 100000 or 1e5";
  }
  if (parameter.is_number() && text != nullptr && text->find(',') != std::string::npos) {
    return ". Write numbers with a decimal point and no commas, as in 0.5";
  }
  if (parameter.is_number() && text != nullptr &&
      (text->starts_with("\u2013") || text->starts_with("\u2212"))) {
    return ". Retype its minus sign as a plain hyphen";
  }
  const std::optional<double> number = number_in(given);
  if (parameter.is_number() && number && parameter.valid.high == 0 && *number > 0) {
    return ". A loss is written with a minus sign";
  }
  if (parameter.leeway == Leeway::fractions && text != nullptr && !number &&
      parameter.key.starts_with(kCustom))
    return ". Dice and formulas get their names under [formulas]";
  if (parameter.leeway == Leeway::none && parameter.kind == ValueKind::whole && number &&
      *number != std::floor(*number) && (parameter.in_script || parameter.key.starts_with(kCustom)))
    return ". To allow fractions, give it a point where it is declared, as in 6.0";
  if (parameter.kind == ValueKind::text && text == nullptr) return ". Put it in quotes";
  if (parameter.kind == ValueKind::path && text != nullptr) return ". Write paths with / in place of \\";
  return "";
}

std::string why_not_of_mix(const Schema& schema, const std::string& key) {
  std::vector<std::string> choices;
  for (const Parameter& parameter : schema.per_player) {
    if (parameter.is_chosen) choices.push_back(parameter.key);
  }
  if (choices.empty()) return fmt::format("unknown key {}. These rules give players no choices to mix", key);
  return fmt::format(
      "unknown key {}. Each of up to {} strategies goes under [[mix]], with double brackets. It has a "
      "weight, "
      "and plays = {{ {} = ... }}, which may set {}",
      key, kMostStrategies, choices.front(), listed(choices));
}

}  // namespace

const Parameter& find_parameter(const Schema& schema, const std::string& key) {
  if (const Parameter* found = schema.find(schema.usual_key(key))) return *found;
  if (const auto items = schema.items_of(without_item(key)); !items.empty()) {
    throw InputError(fmt::format("{} is a list. Name one of its items, {} to {}", without_item(key),
                                 items.front()->key, items.back()->key));
  }
  if (key.starts_with("mix.")) throw InputError(why_not_of_mix(schema, key));
  const std::optional<PlayerKey> player = split_player_key(key);
  std::vector<std::string> keys = {"extends", "name", "description"};
  for (const Parameter& known : schema.parameters)
    keys.push_back(known.heading.empty() ? without_item(known.key) : known.key);
  for (const Parameter& known : schema.per_player) {
    keys.push_back(player_key(player ? player->seat : 1, known.key));
  }
  for (const std::string& section : schema.own_sections) {
    if (!schema.may_declare(key) && key.find('.') != std::string::npos)
      keys.push_back(section + key.substr(key.find('.') + 1));
  }
  if (key == "extends" || key == "system") throw InputError(key + " can only be set in a rule file");
  if (key == "encoding")
    throw InputError(
        "these rules read no CSV file, so they take no encoding. Rule files, maps and scripts are always "
        "UTF-8");
  // The name of a designer's own rule stands for its first number.
  const auto number = std::ranges::find_if(schema.parameters, [&](const Parameter& known) {
    return known.useful && known.heading.ends_with('.' + key);
  });
  const std::string suggestion = number != schema.parameters.end() ? number->key : nearest(key, keys);
  std::string advice;
  if (!player && key.starts_with("player.")) {
    advice = ". Players are numbered from 1; in a file, each goes under [[player]], with double brackets";
  }
  if (key.starts_with(kCustom) && schema.may_declare(key))
    advice = ". Your own numbers are declared in a rule file, under [custom]";
  if (key.ends_with('.' + suggestion)) advice = ", which goes above the first [heading]";
  throw InputError(fmt::format("unknown key {}. The nearest is {}{}", key, suggestion, advice));
}

Value accept_setting(const Parameter& parameter, std::string_view key, const Value& given,
                     const std::filesystem::path& folder) {
  Value value = accept_value(parameter, key, given);
  if (parameter.kind != ValueKind::path || std::get<std::string>(value).empty()) return value;
  return std::filesystem::absolute(folder / std::get<std::string>(value)).string();
}

Value accept_value(const Parameter& parameter, std::string_view key, const Value& given) {
  if (const std::optional<Value> value = as_its_kind(parameter, given)) return *value;
  const std::optional<double> number = number_in(given);
  throw InputError(fmt::format(
      "{} must be {}, not {}{}", key, parameter.allowed(),
      number && std::holds_alternative<std::string>(given) ? std::get<std::string>(given) : to_toml(given),
      advice(parameter, given)));
}

}  // namespace wargauge
