#include "analysis/questions.hpp"

#include <boost/math/distributions/normal.hpp>

#include <algorithm>

#include "analysis/difference.hpp"

namespace wargauge {
namespace {

using Obstacle = Assessment::Obstacle;
using Terms = std::vector<Term>;

Terms less(Terms terms, const Terms& others) {
  for (const Term& term : others) terms.push_back({-term.weight, term.ratio});
  return terms;
}

// The measure after `after_win` is that of an opening loss.
Terms opening_gap_in(const Tally& tally, int after_win) {
  return {{1, tally.common(after_win)}, {-1, tally.common(after_win + 1)}};
}

// What the opening is worth by routes that the last holdings do not show, such as a tie-break. Made-up
// campaigns cannot have those, so the baseline is given them as they are.
Terms hidden_part(const Tally& tally) {
  return less(opening_gap_in(tally, common::win_after_opening_win),
              opening_gap_in(tally, common::placed_after_opening_win));
}

Terms figure_terms(const Assessment& found, const Tally& tally) {
  if (found.question == Question::snowball) return opening_gap_in(tally, common::win_after_opening_win);
  if (found.question != Question::seats) return {{1, tally.measure(found.measure)}};
  return {{1, tally.of_seat(found.best_seat, seat::win_rate)},
          {-1, tally.of_seat(found.worst_seat, seat::win_rate)}};
}

// For the two questions that have one.
Terms spliced_terms(Question question, const Tally& tally) {
  if (question == Question::spiral) return {{1, tally.common(common::spliced_repeat_loss_rate)}};
  Terms terms = opening_gap_in(tally, common::spliced_after_opening_win);
  for (const Term& term : hidden_part(tally)) terms.push_back(term);
  return terms;
}

Terms excess_terms(const Assessment& found, const Tally& tally) {
  return less(figure_terms(found, tally), spliced_terms(found.question, tally));
}

std::optional<Estimate> estimate_of(const Terms& terms) {
  return terms.size() == 1 ? estimate(terms.front().ratio, MeasureKind::rate) : difference(terms);
}

double rate_in(const Ratio& ratio) { return contrast({{1, ratio}}).value_or(Estimate()).value; }

// Chances of winning are small in a large field, and so are the gaps between them.
double scale_of(Question question, const Shape& shape) {
  constexpr double kUsualField = 6;
  return is_of_wins(question) ? std::min(1.0, kUsualField / shape.player_count()) : 1;
}

class Assessor {
 public:
  explicit Assessor(const PlayedVariant& variant)
      : variant_(variant), shape_(variant.shape), rules_(variant.rules) {}

  Assessment harshness() const {
    if (!shape_.headline) return {Question::harshness, Obstacle::not_asked};
    return against_control({.question = Question::harshness, .measure = shape_.headline->measure});
  }

  Assessment spiral() const {
    return against_spliced({.question = Question::spiral, .measure = core::repeat_loss_rate});
  }

  Assessment snowball() const {
    Assessment found = against_spliced(
        {.question = Question::snowball, .measure = rules_.index().place_of(common::win_after_opening_win)});
    if (!found.grade) return found;
    if (is_knock_out()) return unjudged(found, Obstacle::by_design);
    const double too_much_hidden = 0.2 / shape_.player_count();
    const bool is_hidden =
        !found.is_worse_than_baseline() && difference(hidden_part(rules_))->value > too_much_hidden;
    return is_hidden && found.grade->excess != Excess::unclear ? unjudged(found, Obstacle::hidden_winner)
                                                               : found;
  }

  // `has_memory` is whether anything is known to carry over, which a control that changes nothing has missed.
  Assessment elimination(bool has_memory) const {
    // Once someone is out in most campaigns whatever the rules, that rate has no room to show what they add.
    const bool is_saturated =
        rate_in(
            (variant_.control != nullptr ? *variant_.control : rules_).measure(core::any_elimination_rate)) >
        0.5;
    Assessment found = against_control(
        {.question = Question::elimination,
         .measure = is_saturated ? core::eliminated_at_end_rate : core::any_elimination_rate});
    if (rate_in(rules_.measure(core::any_elimination_rate)) == 0)
      return found.grade ? found : against_zero(found);
    if (is_going_out_the_format()) return unjudged(found, Obstacle::by_design);
    return has_memory && !variant_.has_telling_control() ? unjudged(found, Obstacle::no_baseline) : found;
  }

