// The six questions that a verdict answers, each with its one measure and its one baseline. Every command
// and page goes by these. docs/reference/methods.md has the reasoning.
//
//   Question      Measure                                          Baseline
//   harshness     the Shape's headline                             the control
//   spiral        repeat_loss_rate                                 spliced campaigns
//   snowball      opening_gap                                      spliced campaigns
//   elimination   any_elimination_rate, or eliminated_at_end_rate  the control
//   seats         the widest gap in win_rate between like seats    0
//   evenings      hopeless_rate                                    the control
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/grade.hpp"

namespace wargauge {

enum class Question { harshness, spiral, snowball, elimination, seats, evenings };
inline constexpr std::array kQuestions = {Question::harshness,   Question::spiral, Question::snowball,
                                          Question::elimination, Question::seats,  Question::evenings};

std::string_view name_of(Question question);

// Its figure is a gap between two chances of winning, and so is told in points.
constexpr bool is_of_wins(Question question) {
  return question == Question::snowball || question == Question::seats;
}

// It follows from the other faults, so it is no place to begin a search for causes.
constexpr bool is_symptom(Question question) { return question == Question::evenings; }

// Its figure comes from a sample of bounded size, so more campaigns may not settle it.
constexpr bool may_stay_in_doubt(Question question) { return question == Question::evenings; }

// One variant's campaigns. Spirals and snowballing need them played to Depth::verdict.
struct PlayedVariant {
  PlayedVariant(const Shape& of_rules, const Tally& played, const Tally* as_control,
                std::vector<int> kinds = {});

  // Whether there is a control, and it plays any differently.
  bool has_telling_control() const;

  const Shape& shape;
  const Tally& rules;
  const Tally* control;         // on the same luck; or null
  std::vector<int> seat_kinds;  // the same for seats that are meant to be equal; empty if that is not known
};

// Whether the two have the very same core measures, as when a control changes nothing.
bool play_alike(const Tally& one, const Tally& other);

struct Assessment {
  // Why there is no grade.
  enum class Obstacle {
    none,
    not_asked,  // the system has no such question
    no_cases,
    no_baseline,
    by_design,      // a knock-out, a war of two sides, or seats that are set up to differ
    hidden_winner,  // the opening tells on who wins by some route that holdings do not show
  };

  // As verdict.csv has it.
  std::string_view judgement() const;
  bool is_against_spliced() const { return question == Question::spiral || question == Question::snowball; }
  bool counts_players_out_at_end() const { return measure == core::eliminated_at_end_rate; }
  bool is_worse_than_baseline() const { return grade && grade->excess >= Excess::slight; }

  Question question = Question::harshness;
  Obstacle obstacle = Obstacle::none;
  std::optional<Grade> grade;
  std::optional<Estimate> estimate;
  std::optional<Estimate> baseline;
  std::optional<Estimate> excess;
  std::optional<Estimate> through_odds;  // the part of the excess that the control lacks
  int measure = 0;                       // its place; of elimination, whichever was used
  int best_seat = 0;
  int worst_seat = 0;
};

// In the order of kQuestions.
std::vector<Assessment> assess(const PlayedVariant& variant);

// How variants on the same luck stand to one another on one question.
struct VariantOrder {
  bool is_worse(std::size_t one, std::size_t other) const {
    return gaps[one][other] && *gaps[one][other] >= Excess::slight;
  }

  // Those that can be compared with some other.
  std::vector<std::size_t> compared() const;

  // Of them, those that are surely worse than none.
  std::vector<std::size_t> best() const;

  Question question = Question::harshness;
  std::vector<std::vector<std::optional<Excess>>> gaps;  // the one less the other
};

// `assessments` are theirs for one question. A gap under `matters` counts for nothing.
VariantOrder order_variants(const std::vector<PlayedVariant>& variants,
                            const std::vector<Assessment>& assessments, double matters);

}  // namespace wargauge
