#include "cli/report/story.hpp"

#include <fmt/format.h>

#include "cli/report/marks.hpp"
#include "experiments/find_campaign.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"
#include "sim/block_player.hpp"

namespace wargauge::cli {
namespace {

Chart chart_of(const Campaign& campaign, std::uint64_t seed, std::uint64_t number) {
  constexpr int kMostPlayers = 16;
  constexpr int kMostRounds = 52;
  constexpr std::array kSigns = {"", " ▼", " =", " ▲"};  // by Result
  constexpr std::array kResults = {"no battle", "lost", "even", "won"};
  const Shape& shape = campaign.shape();
  const Vocabulary& words = shape.words;
  const auto lane = static_cast<int>(number % kBlock);
  BlockPlayer player(campaign, seed);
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
      const int condition = entry.condition[lane];
      chart.marks.push_back(
          {.x = round + 1,
           .value = 1.0 * condition,
           .text = fmt::format("{}; {}; then {} {}", condition, kResults[entry.result[lane]], words.holdings,
                               entry.holdings[lane]),
           .row = std::ranges::count(shape.players, name) > 1 ? fmt::format("{}. {}", seat + 1, name) : name,
           .label = fmt::format("{}{}", condition, kSigns[entry.result[lane]])});
    }
  }
  return chart;
}

std::string cut_short(std::string diary) {
  constexpr std::size_t kMostBytes = 120'000;
  if (diary.size() <= kMostBytes) return diary;
  diary.resize(std::min(kMostBytes, diary.rfind('\n', kMostBytes)));
  return diary + "\n\nIt goes on: `wargauge replay` has the rest.\n";
}

}  // namespace

Section story_section(const Campaign& campaign, std::uint64_t seed, std::uint64_t number,
                      const std::string& introduction) {
  Section section{"One campaign", {{"", {introduction}}}};
  try {
    section.story = cut_short(campaign.narrate(seed, number));
    section.charts = {chart_of(campaign, seed, number)};
  } catch (const BrokenStory& story) {
    section.story = cut_short(story.so_far) + "\n\n" + story.what();
  }
  return section;
}

Telling find_telling(const Campaign& campaign, std::uint64_t seed, int measure, std::uint64_t most) {
  const std::string& key = campaign.shape().measures[measure].key;
  const std::optional<TellingCampaign> found = find_campaign(campaign, seed, measure, most);
  if (most == 1) return {0, "This is the only campaign."};
  if (!found)
    return {0, fmt::format("This is campaign 0. None of the first {} shows {}.", with_commas(most), key)};
  return {found->number,
          fmt::format("This is campaign {}. It is not typical: of the first {}, none is more extreme for {}.",
                      found->number, with_commas(found->searched), key)};
}

}  // namespace wargauge::cli
