// Players' choices, a mix of them, and the provinces that they remember.
#include <functional>

#include "experiments/load_rules.hpp"
#include "models/campaigns/hott/packing.hpp"
#include "models/campaigns/hott/play.hpp"
#include "sim/block_player.hpp"
#include "sim/mix.hpp"
#include "tests/models/campaigns/hott/standings.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

// Plays the second block of seed 1, and shows `look` each season once it is settled.
void watch_seasons(const Rules& rules, const std::function<void(const hott::Season&)>& look) {
  struct SeasonWatcher final : hott::Observer {
    void after_battles(const hott::Season& season) override {
      REQUIRE(consistent(season));
      show(season);
    }
    void after_winter(const hott::Season& /*season*/) override {}
    std::function<void(const hott::Season&)> show;
  } watcher;
  watcher.show = look;
  const hott::Config config = hott::read_config(rules);
  const hott::Tables tables(config, hott::BattleCache({}));
  History history(config.players, config.rounds());
  Scores scores({hott::kMeasures, config.players});
  hott::LaneWorker(config, tables, &watcher).play({1, kBlock}, history, scores);
}

bool is_over_a_lost_town(const hott::Season& season, int lane) {
  const std::vector<field::MatchUp>& match_ups = season.tables.field->setup.match_ups;
  return match_ups[field::match_up_of(season.field.battles[0][lane], match_ups.size())]
      .attacker_once_owned_town;
}

constexpr const char* kWithTowns = "battle.model=field battle.samples=1 house.built_up_area=true ";

}  // namespace

TEST_CASE("a HOTT mix with all its weight on one strategy gives the sums of that strategy") {
  const std::string setting =
      GENERATE("players=6", "battle.model=field battle.samples=1 provinces.terrain=plain,fens");
  const auto preparer = registry().make_preparer({});
  const PlayerStrategy never = {{"targeting", "richest"}, {"provinces.choice", "random"}};
  const Rules usual = hott_rules(setting);
  int tried = 0;
  for (const Parameter& choice : usual.schema->per_player) {
    for (const auto& [value, deed] : choice.deeds) {
      INFO(deed);
      const Tally set = play(*preparer(hott_rules(setting + " " + choice.key + "=" + to_text(value))), 500);
      const PlayerStrategy always = {{choice.key, value}};
      CHECK(play(*preparer(with_mix(usual, {{always, 1}})), 500) == set);
      CHECK(play(*preparer(with_mix(usual, {{never, 0}, {always, 1}})), 500) == set);
      ++tried;
    }
  }
  CHECK(tried == 11);
}

TEST_CASE("in each campaign a HOTT attacker picks by the strategy that it has drawn, then by its ties") {
  const Rules rules =
      with_mix(hott_rules("players=8"), {{{{"targeting", "weakest"}, {"targeting_ties", "poorest"}}, 1},
                                         {{{"targeting", "richest"}, {"targeting_ties", "strongest"}}, 1}});
  const MixDraw draw(rules);
  hott::FactionRows provinces{};
  std::array<int, 2> preferred{};
  watch_seasons(rules, [&](const hott::Season& season) {
    for (int lane = 0; lane < kBlock; ++lane) {
      for (int place = 4; place < 7; ++place) {
        const int strategy = draw(1, kBlock + lane)[hott::card::Seat::of(season.cards[place - 4][lane])];
        const auto appeal = [&](int of) {
          const int morale = hott::card::Morale::of(season.cards[of][lane]);
          const int held = provinces[hott::card::Seat::of(season.cards[of][lane])][lane];
          return strategy == 0 ? std::pair(-morale, -held) : std::pair(held, morale);
        };
        for (int other = place + 1; other < 8; ++other) REQUIRE(appeal(place) >= appeal(other));
        preferred[strategy] += appeal(place) > appeal(place + 1) ? 1 : 0;
      }
    }
    provinces = season.provinces;
  });
  CHECK(std::ranges::min(preferred) > 200);
}

