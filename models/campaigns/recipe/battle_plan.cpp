// The formulas of a battle, and what is counted after one, as column programs.
#include "models/campaigns/recipe/plan.hpp"
#include "models/kit/throwing.hpp"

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

  BattlePlan plan() && {
    plan_.fight = plan_fight();
    plan_losses();
    plan_.toss_coin = plan_coin();
    plan_.count = plan_count();
    plan_.count_upsets = plan_upsets();
    if (recipe_.has_forfeits()) {
      builder_.assign(in_.forfeit(), changes_to_record());
      plan_.count_forfeits = builder_.finish();
    }
    return std::move(plan_);
  }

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

  // Where the term can be found once the program has run.
  Column kept(Term term, Column spare) {
    if (const std::optional<Column> given = builder_.column_of(term)) return *given;
    builder_.put(spare, term);
    return spare;
  }

  Program plan_fight() {
    const Scope scope = {Sight::battle, fighting()};
    plan_.odds.strength = plan_.odds.tilt = kept(number(1), {});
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
    const Term edge = (config_.carry_over ? given_edge : number(0)) + skills_in_play();
    builder_.check(fighting(), !(number(2 * columns::kLargest) > strength), strength,
                   in_.fault_in(kStrength, "a strength of {} is too large"));
    plan_.odds.strength = kept(strength, state_.strength);
    if (config_.battle.model == unequal::ModelKind::odds) {
      weigh(strength, edge);
    } else {
      builder_.check(
          fighting(), strength > number(kMostUnits * config_.battle.unit_points), strength,
          in_.fault_in(kStrength,
                       "a strength of {} is over the limit of 100,000 units. Raise battle.unit_points"));
      builder_.assign(fighting(), {{state_.edge, edge, in_.fault_in(kEdge, "an edge of {} is too large")}});
    }
    return builder_.finish();
  }

  // Whoever throws a game has no chance, unless the other does too.
  Term skills_in_play() {
    if (!offers_throwing(*recipe_.rules.schema)) return in_.skills(Sight::battle);
    const Term until = in_.chosen(kThrowsUntil, 0);
    if (until.constant() == 0) return in_.skills(Sight::battle);
    return in_.skills(Sight::battle) -
           select(in_.read(state_.round) > until, number(0), number(2 * kCertain));
  }

  void fight_for_scores(const Scope& scope) {
    Term score = in_.amount(kScore, scope);
    if (!config_.carry_over) {
      const Term swaps = attacks() & (number(0.5) > fraction("dealing"));
      score = select(swaps | enemy(swaps), enemy(score), score);
    }
    builder_.assign(number(1), {{state_.scored, select(fighting(), score, number(0)),
                                 in_.fault_in(kScore, "a score of {} is too large")}});
    builder_.put(state_.result, for_both((score > enemy(score)) - (enemy(score) > score)));
    plan_.odds.is_decided = true;
  }

  // The tilt is worked out in the defender's row.
  void weigh(Term strength, Term edge) {
    constexpr int kMostFactors = 8;
    const double exponent = config_.carry_over ? config_.battle.strength_exponent : 0;
    Term lead = (edge.constant() ? number(0) : edge - enemy(edge)) - number(config_.battle.attacker_edge);
    if (exponent == std::floor(exponent) && exponent <= kMostFactors) {
      plan_.odds.factors = static_cast<int>(exponent);
    } else {
      lead = lead + number(exponent) * apply(Op::log, strength / enemy(strength));
    }
    lead = lesser(greater(lead, number(-kCertain)), number(kCertain));
    plan_.odds.tilt =
        kept(lead.constant() ? number(std::exp(*lead.constant())) : apply(Op::exp, lead), state_.edge);
    plan_.odds.draw_rate = config_.battle.draw_rate;
  }

  void plan_losses() {
    const unequal::Config& odds = config_.battle;
    if (!in_.used.contains("casualties") || !is_to_be_played_ || odds.model != unequal::ModelKind::odds)
      return;
    for (const double mean : {odds.loser_loss, (odds.loser_loss + odds.winner_loss) / 2, odds.winner_loss}) {
      const std::vector<double> shares = unequal::loss_quantiles(mean, odds.loss_sd, 1 << Odds::kLossBits);
      for (std::size_t step = 1; step < shares.size(); ++step) {
        const double rise = (shares[step] - shares[step - 1]) / (1 << Odds::kFineBits);
        plan_.odds.losses.push_back({shares[step - 1] + rise / 2, rise});
      }
    }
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

  // Of those counts that some formula reads.
  std::vector<columns::Builder::Change> changes_to_record() {
    const Term won = in_.test(state_.won);
    const Term lost = in_.test(state_.lost);
    const Term streak = in_.read(state_.streak);
    std::vector<columns::Builder::Change> changes;
    for (const auto& [name, column, value] :
         {std::tuple("streak", state_.streak, result() * (greater(streak * result(), number(0)) + number(1))),
          {"wins", state_.wins, in_.read(state_.wins) + won},
          {"losses", state_.losses, in_.read(state_.losses) + lost},
          {"draws", state_.draws, in_.read(state_.draws) + !(won | lost)}}) {
      if (in_.used.contains(name)) changes.push_back({column, value});
    }
    return changes;
  }

  Program plan_count() {
    const Term lost = in_.test(state_.lost);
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
    std::ranges::copy(changes_to_record(), std::back_inserter(changes));
    builder_.assign(fighting(), changes);
    return builder_.finish();
  }

  // As CampaignLog::weigh_battle.
  Program plan_upsets() {
    const Term own = in_.read(recipe_.has_strengths() ? plan_.odds.strength : state_.condition);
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
  BattlePlan plan_;
};

}  // namespace

BattlePlan plan_battle(Translator& translator, bool is_to_be_played) {
  return BattlePlanner(translator, is_to_be_played).plan();
}

}  // namespace wargauge::recipe
