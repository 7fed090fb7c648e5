#include "report/html.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "experiments/record.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

std::string escaped(std::string text) {
  boost::algorithm::replace_all(text, "&", "&amp;");
  boost::algorithm::replace_all(text, "<", "&lt;");
  return text;
}

void add_ending(Page& page, const std::vector<OutputFile>& record) {
  constexpr std::size_t kMostBytes = 2'000'000;  // of rules, in all
  Section rules{"The rules", {{"", page.rules}}};
  Section command{
      "To repeat this",
      {{"",
        {"This needs the command line. Away from the results' folder, first save the files under \"The "
         "rules\" into a new "
         "one. They hold any map, roster, table or script, unless a note at their end says otherwise. "
         "A log of games, and any files that the command names, must come from whoever made this."}}}};
  std::size_t bytes = 0;
  for (const OutputFile& file : record) {
    if (file.name == kRepeatName) command.verbatim = trim(file.text);
    if (!file.name.ends_with(".toml") && !file.name.ends_with(".lua")) continue;
    if (bytes + file.text.size() > kMostBytes) {
      rules.answers.push_back({"", {file.name + " is too long to include here."}});
    } else {
      bytes += rules.files.emplace_back(file).text.size();
    }
  }
  page.sections.insert(page.sections.end(), {rules, {"The assumptions", {{"", page.assumptions}}}, command});
}

// For a mail program that runs no scripts.
std::string plain_verdict(const nlohmann::json& page, const Table& figures) {
  std::string html = fmt::format("<h1>{}</h1><p>{}</p>", escaped(page["title"]), escaped(page["subtitle"]));
  for (const nlohmann::json& answer : page["verdict"]) {
    html += fmt::format("<h3>{}</h3>", escaped(answer["conclusion"]));
    for (const nlohmann::json& evidence : answer["evidence"])
      html += fmt::format("<p>{}</p>", escaped(evidence));
  }
  if (figures.rows.size() > 1) {
    html += "<table>";
    for (const Cells& row : figures.rows) {
      html += "<tr>";
      for (const std::string& cell : row) html += fmt::format("<td>{}</td>", escaped(cell));
    }
    html += "</table>";
  }
  return html + "<p>Open this file in a browser to see the charts.</p>";
}

}  // namespace

std::string write_report(Page page, const std::vector<OutputFile>& record) {
  add_ending(page, record);
  const nlohmann::json json = page_json(page);
  const std::string text = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  const std::string content = fmt::format(
      "<title>{} - wargauge</title>\n<body><main>{}</main>\n<script id=\"page\" "
      "type=\"application/json\">{}</script>",
      escaped(json["title"]), plain_verdict(json, page.brief),
      boost::algorithm::replace_all_copy(text, "<", "\\u003c"));
  return boost::algorithm::replace_first_copy(std::string(report_html()), "@CONTENT@", content);
}

}  // namespace wargauge
