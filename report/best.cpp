#include "report/best.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "analysis/figures.hpp"
#include "io/text.hpp"
#include "report/parts.hpp"

namespace wargauge {
namespace {

std::vector<std::string> names_at(const std::vector<std::size_t>& places, const Comparison& comparison) {
  std::vector<std::string> names(places.size());
  std::ranges::transform(places, names.begin(),
                         [&comparison](std::size_t place) { return comparison.variants[place].name; });
  std::ranges::sort(names);
  return names;
}

bool is_in_doubt(const VariantOrder& order) {
  return std::ranges::any_of(order.gaps, [](const auto& row) {
    return std::ranges::count(row, std::optional(Excess::unclear)) > 0;
  });
}

// "hott/gentle is best for harshness and spirals.", for each set of variants that is best for anything.
std::vector<std::string> winners_in_words(const Comparison& comparison) {
  std::vector<std::pair<std::vector<std::string>, std::vector<std::string>>> topics_by_names;
  for (const VariantOrder& order : comparison.orders) {
    if (order.best().size() == order.compared().size()) continue;
    const std::vector<std::string> names = names_at(order.best(), comparison);
    auto same = std::ranges::find(topics_by_names, names, [](const auto& entry) { return entry.first; });
    if (same == topics_by_names.end()) same = topics_by_names.insert(same, {names, {}});
    same->second.emplace_back(topic_of(order.question));
  }
  std::vector<std::string> sentences;
  sentences.reserve(topics_by_names.size());
  for (const auto& [names, topics] : topics_by_names)
    sentences.push_back(fmt::format("{} {} best for {}.", listed_up_to(4, names),
                                    names.size() == 1 ? "is" : "are", listed(topics)));
  return sentences;
}

std::vector<std::string> ties_in_words(const Comparison& comparison) {
  std::map<bool, std::vector<std::string>> topics_by_doubt;
  for (const VariantOrder& order : comparison.orders) {
    // Each variant's own answer speaks of such a doubt.
    if (may_stay_in_doubt(order.question) && is_in_doubt(order)) continue;
    if (!order.compared().empty() && order.best().size() == order.compared().size())
      topics_by_doubt[is_in_doubt(order)].emplace_back(topic_of(order.question));
  }
  std::vector<std::string> sentences;
  sentences.reserve(topics_by_doubt.size());
  for (const auto& [is_unclear, topics] : topics_by_doubt)
    sentences.push_back(fmt::format(
        "There {} for {}.",
        is_unclear ? "are too few campaigns to say which is best" : "is nothing to choose between them",
        listed(topics, "or")));
  return sentences;
}

// For each two variants whose order is the other way round in `other`: "A is better than B for spirals".
std::set<std::string> reversed_orders(const Comparison& as_written, const Comparison& other) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> topics;
  const std::vector<ComparedVariant>& variants = as_written.variants;
  for (std::size_t question = 0; question < as_written.orders.size(); ++question) {
    for (std::size_t better = 0; better < variants.size(); ++better) {
      for (std::size_t worse = 0; worse < variants.size(); ++worse) {
        if (as_written.orders[question].is_worse(better, worse) &&
            other.orders[question].is_worse(worse, better))
          topics[{variants[better].name, variants[worse].name}].emplace_back(topic_of(kQuestions[question]));
      }
    }
  }
  std::set<std::string> phrases;
  for (const auto& [names, all] : topics)
    phrases.insert(fmt::format("{} is worse than {} for {}", names.second, names.first, listed(all)));
  return phrases;
}

// The same for the system's highlights, of which neither end is better.
std::set<std::string> reversed_highlights(const Comparison& as_written, const Comparison& other) {
  std::set<std::string> phrases;
  for (std::size_t i = 1; i < as_written.variants.size(); ++i) {
    const ComparedVariant& variant = as_written.variants[i];
    for (const Highlight& highlight : variant.shape.highlights) {
      const Measure& measure = variant.shape.measures[highlight.measure];
      const Change* before = variant.change_in(measure.key);
      const Change* after = other.variants[i].change_in(measure.key);
      if (before == nullptr || after == nullptr || !before->moved() || !after->moved() ||
          before->verdict == after->verdict)
        continue;
      const bool is_higher = after->verdict == Verdict::higher;
      phrases.insert(fmt::format("{} is higher under {} than under {}", named_by(measure.sentence),
                                 (is_higher ? variant : as_written.variants.front()).name,
                                 (is_higher ? as_written.variants.front() : variant).name));
    }
  }
  return phrases;
}

// Each is told once, with the fewest departures that bring it about.
std::vector<std::string> reversals_in_words(std::span<const Comparison> comparisons) {
  std::vector<const Comparison*> simplest_first;
  for (const Comparison& comparison : comparisons.subspan(1)) simplest_first.push_back(&comparison);
  std::ranges::stable_sort(simplest_first, {}, [](const Comparison* one) { return one->departures.size(); });
  std::set<std::string> told;
  std::vector<std::string> sentences;
  for (const Comparison* other : simplest_first) {
    std::set<std::string> phrases = reversed_orders(comparisons.front(), *other);
    phrases.merge(reversed_highlights(comparisons.front(), *other));
    std::erase_if(phrases, [&told](const std::string& phrase) { return !told.insert(phrase).second; });
    if (!phrases.empty())
      sentences.push_back(fmt::format("But with {} the order is reversed: {}.", listed(other->departures),
                                      listed_up_to(3, {phrases.begin(), phrases.end()})));
  }
  return sentences;
}

bool is_shown(const Assessment& found) {
  return found.estimate && found.obstacle != Assessment::Obstacle::by_design;
}

std::string figure_for(const Assessment& found, const ComparedVariant& variant, bool is_at_end) {
  if (found.is_against_spliced())
    return found.excess ? difference_figure(found.excess, MeasureKind::rate) : "-";
  if (!is_shown(found)) return "-";
  if (found.question == Question::seats)
    return difference_figure(found.estimate, MeasureKind::rate).substr(found.estimate->value > 0 ? 1 : 0);
  const bool is_by_players = found.question == Question::elimination && is_at_end;
  return percent_or_never(is_by_players ? *variant.results.estimates[core::eliminated_at_end_rate]
                                        : *found.estimate);
}

}  // namespace

