#include "report/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "analysis/difference.hpp"
#include "analysis/figures.hpp"

namespace wargauge {
namespace {

// What to conclude, in the order of Excess.
using Conclusions = std::array<std::string, 6>;

std::string judge(const Estimate& excess, const Conclusions& conclusions) {
  const Grade grade = grade_of(excess);
  const bool may_be_slight =
      grade.excess == Excess::lower && band_of(-excess.interval.value_or(Interval()).high) == Excess::slight;
  if (may_be_slight) return conclusions[static_cast<int>(grade.excess)] + ", if only a little.";
  return conclusions[static_cast<int>(grade.excess)] + (grade.or_worse ? ", if not worse." : ".");
}

class Judge {
 public:
  Judge(const Shape& shape, const Tally& rules, const Tally* control)
      : shape_(shape), rules_(rules), control_(control) {}

  Finding headline(const Headline& own) const {
    if (!occurs(own.measure)) {
      return {"", fmt::format("{} cannot be judged: {}", own.subject, no_cases(own.measure))};
    }
    const auto say = [&own](Excess excess) {
      return fmt::format("{} are {}", own.subject, harshness_in_words(excess));
    };
    using enum Excess;
    return {conclude({{1, own.measure}}, {"Too few campaigns to say how harsh the rules are", say(negligible),
                                          say(lower), say(slight), say(clear), say(strong)}),
            fmt::format("{} {} of the time{}.", own.event, rate(own.measure), in_control(own.measure))};
  }

  // Those with a judgement get a finding each, and the others share one.
  std::vector<Finding> highlights() const {
    std::vector<Finding> findings;
    std::vector<std::string> stated;
    for (const auto& [measure, sentence, judgement] : shape_.highlights) {
      const MeasureKind kind = shape_.measures[measure].kind;
      const std::optional<Estimate> found = estimate(rules_.measure(measure), kind);
      if (!found) continue;
      const std::string evidence = fmt::format(fmt::runtime(sentence), in_words(*found, kind));
      if (judgement) {
        const auto& [unclear, level, lower, higher] = *judgement;
        findings.push_back({conclude({{1, measure}}, {unclear, level, lower, higher + " a little", higher,
                                                      higher + " badly"}),
                            evidence + in_control(measure) + '.'});
      } else {
        stated.push_back(evidence + '.');
      }
    }
    if (!stated.empty()) findings.insert(findings.begin(), {"", fmt::to_string(fmt::join(stated, " "))});
    return findings;
  }

  std::optional<Finding> endlessness() const {
    constexpr double kMany = 0.01;
    if (rate_in(rules_, core::cut_short_rate).value_or(Estimate()).value < kMany) return std::nullopt;
    return Finding{"Some campaigns do not end.",
                   fmt::format("{} were stopped as they stood, at the limit of 1,000 {}s.",
                               rate(core::cut_short_rate), shape_.words.round)};
  }

  Finding spirals() const {
    if (!occurs(core::repeat_loss_rate)) {
      return {"", "Spirals cannot be judged: " + no_cases(core::repeat_loss_rate)};
    }
    std::string evidence = fmt::format("After a loss, a player loses again {} of the time{}.",
                                       rate(core::repeat_loss_rate), in_control(core::repeat_loss_rate));
    if (occurs(core::spiral_rate)) {
      evidence += fmt::format(" A losing run of {} is completed in {} of {}s{}.", shape_.thresholds.spiral,
                              rate(core::spiral_rate), shape_.words.fought, in_control(core::spiral_rate));
    }
    return {conclude({{1, core::repeat_loss_rate}},
                     {"Too few campaigns to say whether losses spiral", "Losses do not spiral to speak of",
                      "The rules help losers back up", "Losses spiral a little", "Losses spiral",
                      "Losses spiral badly"}),
            evidence};
  }

  Finding snowballing() const {
    for (const int measure : {core::top_after_opening_win, core::top_after_opening_loss}) {
      if (!occurs(measure)) return {"", "Snowballing cannot be judged: " + no_cases(measure)};
    }
    const std::vector<Part> gap = {{1, core::top_after_opening_win}, {-1, core::top_after_opening_loss}};
    const auto in_control = control_ != nullptr ? difference(terms(gap, *control_, 1)) : std::nullopt;
    return {conclude(gap, {"Too few campaigns to say whether leaders snowball",
                           "Leaders do not snowball to speak of", "The rules pull leaders back",
                           "Leaders snowball a little", "Leaders snowball", "Leaders snowball badly"}),
            fmt::format("Of those who win their first {}, {} finish top; of those who lose it, {}. That is a "
                        "gap of {}{}.",
                        shape_.words.fought, rate(core::top_after_opening_win),
                        rate(core::top_after_opening_loss), points(*difference(terms(gap, rules_, 1))),
                        in_control ? fmt::format(" (control: {})", points(*in_control)) : "")};
  }

