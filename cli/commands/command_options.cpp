// Each command's own options, and its help.
#include <fmt/format.h>

#include "cli/commands/options.hpp"
#include "experiments/values.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

void add_run(CLI::App& app, Arguments& arguments) {
  CLI::App& sub =
      add_command(app, arguments, Command::run, "run", "Play many campaigns, and say how the rules behave",
                  "  wargauge run hott\n"
                  "  wargauge run hott --set morale.failed_attack=-1 --set players=8\n"
                  "  wargauge run hott/gentle --precision 0.001 --out gentle");
  add_effort_options(sub, arguments, "Play exactly this many");
  sub.add_flag("--no-control", arguments.no_control,
               "Skip the control, in which the odds of battle are even");
  sub.add_flag("--as-written", arguments.as_written,
               "Skip the check of the verdict against other players, and other readings of the rules");
  add_all(sub, arguments);
  add_play_options(sub, arguments);
  add_output_options(sub, arguments);
}

void read_matters(const std::string& text, Matters& matters) {
  constexpr double kLargest = 1e9;
  const std::size_t equals = text.find('=');
  const auto number = [](const std::string& given, double most) {
    return std::get<double>(accept_value({"", ValueKind::real, {}, "", {0, most}}, "--matters", given));
  };
  if (equals == std::string::npos) {
    matters.share = number(text, 0.5);
  } else {
    matters.by_measure[std::string(trim(text.substr(0, equals)))] = number(text.substr(equals + 1), kLargest);
  }
}

void add_compare(CLI::App& app, Arguments& arguments) {
  CLI::App& sub = add_command(
      app, arguments, Command::compare, "compare", "Say how variants differ from the first, on the same luck",
      "  wargauge compare hott hott/compared hott/gentle\n"
      "  wargauge compare hott hott/compared --across battle.momentum=0,0.15 --across measure.brittle=8\n"
      "  wargauge compare hott hott/gentle --matters 0.02 --matters lead_changes=0.1");
  sub.add_option("OTHER-RULES", arguments.rivals, "The rules to compare with those: one or more")
      ->type_name("")
      ->required();
  add_axes(sub, arguments, "--across", "Compare again under these assumptions");
  add_repeatable(
      sub, "--matters", "[MEASURE=]X",
      "The least difference that matters (default 0.01: one point of a rate, 1% of any other figure)",
      [&arguments](const std::string& text) { read_matters(text, arguments.matters); });
  add_effort_options(sub, arguments, "Play exactly this many of each");
  sub.add_flag("--no-control", arguments.no_control,
               "Skip the controls, and so the grades of harshness and elimination");
  add_all(sub, arguments);
  add_play_options(sub, arguments);
  add_output_options(sub, arguments);
}

void add_shown(CLI::App& sub, Arguments& arguments,
               const std::string& help = "A measure to report on here, or a seat's as in win_rate@2") {
  add_repeatable(sub, "--measure", "MEASURE", help, [&arguments](const std::string& text) {
    std::ranges::copy(split_at(text, ','), std::back_inserter(arguments.shown));
  });
}

void add_sweep(CLI::App& app, Arguments& arguments) {
  CLI::App& sub = add_command(
      app, arguments, Command::sweep, "sweep", "Try many settings, and say what each number does",
      "  wargauge sweep hott --vary morale.failed_attack=-3..0 --vary winter.flat=0,2\n"
      "  wargauge sweep hott --vary morale.victory --vary players --design sobol --campaigns 1e4\n"
      "  wargauge sweep hott --vary players=3..8 --precision 0.005 --time-limit 8h --out night");
  sub.get_option("RULES")->description("A built-in name, or the path of a rule file or a study");
  add_axes(sub, arguments, "--vary", "Try these values, or with KEY alone the usual ones");
  sub.add_option_function<std::string>(
         "--design",
         [&arguments](const std::string& text) { arguments.design = accept_design("--design", text); },
         "grid: every combination (default); lhs: an even sample; sobol: a sample that shares out the blame")
      ->type_name("DESIGN");
  add_number(sub, "--points", arguments.points, ValueKind::whole, {1, kMostPoints},
             "How many for lhs; sobol plays this many times 2 more than the keys varied (default 256)");
  add_effort_options(sub, arguments, "Play exactly this many at each point");
  sub.add_option_function<std::string>(
         "--time-limit",
         [&arguments](const std::string& text) {
           arguments.time_limit = accept_duration("--time-limit", text);
         },
         "Stop after this long, such as 8h or 1h30m. The same command carries on")
      ->type_name("TIME");
  sub.add_flag("--replace", arguments.replace, "If the folder holds another sweep, move its journal aside");
  add_shown(sub, arguments);
  add_all(sub, arguments);
  add_play_options(sub, arguments);
  add_output_options(sub, arguments, "results/sweep-RULES-KEYS");
}

