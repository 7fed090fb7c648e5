#include "report/remedy.hpp"

#include <fmt/format.h>

#include <functional>

#include "analysis/figures.hpp"
#include "io/text.hpp"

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

// For a system with no question of its own.
std::string conclude_on_measures(const ComparedVariant& variant) {
  const auto count = std::ranges::count_if(variant.changes, &Change::moved);
  if (count > 0) return fmt::format("changes {} of the {} measures", count, variant.changes.size());
  const bool unclear = std::ranges::any_of(variant.changes, [](const Change& change) {
    return change.difference && change.verdict == Verdict::unclear;
  });
  return unclear ? "makes no clear difference" : "makes no difference that matters";
}

std::vector<std::string> highlights(const ComparedVariant& variant) {
  std::vector<std::string> sentences;
  for (const auto& [measure, sentence, judgement] : variant.shape.highlights) {
    const Change* change = variant.change_in(variant.shape.measures[measure].key);
    if (change == nullptr || !change->difference) continue;
    sentences.push_back(fmt::format(
        "{}, {} {}.", fmt::format(fmt::runtime(sentence), in_words(*change->after, change->measure.kind)),
        relation(*change), in_words(*change->before, change->measure.kind)));
  }
  return sentences;
}

// The system's highlights; then spirals, snowballing and elimination, each by one rate.
std::vector<std::string> side_effects(const ComparedVariant& variant) {
  struct Question {
    core::Index measure;
    const char* topic;
    const char* subject;
    std::string event;
    const char* of_what;
  };
  const std::vector<Question> questions = {
      {core::repeat_loss_rate, "spirals", "Losses spiral", "a loss is followed by another", "the time"},
      {core::leader_holds_rate, "snowballing", "Leaders snowball", "a leader at halfway finishes top",
       "the time"},
      {core::any_elimination_rate, "elimination", "Players go out",
       fmt::format("someone is {} in", variant.shape.words.out), "campaigns"}};
  std::vector<std::string> sentences = highlights(variant);
  std::map<Verdict, std::vector<std::string>> unmoved;
  for (const Question& question : questions) {
    const Change& change = *variant.change_in(variant.shape.measures[question.measure].key);
    if (change.moved()) {
      sentences.push_back(fmt::format("{} {}: {} {}.", question.subject,
                                      change.verdict == Verdict::lower ? "less" : "more", question.event,
                                      movement(change, question.of_what)));
    } else if (change.difference) {
      unmoved[change.verdict].emplace_back(question.topic);
    }
  }
  for (const auto& [verdict, topics] : unmoved) {
    sentences.push_back(
        verdict == Verdict::negligible
            ? fmt::format("It makes no difference that matters to {}.", listed(topics, "or"))
            : fmt::format("There are too few campaigns to say what it does to {}.", listed(topics, "or")));
  }
  return sentences;
}

// Rules can be so harsh that the system's own question never arises.
std::string without_headline(const ComparedVariant& variant, const Measure& measure) {
  const Change& brittle = *variant.change_in(variant.shape.measures[core::brittle_rate].key);
  return fmt::format(
      "{} cannot be compared: one set of rules has no cases for {}.{}", variant.shape.headline->subject,
      measure.key,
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
  Answer remedy{conclude_on_measures(variant), side_effects(variant)};
  const std::optional<Headline>& headline = variant.shape.headline;
  const Change* change =
      headline ? variant.change_in(variant.shape.measures[headline->measure].key) : nullptr;
  if (change == nullptr) return remedy;
  if (!change->difference) {
    remedy.evidence.insert(remedy.evidence.begin(), without_headline(variant, change->measure));
    return remedy;
  }
  remedy.conclusion = conclude_on_harshness(baseline, variant, change->verdict);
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
