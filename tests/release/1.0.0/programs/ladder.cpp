// wargauge, with one more campaign system: a club ladder.
//
// Each week the players pair off at random, and any odd one out rests. A winner gains a medal and a veteran
// unit, and a loser loses a veteran. Each veteran more than the enemy has adds to the chance of winning.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "cli/program.hpp"
#include "io/input_error.hpp"
#include "sim/serial_worker.hpp"

namespace {

using namespace wargauge;

struct Config {
  int players, weeks;
  double veteran_edge;
  bool carry_over;
};

// Rule files, --set, sweeps, sliders and the reference all come from these.
Fields<Config> declare_parameters() {
  Fields<Config> fields;
  fields.whole(&Config::players, "players", 6, {2, kMaxPlayers}, "Players on the ladder.")
      .worth_trying(2, 12, 2);
  fields.whole(&Config::weeks, "weeks", 8, {1, kMaxRounds}, "Length of the campaign.").worth_trying(4, 16, 4);
  fields
      .real(&Config::veteran_edge, "veteran_edge", 0.05, {0, 0.5},
            "What a veteran adds to the chance of a win.")
      .worth_trying(0, 0.2, 0.05)
      .off_at(0.0)
      .is_main();
  fields.flag(&Config::carry_over, "carry_over", true, "If false, veterans count for nothing: the control.");
  return fields;
}

enum Purpose : std::uint32_t { kPairing, kBattle };
enum OwnMeasure { unbeaten_rate = core::kCount };

Shape make_shape(const Config& config) {
  Shape shape;
  for (int seat = 1; seat <= config.players; ++seat) shape.players.push_back(fmt::format("Player {}", seat));
  shape.max_rounds = config.weeks;
  shape.words = {"week", "playing week", "veterans", "medals", "out"};
  shape.thresholds = {.brittle = 0, .spiral = 3};
  shape.measures = core_measures(shape.words, shape.thresholds);
  shape.measures.push_back(
      {"unbeaten_rate", "Ladder", MeasureKind::rate, "How often a player wins every week."});
  shape.setting = fmt::format("{} players, {} weeks", config.players, config.weeks);
  shape.assumptions = "What a veteran is worth rests on no data.";
  return shape;
}

// Each thread has one. It sets its memory aside once, and plays many campaigns in it.
class Ladder final : public SerialWorker {
 public:
  explicit Ladder(const Config& config, std::string* story = nullptr)
      : config_(config),
        story_(story),
        seats_(config.players),
        veterans_(config.players),
        standings_(config.players) {}

  void play_campaign(CampaignLog& log) override {
    std::ranges::fill(veterans_, 0);
    std::ranges::fill(standings_, Standing());
    for (int week = 0; week < config_.weeks; ++week) {
      for (int seat = 0; seat < config_.players; ++seat)
        standings_[seat] = {.condition = veterans_[seat], .holdings = standings_[seat].holdings};
      std::iota(seats_.begin(), seats_.end(), 0);
      shuffle(seats_, log.dice(kPairing));
      for (int place = 0; place + 1 < config_.players; place += 2)
        fight(log, {week, seats_[place], seats_[place + 1]});
      log.end_round(standings_);
    }
    for (const Standing& standing : standings_)
      log.observe_if(unbeaten_rate, standing.holdings == config_.weeks);
  }

 private:
  void fight(CampaignLog& log, const Meeting& meeting) {
    struct Outcome {
      Result attacker;
    };
    const int lead = config_.carry_over ? veterans_[meeting.attacker] - veterans_[meeting.defender] : 0;
    // Passing through here lets `explain` force a battle.
    const Outcome outcome = log.first_battle().decide(meeting, log.dice(kBattle), [&](DiceStream& dice) {
      return Outcome{happens(dice, 0.5 + config_.veteran_edge * lead) ? Result::won : Result::lost};
    });
    log.battle(outcome.attacker);

    const int winner = outcome.attacker == Result::won ? meeting.attacker : meeting.defender;
    const int loser = meeting.attacker + meeting.defender - winner;
    standings_[winner].result = Result::won;
    standings_[loser].result = Result::lost;
    ++standings_[winner].holdings;
    ++veterans_[winner];
    veterans_[loser] = std::max(0, veterans_[loser] - 1);
    if (story_ != nullptr)
      *story_ +=
          fmt::format("Week {}: Player {} beats Player {}.\n", meeting.round + 1, winner + 1, loser + 1);
  }

  const Config& config_;
  std::string* story_;
  std::vector<int> seats_;
  std::vector<int> veterans_;
  std::vector<Standing> standings_;
};

// `replay` plays the same code again, with a story to write in.
std::string tell_story(const Config& config, std::uint64_t seed, std::uint64_t campaign) {
  const Block block{seed, campaign, 1};
  History history(config.players, config.weeks);
  Scores scores(make_shape(config).sums());
  CampaignLog log(block, 0, history, scores);
  std::string story;
  Ladder(config, &story).play_campaign(log);
  return story;
}

class LadderSystem final : public CampaignSystem {
 public:
  std::string name() const override { return "ladder"; }
  std::shared_ptr<const Schema> schema() const override { return schema_; }
  std::vector<Conflict> conflicts(const Rules& /*rules*/) const override { return {}; }

  std::unique_ptr<const Campaign> prepare(const Rules& rules) const override {
    return std::make_unique<SerialCampaign<Config, Ladder>>(fields_.read(rules), make_shape, tell_story);
  }

  BattleReport report_battles(const Rules& /*rules*/, const BattleQuery& /*query*/) const override {
    throw InputError("the ladder has no battle model to show");
  }

 private:
  Fields<Config> fields_ = declare_parameters();
  std::shared_ptr<const Schema> schema_ = std::make_shared<Schema>(Schema{fields_.parameters()});
};

}  // namespace

int main(int argc, char** argv) {
  Registry registry = built_in_registry();
  registry.systems.push_back(std::make_shared<LadderSystem>());
  registry.rule_files["ladder"] = "system = 'ladder'\ndescription = 'A club ladder, with veterans.'";
  return cli::run_program(registry, argc, argv);
}