Answer find_best(std::span<const Comparison> comparisons) {
  constexpr std::size_t kMostReversals = 2;  // in the conclusion
  std::vector<std::string> sentences = winners_in_words(comparisons.front());
  std::vector<std::string> evidence = ties_in_words(comparisons.front());
  if (sentences.empty()) sentences.swap(evidence);
  if (sentences.empty()) sentences = {"None can be called best: they have no question in common."};
  const std::vector<std::string> reversals = reversals_in_words(comparisons);
  for (std::size_t i = 0; i < reversals.size(); ++i)
    (i < kMostReversals ? sentences : evidence).push_back(reversals[i]);
  if (comparisons.size() > 1 && reversals.empty())
    sentences.emplace_back("None of the other assumptions reverses an order.");
  return {fmt::to_string(fmt::join(sentences, " ")), evidence};
}

std::size_t most_promising(const Comparison& comparison) {
  const auto decisive = std::ranges::find_if(comparison.orders, [](const VariantOrder& order) {
    return order.best().size() < order.compared().size();
  });
  std::vector<std::size_t> places(comparison.variants.size());
  std::iota(places.begin(), places.end(), 0);
  if (decisive != comparison.orders.end() && !decisive->best().empty()) places = decisive->best();
  return std::ranges::max(places, {},
                          [&comparison](std::size_t place) { return comparison.variants[place].name; });
}

Table side_by_side(const Comparison& comparison) {
  const bool is_at_end = std::ranges::any_of(comparison.variants, [](const ComparedVariant& variant) {
    return variant.assessments[static_cast<int>(Question::elimination)].counts_players_out_at_end();
  });
  const std::array<std::pair<const char*, const char*>, kQuestions.size()> headings_and_notes = {{
      {"harshness", ""},
      {"spirals", ""},
      {"snowballing", ""},
      {"elimination", is_at_end ? " Elimination is the share of players who end out."
                                : " Elimination is the share of campaigns with any."},
      {"seat gap", ""},
      {"hopeless", " Hopeless is the share of games begun with no real hope."},
  }};
  Table table{.rows = std::vector<Cells>(comparison.variants.size() + 1, {"Less is better"}),
              .note = fmt::format("Spirals and snowballing are in points above what happens {}.", kByLuck)};
  for (std::size_t i = 0; i < comparison.variants.size(); ++i)
    table.rows[i + 1] = {comparison.variants[i].name};
  for (const Question question : kQuestions) {
    const auto place = static_cast<int>(question);
    if (std::ranges::none_of(comparison.variants, [place](const ComparedVariant& one) {
          return is_shown(one.assessments[place]);
        }))
      continue;
    table.rows.front().emplace_back(headings_and_notes[place].first);
    table.note += headings_and_notes[place].second;
    for (std::size_t i = 0; i < comparison.variants.size(); ++i)
      table.rows[i + 1].push_back(
          figure_for(comparison.variants[i].assessments[place], comparison.variants[i], is_at_end));
  }
  return table;
}

}  // namespace wargauge
