#include "models/battle/unequal/config.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/text.hpp"

namespace wargauge::unequal {

Fields<Config> fields(const Config& usual) {
  Fields<Config> fields;
  const auto real = [&](double Config::*member, const char* key, Range valid, const char* doc) -> Parameter& {
    return fields.real(member, key, usual.*member, valid, doc);
  };
  fields
      .choice(&Config::model, "battle.model",
              {{"odds", ModelKind::odds}, {"lanchester", ModelKind::lanchester}},
              "How battles are decided: by one roll against the odds, or by units falling one at a time.")
      .is_main();
  real(&Config::attacker_edge, "battle.attacker_edge", {-3, 3},
       "Added to the attacker's log-odds in an even battle; 0.4 makes 50% about 60%.")
      .worth_trying(-0.4, 0.4, 0.2)
      .off_at(0.0)
      .is_assumed();

  real(&Config::strength_exponent, "battle.strength_exponent", {0, 20},
       "The odds are the ratio of strengths to this power: at 2, twice the strength wins four battles in "
       "five.")
      .worth_trying(1, 4)
      .off_at(0.0)
      .only_with("battle.model", "odds")
      .is_assumed();
  real(&Config::draw_rate, "battle.draw_rate", {0, 1}, "Share of battles that are drawn.")
      .worth_trying(0, 0.2, 0.1)
      .off_at(0.0)
      .only_with("battle.model", "odds")
      .is_assumed();
  real(&Config::winner_loss, "battle.winner_loss", {0, 1},
       "Average share of the winner's points that fall in an even battle.")
      .worth_trying(0.15, 0.45, 0.1)
      .only_with("battle.model", "odds");
  real(&Config::loser_loss, "battle.loser_loss", {0, 1},
       "The same for the loser. A draw costs each side halfway between the two.")
      .worth_trying(0.4, 0.8, 0.1)
      .only_with("battle.model", "odds");
  real(&Config::loss_sd, "battle.loss_sd", {0, 0.5}, "How much those shares vary: their standard deviation.")
      .worth_trying(0, 0.3, 0.1)
      .off_at(0.0)
      .only_with("battle.model", "odds")
      .is_assumed();

  fields
      .whole(&Config::unit_points, "battle.unit_points", usual.unit_points, {1, 10'000}, "Points in a unit.")
      .worth_trying(std::ceil(usual.unit_points / 2.0), 2 * usual.unit_points,
                    std::ceil(usual.unit_points / 2.0))
      .only_with("battle.model", "lanchester");
  fields
      .whole(&Config::turns, "battle.turns", usual.turns, {1, 1000},
             "A battle that lasts this many turns is drawn.")
      .worth_trying(6, 12, 2)
      .only_with("battle.model", "lanchester");
  real(&Config::lethality, "battle.lethality", {0.001, 10},
       "Strength that falls in a turn, on average, for each point of the enemy's strength.")
      .worth_trying(0.05, 0.15, 0.025)
      .only_with("battle.model", "lanchester");
  real(&Config::break_share, "battle.break_share", {0.01, 1},
       "An army withdraws, beaten, once it has lost this share of its points.")
      .worth_trying(0.25, 1, 0.25)
      .only_with("battle.model", "lanchester");
  return fields;
}

std::vector<Conflict> conflicts(const Config& config) {
  std::vector<Conflict> conflicts;
  if (config.model != ModelKind::odds || config.loss_sd == 0) return conflicts;
  for (const auto& [key, mean] : {std::pair("battle.winner_loss", config.winner_loss),
                                  std::pair("battle.loser_loss", config.loser_loss)}) {
    if (config.loss_sd * config.loss_sd < mean * (1 - mean)) continue;
    conflicts.push_back(
        {{key, "battle.loss_sd"},
         fmt::format(
             "shares that average {} ({}) cannot vary as much as battle.loss_sd ({}). Make that {}", mean,
             key, config.loss_sd,
             mean * (1 - mean) > 0 ? "less than " + to_digits(std::sqrt(mean * (1 - mean)), 3) : "0")});
  }
  return conflicts;
}

std::shared_ptr<const Model> make_model(const Config& config) {
  return config.model == ModelKind::odds ? make_odds(config) : make_lanchester(config);
}

}  // namespace wargauge::unequal