  Finding elimination() const {
    const std::string& out = shape_.words.out;
    const auto say = [&out](const char* how) {
      return fmt::format("The rules leave players {} {}", out, how);
    };
    const auto never = [](const Tally& tally) {
      return rate_in(tally, core::any_elimination_rate).value_or(Estimate()).value == 0;
    };
    constexpr std::uint64_t kEnoughToTell = 400;  // to put it under 1%
    if (never(rules_) && (control_ == nullptr || (never(*control_) && rules_.campaigns() >= kEnoughToTell)))
      return {"", fmt::format("Nobody was ever {}, so that happens in {} of campaigns.", out,
                              rate(core::any_elimination_rate))};
    // Once someone is out in most campaigns whatever the rules, that rate has no room to show what they add.
    const bool saturated = control_ != nullptr && rate_in(*control_, core::any_elimination_rate)->value > 0.5;
    const int of_players = saturated ? core::eliminated_at_end_rate : core::elimination_rate;
    return {conclude({{1, saturated ? of_players : core::any_elimination_rate}},
                     {fmt::format("Too few campaigns to say whether the rules leave players {}", out),
                      say("about as often as luck does"), say("less often"), say("a little more often"),
                      say("more often"), say("far more often")}),
            fmt::format("Someone is {} at some point in {} of campaigns{}; {} {} of players{}.", out,
                        rate(core::any_elimination_rate), in_control(core::any_elimination_rate),
                        saturated ? "at the end, so are" : "it happens to", rate(of_players),
                        in_control(of_players))};
  }

 private:
  struct Part {
    double weight;
    int measure;
  };

  static std::vector<Term> terms(const std::vector<Part>& parts, const Tally& tally, double sign) {
    std::vector<Term> result;
    result.reserve(parts.size());
    for (const Part& part : parts) result.push_back({sign * part.weight, tally.measure(part.measure)});
    return result;
  }

  static std::optional<Estimate> rate_in(const Tally& tally, int measure) {
    return estimate(tally.measure(measure), MeasureKind::rate);
  }

  bool occurs(int measure) const { return rate_in(rules_, measure).has_value(); }
  std::string rate(int measure) const { return percent(*rate_in(rules_, measure)); }

  std::string no_cases(int measure) const {
    return fmt::format("these campaigns hold no cases for {}.", shape_.measures[measure].key);
  }

  std::string in_control(int measure) const {
    const std::optional<Estimate> found = control_ != nullptr ? rate_in(*control_, measure) : std::nullopt;
    if (!found) return "";
    return fmt::format(" (control: {})", found->value == 0 && rate_in(rules_, measure)->value > 0
                                             ? "never seen"
                                             : percent(*found));
  }

  std::string conclude(const std::vector<Part>& parts, const Conclusions& conclusions) const {
    if (control_ == nullptr) return "";
    std::vector<Term> all = terms(parts, rules_, 1);
    for (const Term& term : terms(parts, *control_, -1)) all.push_back(term);
    const std::optional<Estimate> excess = difference(all);
    return excess ? judge(*excess, conclusions)
                  : "The control holds no such cases, so there is nothing to judge this by.";
  }

  const Shape& shape_;
  const Tally& rules_;
  const Tally* control_;
};

}  // namespace

std::string_view harshness_in_words(Excess excess) {
  constexpr std::array kWords = {"unclear", "not harsh",    "kinder than no carry-over at all",
                                 "mild",    "fairly harsh", "harsh"};
  return kWords[static_cast<int>(excess)];
}

std::vector<Finding> find_verdict(const Shape& shape, const Tally& rules, const Tally* control) {
  const Judge judge(shape, rules, shape.no_control.empty() ? control : nullptr);
  std::vector<Finding> findings = judge.highlights();
  findings.insert(findings.end(), {judge.spirals(), judge.snowballing(), judge.elimination()});
  if (shape.headline) findings.insert(findings.begin(), judge.headline(*shape.headline));
  if (const std::optional<Finding> warning = judge.endlessness()) findings.insert(findings.begin(), *warning);
  return findings;
}

}  // namespace wargauge
