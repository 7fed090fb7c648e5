// The odds model of models/battle/unequal, and scored battles, as column programs. Each side's row works out
// its own part, and the attacker's decides.
#include "models/campaigns/recipe/plan.hpp"

namespace wargauge::recipe {
namespace {

class BattlePlanner {
 public:
  BattlePlanner(Translator& translator, bool is_to_be_played)
      : in_(translator),
        recipe_(translator.recipe),
        config_(translator.recipe.config),
        state_(translator.state),
        builder_(translator.builder),
        is_to_be_played_(is_to_be_played) {}

  BattlePlan plan() && { return {plan_fight(), plan_coin(), plan_count(), plan_upsets()}; }

 private:
  static constexpr double kHopeless = 1e-9;  // stands for a strength of 0
  static constexpr double kMostUnits = 1e5;  // since they fall one at a time

  Term number(double value) { return in_.number(value); }
  Term fighting() { return in_.test(state_.fighting); }
  Term attacks() { return in_.test(state_.attacker); }
  Term result() { return builder_.read(state_.result, {-1, 1}); }
  Term fraction(const char* purpose) { return builder_.roll(Op::fraction, {purpose_of(purpose)}); }
  static Term enemy(Term term) { return apply(Op::look, term, kEnemy); }

  // Each side's result, from what the attacker's row has.
  Term for_both(Term attackers) {
    const Term own = attackers * attacks();
    return own - enemy(own);
  }

  Program plan_fight() {
    const Scope scope = {Sight::battle, fighting()};
    if (recipe_.has(kScore)) {
      fight_for_scores(scope);
      return builder_.finish();
    }
    Term strength = recipe_.has(kStrength) ? in_.formula(kStrength, scope) : number(1);
    builder_.check(
        fighting(), number(0) > strength, strength,
        in_.fault_in(kStrength, "a strength cannot be {}. Give its track a min, or use max(0, ...)"));
    strength = greater(strength, number(kHopeless));
    const Term given_edge = recipe_.has(kEdge) ? in_.formula(kEdge, scope) : number(0);
    const Term edge = (config_.carry_over ? given_edge : number(0)) + in_.skills();
    builder_.check(fighting(), !(number(2 * columns::kLargest) > strength), strength,
                   in_.fault_in(kStrength, "a strength of {} is too large"));
    builder_.put(state_.strength, strength);
    if (config_.battle.model == unequal::ModelKind::odds) {
      fight_by_odds(strength, edge);
    } else {
      builder_.check(
          fighting(), strength > number(kMostUnits * config_.battle.unit_points), strength,
          in_.fault_in(kStrength,
                       "a strength of {} is over the limit of 100,000 units. Raise battle.unit_points"));
      builder_.assign(fighting(), {{state_.edge, edge, in_.fault_in(kEdge, "an edge of {} is too large")}});
    }
    return builder_.finish();
  }

  void fight_for_scores(const Scope& scope) {
    Term score = in_.amount(kScore, scope);
    if (!config_.carry_over) {
      const Term swaps = attacks() & (number(0.5) > fraction("battle"));
      score = select(swaps | enemy(swaps), enemy(score), score);
    }
    const Term higher = (score > enemy(score)) - (enemy(score) > score);
    builder_.assign(in_.test(state_.running), {{state_.scored, select(fighting(), score, number(0)),
                                                in_.fault_in(kScore, "a score of {} is too large")},
                                               {state_.result, for_both(higher)}});
    suffer(number(1));
  }

  // One draw decides: the attacker's win lies lowest, then a draw.
  void fight_by_odds(Term strength, Term edge) {
    const unequal::Config& odds = config_.battle;
    const Term outnumbered = enemy(strength) / strength;
    const double exponent = config_.carry_over ? odds.strength_exponent : 0;
    const bool is_by_multiplying = exponent == std::floor(exponent) && exponent <= 8;
    Term behind = (edge.constant() ? number(0) : enemy(edge) - edge) - number(odds.attacker_edge);
    if (!is_by_multiplying) behind = behind + number(exponent) * apply(Op::log, outnumbered);
    Term against = is_by_multiplying ? power(outnumbered, number(exponent)) : number(1);
    if (behind.constant() != 0)
      against = against * apply(Op::exp, lesser(greater(behind, number(-kCertain)), number(kCertain)));

    const Term winning = number(1 - odds.draw_rate) / (number(1) + against);
    const Term drawn = fraction("battle");
    const Term attackers =
        select(winning > drawn, number(1),
               odds.draw_rate == 0 ? number(-1) : -(drawn > winning + number(odds.draw_rate)));
    builder_.put(state_.result, for_both(attackers));
    suffer(lesser(outnumbered, number(1)));
  }

