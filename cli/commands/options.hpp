// Options that several commands share. They are inline because CLI11 is slow to compile a second time.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <map>

#include "cli/commands/arguments.hpp"
#include "experiments/values.hpp"
#include "io/encoding.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge::cli {

constexpr int kMostThreads = 1024;

// Every command, with its options, which are read into `arguments`.
void add_commands(CLI::App& app, const Registry& registry, Arguments& arguments);

// Numbers are read as parameters are, so that 1e6 is accepted and 0,5 explained.
template <class Target>
CLI::Option* add_number(CLI::App& app, const std::string& name, Target& target, ValueKind kind, Range valid,
                        const std::string& help) {
  const auto read = [name, &target, kind, valid](const std::string& text) {
    const Value value = accept_value({name, kind, {}, "", valid}, name, text);
    if constexpr (std::is_integral_v<Target>) {
      target = static_cast<Target>(std::get<std::int64_t>(value));
    } else {
      target = std::get<double>(value);
    }
  };
  return app.add_option_function<std::string>(name, read, help)
      ->type_name(kind == ValueKind::whole ? "N" : "E");
}

// Takes the leading run of `letters` off `text`.
inline std::string take(std::string& text, const char* letters) {
  std::string run = text.substr(0, text.find_first_not_of(letters));
  text.erase(0, run.size());
  return run;
}

// The seconds in "8h", "1h30m" or "90 min". Throws InputError, naming `option`.
inline double accept_duration(std::string_view option, const std::string& text) {
  constexpr double kDay = 86'400;
  const std::map<std::string, double> units = {{"s", 1},       {"sec", 1},     {"second", 1}, {"m", 60},
                                               {"min", 60},    {"minute", 60}, {"h", 3600},   {"hr", 3600},
                                               {"hour", 3600}, {"d", kDay},    {"day", kDay}};
  std::string left = folded(text);
  double seconds = 0;
  do {
    const std::optional<double> number = parse_number(trim(take(left, "0123456789. ")));
    std::string unit = take(left, "abcdefghijklmnopqrstuvwxyz");
    if (unit.size() > 2 && unit.ends_with('s')) unit.pop_back();
    if (!number || !units.contains(unit)) {
      throw InputError(fmt::format(
          "{} must be a time with its unit, such as 8h, 90m, 1h30m or 2d, not \"{}\"", option, text));
    }
    seconds += *number * units.at(unit);
  } while (!left.empty());
  if (seconds == 0)
    throw InputError(fmt::format("{} must be more than 0; leave it out for no limit", option));
  return seconds;
}

inline void add_encoding(CLI::App& sub, const std::string& of_what,
                         const std::function<void(const std::string&)>& take) {
  const auto read = [take](const std::string& name) {
    check_encoding(name);
    take(name);
  };
  sub.add_option_function<std::string>(
         "--encoding", read,
         fmt::format("The encoding of {}, such as windows-1252 or utf-16 (default UTF-8)", of_what))
      ->type_name("NAME");
}

inline CLI::App& add_bare_command(CLI::App& app, Arguments& arguments, Command command,
                                  const std::string& name, const std::string& summary,
                                  const std::string& examples) {
  CLI::App& sub = *app.add_subcommand(name, summary)->group("Commands")->footer("Examples:\n" + examples);
  sub.callback([&arguments, command] { arguments.command = command; });
  return sub;
}

// One that takes RULES.
inline CLI::App& add_command(CLI::App& app, Arguments& arguments, Command command, const std::string& name,
                             const std::string& summary, const std::string& examples) {
  CLI::App& sub = add_bare_command(app, arguments, command, name, summary, examples);
  sub.add_option("RULES", arguments.rules, "A built-in name, or the path of a rule file")
      ->type_name("")
      ->required(command != Command::rules);
  sub.add_option("--set", arguments.overrides, "Change one rule; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  // As a rule, it goes wherever the rules go: into resolved.toml, a journal, and every process of a sweep.
  add_encoding(sub, "a battle table or roster",
               [&arguments](const std::string& text) { arguments.overrides.push_back("encoding=" + text); });
  return sub;
}

inline void add_no_report(CLI::App& sub, Arguments& arguments) {
  sub.add_flag_callback(
      "--no-report", [&arguments] { arguments.report = false; }, "Write no report.html");
}

inline void add_all(CLI::App& sub, Arguments& arguments) {
  sub.add_flag("--all", arguments.all,
               "On a terminal, print everything, with every table, as a file or a pipe gets it");
}

inline void add_play_options(CLI::App& sub, Arguments& arguments) {
  const auto read_seed = [&arguments](const std::string& text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), arguments.seed);
    if (error == std::errc() && end == text.data() + text.size()) return;
    throw InputError(fmt::format("--seed must be a whole number from 0 to {}, not \"{}\"", UINT64_MAX, text));
  };
  sub.add_option_function<std::string>("--seed", read_seed, "Which luck to play with (default 1)")
      ->type_name("S");
  add_number(sub, "--threads", arguments.threads, ValueKind::whole, {1, kMostThreads},
             "Threads to use (default: every core allowed). Results are the same");
  add_no_report(sub, arguments);
}

inline void add_output_options(CLI::App& sub, Arguments& arguments,
                               const std::string& usual_folder = "results/COMMAND-RULES") {
  const auto read_style = [&arguments](const std::string& text) {
    const Value style =
        accept_value({"", ValueKind::choice, {}, "", {}, {"comma", "semicolon"}}, "--csv-style", text);
    arguments.csv_style = std::get<std::string>(style) == "comma" ? CsvStyle::comma : CsvStyle::semicolon;
  };
  sub.add_option_function<std::string>(
         "--out", [&arguments](const std::string& text) { arguments.out = text; },
         fmt::format("Folder for the files (default: {})", usual_folder))
      ->type_name("DIR");
  sub.add_option_function<std::string>("--csv-style", read_style,
                                       "comma (default), or semicolon with decimal commas")
      ->type_name("STYLE");
}

inline void add_effort_options(CLI::App& sub, Arguments& arguments, const std::string& help,
                               const char* usual = "1e6 for hott, else 1e5") {
  CLI::Option* campaigns = add_number(sub, "--campaigns", arguments.effort.campaigns, ValueKind::whole,
                                      {1, kMaxCampaigns}, fmt::format("{} (default {})", help, usual));
  add_number(sub, "--precision", arguments.effort.precision, ValueKind::real, {kFinestPrecision, 0.5},
             "Instead, play until every rate is known to within this; 0.001 is 0.1%")
      ->excludes(campaigns);
}

inline CLI::Option* add_repeatable(CLI::App& sub, const std::string& name, const std::string& type,
                                   const std::string& help,
                                   const std::function<void(const std::string&)>& read) {
  const auto read_all = [read](const std::vector<std::string>& texts) { std::ranges::for_each(texts, read); };
  return sub.add_option_function<std::vector<std::string>>(name, read_all, help + "; may be repeated")
      ->type_name(type)
      ->allow_extra_args(false);
}

inline void add_axes(CLI::App& sub, Arguments& arguments, const std::string& name, const std::string& help) {
  add_repeatable(
      sub, name, "KEY=SPAN", help + ": 1,2,4 or 1..4 or 0.5..2:0.25",
      [name, &arguments](const std::string& text) { arguments.axes.push_back(request_axis(name, text)); });
}

}  // namespace wargauge::cli