TEST_CASE("a HOTT replay under a mix is the batch's campaign") {
  constexpr int kLane = 9;
  const Rules rules = with_mix(hott_rules("players=5"), {{{{"targeting", "best_odds"}}, 1}, {{}, 1}});
  const auto campaign = prepare(rules);
  const Story story = campaign->tell(5, kBlock + kLane);
  BlockPlayer player(*campaign, 5);
  player.play_alone(0);
  player.play_alone(kBlock);
  int rounds = 0;
  for (const Story::Frame& frame : story.frames) {
    if (frame.round == 0) continue;
    ++rounds;
    CHECK(are_same(frame.standings, player.history().standings(frame.round - 1, kLane)));
  }
  CHECK(rounds == 6);
}

TEST_CASE("a town may revolt just when its first owner attacks to win it back") {
  std::array<std::array<int, 2>, kBlock> lost{};  // by seat: its own provinces that the other holds
  int revolts = 0;
  const Rules rules =
      hott_rules(std::string(kWithTowns) + "provinces.revolt=true players=2 provinces.start=2 years=5");
  watch_seasons(rules, [&](const hott::Season& season) {
    for (int lane = 0; lane < kBlock; ++lane) {
      const int attacker = hott::card::Seat::of(season.cards[0][lane]);
      const bool is_own = lost[lane][attacker] > 0;
      REQUIRE(is_over_a_lost_town(season, lane) == is_own);
      revolts += is_own ? 1 : 0;
      if (hott::report::Fate::of(season.reports[attacker][lane]) !=
          static_cast<int>(hott::Fate::took_province))
        continue;
      is_own ? --lost[lane][attacker] : ++lost[lane][1 - attacker];
    }
  });
  CHECK(revolts > 50);
}

TEST_CASE("a player who attacks any province meets a lost town by its share of the defender's") {
  int chances = 0;
  int met = 0;
  hott::FactionRows provinces{};
  const Rules rules =
      hott_rules(std::string(kWithTowns) +
                 "provinces.revolt=true provinces.choice=random players=2 provinces.start=1 years=40");
  watch_seasons(rules, [&](const hott::Season& season) {
    for (int lane = 0; lane < kBlock; ++lane) {
      if (provinces[hott::card::Seat::of(season.cards[1][lane])][lane] != 2) continue;
      ++chances;
      met += is_over_a_lost_town(season, lane) ? 1 : 0;
    }
    provinces = season.provinces;
  });
  REQUIRE(chances > 1000);
  CHECK_THAT(1.0 * met / chances, WithinAbs(0.5, 0.06));
}

TEST_CASE("remembering first owners changes nothing without towns, or where every town may revolt") {
  const std::string setting = GENERATE(std::string("battle.model=field battle.samples=1 "),
                                       std::string(kWithTowns) + "house.attacker_once_owned_town=true ");
  CHECK(play(*prepare(hott_rules(setting + "provinces.revolt=true")), 500) ==
        play(*prepare(hott_rules(setting + "provinces.revolt=false")), 500));
}

TEST_CASE("a battle over a lost town is fought with the attacker as its first owner") {
  const field::Rulebook usual(*field::parse_facts(nullptr), {.built_up_area = true}, 48);
  const field::Rulebook always(usual, {.built_up_area = true, .attacker_once_owned_town = true}, 48);
  const auto endings = [](const field::Rulebook& rules, bool is_lost) {
    const field::Sample sample(rules, {{.attacker_once_owned_town = is_lost}}, 1, 12, {});
    std::vector<std::uint32_t> numbers(sample.size());
    for (std::uint32_t battle = 0; battle < sample.size(); ++battle)
      numbers[battle] = sample.ending(battle, {12, 12});
    return numbers;
  };
  CHECK((endings(usual, true) == endings(always, false)));
  CHECK((endings(usual, true) != endings(usual, false)));
}

TEST_CASE("HOTT's other ways all draw on one sample of field battles") {
  const Rules rules = load_rules(registry(), "hott/field", {"battle.samples=1"});
  const hott::BattleCache cache({});
  const hott::FieldTables usual(hott::read_config(rules), cache);
  REQUIRE(!rules.schema->other_ways.empty());
  for (const OtherWay& way : rules.schema->other_ways) {
    INFO(way.words);
    Rules other = rules;
    for (const auto& [key, value] : way.settings) other.settings[key] = {value, "a test"};
    CHECK(hott::FieldTables(hott::read_config(other), cache).sample == usual.sample);
  }
}

}  // namespace wargauge::test