  Assessment seats() const {
    if (shape_.player_count() < 2 || variant_.seat_kinds.empty())
      return {Question::seats, Obstacle::not_asked};
    Assessment found{Question::seats};
    // In a campaign under way, even players who are level have different games to come.
    const int pairs = shape_.rounds_played > 0 ? 0 : find_widest_pair(variant_.seat_kinds, found);
    if (pairs == 0) find_widest_pair(std::vector<int>(shape_.players.size()), found);
    found.estimate = difference(figure_terms(found, rules_));
    if (pairs == 0) return unjudged(found, Obstacle::by_design);

    // The widest of many gaps is partly luck, so its interval is Bonferroni's for them all.
    if (std::optional<Interval>& interval = found.estimate->interval) {
      const boost::math::normal luck;
      const double arm = found.estimate->half_width() * quantile(luck, 0.025 / pairs) / quantile(luck, 0.025);
      interval = {interval->std_error, std::max(-1.0, found.estimate->value - arm),
                  std::min(1.0, found.estimate->value + arm)};
    }
    return against_zero(found);
  }

  // Even a fair league has hopeless games, so this too goes by what the rules add.
  Assessment evenings(bool has_memory) const {
    if (shape_.player_count() < 2) return {Question::evenings, Obstacle::not_asked};
    const Assessment found = against_control(
        {.question = Question::evenings, .measure = rules_.index().place_of(common::hopeless_rate)});
    return found.grade && has_memory && !variant_.has_telling_control()
               ? unjudged(found, Obstacle::no_baseline)
               : found;
  }

 private:
  static Assessment unjudged(Assessment found, Obstacle obstacle) {
    found.obstacle = obstacle;
    found.grade.reset();
    found.baseline = found.excess = found.through_odds = std::nullopt;
    return found;
  }

  Assessment graded(Assessment found) const {
    if (!found.excess) return unjudged(found, found.estimate ? Obstacle::no_baseline : Obstacle::no_cases);
    found.obstacle = Obstacle::none;
    found.grade = grade_of(*found.excess, scale_of(found.question, shape_));
    return found;
  }

  Assessment against_zero(Assessment found) const {
    found.baseline = Estimate{0};
    found.excess = found.estimate;
    return graded(found);
  }

  Assessment against_control(Assessment found) const {
    found.estimate = estimate_of(figure_terms(found, rules_));
    if (variant_.control == nullptr) return graded(found);
    found.baseline = estimate_of(figure_terms(found, *variant_.control));
    found.excess = difference(less(figure_terms(found, rules_), figure_terms(found, *variant_.control)));
    return graded(found);
  }

  Assessment against_spliced(Assessment found) const {
    found.estimate = estimate_of(figure_terms(found, rules_));
    found.baseline = estimate_of(spliced_terms(found.question, rules_));
    found.excess = difference(excess_terms(found, rules_));
    if (variant_.has_telling_control())
      found.through_odds =
          difference(less(excess_terms(found, rules_), excess_terms(found, *variant_.control)));
    return graded(found);
  }

  // Nobody plays on after a loss.
  bool is_knock_out() const {
    return total(rules_.measure(core::repeat_loss_rate).denominator) == 0 && shape_.player_count() > 2 &&
           rate_in(rules_.measure(core::rounds)) > 1;
  }

  // There are two sides; or play goes on until one is left; or the same number always go out, as at a cut.
  bool is_going_out_the_format() const {
    constexpr double kNearlyAll = 0.9;
    constexpr double kRoundingError = 1e-12;
    const Estimate out = *contrast({{1, rules_.measure(core::eliminated_at_end_rate)}});
    return shape_.player_count() == 2 || rate_in(rules_.common(common::last_standing_rate)) > kNearlyAll ||
           (out.value > 0 && out.groups >= kSets && out.interval->std_error < kRoundingError);
  }

  // Among seats of one kind. Returns the number of such pairs.
  int find_widest_pair(const std::vector<int>& kinds, Assessment& found) const {
    std::vector<double> wins(kinds.size());
    for (int player = 0; player < std::ssize(wins); ++player)
      wins[player] = total(rules_.of_seat(player, seat::win_rate).numerator);
    int pairs = 0;
    for (int one = 0; one < std::ssize(wins); ++one) {
      for (int other = 0; other < one; ++other) {
        if (kinds[one] != kinds[other]) continue;
        if (pairs++ > 0 &&
            std::abs(wins[one] - wins[other]) <= wins[found.best_seat] - wins[found.worst_seat])
          continue;
        found.best_seat = wins[one] > wins[other] ? one : other;
        found.worst_seat = one + other - found.best_seat;
      }
    }
    return pairs;
  }

