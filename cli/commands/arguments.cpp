#include "cli/commands/arguments.hpp"

#include <fmt/format.h>

#include "cli/commands/options.hpp"
#include "cli/terminal/process.hpp"
#include "experiments/record.hpp"
#include "io/encoding.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"
#include "sim/threads.hpp"

namespace wargauge::cli {
namespace {

bool has_settings(const CLI::App& app) {
  return std::ranges::any_of(app.get_subcommands(), [](const CLI::App* command) {
    return std::ranges::any_of(command->parse_order(), [](const CLI::Option* option) {
      return option->get_type_name().starts_with("KEY");
    });
  });
}

// The first word that was not understood, and what it most resembles.
std::string unknown_word(const CLI::App& app) {
  const std::string word = app.remaining(true).front();
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const bool option = word.starts_with('-');
  if (word.starts_with("–") || word.starts_with("—"))
    return fmt::format("did not expect \"{}\": an option begins with two plain hyphens", word);
  if (word == "=" || (has_settings(app) && parse_number(word.substr(0, word.find(',')))))
    return fmt::format("did not expect \"{}\": write KEY=VALUE or KEY=1,2,3 with no spaces", word);
  if (!option && !chosen.empty()) {
    return fmt::format(
        "did not expect \"{}\": {} takes one name (in quotes if it has spaces), then options. {}See --help",
        word, chosen.front()->get_name(),
        chosen.front()->get_name() == "run" ? "For several, use compare. " : "");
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

// Newer releases of CLI11 would wrap a long example, which then could not be copied.
void keep_examples_whole([[maybe_unused]] auto& formatter) {
  if constexpr (requires { formatter.enable_footer_formatting(false); })
    formatter.enable_footer_formatting(false);
}

}  // namespace

std::optional<Arguments> parse_arguments(const Registry& registry, int argc, char** argv) {
  Arguments arguments;
  arguments.threads = usable_cores(available_threads());
  CLI::App app("wargauge plays millions of tabletop campaigns, and says how their rules behave.", "wargauge");
  app.set_version_flag(
      "--version", [] { return fmt::format("wargauge {} ({})", version(), instruction_set()); },
      "Print the version, and the instruction set in use");
  app.require_subcommand(0, 1);
  keep_examples_whole(*app.get_formatter());
  add_commands(app, registry, arguments);
  app.footer(
      "Examples:\n"
      "  wargauge compare hott hott/compared hott/gentle    # does either remedy work?\n"
      "  wargauge run hott                                  # how harsh are the morale rules?\n"
      "  wargauge explain hott                              # which rule is to blame?\n"
      "  wargauge sweep hott --vary morale.failed_attack    # what does this number do?\n"
      "  wargauge exploit recipe/hex-map                    # can a clever player break it?\n"
      "  wargauge replay hott --find spiral_rate            # read a campaign that went wrong\n"
      "  wargauge fit games.csv                             # what do our real games say?\n"
      "  wargauge forecast hott --standings standings.csv   # who will win from here?\n"
      "  wargauge rules hott > club.toml                    # a file to edit\n"
      "  wargauge run club.toml                             # and how it plays\n"
      "  wargauge run --help                                # a command's options");
  if (!std::all_of(argv + 1, argv + argc, is_utf8))
    throw InputError(
        "the command is not UTF-8 text. Set the terminal to UTF-8, or rename the file that it names");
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
  for (const CLI::Option* option : app.get_subcommands().front()->parse_order())
    arguments.given.insert(option->get_name());
  return arguments;
}

}  // namespace wargauge::cli
