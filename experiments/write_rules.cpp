#include "experiments/write_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/quantity.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "sim/mix.hpp"

namespace wargauge {
namespace {

// A list is written once, where its first item stands.
bool is_later_item(const Parameter& parameter) {
  return without_item(parameter.key) != parameter.key && !parameter.key.ends_with(".1");
}

std::string allowed(const Parameter& parameter) {
  return without_item(parameter.key) == parameter.key ? parameter.allowed() : "each " + parameter.allowed();
}

std::string section_of(const std::string& key) {
  const std::size_t dot = without_item(key).rfind('.');
  return dot == std::string::npos ? "" : key.substr(0, dot);
}

// The unnamed section comes first, as TOML requires.
std::vector<std::string> sections(const Schema& schema) {
  std::vector<std::string> names = {""};
  for (const Parameter& parameter : schema.parameters) {
    if (std::ranges::count(names, section_of(parameter.key)) == 0) names.push_back(section_of(parameter.key));
  }
  return names;
}

std::string requirement_of(const Parameter& parameter) {
  if (!parameter.requirement) return "";
  return fmt::format(" Only with `{} = {}`.", parameter.requirement->key,
                     to_toml(parameter.requirement->value));
}

std::string comment(const Parameter& parameter) {
  return wrap(fmt::format("{}{} ({})", parameter.doc, requirement_of(parameter), allowed(parameter)),
              kLineWidth, "# ");
}

std::string assignment(const Parameter& parameter, const std::string& value, bool live) {
  const std::string key = without_item(parameter.key);
  return fmt::format("{}{} = {}\n", live ? "" : "# ", key.substr(key.rfind('.') + 1), value);
}

std::string write_roster(const Rules& rules) {
  const bool live = rules.has_roster();
  if (rules.schema->per_player.empty()) return "";
  std::string text =
      live ? "\n# The number of [[player]] tables is the number of players."
           : "\n# To tell players apart, remove `players` above and write a [[player]] table for each.";
  for (int seat = 1; seat <= (live ? rules.players() : 1); ++seat) {
    text += live ? "\n[[player]]\n" : "\n# [[player]]\n";
    for (const Parameter& parameter : rules.schema->per_player) {
      if (seat == 1) text += comment(parameter);
      const std::string key = player_key(seat, parameter.key);
      // A seat's own choice would come before any that it draws from a mix.
      const bool is_wanted =
          rules.settings.contains(key) || (rules.is_active(parameter) && !parameter.is_chosen);
      text +=
          fmt::format("{}{} = {}\n", live && is_wanted ? "" : "# ", parameter.key, to_toml(rules.value(key)));
    }
  }
  return text;
}

std::string write_mix(const Rules& rules) {
  std::string text;
  for (const auto& [plays, weight] : mix_in(rules)) {
    if (text.empty())
      text =
          "\n# Before each campaign, every player draws one of these strategies, as often as its weight "
          "says.";
    std::vector<std::string> settings;
    for (const auto& [key, value] : plays) settings.push_back(fmt::format(" {} = {}", key, to_toml(value)));
    text +=
        fmt::format("\n[[mix]]\nweight = {}\nplays = {{{} }}\n", to_toml(weight), fmt::join(settings, ","));
  }
  return text;
}

// For rules whose files declare their own keys: just what was set, with no comments.
std::string write_own_keys(const Rules& rules) {
  std::vector<std::pair<std::string, std::string>> sections = {{}};  // each heading, and its lines
  const std::vector<Parameter>& all = rules.schema->parameters;
  for (auto first = all.begin(), next = first; first != all.end(); first = next) {
    const auto spelling_of = [](const Parameter& parameter) {
      if (!parameter.heading.empty()) return std::pair(parameter.heading, parameter.spelling);
      const std::string key = without_item(parameter.key);
      return std::pair(section_of(key), key.substr(key.rfind('.') + 1));
    };
    const auto spelt = spelling_of(*first);
    std::vector<std::string> values;
    bool is_set = false;
    for (; next != all.end() && spelling_of(*next) == spelt; ++next) {
      values.push_back(to_toml(rules.value(next->key)));
      is_set = is_set || rules.settings.contains(next->key);
    }
    if (!is_set || (first->key == "players" && rules.has_roster())) continue;
    auto section = std::ranges::find(sections, spelt.first, [](const auto& one) { return one.first; });
    if (section == sections.end()) section = sections.insert(section, {spelt.first, ""});
    const bool is_list = first->key.ends_with(std::string(unquoted(spelt.second)) + ".1");
    section->second += is_list ? fmt::format("{} = [{}]\n", spelt.second, fmt::join(values, ", "))
                               : fmt::format("{} = {}\n", spelt.second, values.front());
  }
  std::string text;
  for (const auto& [heading, lines] : sections)
    text += heading.empty() ? lines : fmt::format("\n[{}]\n{}", heading, lines);
  return text;
}

std::string off_value_of(const Parameter& parameter) {
  if (!parameter.off) return "";
  return to_toml(*parameter.off) + (parameter.assumed ? " (assumed)" : "");
}

std::string reference_row(const std::string& key, const Parameter& parameter, const std::string& usual) {
  const std::string useful = parameter.useful ? fmt::format("{} to {} by {}", parameter.useful->low,
                                                            parameter.useful->high, parameter.useful->step)
                                              : "";
  return fmt::format("| {0}`{1}`{0} | `{2}` | {3} | {4} | {5} | {6}{7} |\n", parameter.main ? "**" : "", key,
                     usual, allowed(parameter), useful, off_value_of(parameter), parameter.doc,
                     requirement_of(parameter));
}

}  // namespace

std::string write_value(const Rules& rules, const Parameter& parameter) {
  std::vector<std::string> items;
  for (const Parameter* item : rules.schema->items_of(without_item(parameter.key)))
    items.push_back(to_toml(rules.value(item->key)));
  if (parameter.kind == ValueKind::code) return lines_to_toml(to_text(rules.value(parameter.key)));
  return items.empty() ? to_toml(rules.value(parameter.key)) : fmt::format("[{}]", fmt::join(items, ", "));
}

std::string write_settings(const Rules& rules) {
  std::string text =
      fmt::format("system = {}\n\n# What results call these rules; by default, this file's name.\n{}\n",
                  to_toml(rules.system),
                  rules.name.empty() ? R"(# name = "Our rules")" : "name = " + to_toml(rules.name));
  if (!rules.description.empty()) text += fmt::format("description = {}\n", to_toml(rules.description));
  if (!rules.schema->own_sections.empty())
    return text + write_own_keys(rules) + write_roster(rules) + write_mix(rules);
  for (const std::string& section : sections(*rules.schema)) {
    text += section.empty() ? "\n" : fmt::format("\n[{}]\n", section);
    for (const Parameter& parameter : rules.schema->parameters) {
      if (section_of(parameter.key) != section || is_later_item(parameter) ||
          (parameter.key == "players" && rules.has_roster())) {
        continue;
      }
      const bool live =
          (rules.is_active(parameter) && !parameter.in_script) || rules.settings.contains(parameter.key);
      text += comment(parameter) + assignment(parameter, write_value(rules, parameter), live);
    }
  }
  return text + write_roster(rules) + write_mix(rules);
}

std::string write_rules(const Rules& rules, Carry carry) {
  FileCarrier carrier(carry);
  const std::string text = write_settings(carrier.take(rules));
  return text + carrier.text();
}

std::string write_rules(const Rules& rules) { return write_rules(rules, Carry::as_before); }

std::string write_reference(const Rules& rules, const Shape& shape) {
  std::string text = fmt::format(
      "# Reference: `{0}`\n\nGenerated by `./wargauge rules {0} --reference`.\n\n## Parameters\n\n"
      "The main ones are in bold. *Off* is the value that switches a rule off, or an assumption about "
      "battles or players.\n\n"
      "| Key | Default | Allowed | Worth trying | Off | Meaning |\n|---|---|---|---|---|---|\n",
      rules.system);
  const Rules defaults{.schema = rules.schema};
  for (const Parameter& parameter : rules.schema->parameters) {
    if (is_later_item(parameter) || parameter.role == ParameterRole::remark) continue;
    std::string usual = write_value(defaults, parameter);
    const bool is_starter = !rules.schema->own_sections.empty() || parameter.kind == ValueKind::code;
    if (const std::string given = write_value(rules, parameter); given != usual && !is_starter)
      usual += "`; in these rules, `" + given;
    text += reference_row(without_item(parameter.key), parameter, usual);
  }
  for (const Parameter& parameter : rules.schema->per_player) {
    text += reference_row("player.SEAT." + parameter.key, parameter, to_toml(parameter.default_value));
  }
  text += "\n## Measures\n\n| Topic | Measure | Meaning |\n|---|---|---|\n";
  for (const std::vector<Measure>& measures :
       {measures_of(campaign_quantities(shape)), seat_measures(shape.words)}) {
    for (const Measure& measure : measures) {
      text += fmt::format("| {} | `{}` | {} |\n", measure.topic, measure.key, measure.sentence);
    }
  }
  return text;
}

}  // namespace wargauge