  const PlayedVariant& variant_;
  const Shape& shape_;
  const Tally& rules_;
};

// What variants are compared by: an excess over spliced campaigns, since each has its own; or else the
// figure.
std::optional<Terms> terms_to_compare(const Assessment& found, const Tally& tally) {
  if (found.is_against_spliced())
    return found.grade ? std::optional(excess_terms(found, tally)) : std::nullopt;
  if (!found.estimate || found.obstacle == Obstacle::by_design) return std::nullopt;
  return figure_terms(found, tally);
}

// It agrees with their own grades: two that are both level with their own baselines are not told apart, and
// two of different grades are, if the gap is sure.
Excess grade_gap(const Estimate& gap, const Assessment& one, const Assessment& other, double scale) {
  const Excess found = grade_of(gap, scale).excess;
  if (!one.grade || !other.grade || !gap.interval || may_stay_in_doubt(one.question)) return found;
  const auto [mine, theirs] = std::pair(one.grade->excess, other.grade->excess);
  const bool has_own_baseline = one.is_against_spliced() || one.question == Question::seats;
  if (has_own_baseline && mine == theirs && mine <= Excess::negligible) return mine;
  if (found != Excess::negligible || mine == theirs || scale > 1) return found;
  if (gap.interval->low > 0) return Excess::slight;
  return gap.interval->high < 0 ? Excess::lower : found;
}

}  // namespace

std::string_view name_of(Question question) {
  constexpr std::array kNames = {"harshness", "spiral", "snowball", "elimination", "seats", "evenings"};
  return kNames[static_cast<int>(question)];
}

bool play_alike(const Tally& one, const Tally& other) {
  for (int measure = 0; measure < core::kCount; ++measure) {
    if (one.measure(measure).numerator != other.measure(measure).numerator) return false;
  }
  return true;
}

PlayedVariant::PlayedVariant(const Shape& of_rules, const Tally& played, const Tally* as_control,
                             std::vector<int> kinds)
    : shape(of_rules),
      rules(played),
      control(of_rules.no_control.empty() ? as_control : nullptr),
      seat_kinds(std::move(kinds)) {}

bool PlayedVariant::has_telling_control() const { return control != nullptr && !play_alike(rules, *control); }

std::string_view Assessment::judgement() const {
  constexpr std::array kNames = {"unclear", "level", "lower", "little", "plain", "bad"};
  return grade ? kNames[static_cast<int>(grade->excess)] : "unjudged";
}

std::vector<Assessment> assess(const PlayedVariant& variant) {
  const Assessor assessor(variant);
  const Assessment spiral = assessor.spiral();
  const Assessment snowball = assessor.snowball();
  const auto has_memory = [](const Assessment& found) {
    return found.grade && found.grade->excess >= Excess::clear;
  };
  const bool carries_over = has_memory(spiral) || has_memory(snowball);
  return {
      assessor.harshness(),           spiral, snowball, assessor.elimination(carries_over), assessor.seats(),
      assessor.evenings(carries_over)};
}

std::vector<std::size_t> VariantOrder::compared() const {
  std::vector<std::size_t> variants;
  for (std::size_t one = 0; one < gaps.size(); ++one) {
    if (std::ranges::any_of(gaps[one], [](std::optional<Excess> gap) { return gap.has_value(); }))
      variants.push_back(one);
  }
  return variants;
}

std::vector<std::size_t> VariantOrder::best() const {
  std::vector<std::size_t> variants = compared();
  std::erase_if(variants, [this](std::size_t one) {
    return std::ranges::any_of(gaps[one], [](std::optional<Excess> gap) { return gap >= Excess::slight; });
  });
  return variants;
}

VariantOrder order_variants(const std::vector<PlayedVariant>& variants,
                            const std::vector<Assessment>& assessments, double matters) {
  const Question question = assessments.front().question;
  const bool is_saturated = question == Question::elimination &&
                            std::ranges::any_of(assessments, &Assessment::counts_players_out_at_end);
  std::vector<std::optional<Terms>> terms;
  double scale = 1;
  for (Assessment found : assessments) {
    if (is_saturated) found.measure = core::eliminated_at_end_rate;
    scale = std::min(scale, scale_of(question, variants[terms.size()].shape));
    terms.push_back(terms_to_compare(found, variants[terms.size()].rules));
  }

  VariantOrder order{question, {variants.size(), std::vector<std::optional<Excess>>(variants.size())}};
  for (std::size_t one = 0; one < variants.size(); ++one) {
    for (std::size_t other = 0; other < variants.size(); ++other) {
      if (one == other || !terms[one] || !terms[other]) continue;
      const std::optional<Estimate> gap = difference(less(*terms[one], *terms[other]));
      if (!gap) continue;
      order.gaps[one][other] =
          variants[one].rules == variants[other].rules
              ? Excess::negligible
              : grade_gap(*gap, assessments[one], assessments[other], std::max(1e-9, 100 * matters * scale));
    }
  }
  return order;
}

}  // namespace wargauge
