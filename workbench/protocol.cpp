#include "workbench/protocol.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "io/encoding.hpp"
#include "io/text.hpp"

namespace wargauge::workbench {
namespace {

using Json = nlohmann::json;

// Only what is asked for is copied, since copying a deep value would overflow the stack.
template <class Thing>
void read_part(const Json& json, const char* name, Thing& thing) {
  if (!json.contains(name)) return;
  try {
    json.at(name).get_to(thing);
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("the request's \"{}\" is wrong: {}", name, error.what()));
  }
}

void read_count(const Json& json, const char* name, std::uint64_t& count) {
  if (json.contains(name) && !json.at(name).is_number_unsigned())
    throw InputError(fmt::format("{} must be a whole number, from 0", name));
  read_part(json, name, count);
}

// Each item of the list, if there is one.
template <class Read>
auto read_list(const Json& json, const char* name, const Read& read) {
  std::vector<decltype(read(json))> items;
  if (!json.contains(name)) return items;
  if (!json.at(name).is_array()) throw InputError(fmt::format("{} must be a list", name));
  for (const Json& item : json.at(name)) items.push_back(read(item));
  return items;
}

// JSON has null in place of NaN.
Report read_point(const Json& json) {
  Report report;
  read_count(json, "point", report.point);
  read_count(json, "campaigns", report.campaigns);
  read_part(json, "skipped", report.reason);
  report.numbers = read_list(json, "numbers", [](const Json& number) {
    return number.is_number() ? number.get<double>() : std::nan("");
  });
  return report;
}

Json variant_json(const Variant& variant) {
  Json json = {{"name", variant.name}, {"settings", variant.settings}};
  if (!variant.edition.empty()) json["edition"] = variant.edition;
  for (const auto& [name, bytes] : variant.files) json["files"][name] = letters_for_bytes(bytes);
  return json;
}

Variant read_variant(const Json& json) {
  if (!json.is_object()) throw InputError(R"(rules are given as an object, such as {"name": "hott"})");
  Variant variant;
  read_part(json, "name", variant.name);
  if (json.contains("text")) read_part(json, "text", variant.text.emplace());
  read_part(json, "settings", variant.settings);
  read_part(json, "edition", variant.edition);
  read_part(json, "files", variant.files);
  for (auto& [name, bytes] : variant.files) bytes = bytes_in_letters(bytes);
  read_part(json, "label", variant.label);
  return variant;
}

Json control_json(const Control& control) {
  constexpr std::array kKinds = {"flag", "whole", "real", "choice", "text", "path", "dice", "code"};
  constexpr std::array kRoles = {"rule",        "threshold", "sample_size", "script_file",
                                 "script_code", "remark",    "position"};
  const Parameter& parameter = *control.parameter;
  const bool is_list = parameter.kind == ValueKind::flag || parameter.kind == ValueKind::choice;
  const auto [label, detail] = label_of(parameter);
  Json json = {{"key", control.key},
               {"label", label},
               {"detail", detail},
               {"kind", kKinds[static_cast<int>(parameter.kind)]},
               {"role", kRoles[static_cast<int>(parameter.role)]},
               {"doc", parameter.doc},
               {"value", to_text(control.value)},
               {"original", to_text(control.original)},
               {"choices", parameter.choices},
               {"inactive", control.inactive},
               {"main", parameter.main || parameter.in_script},
               {"assumed", parameter.assumed},
               {"varies", is_list || control.slider},
               {"rule", parameter.off.has_value()}};
  if (control.slider) json["slider"] = {control.slider->low, control.slider->high, control.slider->step};
  if (const auto& span = control.worth_trying) json["span"] = {span->low, span->high, span->step};
  return json;
}

}  // namespace

Request read_request(const std::string& question, const std::string& json) {
  const Json given = Json::parse(json, nullptr, false);
  if (!given.is_object()) throw InputError("the request must be a JSON object");
  Request request{question};
  if (given.contains("rules")) request.rules = read_variant(given["rules"]);
  if (given.contains("baseline")) request.baseline = read_variant(given["baseline"]);
  read_part(given, "key", request.key);
  read_part(given, "measure", request.measure);
  read_part(given, "file", request.file);
  read_count(given, "campaign", request.campaign);
  read_count(given, "campaigns", request.campaigns);
  read_part(given, "vary", request.vary);
  read_part(given, "goals", request.goals);
  request.variants = read_list(given, "variants", read_variant);
  read_part(given, "decimal_commas", request.decimal_commas);
  read_count(given, "sample", request.sample);
  read_count(given, "from", request.from);
  read_count(given, "each", request.each);
  request.played = read_list(given, "played", read_point);
  read_part(given, "assumptions", request.assumptions);
  read_part(given, "unhurried", request.is_unhurried);
  read_part(given, "player", request.player);
  read_part(given, "quick", request.is_quick);
  read_part(given, "standings", request.standings);
  if (given.contains("rounds_played")) read_count(given, "rounds_played", request.rounds_played.emplace());
  return request;
}

std::string write_message(const Message& message) {
  Json json = Json::object();
  if (message.page) json["page"] = page_json(*message.page, true);
  if (message.share) json["share"] = *message.share;
  if (message.campaigns) json["campaigns"] = *message.campaigns;
  if (message.campaign) json["campaign"] = *message.campaign;
  for (const auto& [key, sentence, is_rate, value] : message.measures) {
    json["measures"].push_back({{"key", key}, {"sentence", sentence}, {"rate", is_rate}});
    if (value) json["measures"].back()["value"] = *value;
  }
  for (const Control& control : message.parameters) json["parameters"].push_back(control_json(control));
  for (const Mistake& mistake : message.mistakes)
    json["mistakes"].push_back({{"key", mistake.key}, {"message", mistake.text()}});
  for (const auto& [name, description] : message.offered)
    json["offered"].push_back({{"name", name}, {"description", description}});
  for (const auto& [place, words, key] : message.places)
    json["places"].push_back(
        {{"file", place.source}, {"line", place.line}, {"key", key}, {"message", words}});
  if (!message.served.empty()) json["served"] = message.served;
  if (!message.system.empty()) json["system"] = message.system;
  for (const auto& [text, doc] : message.words) json["words"].push_back({{"text", text}, {"doc", doc}});
  if (!message.edit.empty()) json["edit"] = message.edit;
  if (!message.edition.empty()) json["edition"] = message.edition;
  if (message.file) json["file"] = {{"name", message.file->name}, {"text", message.file->text}};
  for (const auto& [name, text] : message.files) json["files"].push_back({{"name", name}, {"text", text}});
  if (message.rules) json["rules"] = variant_json(*message.rules);
  if (const auto& usual = message.usual_sweep)
    json["usual_sweep"] = {{"vary", usual->vary}, {"sample", usual->sample}, {"campaigns", usual->campaigns}};
  if (message.plan)
    json["plan"] = {{"points", message.plan->points},
                    {"signature", message.plan->signature},
                    {"assumptions", message.plan->assumptions}};
  for (const Report& one : message.played)
    json["played"].push_back({{"point", one.point},
                              {"campaigns", one.campaigns},
                              {"numbers", one.numbers},
                              {"skipped", one.reason}});
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wargauge::workbench
