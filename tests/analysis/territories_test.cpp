#include "analysis/territories.hpp"

#include <fmt/format.h>

#include <map>

#include "experiments/load_rules.hpp"
#include "sim/batch.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

LandSurvey survey_lands(const Campaign& campaign, std::uint64_t seed, std::uint64_t campaigns) {
  Batch batch(campaign, seed, {}, Depth::rounds);
  batch.play_until(campaigns);
  return batch.survey();
}

// Two players start at the ends of three squares, by lot. In each of five rounds the middle goes to either.
std::unique_ptr<const Campaign> corridor(double chance_from_the_left) {
  const std::string code = fmt::format(R"(code=function play(c)
      local map = c:map()
      local left = map:owner(1)
      for round = 1, 5 do
        map:give(2, nil)
        map:give(2, c:roll("d2"))
        c:end_round {{ holdings = c:each(1) }}
      end
      c:winner(c:chance({}) and left or 3 - left)
    end)",
                                       chance_from_the_left);
  const Scratch scratch;
  return prepare(load_rules(registry(), scratch.write("rules.toml", "system = 'script'"),
                            {code, "players=2", "map.grid=3,1"}));
}

// The same figures as a survey's, from the stories that a user can read.
struct CountedFromStories {
  void add(const Story& story, const LandSurvey& survey) {
    const auto first = std::ranges::find_if(story.frames, [](const Story::Frame& frame) {
      return std::ranges::any_of(frame.owners, [](int owner) { return owner >= 0; });
    });
    std::vector<int> last_holders = first->owners;
    changes.resize(last_holders.size());
    for (const Story::Frame& frame : story.frames) {
      for (std::size_t place = 0; frame.round > 0 && place < changes.size(); ++place) {
        if (frame.owners[place] < 0) continue;
        changes[place] += last_holders[place] >= 0 && last_holders[place] != frame.owners[place] ? 1 : 0;
        last_holders[place] = frame.owners[place];
      }
    }
    std::vector<int> homes;
    for (const Story::Piece& piece : first->pieces) {
      if (piece.role == Story::Piece::Role::city) homes.push_back(piece.territory);
    }
    if (homes.empty()) {
      for (const auto& entry : survey.starts) homes.push_back(entry.first);
    }
    for (const int home : homes) {
      ++starts[home];
      wins[home] += share_among(story.winners, first->owners.at(home));
    }
  }

  std::vector<double> changes;
  std::map<int, double> starts;
  std::map<int, double> wins;
};

}  // namespace

TEST_CASE("changes of hands and wins by starting place match their exact answers") {
  const auto campaign = corridor(0.75);
  const LandSurvey survey = survey_lands(*campaign, 1, 4000);
  const std::vector<Estimate> changes = changes_of_hands(survey);
  CHECK(changes.at(0).value == 0);
  check_near(changes.at(1), 2);  // the first claim is no change

  const std::vector<StartingPlace> places = starting_places(survey, 2);
  REQUIRE(places.size() == 2);
  check_near(places[0].wins, 0.75);
  check_near(places[1].wins, 0.25);
  for (const StartingPlace& place : places) {
    CHECK(place.stands_out);
    CHECK(place.seat == Story::kNone);
    CHECK(place.taken.value == 1);
  }
  check_says(
      territories_csv("x", campaign->shape(), survey, CsvStyle::comma),
      {"variant,territory,metric,estimate,std_error,ci_low,ci_high,campaigns\nx,A1,changes_of_hands,0,",
       "\nx,A1,win_rate,0.7", "\nx,C1,win_rate,0.2"});
}

TEST_CASE("equal starting places seldom stand out, and their intervals cover the truth", "[release]") {
  const auto campaign = corridor(0.5);
  int alarms = 0;
  int covered = 0;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    const std::vector<StartingPlace> places = starting_places(survey_lands(*campaign, seed, 100), 2);
    alarms += places[0].stands_out || places[1].stands_out ? 1 : 0;
    covered += places[0].wins.interval->low <= 0.5 && places[0].wins.interval->high >= 0.5 ? 1 : 0;
  }
  CHECK(alarms <= 10);
  CHECK(covered >= 184);
}

TEST_CASE("a survey of the map counts what the campaigns' stories tell") {
  const auto [name, settings] =
      GENERATE(table<std::string, Strings>({{"warmaster", {}},
                                            {"blood-in-the-sand", {}},
                                            {"total-war", {"players=4", "map.hexes=2"}},
                                            {"recipe/hex-map", {"rounds=4 + d6", "map.start_land=2"}}}));
  CAPTURE(name);
  constexpr int kCampaigns = kBlock + 3;
  const auto campaign = prepare(load_rules(registry(), name, settings));
  const LandSurvey survey = survey_lands(*campaign, 7, kCampaigns);
  CountedFromStories counted;
  for (int number = 0; number < kCampaigns; ++number) counted.add(campaign->tell(7, number), survey);

  CHECK(std::ranges::max(counted.changes) > 0);
  for (std::size_t place = 0; place < counted.changes.size(); ++place)
    CHECK(total(survey.changes.at(place)) == counted.changes[place]);
  CHECK(survey.starts.size() == counted.starts.size());
  for (const auto& [home, start] : survey.starts) {
    CHECK(total(start.players) == counted.starts[home]);
    CHECK_THAT(total(start.wins), WithinAbs(counted.wins[home], 1e-9));
  }
}

}  // namespace wargauge::test
