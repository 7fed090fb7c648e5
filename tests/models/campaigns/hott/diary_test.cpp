#include <algorithm>
#include <regex>

#include "experiments/load_rules.hpp"
#include "sim/block_player.hpp"

#include "tests/models/campaigns/hott/standings.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

// Morale is not told where a game was missed and not forfeited.
bool is_unplayed(const std::string& line) {
  return line.ends_with("has a bye.") || line.ends_with("neither is here.");
}

}  // namespace

TEST_CASE("the recorded playthrough is unchanged") {
  // To record it again, take what follows the turning points in:
  //   wargauge replay tests/models/campaigns/hott/club.toml --campaign 3
  const Rules rules = load_rules(registry(), WARGAUGE_SOURCE "/tests/models/campaigns/hott/club.toml");
  CHECK(prepare(rules)->narrate(1, 3) == read_source("tests/models/campaigns/hott/playthrough.txt"));
}

TEST_CASE("a diary's items add up and tell the batch's own campaign", "[release]") {
  std::string settings =
      GENERATE("years=3", "players=5 provinces.start=1 morale.loss_scale=0.7 winter.flat=-1 player.2.skill=1",
               "battle.model=table break_point.rule=compared pairing=rotation morale.loss_scale=9",
               "players=5 provinces.start=1 attendance.rate=0.7 attendance.absent=forfeit",
               "attendance.quit_rate=0.2 player.1.start.morale=4 player.2.start.provinces=0",
               "attendance.rate=0.5 attendance.absent=stand_in player.1.skill=1 player.2.skill_doubt=1");
  const Scratch scratch;
  if (settings.starts_with("battle")) {
    settings += " battle.table=" + scratch.write("table.csv", varied_table());
  }
  const auto campaign = prepare(hott_rules(settings));
  const std::regex change(R"( +(Player \d|The Ghost) +morale +(\d+) -> +(\d+): (.*))");
  const std::regex item(R"(\(([-+]\d+)\))");
  const std::regex holding(R"(Player (\d) has (\d+))");
  BlockPlayer player(*campaign, 9);
  for (const std::uint64_t number : {0ULL, 1ULL, 63ULL, 64ULL, 123'456ULL, kMaxCampaigns - 1ULL}) {
    INFO(settings << ", campaign " << number);
    player.play_alone(number - number % kBlock);
    const auto lane = static_cast<int>(number % kBlock);
    int round = 0;
    int changes = 0;
    bool winter = false;
    const Strings lines = split(campaign->narrate(9, number), '\n');
    for (const std::string& line : lines) {
      INFO(line);
      if (line.starts_with("Year")) winter = line.ends_with("winter");
      if (std::smatch match; std::regex_match(line, match, change)) {
        int morale = std::stoi(match[2]);
        if (!winter && match[1] != "The Ghost") {
          REQUIRE(morale == player.history().at(round, match.str(1).back() - '1').condition[lane]);
        }
        for (std::sregex_iterator next(match[4].first, match[4].second, item), end; next != end; ++next) {
          morale += std::stoi((*next)[1]);
        }
        REQUIRE(std::clamp(morale, 2, 12) == std::stoi(match[3]));
        ++changes;
      }
      if (!line.starts_with("  Provinces:")) continue;
      for (std::sregex_iterator next(line.begin(), line.end(), holding), end; next != end; ++next) {
        REQUIRE(std::stoi((*next)[2]) ==
                player.history().at(round, std::stoi((*next)[1]) - 1).holdings[lane]);
      }
      ++round;
    }
    CHECK(round == 6);
    CHECK(changes + 2 * std::ranges::count_if(lines, is_unplayed) == 6 * (6 + 3));
  }
}

TEST_CASE("a HOTT story has a frame for each season, with the standings that were measured") {
  const auto campaign =
      prepare(hott_rules(GENERATE("players=5", "carry_over=false", "battle.model=field battle.samples=1")));
  BlockPlayer player(*campaign, 9);
  player.play_alone(kBlock);
  const Story story = campaign->tell(9, kBlock + 5);
  const Story from_text = story_in_text(campaign->narrate(9, kBlock + 5));
  REQUIRE(story.frames.size() == from_text.frames.size());
  int rounds = 0;
  for (std::size_t i = 0; i < story.frames.size(); ++i) {
    const Story::Frame& frame = story.frames[i];
    CHECK(frame.title == from_text.frames[i].title);
    CHECK(frame.lines == from_text.frames[i].lines);
    CHECK(frame.standings.empty() == (frame.round == 0));
    if (frame.round == 0) continue;
    REQUIRE(frame.round == ++rounds);
    CHECK(are_same(frame.standings, player.history().standings(rounds - 1, 5)));
  }
  CHECK(rounds == 6);
}

}  // namespace wargauge::test
