#include "cli/export.hpp"

#include <fmt/format.h>

#include "cli/layout.hpp"
#include "cli/report/pages.hpp"
#include "cli/sweep_summary.hpp"
#include "cli/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/sweep/journal_rescue.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

namespace fs = std::filesystem;

// From the record, since an export has nothing else. None if this program cannot read them.
std::optional<Rules> swept_rules(const Registry& registry, const JournalHeader& header) {
  const auto text_of = [&header](std::string_view name) {
    const auto file = std::ranges::find(header.record, name, &OutputFile::name);
    return file == header.record.end() ? "" : file->text;
  };
  try {
    RuleFile file = parse_rule_file("resolved.toml", text_of("resolved.toml"));
    file.built_in = true;  // it is not on the disk
    if (const std::string script = text_of("resolved.lua"); !script.empty()) {
      std::erase_if(file.entries,
                    [](const TomlEntry& entry) { return entry.key == "script" || entry.key == "code"; });
      file.entries.push_back({"code", script, 0, 1});
    }
    Mistakes unheeded;  // such as a map that has since been moved
    return load_rules(registry, {file}, {}, {}, unheeded);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<std::string> sweep_in_words(std::optional<Rules> rules, const SweepOutline& outline) {
  std::vector<std::string> keys;
  for (const Factor& factor : outline.factors) {
    keys.push_back(factor.key);
    if (rules) rules->settings.erase(factor.key);
  }
  return {rules ? rules_in_words(*rules) : outline.name, fmt::format("The sweep varies {}.", listed(keys))};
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
  const Points points = journal.points();
  const SweepDigest digest = write_sweep_files(header.outline, points, to.arguments.csv_style, files);
  const std::string written = publish(files, {}, to, [&] {
    Page page = sweep_page(header.outline, digest, shown, points);
    page.rules = sweep_in_words(swept_rules(registry, header), header.outline);
    page.notes.insert(page.notes.begin(), cautions.begin(), cautions.end());
    return page;
  });
  return write_findings(header.outline, digest, shown) + written;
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
