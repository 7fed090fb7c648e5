#include "analysis/fit/log_account.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

std::string side_heading(const LogLayout& layout, int side) {
  const std::optional<std::size_t> column = layout.players[side];
  return column ? layout.named({*column}) : kLogKeeper;
}

std::string describe_players(const LogLayout& layout) {
  if (layout.players[0])
    return fmt::format("The players are read from the columns {} and {}.", side_heading(layout, 0),
                       side_heading(layout, 1));
  return fmt::format(
      "No column names the first player, so every game is taken to be between {} and the name under {}.",
      kLogKeeper, side_heading(layout, 1));
}

std::string describe_codes(const LogLayout& layout, const LogSightings& seen, int view) {
  std::vector<std::string> parts;
  if (seen.has_names) parts.emplace_back("a name is the winner's");
  if (seen.has_scores)
    parts.push_back(fmt::format("the first number of a score is for {}", side_heading(layout, view)));
  for (const auto& [result, code] : seen.codes) {
    const std::string winner = side_heading(layout, result == GameResult::won ? 0 : 1);
    if (squashed(code) == (result == GameResult::drawn ? "draw" : squashed(winner))) continue;
    parts.push_back(fmt::format(R"("{}" is a {})", replace_control_characters(code, ' '),
                                result == GameResult::drawn ? "draw" : "win for " + winner));
  }
  return parts.empty() ? "" : ", where " + listed(parts);
}

std::string describe_result(const LogLayout& layout, const LogSightings& seen) {
  if (const auto& tallies = layout.tallies) {
    return fmt::format(
        "The columns {} count the games that each won{}.", layout.named({(*tallies)[0], (*tallies)[1]}),
        layout.draws ? fmt::format(", and {} those drawn", layout.named({*layout.draws})) : "");
  }
  std::string text;
  if (layout.sources.empty()) {
    text = "The first of them won.";
  } else if (const ResultSource& source = layout.sources.front(); source.results) {
    text = fmt::format("The result is read from {}{}.", layout.named(source.columns),
                       describe_codes(layout, seen, source.results->setting().view));
  } else {
    text = fmt::format("Their scores are read from {}, and the higher wins.", layout.named(source.columns));
  }
  std::vector<std::size_t> checks;
  for (std::size_t other = 1; other < layout.sources.size(); ++other)
    checks.insert(checks.end(), layout.sources[other].columns.begin(), layout.sources[other].columns.end());
  if (!checks.empty()) text += fmt::format(" That is checked against {}.", layout.named(checks));
  if (layout.draws) text += fmt::format(" A game is drawn if {} says so.", layout.named({*layout.draws}));
  if (!layout.remarks.empty())
    text += fmt::format(" Only draws and games not played are read from {}.", layout.named(layout.remarks));
  return text;
}

}  // namespace

void LogLines::add(int line) {
  constexpr std::size_t kMostLines = 4;
  if (first_.size() < kMostLines) first_.push_back(std::to_string(line));
  ++count_;
}

std::string LogLines::as(std::string_view thing) const {
  std::vector<std::string> lines = first_;
  if (count_ > std::ssize(lines)) lines.emplace_back("others");
  return fmt::format("{} ({} {})", count_of(count_, thing), count_ == 1 ? "line" : "lines", listed(lines));
}

std::string describe_reading(const LogLayout& layout, const LogSightings& seen) {
  std::string text = describe_players(layout) + ' ' + describe_result(layout, seen);
  if (layout.count) text += " The column count says how many such games there were.";
  if (const auto& strengths = layout.strengths)
    text +=
        fmt::format(" The armies' strengths are in {}.", layout.named({(*strengths)[0], (*strengths)[1]}));
  return text;
}

std::vector<std::string> notes_on_rows(const LogLayout& layout, const LogSightings& seen) {
  constexpr double kHighScore = 20;  // where there are such scores, nobody scores nothing
  std::vector<std::string> notes;
  const auto leave_out = [&notes](const LogLines& lines, const char* thing, const std::string& ending) {
    if (lines.count() > 0) notes.push_back(fmt::format("the fit leaves out {}{}", lines.as(thing), ending));
  };
  leave_out(seen.byes, "bye",
            seen.nobodies.empty() ? ""
                                  : ", and takes no player to be called " +
                                        listed({seen.nobodies.begin(), seen.nobodies.end()}, "or"));
  leave_out(seen.forfeits, "forfeit", ", since a forfeit says nothing of skill");
  leave_out(seen.unplayed, "unplayed game", "");
  const bool may_be_draws =
      !layout.spells_out_draws && !seen.has_scores && !layout.sources.empty() && layout.sources[0].results;
  leave_out(seen.blanks, "unplayed game",
            may_be_draws ? R"(, with no result. If that means a draw, write "draw")" : ", with no result");
  leave_out(seen.titles, "row", " with headings or titles, and no game");
  if (seen.nil_all.count() > 0 && seen.highest_score >= kHighScore)
    notes.push_back(fmt::format("the draws include {} at 0-0. If that means not played, empty the scores",
                                seen.nil_all.as("game")));
  if (const auto& margins = layout.margins; seen.level_wins.count() > 0) {
    notes.push_back(
        fmt::format("the winner is taken to have won {} with level scores. To count such games as draws, {}",
                    seen.level_wins.as("game"),
                    margins ? "say " + layout.option_for({{(*margins)[0], (*margins)[1]}})
                            : "write draw in place of the score"));
  }
  if (layout.sources.size() < 2) return notes;

  const std::string first = layout.named(layout.sources[0].columns);
  if (seen.from_others.count() > 0)
    notes.push_back(fmt::format("with nothing under {}, the other columns decide {}", first,
                                seen.from_others.as("game")));
  const auto differ = [&](const std::map<std::size_t, LogLines>& found, const char* what) {
    for (const auto& [source, lines] : found) {
      notes.push_back(
          fmt::format("the result under {0} and that under {1} disagree on {2} in {3}. The fit goes by {0}; "
                      "for the other, say {4}",
                      first, layout.named(layout.sources[source].columns), what, lines.as("game"),
                      layout.option_for(layout.sources[source])));
    }
  };
  differ(seen.contradictions, "the winner");
  differ(seen.near_misses, "whether there was a draw");
  return notes;
}

void check_agreement(const std::string& file, const LogLayout& layout, const LogSightings& seen) {
  if (seen.contradictions.empty() || layout.is_settled) return;
  std::vector<std::string> options = {layout.option_for(layout.sources[0])};
  for (const auto& [source, lines] : seen.contradictions)
    options.push_back(layout.option_for(layout.sources[source]));
  const auto& [source, lines] = *seen.contradictions.begin();
  throw InputError(
      fmt::format("{}: the result under {} and that under {} disagree in {}. Correct the log, or choose with "
                  "one of:\n  {}",
                  file, layout.named(layout.sources[0].columns), layout.named(layout.sources[source].columns),
                  lines.as("game"), fmt::join(options, "\n  ")));
}

}  // namespace wargauge
