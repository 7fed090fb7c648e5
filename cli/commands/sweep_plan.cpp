#include <fmt/format.h>

#include "cli/commands/sweep.hpp"
#include "cli/terminal/draw.hpp"
#include "cli/terminal/terminal.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"

namespace wargauge::cli {
namespace {

std::string write_points(const Study& study) {
  std::vector<Cells> rows = {{"Varied", "over"}};
  for (const Axis& axis : study.axes) rows.push_back({axis.key(), axis.span_in_a_line()});
  return paragraph(study_in_words(study)) + draw(Table{rows}, "  ");
}

std::string write_skips(const std::vector<Factor>& factors, const Skips& skips) {
  if (skips.count == 0) return "";
  std::string text = paragraph(fmt::format("Skipped, for breaking a rule: {}.",
                                           count_of(static_cast<std::int64_t>(skips.count), "point")));
  for (const Point& point : skips.first)
    text += paragraph(fmt::format("{}: {}", describe_point(factors, point), point.skipped), "  ");
  if (skips.count > skips.first.size()) text += "  and more, which skipped.csv will list\n";
  return text;
}

// A row of sweep.csv for each measure, and its estimate in the journal and in points.csv.
double bytes_for(const SweepOutline& outline) {
  constexpr std::size_t kPerMeasure = 130;
  constexpr std::size_t kPerFactor = 6;
  return static_cast<double>(outline.points * outline.measures.size() *
                             (kPerMeasure + kPerFactor * outline.factors.size()));
}

std::vector<std::string> notes_on(const Study& study, const Sweep& sweep,
                                  const std::filesystem::path& folder) {
  constexpr double kMegabyte = 1e6;
  std::vector<std::string> found = sweep.validation().notes;
  if (study.design == Design::sobol && study.samples < kFewestSamples) {
    found.push_back(fmt::format("sensitivity indices need --points {} or more", kFewestSamples));
  }
  const double needed = bytes_for(sweep.pilot().outline);
  if (const auto free = static_cast<double>(space(folder).available); needed > free) {
    found.push_back(fmt::format("the files will take about {:.0f} MB, and the disk has {:.0f} MB free",
                                needed / kMegabyte, free / kMegabyte));
  }
  return found;
}

std::string write_time(const Study& study, const Sweep& sweep, const Arguments& arguments,
                       const Workforce& workforce) {
  const double seconds = sweep.seconds_left_on_one_thread() / workforce.cores;
  std::string text =
      fmt::format("Expected time: {}{} on {}{}.", study.effort.precision ? "up to about " : "about ",
                  duration(std::max(seconds, 1.0)),
                  workforce.processes > 1 ? fmt::format("{} processes of ", workforce.processes) : "",
                  count_of(workforce.threads, "thread"));
  if (arguments.time_limit && *arguments.time_limit < seconds) {
    text += fmt::format(" The time limit of {} allows about {}% of that.", duration(*arguments.time_limit),
                        to_digits(100 * *arguments.time_limit / seconds, 2));
  }
  return text;
}

}  // namespace

std::string write_plan(const Study& study, const Sweep& sweep, const Arguments& arguments,
                       const Workforce& workforce, const std::filesystem::path& folder) {
  const std::string journal = (folder / kJournalName).string();
  std::string text = title(study.rules.name, arguments.overrides) + write_points(study) +
                     write_skips(factors_of(study), sweep.validation().skips) +
                     notes(notes_on(study, sweep, folder));
  if (sweep.points_done() == study.layout.points())
    return text + paragraph(fmt::format("{} has every point already.", journal));
  if (sweep.points_done() > 0 || !sweep.journal().unfinished().empty()) {
    text += paragraph(fmt::format("Carrying on, with {} done.",
                                  count_of(static_cast<std::int64_t>(sweep.points_done()), "point")));
  }
  return text + paragraph(write_time(study, sweep, arguments, workforce)) +
         paragraph(fmt::format("Progress is saved to {}. Stop at any time with Ctrl-C.", journal));
}

}  // namespace wargauge::cli
