// The CampaignSystem of a game on a map, which is played one campaign at a time. Its `State` is a MapState,
// whose World is made from the Rules. In that state's namespace the game defines:
//
//   std::vector<Conflict> find_conflicts(const Config&);
//   BattleReport battle_report(const Config&, std::uint64_t seed);
//   Shape make_shape(const World&);             // by `map_shape`
//   void score_campaign(State&, CampaignLog&);  // by `score_with`
//   Story write_diary(State&, Luck);            // by a MapDiary
#pragma once

#include "models/kit/map_state.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge {

template <class State>
class MapCampaign final : public Campaign {
 public:
  explicit MapCampaign(const Rules& rules) : world_(rules), shape_(make_shape(world_)) {}

  const Shape& shape() const override { return shape_; }
  std::unique_ptr<Worker> make_worker() const override { return std::make_unique<StateWorker>(world_); }
  std::string narrate(std::uint64_t seed, std::uint64_t campaign) const override {
    return tell(seed, campaign).text();
  }

  // A campaign has one watcher, so it is played twice: for the diary, and for the scorer's standings.
  Story tell(std::uint64_t seed, std::uint64_t campaign) const override {
    State state(world_);
    Story story = write_diary(state, {seed, campaign});
    const Block block{seed, campaign, 1};
    History history(shape_.player_count(), shape_.max_rounds);
    Scores scores(shape_.sums());
    CampaignLog log(block, 0, history, scores);
    score_campaign(state, log);
    for (Story::Frame& frame : story.frames) {
      if (frame.round > 0) frame.standings = log.standings(frame.round - 1);
    }
    story.winners = log.winners();
    return story;
  }

 private:
  class StateWorker final : public SerialWorker {
   public:
    explicit StateWorker(const typename State::World& world) : state_(world) {}

   private:
    void play_campaign(CampaignLog& log) override { score_campaign(state_, log); }

    State state_;
  };

  typename State::World world_;
  Shape shape_;
};

template <class State>
class MapCampaignSystem final : public CampaignSystem {
 public:
  using ConfigReader = typename State::Config (*)(const Rules&);

  MapCampaignSystem(std::string name, std::shared_ptr<const Schema> schema, ConfigReader read_config)
      : name_(std::move(name)), schema_(std::move(schema)), read_config_(read_config) {}

  std::string name() const override { return name_; }
  std::shared_ptr<const Schema> schema() const override { return schema_; }
  std::uint64_t usual_campaigns() const override { return 100'000; }

  std::vector<Conflict> conflicts(const Rules& rules) const override {
    return find_conflicts(read_config_(rules));
  }

  std::unique_ptr<const Campaign> prepare(const Rules& rules) const override {
    return std::make_unique<MapCampaign<State>>(rules);
  }

  BattleReport report_battles(const Rules& rules, const BattleQuery& query) const override {
    return battle_report(read_config_(rules), query.sampling.seed);
  }

 private:
  std::string name_;
  std::shared_ptr<const Schema> schema_;
  ConfigReader read_config_;
};

}  // namespace wargauge
