#include <algorithm>

#include "report/page.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/text.hpp"
#include "report/story_json.hpp"

namespace wargauge {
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
  if (table.shown == Table::Shown::without_charts || (table.rows.size() < 2 && table.note.empty())) return {};
  std::vector<Cells> rows;
  for (const Cells& given : table.rows) {
    Cells& row = rows.emplace_back();
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (table.layout != Table::Layout::measures || !table.rows.front()[i].empty()) {
        row.push_back(given[i]);
      } else if (!given[i].empty()) {
        row.back() += ' ' + given[i];
      }
    }
  }
  return {{"title", ""}, {"rows", rows}, {"note", table.note}};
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
  if (!chart.scale.empty()) json["scale"] = chart.scale;
  if (chart.level) json["level"] = mark_json(*chart.level);
  return json;
}

// Null if there is nothing to show.
Json section_json(const Section& section, bool story_texts) {
  std::vector<Answer> answers = section.answers;
  if (!section.caption.empty()) answers.insert(answers.begin(), {"", {section.caption}});
  Json json = {{"answers", list_of(answers, answer_json)},
               {"charts", list_of(section.charts, chart_json)},
               {"tables", list_of(section.tables, table_json)},
               {"files", list_of(section.files, file_json)}};
  json.update(story_json(section));
  if (section.verbatim.empty() &&
      std::all_of(json.begin(), json.end(), [](const Json& part) { return part.empty(); }))
    return {};
  json.update({{"heading", section.heading}, {"verbatim", section.verbatim}});
  if (story_texts)
    json["story"] =
        section.story.text() + (section.story.failure.empty() ? "" : '\n' + section.story.failure + '\n');
  return json;
}

}  // namespace

Json page_json(const Page& page, bool story_texts) {
  // A bare figure, such as a script's own, makes no headline.
  std::vector<Answer> verdict = page.verdict;
  std::ranges::stable_sort(verdict, {}, [](const Answer& answer) { return answer.conclusion.empty(); });
  std::vector<std::string> notes = page.cautions;
  notes.insert(notes.end(), page.notes.begin(), page.notes.end());
  Json sections = Json::array();
  const auto add = [&](const Section& section) {
    if (Json json = section_json(section, story_texts); !json.is_null()) sections.push_back(std::move(json));
  };
  add({.caption = page.preface});
  std::ranges::for_each(page.sections, add);
  return {{"title", page.title.empty() ? page.subject : page.title},
          {"subtitle", page.subtitle},
          {"verdict", list_of(verdict, answer_json)},
          {"notes", notes},
          {"sections", std::move(sections)}};
}

}  // namespace wargauge
