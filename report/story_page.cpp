
#include <fmt/format.h>

#include <cmath>

#include "analysis/figures.hpp"
#include "experiments/inactive.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"
#include "report/parts.hpp"
#include "sim/block_player.hpp"

namespace wargauge {
namespace {

Chart story_chart(const Campaign& campaign, std::uint64_t seed, std::uint64_t number,
                  const Execution& execution) {
  constexpr int kMostPlayers = 16;
  constexpr int kMostRounds = 52;
  constexpr std::array kSigns = {"", " ▼", " =", " ▲"};  // by Result
  constexpr std::array kResults = {"no battle", "lost", "even", "won"};
  const Shape& shape = campaign.shape();
  const Vocabulary& words = shape.words;
  const auto lane = static_cast<int>(number % kBlock);
  BlockPlayer player(campaign, seed, execution);
  player.play_alone(number - lane, lane + 1);
  const History& history = player.history();

  Chart chart{
      Chart::Kind::heat, fmt::format("{}, {} by {}", capitalised(words.condition), words.round, words.round),
      fmt::format(
          "As each {} begins. Where there is room, ▲ marks one that was then won, and ▼ one that was lost.",
          words.round),
      words.round, words.condition};
  if (history.players() > kMostPlayers || history.rounds[lane] > kMostRounds)
    chart.caption +=
        fmt::format(" Up to {} players and {} are shown.", kMostPlayers, count_of(kMostRounds, words.round));
  for (int seat = 0; seat < std::min(history.players(), kMostPlayers); ++seat) {
    const std::string& name = shape.players[seat];
    for (int round = 0; round < std::min<int>(history.rounds[lane], kMostRounds); ++round) {
      const PlayerRound& entry = history.at(round, seat);
      const double condition = history.condition(round, seat, lane);
      if (std::isnan(condition)) continue;
      chart.marks.push_back(
          {.x = shape.rounds_played + round + 1,
           .value = condition,
           .text = fmt::format("{}; {}; then {} {}", plain_number(condition), kResults[entry.result[lane]],
                               words.holdings, plain_number(history.holdings(round, seat, lane))),
           .row = std::ranges::count(shape.players, name) > 1 ? fmt::format("{}. {}", seat + 1, name) : name,
           .label = fmt::format("{}{}", plain_number(condition), kSigns[entry.result[lane]])});
    }
  }
  return chart;
}

// A system that tells only text throws where others give a failure.
Story story_of(const Campaign& campaign, std::uint64_t seed, std::uint64_t number) {
  try {
    return campaign.tell(seed, number);
  } catch (const BrokenStory& broken) {
    Story story = story_in_text(broken.so_far);
    story.failure = broken.what();
    return story;
  }
}

// The later frames keep all but their lines. Returns how many are whole.
std::size_t cut_words(Story& story) {
  constexpr std::size_t kMostBytes = 150'000;
  std::size_t bytes = 0;
  std::size_t whole = 0;
  for (Story::Frame& frame : story.frames) {
    const bool has_begun = bytes <= kMostBytes;
    std::size_t kept = 0;
    while (kept < frame.lines.size() && bytes <= kMostBytes) {
      if (!frame.tells_map(kept)) bytes += frame.lines[kept].size() + 1;
      ++kept;
    }
    frame.lines.resize(kept);
    if (bytes <= kMostBytes) {
      ++whole;
    } else if (has_begun) {
      frame.lines.emplace_back("(The rest of the diary is left out.)");
      frame.map_lines[1] = std::min(frame.map_lines[1], kept);
    }
  }
  return whole;
}

// Of the first `most`.
std::optional<std::uint64_t> first_to_fail(const Campaign& campaign, std::uint64_t seed, std::uint64_t most,
                                           const Execution& execution) {
  for (std::uint64_t number = 0; number < most; ++number) {
    execution.check();
    if (!story_of(campaign, seed, number).failure.empty()) return number;
  }
  return std::nullopt;
}

}  // namespace

ChosenCampaign chosen_for(const Measure& measure, const TellingCampaign& found) {
  return {found.number,
          fmt::format(
              "Of the first {} campaigns, none is more extreme than this for {}: here, {}.",
              with_commas(found.searched), named_by(measure.sentence),
              measure.kind == MeasureKind::rate
                  ? fmt::format("{} of {}", plain_number(found.numerator), plain_number(found.denominator))
                  : in_words({found.numerator / found.denominator}, measure.kind))};
}

ChosenCampaign chosen_by_number(std::uint64_t number) {
  return {number,
          fmt::format("This is campaign {}. Change a rule to see it played again on the same luck.", number)};
}

ChosenCampaign choose_campaign(const Campaign& campaign, std::uint64_t seed, const Quantity& quantity,
                               std::uint64_t most, const Execution& execution) {
  const std::string measure = named_by(quantity.measure.sentence);
  std::optional<TellingCampaign> found;
  try {
    found = search_campaigns(campaign, seed, quantity.index, most, execution.quiet());
  } catch (const InputError&) {
    const std::optional<std::uint64_t> number = first_to_fail(campaign, seed, most, execution);
    if (!number) throw;
    return {*number, fmt::format("This is campaign {}, the first that fails.", *number)};
  }
  if (most == 1) return {0, "This is the only campaign.", quantity.index};
  if (!found)
    return {0, fmt::format("This is campaign 0. None of the first {} has a case of {}.", with_commas(most),
                           measure)};
  return {found->number,
          fmt::format("This is campaign {}. It is not typical: of the first {}, none is more extreme for {}.",
                      found->number, with_commas(found->searched), measure),
          quantity.index};
}

Page replay_page(const Rules& rules, const Campaign& campaign, std::uint64_t seed,
                 const ChosenCampaign& chosen) {
  Page page{
      .subject = rules.name,
      .subtitle = fmt::format("{}; campaign {}, seed {}.", campaign.shape().setting, chosen.number, seed),
      .cautions = inactive_settings(rules),
      .preface = chosen.reason,
      .sections = {{.story = story_of(campaign, seed, chosen.number)}}};
  if (Answer opening = turning_points(campaign.shape(), page.sections.front().story);
      !opening.conclusion.empty())
    page.verdict = {std::move(opening)};
  return page;
}

Section story_section(const Campaign& campaign, std::uint64_t seed, const ChosenCampaign& chosen,
                      const Execution& execution) {
  Section section{.story = story_of(campaign, seed, chosen.number), .caption = chosen.reason};
  Story& story = section.story;
  const Shape& shape = campaign.shape();
  if (Answer opening = turning_points(shape, story); !opening.conclusion.empty())
    section.answers = {std::move(opening)};
  section.guide = {shape.players,
                   shape.words.round,
                   fmt::format("{} after each {}", capitalised(shape.words.holdings), shape.words.round),
                   shape.ownership,
                   find_spotlight(shape, story, chosen.measure),
                   cut_words(story),
                   shape.rounds_played};
  if (story.failure.empty()) section.charts = {story_chart(campaign, seed, chosen.number, execution)};
  return section;
}

}  // namespace wargauge
