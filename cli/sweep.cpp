#include "cli/sweep.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <thread>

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
      std::min<double>(available_threads(), std::max(1U, std::thread::hardware_concurrency()) /
                                                static_cast<double>(cluster.on_this_machine()));
  const int threads =
      arguments.given.contains("--threads") ? arguments.threads : std::max(1, static_cast<int>(cores));
  return {cluster.size(), threads, std::min<double>(cores, threads) * cluster.size()};
}

void say(const std::string& text) {
  fmt::print("{}", text);
  std::fflush(stdout);
}

// From the record that has just been written, since an export has nothing else.
std::vector<std::string> swept_rules_in_words(const Registry& registry, const OutputFolder& folder,
                                              const SweepOutline& outline) {
  std::vector<std::string> keys;
  keys.reserve(outline.factors.size());
  for (const Factor& factor : outline.factors) keys.push_back(factor.key);
  Mistakes unheeded;  // such as a map that has since been moved
  Rules rules = load_rules(registry, read_rule_files(registry, (folder.path() / "resolved.toml").string()),
                           {}, keys, unheeded);
  for (const std::string& key : keys) rules.settings.erase(key);
  return {rules_in_words(rules), fmt::format("The sweep varies {}.", listed(keys))};
}

// Writes the files, and returns the findings and what was written.
std::string write_results(const Registry& registry, const Journal& journal,
                          const std::vector<std::string>& shown, const OutputFolder& folder,
                          const Arguments& arguments) {
  const ProgressBar bar("Writing the files");
  const JournalHeader& header = journal.header();
  PendingFiles files(folder);
  const Points points = journal.points();
  const SweepDigest digest = write_sweep_files(header.outline, points, arguments.csv_style, files);
  const std::string written = publish(files, {}, {folder, header.record, arguments}, [&] {
    Page page = sweep_page(header.outline, digest, shown, points);
    page.rules = swept_rules_in_words(registry, folder, header.outline);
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

Sweep check(const Registry& registry, const Study& study, int threads) {
  const ProgressBar bar("Checking the points");
  return {registry, study, threads};
}

int lead(const Registry& registry, const Arguments& arguments, std::optional<Cluster>& cluster) {
  const Clock::time_point began = Clock::now();
  const auto seconds_gone = [began] { return std::chrono::duration<double>(Clock::now() - began).count(); };
  const Workforce workforce = workforce_of(*cluster, arguments);
  const Study study = study_of(registry, arguments);
  const Output output(arguments, {&study.rules, 1}, "sweep", options_of(study),
                      {kSweepFiles.begin(), kSweepFiles.end()});
  Sweep sweep = check(registry, study, arguments.threads);
  for (const char* name : kSweepFiles) output.folder().check_target(name, sweep.identity().files());
  const fs::path& folder = output.folder().path();
  const std::optional<fs::path> aside = sweep.open(folder, output.record(), arguments.replace);
  output.check_record(sweep.journal().header().record, study.rules);
  say(write_plan(study, sweep, arguments, workforce, folder));
  if (aside) say(paragraph(fmt::format("The journal that was there is now in {}.", aside->string())));

  try {
    const Ending ending = play(sweep, *cluster, workforce.threads, [&] {
      return arguments.time_limit && seconds_gone() >= *arguments.time_limit;
    });
    cluster.reset();  // the other ranks need not wait for the files
    say(fmt::format("\n{} after {}.\n",
                    ending == Ending::complete      ? "Finished"
                    : ending == Ending::out_of_time ? "Stopped at the time limit"
                                                    : "Interrupted",
                    duration(seconds_gone())));
    say(write_results(registry, sweep.journal(), sweep.pilot().outline.shown, output.folder(), arguments));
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
  const std::optional<Journal> journal = Journal::open(path);
  if (!journal)
    throw InputError(fmt::format("there is no sweep's journal at {}. Name the folder that the sweep wrote to",
                                 path.string()));
  const SweepOutline& outline = journal->header().outline;
  std::vector<std::string> shown = arguments.shown.empty() ? outline.shown : arguments.shown;
  for (std::string& name : shown) name = outline.measures[find_measure(outline.measures, name)].key;

  const OutputFolder folder(arguments.out.value_or(path.has_parent_path() ? path.parent_path() : "."));
  for (const char* name : kSweepFiles) folder.check_target(name, {path});
  folder.check_target(kReportName, {path});
  fmt::print("{}{}", title(outline.name, {}), write_results(registry, *journal, shown, folder, arguments));
}

}  // namespace wargauge::cli
