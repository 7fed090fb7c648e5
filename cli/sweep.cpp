#include "cli/sweep.hpp"

#include <fmt/format.h>

#include <thread>

#include "cli/cores.hpp"
#include "cli/duration.hpp"
#include "cli/interrupts.hpp"
#include "cli/layout.hpp"
#include "cli/output.hpp"
#include "cli/report/pages.hpp"
#include "cli/sweep_plan.hpp"
#include "cli/sweep_summary.hpp"
#include "cli/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "experiments/sweep/journal_rescue.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

enum class Ending { complete, out_of_time, interrupted };

Study study_of(const Registry& registry, const Arguments& arguments) {
  StudyOptions options{arguments.overrides, arguments.axes, arguments.design};
  if (arguments.given.contains("--points")) options.samples = arguments.points;
  if (arguments.gives_effort()) options.effort = arguments.effort;
  if (arguments.given.contains("--seed")) options.seed = arguments.seed;
  options.shown = arguments.shown;
  return load_study(registry, arguments.rules, options);
}

std::string options_of(const Study& study) {
  return fmt::format("{}{} --design {}{}", play_options(study.seed, study.effort),
                     axis_options("--vary", study.axes), kDesignNames[static_cast<int>(study.design)],
                     study.design == Design::grid ? "" : fmt::format(" --points {}", study.samples));
}

// Ranks on one machine share its cores.
Workforce workforce_of(const Cluster& cluster, const Arguments& arguments) {
  const double cores =
      std::min<double>(usable_cores(available_threads()), std::max(1U, std::thread::hardware_concurrency()) /
                                                              static_cast<double>(cluster.on_this_machine()));
  const int threads =
      arguments.given.contains("--threads") ? arguments.threads : std::max(1, static_cast<int>(cores));
  return {cluster.size(), threads, std::min<double>(cores, threads) * cluster.size()};
}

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

// Writes the files, and returns the findings and what was written.
std::string write_results(const Registry& registry, const Journal& journal,
                          const std::vector<std::string>& shown, const Destination& to,
                          const std::vector<std::string>& cautions = {}) {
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

std::string holding_warning(bool going_on) {
  return paragraph(fmt::format(
      "Another program is holding {}, so nothing can be saved. Close that program; {}", kJournalName,
      going_on ? "until then, results wait in memory."
               : "the sweep will then save and stop. Forcing it with Ctrl-C loses what is unsaved."));
}

Ending play(Sweep& sweep, Cluster& cluster, int threads, const std::function<bool()>& out_of_time) {
  const auto points = static_cast<double>(sweep.pilot().outline.points);
  ProgressBar bar("Playing");
  std::optional<double> done_before;
  std::string last_warning;
  stop_gently_on_interrupt();
  const bool complete = sweep.play(threads, cluster, [&](Sweep::Progress now) {
    if (!done_before) bar.start(done_before.emplace(now.done) / points);
    const bool going_on = !stop_wanted() && !out_of_time();
    const std::string warning = now.held_up ? holding_warning(going_on) : "";
    if (std::exchange(last_warning, warning) != warning && now.held_up) bar.interject(warning);
    bar.show(now.done / points);
    return going_on;
  });
  if (complete) return Ending::complete;
  return out_of_time() && !stop_wanted() ? Ending::out_of_time : Ending::interrupted;
}

int lead(const Registry& registry, const Arguments& arguments, std::optional<Cluster>& cluster) {
  const Clock::time_point began = Clock::now();
  const auto seconds_gone = [began] { return std::chrono::duration<double>(Clock::now() - began).count(); };
  const Workforce workforce = workforce_of(*cluster, arguments);
  const Study study = study_of(registry, arguments);
  Output output(arguments, {&study.rules, 1}, "sweep", options_of(study),
                {kSweepFiles.begin(), kSweepFiles.end()});
  output.also_reads(study.axes);
  Sweep sweep = waiting("Checking the points", [&] { return Sweep(registry, study, arguments.threads); });
  for (const char* name : kSweepFiles) output.folder().check_target(name, sweep.identity().files());
  const fs::path& folder = output.folder().path();
  const std::optional<fs::path> aside =
      waiting("Checking the journal", [&] { return sweep.open(folder, output.record(), arguments.replace); });
  output.check_record(sweep.journal().header().record, study.rules);
  if (const std::optional<Sweep::Repair>& repair = sweep.repair()) {
    say_in_passing(paragraph(fmt::format(
        "{}. Its {} kept, and any others are played again. The damaged file is now in {}.", repair->damage,
        sweep.points_done() == 1 ? "1 sound point is"
                                 : with_commas(sweep.points_done()) + " sound points are",
        repair->aside.string())));
  }
  say_in_passing(write_plan(study, sweep, arguments, workforce, folder));
  if (aside)
    say_in_passing(paragraph(fmt::format("The journal that was there is now in {}.", aside->string())));

  try {
    const Ending ending = play(sweep, *cluster, workforce.threads, [&] {
      return arguments.time_limit && seconds_gone() >= *arguments.time_limit;
    });
    cluster.reset();  // the other ranks need not wait for the files
    say_in_passing(fmt::format("\n{} after {}.\n",
                               ending == Ending::complete      ? "Finished"
                               : ending == Ending::out_of_time ? "Stopped at the time limit"
                                                               : "Interrupted",
                               duration(seconds_gone())));
    say(write_results(registry, sweep.journal(), sweep.pilot().outline.shown,
                      {output.folder(), sweep.journal().header().record, arguments, output.leftovers()}));
    if (ending != Ending::complete) say("Nothing is lost: the same command carries on.\n");
    return ending == Ending::interrupted ? kInterrupted : 0;
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("{}.\nThe points in {} are safe. Once that is put right, the same command carries on",
                    error.what(), (folder / kJournalName).string()));
  }
}

}  // namespace

int sweep(const Registry& registry, const Arguments& arguments) {
  std::optional<Cluster> cluster(std::in_place);
  if (cluster->rank() == 0) return lead(registry, arguments, cluster);
  stop_gently_on_interrupt();
  assist(
      registry, [&] { return study_of(registry, arguments); }, workforce_of(*cluster, arguments).threads,
      *cluster, stop_wanted);
  return 0;  // any other status makes the launcher end rank 0, which may be writing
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
  const std::optional<Rules> rules = swept_rules(registry, header);
  const Leftovers leftovers{rules ? named_files(*rules) : std::vector<fs::path>(),
                            {kSweepFiles.begin(), kSweepFiles.end()}};
  std::vector<std::string> cautions;
  if (!found->damage.empty()) {
    cautions.push_back(
        found->damage +
        ". Only its sound points are exported. The sweep's own command plays any others again");
  }
  say(title(outline.name, {}) + write_results(registry, found->journal, shown,
                                              {folder, header.record, arguments, leftovers}, cautions));
  if (!cautions.empty()) throw std::runtime_error(cautions.front());
}

}  // namespace wargauge::cli
