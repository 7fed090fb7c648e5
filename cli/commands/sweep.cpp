#include <fmt/format.h>

#include <thread>

#include "cli/commands/commands.hpp"
#include "cli/commands/output.hpp"
#include "cli/commands/sweep.hpp"
#include "cli/terminal/draw.hpp"
#include "cli/terminal/process.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/record.hpp"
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

// A journal from version 1.0.0 lacks the measures that came later.
std::vector<std::string> measures_to_show(const Sweep& sweep) {
  const SweepOutline& stored = sweep.journal().header().outline;
  std::vector<std::string> shown = sweep.pilot().outline.shown;
  std::erase_if(shown, [&stored](const std::string& key) {
    return std::ranges::count(stored.measures, key, &Measure::key) == 0;
  });
  return shown.empty() ? stored.shown : shown;
}

// See keep_built_in_as_it_was. Whatever is wrong with the journal is told once the sweep opens it.
std::vector<std::string> follow_journal(Rules& rules, const fs::path& folder) {
  try {
    const std::optional<Journal> journal = Journal::open(folder / kJournalName);
    if (journal && journal->header().outline.name == rules.name)
      return keep_built_in_as_it_was(rules, journal->header().identity);
  } catch (const InputError&) {
    return {};
  }
  return {};
}

int lead(const Registry& registry, const Arguments& arguments, std::optional<Cluster>& cluster) {
  const Clock::time_point began = Clock::now();
  const auto seconds_gone = [began] { return std::chrono::duration<double>(Clock::now() - began).count(); };
  const Workforce workforce = workforce_of(*cluster, arguments);
  Study study = study_of(registry, arguments);
  Output output(arguments, {&study.rules, 1}, "sweep", options_of(study),
                {kSweepFiles.begin(), kSweepFiles.end()});
  output.also_reads(study.axes);
  const std::vector<std::string> kept =
      arguments.replace ? std::vector<std::string>() : follow_journal(study.rules, output.folder().path());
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
  if (!kept.empty())
    say_in_passing(paragraph(fmt::format(
        "The built-in rules have changed since this sweep began. It keeps them as they were, without {}.",
        listed(kept))));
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
    say(write_results(registry, sweep.journal(), measures_to_show(sweep),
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

}  // namespace wargauge::cli
