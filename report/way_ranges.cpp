#include "report/way_ranges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/difference.hpp"
#include "analysis/figures.hpp"
#include "io/text.hpp"
#include "report/parts.hpp"
#include "report/question_words.hpp"

namespace wargauge {
namespace {

constexpr const char* kAsWritten = "with these players and readings";

// The excesses of which a grade's words are true, with a point to spare.
Range range_of(const Grade& grade) {
  switch (grade.excess) {
    case Excess::negligible:
      return {-0.03, 0.03};
    case Excess::lower:
      return {-1, 0.0};
    case Excess::slight:
      return {0, grade.or_worse ? 1 : 0.06};
    case Excess::clear:
      return {0.04, grade.or_worse ? 1 : 0.16};
    case Excess::strong:
      return {0.14, 1};
    default:
      return {-1, 1};
  }
}

bool lies_outside(const Estimate& figure, Range range) {
  return figure.interval && (figure.interval->high < range.low || figure.interval->low > range.high);
}

// What was concluded becomes the first of the evidence.
void conclude_instead(Answer& answer, Answer doubt) {
  if (!answer.conclusion.empty())
    doubt.evidence.push_back(
        fmt::format("{}: {}", capitalised(kAsWritten), uncapitalised(answer.conclusion)));
  doubt.evidence.insert(doubt.evidence.end(), answer.evidence.begin(), answer.evidence.end());
  doubt.gravity = answer.gravity;
  doubt.hangs = true;
  answer = std::move(doubt);
}

}  // namespace

WayRanges::WayRanges(const PlayedVariant& variant, std::vector<Assessment> assessments,
                     std::span<const PlayedWay> ways)
    : shape_(variant.shape), ways_{{{"", kAsWritten}, variant, std::move(assessments)}} {
  for (const auto& [way, trial] : ways) ways_.push_back({way, trial.played(), assess(trial.played())});
}

WayRanges::Figures WayRanges::figures_of(int measure) const {
  const MeasureKind kind =
      measure < std::ssize(shape_.measures) ? shape_.measures[measure].kind : MeasureKind::rate;
  Figures figures;
  for (const Way& way : ways_) figures.push_back(estimate(way.played.rules.measure(measure), kind));
  return figures;
}

// A way that asks the question by another measure has no figure.
WayRanges::Figures WayRanges::figures_of(Question question,
                                         std::optional<Estimate> Assessment::*figure) const {
  const auto place = static_cast<int>(question);
  const int measure = ways_.front().assessments[place].measure;
  Figures figures;
  for (const Way& way : ways_) {
    const Assessment& found = way.assessments[place];
    figures.push_back(found.measure == measure ? found.*figure : std::nullopt);
  }
  return figures;
}

// Only those that surely differ are its ends, so luck makes no range.
WayRanges::Spread WayRanges::spread_of(const Figures& figures,
                                       const std::function<bool(const Estimate&)>& differs) const {
  Spread spread;
  for (std::size_t i = 1; figures.front() && i < figures.size(); ++i) {
    if (!figures[i] || !differs(*figures[i])) continue;
    if (figures[i]->value < figures[spread.lowest]->value) spread.lowest = i;
    if (figures[i]->value > figures[spread.highest]->value) spread.highest = i;
    if (std::ranges::count(spread.topics, ways_[i].way.topic) == 0)
      spread.topics.push_back(ways_[i].way.topic);
  }
  return spread;
}

// By 5 points of a rate, or 15% of anything else.
WayRanges::Spread WayRanges::spread_of(const Figures& figures, MeasureKind kind) const {
  return spread_of(figures, [&](const Estimate& other) {
    const Estimate& own = *figures.front();
    const double slack = kind == MeasureKind::rate ? 0.05 : 0.15 * std::abs(own.value);
    return own.interval && lies_outside(other, {own.interval->low - slack, own.interval->high + slack});
  });
}

void WayRanges::give_range(Answer& answer, const std::optional<Answer>& doubt, bool is_bare,
                           const std::string& sentence, const Figures& figures, const Spread& spread,
                           const std::function<std::string(const Estimate&)>& in_words) const {
  if (spread.topics.empty()) return;
  const auto value_at = [&figures](std::size_t place) { return figures[place]->value; };
  const std::set<std::size_t> ends = {spread.lowest, 0, spread.highest};
  std::vector<std::size_t> places(ends.begin(), ends.end());
  std::ranges::stable_sort(places, {}, value_at);
  std::string each;
  for (const std::size_t place : places)
    each += fmt::format("{}{} {}", each.empty() ? "It is " : "; ", in_words(*figures[place]),
                        ways_[place].way.words);
  each += '.';
  const std::string range = fmt::format(fmt::runtime(sentence), in_words(*figures[places.front()]) + " to " +
                                                                    in_words(*figures[places.back()]));
  const std::string hanging = fmt::format("{}, depending on {}.", range, listed(spread.topics));
  if (doubt) return conclude_instead(answer, {doubt->conclusion, {range + ". " + each}});
  if (is_bare && answer.conclusion.empty()) answer.evidence.clear();
  if (is_bare) return conclude_instead(answer, {hanging, {each}});
  answer.evidence.insert(answer.evidence.begin() + std::min<std::ptrdiff_t>(1, std::ssize(answer.evidence)),
                         hanging + ' ' + each);
}

std::optional<Answer> WayRanges::doubt_about(const std::string& claim, const Figures& excesses,
                                             Spread& spread) const {
  if (!excesses.front()) return std::nullopt;
  const Grade grade = grade_of(*excesses.front());
  const Spread doubt =
      spread_of(excesses, [&](const Estimate& one) { return lies_outside(one, range_of(grade)); });
  if (doubt.topics.empty()) return std::nullopt;
  spread = doubt;
  const bool always_holds = grade_of(*excesses[doubt.lowest]).excess >= Excess::slight;
  return Answer{always_holds
                    ? fmt::format("{}, but how far hangs on {}.", capitalised(claim), listed(doubt.topics))
                    : fmt::format("Whether {} hangs on {}.", claim, listed(doubt.topics))};
}

void WayRanges::qualify(Answer& answer, Question question) const {
  const Assessment& found = ways_.front().assessments[static_cast<int>(question)];
  if (found.obstacle == Assessment::Obstacle::by_design) return;
  const bool is_bare = question == Question::evenings || (question == Question::elimination && !found.grade);
  const QuestionWords words = words_of(question, shape_, !is_bare && found.counts_players_out_at_end());
  const Figures figures = question != Question::elimination ? figures_of(question, &Assessment::estimate)
                          : is_bare                         ? figures_of(core::any_elimination_rate)
                                                            : figures_of(found.measure);
  const auto in_words = [question](const Estimate& one) {
    return is_of_wins(question) ? points(one) : percent(one);
  };
  Spread spread = spread_of(figures, MeasureKind::rate);
  const std::optional<Answer> doubt =
      found.grade && !is_bare ? doubt_about(words.claim, figures_of(question, &Assessment::excess), spread)
                              : std::nullopt;
  give_range(answer, doubt, is_bare, words.sentence, figures, spread, in_words);
}

void WayRanges::qualify(Answer& answer, const Highlight& highlight) const {
  const int measure = highlight.measure;
  const MeasureKind kind =
      measure < std::ssize(shape_.measures) ? shape_.measures[measure].kind : MeasureKind::rate;
  const Figures figures = figures_of(measure);
  const auto words = [kind](const Estimate& one) { return in_words(one, kind); };
  Spread spread = spread_of(figures, kind);
  Figures excesses;
  for (const Way& way : ways_) {
    const PlayedVariant& played = way.played;
    excesses.push_back(
        answer.conclusion.empty() || played.control == nullptr
            ? std::nullopt
            : difference({{1, played.rules.measure(measure)}, {-1, played.control->measure(measure)}}));
  }
  const std::optional<Answer> doubt =
      highlight.judgement ? doubt_about(uncapitalised(highlight.judgement->higher), excesses, spread)
                          : std::nullopt;
  give_range(answer, doubt, answer.conclusion.empty(), highlight.sentence, figures, spread, words);
}

Section WayRanges::section() const {
  Table table{.rows = {{"Way"}}, .layout = Table::Layout::stacked};
  for (const Way& way : ways_) table.rows.push_back({capitalised(way.way.words)});
  const auto add = [&table](const std::string& heading, const Figures& figures, const auto& in_words) {
    table.rows.front().push_back(heading);
    for (std::size_t i = 0; i < figures.size(); ++i) table.rows[i + 1].push_back(in_words(figures[i]));
  };
  std::vector<int> measures;
  if (shape_.headline) measures.push_back(shape_.headline->measure);
  for (const Highlight& highlight : shape_.highlights) measures.push_back(highlight.measure);
  for (const int measure : {core::repeat_loss_rate, core::any_elimination_rate}) {
    if (std::ranges::count(measures, measure) == 0) measures.push_back(measure);
  }
  std::erase_if(measures, [this](int measure) { return measure >= std::ssize(shape_.measures); });
  for (const int measure : measures)
    add(shape_.measures[measure].key, figures_of(measure),
        [&](const std::optional<Estimate>& one) { return table_figure(one, shape_.measures[measure].kind); });
  add("opening_gap", figures_of(Question::snowball, &Assessment::estimate),
      [](const std::optional<Estimate>& one) { return difference_figure(one, MeasureKind::rate); });
  return {.heading = "Other players and readings",
          .tables = {table},
          .caption = fmt::format(
              "Each other way has {}, so a small difference would not show.",
              count_of(static_cast<std::int64_t>(ways_.back().played.rules.campaigns()), "campaign")),
          .needs_heading = true};
}

}  // namespace wargauge
