#include <fmt/format.h>

#include <map>

#include "cli/commands/commands.hpp"
#include "cli/commands/sweep.hpp"
#include "cli/terminal/draw.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/sweep/identity.hpp"
#include "experiments/sweep/journal_rescue.hpp"
#include "experiments/values.hpp"
#include "experiments/write_rules.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"

namespace wargauge::cli {
namespace {

namespace fs = std::filesystem;

// Whether the sweep was played with a file of these contents.
bool was_swept(const JournalHeader& header, const InputFile& file) {
  return file.contents && std::ranges::any_of(header.identity, [&file](const auto& fact) {
           return fact.second.find(Identity::fact_about(file)) != std::string::npos;
         });
}

// From the record, and those of its files that have not changed since. None if this program cannot read
// them.
std::optional<Rules> swept_rules(Registry registry, const JournalHeader& header) {
  std::map<fs::path, std::string> record;
  for (const auto& [name, text] : header.record) record[name] = text;
  registry.files = [&header, recorded = files_in_memory(record), disk = registry.files](
                       const fs::path& path, std::uintmax_t limit_mb) {
    std::shared_ptr<const InputFile> file = recorded(path, limit_mb);
    if (file->contents) return file;
    std::shared_ptr<const InputFile> present = disk(path, limit_mb);
    return was_swept(header, *present) ? present : file;
  };
  try {
    Mistakes unheeded;  // such as a conflict that the sweep's points settle
    return load_rules(registry, read_rule_files(registry, "resolved.toml"), {}, {}, unheeded);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Those that the sweep needs, if it is to carry on.
std::vector<fs::path> files_swept(const Registry& registry, const Journal& journal) {
  const std::optional<Rules> rules = swept_rules(registry, journal.header());
  std::vector<fs::path> files = rules ? named_files(*rules) : std::vector<fs::path>();
  for (const Factor& factor : journal.header().outline.factors) {
    if (factor.kind != ValueKind::path) continue;
    journal.points()([&, place = &factor - journal.header().outline.factors.data()](const Point& point) {
      const fs::path file = to_text(point.values[place]);
      if (std::ranges::count(files, file) == 0) files.push_back(file);
    });
  }
  return files;
}

// They may hold points that the journal has since lost.
void keep_earlier_export(const fs::path& folder) {
  if (!exists(folder / kSweepFiles.front())) return;
  std::vector<std::string> names(kSweepFiles.begin(), kSweepFiles.end());
  names.emplace_back(kReportName);
  say_in_passing(
      fmt::format("The earlier results are now in {}.\n", move_aside(folder, names, "replaced").string()));
}

}  // namespace

std::string write_results(const Registry& registry, const Journal& journal,
                          const std::vector<std::string>& shown, const Destination& to,
                          const std::vector<std::string>& cautions) {
  const ProgressBar bar("Writing the files");
  const JournalHeader& header = journal.header();
  PendingFiles files(to.folder);
  SweepOutline outline = header.outline;
  Points points = journal.points();
  keep_reported(outline, points, shown);
  const SweepDigest digest = write_sweep_files(outline, points, to.arguments.csv_style, files);
  const std::optional<Rules> rules = swept_rules(registry, header);
  Page page = sweep_page(outline, digest, shown, rules);
  Destination with_rules = to;
  if (rules) with_rules.whole_rules = {{"resolved.toml", write_rules(*rules, Carry::all)}};
  const std::string written = publish(files, {}, with_rules, page, [&](Page& report) {
    report.cautions = cautions;
    add_slices(report, outline, digest, shown, points);
  });
  page.subject.clear();  // it has been said
  return as_shown(page, to.arguments, written);
}

void export_sweep(const Registry& registry, const Arguments& arguments) {
  fs::path path = arguments.journal;
  if (is_directory(path)) path /= kJournalName;
  const auto refuse = [&path] {
    return InputError(fmt::format(
        "there is no sweep's journal at {}. Name the folder that the sweep wrote to", path.string()));
  };
  if (!exists(path)) throw refuse();
  const OutputFolder folder(arguments.out.value_or(path.has_parent_path() ? path.parent_path() : "."));
  const std::optional<SoundJournal> found =
      waiting("Checking the journal", [&] { return open_sound_journal(path, folder.path()); });
  if (!found) throw refuse();
  const JournalHeader& header = found->journal.header();
  const SweepOutline& outline = header.outline;
  std::vector<std::string> shown = arguments.shown.empty() ? outline.shown : arguments.shown;
  for (std::string& name : shown) name = outline.measures[find_measure(outline.measures, name)].key;

  for (const char* name : kSweepFiles) folder.check_target(name, {path});
  folder.check_target(kReportName, {path});
  const Leftovers leftovers{files_swept(registry, found->journal), {kSweepFiles.begin(), kSweepFiles.end()}};
  std::vector<std::string> cautions;
  if (!found->damage.empty()) {
    cautions.push_back(
        found->damage +
        ". Only its sound points are exported. The sweep's own command plays any others again");
    keep_earlier_export(folder.path());
  }
  say(title(outline.name, {}) + write_results(registry, found->journal, shown,
                                              {folder, header.record, arguments, leftovers}, cautions));
  if (!cautions.empty()) throw std::runtime_error(cautions.front());
}

}  // namespace wargauge::cli
