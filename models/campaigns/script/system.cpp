#include "models/campaigns/script/system.hpp"

#include <fmt/format.h>

#include "io/text.hpp"
#include "models/battle/unequal/report.hpp"
#include "models/campaigns/script/player.hpp"
#include "models/factions.hpp"

namespace wargauge::script {
namespace {

Shape make_shape(const World& world) {
  constexpr std::size_t kMostHighlights = 3;
  const Script& script = world.script;
  Shape shape;
  shape.players = names_of(world.config.seats);
  shape.words = script.words;
  shape.thresholds = world.config.thresholds;
  shape.measures = core_measures(shape.words, shape.thresholds);
  for (Measure measure : script.measures) {
    measure.key = folded(measure.key);
    if (shape.highlights.size() < kMostHighlights)
      shape.highlights.push_back({static_cast<int>(shape.measures.size()), measure.key + " is {}"});
    shape.measures.push_back(std::move(measure));
  }
  shape.setting = count_of(world.config.players, "player");
  const bool uses_model = script.mentions(":battle");
  shape.control =
      "The control is the same campaigns with c.carry_over false, and with c:battle giving the odds of equal "
      "strengths.";
  if (!uses_model && !script.mentions("carry_over")) {
    shape.no_control =
        "This script neither calls c:battle nor reads c.carry_over, so its control plays just as it does, "
        "and the figures below are not judged. To have them judged, make its battles even when c.carry_over "
        "is false.";
  }
  shape.assumptions =
      uses_model ? world.battles->assumptions()
                 : "The script settles its own battles, so the [battle] settings have no part in it.";
  if (script.mentions(":result")) {
    shape.forcing =
        script.names_battle_dice()
            ? R"(To force a c:result, the dice named "battle" are rolled again. Roll them just before it.)"
            : R"(To force a c:result, everything rolled since the last battle, shuffle or round is rolled again. If that includes any set-up, these figures are wrong: roll the battle's dice just before it, and name them as in c:roll("d6", "battle").)";
  }
  return shape;
}

class System final : public CampaignSystem {
 public:
  std::string name() const override { return "script"; }
  std::shared_ptr<const Schema> schema() const override { return schema_; }
  std::vector<Conflict> conflicts(const Rules& rules) const override {
    return find_conflicts(read_config(rules));
  }
  std::uint64_t usual_campaigns() const override { return 100'000; }

  std::shared_ptr<const Schema> schema_for(const Rules& rules) const override {
    const bool has_none = to_text(rules.value("script")).empty() && to_text(rules.value("code")).empty();
    return has_none ? schema_ : schema_with(read_script(rules));
  }

  std::unique_ptr<const Campaign> prepare(const Rules& rules) const override {
    return std::make_unique<SerialCampaign<World, Player>>(World(rules), make_shape, tell_story);
  }

  // An army of 20 units against ever smaller ones.
  BattleReport report_battles(const Rules& rules, const BattleQuery& query) const override {
    const Config config = read_config(rules);
    const double unit = config.battle.unit_points;
    std::vector<unequal::Example> examples;
    for (const int units : {20, 18, 15, 10, 5, 2})
      examples.push_back({fmt::format("20 to {}", units), {{20 * unit}, {units * unit}}});
    return unequal::report_examples(*unequal::make_model(config.battle), examples, !config.carry_over,
                                    query.sampling.seed);
  }

 private:
  std::shared_ptr<const Schema> schema_ = make_schema();
};

}  // namespace

std::shared_ptr<const CampaignSystem> make_system() { return std::make_shared<System>(); }

}  // namespace wargauge::script
