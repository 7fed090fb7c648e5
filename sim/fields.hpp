#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sim/parameter.hpp"
#include "sim/rolls.hpp"
#include "sim/rules.hpp"

namespace wargauge {

// What a limit of "none" is read as. Play never reaches it, and it can still be added to.
constexpr int kNoLimit = 1'000'000'000;

// Declares parameters, each with the member of `Config` that it fills:
//
//   fields.whole(&Config::years, "years", 3, {1, 1000}, "Length of the campaign.").worth_trying(1, 10);
template <class Config>
class Fields {
 public:
  Parameter& flag(bool Config::*member, std::string key, bool usual, std::string doc) {
    return add<bool>(member, {std::move(key), ValueKind::flag, usual, std::move(doc)});
  }

  Parameter& whole(int Config::*member, std::string key, int usual, Range valid, std::string doc) {
    return add<std::int64_t>(member, {std::move(key), ValueKind::whole, usual, std::move(doc), valid});
  }

  // A whole number, or "none", which is kNoLimit.
  Parameter& limit(int Config::*member, std::string key, int usual, Range valid, std::string doc) {
    setters_.emplace_back([member](Config& config, const Value& value) {
      config.*member = static_cast<int>(to_number(value).value_or(kNoLimit));
    });
    return add_or_none({std::move(key), ValueKind::whole, usual == kNoLimit ? Value(kNone) : Value(usual),
                        std::move(doc), valid});
  }

  // A number that is "none" unless it is set, as for one player's exception to a general rule.
  template <class Number>
  Parameter& optional(std::optional<Number> Config::*member, std::string key, Range valid, std::string doc) {
    setters_.emplace_back([member](Config& config, const Value& value) {
      if (const std::optional<double> number = to_number(value))
        config.*member = static_cast<Number>(*number);
    });
    const ValueKind kind = std::is_integral_v<Number> ? ValueKind::whole : ValueKind::real;
    return add_or_none({std::move(key), kind, kNone, std::move(doc), valid});
  }

  template <std::size_t kItems>
  std::span<Parameter> list(std::array<int, kItems> Config::*member, const std::string& key,
                            const std::array<int, kItems>& usual, Range valid, const std::string& doc) {
    for (std::size_t i = 0; i < kItems; ++i) {
      setters_.emplace_back([member, i](Config& config, const Value& value) {
        (config.*member)[i] = static_cast<int>(std::get<std::int64_t>(value));
      });
      parameters_.push_back({item_key(key, i + 1), ValueKind::whole, usual[i], doc, valid});
    }
    return std::span(parameters_).last(kItems);
  }

  Parameter& dice(Dice Config::*member, std::string key, std::string usual, std::string doc) {
    setters_.emplace_back([member](Config& config, const Value& value) {
      config.*member = parse_dice(std::get<std::string>(value)).value();
    });
    return parameters_.emplace_back(
        Parameter{std::move(key), ValueKind::dice, std::move(usual), std::move(doc)});
  }

  Parameter& real(double Config::*member, std::string key, double usual, Range valid, std::string doc) {
    return add<double>(member, {std::move(key), ValueKind::real, usual, std::move(doc), valid});
  }

  // Empty by default. `kind` is text, path or code.
  Parameter& text(std::string Config::*member, std::string key, ValueKind kind, std::string doc) {
    return add<std::string>(member, {std::move(key), kind, std::string(), std::move(doc)});
  }

  // The first option is the default.
  template <class Meaning>
  Parameter& choice(Meaning Config::*member, std::string key,
                    const std::vector<std::pair<std::string, Meaning>>& options, std::string doc) {
    Parameter parameter{std::move(key), ValueKind::choice, options.front().first, std::move(doc)};
    for (const auto& option : options) parameter.choices.push_back(option.first);
    setters_.emplace_back([member, options](Config& config, const Value& value) {
      for (const auto& [name, meaning] : options) {
        if (name == std::get<std::string>(value)) config.*member = meaning;
      }
    });
    return parameters_.emplace_back(std::move(parameter));
  }

  // The same, or "default" for none of them.
  template <class Meaning>
  Parameter& optional_choice(std::optional<Meaning> Config::*member, std::string key,
                             const std::vector<std::pair<std::string, Meaning>>& options, std::string doc) {
    std::vector<std::pair<std::string, std::optional<Meaning>>> all = {{"default", std::nullopt}};
    all.insert(all.end(), options.begin(), options.end());
    return choice(member, std::move(key), all, std::move(doc));
  }

  const std::vector<Parameter>& parameters() const { return parameters_; }

  // `prefix` goes before each key, as for one player's parameters.
  Config read(const Rules& rules, const std::string& prefix = "") const {
    Config config{};
    for (std::size_t i = 0; i < setters_.size(); ++i) {
      setters_[i](config, rules.value(prefix + parameters_[i].key));
    }
    return config;
  }

 private:
  template <class Stored, class Member>
  Parameter& add(Member Config::*member, Parameter parameter) {
    setters_.emplace_back([member](Config& config, const Value& value) {
      config.*member = static_cast<Member>(std::get<Stored>(value));
    });
    return parameters_.emplace_back(std::move(parameter));
  }

  Parameter& add_or_none(Parameter parameter) {
    parameter.may_be_none = true;
    return parameters_.emplace_back(std::move(parameter));
  }

  std::vector<Parameter> parameters_;
  std::vector<std::function<void(Config&, const Value&)>> setters_;
};

// A system's schema, from one player's fields and then those of the campaign.
template <class Player, class... Configs>
std::shared_ptr<Schema> schema_of(const Fields<Player>& player, const Fields<Configs>&... campaign) {
  Schema schema{{}, player.parameters()};
  (std::ranges::copy(campaign.parameters(), std::back_inserter(schema.parameters)), ...);
  return std::make_shared<Schema>(std::move(schema));
}

}  // namespace wargauge
