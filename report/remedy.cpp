#include "report/remedy.hpp"

#include <fmt/format.h>

#include <functional>
#include <tuple>

#include "analysis/figures.hpp"
#include "analysis/quantity.hpp"
#include "io/text.hpp"
#include "report/parts.hpp"
#include "report/question_words.hpp"

namespace wargauge {
namespace {

const char* relation(const Change& change) {
  if (!change.moved()) return "against";
  return change.verdict == Verdict::lower ? "down from" : "up from";
}

// "13.6% of the time, down from 18.6%".
std::string movement(const Change& change, std::string_view of_what) {
  return fmt::format("{} of {}, {} {}", percent(*change.after), of_what, relation(change),
                     percent(*change.before));
}

bool is_harsh(const std::optional<Grade>& grade) { return grade && grade->excess >= Excess::clear; }

std::string conclude_on_harshness(const ComparedVariant& baseline, const ComparedVariant& variant,
                                  Verdict verdict) {
  if (verdict == Verdict::unclear) return "may or may not be kinder: there are too few campaigns to say";
  if (verdict == Verdict::higher) return "is harsher";
  if (!is_harsh(baseline.harshness) || !variant.harshness)
    return verdict == Verdict::lower ? "is kinder" : "is no kinder or harsher to speak of";
  if (verdict == Verdict::negligible) return "does not cure the harshness, or change it to speak of";
  if (is_harsh(variant.harshness)) return "eases the harshness, but does not cure it";
  if (variant.harshness->or_worse || variant.harshness->excess == Excess::unclear)
    return "eases the harshness, and may cure it";
  return "cures the harshness";
}

std::string grades(const ComparedVariant& baseline, const ComparedVariant& variant) {
  if (!baseline.harshness || !variant.harshness) return "";
  const auto words = [](const Grade& grade) {
    return fmt::format("{}{}", harshness_in_words(grade.excess), grade.or_worse ? " (if not worse)" : "");
  };
  if (baseline.harshness->excess == Excess::unclear || variant.harshness->excess == Excess::unclear)
    return "";
  const std::string before = words(*baseline.harshness);
  const std::string after = words(*variant.harshness);
  const std::string& subject = variant.shape.headline->subject;
  return before == after ? fmt::format("{} stay {}. ", subject, after)
                         : fmt::format("{} go from {} to {}. ", subject, before, after);
}

// By the variant's shift; a variant that was never put in order has only its changes.
Verdict shift_in(Question question, const ComparedVariant& variant) {
  if (variant.shifts.empty()) {
    const std::optional<Quantity> quantity = quantity_for(question, variant.shape);
    const Change* change = quantity ? variant.change_in(quantity->measure.key) : nullptr;
    return change != nullptr ? change->verdict : Verdict::unclear;
  }
  const Excess shift = variant.shifts[static_cast<int>(question)].value_or(Excess::unclear);
  if (shift == Excess::unclear) return Verdict::unclear;
  if (shift == Excess::negligible) return Verdict::negligible;
  return shift == Excess::lower ? Verdict::lower : Verdict::higher;
}

bool is_compared(Question question, const ComparedVariant& variant) {
  return variant.shifts.empty() ? question != Question::seats
                                : variant.shifts[static_cast<int>(question)].has_value();
}

// "makes losses spiral less".
std::string direction_of(Question question, const Shape& shape, bool is_lower) {
  const QuestionWords words = words_of(question, shape);
  return is_lower ? words.lowers : words.raises;
}

const Highlight* highlight_for(const Change& change, const Shape& shape) {
  const auto found = std::ranges::find(shape.highlights, change.measure.key, [&shape](const Highlight& one) {
    return shape.measures[one.measure].key;
  });
  return found != shape.highlights.end() ? &*found : nullptr;
}

// The system's highlights first, and then the rates that move furthest.
std::vector<const Change*> largest_changes(const ComparedVariant& variant) {
  std::vector<const Change*> moved;
  for (const Change& change : variant.changes) {
    if (change.moved()) moved.push_back(&change);
  }
  std::ranges::stable_sort(moved, std::greater(), [&variant](const Change* change) {
    const bool is_own = highlight_for(*change, variant.shape) != nullptr;
    return std::tuple(
        is_own, change->surely_matters(),
        change->measure.kind == MeasureKind::rate && !is_own ? std::abs(change->difference->value) : 0);
  });
  return moved;
}

// For a system with no question of its own.
std::string conclude_on_directions(const ComparedVariant& variant) {
  std::vector<std::string> directions;
  bool is_unclear = false;
  for (const Question question : std::span(kQuestions).subspan(1)) {
    const Verdict shift = shift_in(question, variant);
    if (shift == Verdict::lower || shift == Verdict::higher)
      directions.push_back(direction_of(question, variant.shape, shift == Verdict::lower));
    is_unclear = is_unclear || (shift == Verdict::unclear && is_compared(question, variant));
  }
  if (!directions.empty()) return listed(directions);
  if (const std::vector<const Change*> moved = largest_changes(variant); !moved.empty())
    return fmt::format("{} {}", moved.front()->verdict == Verdict::lower ? "lowers" : "raises",
                       named_by(moved.front()->measure.sentence));
  return is_unclear ? "makes no clear difference" : "makes no difference that matters";
}

// "Armies starve 3% of the time, down from 5%."
std::string change_in_words(const Change& change, const Shape& shape) {
  const std::string after = in_words(change.measure, *change.after);
  const Highlight* own = highlight_for(change, shape);
  return fmt::format("{}, {} {}.",
                     own != nullptr ? fmt::format(fmt::runtime(own->sentence), after)
                                    : first_sentence(change.measure.sentence) + ": " + after,
                     relation(change), in_words(change.measure, *change.before));
}

// Its figure under the variant, against the baseline's.
std::string shift_in_words(const Assessment& before, const Assessment& after,
                           const ComparedVariant& variant) {
  const Shape& shape = variant.shape;
  if (after.question == Question::elimination) {
    const bool is_at_end = before.counts_players_out_at_end() || after.counts_players_out_at_end();
    const Change& change = *variant.change_in(
        shape.measures[is_at_end ? core::eliminated_at_end_rate : core::any_elimination_rate].key);
    return is_at_end ? fmt::format("at the end that is {}", movement(change, plural(shape.player)))
                     : "it happens to someone in " + movement(change, "campaigns");
  }
  if (after.question == Question::seats)
    return fmt::format("the best seat's chance of winning is {} above the worst's, against {}",
                       points(*after.estimate), points(*before.estimate));
  if (!after.is_against_spliced())
    return fmt::format(fmt::runtime(words_of(after.question, shape).sentence + ", against {}"),
                       percent(*after.estimate), percent(*before.estimate));
  const auto figure = after.question == Question::spiral ? percent : points;
  const std::string figures =
      after.question == Question::spiral
          ? fmt::format("a lost {} is followed by another {}", shape.words.round, how_often(*after.estimate))
          : fmt::format(
                "winning the first {}, and not losing it, adds {} to the chance of winning the campaign",
                shape.words.round, points(*after.estimate));
  const std::string luck =
      before.baseline && after.baseline
          ? fmt::format("; {}, {} and {}", kByLuck, figure(*after.baseline), figure(*before.baseline))
          : "";
  return fmt::format("{}, against {}{}", figures, figure(*before.estimate), luck);
}

// Of a campaign under way: whether the change opens it up again.
std::optional<std::string> favourite_in_words(const ComparedVariant& variant) {
  const Change* favourite = nullptr;
  for (const Change& change : variant.changes) {
    if (change.measure.key.starts_with("win_rate@") &&
        (favourite == nullptr || change.before->value > favourite->before->value))
      favourite = &change;
  }
  if (variant.shape.rounds_played == 0 || favourite == nullptr) return std::nullopt;
  return fmt::format("{}, the favourite, wins {}.", favourite->measure.topic,
                     movement(*favourite, "campaigns"));
}

// Each question but the system's own, and then its highlights. If no question moves, what moves most comes
// first.
std::vector<std::string> side_effects(const ComparedVariant& baseline, const ComparedVariant& variant) {
  constexpr std::size_t kMostOthers = 2;
  std::vector<std::string> sentences;
  std::map<Verdict, std::vector<std::string>> unmoved;
  std::string close_call;
  for (std::size_t i = 1; i < std::min(baseline.assessments.size(), variant.assessments.size()); ++i) {
    const Question question = kQuestions[i];
    if (!is_compared(question, variant) || !baseline.assessments[i].estimate ||
        !variant.assessments[i].estimate)
      continue;
    const Verdict shift = shift_in(question, variant);
    if (shift == Verdict::unclear && may_stay_in_doubt(question)) {
      close_call = fmt::format("What it does to {} is too close to call.", topic_of(question));
    } else if (shift == Verdict::unclear || shift == Verdict::negligible) {
      unmoved[shift].emplace_back(topic_of(question));
    } else {
      sentences.push_back(
          fmt::format("It {}: {}.", direction_of(question, variant.shape, shift == Verdict::lower),
                      shift_in_words(baseline.assessments[i], variant.assessments[i], variant)));
    }
  }
  std::vector<const Change*> told;
  if (sentences.empty() && !variant.shape.headline) told = largest_changes(variant);
  told.resize(std::min(told.size(), kMostOthers));
  for (const Change& change : variant.changes) {
    if (change.difference && highlight_for(change, variant.shape) != nullptr &&
        std::ranges::count(told, &change) == 0)
      told.push_back(&change);
  }
  for (const Change* change : told) sentences.push_back(change_in_words(*change, variant.shape));
  for (const auto& [verdict, topics] : unmoved) {
    sentences.push_back(
        verdict == Verdict::negligible
            ? fmt::format("It makes next to no difference to {}.", listed(topics, "or"))
            : fmt::format("There are too few campaigns to say what it does to {}.", listed(topics, "or")));
  }
  if (!close_call.empty()) sentences.push_back(close_call);
  return sentences;
}

// Rules can be so harsh that the system's own question never arises.
std::string without_headline(const ComparedVariant& variant) {
  const Change& brittle = *variant.change_in(variant.shape.measures[core::brittle_rate].key);
  return fmt::format(
      "{} cannot be compared: under one set of rules, the question never arises.{}",
      variant.shape.headline->subject,
      brittle.difference ? fmt::format(" Players fight brittle {}.", movement(brittle, "the time")) : "");
}

bool is_part_of(const std::vector<std::string>& part, const std::vector<std::string>& whole) {
  return std::ranges::all_of(
      part, [&whole](const std::string& item) { return std::ranges::count(whole, item) > 0; });
}

Robustness trace(std::string subject, std::span<const Comparison> comparisons,
                 const std::function<std::string(const Comparison&)>& verdict_in) {
  Robustness robustness{std::move(subject), verdict_in(comparisons.front())};
  std::vector<const Comparison*> simplest_first;
  for (const Comparison& comparison : comparisons) simplest_first.push_back(&comparison);
  std::ranges::stable_sort(simplest_first, {}, [](const Comparison* one) { return one->departures.size(); });
  for (const Comparison* comparison : simplest_first) {
    const std::string verdict = verdict_in(*comparison);
    if (verdict == robustness.as_written) continue;
    auto flip = std::ranges::find(robustness.flips, verdict, &Flip::verdict);
    if (flip == robustness.flips.end()) flip = robustness.flips.insert(flip, {verdict});
    const auto explains = [comparison](const std::vector<std::string>& cause) {
      return is_part_of(cause, comparison->departures);
    };
    if (std::ranges::none_of(flip->causes, explains)) flip->causes.push_back(comparison->departures);
  }
  return robustness;
}

}  // namespace

Answer find_remedy(const ComparedVariant& baseline, const ComparedVariant& variant) {
  Answer remedy{conclude_on_directions(variant), side_effects(baseline, variant)};
  if (const std::optional<std::string> favourite = favourite_in_words(variant);
      favourite && baseline.shape.players == variant.shape.players && baseline.shape.rounds_played > 0)
    remedy.evidence.insert(remedy.evidence.begin(), *favourite);
  const std::optional<Headline>& headline = variant.shape.headline;
  const Change* change =
      headline ? variant.change_in(variant.shape.measures[headline->measure].key) : nullptr;
  if (change == nullptr) return remedy;
  if (!change->difference) {
    remedy.evidence.insert(remedy.evidence.begin(), without_headline(variant));
    return remedy;
  }
  remedy.conclusion = conclude_on_harshness(baseline, variant, shift_in(Question::harshness, variant));
  remedy.evidence.insert(
      remedy.evidence.begin(),
      fmt::format("{}{} {}.", grades(baseline, variant), headline->event, movement(*change, "the time")));
  return remedy;
}

std::vector<Robustness> find_robustness(std::span<const Comparison> comparisons, std::size_t variant) {
  std::vector<Robustness> all = {trace("", comparisons, [variant](const Comparison& comparison) {
    return find_remedy(comparison.variants.front(), comparison.variants[variant]).conclusion;
  })};
  for (const Change& change : comparisons.front().variants[variant].changes) {
    all.push_back(trace(change.measure.key, comparisons, [&](const Comparison& comparison) {
      const Change* same = comparison.variants[variant].change_in(change.measure.key);
      return std::string(name_of(same != nullptr ? same->verdict : Verdict::unclear));
    }));
  }
  return all;
}

}  // namespace wargauge