  // One table has the shares for a loss, a draw and a win, in turn.
  void suffer(Term harm) {
    constexpr int kSteps = 1024;
    if (!in_.used.contains("casualties") || !is_to_be_played_) return;
    const unequal::Config& odds = config_.battle;
    std::vector<double> shares;
    for (const double mean : {odds.loser_loss, (odds.loser_loss + odds.winner_loss) / 2, odds.winner_loss})
      std::ranges::copy(unequal::loss_quantiles(mean, odds.loss_sd, kSteps), std::back_inserter(shares));
    const Term position =
        (result() + number(1)) * number(kSteps + 1) + fraction("casualties") * number(kSteps);
    const Term share = builder_.interpolate(position, std::move(shares)) * harm;
    builder_.put(state_.casualties, select(fighting(), share, number(0)));
  }

  Program plan_coin() {
    const bool is_knockout = config_.pairing == Pairing::knockout;
    if (!is_knockout && config_.playoff == 0) return {};
    const Term is_unsettled =
        fighting() & is_equal(result(), number(0)) & (is_knockout ? number(1) : in_.test(state_.in_playoff));
    builder_.stop_if_none(is_unsettled);
    builder_.assign(
        is_unsettled,
        {{state_.result, for_both(select(number(0.5) > fraction("coin"), number(1), number(-1)))}});
    return builder_.finish();
  }

  Program plan_count() {
    const Term won = result() > number(0);
    const Term lost = number(0) > result();
    builder_.put(state_.won, won);
    builder_.put(state_.lost, lost);
    const bool can_draw = recipe_.has(kScore) || config_.battle.model != unequal::ModelKind::odds ||
                          config_.battle.draw_rate > 0;
    const Term drew = can_draw ? !(won | lost) : number(0);
    builder_.observe(Op::observe, core::attacker_win_rate, attacks(), won);
    builder_.observe(Op::observe, core::draw_rate, attacks(), drew);

    std::vector<columns::Builder::Change> changes;
    const Term even = number(static_cast<int>(Result::even));
    if (recipe_.is_on_map()) {  // where a round may hold several of a player's battles
      builder_.observe(Op::observe_common, common::repeat_battle_loss_rate,
                       fighting() & in_.test(state_.lost_last), lost);
      const Term balance = in_.read(state_.balance) + result();
      changes = {{state_.balance, balance},
                 {state_.lost_last, lost},
                 {state_.outcome, lesser(greater(balance, number(-1)), number(1)) + even}};
    } else {
      builder_.put(state_.outcome, fighting() * even + result());
    }
    const Term streak = in_.read(state_.streak);
    for (const auto& [name, column, value] :
         {std::tuple("streak", state_.streak, result() * (greater(streak * result(), number(0)) + number(1))),
          {"wins", state_.wins, in_.read(state_.wins) + won},
          {"losses", state_.losses, in_.read(state_.losses) + lost},
          {"draws", state_.draws, in_.read(state_.draws) + drew}}) {
      if (in_.used.contains(name)) changes.push_back({column, value});
    }
    builder_.assign(fighting(), changes);
    return builder_.finish();
  }

  // As CampaignLog::weigh_battle.
  Program plan_upsets() {
    const Term own =
        in_.read(recipe_.has(kStrength) && !recipe_.has(kScore) ? state_.strength : state_.condition);
    const Term gap = enemy(own) - own;
    const Term scale = greater(apply(Op::absolute, own), apply(Op::absolute, enemy(own)));
    const Term is_behind = fighting() & result() & (gap > number(0));
    const Term is_medium = number(kSmallGapParts) * gap > scale;
    const Term is_large = number(kLargeGapParts) * gap > scale;
    for (const auto& [measure, where] :
         {std::pair(common::underdog_win_rate, is_behind),
          {common::underdog_small_gap_rate, is_behind & !is_medium},
          {common::underdog_medium_gap_rate, is_behind & is_medium & !is_large},
          {common::underdog_large_gap_rate, is_behind & is_large}})
      builder_.observe(Op::observe_common, measure, where, result() > number(0));
    return builder_.finish();
  }

  Translator& in_;
  const Recipe& recipe_;
  const Config& config_;
  const State& state_;
  columns::Builder& builder_;
  bool is_to_be_played_;
};

}  // namespace

BattlePlan plan_battle(Translator& translator, bool is_to_be_played) {
  return BattlePlanner(translator, is_to_be_played).plan();
}

}  // namespace wargauge::recipe