void add_export(CLI::App& app, Arguments& arguments) {
  CLI::App& sub = add_bare_command(
      app, arguments, Command::export_sweep, "export", "Write a sweep's results so far, even while it runs",
      "  wargauge export night\n"
      "  wargauge export night --measure spiral_rate --csv-style semicolon --out mail");
  sub.add_option("FOLDER", arguments.journal, "The sweep's folder, or its journal.sqlite")
      ->type_name("")
      ->required();
  add_shown(sub, arguments);
  add_all(sub, arguments);
  add_no_report(sub, arguments);
  add_output_options(sub, arguments, "the journal's");
}

void add_player(CLI::App& sub, Arguments& arguments, const std::string& help) {
  sub.add_option_function<std::string>(
         "--player", [&arguments](const std::string& text) { arguments.player = text; }, help)
      ->type_name("PLAYER");
}

void add_explain(CLI::App& app, Arguments& arguments) {
  CLI::App& sub = add_command(app, arguments, Command::explain, "explain",
                              "Say what one bad night costs, and which rule is to blame",
                              "  wargauge explain hott\n"
                              "  wargauge explain hott/compared --player 3 --measure spiral_rate");
  add_player(sub, arguments, "Whose first battle is forced: a name or a seat (default 1)");
  add_shown(sub, arguments, "The measure to rank the rules by, or one less another as A-B");
  add_effort_options(sub, arguments, "Play exactly this many of each", "2e5 for hott, else 2e4");
  sub.add_flag("--shortlist", arguments.shortlist,
               "Give most campaigns to the rules that may matter most (default on a map, unless "
               "--campaigns is given)")
      ->excludes("--precision");
  add_all(sub, arguments);
  add_play_options(sub, arguments);
  add_output_options(sub, arguments);
}

void add_tune(CLI::App& app, Arguments& arguments) {
  constexpr int kMostChanges = 1000;
  CLI::App& sub = add_command(
      app, arguments, Command::tune, "tune", "Find the smallest edit that meets your goals",
      "  wargauge tune hott --vary morale.failed_attack --vary morale.min --goal "
      "'one_defeat_brittle_rate<=0.08'\n"
      "  wargauge tune hott --vary morale.victory=0..4 --vary winter.flat --goal 'repeat_loss_rate<60%'");
  add_axes(sub, arguments, "--vary",
           "A parameter that may change, to these values or with KEY alone the usual ones");
  sub.get_option("--vary")->required();
  add_repeatable(sub, "--goal", "'GOAL'",
                 "What must hold: a measure, or one less another as A-B; then <= or >=, and a number",
                 [&arguments](const std::string& text) { arguments.goals.push_back(text); })
      ->required();
  add_number(sub, "--max-changes", arguments.most_changes, ValueKind::whole, {1, kMostChanges},
             "Give up after edits of this many parameters");
  add_effort_options(sub, arguments, "Play up to this many of each edit");
  add_all(sub, arguments);
  add_play_options(sub, arguments);
  add_output_options(sub, arguments);
}

void add_exploit(CLI::App& app, Arguments& arguments) {
  CLI::App& sub = add_command(
      app, arguments, Command::exploit, "exploit", "Look for a trick that a clever player could win by",
      "  wargauge exploit recipe/hex-map\n"
      "  wargauge exploit warmaster --player Red --vary strategy --vary walls_first=0,2");
  add_player(sub, arguments, "Who looks for it: a name or a seat (default: all who may differ)");
  add_axes(sub, arguments, "--vary",
           "Try just this choice, at these values or with KEY alone the usual ones");
  add_number(
      sub, "--campaigns", arguments.effort.campaigns, ValueKind::whole, {1, kMaxCampaigns},
      "Search for as long as 13 runs of this many would take, though every strategy tried has 256 at least "
      "(default 1e6 for hott and recipes, else 1e5)");
  sub.add_flag("--no-adapt", arguments.no_adapt, "Do not go on to let the other players adapt");
  add_all(sub, arguments);
  add_play_options(sub, arguments);
  add_output_options(sub, arguments);
}

