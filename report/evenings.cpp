#include "report/evenings.hpp"

#include <fmt/format.h>

#include "analysis/figures.hpp"
#include "analysis/quantity.hpp"
#include "io/text.hpp"
#include "report/question_words.hpp"
#include "sim/hope_table.hpp"

namespace wargauge {
namespace {

std::string deciding_in_words(const Shape& shape, const Tally& tally) {
  const std::optional<Estimate> decided = common_quantity(common::decided_round, shape).in(tally);
  if (!decided) return "";
  const double rounds = estimate(tally.measure(core::rounds), MeasureKind::mean)->value;
  return fmt::format(
      "On average it is decided in {0} {1} of {2}. That is the {0} in which the winner takes the lead for "
      "good, or else the last. {3}",
      shape.words.round, to_digits(decided->value, 2), to_digits(shape.rounds_played + rounds, 2),
      shape.rounds_played > 0 ? "A lead that is held already may be older than that says. " : "");
}

std::string leaving_in_words(const Shape& shape, const Tally& tally) {
  const std::optional<Estimate> leavers = common_quantity(common::quit_rate, shape).in(tally);
  if (!shape.can_anyone_leave || !leavers) return "It is assumed that nobody leaves.";
  return fmt::format("{} of players leave for good.", capitalised(percent(*leavers)));
}

}  // namespace

Answer wasted_evenings(const PlayedVariant& variant, const Assessment& found) {
  const Shape& shape = variant.shape;
  Answer answer{"", {deciding_in_words(shape, variant.rules) + leaving_in_words(shape, variant.rules)}};
  if (!found.estimate) return answer;
  const std::string share = found.estimate->value == 0 ? "None" : capitalised(percent(*found.estimate));
  const bool is_telling =
      found.grade && found.grade->excess != Excess::unclear && variant.has_telling_control();
  constexpr std::array kBeside = {"",          "about as many as", "fewer than", "a little more than",
                                  "more than", "far more than"};
  answer.conclusion = fmt::format(
      fmt::runtime(words_of(found.question, shape).sentence + "{}."), share,
      is_telling ? fmt::format(", {} {}", kBeside[static_cast<int>(found.grade->excess)], shape.in_control)
                 : "");
  answer.evidence.push_back(fmt::format(
      "No real hope is under a {}% chance of winning the campaign, going by the {} and the gap "
      "to the best rival in {}.{}",
      to_digits(100 * kHopelessShare / shape.player_count(), 3), shape.words.round, shape.words.holdings,
      found.baseline && variant.has_telling_control()
          ? fmt::format(" {}, that is so of {} of games.", capitalised(shape.in_control),
                        percent(*found.baseline))
          : ""));
  return answer;
}

}  // namespace wargauge
