#pragma once

#include <functional>
#include <utility>

#include "sim/serial_worker.hpp"

namespace wargauge::test {

// A campaign played one at a time by the given function, with one measure of its own.
class ToyCampaign final : public Campaign {
 public:
  using Play = std::function<void(CampaignLog&)>;
  static constexpr int kOwnMeasure = core::kCount;

  ToyCampaign(int players, Play play, Thresholds thresholds = {5, 3}) : play_(std::move(play)) {
    shape_.players.assign(players, "someone");
    shape_.words = {"round", "round", "strength", "towns", "ruined"};
    shape_.thresholds = thresholds;
    shape_.measures = core_measures(shape_.words, thresholds);
    shape_.measures.push_back({"own", "Own", MeasureKind::mean, "Whatever the test observes."});
  }

  const Shape& shape() const override { return shape_; }
  std::unique_ptr<Worker> make_worker() const override { return std::make_unique<ToyWorker>(play_); }
  std::string narrate(std::uint64_t /*seed*/, std::uint64_t /*campaign*/) const override { return ""; }

 private:
  struct ToyWorker final : SerialWorker {
    explicit ToyWorker(Play play) : play_one(std::move(play)) {}
    void play_campaign(CampaignLog& log) override { play_one(log); }
    Play play_one;
  };

  Shape shape_;
  Play play_;
};

}  // namespace wargauge::test
