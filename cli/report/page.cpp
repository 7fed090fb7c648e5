#include "cli/report/page.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/text.hpp"

namespace wargauge::cli {
namespace {

using Json = nlohmann::json;

// More than can be drawn, and few enough to keep a page small.
double rounded(double number) { return parse_number(fmt::format("{:.7g}", number)).value_or(0); }

Json position(const Value& value) {
  const std::optional<double> number = to_number(value);
  return number ? Json(rounded(*number)) : Json(to_text(value));
}

template <class Thing>
Json list_of(const std::vector<Thing>& things, Json (*convert)(const Thing&)) {
  Json list = Json::array();
  for (const Thing& thing : things) {
    if (Json one = convert(thing); !one.is_null()) list.push_back(std::move(one));
  }
  return list;
}

Json answer_json(const Answer& answer) {
  return {{"conclusion", answer.conclusion}, {"evidence", answer.evidence}};
}
Json table_json(const Table& table) {
  return table.rows.size() < 2 ? Json() : Json{{"title", table.title}, {"rows", table.rows}};
}
Json file_json(const OutputFile& file) { return {{"name", file.name}, {"text", file.text}}; }

Json mark_json(const Mark& mark) {
  Json json = {
      {"series", mark.series}, {"x", position(mark.x)}, {"value", rounded(mark.value)}, {"text", mark.text}};
  if (mark.range) json["range"] = {rounded(mark.range->front()), rounded(mark.range->back())};
  if (mark.core) json["core"] = {rounded(mark.core->front()), rounded(mark.core->back())};
  if (mark.row) json["row"] = position(*mark.row);
  if (!mark.label.empty()) json["label"] = mark.label;
  if (mark.faint) json["faint"] = true;
  return json;
}

Json chart_json(const Chart& chart) {
  constexpr std::array kKinds = {"fan", "curves", "bars", "intervals", "heat"};
  if (chart.marks.empty()) return {};
  Json json = {{"kind", kKinds[static_cast<int>(chart.kind)]},
               {"title", chart.title},
               {"caption", chart.caption},
               {"x", chart.x},
               {"unit", chart.unit},
               {"percent", chart.percent},
               {"rows", chart.rows},
               {"marks", list_of(chart.marks, mark_json)}};
  if (chart.marker) json["marker"] = position(*chart.marker);
  return json;
}

Json section_json(const Section& section) {
  Json json = {{"answers", list_of(section.answers, answer_json)},
               {"charts", list_of(section.charts, chart_json)},
               {"tables", list_of(section.tables, table_json)},
               {"files", list_of(section.files, file_json)}};
  if (section.story.empty() && section.verbatim.empty() &&
      std::all_of(json.begin(), json.end(), [](const Json& part) { return part.empty(); }))
    return {};
  json.update({{"heading", section.heading}, {"story", section.story}, {"verbatim", section.verbatim}});
  return json;
}

}  // namespace

std::string page_json(const Page& page) {
  const Json json = {{"title", page.title},
                     {"subtitle", page.subtitle},
                     {"verdict", list_of(page.verdict, answer_json)},
                     {"notes", page.notes},
                     {"sections", list_of(page.sections, section_json)}};
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace wargauge::cli
