#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "experiments/record.hpp"
#include "experiments/values.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"
#include "sim/simd.hpp"

namespace wargauge::cli {
namespace {

constexpr int kMostThreads = 1024;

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

CLI::App& add_command(CLI::App& app, Arguments& arguments, Command command, const std::string& name,
                      const std::string& summary, const std::string& examples) {
  CLI::App& sub = *app.add_subcommand(name, summary)->group("Commands")->footer("Examples:\n" + examples);
  sub.callback([&arguments, command] { arguments.command = command; });
  sub.add_option("RULES", arguments.rules, "A built-in name, or the path of a rule file")
      ->type_name("")
      ->required(command != Command::rules);
  sub.add_option("--set", arguments.overrides, "Change one rule; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  return sub;
}

void add_play_options(CLI::App& sub, Arguments& arguments) {
  const auto read_seed = [&arguments](const std::string& text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), arguments.seed);
    if (error == std::errc() && end == text.data() + text.size()) return;
    throw InputError(fmt::format("--seed must be a whole number from 0 to {}, not \"{}\"", UINT64_MAX, text));
  };
  sub.add_option_function<std::string>("--seed", read_seed, "Which luck to play with (default 1)")
      ->type_name("S");
  add_number(sub, "--threads", arguments.threads, ValueKind::whole, {1, kMostThreads},
             "Threads to use (default: every core). Results are the same");
  sub.add_flag("--no-report")->description("Skip the report page; this version writes none");
}

void add_output_options(CLI::App& sub, Arguments& arguments) {
  const auto read_style = [&arguments](const std::string& text) {
    const Value style =
        accept_value({"", ValueKind::choice, {}, "", {}, {"comma", "semicolon"}}, "--csv-style", text);
    arguments.csv_style = std::get<std::string>(style) == "comma" ? CsvStyle::comma : CsvStyle::semicolon;
  };
  sub.add_option_function<std::string>(
         "--out", [&arguments](const std::string& text) { arguments.out = text; },
         "Folder for the files (default: results/COMMAND-RULES)")
      ->type_name("DIR");
  sub.add_option_function<std::string>("--csv-style", read_style,
                                       "comma (default), or semicolon with decimal commas")
      ->type_name("STYLE");
}

void add_run(CLI::App& app, Arguments& arguments) {
  CLI::App& sub =
      add_command(app, arguments, Command::run, "run", "Play many campaigns, and say how the rules behave",
                  "  wargauge run hott\n"
                  "  wargauge run hott --set morale.failed_attack=-1 --set players=8\n"
                  "  wargauge run hott/gentle --precision 0.001 --out gentle");
  CLI::Option* campaigns = add_number(sub, "--campaigns", arguments.effort.campaigns, ValueKind::whole,
                                      {1, kMaxCampaigns}, "Play exactly this many (default 1e6)");
  add_number(sub, "--precision", arguments.effort.precision, ValueKind::real, {kFinestPrecision, 0.5},
             "Instead, play until every rate is known to within this; 0.001 is 0.1%")
      ->excludes(campaigns);
  sub.add_flag("--no-control", arguments.no_control, "Skip the control, in which nothing carries over");
  add_play_options(sub, arguments);
  add_output_options(sub, arguments);
}

void add_replay(CLI::App& app, Arguments& arguments) {
  CLI::App& sub = add_command(app, arguments, Command::replay, "replay", "Tell the story of one campaign",
                              "  wargauge replay hott --campaign 7\n"
                              "  wargauge replay hott --find spiral_rate");
  CLI::Option* campaign =
      add_number(sub, "--campaign", arguments.campaign, ValueKind::whole, {0, kMaxCampaigns - 1},
                 "Which campaign of a run, counting from 0 (default 0)");
  sub.add_option_function<std::string>(
         "--find", [&arguments](const std::string& text) { arguments.find = text; },
         "Instead, pick a campaign that shows this measure")
      ->type_name("MEASURE")
      ->excludes(campaign);
  add_play_options(sub, arguments);
}

void add_battle(CLI::App& app, Arguments& arguments) {
  CLI::App& sub = add_command(app, arguments, Command::battle, "battle", "Show what the battle model assumes",
                              "  wargauge battle hott\n"
                              "  wargauge battle hott --set battle.momentum=0 --table");
  sub.add_flag("--table", arguments.table, "Also write every outcome to table.csv");
  add_play_options(sub, arguments);
  add_output_options(sub, arguments);
}

void add_rules(CLI::App& app, Arguments& arguments) {
  CLI::App& sub = add_command(app, arguments, Command::rules, "rules",
                              "List the built-in rules, or print a rule file to edit",
                              "  wargauge rules\n"
                              "  wargauge rules hott > club.toml");
  sub.add_flag("--reference", arguments.reference, "Print a table of parameters and measures instead")
      ->needs("RULES");
  sub.get_option("--set")->needs("RULES");
}

// The first word that was not understood, and what it most resembles.
std::string unknown_word(const CLI::App& app) {
  const std::string word = app.remaining(true).front();
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const bool option = word.starts_with('-');
  if (!option && !chosen.empty()) {
    return fmt::format(
        "did not expect \"{}\": {} takes one RULES (in quotes if it has spaces), then options. See --help",
        word, chosen.front()->get_name());
  }
  std::vector<std::string> known;
  if (option) {
    for (const CLI::Option* one : (chosen.empty() ? app : *chosen.front()).get_options()) {
      known.push_back(one->get_name());
    }
  } else {
    for (const CLI::App* one : app.get_subcommands({})) known.push_back(one->get_name());
  }
  return fmt::format("unknown {} {}. The nearest is {}; --help lists them all", option ? "option" : "command",
                     word, nearest(word, known));
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, char** argv) {
  Arguments arguments;
  arguments.threads = available_threads();
  CLI::App app("wargauge plays millions of tabletop campaigns, and says how their rules behave.", "wargauge");
  app.set_version_flag(
      "--version", [] { return fmt::format("wargauge {} ({})", version(), instruction_set()); },
      "Print the version, and the instruction set in use");
  app.require_subcommand(0, 1);
  add_run(app, arguments);
  add_replay(app, arguments);
  add_battle(app, arguments);
  add_rules(app, arguments);
  app.footer(
      "Examples:\n"
      "  wargauge run hott                          # how harsh are the morale rules?\n"
      "  wargauge replay hott --find spiral_rate    # read a campaign that went wrong\n"
      "  wargauge rules hott > club.toml            # a file to edit\n"
      "  wargauge run club.toml                     # and how it plays\n"
      "  wargauge run --help                        # a command's options");
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) throw CLI::CallForHelp();
  } catch (const CLI::Success& done) {
    app.exit(done);
    return std::nullopt;
  } catch (const CLI::ExtrasError&) {
    throw InputError(unknown_word(app));
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}. See --help", error.what()));
  }
  return arguments;
}

}  // namespace wargauge::cli