void add_forecast(CLI::App& app, Arguments& arguments) {
  CLI::App& sub = add_command(app, arguments, Command::forecast, "forecast",
                              "Say who is likely to win a campaign that is under way",
                              "  wargauge forecast hott --standings standings.csv --played 3\n"
                              "  wargauge compare results/forecast-hott/position.toml hott/gentle");
  sub.add_option("--standings", arguments.standings,
                 "A table with a player column, and one for each thing that is known, such as points")
      ->type_name("FILE.csv");
  const auto read_played = [&arguments](const std::string& text) {
    arguments.played = static_cast<int>(std::get<std::int64_t>(
        accept_value({"", ValueKind::whole, {}, "", {0, kMaxRounds - 1}}, "--played", text)));
  };
  sub.add_option_function<std::string>(
         "--played", read_played, "The rounds that have been played (default: the most games in the table)")
      ->type_name("N");
  sub.remove_option(sub.get_option("--encoding"));
  add_encoding(sub, "the standings", [&arguments](const std::string& name) { arguments.encoding = name; });
  add_number(sub, "--campaigns", arguments.effort.campaigns, ValueKind::whole, {1, kMaxCampaigns},
             "Play exactly this many (default 1e6 for hott and recipes, else 1e5)");
  add_all(sub, arguments);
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

// The option takes a battle's number, and brings those that set the battle up.
CLI::Option* add_battle_story(CLI::App& sub, const BattleTopic& topic, BattleQuery& query) {
  const auto read_number = [&query, name = topic.name](const std::string& text) {
    query.subject = name;
    query.battle = std::get<std::int64_t>(accept_value({"", ValueKind::whole, {}, "", {0, kMaxCampaigns - 1}},
                                                       "--" + name, text.empty() ? "0" : text));
  };
  CLI::Option* story = sub.add_option_function<std::string>("--" + topic.name, read_number, topic.help)
                           ->type_name("[N]")
                           ->expected(0, 1);
  if (sub.get_option_no_throw("--attacker") != nullptr) return story;
  sub.add_option("--attacker", query.attacker, "The attacking army in that battle: a name or a list")
      ->type_name("ARMY")
      ->needs(story);
  sub.add_option("--defender", query.defender, "The defending army")->type_name("ARMY")->needs(story);
  sub.add_option("--breaks", query.breaks, "The two break points in that battle, such as 12,7")
      ->type_name("A,D")
      ->delimiter(',')
      ->expected(2)
      ->check(CLI::Range(1, 24).description(""))
      ->needs(story);
  return story;
}

void add_battle(CLI::App& app, const Registry& registry, Arguments& arguments) {
  CLI::App& sub =
      add_command(app, arguments, Command::battle, "battle", "Show what the battle model assumes",
                  "  wargauge battle hott\n"
                  "  wargauge battle hott --set battle.momentum=0 --table\n"
                  "  wargauge battle hott/field --narrate 3 --attacker raiders --defender dwarves");
  std::vector<CLI::Option*> alternatives = {
      sub.add_flag("--table", arguments.table, "Also write every outcome to table.csv")};
  for (const auto& system : registry.systems) {
    for (const BattleTopic& topic : system->battle_topics()) {
      if (sub.get_option_no_throw("--" + topic.name) != nullptr) continue;
      const auto choose = [&query = arguments.query, name = topic.name] { query.subject = name; };
      CLI::Option* option = topic.kind == BattleTopic::Kind::story
                                ? add_battle_story(sub, topic, arguments.query)
                                : sub.add_flag_callback("--" + topic.name, choose, topic.help);
      for (CLI::Option* other : alternatives) option->excludes(other);
      alternatives.push_back(option);
    }
  }
  add_play_options(sub, arguments);
  add_output_options(sub, arguments);
}

void add_fit(CLI::App& app, Arguments& arguments) {
  CLI::App& sub = add_bare_command(
      app, arguments, Command::fit, "fit", "Work out skills and battle odds from a log of real games",
      "  wargauge fit games.csv\n"
      "  wargauge fit league.csv --players host,rival --scores for,against\n"
      "  wargauge fit games.csv --rules blood-in-the-sand --no-attacker-edge --out ours");
  sub.add_option("RESULTS.csv", arguments.log,
                 "The log: a row for each game, with two players, and a result or two scores. The usual "
                 "headings are recognised")
      ->type_name("")
      ->required();
  LogColumns& columns = arguments.log_columns;
  const auto add_pair = [&sub](const char* option, std::optional<std::array<std::string, 2>>& pair,
                               const char* help) {
    const auto read = [option, &pair](const std::string& text) {
      const std::vector<std::string> names = split_at(text, ',');
      if (names.size() != 2 || trim(names[0]).empty() || trim(names[1]).empty())
        throw InputError(
            fmt::format(R"({} takes two headings with a comma between them, not "{}")", option, text));
      pair = {std::string(trim(names[0])), std::string(trim(names[1]))};
    };
    sub.add_option_function<std::string>(option, read, help)->type_name("A,B");
  };
  add_pair("--players", columns.players,
           "The headings of the two players' columns. A result such as W or 2-1 is for A");
  sub.add_option_function<std::string>(
         "--result", [&columns](const std::string& name) { columns.result = name; },
         "The heading of the column with the result")
      ->type_name("COLUMN");
  add_pair("--scores", columns.scores, "The headings of the two players' scores, of which the higher wins");
  sub.add_option("--rules", arguments.rules, "The rules that fitted.toml is to change (default hott)")
      ->type_name("RULES");
  const auto read_prior = [&arguments](const std::string& text) {
    const Parameter prior{.kind = ValueKind::real, .valid = {0.001, 1000}, .may_be_none = true};
    arguments.fit.prior_sd = to_number(accept_value(prior, "--prior-sd", text));
  };
  sub.add_option_function<std::string>(
         "--prior-sd", read_prior,
         "How much skills are taken to vary before any game is seen (default 1); none trusts the games alone")
      ->type_name("S|none");
  sub.add_flag_callback(
      "--no-attacker-edge", [&arguments] { arguments.fit.attacker_edge = false; },
      "Give the attacker no edge: for a log whose two names are in no special order");
  add_encoding(sub, "the log", [&arguments](const std::string& name) { arguments.encoding = name; });
  add_play_options(sub, arguments);
  sub.get_option("--seed")->description("Changes nothing: a fit rolls no dice");
  add_output_options(sub, arguments, "results/fit-RESULTS");
}

void add_serve(CLI::App& app, Arguments& arguments) {
  CLI::App& sub = add_bare_command(app, arguments, Command::serve, "serve",
                                   "Open the workbench: sliders and charts, in your browser",
                                   "  wargauge serve\n"
                                   "  wargauge serve club.toml league.toml --port 9000");
  sub.add_option("RULES", arguments.rivals,
                 "Rule files to offer besides the built-ins. Only these may name maps, scripts or tables")
      ->type_name("");
  add_number(sub, "--port", arguments.port, ValueKind::whole, {0, UINT16_MAX},
             "The port on this computer (default 8420); 0 takes any that is free");
  add_play_options(sub, arguments);
  add_output_options(sub, arguments);
  for (const char* unused : {"--out", "--no-report"}) sub.remove_option(sub.get_option(unused));
}

void add_rules(CLI::App& app, Arguments& arguments) {
  CLI::App& sub = add_command(app, arguments, Command::rules, "rules",
                              "List the built-in rules, or print a rule file to edit",
                              "  wargauge rules\n"
                              "  wargauge rules hott > club.toml");
  sub.add_flag("--reference", arguments.reference, "Print a table of parameters and measures instead")
      ->needs("RULES");
  sub.get_option("--set")->needs("RULES");
  sub.get_option("--encoding")->needs("RULES");
}

}  // namespace

void add_commands(CLI::App& app, const Registry& registry, Arguments& arguments) {
  add_run(app, arguments);
  add_compare(app, arguments);
  add_sweep(app, arguments);
  add_export(app, arguments);
  add_explain(app, arguments);
  add_tune(app, arguments);
  add_exploit(app, arguments);
  add_forecast(app, arguments);
  add_replay(app, arguments);
  add_battle(app, registry, arguments);
  add_fit(app, arguments);
  add_serve(app, arguments);
  add_rules(app, arguments);
}

}  // namespace wargauge::cli
